"""Scaled and turned pictures must never show the texels that lie beside them on their page."""
import json

import numpy as np
from flat_frames import BACKGROUND, Frames, Shot
from PIL import Image

TILE, COUNT = 12, 24


class Edges(Frames):
    """Even tiles have no red, and are on the screen. Odd ones are red, and are far from it."""

    shots = [Shot("edges"), Shot("edges", 320, 0)]

    @staticmethod
    def write_levels(folder):
        random = np.random.default_rng(7)
        pixels = random.integers(0, 4, (TILE, TILE * COUNT, 3)) * 85
        pixels[..., 0] = np.arange(TILE * COUNT) // TILE % 2 * 255
        Image.fromarray(pixels.astype(np.uint8)).save(folder / "tiles.png")
        objects = []
        for number in range(COUNT * 25):
            width, height = TILE * 2 ** random.uniform(-3, 2, 2)
            x, y = random.integers(0, (640 * 32, 240 * 32)) / 32
            objects.append({"id": number + 1, "gid": 1 + number % COUNT + (number // COUNT % 4 << 30), "x": x, "y": y + number % 2 * 1000,
                            "width": round(width * 32) / 32, "height": round(height * 32) / 32, "visible": True,
                            "rotation": random.choice([0, 90, random.uniform(0, 360)])})
        tileset = {"name": "tiles", "firstgid": 1, "image": "tiles.png", "imagewidth": TILE * COUNT, "imageheight": TILE,
                   "tilewidth": TILE, "tileheight": TILE, "tilecount": COUNT, "columns": COUNT}
        (folder / "edges.tmj").write_text(json.dumps({
            "type": "map", "version": "1.8", "orientation": "orthogonal", "width": 60, "height": 110, "tilewidth": TILE, "tileheight": TILE,
            "tilesets": [tileset], "layers": [{"id": 1, "type": "objectgroup", "name": "things", "draworder": "index", "objects": objects}]}))
        return [folder / "edges.tmj"]

    def test_no_pixel_takes_a_neighbour_s_texel(self):
        for shot in self.shots:
            with self.subTest(shot):
                red = self.drawn[shot].pixels[..., 0]
                self.assertGreater((red == 0).mean(), 0.2)
                self.assertEqual((red > BACKGROUND[0]).sum(), 0)
