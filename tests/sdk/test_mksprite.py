"""`texconv --as mksprite`, told nothing but N64_INST, against the mksprite that is there."""
import itertools
import os
import subprocess
import unittest
from pathlib import Path

import layouts
import numpy as np
from harness import ToolTest, main
from libdragon import has
from PIL import Image

FORMATS = ("RGBA32", "RGBA16", "CI8", "CI4", "IA16", "IA8", "IA4", "I8", "I4", "ZBUF", "IHQ", "SHQ")


def pictures():
    """By name."""
    random = np.random.default_rng(5)
    for count in (1, 16, 17, 255, 256, 300):
        indices = np.arange(24 * 16).reshape(16, 24) % count
        colours = random.integers(0, 256, (count, 4), np.uint8)
        colours[:, 0], colours[:, 1], colours[:, 3] = np.arange(count) % 256, np.arange(count) // 256, 255
        yield f"rgb{count}", Image.fromarray(colours[indices][..., :3])
        colours[0, 3] = 0
        yield f"rgba{count}", Image.fromarray(colours[indices])
        if count <= 256:
            indexed = Image.fromarray(indices.astype(np.uint8), "P")
            indexed.putpalette(colours[:, :3].tobytes())
            yield f"indexed{count}", indexed
            greys = (indices * (255 // max(count - 1, 1))).astype(np.uint8)
            yield f"grey{count}", Image.fromarray(greys)
            yield f"greyalpha{count}", Image.fromarray(np.dstack([greys, greys[::-1]]))
    yield "close", Image.fromarray((100 + indices % 9).astype(np.uint8))
    yield "bits", Image.fromarray(indices % 2 == 0)
    yield "deep", Image.fromarray(random.integers(0, 65536, (16, 24), np.uint16))


@unittest.skipUnless(has("N64_INST", "bin/mksprite"), "needs N64_INST")
class AgainstTheSdk(ToolTest):
    def both(self, *arguments):
        """Their sprite and ours; None where theirs refuses, or is older than the flag."""
        for folder in ("theirs", "ours"):
            os.makedirs(folder, exist_ok=True)
        theirs = subprocess.run([f"{os.environ['N64_INST']}/bin/mksprite", "-o", "theirs", *arguments], capture_output=True)
        if theirs.returncode != 0:
            return None
        self.run_tool("texconv", "--as", "mksprite", "-o", "ours", *arguments)
        return [self.read(Path(folder, arguments[-1]).with_suffix(".sprite")) for folder in ("theirs", "ours")]

    def test_the_same_format_for_every_kind_name_and_flag(self):
        compared = 0
        for (kind, picture), part in itertools.product(pictures(), ("", ".ci8", ".i8", ".rgba16", ".ia8")):
            name = f"{kind}{part}.png"
            picture.save(name)
            for flags in [[]] + [["-f", each] for each in FORMATS if not part and kind.endswith(("16", "deep"))]:
                with self.subTest(name=name, flags=flags):
                    sprites = self.both("-c", "0", *flags, name)
                    if sprites:
                        compared += 1
                        self.assertEqual(*[(sprite[5], layouts.extension(sprite)[:4]) for sprite in sprites])
        self.assertGreater(compared, 150)

    def test_zbuf_has_the_same_bytes(self):
        for kind, picture in pictures():
            if kind == "deep":
                picture.save("in.png")
                self.assertEqual(*self.both("-c", "0", "-f", "ZBUF", "in.png"))

    def test_each_compression_has_the_same_wrapper(self):
        for level, side in itertools.product("123", (8, 70)):
            Image.fromarray((np.arange(side * side * 4) % 251).astype(np.uint8).reshape(side, side, 4)).save("in.png")
            self.assertEqual(*map(layouts.wrapper_layout, self.both("-c", level, "-f", "RGBA32", "in.png")))


if __name__ == "__main__":
    main()
