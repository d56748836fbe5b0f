"""The levels of ../shared/faults give the right results that are listed there."""
import numpy
from PIL import Image

from harness import SHARED, ToolTest, main, needs_shared

FAULTS = SHARED / "faults"


@needs_shared
class Faults(ToolTest):
    def level(self, name, *options, says=None):
        arguments = "levelc", "-t", "n64", "-o", "out.lvl", *options, FAULTS / name
        self.warns(*arguments, says=says) if says else self.ok(*arguments)
        return self.dump("out.lvl")

    def assert_preview_is_expected(self, folder, says=None):
        self.level(f"{folder}/map.tmx", "--preview", "out.png", says=says)
        got, wanted = (numpy.array(Image.open(path).convert("RGBA")) for path in ("out.png", FAULTS / folder / "expected.png"))
        numpy.testing.assert_array_equal(got, wanted)

    def test_sheet_spare_pixels(self):
        self.assertEqual(self.level("sheet-spare-pixels/map.tmx")["tilesets"][0]["tile_count"], 8)

    def test_sheet_grew(self):
        self.assert_preview_is_expected("sheet-grew", says="save the tileset again")
        self.assertEqual(self.dump("out.lvl")["tilesets"][0]["columns"], 6)

    def test_template_gid_zero(self):
        (crate,) = self.level("template-gid-zero/map.tmx")["entities"]
        self.assertEqual((crate["attributes"]["tile"], crate["y"]), (2, 0))

    def test_null_tile(self):
        self.assertEqual(self.level("null-tile/world.ldtk", says="left out")["layers"][0]["cells"], [6, 0])

    def test_isometric_offset(self):
        for name in ("offset", "same-place"):
            (entity,) = self.level(f"isometric-offset/{name}.tmx")["entities"]
            self.assertEqual((entity["x"], entity["y"]), (124, 56))

    def test_animated_tile(self):
        self.assert_preview_is_expected("animated-tile")

    def test_hexagonal_step(self):
        self.assertEqual(self.level("hexagonal-step/hex.tmx")["layers"][1]["y"], 1472)


if __name__ == "__main__":
    main()
