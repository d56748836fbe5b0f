"""The example game's .dol, built with the SDK that DEVKITPRO names and played in Dolphin."""
import tempfile
import unittest

from example_checks import LevelChecks  # first, since it finds the others
from example_game import Game, frames_of
from harness import main
from libogc import needs_libogc


class Played(LevelChecks):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="kiln-")
        cls.addClassCleanup(folder.cleanup)
        game = Game(folder.name, cls.target)
        game.make(cls.target, "CC=cc", "CFLAGS=-O0 -g", "LDFLAGS=-static")  # those are the desktop game's
        cls.level = game.play([3]).frames["3"]
        game.add_probe()
        played = game.play([20, 30], {3: ["up"], 10: ["a"], 20: ["right"]})
        cls.seen, cls.flight = frames_of(played.log), played.frames["20"]

    def test_the_flight_is_drawn_at_every_refresh(self):
        """The emulator counts the same on any host."""
        flights = [frame for frame in self.seen if frame.flying]
        self.assertGreater(len(flights), 8)
        self.assertLess(max(frame.microseconds for frame in flights), 16_800)


@needs_libogc
class GameCube(Played, unittest.TestCase):
    target = "gc"


@needs_libogc
class Wii(Played, unittest.TestCase):
    target = "wii"


if __name__ == "__main__":
    main()
