"""The 2D list through the libdragon port, with the SDK that N64_INST names."""
import shutil
import unittest

import numpy as np
from libdragon import needs_libdragon, play_program  # first, since it finds the others

from flat_frames import AMID_GAME, BACKGROUND, Drawn, OwnMaps, Shot, TiledExamples, needs_examples
from harness import main

NOT_KILN, WRONG_KIND, MISSING = 1, 3, 11  # kiln_status


class WithLibdragon:
    target = "n64"

    @classmethod
    def draw(cls, folder):
        (folder / "filesystem").mkdir()
        for name in ("game.pak", "shots.bin"):
            shutil.copy(folder / name, folder / "filesystem")
        cls.played = play_program("flat", folder)
        return [Drawn(cls.played.frames[f"port-{number}"], *map(int, loads)) for number, loads in enumerate(cls.played.said("loads"))]

    def test_the_validator_is_silent(self):
        self.assertEqual(self.played.complaints, [])


@needs_libdragon
class OwnMapsWithLibdragon(WithLibdragon, OwnMaps, unittest.TestCase):
    more_shots = [Shot("layers", 9, 4, flags=AMID_GAME)]

    def test_the_list_keeps_to_the_game_s_scissor_and_gives_its_mode_back(self):
        (shot,) = self.more_shots
        expected = np.full_like(self.shown[shot][0], BACKGROUND)
        expected[24:-24, 24:-24] = self.shown[shot][0][24:-24, 24:-24]
        expected[:8, :8] = expected[8:40, 8:40] = (255, 0, 0)
        wrong = (self.drawn[shot].pixels >> 3 != expected >> 3).any(axis=-1)
        wrong[:, [24, -25]] = False  # MAME misdraws the columns at a scissor's sides
        self.assertEqual(np.argwhere(wrong).tolist(), [])

    def test_what_cannot_be_loaded_says_why_and_takes_no_memory(self):
        (said,) = self.played.said("refused")
        self.assertEqual(list(map(int, said)), [MISSING, NOT_KILN, MISSING, MISSING, WRONG_KIND, 0])


@needs_libdragon
@needs_examples
class TiledExamplesWithLibdragon(WithLibdragon, TiledExamples, unittest.TestCase):
    pass


if __name__ == "__main__":
    main()
