"""--dither diffuse and joint look closer than the nearest colours, and --colours caps a palette."""
import os

import numpy as np
from harness import main
from textures import CLEAR, FORMATS, GREEN, RED, TextureTest, flat, load, scene

QUIET = "-Wno-alpha-lost -Wno-load-block -Wno-long-palette"


def blurred_error(shown, pixels):
    """As from a little way off: the error of each 4x4 square's mean."""
    height, width = (side // 4 for side in pixels.shape[:2])
    misses = (shown - pixels)[: 4 * height, : 4 * width, :3].reshape(height, 4, width, 4, 3)
    return np.sqrt(np.mean(misses.mean((1, 3)) ** 2))


def colours_of(shown):
    return {tuple(colour) for colour in shown.reshape(-1, 4)}


def gradient():
    pixels = flat(128, 32, GREEN)
    pixels[..., :3] = np.linspace((40, 70, 120), (90, 110, 190), 128)
    return pixels


class Dither(TextureTest):
    def test_joint_is_closer_than_none(self):
        pixels = scene(67, 70)
        self.picture(pixels)
        for line in ("n64 -f ci4", "n64 -f ci8", "n64 -f rgba16", "gc -f rgb565", "gc -f rgb5a3", "gc -f ci14",
                     "pc -f ci4", "n64 -f ci4 --tile 32x32 --pad --palettes 3", "gc -f ci4 --mipmaps --tile 64x64 --pad"):
            with self.subTest(line):
                plain, joint = (self.shown(f"-t {line} --dither {method}")[:70, :67] for method in ("none", "joint"))
                self.assertLess(blurred_error(joint, pixels), 0.85 * blurred_error(plain, pixels))

    def test_grey_formats(self):
        pixels = gradient()
        pixels[..., :3] = pixels[..., 2:3]
        self.picture(pixels)
        for name in "i4", "ia4", "ia8":
            plain, joint = (self.shown(f"-t n64 -f {name} --dither {method}") for method in ("none", "joint"))
            self.assertLess(blurred_error(joint, pixels), 0.7 * blurred_error(plain, pixels))

    def test_a_roomy_palette_gets_both_sides_of_a_gradient(self):
        pixels = gradient()
        self.picture(pixels)
        for method in "diffuse", "joint":
            direct = blurred_error(self.shown(f"-t n64 -f rgba16 --dither {method}"), pixels)
            self.assertLess(blurred_error(self.shown(f"-t n64 -f ci8 --dither {method}"), pixels), 1.3 * direct)

    def test_a_flat_area_gets_no_specks_of_another_hue(self):
        self.write("p.gpl", "GIMP Palette\n198 189 181\n181 173 165\n239 99 57\n0 0 0\n")
        self.picture(flat(32, 32, (206, 178, 160, 255)))
        for method in "diffuse", "joint":
            shown = self.shown(f"-t n64 -f ci4 --palette p.gpl --dither {method}")
            self.assertLessEqual(colours_of(shown), {(198, 189, 181, 255), (181, 173, 165, 255)})

    def test_a_small_patch_keeps_its_hue(self):
        y, x = np.mgrid[:128, :128]
        light = 0.55 + 0.42 * np.sin(x / 5) * np.cos(y / 7)
        pixels = flat(128, 128, GREEN)
        pixels[..., :3] = light[..., None] * (230, 170, 120)
        pixels[60:66, 60:66, :3] = 115, 120, 70
        self.picture(pixels)
        for method, is_green in ("none", False), ("joint", True):
            red, green = self.shown(f"-t n64 -f ci4 --dither {method}")[60:66, 60:66, :2].mean((0, 1))
            self.assertEqual(red - green < 8, is_green, method)

    def test_what_can_be_stored_exactly_is(self):
        pixels = scene(40, 40) // 128 * 255
        pixels[..., 3] = 255
        self.picture(pixels)
        for name in "ci4", "ci8", "rgba16":
            for method in "diffuse", "joint":
                self.assertSame(self.shown(f"-t n64 -f {name} --dither {method}"), pixels)

    def test_cut_outs_stay_in_every_format(self):
        pixels = scene(21, 37)
        pixels[3:9, 2:15] = CLEAR
        pixels[20:, :8, 3] = 150
        self.picture(pixels)
        for target, names in FORMATS.items():
            for name in set(names) - {"cmpr", "i4", "i8"}:
                with self.subTest(target=target, format=name):
                    line = f"-t {target} -f {name} {QUIET} --dither"
                    self.assertSame(self.shown(f"{line} joint")[..., 3], self.shown(f"{line} none")[..., 3])

    def test_pictures_with_next_to_nothing_in_them(self):
        for pixels in flat(5, 3, CLEAR), scene(1, 1), scene(40, 1), scene(1, 40):
            self.picture(pixels)
            for name in "ci4", "rgba16":
                self.assertSame(self.shown(f"-t n64 -f {name} --dither joint")[..., 3], pixels[..., 3])

    def test_strength_lowers_the_grain(self):
        pixels = scene(64, 64)
        self.picture(pixels)
        weak, full = (self.shown(f"-t n64 -f rgba16 --dither joint --dither-strength {n}") for n in (10, 100))
        self.assertLess(((weak - pixels) ** 2).mean(), ((full - pixels) ** 2).mean())
        self.assertGreater(blurred_error(weak, pixels), blurred_error(full, pixels))

    def test_same_bytes_on_any_processor(self):
        self.picture(scene(96, 160))
        for line in "-f ci4", "-f ci8", "-f rgba16", "-f ci4 --tile 32x32 --palettes 4":
            words = f"-t n64 {line} --dither joint in.png".split()
            self.ok("texconv", *words, "-j", 1, "-o", "a.tex", env={**os.environ, "KILN_NO_SIMD": "1"})
            self.ok("texconv", *words, "-j", 3, "-o", "b.tex")
            self.assertEqual(self.read("a.tex"), self.read("b.tex"))


class Colours(TextureTest):
    def test_it_caps_every_way_of_choosing_texels(self):
        self.picture(scene(64, 64))
        for line in ("", "--dither joint", "--dither diffuse", "--shrink 50", "--size 32x32", "--fit",
                     "--mipmaps --preview-as levels"):
            for target, count in ("n64", 5), ("gc", 5), ("gc", 40):
                with self.subTest(line=line, target=target, count=count):
                    shown = self.shown(f"-t {target} --colours {count} -Wno-mipmap-fit {line}")
                    self.assertIn(len(colours_of(shown) - {CLEAR}), range(count * 3 // 4, count + 1))

    def test_it_chooses_the_smallest_format_and_keeps_its_whole_palette(self):
        self.picture(scene(32, 32))
        for target, count, name in ("n64", 16, "ci4"), ("n64", 17, "ci8"), ("pc", 2, "ci4"), ("gc", 257, "ci14"):
            self.convert(f"-t {target} --colours {count} -o out.tex")
            self.assertEqual(self.dump("out.tex")["format"], name)
        self.convert("-t n64 -f ci8 --colours 3 -o out.bin")
        self.assertEqual(len(self.read("out.pal")), 512)
        self.assertEqual(set(self.read("out.bin")), {0, 1, 2})

    def test_transparency_is_one_of_them(self):
        pixels = scene(16, 16)
        pixels[:4] = CLEAR
        self.picture(pixels)
        shown = self.shown("-t n64 --colours 2")
        self.assertEqual(len(colours_of(shown)), 2)
        self.assertSame(shown[..., 3], pixels[..., 3])

    def test_an_indexed_picture_keeps_its_indices_only_if_they_fit(self):
        self.indexed([[3, 2, 1, 0]], [RED, GREEN, (0, 0, 255), (255, 255, 0)])
        self.convert("-t n64 -f ci8 --colours 4 -o out.bin")
        self.assertEqual(self.read("out.bin"), bytes([3, 2, 1, 0]))
        self.convert("-t n64 -f ci8 --colours 3 -o out.bin --preview out.png")
        self.assertEqual(len(colours_of(load("out.png"))), 3)

    def test_misuse(self):
        self.picture(scene(8, 8))
        for line, says in (("-f ci4 --colours 17", "the 16 of ci4"), ("--colours 300", "the 256 of ci8"),
                           ("--colours 1", "from 2"), ("-f rgba16 --colours 8", "with a palette"),
                           ("--palette in.png --colours 8", "--palette")):
            self.refuses(f"-t n64 {line} -o out.tex in.png", says, status=2)


if __name__ == "__main__":
    main()
