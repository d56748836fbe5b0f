"""The example's 2.5D frames through the Tiny3D port, with the SDKs that N64_INST and T3D_INST name."""
import tempfile
import unittest
from pathlib import Path

from libdragon import needs_tiny3d, play_program  # first, since it finds the others

from harness import main
from stages import SHOTS, Stages, write_files


@needs_tiny3d
class WithTiny3D(Stages, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(prefix="kiln-") as name:
            write_files(Path(name, "filesystem"), "n64", "-f ci4 --palettes 16", SHOTS.values())
            cls.played = play_program("stage", Path(name))

    def frames(self, number):
        # The dither keeps the mean of the five bits as they are, and not as they are widened.
        return self.played.frames[f"port-{number}"] & 0xF8, self.played.frames[f"software-{number}"]

    def test_the_validator_is_silent(self):
        self.assertEqual(self.played.complaints, [])


if __name__ == "__main__":
    main()
