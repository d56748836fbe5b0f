"""The example game, linked with each console's pack and run on that console's CPU."""
import numpy as np
from PIL import Image

from example import ExampleTest
from harness import main


class Example(ExampleTest):
    def frames(self):
        return [np.array(Image.open(f"frame-{number}.png"), float) for number in range(1, 7)]

    def test_each_target_plays_the_same_tour(self):
        self.make("game")
        route = self.tour("build/pc/game").splitlines()[4:]
        on_pc = self.frames()
        for target, cpu, emulator in (("n64", "mips", "qemu-mips"), ("gc", "powerpc", "qemu-ppc")):
            self.make(f"TARGET={target}", f"CC={cpu}-linux-gnu-gcc", "LDFLAGS=-static", "game")
            self.assertEqual(self.tour(emulator, f"build/{target}/game").splitlines()[4:], route)
            errors = [np.abs(ours - theirs).mean() for ours, theirs in zip(self.frames(), on_pc)]
            self.assertTrue(all(0 < error < 5 for error in errors[:4]), errors)  # 4-bit textures
            self.assertEqual(errors[4:], [0, 0])  # terrain is the same on every target


if __name__ == "__main__":
    main()
