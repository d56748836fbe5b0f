"""How texconv cuts a sheet: as the editors do, and as levelc's preview does."""
import itertools
import os
import random
import shutil
import subprocess
import unittest

import numpy as np
from harness import main, memory_cap
from picture_files import GREY, chunk, png_of
from textures import BLUE, CLEAR, GREEN, RED, TextureTest, flat, load, noise


class Grids(TextureTest):
    def tiles(self, line, width, height):
        self.convert(f"-t pc -f rgba32 --bleed off --tile {width}x{height} {line} -o out.bin")
        data, size = self.read("out.bin"), 4 * width * height
        tiles = [list(data[at:at + size]) for at in range(0, len(data), (size + 7) // 8 * 8)]
        return np.reshape(tiles, (-1, height, width, 4))

    def sheets(self):
        """Every mix of margin, spacing and spare pixels, with tiles and counts at random."""
        chance = random.Random(11)
        for margin, spacing, spare in itertools.product((0, 1, 6), (0, 2), (0, 1, 3, 7)):
            width, height = chance.randint(4, 6), chance.randint(4, 6)
            size = [margin + chance.randint(2, 4) * (side + spacing) - spacing + spare for side in (width, height)]
            self.picture(noise(*size, seed=chance.randrange(1000)))
            yield width, height, margin, spacing, size

    def tiled_map(self, width, height, margin, spacing, size, count):
        sheet = {"firstgid": 1, "name": "s", "image": "in.png", "margin": margin, "spacing": spacing,
                 "tilewidth": width, "tileheight": height, "imagewidth": size[0], "imageheight": size[1]}
        layer = {"type": "tilelayer", "name": "a", "x": 0, "y": 0, "width": 1, "height": count,
                 "opacity": 1, "visible": True, "data": list(range(1, count + 1))}
        return self.write("map.json", {"type": "map", "orientation": "orthogonal", "width": 1, "height": count,
                                       "tilewidth": width, "tileheight": height, "tilesets": [sheet],
                                       "layers": [layer]})

    def ldtk_level(self, side, margin, spacing, size, count):
        sheet = {"identifier": "S", "uid": 1, "relPath": "in.png", "pxWid": size[0], "pxHei": size[1],
                 "tileGridSize": side, "spacing": spacing, "padding": margin}
        layer = {"__identifier": "A", "__type": "Tiles", "__cWid": 1, "__cHei": count, "__gridSize": side, "layerDefUid": 2,
                 "__tilesetDefUid": 1, "gridTiles": [{"px": [0, n * side], "t": n} for n in range(count)]}
        level = {"identifier": "L", "pxWid": side, "pxHei": count * side, "layerInstances": [layer]}
        layers = [{"identifier": "A", "uid": 2, "gridSize": side}]
        self.write("map.ldtk", {"jsonVersion": "1.5.3", "defs": {"layers": layers, "tilesets": [sheet]}, "levels": [level]})

    def each_tiled_map(self):
        for width, height, margin, spacing, size in self.sheets():
            tiles = self.tiles(f"--grid tiled --margin {margin} --spacing {spacing}", width, height)
            self.tiled_map(width, height, margin, spacing, size, len(tiles))
            yield np.vstack(tiles)

    def test_tile_n_is_the_same_in_levelc(self):
        for column in self.each_tiled_map():
            self.ok("levelc", "-t", "pc", "-o", "map.lvl", "--preview", "level.png", "map.json")
            self.assertSame(load("level.png"), column)

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
    def test_tile_n_is_the_same_in_tiled(self):
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)}
        for column in self.each_tiled_map():
            subprocess.run(["tmxrasterizer", "map.json", "tiled.png"], check=True, capture_output=True, env=environment)
            self.assertSame(load("tiled.png"), column)

    def test_ldtk_keeps_part_tiles(self):
        for side, _, margin, spacing, size in self.sheets():
            step, filled = side + spacing, np.pad(load("in.png"), ((0, side), (0, side), (0, 0)))
            expected = [filled[y:y + side, x:x + side] for y in range(margin, size[1] - margin, step)
                        for x in range(margin, size[0] - margin, step)]
            self.assertSame(self.tiles(f"--grid ldtk --margin {margin} --spacing {spacing}", side, side), expected)
            self.ldtk_level(side, margin, spacing, size, len(expected))
            self.ok("levelc", "-t", "pc", "-o", "map.lvl", "--preview", "level.png", "map.ldtk")
            self.assertSame(load("level.png"), np.vstack(expected))

    def test_without_the_flag_a_difference_is_named(self):
        self.picture(noise(48, 48))
        self.warns("texconv", *"-t pc --tile 8x8 --margin 8 -o out.tex in.png".split(),
                   says=["4 by 4", "Tiled counts 5 by 5", "--grid tiled"])
        self.assertEqual(len(self.dump("out.tex")["tiles"]), 16)
        self.picture(noise(24, 24))
        self.warns("texconv", *"-t pc --tile 8x8 --margin 8 -o out.tex in.png".split(), says="--grid tiled")
        self.picture(noise(11, 11))
        self.warns("texconv", *"-t pc --tile 4x4 --margin 7 -o out.tex in.png".split(), says="--grid ldtk")
        self.picture(noise(37, 19))
        self.refuses("-t pc --tile 8x8 -o out.tex in.png", ["--grid tiled", "4 by 2", "--grid ldtk", "5 by 3"])
        self.refuses("-t pc --grid tiled -o out.tex in.png", "needs --tile", status=2)

    def test_padding_repeats_the_edge(self):
        pixels = noise(7, 5)
        self.picture(pixels)
        self.assertSame(self.shown("-t pc --tile 4x4 --pad"), np.pad(pixels, ((0, 3), (0, 1), (0, 0)), "edge"))

    def test_a_title_screen_takes_sixteen_palettes(self):
        self.picture(noise(320, 240))
        self.convert("-t n64 --tile 64x64 --palettes 16 --pad --effort fast -o out.tex")
        dump = self.dump("out.tex")
        self.assertEqual((dump["format"], len(dump["tiles"])), ("ci4", 20))
        self.assertIn(len(dump["palettes"]), range(2, 17))

    def test_part_tiles_keep_their_indices(self):
        self.indexed([[2, 0, 1]], [RED, GREEN, BLUE])
        self.convert("-t pc -f ci8 --tile 2x1 --pad -o out.bin")
        self.assertEqual(list(self.read("out.bin")[:2] + self.read("out.bin")[8:]), [2, 0, 1, 1])
        self.assertSame(self.shown("-t pc -f ci8 --tile 2x1 --grid ldtk"), [[BLUE, RED, GREEN, CLEAR]])

    def test_crop_comes_before_the_tiles(self):
        pixels = noise(11, 9)
        self.picture(pixels)
        self.assertSame(self.shown("-t pc --crop 3,2,8x6 --tile 4x3"), pixels[2:8, 3:11])
        self.refuses("-t pc --crop 4,2,8x6 -o out.tex in.png", ["in.png", "11x9"])
        self.refuses("-t pc --crop 4,2 -o out.tex in.png", "16,0,64x32", status=2)
        self.indexed([[0, 1, 2], [2, 1, 0], [1, 1, 2]], [RED, GREEN, BLUE])
        self.convert("-t pc -f ci8 --crop 1,1,2x2 -o out.bin")
        self.assertEqual(list(self.read("out.bin")), [1, 0, 1, 2])

    def test_limits_come_before_any_decoding(self):
        self.write("big.png", png_of(6000, 6000, 8, GREY, chunk(b"IDAT", bytes(40000))))
        self.refuses("-t pc -o out.tex big.png big.png", "over the limit of 70000000", preexec_fn=memory_cap(100))

    def test_a_hint_never_renumbers_tiles(self):
        self.picture(flat(256, 128, RED))
        said = self.refuses("-t n64 -f ci4 --tile 128x128 -o out.tex in.png", "--size 64x64")
        self.assertNotIn("--tile", said)


if __name__ == "__main__":
    main()
