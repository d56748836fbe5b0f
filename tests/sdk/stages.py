"""The 2.5D frames of common/stage_shots.h, for any console: their files, and how they are judged."""
import struct

import numpy as np
from emulators import run
from harness import BIN, ROOT
from PIL import Image

EXAMPLE = ROOT / "docs/example"
FOG, SMOOTH, FLIPS, MIPMAPS, LITTLE_MEMORY, OWN_MODELS, MIRRORED, WRONGLY_LIT = (1 << bit for bit in range(8))

# Of difference(). The RDP has fog in 32 steps, and software has no mipmaps.
TOLERANCE, LOOSE_TOLERANCE = 2.5, 4

# x, y and z in cells, the angle and the field of view in degrees, and flags.
START = (11.5, 11.0, 0, 270, 90)
HALL = (10.3, 9.6, 0, 27, 90)
NEAR_A_PROP = (10.2, 6.2, 0, 220, 90)
SHOTS = {
    "start": (*START, 0),
    "hall": (*HALL, 0),
    "yard": (10.4, 3.3, 0, 152, 90, 0),
    "narrow-and-high": (12.7, 11.2, 0.25, 197, 50, 0),
    "wide-and-low": (11.2, 14.6, -0.2, 290, 115, 0),
    "beside-a-wall": (12.7, 8.3, 0, 140, 90, 0),
    "flips": (*HALL, FLIPS),
    "fog": (*START, FOG),
    "little-memory": (*HALL, LITTLE_MEMORY),
    "billboards": (*NEAR_A_PROP, 0),
    "own-models": (*NEAR_A_PROP, OWN_MODELS),
    "smooth": (*HALL, SMOOTH),
    "mipmaps": (*START, MIPMAPS | SMOOTH | FOG),
    "mirrored": (*HALL, MIRRORED),
    "wrongly-lit": (*HALL, WRONGLY_LIT),
}


def write_files(folder, target, options, shots):
    """The example's level, and its art as those options of texconv make it."""
    folder.mkdir(parents=True, exist_ok=True)
    run(BIN / "levelc", "-t", target, "--root", EXAMPLE, "--light-colours", "--entities", EXAMPLE / "src/entities",
        "-o", "level.lvl", EXAMPLE / "assets/level.json", folder=folder)
    tiles, sprites, halved = EXAMPLE / "assets/tiles.png", EXAMPLE / "assets/sprites.png", folder.parent / "halved.png"
    Image.open(tiles).reduce(2).save(halved)  # so that the N64 has room for its mipmaps
    for name, source, cut in (("tiles", tiles, "64x64"), ("sprites", sprites, "64x64"), ("mipmaps", halved, "32x32 --mipmaps")):
        run(BIN / "texconv", "-t", target, *f"{options} --tile {cut} -o {name}.tex".split(), source, folder=folder)
    (folder / "shots.bin").write_bytes(b"".join(
        struct.pack(">3i3I", *(round(cells * 65536) for cells in shot[:3]), *(degrees * 65536 // 360 for degrees in shot[3:5]), shot[5])
        for shot in shots))


def difference(drawn, software):
    """The mean error of a channel, out of 255, after both frames are averaged over 8x8 pixels.

    The averaging forgives the dither, and texels and edges that fall a part of a pixel apart.
    """
    error = drawn.astype(float) - software
    height, width, _ = error.shape
    return np.abs(error.reshape(height // 8, 8, width // 8, 8, 3).mean(axis=(1, 3))).mean()


class Stages:
    """A test class has `frames(number)`, which gives a shot as the port and as software drew it."""

    def difference(self, name):
        return difference(*self.frames(list(SHOTS).index(name)))

    def test_frames_match_the_software_renderer(self):
        for name, (*_, flags) in SHOTS.items():
            if not flags & (MIRRORED | WRONGLY_LIT):
                with self.subTest(name):
                    self.assertLess(self.difference(name), LOOSE_TOLERANCE if flags & (FOG | MIPMAPS) else TOLERANCE)

    def test_control_mirrored_tiles(self):
        self.assertGreater(self.difference("mirrored"), LOOSE_TOLERANCE)

    def test_control_the_light_of_other_cells(self):
        self.assertGreater(self.difference("wrongly-lit"), LOOSE_TOLERANCE)
