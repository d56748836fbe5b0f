"""Aseprite files, as texconv reads them."""
import colorsys
import struct
import zlib

import numpy as np

import harness
from aseprite import (BLEND_MODES, FLIP_X, FLIP_Y, GREY_DEPTH, INDEXED_DEPTH, TRANSPOSE, Document, Key)
from picture_checks import CLEAR, COLOURS, PictureTest, opaque
from picture_files import noise

RED, GREEN, BLUE, WHITE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255] * 4


def dot(document, colour, frame=0, cel=(), **layer):
    number = document.layer(**layer)
    document.cel(number, frame, [[colour]], **dict(cel))
    return number


def luminosity(colour):
    return colour @ [0.3, 0.59, 0.11]


def with_luminosity(colour, model):
    grey = luminosity(model)
    offsets = colour - luminosity(colour)
    return grey + offsets * min(1, grey / max(-offsets.min(), 1e-9), (1 - grey) / max(offsets.max(), 1e-9))


def with_saturation(colour, model):
    return np.array(colorsys.hsv_to_rgb(colorsys.rgb_to_hsv(*colour)[0], 1, np.ptp(model))) * (np.ptp(colour) > 0)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b)


# W3C's Compositing and Blending, of a backdrop and a source.
FORMULAE = [
    lambda b, s: s, lambda b, s: b * s, lambda b, s: b + s - b * s, lambda b, s: hard_light(s, b), np.minimum,
    np.maximum, lambda b, s: b / (1 - s + 1e-9), lambda b, s: 1 - (1 - b) / (s + 1e-9), hard_light, soft_light,
    lambda b, s: abs(b - s), lambda b, s: b + s - 2 * b * s, lambda b, s: with_luminosity(with_saturation(s, b), b),
    lambda b, s: with_luminosity(with_saturation(b, s), b), lambda b, s: with_luminosity(s, b), with_luminosity,
    lambda b, s: b + s, lambda b, s: b - s, lambda b, s: b / (s + 1e-9),
]


