"""The tests that both consoles must pass. One run of the emulator serves all but one of them."""
import re
import struct
import tempfile
from pathlib import Path

import numpy as np
from assets import Assets, art
from emulators import Unfinished, parse
from harness import ROOT

OK, WRONG_BYTE_ORDER, MISALIGNED = 0, 2, 6  # kiln_status
STORED, LZ4 = 0, 2
LAYOUTS = {"kiln": "level", "classic": "classic"}  # and the folder of each


def formats_of(platform):
    """From the format's own table, so that a new format cannot go untested."""
    table = (ROOT / "formats/kiln_format_texture.h").read_text()
    return [name.lower() for name in re.findall(rf"FORMAT\(KILN_{platform}_(\w+),", table)]


def swap_nibbles(file):
    file.texels[:] = file.texels << 4 | file.texels >> 4


def repeat_level_0(file):
    start = file.word(file.level(1) + file.LEVEL_OFFSET)
    file.texels[start:] = file.texels[: len(file.texels) - start].copy()


def as_float(bits):
    return struct.unpack(">f", struct.pack(">I", bits))[0]


def as_signed(bits):
    return bits - (bits >> 31 << 32)


# By kiln_type: a reported value as kilndump prints it.
SETTING_TYPES = {1: as_signed, 2: as_float, 3: bool, 4: bytes.decode, 5: "#{:08x}".format, 6: as_signed}


def level_from_records(records):
    layers, entities = [], []
    for word, *values in records:
        if word == "layer":
            layers.append((values[0].decode(), values[1], values[2], values[3:]))
        elif word == "entity":
            entities.append((values[0], as_float(values[1]), as_float(values[2]), {}))
        elif word == "setting":
            entities[-1][3].setdefault(values[0].decode(), []).append(SETTING_TYPES[values[1]](values[2]))
    return layers, entities


def level_from_dump(dump):
    def items(value):
        listed = value if isinstance(value, list) else [value]
        return [float(np.float32(item)) if isinstance(item, float) else item for item in listed]

    layers = [(layer["name"], layer["width"], layer["height"], layer["cells"]) for layer in dump["layers"]]
    entities = [(e["type_id"], e["x"], e["y"], {name: items(value) for name, value in e["settings"].items()}) for e in dump["entities"]]
    return layers, entities


