"""The SDL2 port on OpenGL, as most desktops have it."""
import contextlib
import os
import unittest

from sdl_game import OwnMapsWithSDL, TiledExamplesWithSDL, WithSDL, playing  # first, since it finds the others

from emulators import GameCube
from flat_edges import Edges
from flat_frames import needs_examples
from harness import main


class OnOpenGL:
    @staticmethod
    @contextlib.contextmanager
    def playing(folder):
        unchecked = os.environ["ASAN_OPTIONS"] + ":detect_leaks=0"  # Mesa leaks
        with GameCube().display(folder) as display:
            with playing(folder, "opengl", SDL_VIDEODRIVER="x11", DISPLAY=display, HOME=str(folder), ASAN_OPTIONS=unchecked) as game:
                yield game


class OwnMapsOnOpenGL(OnOpenGL, OwnMapsWithSDL, unittest.TestCase):
    pass


class EdgesOnOpenGL(OnOpenGL, WithSDL, Edges, unittest.TestCase):
    pass


@needs_examples
class TiledExamplesOnOpenGL(OnOpenGL, TiledExamplesWithSDL, unittest.TestCase):
    pass


if __name__ == "__main__":
    main()
