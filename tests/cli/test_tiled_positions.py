"""Compiled positions against tmxrasterizer, on random maps.

The placing here is written from docs/levels.md, reads only the compiled level, and shares nothing with previews.
"""
import math
import os

import numpy

from harness import ToolTest, main
from tiled_maps import ORIGIN_COLOUR, SHEET_BLUE, needs_rasterizer, random_map, rasterize

SEEDS = int(os.environ.get("KILN_SEEDS", 48))


def turned(points, degrees):
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return points @ numpy.array([[cosine, sine], [-sine, cosine]])


def cell_foot(map_, layer, column, row):
    """The bottom-left corner of the tile in a cell."""
    width, height, orientation = map_["tile_width"], map_["tile_height"], map_.get("orientation")
    if orientation == "isometric":
        at = [(column - row + map_["rows"] - 1) * width / 2, (column + row) * height / 2 + height]
    elif orientation in ("staggered", "hexagonal"):
        cell = [map_.get("cell_width", width & ~1), map_.get("cell_height", height & ~1)]
        axis = 0 if map_.get("stagger_axis") == "x" else 1
        at = [column * cell[0], row * cell[1]]
        at[axis] = (column, row)[axis] * ((cell[axis] + map_.get("hex_side", 0)) // 2)
        line = (column, row)[axis] + layer["attributes"].get(("first_column", "first_row")[axis], 0)
        if line % 2 == (map_.get("stagger_index") != "even"):
            at[1 - axis] += cell[1 - axis] // 2
        at[1] += cell[1]
    else:
        at = [column * width, (row + 1) * height]
    return numpy.add(at, (layer["x"], layer["y"]))


def on_screen(map_, x, y):
    if map_.get("orientation") != "isometric":
        return numpy.array([x, y])
    width = map_["tile_width"]
    return numpy.array([(x - y) * width / (2 * map_["tile_height"]) + map_["rows"] * width // 2, (x + y) / 2])


class Shown:
    """A tile as it is shown at time 0: where it is in which sheet."""

    def __init__(self, level, number):
        tileset = [each for each in level["tilesets"] if each["first_tile"] <= number][-1]
        index = number - tileset["first_tile"]
        for tile in tileset["tiles"]:
            if tile["index"] == index:
                index = tile["attributes"]["animation.tile"][0] - tileset["first_tile"]
        self.attributes = tileset["attributes"]
        self.blue = SHEET_BLUE + int(tileset["name"][-1])
        self.size = numpy.array([tileset["tile_width"], tileset["tile_height"]])
        self.corner = tileset["margin"] + (self.size + tileset["spacing"]) * divmod(index, tileset["columns"])[::-1]
        self.offset = numpy.array([self.attributes.get("offset_x", 0), self.attributes.get("offset_y", 0)])


def flipped(points, flips):
    return points * (-1 if flips & 1 else 1, -1 if flips & 2 else 1)


def place_cell(map_, foot, tile, flips, points):
    """`points` are from the tile's centre."""
    size = tile.size
    if map_.get("orientation") == "hexagonal":
        points = turned(flipped(points, flips), 60 if flips & 4 else 0)
    elif flips & 4:
        points, size = flipped(points[:, ::-1], flips), size[::-1]
    else:
        points = flipped(points, flips)
    return foot + size * (0.5, -0.5) + tile.offset + points


def place_object(map_, entity, tile, points):
    attributes, size = entity["attributes"], numpy.array([entity["width"], entity["height"]])
    pivot = size * (attributes.get("pivot_x", 0), attributes.get("pivot_y", 0))
    own = (flipped(points, attributes.get("flips", 0)) + tile.offset) * size / tile.size + size / 2
    return on_screen(map_, *(pivot + (entity["x"], entity["y"]))) + turned(own - pivot, attributes.get("rotation", 0))


def things_of(level):
    """Each tile that the level shows, with how to place its points, and how far a pixel may be from that."""
    map_ = level["attributes"]
    for layer in level["layers"]:
        for index, number in enumerate(layer.get("cells", [])):
            if number != 0:
                row, column = divmod(index, layer["width"])
                tile, flips = Shown(level, number), layer["flips"][index] if layer.get("flips") else 0
                foot = cell_foot(map_, layer, column, row)
                slack = 1.5 if flips & 4 and map_.get("orientation") == "hexagonal" else 0
                yield tile, slack, lambda points: place_cell(map_, foot, tile, flips, points)
    for entity in level["entities"]:
        tile = Shown(level, entity["attributes"]["tile"])
        scale = max(entity["width"] / tile.size[0], entity["height"] / tile.size[1], 1)
        yield tile, 0.5 + 0.75 * scale, lambda points: place_object(map_, entity, tile, points)


@needs_rasterizer
class RandomMaps(ToolTest):
    def check(self, seed):
        path = random_map(self.folder / str(seed), seed, marked=True)
        self.ok("levelc", "-t", "n64", "-Wno-stale-tileset", "-o", "out.lvl", path)
        picture = rasterize(path)
        (origin,) = numpy.argwhere((picture == ORIGIN_COLOUR).all(axis=2))
        places = numpy.argwhere(picture[..., 3] == 255)
        colours = picture[tuple(places.T)].astype(int)
        places = (places - origin)[:, ::-1] + 0.5
        explained = (colours == ORIGIN_COLOUR).all(axis=1)
        for tile, slack, place in things_of(self.dump("out.lvl")):
            within = colours[:, :2] - tile.corner
            its = (colours[:, 2] == tile.blue) & ((within >= 0) & (within < tile.size)).all(axis=1)
            explained |= its
            if its.any():
                errors = places[its] - place(within[its] + 0.5 - tile.size / 2)
                self.assertLessEqual(abs(errors).max(), slack + 1e-3, f"the tile at {tile.corner}")
        self.assertGreater(len(explained), 500)
        self.assertGreater(explained.mean(), 0.995, "Tiled draws tiles that the level does not have")

    def test_every_tile_and_object_is_where_tiled_draws_it(self):
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.check(seed)


if __name__ == "__main__":
    main()
