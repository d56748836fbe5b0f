"""The preview from above against Tiled's own renderer, on random maps of every orientation."""
import os
import random
import shutil
import subprocess
import unittest

import numpy as np
from harness import ToolTest, main
from PIL import Image

FLIPS = [0x80000000, 0x40000000, 0x20000000]
LONE_TILE = 7


def premultiplied(name):
    picture = np.array(Image.open(name).convert("RGBA"), float)
    picture[..., :3] *= picture[..., 3:] / 255
    return picture


@unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
class AgainstTiled(ToolTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)
        for name, shape in [("sheet.png", (51, 67)), ("lone.png", (10, 14))]:
            noise = np.random.default_rng(1).integers(0, 256, (*shape, 4), np.uint8)
            noise[..., 3] = np.where(noise[..., 3] < 60, 0, 255)
            Image.fromarray(noise).save(name)

    def tiles(self, flips=FLIPS, **more):
        def cell():
            tile = self.random.randrange(LONE_TILE + 1)
            return tile and tile + sum(flip for flip in flips if self.random.random() < 0.3)

        size = {"x": 0, "y": 0, "width": 7, "height": 5}
        return {"type": "tilelayer", **size, "data": [cell() for _ in range(35)], **more}

    def compare(self, layers, **more):
        sheet = {"firstgid": 1, "name": "s", "image": "sheet.png", "margin": 2, "spacing": 1}
        sheet |= {"tilewidth": 20, "tileheight": 22, "imagewidth": 67, "imageheight": 51}
        sheet |= {"columns": 3, "tilecount": 6, "tileoffset": {"x": -3, "y": 2}}
        lone = {"firstgid": LONE_TILE, "name": "l", "tilewidth": 14, "tileheight": 10}
        lone["tiles"] = [{"id": 0, "image": "lone.png", "imagewidth": 14, "imageheight": 10}]
        level = {"type": "map", "orientation": "orthogonal", "width": 7, "height": 5}
        level |= {"tilewidth": 16, "tileheight": 12, "tilesets": [sheet, lone], **more}
        level["layers"] = [{"name": "a", "opacity": 1, "visible": True} | each for each in layers]
        self.write("map.json", level)
        self.ok("levelc", "-t", "pc", "-o", "map.lvl", "--preview", "ours.png", "map.json")
        command = ["tmxrasterizer", "--no-smoothing", self.folder / "map.json", "theirs.png"]
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(command, check=True, capture_output=True, env=environment)
        ours, theirs = premultiplied("ours.png"), premultiplied("theirs.png")
        self.assertEqual(ours.shape, theirs.shape, more)
        self.assertEqual((abs(ours - theirs).max(axis=2) > 3).sum(), 0, more)

    def test_orthogonal_in_each_order(self):
        for order in ("right-down", "right-up", "left-down", "left-up"):
            self.compare([self.tiles()], renderorder=order)

    def test_isometric(self):
        self.compare([self.tiles(), self.tiles()], orientation="isometric")

    def test_staggered_and_hexagonal(self):
        for orientation, flips in [("staggered", FLIPS), ("hexagonal", FLIPS[:2])]:
            for axis in "xy":
                for index in ("odd", "even"):
                    stagger = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": 6}
                    self.compare([self.tiles(flips)], orientation=orientation, **stagger)

    def test_offset_translucent_tinted_hidden_and_picture_layers(self):
        picture = {"type": "imagelayer", "image": "lone.png", "offsetx": -3}
        layers = [self.tiles(visible=False), self.tiles(opacity=0.5)]
        self.compare([*layers, self.tiles(offsetx=-5, offsety=9, tintcolor="#ff8040"), picture])

    def test_tile_objects(self):
        def thing(gid, x, y, rotation):
            size = {"width": 14, "height": 10} if gid == LONE_TILE else {"width": 20, "height": 22}
            return {"gid": gid, "x": x, "y": y, **size, "rotation": rotation, "visible": True}

        things = [thing(2, 30, 40, 0), thing(3 + FLIPS[0], 36, 32, 0), thing(LONE_TILE, 60, 20, 90)]
        things.append(thing(4 + FLIPS[1], 70, 30, 180))
        for orientation in ("orthogonal", "isometric"):
            layer = {"type": "objectgroup", "draworder": "topdown", "objects": things}
            self.compare([layer], orientation=orientation, tilewidth=24)


if __name__ == "__main__":
    main()
