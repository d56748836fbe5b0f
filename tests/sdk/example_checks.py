"""How a run of the example game on a console is judged."""
import functools
import tempfile
from pathlib import Path

from example_game import Game  # first, since it finds the others

import numpy as np
from emulators import run
from PIL import Image
from stages import difference


class Checks:
    """What holds on every console. A test class has `seen`, the probe's frames of a run in which the player walks
    forward, presses A and turns right; and `level` and `flight`, the screens from before each move."""

    SPEED = 180 / 64 * 65536 / 1e6  # the level's setting, in 16.16 cells a microsecond

    def check_screen(self, screen, number, tolerance):
        expected = desktop_frames()[number - 1]
        screen = np.asarray(Image.fromarray(screen).resize((320, 240), Image.Resampling.BOX))
        self.assertLess(difference(screen, expected), tolerance)
        self.assertGreater(difference(screen[:, ::-1], expected), tolerance)

    def test_the_flight_is_the_desktops(self):
        self.check_screen(self.flight, 5, 3.5)

    def test_the_pad_turns_the_flight_by_60_degrees_a_second(self):
        turns = [((now.angle - before.angle) % 65536, now.microseconds) for before, now in zip(self.seen, self.seen[1:])
                 if before.flying and now.angle != before.angle]
        self.assertGreater(len(turns), 1)
        for turn, microseconds in turns:
            self.assertAlmostEqual(turn, microseconds * 65536 / 6e6, delta=3)


class LevelChecks(Checks):
    def test_the_level_is_the_desktops(self):
        self.check_screen(self.level, 1, 3.5)

    def test_the_pad_walks_at_the_players_speed(self):
        walks = [(before.y - now.y, now.microseconds) for before, now in zip(self.seen, self.seen[1:])
                 if not now.flying and now.y != before.y]
        self.assertGreater(len(walks), 1)
        for distance, microseconds in walks:
            self.assertAlmostEqual(distance / microseconds / self.SPEED, 1, delta=0.01)


@functools.cache
def desktop_frames():
    """Those of the desktop game's tour."""
    with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
        Game(folder, "pc").make("game", "CFLAGS=-O0")
        run("build/pc/game", "--no-window", folder=folder)
        return [np.asarray(Image.open(Path(folder, f"frame-{number}.png")).convert("RGB")) for number in range(1, 7)]
