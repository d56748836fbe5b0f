"""Makes the files that a console is given, with the real tools, from seeded and asymmetric art."""
import json
import struct
import zlib
from dataclasses import dataclass

import numpy as np
from emulators import run
from harness import BIN
from PIL import Image

SCHEMA = {"types": [
    {"name": "lamp", "settings": {"name": "string", "glow": "colour", "range": "float", "lit": "bool"}},
    {"name": "door", "settings": {"name": "string", "code": "int", "steps": "float[]", "target": "entity[]"}},
]}


def art(name, width, height, opaque=False):
    """Slopes under noise, with clear, translucent and opaque pixels. No two rows or columns are alike."""
    random = np.random.default_rng(zlib.crc32(name.encode()))
    y, x = np.mgrid[:height, :width]
    slopes = np.stack([x * 3 + y, y * 5 - x, x * 2 + y * 2, x * 7 + y * 3], axis=-1)
    pixels = slopes + random.integers(0, 256, 4) + random.integers(0, 90, (height, width, 4))
    pixels = np.abs(pixels % 510 - 255)
    greys = random.random((height, width)) < 0.1  # so that grey formats use their whole range
    pixels[greys] = random.integers(0, 256, (greys.sum(), 1))
    pixels[..., 3] = 255 if opaque else np.clip(random.integers(-100, 600, (height, width)), 0, 255)
    return pixels.astype(np.uint8)


def level_source(layout):
    """A Weltmeister level. Only the default layout gets negative, fractional and 32-bit numbers."""
    random = np.random.default_rng(4)
    wide = layout == "kiln"
    layers = [
        {"name": name, "width": 7, "height": 5, "tilesize": 16, "data": random.integers(0, 65536, (5, 7)).tolist()}
        for name in ("collision", "floor", "walls", "ceiling", "light")
    ]
    entities = [
        {"type": "lamp", "x": 40000, "y": 258, "settings": {"name": "caf\u00e9", "glow": "#ff0800", "range": 0.1, "lit": True}},
        {"type": "door", "x": -12.25 if wide else 12, "y": 513, "settings": {
            "name": "gate", "code": -123456789 if wide else -12345, "steps": [1.5, -300.25, 2**-20], "target": ["porch", "caf\u00e9"]}},
        {"type": "lamp", "x": 0, "y": 1, "settings": {"name": "porch", "range": -65504, "lit": False}},
    ]
    return {"entities": entities, "layer": layers}


class TextureFile:
    """A big-endian .tex to tamper with, for the controls. See formats/kiln_format_texture.h."""

    TILE_COUNT, LEVEL_COUNT, TEXELS_OFFSET, PALETTE_COUNT, LEVELS = 28, 32, 40, 48, 84
    LEVEL_BYTES, LEVEL_OFFSET, LEVEL_SIZE, LEVEL_BLOCK, TILE_BYTES = 36, 8, 12, 32, 8

    def __init__(self, data):
        self.data = bytearray(data)
        self.texels = np.frombuffer(self.data, np.uint8)[self.word(self.TEXELS_OFFSET):]

    def word(self, offset):
        return struct.unpack_from(">I", self.data, offset)[0]

    def set_word(self, offset, value):
        struct.pack_into(">I", self.data, offset, value)

    def level(self, number):
        return self.LEVELS + number * self.LEVEL_BYTES

    def tile(self, number):
        return self.level(self.word(self.LEVEL_COUNT)) + number * self.TILE_BYTES


@dataclass
class Texture:
    source: np.ndarray
    preview: np.ndarray
    file: TextureFile
    warnings: str


class Assets:
    """Fills a folder, whose subfolder `pack` becomes the pack. An entry that ends in .lz4 is compressed."""

    def __init__(self, folder, target):
        self.folder, self.target, self.textures = folder, target, {}
        (folder / "entities.json").write_text(json.dumps(SCHEMA))
        self.tool("levelc", "--entities", "entities.json", "--header", "entities.h")

    def tool(self, name, *arguments):
        return run(BIN / name, *arguments, folder=self.folder)

    def picture(self, name):
        return np.asarray(Image.open(self.folder / name).convert("RGBA"))

    def add(self, name, data):
        path = self.folder / "pack" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def convert(self, pixels, options, target=None):
        Image.fromarray(pixels).save(self.folder / "source.png")
        result = self.tool("texconv", "-t", target or self.target, *options.split(), "--preview", "preview.png", "-o", "out.tex", "source.png")
        return Texture(pixels, self.picture("preview.png"), TextureFile((self.folder / "out.tex").read_bytes()), result.stderr)

    def texture(self, name, shape, options, tamper=None, suffix=".tex"):
        """`shape` is a width and a height, or the pixels themselves."""
        texture = self.convert(art(name, *shape) if isinstance(shape, tuple) else shape, options)
        if tamper:
            tamper(texture.file)
        self.textures[name] = texture
        self.add(f"texture/{name}{suffix}", texture.file.data)

    def level(self, layout, target):
        (self.folder / "level.json").write_text(json.dumps(level_source(layout)))
        self.tool("levelc", "-t", target, "--layout", layout, "--entities", "entities.json", "-o", "out.lvl", "level.json")
        return (self.folder / "out.lvl").read_bytes()

    def level_on_host(self, layout):
        self.level(layout, "pc")
        return json.loads(self.tool("kilndump", "out.lvl", "--json", "--entities", "entities.json").stdout)

    def terrain(self, target):
        Image.fromarray(art("heights", 64, 16)[..., 0]).save(self.folder / "heights.png")
        Image.fromarray(art("colours", 64, 16, opaque=True)).save(self.folder / "colours.png")
        self.tool("terrainc", "-t", target, "--height", "heights.png", "--color", "colours.png", "-o", "out.terrain")
        return (self.folder / "out.terrain").read_bytes()

    def terrain_on_host(self):
        """Red, green, blue and height."""
        self.terrain("pc")
        self.tool("kilndump", "out.terrain", "--png", "read-colours.png", "--heights", "read-heights.png")
        return np.dstack([self.picture("read-colours.png")[..., :3], self.picture("read-heights.png")[..., 0]])

    def link(self):
        suffixes = sorted({path.suffix for path in (self.folder / "pack").glob("*/*")} - {".lz4"})
        stored = [word for suffix in suffixes for word in ("--store", suffix)]
        self.tool("kilnpak", "-t", self.target, "--compress", "lz4", *stored, "--root", "pack", "-o", "assets.s", "pack")
