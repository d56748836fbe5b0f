"""The program that was frozen with release 2.0's SDL2 port."""
import subprocess
import sys

from frozen_v2 import V2, FrozenV2Test
from harness import main


def sdl(option):
    return subprocess.check_output(["sdl2-config", option], text=True).split()


class Release2(FrozenV2Test):
    def test_every_call(self):
        self.compile_library("cc", "lib/ports/sdl2", flags=sdl("--cflags"))
        self.link("cc", [V2 / "ports/sdl2.c"], "-std=c99", libraries=sdl("--libs"))
        subprocess.run(["./program", V2 / sys.byteorder / "lz4.pak"], check=True)


if __name__ == "__main__":
    main()
