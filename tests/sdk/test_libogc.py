"""The libogc port on a GameCube and a Wii, with the SDK that DEVKITPRO names."""
import unittest

from libogc import GameCubeWithLibogc, WiiWithLibogc, needs_libogc  # first, since it finds the others

from flat_frames import needs_examples
from gx_textures import OnGX
from harness import main
from ogc_programs import CallsOnPort, EdgesOnPort, OwnMapsOnPort, StagesOnPort, TiledExamplesOnPort


@needs_libogc
class TexturesOnGameCube(OnGX, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
class CallsOnGameCube(CallsOnPort, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
class OwnMapsOnGameCube(OwnMapsOnPort, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
class EdgesOnGameCube(EdgesOnPort, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
@needs_examples
class TiledExamplesOnGameCube(TiledExamplesOnPort, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
class StagesOnGameCube(StagesOnPort, unittest.TestCase):
    console = GameCubeWithLibogc()


@needs_libogc
class TexturesOnWii(OnGX, unittest.TestCase):
    console = WiiWithLibogc()


@needs_libogc
class CallsOnWii(CallsOnPort, unittest.TestCase):
    console = WiiWithLibogc()


@needs_libogc
class OwnMapsOnWii(OwnMapsOnPort, unittest.TestCase):
    console = WiiWithLibogc()


@needs_libogc
class EdgesOnWii(EdgesOnPort, unittest.TestCase):
    console = WiiWithLibogc()


@needs_libogc
@needs_examples
class TiledExamplesOnWii(TiledExamplesOnPort, unittest.TestCase):
    console = WiiWithLibogc()


@needs_libogc
class StagesOnWii(StagesOnPort, unittest.TestCase):
    console = WiiWithLibogc()


if __name__ == "__main__":
    main()
