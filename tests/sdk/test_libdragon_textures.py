"""Textures through the libdragon port, with the SDK that N64_INST names."""
import tempfile
import unittest
from pathlib import Path

import numpy as np
from libdragon import needs_libdragon, play_program  # first, since it finds the others

from assets import Assets, art
from either_console import formats_of, halved
from harness import main

BACKGROUND = (0x21, 0x42, 0x63)
OK, NO_ROOM, UNSUPPORTED, MISSING = 0, 9, 10, 11  # kiln_status
FORMATS = formats_of("N64")

# By name: the size of the source, whose tiles are in one row, and texconv's options.
TEXTURES = {
    **{name: ((87, 19), f"-f {name} --tile 29x19") for name in FORMATS},
    "banks": ((384, 16), "-f ci4 --tile 16x16 --palettes 16"),
    "more-than-banks": ((336, 8), "-f ci4 --tile 16x8 --palettes each"),
    "ci8-palettes": ((72, 24), "-f ci8 --tile 24x24 --palettes each"),
    "full": ((128, 64), "-f ci4 --tile 64x64 --palettes each"),
    "unsafe": ((88, 44), "-f rgba16 --tile 44x44"),
    "large": ((131, 70), "-f ci4"),
    "chain": ((16, 32), "-f rgba32 --mipmaps"),
    "gx": ((8, 8), "-f rgb565"),
}


@needs_libdragon
class Textures(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(prefix="kiln-") as name:
            folder = Path(name)
            (folder / "filesystem").mkdir()
            assets, cls.previews = Assets(folder, "n64"), {}
            for number, (title, (size, options)) in enumerate(TEXTURES.items()):
                texture = assets.convert(art(title, *size, opaque=title in ("chain", "gx")), options, "gc" if title == "gx" else None)
                (folder / f"filesystem/{number}.tex").write_bytes(texture.file.data)
                cls.previews[title] = texture.preview
            cls.played = play_program("textures", folder)

    def key(self, way, name):
        return f"{way}-{list(TEXTURES).index(name)}"

    def status(self, way, name):
        return int(dict(self.played.said("status"))[self.key(way, name)])

    def assert_drawn(self, way, name, expected, cuts_out=False):
        with self.subTest(way=way, texture=name):
            self.assertEqual(self.status(way, name), OK)
            frame = self.played.frames[self.key(way, name)]
            wanted = np.full_like(frame, BACKGROUND)
            shows = expected[..., 3:] > 0 if cuts_out else True
            wanted[: expected.shape[0], : expected.shape[1]] = np.where(shows, expected[..., :3], BACKGROUND)
            np.testing.assert_array_equal(frame, wanted)

    def test_each_way_draws_every_format_and_every_arrangement_of_palettes(self):
        for name in (*FORMATS, "banks", "more-than-banks", "ci8-palettes", "full", "unsafe"):
            self.assert_drawn("series", name, self.previews[name])
            for way in ("bind", "blit"):
                self.assert_drawn(way, name, self.previews[name], cuts_out=name not in ("i4", "i8"))

    def test_a_picture_larger_than_tmem_is_refused_by_bind_and_drawn_by_blit(self):
        self.assertEqual([self.status(way, "large") for way in ("bind", "series")], [NO_ROOM] * 2)
        self.assert_drawn("blit", "large", self.previews["large"], cuts_out=True)

    def test_repeating_mirroring_and_clamping(self):
        tile = self.previews["banks"][:, :16]
        row = np.hstack([tile, tile[:, ::-1]] * 2)
        self.assert_drawn("repeat", "banks", np.vstack([row, row, np.repeat(row[-1:], 16, axis=0)]))
        self.assertEqual([self.status("repeat", name) for name in ("ci4", "full")], [UNSUPPORTED, NO_ROOM])

    def test_each_mipmap_level_has_its_descriptor(self):
        frame, expected, top = self.played.frames[self.key("levels", "chain")], self.previews["chain"], 0
        for _ in range(4):
            expected = halved(expected)
            height, width, _ = expected.shape
            np.testing.assert_allclose(frame[top : top + height, :width], expected[..., :3], atol=1.5)
            top += height

    def test_a_missing_tile_and_another_console_s_texture_are_refused(self):
        self.assertEqual(self.status("past", "ci4"), MISSING)
        self.assertEqual([self.status(way, "gx") for way in ("bind", "series", "blit")], [UNSUPPORTED] * 3)

    def test_the_validator_is_silent(self):
        self.assertEqual(self.played.complaints, [])


if __name__ == "__main__":
    main()
