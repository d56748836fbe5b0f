"""The example game's ROM, built with the SDK that N64_INST names and played in MAME."""
import tempfile
import unittest

from example_checks import Checks, LevelChecks  # first, since it finds the others
from example_game import Game, frames_of
from harness import main
from libdragon import needs_libdragon, needs_tiny3d

MIB = 1 << 20


class Played(unittest.TestCase):
    settings = ()

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="kiln-")
        cls.addClassCleanup(folder.cleanup)
        cls.game = Game(folder.name, "n64", *cls.settings)
        cls.game.make("n64", "CC=cc", "CFLAGS=-O0 -g", "LDFLAGS=-static")  # those are the desktop game's
        cls.plain = cls.game.play([60]).frames["60"]
        cls.game.add_probe()
        cls.played = cls.game.play([70, 115, 130], {70: ["up"], 85: ["a"], 115: ["right"]})
        cls.seen, cls.level = frames_of(cls.played.log), cls.played.frames["70"]
        cls.flight = cls.played.frames["70" if cls.seen[0].flying else "115"]


class RomChecks:
    def test_the_probe_does_not_change_the_picture(self):
        self.assertTrue((self.plain == self.level).all())

    def test_the_validator_is_silent(self):
        self.assertEqual(self.played.complaints, [])

    def test_it_fits_4_mib_with_1_to_spare(self):
        self.assertTrue(MIB < self.seen[-1].memory <= 3 * MIB, self.seen[-1])


@needs_tiny3d
class WithTiny3D(RomChecks, LevelChecks, Played):
    def test_frames_keep_to_their_budgets(self):
        """The emulator counts the same on any host."""
        _, level, flight = self.game.time(frames=3, directions=4, flights=4)
        self.assertGreater(level[0].quads, 100)
        self.assertLessEqual(max(frame.cycles for frame in level), 150_000)
        self.assertLessEqual(max(frame.cycles for frame in flight), 3_000_000)


@needs_libdragon
class WithoutTiny3D(RomChecks, Checks, Played):
    settings = ("TINY3D=",)

    def test_it_only_flies(self):
        self.assertEqual({frame.flying for frame in self.seen}, {1})


if __name__ == "__main__":
    main()
