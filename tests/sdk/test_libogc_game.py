"""A whole game on the libogc port, as the television shows it, with the SDK that DEVKITPRO names."""
import numpy as np
from libogc import HERE, GameCubeWithLibogc, WiiWithLibogc, needs_libogc, play  # first, since it finds the others

from flat_frames import TILED, Shot, needs_examples, show
from harness import ToolTest, main

LUMA = (0.299, 0.587, 0.114)


@needs_libogc
@needs_examples
class Game(ToolTest):
    def check(self, console):
        for output in ("level.S", "shown.pak"):
            self.run_tool("kiln", "build", "-t", console.target, "--root", TILED, "-o", output, TILED / "rpg/island.tmx")
        console.make_program(self.folder, [HERE / "gc/game.c", "level.S"], "CPPFLAGS=-I.")
        played = play("program.dol", screens=[4, 20], buttons={5: ["right"]})
        self.assertIn("loaded", played.log)
        for name, x in (("4", 200), ("20", 520)):
            doubled = show(self.folder / "shown.pak", Shot("island", x, 200))[0].repeat(2, axis=0).repeat(2, axis=1)
            self.assertLess(np.abs((played.frames[name] - doubled.astype(float)) @ LUMA).mean(), 1.5)

    def test_a_gamecube_shows_the_level_doubled_and_obeys_the_pad(self):
        self.check(GameCubeWithLibogc())

    def test_so_does_a_wii(self):
        self.check(WiiWithLibogc())


if __name__ == "__main__":
    main()
