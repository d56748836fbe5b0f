"""Real editors' files, against the counts of levels.tsv and against Python's reading of them."""
import csv
import json
import struct
from pathlib import Path

import jsonschema
from PIL import Image

from harness import CORPUS, ROOT, ToolTest, main, needs_shared

BASE1 = CORPUS / "weltmeister/twopointfive/base1.js"


def validator(name):
    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text())
    return jsonschema.validators.validator_for(schema)(schema)


def rows():
    with open(CORPUS / "levels.tsv") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def json_of_module(path):
    return json.loads(path.read_text().split("/*JSON[*/")[-1].split("/*]JSON*/")[0])


def cells_of(layer):
    return [cell for row in layer["data"] for cell in row]


def flattened(settings, prefix=""):
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def single(value):
    return struct.pack("f", value) if isinstance(value, (int, float)) else value


def shortened(document, layers, cells):
    """Validating every cell would take minutes, and show no more."""
    return {**document, layers: [{**layer, **{key: layer[key][:2] for key in cells if key in layer}}
                                 for layer in document[layers]]}


@needs_shared
class Levels(ToolTest):
    def compile(self, path, target):
        folder = f"{len(list(self.folder.iterdir()))}/"
        self.run_tool("levelc", "-t", target, "-o", folder, path)
        levels = [self.dump(file) for file in sorted(Path(folder).iterdir())]
        for level in levels:
            self.assertEqual(level["byte_order"], "little" if target == "pc" else "big")
            level["byte_order"] = "big"
        return levels

    def test_every_row(self):
        described = validator("kilndump-level")
        self.assertTrue(rows())
        for row in rows():
            path = CORPUS / row["file"]
            with self.subTest(row["file"]):
                if path.name == "example-city.tmj":
                    self.fails("levelc", "-t", "n64", "-o", "out.lvl", path, says="cone.tx")
                    continue
                levels = self.compile(path, "n64")
                self.assertTrue(levels == self.compile(path, "pc"), "the targets differ")
                tiles = [tile for level in levels for layer in level["layers"]
                         for tile in layer["cells"] + [each["tile"] for each in layer["placed"]]
                         if tile != 0]
                entities = sum(len(level["entities"]) for level in levels)
                self.assertEqual([len(levels), entities, len(tiles), sum(tiles)],
                                 [int(row[key]) for key in ("levels", "entities", "tiles", "tile_sum")])
                for level in levels:
                    described.validate(shortened(level, "layers", ["cells", "flips", "placed"]))

    def test_weltmeister_value_by_value(self):
        described = validator("weltmeister")
        for path in [CORPUS / row["file"] for row in rows() if row["file"].startswith("welt")]:
            with self.subTest(path.name):
                source, (level,) = json_of_module(path), self.compile(path, "gc")
                described.validate(shortened(source, "layer", ["data"]))
                self.assertEqual([(each["name"], each["tile_width"], each["visible"], each["cells"])
                                  for each in level["layers"]],
                                 [(each["name"], each["tilesize"], each["visible"], cells_of(each))
                                  for each in source["layer"]])
                got, wanted = ([(each["type"], single(each["x"]), single(each["y"]),
                                 [(key, single(value))
                                  for key, value in flattened(each.get("settings", {}))])
                                for each in document["entities"]] for document in (level, source))
                self.assertEqual(got, wanted)

    def test_base1_in_the_classic_layout(self):
        settings = {"name": "string", "fogNear": "int", "fogFar": "float", "fogColor": "string"}
        self.write("types.json", {"types": [{"name": "EntityPlayer"},
                                            {"name": "EntityVoid", "settings": settings}]})
        self.ok("levelc", "-t", "n64", "--layout", "classic", "--entities", "types.json",
                "-o", "out.lvl", BASE1)
        start = bytes.fromhex(
            "4c56 0002 0020 0020"              # two entities, 32x32
            "0001 03f2 0332 0000"              # the player at 1010,818
            "0002 0478 02b4 0004"              # the void at 1144,692, with four settings
            "0004 0008 3078303431393238 0000"  # fogColor "0x041928"
            "0002 0080"                        # fogNear 128
            "0003 6000"                        # fogFar 512: 2 to the 9, so an exponent of 24
            "0001 0004 696e666f 0000")         # name "info"
        layers = {layer["name"]: cells_of(layer) for layer in json_of_module(BASE1)["layer"]}
        maps = [struct.pack(">1024H", *layers[name])
                for name in ("collision", "floor", "walls", "ceiling", "light")]
        self.assertEqual(self.read("out.lvl"), start + b"".join(maps))

    def test_base1_light_as_colours(self):
        self.ok("levelc", "-t", "n64", "--light-colours", "-o", "out.lvl", BASE1)
        sheet = Image.open(BASE1.parent / "media/tiles/lights-64.png").convert("RGB")
        tiles = cells_of(json_of_module(BASE1)["layer"][4])
        for tile, cell in zip(tiles, self.dump("out.lvl")["layers"][4]["cells"], strict=True):
            row, column = divmod(tile - 1, 16)
            wanted = sheet.getpixel((column * 64, row * 64)) if tile else (255, 255, 255)
            for channel, level in zip(wanted, (cell >> 11, cell >> 6 & 31, cell >> 1 & 31)):
                self.assertLessEqual(abs(channel - (level << 3 | level >> 2)), 4)
            self.assertEqual(cell & 1, 1)


if __name__ == "__main__":
    main()