class Layers(PictureTest):
    def test_cels_are_placed_and_clipped(self):
        pixels = noise(4, 5, 4)
        for packed in (True, False):
            document = Document(8, 3, [50, 60, 70, 80])
            layer = document.layer()
            document.cel(layer, 0, pixels, packed, x=-2, y=1)
            document.cel(layer, 1, pixels, packed, x=6, y=-3)
            document.link(layer, 3, 0)
            expected = np.zeros((4, 3, 8, 4))
            expected[0, 1:, :3] = expected[3, 1:, :3] = pixels[:2, 2:]
            expected[1, :1, 6:] = pixels[3:, :2]
            self.assert_pixels(bytes(document), expected)

    def test_hidden_and_reference_layers_are_left_out(self):
        document = Document(1, 1)
        document.layer(group=True, opacity=0)
        dot(document, RED, level=1)
        dot(document, GREEN, level=1, visible=False, blend=99)
        document.layer(group=True, visible=False)
        document.layer(group=True, level=1)
        dot(document, GREEN, level=2)
        dot(document, BLUE, reference=True)
        self.assert_pixels(bytes(document), RED)

    def test_opacities_multiply(self):
        document = Document(1, 1)
        dot(document, [10, 20, 30, 200], opacity=128, cel={"opacity": 102})
        self.assert_pixels(bytes(document), [10, 20, 30, 40])
        old = bytearray(bytes(document))
        old[14] = 0
        self.assert_pixels(bytes(old), [10, 20, 30, 80])

    def test_z_index_counts_hidden_layers_and_groups(self):
        for z, expected in [(0, BLUE), (2, BLUE), (3, RED), (32767, RED)]:
            document = Document(1, 1)
            dot(document, WHITE, background=True, cel={"z": 32767})
            dot(document, RED, cel={"z": z})
            dot(document, GREEN, visible=False)
            document.layer(group=True)
            dot(document, BLUE, level=1)
            self.assert_pixels(bytes(document), expected)

    def test_groups_composed_apart(self):
        for apart, expected in [(False, GREEN), (True, [155, 255, 155, 255])]:
            document = Document(1, 1, compose_groups=apart)
            dot(document, WHITE)
            document.layer(group=True, opacity=100, blend="multiply")
            dot(document, RED, level=1)
            dot(document, GREEN, level=1)
            self.assert_pixels(bytes(document), expected)

    def test_every_blend_mode_follows_its_formula(self):
        under, over = noise(8, 32, 3), noise(8, 32, 3, seed=2)
        under[0, :4], over[1, :4] = ([[40, 40, 200], [200, 40, 40], [90] * 3, [255, 0, 255]],) * 2
        for mode, formula in zip(BLEND_MODES, FORMULAE, strict=True):
            document = Document(32, 8, palette=COLOURS)
            document.cel(document.layer(), 0, opaque(under))
            document.cel(document.layer(blend=mode), 0, opaque(over))
            expected = [formula(b / 255, s / 255) for b, s in zip(under.reshape(-1, 3), over.reshape(-1, 3))]
            found = self.converted(bytes(document)).reshape(-1, 4)[:, :3]
            self.assertLess(np.abs(found - 255 * np.clip(expected, 0, 1)).max(), 1.6, mode)

    def test_a_mode_fades_to_normal_with_its_backdrop(self):
        for alpha, expected in [(0, RED), (128, [159, 0, 0, 255]), (255, [128, 0, 0, 255])]:
            document = Document(1, 1)
            dot(document, [128, 128, 128, alpha])
            dot(document, RED, blend="multiply")
            self.assert_pixels(bytes(document), expected)

    def test_grey(self):
        document, pixels = Document(4, 3, depth=GREY_DEPTH), noise(3, 4, 2)
        document.cel(document.layer(), 0, pixels)
        self.assert_pixels(bytes(document), pixels[..., [0, 0, 0, 1]])

    def test_indexed_keeps_its_indices(self):
        indices = noise(4, 8, below=16)
        for palette in (COLOURS, opaque(COLOURS)):
            for background in (False, True):
                document = Document(8, 4, depth=INDEXED_DEPTH, palette=palette, transparent=5)
                document.cel(document.layer(background=background), 0, indices)
                document.cel(document.layer(), 0, [[5, 200]])
                self.assert_pixels(bytes(document), opaque(COLOURS)[indices] * ((indices != 5) | background)[..., None])
                self.assert_indices(bytes(document), indices)

    def test_indexed_that_its_palette_cannot_describe(self):
        document = Document(2, 1, [100, 100], INDEXED_DEPTH, [CLEAR, RED, BLUE])
        document.link(dot(document, 1), 1, 0)
        dot(document, 2, opacity=51)
        self.assert_pixels(bytes(document), [[204, 0, 51, 255], CLEAR, RED])
        document.palette(1, [CLEAR, GREEN, BLUE])
        self.assert_pixels(bytes(document), [[204, 0, 51, 255], CLEAR, GREEN])

    def test_tilemap_with_every_flip(self):
        tiles = noise(3, 3, 3, 4) * np.array([0, 1, 1])[:, None, None, None]
        cells, expected = [0, 7], [tiles[0], tiles[0]]
        for flips in range(8):
            tile = tiles[1 + flips % 2].transpose(1, 0, 2) if flips & 4 else tiles[1 + flips % 2]
            expected.append(tile[:: -1 if flips & 2 else 1, :: -1 if flips & 1 else 1])
            cells.append(1 + flips % 2 | FLIP_X * (flips & 1) | FLIP_Y * (flips >> 1 & 1) | TRANSPOSE * (flips >> 2))
        document = Document(14, 6)
        document.tileset(noise(1, 1, 1, 4))
        document.tilemap(document.layer(tileset=document.tileset(tiles)), 0, [cells[:5], cells[5:]], x=-1)
        self.assert_pixels(bytes(document), np.vstack([np.hstack(expected[:5]), np.hstack(expected[5:])])[:, 1:])


