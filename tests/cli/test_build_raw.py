"""`kiln build` with files that are neither levels nor pictures."""
import os

import numpy as np

from harness import main
from projects import ProjectTest, save, speckled


class RawFiles(ProjectTest):
    def test_raw_heights_make_a_terrain(self):
        self.write("art/island.r16", (np.arange(64, dtype="<u2") * 257).tobytes())
        save("art/colours.png", speckled(8, 8, 9, 1))
        self.rules({"match": "island.r16", "terrain": {"colour": "colours.png", "height_range": "0:65535"}})
        self.assertIn(bytes(range(64)), self.build().read("island.terrain"))

    def test_more_than_a_pack_holds_is_refused_unread(self):
        for name in "ab":
            os.truncate(self.write(f"art/{name}", ""), 600 << 20)
        result = self.run_tool("kiln", "build", "-t", "pc", "-o", "game.pak", "art", status=1)
        self.assertIn("art/b: error: with it the files pass the limit of 1024 MiB", result.stderr)


if __name__ == "__main__":
    main()
