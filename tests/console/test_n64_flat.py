"""The 2D list on an N64 with no SDK, in MAME, through the commands that the libdragon port sends too."""
import unittest

from emulators import N64
from flat_edges import Edges
from flat_frames import OwnMaps, Starter, TiledExamples, draw_on_bare_metal, needs_examples
from harness import main


class OnN64:
    target = "n64"

    @staticmethod
    def draw(folder):
        return draw_on_bare_metal(N64(), folder)


class OwnMapsOnN64(OnN64, OwnMaps, unittest.TestCase):
    pass


class EdgesOnN64(OnN64, Edges, unittest.TestCase):
    pass


class StarterOnN64(OnN64, Starter, unittest.TestCase):
    pass


@needs_examples
class TiledExamplesOnN64(OnN64, TiledExamples, unittest.TestCase):
    pass


if __name__ == "__main__":
    main()
