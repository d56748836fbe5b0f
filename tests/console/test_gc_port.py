"""The libogc port on a GameCube and a Wii with no SDK, in Dolphin, through a stand-in for libogc."""
import unittest

from flat_frames import Starter, needs_examples
from gx_textures import OnGX
from harness import main
from ogc_programs import CallsOnPort, FlatOnPort, EdgesOnPort, GameCubeWithStandIn, OwnMapsOnPort, StagesOnPort, TiledExamplesOnPort, WiiWithStandIn


class TexturesOnGameCube(OnGX, unittest.TestCase):
    console = GameCubeWithStandIn()


class CallsOnGameCube(CallsOnPort, unittest.TestCase):
    console = GameCubeWithStandIn()


class OwnMapsOnGameCube(OwnMapsOnPort, unittest.TestCase):
    console = GameCubeWithStandIn()


class EdgesOnGameCube(EdgesOnPort, unittest.TestCase):
    console = GameCubeWithStandIn()


@needs_examples
class TiledExamplesOnGameCube(TiledExamplesOnPort, unittest.TestCase):
    console = GameCubeWithStandIn()


class StarterOnGameCube(FlatOnPort, Starter, unittest.TestCase):
    console = GameCubeWithStandIn()


class StagesOnGameCube(StagesOnPort, unittest.TestCase):
    console = GameCubeWithStandIn()


class TexturesOnWii(OnGX, unittest.TestCase):
    console = WiiWithStandIn()


class CallsOnWii(CallsOnPort, unittest.TestCase):
    console = WiiWithStandIn()


class OwnMapsOnWii(OwnMapsOnPort, unittest.TestCase):
    console = WiiWithStandIn()


class EdgesOnWii(EdgesOnPort, unittest.TestCase):
    console = WiiWithStandIn()


@needs_examples
class TiledExamplesOnWii(TiledExamplesOnPort, unittest.TestCase):
    console = WiiWithStandIn()


class StarterOnWii(FlatOnPort, Starter, unittest.TestCase):
    console = WiiWithStandIn()


class StagesOnWii(StagesOnPort, unittest.TestCase):
    console = WiiWithStandIn()


if __name__ == "__main__":
    main()
