"""Previews and reports of real levels and terrain."""
import json

import jsonschema
import numpy as np
from harness import CORPUS, ROOT, ToolTest, main, needs_shared
from PIL import Image

BASE1 = CORPUS / "weltmeister/twopointfive/base1.js"
LACKS_A_TEMPLATE = "tiled/excalibur/example/formats/example-city.tmj"
COMPILE = ("levelc", "-t", "n64", "-o", "out.lvl")


def tile_of(sheet, number):
    picture = np.array(Image.open(BASE1.parent / "media/tiles" / sheet).convert("RGB"))
    row, column = divmod(number - 1, picture.shape[1] // 64)
    return picture[row * 64 :, column * 64 :][:64, :64]


@needs_shared
class Previews(ToolTest):
    def base1_layers(self):
        text = BASE1.read_text().split("/*JSON[*/")[1].split("/*]JSON*/")[0]
        return {layer["name"]: np.array(layer["data"]) for layer in json.loads(text)["layer"]}

    def test_base1_from_above_is_its_tiles(self):
        self.ok(*COMPILE, "--preview", "out.png", BASE1)
        picture, layers = np.array(Image.open("out.png").convert("RGB")), self.base1_layers()
        for name, x, y in [("floor", 7, 12), ("walls", 15, 14), ("floor", 25, 19)]:
            expected = tile_of("basic-tiles-64.png", layers[name][y, x])
            np.testing.assert_array_equal(picture[y * 64 :, x * 64 :][:64, :64], expected)

    def test_base1_in_first_person_is_its_lit_wall(self):
        """From 2.5 cells away a wall is 64 pixels square: its tile, texel for pixel."""
        self.ok(*COMPILE, "--preview", "out.png", "--view", f"{15.5 * 64},{11.5 * 64},90", BASE1)
        layers = self.base1_layers()
        light = tile_of("lights-64.png", layers["light"][13, 15])[0, 0]
        expected = np.rint(tile_of("basic-tiles-64.png", layers["walls"][14, 15]) * (light / 255))
        np.testing.assert_array_equal(np.array(Image.open("out.png"))[88:152, 128:192], expected)

    def test_base1_report(self):
        self.ok(*COMPILE, "--report", "out.json", BASE1)
        report, layers = json.loads(self.read("out.json")), self.base1_layers()
        jsonschema.validate(report, json.loads((ROOT / "schemas/report.schema.json").read_text()))
        walkable = (layers["floor"] != 0) & (layers["walls"] == 0) & (layers["collision"] == 0)
        cells = [[cell["cell_y"], cell["cell_x"]] for cell in report["cells"]]
        self.assertEqual(cells, np.argwhere(walkable).tolist())
        uploads = report["worst"]["uploads"]
        self.assertEqual(report["worst"]["upload_bytes"], uploads * (2048 + 32))
        self.ok(*COMPILE, "--max-uploads", uploads, BASE1)
        self.fails(*COMPILE, "--max-uploads", uploads - 1, BASE1, says=f"needs {uploads} texture")

    def test_every_level_can_be_previewed(self):
        for row in (CORPUS / "levels.tsv").read_text().splitlines()[1:]:
            name, levels = row.split("\t")[:2]
            if name != LACKS_A_TEMPLATE:
                with self.subTest(name):
                    seen = self.folder / name
                    command = ("levelc", "-t", "pc", "-o", "out/", "--preview", f"{seen}/")
                    self.run_tool(*command, CORPUS / name)
                    self.assertEqual(len(list(seen.glob("*.png"))), int(levels))

    def test_earth_has_sky_above_ground(self):
        colour = CORPUS / "terrain/earth-colour.gif"
        maps = ("--height", CORPUS / "terrain/earth-height.gif", "--color", colour)
        self.ok("terrainc", "-t", "gc", *maps, "-o", "a.terrain", "--preview", "out.png")
        picture = np.array(Image.open("out.png"))
        with Image.open(colour) as source:
            ground = {rgb for _, rgb in source.convert("RGB").getcolors()}
        self.assertEqual(len(np.unique(picture[0], axis=0)), 1)
        self.assertLessEqual(set(map(tuple, picture[120:].reshape(-1, 3))), ground)


if __name__ == "__main__":
    main()
