"""The three-point filter, SHQ and IHQ in MAME, set up as libdragon's rdpq_sprite_upload does."""
import struct
import unittest

from emulators import N64
from filtering import HEIGHT, WIDTH, Magnified, Scene
from harness import main

BITS = {2: 16, 16: 4}  # by a sprite's code: RGBA16 and I4
FILTERED, TWO_CYCLES, DETAIL = 0x2CF0, 1 << 20, 1 << 16 | 1 << 18
COMBINED, TEXEL_0, TEXEL_1, LOD_FRACTION, K5 = 0, 1, 2, 13, 15
NOTHING = 15, 15, 31


def command(number, high=0, low=0):
    return [number << 24 | high, low]


def combine(first, second):
    """Each cycle's (a - b) * c + d. Alpha is 1."""
    (a0, b0, c0, d0), (a1, b1, c1, d1) = first, second
    return command(0x3C, a0 << 20 | c0 << 15 | a1 << 5 | c1 | 0x7E00, b0 << 28 | b1 << 24 | d0 << 15 | d1 << 6 | 0xFC7C3E)


def upload(tile, plane, tmem, repeats, shifts):
    width, height, code, offset = plane
    line = width * BITS[code] // 64
    masks = [side.bit_length() - 1 if repeats else 0 for side in (width, height)]
    return [*command(0x3D, 2 << 19, offset), *command(0x28), *command(0x35, 2 << 19 | tmem, 7 << 24), *command(0x26),
            *command(0x33, 0, 7 << 24 | (line * height * 4 - 1) << 12 | 2048 // line), *command(0x28),
            *command(0x35, code << 19 | line << 9 | tmem, tile << 24 | masks[1] << 14 | shifts[1] << 10 | masks[0] << 4 | shifts[0]),
            *command(0x32, 0, tile << 24 | (width - 1) << 14 | (height - 1) << 2)]


def commands_for(sprite):
    width, height, _, code = struct.unpack_from(">HHBB", sprite)
    first = width, height, code & 31, 8
    extension = 8 + width * height * BITS[code & 31] // 8
    slots = [(w, h, at >> 24, at & 0xFFFFFF) for w, h, at in struct.iter_unpack(">HHI", sprite[extension + 8:extension + 64])]
    flags, _, _, repeats, s_shift, _, _, _, t_shift = struct.unpack_from(">HHffhHffh", sprite, extension + 64)
    (blend,) = struct.unpack_from(">f", sprite, extension + 116)
    repeats, passes_on = repeats > 1, (*NOTHING, COMBINED)
    if flags & 0x40:
        modes = TWO_CYCLES
        drawing = [*upload(0, first, 0, repeats, (0, 0)), *upload(1, slots[0], 256, repeats, (1, 1)),
                   *command(0x2C, 0, 0xFF), *combine((TEXEL_0, TEXEL_1, K5, 7), passes_on)]
    elif flags & 0x10:
        modes = TWO_CYCLES | DETAIL
        drawing = [*upload(0, slots[6], 0, repeats, (0, 0)), *upload(1, first, 256, repeats, (s_shift, t_shift)),
                   *command(0x3A, int((1 - blend) * 31) << 8), *combine((TEXEL_1, TEXEL_0, LOD_FRACTION, TEXEL_0), passes_on)]
    else:
        modes = 0
        drawing = [*upload(0, first, 0, repeats, (0, 0)), *combine((*NOTHING, TEXEL_0), (*NOTHING, TEXEL_0))]
    corner = WIDTH << 14 | HEIGHT << 2
    start, step = -12 & 0xFFFF, 256  # the first pixel's centre, in 32nds of a texel; a quarter, in 1024ths
    return [*command(0x3F, 3 << 19), *command(0x2D, 0, corner), *command(0x2F, FILTERED | modes, 0x0F0A4000), *drawing,
            *command(0x27), *command(0x24, corner), start << 16 | start, step << 16 | step, *command(0x29)]


class OnN64(Magnified, unittest.TestCase):
    console = N64()

    @classmethod
    def make_scenes(cls):
        scenes = {}
        for name in "rgba16", "shq", "ihq":
            for wrap in "repeat", "clamp":
                sprite, expected = cls.convert(f"-f {name} --wrap {wrap}", "out.sprite")
                scenes[name, wrap] = Scene(commands_for(sprite), sprite, expected)
        return scenes

    def test_each_is_what_texconv_shows(self):
        for name in self.scenes:
            with self.subTest(name):
                self.assertEqual(self.gaps(name).max(), 0)

    def test_control_the_other_wrap_differs(self):
        self.assertGreater(self.gaps(("shq", "repeat"), ("shq", "clamp")).max(), 20)


if __name__ == "__main__":
    main()
