"""Makes small projects for `kiln build`, and reads their packs back with no help from Kiln's decoders."""
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ToolTest

TARGETS = ("n64", "gc", "pc")
FLIP_X, FLIP_Y, DIAGONAL = 1, 2, 4
N64, GX, PC = 1, 2, 3


def speckled(width, height, colours, seed, clear=0.0, alphas=(255,)):
    """Random pixels from so many random colours, with a share of them transparent."""
    chance = np.random.default_rng(seed)
    palette = chance.integers(0, 256, (colours, 4), dtype=np.uint8)
    palette[:, 3] = np.resize(alphas, colours)
    pixels = palette[chance.integers(0, colours, (height, width))]
    pixels[chance.random((height, width)) < clear] = 0
    return pixels


def flipped(pixels, flips):
    pixels = pixels.transpose(1, 0, 2) if flips & DIAGONAL else pixels
    return pixels[::-1 if flips & FLIP_Y else 1, ::-1 if flips & FLIP_X else 1]


def widen(levels, bits):
    levels = levels.astype(np.uint32) << (8 - bits)
    return levels | levels >> bits | levels >> 2 * bits


def save(name, pixels):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.ascontiguousarray(pixels)).save(name)


def tiled_map(layers, image="sheet.png", tile=16, **more):
    """A map in Tiled's JSON, from layers of rows of GIDs. Its sheet is measured from the picture."""
    height, width = np.shape(layers[0])
    return {"type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": tile,
            "tileheight": tile,
            "tilesets": [{"firstgid": 1, "name": "sheet", "image": image, "tilewidth": tile, "tileheight": tile}],
            "layers": [{"type": "tilelayer", "name": f"layer{n}", "width": width, "height": height,
                        "data": np.ravel(cells).tolist()} for n, cells in enumerate(layers)], **more}


