"""The GX's bilinear filter, in Dolphin."""
import unittest

from emulators import GameCube
from filtering import SIZE, Magnified, Scene
from harness import main

CODES = {"rgba8": 6, "cmpr": 14}
WRAPS = {"clamp": 0, "repeat": 1, "mirror": 2}
LINEAR = 1 << 4 | 4 << 5


def commands_for(name, wrap):
    width, height = (int(side) - 1 for side in SIZE.split("x"))
    return [0x66001000, 0x66001100, 0x80000000 | LINEAR | WRAPS[wrap] * 5, 0x84000000,
            0x88000000 | CODES[name] << 20 | height << 10 | width, 0x8C0D8000, 0x900DC000, 0x94000000,
            0x30000000 | width, 0x31000000 | height, 0xC008FFF8]


class OnGameCube(Magnified, unittest.TestCase):
    console = GameCube()

    @classmethod
    def make_scenes(cls):
        return {(name, wrap): Scene(commands_for(name, wrap), *cls.convert(f"-f {name} --wrap {wrap}", "out.bin"))
                for name in CODES for wrap in WRAPS}

    def test_each_is_what_texconv_shows(self):
        for name in self.scenes:
            with self.subTest(name):
                self.assertEqual(self.gaps(name).max(), 0)

    def test_control_the_other_wrap_differs(self):
        self.assertGreater(self.gaps(("rgba8", "repeat"), ("rgba8", "clamp")).max(), 20)


if __name__ == "__main__":
    main()
