"""--shrink makes files that pack smaller, in order, and keeps what it promises to keep."""
import os
import zlib

import numpy as np
from harness import main
from textures import FORMATS, TextureTest, load, scene

UNSUITED = ("rgba32", "rgba8")
GREY_AS_ALPHA = ("i8", "i4")


def deflated(data):
    return len(zlib.compress(data, 9))


def error(shown, pixels):
    return np.sqrt(np.mean((shown - pixels)[..., :3] ** 2.0))


def with_holes(pixels):
    y, x = np.mgrid[: pixels.shape[0], : pixels.shape[1]]
    pixels[..., 3] = (np.sin(x / 4) * np.cos(y / 3) * 400 + 300).clip(0, 255)
    return pixels


class Shrink(TextureTest):
    def made(self, line, name="out.tex", **options):
        """The file, and what it shows."""
        words = f"{line} -Wno-alpha-lost -Wno-load-block --preview shown.png -o {name} in.png"
        self.ok("texconv", *words.split(), **options)
        return self.read(name), load("shown.png")

    def test_zero_is_off(self):
        self.picture(scene(40, 24))
        for line in "-t n64 -f ci4", "-t gc -f cmpr", "-t pc -f rgba32":
            self.assertEqual(self.made(f"{line} --shrink 0")[0], self.made(line)[0])

    def test_it_saves_much_for_little(self):
        pixels = scene(96, 96)
        self.picture(pixels)
        for line, share in ("n64 -f ci4", 0.85), ("n64 -f ci8", 0.65), ("gc -f cmpr", 0.8), ("n64 -f rgba16", 0.7):
            with self.subTest(line):
                plain, plain_shown = self.made(f"-t {line}")
                small, shown = self.made(f"-t {line} --shrink 40")
                self.assertEqual(len(small), len(plain))
                self.assertLess(deflated(small), share * deflated(plain))
                self.assertLess(error(shown, pixels), error(plain_shown, pixels) + 3.5)

    def test_every_step_is_in_order(self):
        self.picture(scene(31, 32))
        sizes = [len(self.made(f"-t n64 -f ci4 --compress lz4 --shrink {n}", "out.sprite")[0]) for n in range(101)]
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        self.assertGreater(len(set(sizes)), 15)
        sizes = [deflated(self.made(f"-t gc -f cmpr --shrink {n}", "out.tpl")[0]) for n in range(0, 101, 3)]
        self.assertEqual(sizes, sorted(sizes, reverse=True))

    def test_a_resized_texture_is_in_order_too(self):
        for side in 64, 80, 96, 128:
            self.picture(with_holes(scene(side, side)))
            for line in "-t n64 -f ci4 --mipmaps", "-t gc -f cmpr":
                sizes = [deflated(self.made(f"{line} --size 32x32 --shrink {n}")[0]) for n in (0, 1, 5, 50)]
                self.assertEqual(sizes, sorted(sizes, reverse=True), (side, line))

    def test_alpha_stays_in_every_format(self):
        self.picture(with_holes(scene(45, 27)))
        for target, formats in FORMATS.items():
            for name in set(formats) - {*UNSUITED, *GREY_AS_ALPHA}:
                with self.subTest(target=target, format=name):
                    plain, plain_shown = self.made(f"-t {target} -f {name}")
                    small, shown = self.made(f"-t {target} -f {name} --shrink 100")
                    np.testing.assert_array_equal(shown[..., 3], plain_shown[..., 3])
                    self.assertLess(deflated(small), deflated(plain))

    def test_tiles_mipmaps_and_several_palettes(self):
        self.picture(with_holes(scene(96, 64)))
        for line in "n64 -f ci4 --palettes 3", "gc -f ci8 --palettes each", "gc -f cmpr", "n64 -f ci4 --dither diffuse":
            with self.subTest(line):
                line = f"-t {line} --tile 32x32 --mipmaps --preview-as levels"
                plain, plain_shown = self.made(line)
                small, shown = self.made(f"{line} --shrink 75")
                np.testing.assert_array_equal(shown[..., 3], plain_shown[..., 3])
                self.assertLess(deflated(small), 0.95 * deflated(plain))
                seen = plain_shown[..., 3] == 255
                self.assertLess(error(shown[seen], plain_shown[seen]), 16)

    def test_tiny_pictures(self):
        for width, height in (1, 1), (3, 1), (1, 9), (5, 5):
            self.picture(scene(width, height))
            for line in "n64 -f ci4", "gc -f cmpr", "gc -f rgb565":
                self.assertEqual(self.made(f"-t {line} --shrink 100")[1].shape, (height, width, 4))

    def test_a_fixed_palette_and_an_artists_colours_stay(self):
        self.write("p.gpl", "GIMP Palette\n0 0 0\n90 60 30\n200 150 90\n90 140 200\n255 255 255\n")
        for pixels, line in (scene(48, 48), "--palette p.gpl"), (scene(48, 48) // 128 * 128 + 127, ""):
            self.picture(pixels)
            self.made(f"-t n64 -f ci4 {line}", "plain.bin")
            self.made(f"-t n64 -f ci4 {line} --shrink 100", "small.bin")
            self.assertEqual(self.read("small.pal"), self.read("plain.pal"))
            self.assertNotEqual(self.read("small.bin"), self.read("plain.bin"))

    def test_shared_palettes_stay_shared(self):
        self.picture(scene(32, 32), "a.png")
        self.picture(scene(40, 32, seed=2), "b.png")
        self.ok("texconv", *"-t n64 -f ci4 --shared-palette --shrink 70 --container bin -o out/ a.png b.png".split())
        self.assertEqual(self.read("out/a.pal"), self.read("out/b.pal"))

    def test_same_bytes_on_any_processor(self):
        # Both are long enough to be cut into pieces.
        for line, size in ("-t n64 -f ci8", (264, 256)), ("-t gc -f cmpr", (368, 360)):
            self.picture(scene(*size))
            line += " --shrink 50"
            plain = self.made(f"{line} -j 1", env={**os.environ, "KILN_NO_SIMD": "1"})[0]
            self.assertEqual(self.made(f"{line} -j 3")[0], plain)

    def test_formats_that_it_cannot_help(self):
        self.picture(with_holes(scene(32, 32)))
        for line, says in ("-f rgba32 --shrink 9", "16 bits"), ("--shrink 101", "100"):
            self.fails("texconv", *f"-t n64 {line} -o out.tex in.png".split(), says=says, status=2)
        for line in "-t n64 -f i8", "-t pc":
            self.warns("texconv", *f"{line} --shrink 80 -o same.tex in.png".split(), says="not-shrunk")
            self.assertEqual(self.read("same.tex"), self.made(line)[0])
        self.picture(scene(32, 32))
        self.assertLess(*(deflated(self.made(f"-t n64 -f i8 --shrink {n}")[0]) for n in (80, 0)))


if __name__ == "__main__":
    main()
