"""The tests of Kiln's files that a GameCube and a Wii must pass, with or without the libogc port."""
import struct

import numpy as np
from assets import art
from either_console import EitherConsole, formats_of

PALETTES = [f"{index}-{entry}" for index in ("ci4", "ci8", "ci14") for entry in ("ia8", "rgb565", "rgb5a3")]
FRAME = art("frame", 61, 35)


def lay_out_in_rows(file):
    """32x24 texels of two bytes, in plain rows instead of 4x4 blocks."""
    file.texels[:] = file.texels.reshape(6, 8, 4, 8).transpose(0, 2, 1, 3).flatten()


def all_different_colours():
    """As many RGB565 colours as the largest TLUT holds."""
    packed = np.random.default_rng(14).permutation(1 << 16)[: 1 << 14].reshape(128, 128)
    red, green, blue = packed >> 11, packed >> 5 & 63, packed & 31
    return np.dstack([red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]).astype(np.uint8)


class OnGX(EitherConsole):
    formats = formats_of("GX")
    full_colour = "rgba8"

    @classmethod
    def add_assets(cls, assets):
        for name in PALETTES:
            assets.texture(name, (45, 27), "-f {} --palette-format {}".format(*name.split("-")))
        for name in cls.formats:
            assets.texture(f"{name}-sheet", (39, 20), f"-f {name} --tile 13x10")
        assets.texture("largest-tlut", all_different_colours(), "-f ci14")
        for name, rows in (("big-tlut", 8), ("bigger-tlut", 9)):  # libogc's largest slot, and past it
            assets.texture(name, all_different_colours()[:rows], "-f ci14")
        assets.texture("palettes", (96, 64), "-f ci4 --tile 16x16 --palettes 16")
        assets.texture("opaque-cmpr", art("cmpr", 64, 64, opaque=True), "-f cmpr --mipmaps")
        assets.texture("long-chain", (16, 256), "-f rgb5a3 --mipmaps")
        assets.texture("short-chain", (64, 32), "-f i4 --levels 3")
        assets.texture("linear", (32, 24), "-f rgb565", lay_out_in_rows)
        padded = np.pad(FRAME, ((0, 0), (0, 6), (0, 0)), constant_values=99)
        assets.add("frame/odd.rgba", struct.pack(">3I", 61, 35, 67 * 4) + padded.tobytes())

    def test_every_index_with_every_tlut_format(self):
        self.assert_exact(*PALETTES)

    def test_the_largest_tluts(self):
        self.assert_exact("big-tlut", "bigger-tlut", "largest-tlut")
        np.testing.assert_array_equal(self.levels("largest-tlut")[0][0][..., :3], all_different_colours())

    def test_sheets_whose_tiles_are_no_multiple_of_a_block(self):
        self.assert_exact(*(f"{name}-sheet" for name in self.formats))

    def test_a_sheet_of_sixteen_palettes(self):
        self.assert_exact("palettes")
        file = self.assets.textures["palettes"].file
        self.assertEqual(file.word(file.PALETTE_COUNT), 16)

    def test_long_and_short_chains(self):
        for name, count in (("opaque-cmpr", 7), ("long-chain", 9), ("short-chain", 3)):
            self.assert_exact(name)
            self.assertEqual(len(self.levels(name)[0]), count)

    def test_control_linear_rgb565(self):
        self.assert_scrambled("linear")

    def test_a_frame_laid_out_on_the_console(self):
        (drawn,) = self.pictures("frame/odd")
        np.testing.assert_array_equal(drawn, FRAME)

    def test_the_two_consoles_get_the_same_bytes(self):
        other = "wii" if self.console.target == "gc" else "gc"
        for name in self.formats:
            with self.subTest(name):
                texture = self.assets.textures[f"{name}-odd"]
                self.assertEqual(self.assets.convert(texture.source, f"-f {name}", other).file.data, texture.file.data)
