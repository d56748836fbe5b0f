"""Seeded random Tiled maps, and what tmxrasterizer draws of them.

A map has nested groups with offsets, finite or infinite tile layers with flips, and tile objects that are
aligned, stretched, turned and made from templates. Its sheets have margins, spacing, offsets and animations, and
some have grown since they were saved.

A sheet's pixel at x, y has the colour (x, y, SHEET_BLUE + the sheet's number), and no tile is shown twice, so
each pixel of a picture tells where it came from. What Tiled 1.8 cannot draw, or draws by where its window is, is
left out: oblique maps, isometric tiles of odd sides, and hexagons of odd sides in staggered columns.
"""
import os
import random
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy
from PIL import Image

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")
ALIGNMENTS = ("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright")
SHEET_BLUE = 100
ORIGIN_COLOUR = (255, 0, 255, 255)

needs_rasterizer = unittest.skipUnless(shutil.which("tmxrasterizer") and shutil.which("tiled"), "Tiled is absent")


def rasterize(path, *options):
    """The picture of a map, as rows of RGBA. tmxrasterizer 1.8 opens no templates, so Tiled detaches them first."""
    detached, output = Path(path).with_suffix(".detached.tmx"), Path(path).with_suffix(".tiled.png")
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(output.resolve().parent))
    for command in (["tiled", "--detach-templates", "--export-map", "tmx", path, detached],
                    ["tmxrasterizer", "--no-smoothing", *options, detached, output]):
        subprocess.run(command, check=True, timeout=60, capture_output=True,
                       env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"})
    return numpy.array(Image.open(output).convert("RGBA"))


def element(tag, body="", **attributes):
    given = "".join(f' {key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<{tag}{given}>{body}</{tag}>\n"


class _Maker:
    def __init__(self, folder, seed, orientation, turns):
        self.folder, self.random, self.orientation, self.turns = Path(folder), random.Random(seed), orientation, turns
        self.unused = []  # of (sheet, tile id)
        self.first_gids = []
        self.object_count = 0
        between = self.random.randint
        self.attributes = {
            "orientation": orientation, "width": between(2, 5), "height": between(2, 5), "infinite": between(0, 1),
            "tilewidth": between(8, 21), "tileheight": between(8, 21), "hexsidelength": between(0, 7),
            "staggeraxis": self.random.choice("xy"), "staggerindex": self.random.choice(("odd", "even")),
            "renderorder": self.random.choice(("right-down", "right-up", "left-down", "left-up")),
            "skewx": self.maybe(between(1, 5))}
        if orientation == "isometric":
            self.attributes["tilewidth"] &= ~1
            self.attributes["tileheight"] &= ~1
        if self.attributes["staggeraxis"] == "x":
            self.attributes["hexsidelength"] &= ~1

    def maybe(self, value, chance=0.5):
        return value if self.random.random() < chance else None

    def tileset(self, number):
        between = self.random.randint
        width, height, margin, spacing = 2 * between(3, 9), 2 * between(3, 9), between(0, 2), between(0, 2)
        columns, rows = between(6, 9), between(7, 9)
        size = (margin + columns * (width + spacing) + between(0, 2), margin + rows * (height + spacing))
        y, x = numpy.mgrid[:size[1], :size[0]]
        pixels = numpy.dstack([x, y, 0 * x + SHEET_BLUE + number]).astype(numpy.uint8)
        Image.fromarray(pixels).save(self.folder / f"sheet{number}.png")
        ids = self.random.sample(range(columns * rows), columns * rows)
        self.unused += [(number, tile) for tile in ids[4:]]
        body = element("tileoffset", x=between(-4, 4), y=between(-4, 4)) if self.maybe(True) else ""
        lost = self.maybe(2, 0.25) or 0
        body += element("image", source=f"sheet{number}.png", width=size[0] - lost * (width + spacing), height=size[1])
        for first_frame, tile in zip(ids[:4], ids[4:]):
            frames = element("frame", tileid=first_frame, duration=100) + element("frame", tileid=tile, duration=50)
            body += element("tile", element("animation", frames), id=tile)
        (self.folder / f"sheet{number}.tsx").write_text(element(
            "tileset", body, name=f"sheet{number}", tilewidth=width, tileheight=height, margin=margin, spacing=spacing,
            columns=columns - lost, tilecount=(columns - lost) * rows,
            objectalignment=self.maybe(self.random.choice(ALIGNMENTS))))
        self.first_gids.append(1 + 100 * number)
        return element("tileset", firstgid=self.first_gids[-1], source=f"sheet{number}.tsx")

    def tile(self):
        return self.unused.pop(self.random.randrange(len(self.unused)))

    def flips(self, diagonal):
        return self.random.getrandbits(2) << 30 | (diagonal and self.random.getrandbits(1)) << 29

    def gid(self, diagonal):
        sheet, tile = self.tile()
        return self.first_gids[sheet] + tile | self.flips(diagonal)

    def cells(self, count):
        diagonal = self.turns or self.orientation != "hexagonal"
        filled = self.random.sample(range(count), min(count, 4))
        return ",".join(str(self.gid(diagonal) if i in filled else 0) for i in range(count))

    def offset(self):
        return {"offsetx": self.maybe(self.random.randint(-25, 25)), "offsety": self.maybe(self.random.randint(-25, 25))}

    def tile_layer(self):
        width, height = self.attributes["width"], self.attributes["height"]
        data = self.cells(width * height) if not self.attributes["infinite"] else "".join(
            element("chunk", self.cells(6), x=self.random.randint(-5, 5), y=y, width=3, height=2)
            for y in (self.random.randint(-5, -2), self.random.randint(0, 5)))
        return element("layer", element("data", data, encoding="csv"), width=width, height=height, **self.offset())

    def size(self):
        return {"width": self.maybe(2 * self.random.randint(4, 14), 0.6),
                "height": self.maybe(2 * self.random.randint(4, 14), 0.6)}

    def rotation(self):
        return self.maybe(self.random.choice((0, 90, 180, -90, 30 if self.turns else 0)), 0.4)

    def tile_object(self):
        self.object_count += 1
        own = {"id": self.object_count, "x": self.random.randint(-20, 110), "y": self.random.randint(-20, 110),
               "rotation": self.rotation(), **self.size()}
        if self.maybe(True):
            return element("object", gid=self.gid(False), **own)
        (sheet, tile), first = self.tile(), self.random.randint(1, 9)
        name = f"object{self.object_count}.tx"
        (self.folder / name).write_text(element("template", element(
            "tileset", firstgid=first, source=f"sheet{sheet}.tsx") + element(
            "object", gid=first + tile | self.flips(False), rotation=self.rotation(), **self.size())))
        return element("object", template=name, gid=self.maybe(self.gid(False), 0.2) or self.maybe(0), **own)

    def object_layer(self):
        return element("objectgroup", "".join(self.tile_object() for _ in range(4)),
                       draworder=self.maybe("index"), x=self.maybe(3), **self.offset())

    def grouped(self, layer):
        return self.grouped(element("group", layer, **self.offset())) if self.maybe(True, 0.4) else layer

    def marks(self):
        """A dot at the map's 0, 0, and two blanks that make tmxrasterizer draw all round it."""
        Image.new("RGBA", (1, 1), ORIGIN_COLOUR).save(self.folder / "dot.png")
        Image.new("RGBA", (1, 1)).save(self.folder / "blank.png")
        return "".join(element("imagelayer", element("image", source=name), offsetx=at, offsety=at)
                       for name, at in (("blank.png", -250), ("blank.png", 300), ("dot.png", 0)))


def random_map(folder, seed, orientation=None, turns=True, marked=False):
    """Writes map.tmx and its files into `folder`, and gives its path.

    Without `turns`, every angle is a right one. With `marked`, the map's 0, 0 has a pixel of ORIGIN_COLOUR.
    Compile it with -Wno-stale-tileset.
    """
    Path(folder).mkdir(parents=True, exist_ok=True)
    maker = _Maker(folder, seed, orientation or ORIENTATIONS[seed % len(ORIENTATIONS)], turns)
    body = maker.tileset(0) + maker.tileset(1)
    for make in (maker.tile_layer, maker.object_layer, maker.tile_layer, maker.object_layer):
        body += maker.grouped(make())
    path = Path(folder) / "map.tmx"
    path.write_text(element("map", body + (maker.marks() if marked else ""), version="1.8", **maker.attributes))
    return path
