"""Kiln's files on a GameCube and a Wii with no SDK and no port, in Dolphin's software renderer."""
import unittest

from emulators import GameCube, Wii
from gx_textures import OnGX
from harness import main


class OnGameCube(OnGX, unittest.TestCase):
    console = GameCube()


class OnWii(OnGX, unittest.TestCase):
    console = Wii()


if __name__ == "__main__":
    main()