def halved(pixels):
    """The next mipmap level of an opaque picture, worked out apart from texconv."""
    level = pixels / 255
    light = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    height, width = (max(side // 2, 1) for side in pixels.shape[:2])
    light = light.reshape(height, -1, width, pixels.shape[1] // width, 4).mean(axis=(1, 3))
    return 255 * np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


class EitherConsole:
    """A subclass names its `console`, its `formats` and its `full_colour` one, and has `add_assets`."""

    maxDiff = None

    @classmethod
    def new_assets(cls):
        folder = tempfile.TemporaryDirectory(prefix="kiln-")
        cls.addClassCleanup(folder.cleanup)
        return Assets(Path(folder.name), cls.console.target)

    @classmethod
    def setUpClass(cls):
        assets = cls.assets = cls.new_assets()
        for name in cls.formats:
            assets.texture(name, (32, 24), f"-f {name}")
            assets.texture(f"{name}-odd", (29, 19), f"-f {name}")
            assets.texture(f"{name}-tiny", (3, 1), f"-f {name}")
            assets.texture(f"{name}-chain", (32, 16), f"-f {name} --tile 32x8 --mipmaps")
        assets.texture("opaque-chain", art("chain", 16, 32, opaque=True), f"-f {cls.full_colour} --mipmaps")
        assets.texture("packed", np.tile(art("packed", 32, 8), (4, 1, 1)), "-f ci8 --tile 32x16", suffix=".lz4")
        assets.texture("swapped-nibbles", (32, 24), "-f ci4", swap_nibbles)
        assets.texture("wrong-levels", (32, 16), "-f ci8 --mipmaps", repeat_level_0)
        assets.add("misaligned/ci4.tex", assets.textures["ci4"].file.data)
        assets.add("texture/little.tex", assets.convert(art("little", 8, 8), "-f ci8", "pc").file.data)
        for name, target in (("own", assets.target), ("little", "pc")):
            assets.add(f"terrain/{name}.terrain", assets.terrain(target))
            for layout, folder in LAYOUTS.items():
                assets.add(f"{folder}/{name}.lvl", assets.level(layout, target))
        # An exact copy would share the bytes of the stored one.
        assets.add("level/packed.lz4", assets.level("kiln", assets.target) + bytes(4))
        cls.add_assets(assets)
        assets.link()
        entries = parse(cls.console.run(assets.folder))
        cls.entries = {name.rpartition(".")[0]: records for name, records in entries.items()}

    # Reading the report

    def said(self, entry, word):
        return [values for said, *values in self.entries[entry] if said == word]

    def pictures(self, entry, word="drawn"):
        self.assertEqual(self.said(entry, "status"), [[OK]])
        return [np.frombuffer(data, np.uint8).reshape(height, width, 4) for width, height, data in self.said(entry, word)]

    def levels(self, name):
        """What was drawn: a list of levels for each tile."""
        file = self.assets.textures[name].file
        drawn, count = self.pictures(f"texture/{name}"), file.word(file.LEVEL_COUNT)
        self.assertEqual(len(drawn), count * file.word(file.TILE_COUNT))
        return [drawn[first : first + count] for first in range(0, len(drawn), count)]

    def matches(self, name):
        """Whether each pixel of the preview was drawn, in all four channels."""
        preview = self.assets.textures[name].preview
        tiles = [levels[0] for levels in self.levels(name)]
        across = preview.shape[1] // tiles[0].shape[1]
        drawn = np.vstack([np.hstack(tiles[first : first + across]) for first in range(0, len(tiles), across)])
        self.assertEqual(drawn.shape, preview.shape)
        return (drawn == preview).all(axis=-1)

    def assert_exact(self, *names):
        for name in names:
            with self.subTest(name):
                wrong = np.argwhere(~self.matches(name))
                self.assertEqual(len(wrong), 0, f"texels differ from the preview, first at (y, x) = {wrong[:4].tolist()}")
                smaller = [level for levels in self.levels(name) for level in levels[1:]]
                decoded = self.pictures(f"texture/{name}", "decoded")
                self.assertEqual(len(smaller), len(decoded))
                for drawn, expected in zip(smaller, decoded):
                    np.testing.assert_array_equal(drawn, expected)

    def assert_scrambled(self, name):
        self.assertLess(self.matches(name).mean(), 0.5)

    # Textures

    def test_every_format(self):
        self.assert_exact(*self.formats)

    def test_the_art_tries_colour_and_alpha(self):
        for name in self.formats:
            with self.subTest(name):
                drawn = self.levels(name)[0][0]
                self.assertGreaterEqual(len(np.unique(drawn[..., 0])), 8)
                self.assertEqual(len(np.unique(drawn[..., 3])) > 1, name != "rgb565")

    def test_full_colour_is_the_source_itself(self):
        name = f"{self.full_colour}-odd"
        np.testing.assert_array_equal(self.levels(name)[0][0], self.assets.textures[name].source)

    def test_odd_sizes(self):
        self.assert_exact(*(f"{name}-{size}" for name in self.formats for size in ("odd", "tiny")))

    def test_each_mipmap_level_of_every_format(self):
        for name in self.formats:
            self.assert_exact(f"{name}-chain")
            shapes = [level.shape[:2] for level in self.levels(f"{name}-chain")[1]]
            self.assertEqual(shapes, [(8, 32), (4, 16), (2, 8), (1, 4), (1, 2), (1, 1)])

    def test_each_level_is_the_source_halved_again(self):
        expected = self.assets.textures["opaque-chain"].source
        levels = self.levels("opaque-chain")[0]
        self.assertEqual(len(levels), 6)
        for drawn in levels:
            np.testing.assert_allclose(drawn, expected, atol=1.5)
            expected = halved(expected)

    def test_control_swapped_nibbles(self):
        self.assert_scrambled("swapped-nibbles")

    def test_control_smaller_levels_come_from_their_own_bytes(self):
        self.assertTrue(self.matches("wrong-levels").all())
        level_0, level_1 = self.levels("wrong-levels")[0][:2]
        np.testing.assert_array_equal(level_1[0, :8], level_0[0, :8])

    # Alignment, which the emulators do not enforce

    def test_every_address_given_to_the_hardware_is_aligned(self):
        for name in self.assets.textures:
            with self.subTest(name):
                remainders = {address % self.console.alignment for address, in self.said(f"texture/{name}", "address")}
                self.assertEqual(remainders, {0})

    def test_a_misaligned_texture_is_refused(self):
        self.assertEqual(self.said("misaligned/ci4", "status"), [[MISALIGNED]])

    # Packs, levels and terrain

    def test_the_pack_opens_and_has_its_checksum(self):
        self.assertEqual(self.said("", "pack"), [[OK, OK]])

    def test_entries_open_in_place_or_from_lz4(self):
        methods = [self.said(entry, "method") for entry in ("texture/ci4", "level/own", "texture/packed", "level/packed")]
        self.assertEqual(methods, [[[STORED]], [[STORED]], [[LZ4]], [[LZ4]]])
        self.assert_exact("packed")
        self.assertEqual(self.entries["level/packed"][1:], self.entries["level/own"][1:])

    def test_levels_equal_what_the_host_reads(self):
        for layout, folder in LAYOUTS.items():
            with self.subTest(layout):
                self.assertEqual(self.said(f"{folder}/own", "status"), [[OK]])
                layers, entities = level_from_records(self.entries[f"{folder}/own"])
                self.assertEqual((layers, entities), level_from_dump(self.assets.level_on_host(layout)))
                code = -123456789 if layout == "kiln" else -12345
                self.assertEqual(entities[1][3], {"name": ["gate"], "code": [code], "steps": [1.5, -300.25, 2**-20], "target": [2, 0]})

    def test_terrain_equals_what_the_host_reads(self):
        (terrain,) = self.pictures("terrain/own", "terrain")
        np.testing.assert_array_equal(terrain, self.assets.terrain_on_host())
        np.testing.assert_array_equal(terrain[..., 3], art("heights", 64, 16)[..., 0])

    def test_little_endian_files_get_the_byte_order_status(self):
        for folder in ("texture", "level", "classic", "terrain"):
            with self.subTest(folder):
                self.assertEqual(self.said(f"{folder}/little", "status"), [[WRONG_BYTE_ORDER]])

    # The test itself

    def test_a_program_that_never_finishes_fails(self):
        assets = self.new_assets()
        assets.texture("first", (8, 8), "-f ci4")
        assets.add("wait/for.ever", b"x")
        assets.link()
        with self.assertRaises(Unfinished) as caught:
            self.console.run(assets.folder, patience=5)
        self.assertIn(";drawn,", caught.exception.report)
        self.assertIn(b"wait/for.ever".hex(), caught.exception.report)
