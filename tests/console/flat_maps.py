"""Small Tiled maps of seeded art, each of which asks one thing of a console."""
import json
import zlib

import numpy as np
from PIL import Image

TILE, COLUMNS, ROWS = 16, 30, 20
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def sheet(name, tile, count, colours, alphas):
    """A row of tiles. Each has colours of its own, and every eighth pixel takes one of `alphas`."""
    random = np.random.default_rng(zlib.crc32(name.encode()))
    tiles = []
    for _ in range(count):
        palette = random.integers(0, 32, (colours, 3))
        pixels = (palette << 3 | palette >> 2)[random.integers(0, colours, tile[::-1])]
        tiles.append(np.dstack([pixels, np.where(random.random(tile[::-1]) < 1 / 8, random.choice(alphas, tile[::-1]), 255)]))
    return np.hstack(tiles).astype(np.uint8)


# By name: a tile's size, how many there are, the colours of each, and their alphas.
SHEETS = {
    "ground": ((TILE, TILE), 40, 12, [255]),
    "holes": ((TILE, TILE), 12, 7, [0]),
    "rich": ((TILE, TILE), 24, 100, [255, 0]),
    "glass": ((TILE, TILE), 4, 9, [0, 51, 119, 204]),
    "large": ((75, 43), 2, 14, [0]),
}
FIRST = dict(zip(SHEETS, np.cumsum([1, *(count for _, count, _, _ in SHEETS.values())]).tolist()))


def layer(name, share=1.0, flipped=False, **attributes):
    random = np.random.default_rng(zlib.crc32(name.encode()))
    cells = FIRST[name] + random.integers(0, SHEETS[name][1], COLUMNS * ROWS) + flipped * (random.integers(0, 8, COLUMNS * ROWS) << 29)
    cells[random.random(COLUMNS * ROWS) >= share] = 0
    return {"type": "tilelayer", "name": name, "width": COLUMNS, "height": ROWS, "data": cells.tolist(), "opacity": 1, "visible": True, **attributes}


def objects(*placings):
    """Each is a sheet, flips, x, y, a scale each way and an angle."""
    listed = [{"id": number + 1, "gid": FIRST[name] + number % 2 + flips, "x": x, "y": y, "rotation": angle, "visible": True,
               "width": SHEETS[name][0][0] * across, "height": SHEETS[name][0][1] * down}
              for number, (name, flips, x, y, across, down, angle) in enumerate(placings)]
    return {"type": "objectgroup", "name": "things", "draworder": "index", "objects": listed, "opacity": 1, "visible": True}


GROUND = layer("ground", 0.9)
MAPS = {
    "plain": [GROUND],
    "layers": [layer("ground", 0.9, parallaxx=0.5, parallaxy=0.75), layer("rich", 0.3), layer("holes", 0.3, offsetx=5, offsety=-3)],
    "flips": [layer("ground", flipped=True), layer("rich", 0.3, flipped=True), layer("holes", 0.3, flipped=True),
              objects(*(("large", flips, 10 + 80 * i, 100 + 20 * i, 1, 1, 0) for i, flips in enumerate((0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y))),
                      ("large", 0, 100, 150, 1, 1, 90), ("large", FLIP_X, 250, 230, 1, 1, 270))],
    "tinted": [GROUND, layer("holes", 0.4, tintcolor="#ff8020")],
    "translucent": [GROUND, layer("glass", 0.2), layer("holes", 0.2, opacity=0.6), layer("rich", 0.1, opacity=0.3, tintcolor="#40c0ff")],
    "scaled": [GROUND, objects(("large", 0, -21, 90, 2, 2, 0), ("large", FLIP_X, 150, 60, 0.5, 0.5, 0), ("holes", FLIP_Y, 200, 260, 9, 7, 0),
                               ("large", 0, 30, 200, 1.37, 0.81, 0), ("holes", 0, 130, 130, 3, 3, 90))],
    "turned": [GROUND, objects(("large", 0, -20, 30, 1, 1, 17), ("large", FLIP_X, 150, 60, 2, 1.5, 123), ("holes", 0, 290, 200, 4, 4, -45),
                               ("large", FLIP_Y, 60, 220, 1, 1, 0.5), ("rich", 0, 200, 40, 3, 2, 271))],
    "huge": [objects(("holes", 0, -2500, 1500, 300, 200, -4))],
}


def write_maps(folder):
    tilesets = []
    for name, (tile, count, colours, alphas) in SHEETS.items():
        Image.fromarray(sheet(name, tile, count, colours, alphas)).save(folder / f"{name}.png")
        tilesets.append({"name": name, "firstgid": FIRST[name], "image": f"{name}.png", "imagewidth": tile[0] * count, "imageheight": tile[1],
                         "tilewidth": tile[0], "tileheight": tile[1], "tilecount": count, "columns": count, "margin": 0, "spacing": 0})
    tilesets[1]["tiles"] = [{"id": 3, "animation": [{"tileid": 3, "duration": 100}, {"tileid": 4, "duration": 150}]}]
    for name, layers in MAPS.items():
        (folder / f"{name}.tmj").write_text(json.dumps({
            "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": False, "width": COLUMNS,
            "height": ROWS, "tilewidth": TILE, "tileheight": TILE, "tilesets": tilesets,
            "layers": [{**each, "id": number + 1} for number, each in enumerate(layers)]}))
    return [folder / f"{name}.tmj" for name in MAPS]
