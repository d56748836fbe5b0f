"""Drives game.c, and holds the tests that each of SDL's renderers must pass."""
import contextlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "console"))
from flat_frames import AMID_GAME, BACKGROUND, HEIGHT, WIDTH, Drawn, OwnMaps, Shot, TiledExamples
from harness import BUILD


class Game:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def ask(self, *words):
        """The status, and whether the pack was loaded again."""
        print(*words, file=self.process.stdin, flush=True)
        status, has_reloaded = map(int, self.process.stdout.readline().split())
        return status, bool(has_reloaded)

    def do(self, *words):
        status, _ = self.ask(*words)
        if status != 0:
            raise AssertionError(f"{words} gave the status {status}")

    def frame(self, *words):
        self.do(*words)
        return np.fromfile(self.folder / "frame.rgb", np.uint8).reshape(HEIGHT, WIDTH, 3)


@contextlib.contextmanager
def playing(folder, renderer="software", **variables):
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", **variables}
    with subprocess.Popen([BUILD / "tests/sdl/sdl_game", renderer], cwd=folder, env=environment, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Game(process, folder)
    if process.returncode != 0:
        raise AssertionError(f"the game exited with {process.returncode}")


class WithSDL:
    """A subclass has `playing(folder)`."""

    target, bits, blend_rounding = "pc", 8, 2
    test_the_console_makes_the_uploads_that_the_report_counts = None  # a page is uploaded once, and stays

    @classmethod
    def draw(cls, folder):
        drawn = []
        with cls.playing(folder) as game:
            game.do("open", "game.pak")
            for shot in (*cls.shots, *cls.more_shots):
                game.do("load", shot.level, shot.flags)
                drawn.append(Drawn(game.frame("draw", shot.x, shot.y, shot.time_ms, shot.flags), 0, 0))
        return drawn


class OwnMapsWithSDL(WithSDL, OwnMaps):
    more_shots = [Shot("layers", 9, 4, flags=AMID_GAME)]

    def test_the_list_keeps_to_the_game_s_clip_and_its_place_among_the_game_s_drawing(self):
        (shot,) = self.more_shots
        expected = np.full_like(self.shown[shot][0], BACKGROUND)
        expected[24:-24, 24:-24] = self.shown[shot][0][24:-24, 24:-24]
        expected[:8, :8] = expected[8:40, 8:40] = (255, 0, 0)
        np.testing.assert_array_equal(self.drawn[shot].pixels, expected)


class TiledExamplesWithSDL(WithSDL, TiledExamples):
    pass