class Faults(PictureTest):
    def changed(self, change, **options):
        document = Document(2, 1, [100, 100], **options)
        document.link(dot(document, RED, name="body"), 1, 0)
        change(document)
        return bytes(document)

    def test_what_is_passed_over(self):
        for change, says in [(lambda d: d.chunk(1, 0x2999, b"?"), "frame 2 has a chunk of the unknown type 0x2999"),
                             (lambda d: d.tag("run", 1, 4), "'run' is for frames 2 to 5 of 2, so it ends at the last"),
                             (lambda d: d.tag("run", 2, 4), "is left out"),
                             (lambda d: d.tag("run", 0, 1, 9), "runs forward"),
                             (lambda d: d.tag(b"a\xff\0", 0, 1), "'a__'")]:
            self.assert_passed_over(self.changed(change), [RED, CLEAR] * 2, says)

    def test_damage(self):
        one, box = struct.pack("<2H", 1, 1), (0, 0, 1, 1)
        for change, says in [
            (lambda d: d.stored_cel(d.layer("arm"), 1, 2, one + zlib.compress(b"abc")), "frame 2 of the layer 'arm'"),
            (lambda d: d.stored_cel(d.layer(), 0, 2, one + zlib.compress(b"abcd")[:-1] + b"?"), "do not unpack"),
            (lambda d: d.stored_cel(d.layer(), 0, 0, one + b"abc"), "do not unpack"),
            (lambda d: d.stored_cel(d.layer(), 1, 1, b"\0\0"), "linked to a cel that is missing"),
            (lambda d: d.stored_cel(d.layer(), 0, 7, b""), "unknown type 7"),
            (lambda d: d.cel(0, 0, [[RED]]), "is there twice"),
            (lambda d: d.cel(1, 0, [[RED]]), "a layer that is missing"),
            (lambda d: d.tilemap(d.layer(), 0, [[0]]), "another kind of layer"),
            (lambda d: d.layer(level=1), "the group of the layer"),
            (lambda d: d.layer(tileset=0), "has no tile set"),
            (lambda d: d.layer(blend=19), "unknown blend mode"),
            (lambda d: d.slice("hit", [Key(1, box), Key(0, box)]), "out of order"),
            (lambda d: d.chunk(0, 0x2018, b"\1\0"), "too short"),
        ]:
            with self.subTest(says):
                self.assert_refused(self.changed(change), says)
        self.assert_refused(self.changed(bytes)[:-1], "this Aseprite file is truncated")

    def test_limits_come_before_unpacking(self):
        def never_unpacked(document, count, side):
            for _ in range(count):
                document.stored_cel(document.layer(), 0, 2, struct.pack("<2H", side, side))

        for change, says in [
            (lambda d: [d.layer() for _ in range(1024)], "layers than the limit of 1024"),
            (lambda d: [d.layer(group=True, level=level) for level in range(34)], "limit of 32"),
            (lambda d: [d.tileset([[[RED]]]) for _ in range(1025)], "tile sets than the limit of 1024"),
            (lambda d: d.chunk(0, 0x2023, struct.pack("<3I2H18x", 0, 0, 1 << 20, 16, 16)), "in its tile sets"),
            (lambda d: never_unpacked(d, 1, 9000), "in one cel"),
            (lambda d: never_unpacked(d, 16, 8000), "limit of 1000000000"),
        ]:
            self.assert_refused(self.changed(change), says)
        self.assert_refused(bytes(Document(9000, 9000)), "the limit is 70000000")
        self.assert_refused(bytes(Document(1, 1, [1] * 4097)), "the limit is 4096")


if __name__ == "__main__":
    harness.main()
