"""`kiln show` on LDtk's samples, against the source rectangles that LDtk records for each tile."""
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
from harness import BIN, CORPUS, main, needs_shared
from PIL import Image
from shown import ShowTest, distance

# Half a step of five bits, and a little for blending.
ROUNDING = 6


def sheet_of(path):
    """PIL reads no Aseprite file. Our reader has tests of its own."""
    if path.endswith(".aseprite"):
        subprocess.run([BIN / "texconv", "-t", "pc", "-f", "rgba32", "-o", "sheet.tex", "--preview", "sheet.png", path], check=True)
        path = "sheet.png"
    return Image.open(path).convert("RGBA")


def painted(level, tilesets):
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        tiles = layer["gridTiles"] + layer["autoLayerTiles"]
        if not tiles or not layer["visible"]:
            continue
        tileset = tilesets[layer["__tilesetDefUid"]]
        sheet, side = sheet_of(f"samples/{tileset['relPath']}"), tileset["tileGridSize"]
        for tile in tiles:
            x, y = tile["src"]
            pixels = np.array(sheet.crop((x, y, x + side, y + side)))[::-1 if tile["f"] & 2 else 1, ::-1 if tile["f"] & 1 else 1]
            pixels[..., 3] = np.rint(pixels[..., 3] * tile.get("a", 1) * layer["__opacity"])
            x, y = tile["px"][0] + layer["__pxTotalOffsetX"], tile["px"][1] + layer["__pxTotalOffsetY"]
            picture.alpha_composite(Image.fromarray(pixels).crop((max(-x, 0), max(-y, 0), side, side)), (max(x, 0), max(y, 0)))
    return np.array(picture)


def levels_of(project):
    return project["levels"] + [level for world in project.get("worlds", []) for level in world["levels"]]


@needs_shared
class Samples(ShowTest):
    def test_tiles_are_ldtks(self):
        shutil.copytree(CORPUS / "ldtk/samples", "samples", copy_function=shutil.copyfile)
        Path("samples").chmod(0o755)
        compared = 0
        for path in sorted(Path("samples").glob("*.ldtk")):
            project = json.loads(path.read_text())
            tilesets = {tileset["uid"]: tileset for tileset in project["defs"]["tilesets"]}
            if not all(Path("samples", tileset["relPath"]).exists() for tileset in tilesets.values() if tileset["relPath"]):
                continue
            for level in levels_of(project):
                if level["externalRelPath"]:
                    level |= json.loads(Path("samples", level["externalRelPath"]).read_text()) | {"externalRelPath": None}
                level |= {"bgRelPath": None, "__bgPos": None}
                for layer in level["layerInstances"]:
                    layer["entityInstances"] = []
            path.write_text(json.dumps(project | {"externalLevels": False}))
            for target, within in (("pc", 2), ("n64", ROUNDING), ("gc", ROUNDING)):
                self.build(path, target=target)
                for level in levels_of(project)[:3 if target == "pc" else 1]:
                    with self.subTest(project=path.name, level=level["identifier"], target=target):
                        ours = self.show("--level", level["identifier"]) if len(levels_of(project)) > 1 else self.show()
                        self.assertLessEqual(distance(ours, painted(level, tilesets)).max(), within)
                        compared += 1
        self.assertGreater(compared, 30)


if __name__ == "__main__":
    main()
