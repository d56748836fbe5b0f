"""Writes Aseprite files, from Aseprite's docs/ase-file-specs.md.

    hero = Document(16, 16, delays=[100, 100, 80])
    body = hero.layer("body")
    hero.cel(body, 0, pixels)       # rows of RGBA, of (grey, alpha), or of indices
    hero.cel(body, 1, other, x=2)
    hero.link(body, 2, 0)
    hero.tag("walk", 0, 2, PING_PONG)
    hero.slice("hit", [Key(0, (4, 2, 8, 14), pivot=(4, 14))])
    Path("hero.aseprite").write_bytes(bytes(hero))

Layers are added from the back, each group before what it holds.
"""
import struct
import zlib
from collections import namedtuple

import numpy as np

RGBA_DEPTH, GREY_DEPTH, INDEXED_DEPTH = 32, 16, 8
FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE = range(4)
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
BLEND_MODES = """normal multiply screen overlay darken lighten dodge burn hard-light soft-light difference
    exclusion hue saturation colour luminosity addition subtract divide""".split()
NO_PIVOT = (-1 << 31, -1 << 31)

# A slice from a frame on. Boxes are (x, y, width, height); centre and pivot count from the box.
Key = namedtuple("Key", "frame box centre pivot", defaults=(None, None))


def _string(text):
    data = text if isinstance(text, bytes) else text.encode()
    return struct.pack("<H", len(data)) + data


def _octets(values):
    return np.asarray(values, np.uint8).tobytes()


class Document:
    def __init__(self, width, height, delays=(100,), depth=RGBA_DEPTH, palette=((0, 0, 0, 255),), transparent=0,
                 compose_groups=False):
        """`palette` is of RGBA, or of RGB for the shorter chunk that Aseprite then writes."""
        self.width, self.height, self.delays, self.depth = width, height, delays, depth
        self.transparent, self.compose_groups, self.colour_count = transparent, compose_groups, len(palette)
        self.frames = [[] for _ in delays]
        self.tags = []
        self._layer_count = self._tileset_count = 0
        self._places = {}
        self.chunk(0, 0x2007, struct.pack("<HHI8x", 1, 0, 0))
        self.palette(0, palette)

    def chunk(self, frame, kind, contents):
        self.frames[frame].append((kind, contents))

    def palette(self, frame, colours):
        if len(colours[0]) == 3:
            self.chunk(frame, 0x0004, struct.pack("<HBB", 1, 0, len(colours) % 256) + _octets(colours))
        else:
            entries = b"".join(b"\0\0" + _octets(colour) for colour in colours)
            self.chunk(frame, 0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1) + entries)

    def tileset(self, tiles):
        """Returns its number. The first tile is the empty one."""
        tiles = np.asarray(tiles)
        packed = zlib.compress(_octets(tiles))
        header = struct.pack("<3I2Hh14x", self._tileset_count, 6, len(tiles), tiles.shape[2], tiles.shape[1], 1)
        self.chunk(0, 0x2023, header + _string("") + struct.pack("<I", len(packed)) + packed)
        self._tileset_count += 1
        return self._tileset_count - 1

    def layer(self, name="Layer", *, level=0, visible=True, opacity=255, blend="normal", group=False,
              background=False, reference=False, tileset=None):
        """Returns its number. `level` is how many groups it is within."""
        flags = visible | 2 | background * 12 | reference * 64
        kind = 1 if group else 0 if tileset is None else 2
        mode = BLEND_MODES.index(blend) if isinstance(blend, str) else blend
        self.chunk(0, 0x2004, struct.pack("<3H4xHB3x", flags, kind, level, mode, opacity) + _string(name)
                   + (b"" if tileset is None else struct.pack("<I", tileset)))
        self._layer_count += 1
        return self._layer_count - 1

    def stored_cel(self, layer, frame, kind, contents, x=0, y=0, opacity=255, z=0):
        self._places[layer, frame] = x, y, opacity
        self.chunk(frame, 0x2005, struct.pack("<H2hBHh5x", layer, x, y, opacity, kind, z) + contents)

    def cel(self, layer, frame, pixels, packed=True, **place):
        """`place` is any of x, y, opacity and z."""
        pixels = np.asarray(pixels)
        data = zlib.compress(_octets(pixels)) if packed else _octets(pixels)
        self.stored_cel(layer, frame, 2 * packed, struct.pack("<2H", *pixels.shape[1::-1]) + data, **place)

    def tilemap(self, layer, frame, tiles, **place):
        tiles = np.asarray(tiles, "<u4")
        header = struct.pack("<3H4I10x", *tiles.shape[::-1], 32, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE)
        self.stored_cel(layer, frame, 3, header + zlib.compress(tiles.tobytes()), **place)

    def link(self, layer, frame, earlier, z=0):
        self.stored_cel(layer, frame, 1, struct.pack("<H", earlier), *self._places[layer, earlier], z)

    def tag(self, name, first, last, direction=FORWARD, repeats=0):
        self.tags.append(struct.pack("<2HBH10x", first, last, direction, repeats) + _string(name))

    def slice(self, name, keys):
        has_centre, has_pivot = any(key.centre for key in keys), any(key.pivot for key in keys)
        contents = struct.pack("<2I4x", len(keys), has_centre | has_pivot << 1) + _string(name)
        for key in keys:
            contents += struct.pack("<I2i2I", key.frame, *key.box)
            contents += struct.pack("<2i2I", *(key.centre or (0, 0, 0, 0))) if has_centre else b""
            contents += struct.pack("<2i", *(key.pivot or NO_PIVOT)) if has_pivot else b""
        self.chunk(0, 0x2022, contents)

    def __bytes__(self):
        tags = [(0x2018, struct.pack("<H8x", len(self.tags)) + b"".join(self.tags))] if self.tags else []
        frames = []
        for number, (chunks, delay) in enumerate(zip(self.frames, self.delays)):
            chunks = chunks + tags if number == 0 else chunks
            data = b"".join(struct.pack("<IH", 6 + len(contents), kind) + contents for kind, contents in chunks)
            frames.append(struct.pack("<I3H2xI", 16 + len(data), 0xF1FA, min(len(chunks), 0xFFFF), delay, len(chunks)))
            frames.append(data)
        body = b"".join(frames)
        header = struct.pack("<I5HIH8xB3xH2B2h2H", 128 + len(body), 0xA5E0, len(self.frames), self.width, self.height,
                             self.depth, 1 | self.compose_groups << 1, 100, self.transparent, self.colour_count,
                             1, 1, 0, 0, 16, 16)
        return header.ljust(128, b"\0") + body