class Texture:
    """A .tex, from formats/kiln_format_texture.h."""

    def __init__(self, data):
        words = struct.unpack_from((">" if data[6] == 1 else "<") + "24I", data, 24)
        self.data, self.platform, self.code = data, words[0] >> 5, words[0] & 31
        self.tile_count, _, self.tile_bytes, self.texels, _, _, self.palette_bytes, _, self.palettes = words[1:10]
        self.width, self.height, _, _, self.row_bytes = words[15:20]
        self.block = words[23]
        names = {N64: {2: "rgba16", 3: "rgba32", 14: "ia16", 17: "i8"},
                 GX: {1: "i8", 3: "ia16", 5: "rgba16", 6: "rgba32", 14: "cmpr"}, PC: {3: "rgba32"}}
        self.format = {8: "ci4", 9: "ci8", **names[self.platform]}[self.code]

    def _colours(self, values):
        if self.platform == N64:
            parts = [widen(values >> shift & 31, 5) for shift in (11, 6, 1)] + [(values & 1) * 255]
            return np.stack(parts, -1)
        assert ((values >= 0x8000) | (values < 0x1000)).all(), "RGB5A3's few bits of alpha are never used"
        return np.stack([widen(values >> shift & 31, 5) for shift in (10, 5, 0)] + [(values >> 15) * 255], -1)

    def _values(self, tile):
        bits = {"ci4": 4, "ci8": 8, "i8": 8, "rgba32": 32}.get(self.format, 16)
        raw = np.frombuffer(self.data, np.uint8, self.tile_bytes, self.texels + tile * self.tile_bytes)
        if self.platform != GX:
            raw = raw[:self.row_bytes * self.height]
        elif bits == 32:
            raw = raw.reshape(-1, 2, 16, 2).transpose(0, 2, 1, 3).reshape(-1, 4)[:, [1, 2, 3, 0]].ravel()
        values = np.stack([raw >> 4, raw & 15], -1).ravel() if bits == 4 else raw.view(f">u{bits // 8}")
        if self.platform != GX:
            return values.reshape(self.height, -1)[:, :self.width].astype(np.uint32)
        across, down = {4: (8, 8), 8: (8, 4)}.get(bits, (4, 4))
        blocks = values.reshape(self.height // down, self.width // across, down, across)
        return blocks.transpose(0, 2, 1, 3).reshape(self.height, self.width).astype(np.uint32)

    def pixels(self, tile, palette):
        values = self._values(tile)
        if self.format == "rgba32":
            return np.stack([values >> shift & 255 for shift in (24, 16, 8, 0)], -1)
        if self.format == "i8":
            return np.stack([values] * 4, -1)
        if self.format == "ia16":
            grey, alpha = (values >> 8, values & 255)[::1 if self.platform == N64 else -1]
            return np.stack([grey, grey, grey, alpha], -1)
        if self.format == "rgba16":
            return self._colours(values)
        entries = np.frombuffer(self.data, np.uint8, self.palette_bytes, self.palettes + palette * self.palette_bytes)
        colours = entries.reshape(-1, 4) if self.platform == PC else self._colours(entries.view(">u2").astype(np.uint32))
        return colours[values]


class Pack:
    def __init__(self, test, name):
        test.packs_read += 1
        self.test, self.folder = test, Path(f".unpacked-{test.packs_read}")
        self.entries = {entry["name"]: entry for entry in test.dump(name, "--extract", self.folder)["entries"]}
        self.catalogue = test.dump(self.folder / "kiln.catalogue")
        self.bundles = {bundle["name"]: bundle for bundle in self.catalogue["bundles"]}
        self.textures = {name: Texture(self.read(name)) for name in self.entries if name.startswith("kiln/pages-")}

    def read(self, name):
        return (self.folder / name).read_bytes()

    def dump(self, name):
        return self.test.dump(self.folder / name)

    def needs(self, bundle, *roles):
        return [need["name"] for need in self.bundles[bundle]["needs"] if need["role"] in roles]

    def formats(self):
        return {texture.format for texture in self.textures.values()}

    def picture(self, art, index):
        picture = art["pictures"][index]
        canvas = np.zeros((picture["height"], picture["width"], 4), np.uint8)
        for piece in art["pieces"][picture["first"]:picture["first"] + picture["count"]]:
            page = art["pages"][piece["page"]]
            across, down = (piece["width"], piece["height"])[::-1 if piece["flips"] & DIAGONAL else 1]
            texels = self.textures[art["textures"][page["texture"]]].pixels(page["tile"], page["palette"])
            texels = flipped(texels[:page["rows"]][piece["v"]:, piece["u"]:][:down, :across], piece["flips"]).copy()
            assert page["flags"] & 1 or texels[..., 3].all()
            assert page["flags"] & 2 or np.isin(texels[..., 3], (0, 255)).all()
            texels[..., 3] = texels[..., 3].astype(int) * page["alpha"] // 255
            under = canvas[piece["y"]:, piece["x"]:][:piece["height"], :piece["width"]]
            shows = texels[..., 3] != 0
            assert not under[shows].any(), "two pieces show in one pixel"
            under[shows] = texels[shows]
        return canvas

    def sprites(self, of="common"):
        """The set's art, and its animations by name, each with its frames written in."""
        art = self.dump(f"kiln/{of}.sprites")
        for animation in art["animations"]:
            first, count = animation["frames"]
            animation["frames"] = art["frames"][first:first + count]
        return art, {animation["name"]: animation for animation in art["animations"]}


class ProjectTest(ToolTest):
    packs_read = 0

    def build(self, *arguments, target="n64"):
        self.ok("kiln", "build", "-t", target, "-o", "game.pak", *(arguments or ["art"]))
        return Pack(self, "game.pak")

    def refuses(self, *arguments, says, **options):
        return self.fails("kiln", "build", "-t", "n64", "-o", "game.pak", *(arguments or ["art"]), says=says, **options)

    def rules(self, *rules, **settings):
        self.write("art/kiln.json", {"files": rules, **settings})

    def constants(self):
        lines = (line.split() for line in self.read("game.h").decode().splitlines())
        return {words[1]: words[2] for words in lines if len(words) == 3 and words[0] == "#define"}

    def assert_shows(self, shown, source, target):
        """Alpha is exact. So is colour on pc; elsewhere it is within the rounding to five bits."""
        self.assertEqual(shown.shape, source.shape)
        self.assertTrue((shown[..., 3] == source[..., 3]).all(), "alpha differs")
        errors = np.abs(shown.astype(int) - source)[source[..., 3] != 0]
        self.assertLessEqual(errors.max(initial=0), 0 if target == "pc" else 4)
