"""Real Tiled and LDtk files, beyond the counts of corpus_levels.py, and Tiled's own example maps."""
import collections
import csv
import gzip
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import CORPUS, ToolTest, main, needs_shared

TILED_EXAMPLES = Path("/usr/share/doc/tiled/examples")
LACKS_A_TEMPLATE = "tiled/excalibur/example/formats/example-city.tmj"


def rows(editor):
    with open(CORPUS / "levels.tsv", newline="") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["file"].startswith(editor)]


def stacks(tiles, size):
    """What is drawn over each corner of each tile, bottom first: all that decides the picture."""
    near = collections.defaultdict(list)
    for tile in tiles:
        for cell in {((tile[0] + dx) // size, (tile[1] + dy) // size) for dx in (0, size - 1) for dy in (0, size - 1)}:
            near[cell].append(tile)
    corners = {(x + dx, y + dy) for x, y, *_ in tiles for dx in (0, size - 1) for dy in (0, size - 1)}
    return {
        (x, y): [t for t in near[x // size, y // size] if 0 <= x - t[0] < size and 0 <= y - t[1] < size]
        for x, y in corners
    }


def drawn(layer):
    """(x, y, tile, flips, alpha) in the order that a game draws them."""
    size, width = layer["tile_width"], layer["width"]
    flips = layer.get("flips") or [0] * len(layer["cells"])
    cells = [(i % width * size, i // width * size, tile, flips[i], 255) for i, tile in enumerate(layer["cells"]) if tile]
    return cells + [(p["x"], p["y"], p["tile"], p.get("flips", 0), p.get("alpha", 255)) for p in layer.get("placed", [])]


@needs_shared
class Corpus(ToolTest):
    def compile(self, name):
        folder = self.folder / "levels"
        shutil.rmtree(folder, ignore_errors=True)
        result = self.run_tool("levelc", "-t", "n64", "-o", f"{folder}/", CORPUS / name)
        self.assertNotIn("unknown-field", result.stderr)
        return {level["name"]: level for level in map(self.dump, folder.iterdir())}

    def test_every_field_of_tiled_is_known(self):
        for row in rows("tiled/"):
            if row["file"] != LACKS_A_TEMPLATE:
                self.assertTrue(self.compile(row["file"]))

    def test_each_missing_template_is_named(self):
        self.fails("levelc", "-t", "n64", "-o", "city.lvl", CORPUS / LACKS_A_TEMPLATE, says=["cone.tx", "collectable.tx"])

    def test_ldtk_tiles_are_drawn_in_the_order_of_the_editor(self):
        compared = 0
        for row in rows("ldtk/"):
            project = json.loads((CORPUS / row["file"]).read_text())
            levels = self.compile(row["file"])
            for level in project["levels"]:
                ours = {layer["name"]: layer for layer in levels[level["identifier"]]["layers"]}
                for layer in level["layerInstances"] or []:
                    tiles = layer["autoLayerTiles"] + layer["gridTiles"]
                    if not tiles:
                        continue
                    size = layer["__gridSize"]
                    theirs = [(*t["px"], t["t"] + 1, t["f"], int(t.get("a", 1) * 255 + 0.5)) for t in tiles]
                    name = layer["__identifier"] + (".tiles" if layer["__type"] == "IntGrid" else "")
                    self.assertTrue(stacks(drawn(ours[name]), size) == stacks(theirs, size), (row["file"], name))
                    compared += 1
        self.assertEqual(compared, 81)


@unittest.skipUnless(shutil.which("tiled") and TILED_EXAMPLES.is_dir(), "Debian's tiled package is absent")
class TiledExamples(ToolTest):
    def test_each_gives_the_bytes_of_its_json_export(self):
        shutil.copytree(TILED_EXAMPLES, "examples")
        for packed in Path("examples").rglob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        home = str(self.folder)
        environment = {"PATH": os.environ["PATH"], "QT_QPA_PLATFORM": "offscreen", "HOME": home, "XDG_RUNTIME_DIR": home}
        maps = sorted(Path("examples").rglob("*.tmx"))
        self.assertGreaterEqual(len(maps), 20)
        for path in maps:
            with self.subTest(str(path)):
                exported = path.with_suffix(".json")
                subprocess.run(["tiled", "--export-map", "json", path, exported], env=environment, capture_output=True, check=True, timeout=120)
                for source, output in ((path, "xml.lvl"), (exported, "json.lvl")):
                    result = self.run_tool("levelc", "-t", "n64", "-Wno-repeated-name", "-o", output, source)
                    self.assertEqual(result.stderr, "")
                self.assertEqual(self.dump("xml.lvl"), self.dump("json.lvl"))
                self.assertEqual(self.read("xml.lvl"), self.read("json.lvl"))


if __name__ == "__main__":
    main()
