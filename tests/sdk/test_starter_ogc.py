"""The starter on the GameCube and the Wii, with the SDK that DEVKITPRO names."""
import re

import numpy as np
from libogc import needs_libogc, play  # first, since it finds the others

from harness import main
from probed_starter import ProbedStarter


@needs_libogc
class OnLibogc(ProbedStarter):
    sdks = ("DEVKITPRO", "DEVKITPPC")

    def check(self, target):
        self.build(f"make {target}", "-Wl,--wrap", "kiln_ogc_draw_flat")
        played = play(f"game-{target}.dol", screens=[42], buttons={8: ["right"]})

        def frame_of(number):
            digits = "".join(re.findall(rf"^pixels {number} (\w+)", played.log, re.M))
            return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(240, 320, 3)

        views = self.views(played.log)
        self.assert_as_shown(target, views, frame_of)
        televised = played.frames["42"].mean(axis=(0, 1))
        np.testing.assert_allclose(televised, frame_of(40).mean(axis=(0, 1)), atol=5)

    def test_a_gamecube_draws_what_kiln_show_does(self):
        self.check("gc")

    def test_so_does_a_wii(self):
        self.check("wii")


if __name__ == "__main__":
    main()
