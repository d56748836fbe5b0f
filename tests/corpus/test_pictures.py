"""Files that Aseprite saved, against the pictures that it exported; and real files with flaws."""
import io
from unittest import mock

import numpy as np
from PIL import Image, ImageFile

from harness import CORPUS, SHARED, main, needs_shared
from picture_checks import PictureTest, visible


@needs_shared
class RealPictures(PictureTest):
    def test_aseprite_files_give_their_exports(self):
        compared = 0
        for path in sorted((CORPUS / "aseprite").glob("*.aseprite")):
            found = visible(self.converted(path.read_bytes()))
            for frame, export in enumerate(sorted([*path.parent.glob(path.stem + ".png"),
                                                   *path.parent.glob(path.stem + "_0?.png")])):
                expected = visible(Image.open(export).convert("RGBA"))
                shown = found[frame * len(expected) :][: len(expected)]
                self.assertLessEqual(np.abs(shown - expected).max(), 1, export.name)
                compared += 1
        self.assertEqual(compared, 15)

    def test_flaws(self):
        for name, says in [("ancillary-crc.png", "CRC"), ("frame-overhangs.gif", "outside"), ("late-actl.png", "still")]:
            content = (SHARED / "faults/pictures" / name).read_bytes()
            self.assert_passed_over(content, first_frame(content), says)


def first_frame(content):
    """As PIL reads it, once told to be as lenient as a browser."""
    with mock.patch.object(ImageFile, "LOAD_TRUNCATED_IMAGES", True):
        return Image.open(io.BytesIO(content)).convert("RGBA")


if __name__ == "__main__":
    main()
