"""Sprites from `texconv --as mksprite`, told nothing but N64_INST, as that libdragon loads and draws them."""
import os
import re
from pathlib import Path

import numpy as np
from libdragon import needs_libdragon, play_program  # first, since it finds the others

from harness import ToolTest, main
from PIL import Image

SIDE, ZOOM = 32, 4


def knows(text):
    """Whether this libdragon's headers speak of it."""
    return any(text in path.read_text(errors="replace") for path in Path(os.environ["N64_INST"]).rglob("sprite.h"))


@needs_libdragon
class Sprites(ToolTest):
    def check(self, lines, within=0):
        y, x = np.mgrid[:SIDE, :SIDE]
        Image.fromarray(np.dstack([x * 7, 40 + y * 5, 90 + (x // 3 + y // 5) % 2 * 60]).astype(np.uint8)).save("in.png")
        os.mkdir("filesystem")
        for number, line in enumerate(lines):
            self.ok("texconv", "--as", "mksprite", *line.split(), "in.png")
            os.rename("in.sprite", f"filesystem/{number}.sprite")
            self.ok("texconv", "--as", "mksprite", *line.split(), "-c", "0", "in.png")
            self.run_tool("kilndump", "in.sprite", "--png", f"{number}.png")
        played = play_program("sprites", self.folder)
        # IHQ has mipmaps, which a rectangle does not use. Only a rectangle puts pixels exactly on texels.
        self.assertEqual([line for line in played.complaints if not re.search("mipmapping|last sent at", line)], [])
        for number, line in enumerate(lines):
            expected = np.array(Image.open(f"{number}.png").convert("RGB"), int)
            error = abs(played.frames[f"sprite-{number}"][:SIDE * ZOOM:ZOOM, :SIDE * ZOOM:ZOOM, :3] - expected)
            with self.subTest(line=line):
                self.assertLessEqual(error.max(), within)
                self.assertGreater(abs(expected[:, ::-1] - expected).max(), 100)

    def test_each_level_of_compression(self):
        self.check([f"-f {name} -c {level}" for level in range(4) for name in ("RGBA16", "CI4")])

    def test_two_planes(self):
        self.check(["-f IHQ", "-f IHQ -c 2"] + ["-f SHQ", "-f SHQ -c 3"] * knows("SHQ"))


if __name__ == "__main__":
    main()
