"""The example game, as its author would build, change and play it."""
import json
import os
import shutil
import signal
import struct
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from example import ExampleTest
from harness import SANITIZED, main

TARGETS = ("n64", "gc", "pc")


@unittest.skipIf(SANITIZED, "the plain build covers it")
class Example(ExampleTest):
    def test_building_changing_and_touring(self):
        self.assertLessEqual({f"{target}/assets.h" for target in TARGETS} | {"pc/game"}, self.make())
        self.assertEqual(self.make(), set())

        said = self.tour("build/pc/game")
        self.assertIn("tiles.tex: 16 tiles of 64x64", said)
        self.assertIn("frame-3.png: in cell 11,1:", said)  # the courtyard's far wall stops the walk
        frames = [Image.open(f"frame-{number}.png").convert("RGB") for number in range(1, 7)]
        self.assertEqual(len({frame.tobytes() for frame in frames}), 6)
        red, _, blue = frames[1].getpixel((160, 0))
        self.assertGreater(blue, red + 80)  # the courtyard is open to the sky

        os.utime("assets/sprites.png")
        each = {f"{target}/{name}" for target in TARGETS for name in ("sprites.tex", "assets.S")}
        self.assertEqual(self.make(), each | {"pc/objects/assets.o", "pc/game"})

        with open("src/entities/prop.c", "a") as source:
            source.write('KILN_SETTING(weight, float = 2.5, "Kilograms")\n')
        rebuilt = self.make()
        self.assertLessEqual({"pc/entities.h", "pc/objects/player.o", "pc/game", "n64/level.lvl"}, rebuilt)
        self.assertFalse([name for name in rebuilt if name.endswith((".tex", ".terrain"))])
        self.assertIn(b"KILN_SETTING_WEIGHT", self.read("build/pc/entities.h"))
        self.assertEqual(self.dump("build/gc/level.lvl")["entities"][1]["settings"]["weight"], 2.5)

        with open("src/entities/prop.c", "a") as source:
            source.write("/* Only a comment. */\n")
        self.assertFalse({"pc/entities.h", "pc/objects/player.o"} & self.make())
        self.assertEqual(self.make(), set())

    def test_the_single_tools_flags_reach_the_pack(self):
        def packed():
            said = self.tour("build/pc/game")
            return said.split("tiles.tex: 16 tiles of 64x64, ")[1].split()[0], "kiln build" in self.read("build/pc/assets.h").decode()

        self.make("game")
        self.assertEqual(packed(), ("16384", True))
        self.make("game", "TEXTURE_pc=-f ci8")
        self.assertEqual(packed(), ("4096", False))
        self.make("game")
        self.assertEqual(packed(), ("16384", True))
        self.assertGreater(os.path.getsize("build/pc/tiles.tex"), 16 * 16384)

    def start(self, command, **options):
        process = subprocess.Popen(command, start_new_session=True, **options)
        self.addCleanup(process.wait)
        self.addCleanup(os.killpg, process.pid, signal.SIGTERM)
        return process

    def screen(self):
        """Xvfb keeps its pixels in an XWD file."""
        dump = self.read("Xvfb_screen0")
        header = struct.unpack_from(">25I", dump)
        start = header[0] + 12 * header[19]
        return np.frombuffer(dump, "u1", 960 * 720 * 4, start).reshape(720, 960, 4)[..., 2::-1]

    def wait_until_the_window_shows(self, level):
        """The game's first frame of that level, three times as large."""
        self.tour("build/pc/game", "--level", level)
        expected = np.array(Image.open("frame-1.png").convert("RGB")).repeat(3, 0).repeat(3, 1)
        deadline = time.monotonic() + 120
        while np.mean(self.screen() == expected) < 0.99:
            self.assertLess(time.monotonic(), deadline, "the window never showed that frame")
            time.sleep(0.2)
        return expected

    @unittest.skipUnless(shutil.which("Xvfb"), "Xvfb is not installed")
    def test_the_window_follows_the_level(self):
        self.make("game")
        shutil.copy("build/pc/level.lvl", "before.lvl")
        level = json.loads(self.read("assets/level.json"))
        walls = next(layer for layer in level["maps"] if layer["name"] == "walls")
        walls["data"][9][11] = 4  # an oven in the player's way
        self.write("assets/changed.json", level)
        self.make("TARGET=pc", "build/pc/changed.lvl")

        server = self.start(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-screen", "0", "960x720x24", "-fbdir", "."],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )
        with server.stdout:
            display = ":" + server.stdout.readline().decode().strip()
        environment = {**self.environment, "DISPLAY": display, "SDL_RENDER_DRIVER": "software"}
        self.start(self.make_command("play"), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        before = self.wait_until_the_window_shows("before.lvl")
        self.write("assets/level.json", level)
        after = self.wait_until_the_window_shows("build/pc/changed.lvl")
        self.assertLess(np.mean(before == after), 0.8)


if __name__ == "__main__":
    main()
