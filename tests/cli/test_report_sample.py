"""levelc --report and --max-uploads on a room too open to look from every cell."""
import json

import jsonschema
from harness import ROOT, ToolTest, main

SIDE = 72
COMPILE = ("levelc", "-t", "n64", "-o", "out.lvl", "--directions", "8", "room.json")
SCHEMA = json.loads((ROOT / "schemas/report.schema.json").read_text())


class SampledReport(ToolTest):
    def setUp(self):
        super().setUp()
        self.floor = [[1 + (x // 24 + y // 24) % 3 for x in range(SIDE)] for y in range(SIDE)]
        self.walls = [[0] * SIDE for _ in range(SIDE)]

    def save(self):
        self.write("room.json", {"entities": [], "layer": [
            {"name": name, "width": SIDE, "height": SIDE, "tilesize": 16, "data": data}
            for name, data in [("floor", self.floor), ("walls", self.walls)]]})

    def test_a_sample_says_so_and_is_near_the_whole(self):
        self.save()
        self.warns(*COMPILE, "--report", "a.json", says=["of 5184 walkable cells", "--every-cell"])
        self.warns(*COMPILE, "--report", "b.json", "-j", "1", says="sampled-report")
        self.assertEqual(self.read("a.json"), self.read("b.json"))
        self.ok(*COMPILE, "--report", "whole.json", "--every-cell")
        sample, whole = json.loads(self.read("a.json")), json.loads(self.read("whole.json"))
        jsonschema.validate(sample, SCHEMA)
        self.assertEqual((sample["sampled"], sample["walkable_cells"]), (True, len(whole["cells"])))
        self.assertNotIn("sampled", whole)
        self.assertEqual(sample["frames"], 8 * len(sample["cells"]))
        self.assertLess(sample["frames"], whole["frames"] / 4)
        for cell in sample["cells"]:
            self.assertEqual(cell, whole["cells"][cell["cell_y"] * SIDE + cell["cell_x"]])
        for figure, most in whole["most"].items():
            self.assertAlmostEqual(sample["most"][figure], most, delta=most / 20)
            self.assertAlmostEqual(sample["typical"][figure], whole["typical"][figure], delta=most / 20)

    def test_only_a_budget_that_the_sample_leaves_open_takes_every_cell(self):
        # A closet, so that the level has more tiles than any frame sees.
        for y in range(30, 35):
            self.walls[y][30:35] = [1] * 5
        for tile, (x, y) in enumerate([(31, 32), (33, 32), (32, 31), (32, 33)], 10):
            self.walls[y][x] = tile
        self.walls[32][32] = 0
        self.save()
        self.fails(*COMPILE, "--max-uploads", 2, says="sampled cells exceed")
        self.warns(*COMPILE, "--max-uploads", 9, "--report", "r.json", says="sample")
        self.ok(*COMPILE, "--max-uploads", 4, "--report", "r.json")
        self.assertEqual(len(json.loads(self.read("r.json"))["cells"]), SIDE * SIDE - 24)


if __name__ == "__main__":
    main()
