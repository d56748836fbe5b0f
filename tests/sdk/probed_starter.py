"""The starter on a console, built by its own Makefile with starter/probe.c among its sources."""
import shutil
from pathlib import Path

from starter import HERO_AT_START, SCORE, StarterTest, differences, hero_box

FIRST_EMBERS = [(162, 128, 174, 144), (226, 128, 238, 144)]  # which the hero may have taken


class ProbedStarter(StarterTest):
    def build(self, command, flag, draw_call):
        self.new_game("fox")
        shutil.copy(Path(__file__).resolve().parent / "starter/probe.c", "src")
        self.environment["LDFLAGS"] = " ".join(f"{flag}={name}" for name in ("kiln_flat_begin", "kiln_flat_add", draw_call))
        self.assertNotIn("warning", self.shell(command))

    def views(self, log):
        """Frame, status, camera, time and hero."""
        return [[int(word) for word in line.split()[1:]] for line in log.splitlines() if line.startswith("view ")]

    def assert_as_shown(self, target, views, frame_of):
        self.assertGreaterEqual(len({x for _, _, x, *_ in views}), 3, "the pad did not move the camera")
        self.ok("kiln", "build", "-t", target, "-o", "shown.pak", "assets")
        for number, status, x, y, time_ms, *hero in views:
            with self.subTest(frame=number, camera=(x, y), time_ms=time_ms):
                moved = [(left - x, top - y, right - x, bottom - y) for left, top, right, bottom in
                         (hero_box(*HERO_AT_START), hero_box(*hero), *FIRST_EMBERS)]
                self.assertEqual(status, 0)
                self.assertEqual(differences(frame_of(number), self.shown("shown.pak", x, y, time_ms), SCORE, *moved), 0)
                self.assertGreater(differences(frame_of(number), self.shown("shown.pak", x, y, time_ms + 150), SCORE, *moved), 100)
