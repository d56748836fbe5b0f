"""Kiln's files on an N64, in MAME."""
import re
import unittest

from either_console import EitherConsole, formats_of
from emulators import N64
from harness import main

FULL_TMEM = {"rgba32": (32, 32), "rgba16": (64, 32), "ci8": (64, 32), "ci4": (64, 64), "ia16": (64, 32),
             "ia8": (64, 64), "ia4": (128, 64), "i8": (64, 64), "i4": (128, 64)}

# Tiles that fit TMEM, but in which LOAD_BLOCK's count of rows drifts; one for each size of texel.
UNSAFE = {"rgba16": (44, 44), "rgba32": (26, 30), "i8": (85, 40), "ci4": (175, 23)}

# The tallest of those widths that are still safe.
JUST_SAFE = {"rgba16": (44, 20), "i8": (85, 20), "ci4": (175, 20)}

LARGE = {"rgba32": (50, 45), "rgba16": (101, 50), "ci8": (75, 61), "ci4": (131, 70), "i4": (7, 300)}


def lay_out_as_source(file):
    """Three by two tiles of 32x32, as one picture instead of a column."""
    file.texels[:] = file.texels.reshape(2, 3, 32, 16).transpose(0, 2, 1, 3).flatten()


def claim_one_block(texel_bytes):
    return lambda file: file.set_word(file.level(0) + file.LEVEL_BLOCK, len(file.texels) // texel_bytes)


def use_bank_0(file):
    for tile in range(file.word(file.TILE_COUNT)):
        file.set_word(file.tile(tile), 0)


class OnN64(EitherConsole, unittest.TestCase):
    console = N64()
    formats = formats_of("N64")
    full_colour = "rgba32"

    @classmethod
    def add_assets(cls, assets):
        for name in cls.formats:
            assets.texture(f"{name}-full", FULL_TMEM[name], "-f {} --tile {}x{}".format(name, *FULL_TMEM[name]))
        for name, size in UNSAFE.items():
            options = "-f {} --tile {}x{}".format(name, *size)
            assets.texture(f"{name}-unsafe", size, options)
            assets.texture(f"{name}-forced", size, options, claim_one_block(4 if name == "rgba32" else 2))
        for name, size in JUST_SAFE.items():
            assets.texture(f"{name}-safe", size, f"-f {name}")
        for name, size in LARGE.items():
            assets.texture(f"{name}-large", size, f"-f {name}")
        assets.texture("large-chain", (128, 64), "-f rgba16 --mipmaps")
        assets.texture("odd-chain", (44, 26), "-f rgba16 --mipmaps")
        assets.texture("eight-levels", (128, 16), "-f ci4 --mipmaps")
        assets.texture("column", (192, 128), "-f ci4 --tile 64x64")
        assets.texture("not-a-column", (96, 64), "-f ci4 --tile 32x32", lay_out_as_source)
        assets.texture("banks", (96, 64), "-f ci4 --tile 16x16 --palettes 16")
        assets.texture("one-bank", (96, 64), "-f ci4 --tile 16x16 --palettes 16", use_bank_0)
        assets.texture("more-than-banks", (112, 24), "-f ci4 --tile 16x8 --palettes each")
        assets.texture("ci8-palettes", (72, 24), "-f ci8 --tile 24x24 --palettes each")

    def loads(self, name):
        return [word for word, *_ in self.entries[f"texture/{name}"] if word.startswith("load_")]

    def tlut_sizes(self, name):
        return [count for _, count in self.said(f"texture/{name}", "tlut")]

    def test_a_tile_that_fills_tmem_takes_one_load_block(self):
        for name in self.formats:
            self.assert_exact(f"{name}-full")
            self.assertEqual(self.loads(f"{name}-full"), ["load_block"])

    def test_each_tile_of_a_column_takes_one_load_block(self):
        self.assert_exact("column")
        self.assertEqual(self.loads("column"), ["load_block"] * 6)

    def test_control_a_sheet_that_is_not_a_column(self):
        self.assert_scrambled("not-a-column")

    def test_sizes_that_are_unsafe_for_load_block_take_load_tile(self):
        for name in UNSAFE:
            self.assert_exact(f"{name}-unsafe")
            self.assertEqual(self.loads(f"{name}-unsafe"), ["load_tile"])

    def test_load_block_is_used_up_to_the_last_safe_row(self):
        for name in JUST_SAFE:
            self.assert_exact(f"{name}-safe")
            self.assertEqual(self.loads(f"{name}-safe"), ["load_block"])

    def test_control_load_block_goes_wrong_at_the_row_that_texconv_names(self):
        for name in UNSAFE:
            with self.subTest(name):
                self.assertEqual(self.loads(f"{name}-forced"), ["load_block"])
                warned = re.search(r"all but the first (\d+) rows?", self.assets.textures[f"{name}-forced"].warnings)
                rows_right = self.matches(f"{name}-forced").all(axis=1).tolist()
                self.assertEqual(rows_right.index(False), int(warned[1]))

    def test_sixteen_palettes_are_loaded_once_and_chosen_by_bank(self):
        self.assert_exact("banks")
        self.assertEqual(self.tlut_sizes("banks"), [256])
        file = self.assets.textures["banks"].file
        self.assertEqual({file.word(file.tile(tile)) for tile in range(24)}, set(range(16)))

    def test_control_every_tile_through_one_bank(self):
        self.assert_scrambled("one-bank")

    def test_more_palettes_than_the_tlut_holds(self):
        self.assert_exact("more-than-banks", "ci8-palettes")
        self.assertEqual(self.tlut_sizes("more-than-banks"), [16 * 16, 5 * 16])
        self.assertEqual(self.tlut_sizes("ci8-palettes"), [256] * 3)

    def test_chains_of_odd_sizes_and_of_all_eight_levels(self):
        self.assert_exact("odd-chain", "eight-levels")
        self.assertEqual(set(self.loads("odd-chain")), {"load_tile", "load_block"})
        self.assertEqual(len(self.levels("eight-levels")[0]), 8)

    def test_sprites_larger_than_tmem_are_drawn_in_strips(self):
        self.assert_exact("large-chain", *(f"{name}-large" for name in LARGE))
        self.assertEqual(self.loads("rgba16-large"), ["load_tile"] * 3)

    def test_a_sprite_that_fits_tmem_but_has_too_many_rows_for_one_tile(self):
        self.assertEqual(self.loads("i4-large"), ["load_tile"] * 2)


if __name__ == "__main__":
    main()
