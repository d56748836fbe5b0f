"""texconv on other people's pictures, judged by an independent decoder."""
import shutil
import subprocess
import unittest

import numpy as np

from harness import CORPUS, main, needs_shared, referee
from textures import FORMATS, NATIVE, TextureTest, load, noise


@needs_shared
class Textures(TextureTest):
    def test_the_referee_sees_the_preview_at_odd_sizes(self):
        for width, height in [(13, 7), (1, 1), (3, 17), (33, 9)]:
            pixels = noise(width, height, alpha=True)
            self.picture(pixels)
            for target, container in NATIVE.items():
                for name in FORMATS[target]:
                    with self.subTest(f"{target} {name} {width}x{height}"):
                        self.convert(f"-t {target} -f {name} -Wno-alpha-lost -o out.{container} "
                                     "--preview out.png")
                        decoded = referee().read_texture(f"out.{container}")
                        self.assertSame(decoded, load("out.png"))
                        if name in ("rgba8", "rgba32"):
                            self.assertSame(decoded, pixels)

    def test_a_sheet_becomes_one_column(self):
        self.convert("-t n64 -f ci4 --tile 64x64 -o out.sprite --preview out.png",
                     CORPUS / "pictures/sheet-twopointfive.png")
        column = load("out.png").reshape(4, 64, 8, 64, 4).swapaxes(1, 2).reshape(2048, 64, 4)
        self.assertSame(referee().read_texture("out.sprite"), column)

    def test_sprites_keep_their_cut_outs(self):
        for name in "blob crawl-walls-32 explosion grenade-launcher health title".split():
            source = CORPUS / f"sprites/{name}.png"
            alpha = load(source)[..., 3]
            for line in ["n64 -f ci4", "n64 -f ci8", "n64 -f rgba16", "gc -f cmpr"]:
                with self.subTest(f"{name} {line}"):
                    shown = self.shown(f"-t {line} -Wno-alpha-lost", source)[..., 3]
                    self.assertSame(shown, (alpha >= 128) * 255)
            for line in ["gc -f rgb5a3", "gc -f ci8", "gc -f ci4"]:
                with self.subTest(f"{name} {line}"):
                    shown = self.shown(f"-t {line} -Wno-alpha-lost", source)[..., 3]
                    plain = np.isin(alpha, (0, 255))
                    self.assertSame(shown[plain], alpha[plain])

    @unittest.skipUnless(shutil.which("mkasset"), "libdragon's mkasset is not on PATH")
    def test_mkasset_unpacks_our_sprites(self):
        (self.folder / "unpacked").mkdir()
        for name in ("pictures/sheet-twopointfive.png", "sprites/health.png"):
            line = "-t n64 -f rgba16 --sprite-version 4"
            self.convert(f"{line} -o plain.sprite", CORPUS / name)
            self.convert(f"{line} --compress lz4 -o out.sprite", CORPUS / name)
            subprocess.run(["mkasset", "-c", "0", "-o", "unpacked", "out.sprite"], check=True)
            self.assertEqual(self.read("unpacked/out.sprite"), self.read("plain.sprite"))


if __name__ == "__main__":
    main()
