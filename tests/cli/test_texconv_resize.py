"""--size, --fit and --budget, and the two-plane sprites."""
import os
import shutil
import struct
import subprocess
import unittest

import numpy as np
from harness import main
from PIL import Image
from textures import BLACK, BLUE, CLEAR, GREEN, MAGENTA, RED, WHITE, TextureTest, flat, load, noise, scene


def scenery(width, height, seed=1):
    """Smooth colour under finer changes of brightness, as in a photograph."""
    def cloud(cell):
        rough = noise(width // cell + 2, height // cell + 2, seed + cell).astype(np.uint8)
        return np.array(Image.fromarray(rough).resize((width, height), Image.BICUBIC), int)

    pixels = cloud(24) // 2 + cloud(5)[..., :1] // 2
    pixels[..., 3] = 255
    return pixels


def error(a, b):
    return ((a - b)[..., :3] ** 2).mean()


def stretch_matrix(pixels, texels, repeats):
    """Linear interpolation along one axis."""
    matrix = np.zeros((pixels, texels))
    for pixel in range(pixels):
        cell, fraction = divmod((pixel + 0.5) * texels / pixels - 0.5, 1)
        for texel, weight in (int(cell), 1 - fraction), (int(cell) + 1, fraction):
            matrix[pixel, texel % texels if repeats else min(max(texel, 0), texels - 1)] += weight
    return matrix


class Sizes(TextureTest):
    def test_a_title_screen_is_told_to_pad(self):
        self.picture(scene(320, 240))
        line = "-t n64 --tile 64x64 --palettes 16 --effort fast -o out.tex in.png".split()
        self.fails("texconv", *line, says="add --pad for a whole picture, or --grid ldtk, to fill out 5 by 4 tiles")
        self.ok("texconv", "--pad", *line)

    def test_texels_are_the_least_squares_solution(self):
        pixels = scenery(48, 20) // 3 + (80, 80, 80, 170)
        self.picture(pixels)
        for wrap, repeats in ("clamp", (0, 0)), ("repeat,clamp", (1, 0)), ("mirror,repeat", (0, 1)):
            across, down = (np.linalg.pinv(stretch_matrix(*sides, r)) for sides, r in zip(((48, 12), (20, 5)), repeats))
            solved = np.einsum("yj,jic,xi->yxc", down, pixels, across)
            np.testing.assert_allclose(self.shown(f"-t pc -f rgba32 --size 12x5 --wrap {wrap}"), solved, atol=1.01)

    def test_the_three_point_filter_by_hand(self):
        self.picture([[BLACK, RED], [GREEN, BLUE]])
        shown = self.shown("-t n64 -f rgba32 --wrap clamp --preview-as filtered")
        self.assertSame(shown[2, 3], (96, 32, 0, 255))  # 3/8 across and 1/8 down: no blue
        self.assertSame(shown[4, 5], (96, 32, 128, 255))  # 7/8 and 5/8: no black
        self.assertSame(self.shown("-t gc -f rgba8 --wrap clamp --preview-as filtered")[2, 3], (83, 19, 11, 255))

    def test_it_beats_lanczos_through_the_filter(self):
        pixels = scenery(128, 64)
        self.picture(pixels)
        Image.open("in.png").resize((32, 16), Image.LANCZOS).save("small.png")
        for line in "n64 -f ci4", "n64 -f rgba16", "gc -f cmpr", "gc -f ci4":
            line = f"-t {line} --wrap clamp --preview-as filtered"
            self.assertLess(error(self.shown(f"{line} --size 32x16"), pixels), 0.93 * error(self.shown(line, "small.png"), pixels))

    def test_any_size_keeps_a_flat_colour(self):
        self.picture(flat(13, 7, (9, 200, 77, 130)))
        for width, height in (1, 1), (2, 1), (1, 3), (12, 6), (5, 20), (40, 7):
            for options in "--wrap repeat", "--wrap clamp", "--filter nearest":
                shown = self.shown(f"-t pc -f rgba32 --size {width}x{height} {options}")
                self.assertSame(shown, flat(width, height, (9, 200, 77, 130)))

    def test_an_edge_leaves_no_ripples(self):
        pixels = flat(64, 8, (60, 60, 60, 255))
        pixels[:, 30:] = 200, 200, 200, 255
        self.picture(pixels)
        shown = self.shown("-t pc -f rgba32 --size 16x2 --wrap clamp")[0, :, 0]
        self.assertSame(shown[:6], 60)
        self.assertSame(shown[9:], 200)

    def test_tiles_stay_apart_and_keep_their_numbers(self):
        self.picture(np.vstack([np.hstack([flat(16, 12, c) for c in row]) for row in ((RED, GREEN), (BLUE, WHITE))]))
        self.assertSame(self.shown("-t n64 --tile 16x12 --size 8x1 --wrap repeat"), [[RED] * 8 + [GREEN] * 8, [BLUE] * 8 + [WHITE] * 8])

    def test_hidden_colour_stays_hidden_and_a_cut_out_keeps_its_size(self):
        pixels = flat(64, 64, (*MAGENTA[:3], 0))
        pixels[5:30, 7:41], pixels[:, 50::5] = GREEN, GREEN
        self.picture(pixels)
        for line in "n64", "n64 -f rgba32", "gc -f cmpr", "pc":
            shown = self.shown(f"-t {line} --size 16x16")
            self.assertSame(np.unique(shown[shown[..., 3] > 0][:, :3], axis=0), [GREEN[:3]])
            self.assertEqual((shown[..., 3] >= 128).sum(), round((pixels[..., 3] > 0).mean() * 256))

    def test_a_glow_is_not_lost_by_reducing(self):
        pixels = flat(64, 64, CLEAR)
        pixels[8:56, 8:56], pixels[12:52, 12:52] = (255, 160, 0, 110), RED
        self.picture(pixels)
        self.warns("texconv", *"-t n64 -f ci4 --size 32x32 -o out.tex in.png".split(), says="translucent")
        self.convert("-t n64 --size 32x32 -o out.tex")
        self.assertEqual(self.dump("out.tex")["format"], "rgba32")

    def test_nearest_is_the_mean_or_for_pixel_art_a_pixel(self):
        pixels = noise(30, 20)
        self.picture(pixels)
        means = pixels.reshape(10, 2, 10, 3, 4).mean(axis=(1, 3))
        self.assertSame(self.shown("-t pc -f rgba32 --size 10x10 --filter nearest"), np.floor(means + 0.5))
        self.indexed([[3, 3, 1, 0, 0, 0, 2, 2, 0]], [RED, GREEN, BLUE, WHITE])
        self.convert("-t pc -f ci8 --size 3x1 --filter nearest -o out.bin")
        self.assertEqual(list(self.read("out.bin")), [3, 0, 2])
        self.assertSame(self.shown("-t pc --size 18x2 --filter nearest"), load("in.png").repeat(2, 0).repeat(2, 1))

    def test_a_sprite_records_its_wrap(self):
        self.picture(noise(8, 6))
        self.convert("-t n64 -f i8 --wrap mirror,clamp -o out.sprite")
        extension = self.read("out.sprite")[56:]
        self.assertEqual(struct.unpack_from(">H2xffhBxffhB", extension, 64), (0x28, 0, 2048, 0, 1, 0, 1, 0, 0))
        self.refuses("-t n64 --wrap repeat -o out.sprite in.png", ["power of two", "is 6"])

    def test_bytes_do_not_depend_on_threads_or_simd(self):
        self.picture(scenery(400, 301))
        for line in ("-f ci4 --size 200x101", "-f shq --size 64x64", "-f ihq --size 64x64", "--fit", "--tile 100x43 --size 16x8"):
            command = ["-t", "n64", "--wrap", "clamp", *line.split(), "in.png"]
            self.ok("texconv", *command, "-j", "1", "-o", "a.sprite", env={**os.environ, "KILN_NO_SIMD": "1"})
            self.ok("texconv", *command, "-j", "5", "-o", "b.sprite")
            self.assertEqual(self.read("a.sprite"), self.read("b.sprite"))

    def test_options_that_do_not_go_together(self):
        self.picture(noise(8, 8))
        for line, says in [("n64 --size 4 --fit -o o.tex", "--size"), ("pc --fit -o o.tex", "--budget"),
                           ("n64 -f shq -o o.tex", ".sprite"), ("gc -f ihq -o o.tpl", "no format"),
                           ("n64 -f shq --mipmaps -o o.sprite", "mipmaps"), ("n64 -f ihq --dither ordered -o o.sprite", "--dither"),
                           ("n64 --preview-as filtered -o o.tex", "needs --preview")]:
            self.refuses(f"-t {line} in.png", says, status=2)
        self.refuses("-t pc --tile 1 --size 30000 -o o.tex in.png", "over the limit")


class Fitting(TextureTest):
    def chosen(self, line, output="out.tex"):
        self.convert(f"{line} -o {output}")
        dump = self.dump(output)
        return dump.get("planes", dump["format"]), dump["width"], dump["height"]

    def test_what_fits_is_left_alone(self):
        self.picture(noise(40, 30))
        self.convert("-t n64 -o plain.tex")
        self.convert("-t n64 --fit --budget 3K -o out.tex")
        self.assertEqual(self.read("out.tex"), self.read("plain.tex"))

    def test_the_picture_decides(self):
        stripes = np.array([RED, BLUE])[noise(1, 128)[..., 0] % 2].repeat(128, 1)
        self.picture(stripes)
        self.assertEqual(self.chosen("-t n64 --fit"), ("ci4", 32, 128))
        self.picture(scenery(128, 128))
        self.assertEqual(self.chosen("-t n64 -f rgba16 --fit --filter nearest"), ("rgba16", 44, 44))
        self.assertEqual(self.chosen("-t n64 --fit", "out.sprite"), ("shq", 64, 64))
        self.assertNotEqual(self.chosen("-t n64 --fit --sprite-version 4", "out.sprite")[0], "shq")
        self.picture(scenery(128, 128) - (0, 0, 0, 155))
        self.assertEqual(self.chosen("-t n64 --fit"), ("rgba32", 32, 32))

    def test_it_is_as_good_as_any_choice_by_hand(self):
        pixels = scenery(128, 128)
        self.picture(pixels)
        line = "-t n64 --wrap repeat --preview-as filtered"
        by_hand = [error(self.shown(f"{line} -f {choice}"), pixels) for choice in
                   ("ci4 --size 64x64", "ci4 --size 128x32", "rgba16 --size 64x32", "rgba16 --size 32x64", "rgba32 --size 32x32")]
        self.assertLessEqual(error(self.shown(f"{line} --fit"), pixels), 1.03 * min(by_hand))

    def test_mipmaps_fit_too(self):
        self.picture(scenery(100, 100))
        _, width, height = self.chosen("-t n64 -f ci4 --fit --mipmaps")
        self.assertEqual((width * height, len(self.dump("out.tex")["levels"])), (2048, 7))

    def test_a_budget_counts_the_whole_file(self):
        self.picture(scenery(96, 60))
        for line, output in ("n64", "out.sprite"), ("gc", "out.tpl"), ("pc --tile 48x30 --palettes each", "out.tex"):
            for budget in 700, 2048, 2184, 5000:
                self.convert(f"-t {line} --wrap clamp --budget {budget} -o {output}")
                self.assertTrue(0.7 * budget < len(self.read(output)) <= budget, (line, budget, len(self.read(output))))
        self.refuses("-t n64 --budget 50 -o out.tex in.png", ["in.png", "budget"])


class TwoPlanes(TextureTest):
    def layout(self, name):
        """Everything but the texels and IHQ's blend."""
        data = self.read(name)
        width, height, _, code, across, down = struct.unpack_from(">HHBBBB", data)
        extension = 8 + (width * height * {2: 16, 16: 4}[code & 31] // 8 + 7) // 8 * 8
        slots = list(struct.iter_unpack(">HHI", data[extension + 8:extension + 64]))
        return (width, height, code, across, down), slots, struct.unpack_from(">H2x" + "ffhBx" * 4, data, extension + 64), len(data)

    def mksprite(self, line, **options):
        return self.run_tool("texconv", "--as", "mksprite", "-c", "0", *line.split(), **options)

    def test_shq_by_hand(self):
        self.picture(scenery(64, 32))
        self.mksprite("-f SHQ in.png")
        self.assertEqual(self.layout("in.sprite"), ((64, 32, 0x90, 4, 2), [(32, 16, 2 << 24 | 1160)] + [(0, 0, 0)] * 6,
                                                    (0x61, *(0, 1, 0, 0) * 2, *(0, 2048, -1, 0) * 2), 2184))

    def test_ihq_by_hand(self):
        self.picture(scenery(64, 30), "a.ihq.png")
        self.mksprite("--texparms 0,0,1,1,inf,1,0,0 a.ihq.png")
        slots = [(8, 7, 2 << 24 | 616)] + [(0, 0, 0)] * 5 + [(64, 30, 16 << 24 | 728)]
        axes = 0, 2048, 3, 0, 0, 1, 2, 0, 0, 2048, 1, 0, 0, 1, 1, 0
        self.assertEqual(self.layout("a.ihq.sprite"), ((16, 15, 0x82, 1, 1), slots, (0x3A, *axes), 1688))

    @unittest.skipUnless(shutil.which("mksprite"), "libdragon's mksprite is not on PATH")
    def test_layouts_are_mksprite_s(self):
        os.mkdir("peer")
        for size, line in [((64, 62), "-f IHQ"), ((30, 128), "-f IHQ --texparms 0,0,inf,1"), ((128, 18), "-f IHQ -t 8,3"),
                           ((64, 64), "-f SHQ"), ((20, 6), "-f SHQ --texparms 1,0,2,0")]:
            self.picture(scenery(*size))
            if subprocess.run(["mksprite", "-c", "0", "-o", "peer", *line.split(), "in.png"], capture_output=True).returncode != 0:
                self.skipTest("this mksprite has no SHQ")
            self.mksprite(f"{line} in.png")
            self.assertEqual(self.layout("in.sprite"), self.layout("peer/in.sprite"))

    def test_they_beat_ci4_and_kilndump_shows_the_preview(self):
        pixels = scenery(64, 64)
        self.picture(pixels)
        ci4 = error(self.shown("-t n64 -f ci4"), pixels)
        for name in "shq", "ihq":
            self.convert(f"-t n64 -f {name} --wrap clamp --compress lz4 -o out.sprite --preview out.png")
            self.assertLess(error(load("out.png"), pixels), ci4 / 2)
            dump = self.dump("out.sprite", "--png", "dumped.png")
            self.assertEqual((dump["planes"], dump["fits_tmem"]), (name, True))
            self.assertSame(load("dumped.png"), load("out.png"))

    def test_shq_never_overflows_to_white(self):
        pixels = np.array([BLACK, (255, 255, 0, 255), (255, 255, 0, 255)])[noise(32, 32)[..., 0] % 3]
        self.picture(pixels)
        self.convert("-t n64 -f shq --wrap repeat -o out.sprite --preview out.png --preview-as filtered")
        self.assertLess(load("out.png")[..., 2].max(), 200)

    def test_every_small_size(self):
        self.picture(flat(16, 16, (200, 100, 50, 255)))
        for name, size in [("shq", "2x2"), ("shq", "4x10"), ("shq", "8x8"), ("ihq", "2x4"), ("ihq", "4x2"), ("ihq", "12x6")]:
            self.convert(f"-t n64 -f {name} --size {size} -o out.sprite --preview out.png")
            self.assertLessEqual(abs(load("out.png") - (200, 100, 50, 255)).max(), 6, (name, size))

    def test_alpha(self):
        pixels = scenery(32, 32)
        pixels[:, 16:] = CLEAR
        self.picture(pixels)
        self.warns("texconv", *"-t n64 -f shq -o out.sprite in.png".split(), says="opaque")
        self.convert("-t n64 -f ihq -o out.sprite --preview out.png")
        self.assertEqual(self.dump("out.sprite")["detail"]["format"], "ia4")
        self.assertSame(load("out.png")[:, [4, 28], 3], [[255, 0]] * 32)
        self.mksprite("--sprite-version 4 -f IHQ in.png")
        self.assertEqual(self.dump("in.sprite")["detail"]["format"], "i4")

    def test_limits(self):
        self.picture(scenery(128, 66))
        self.warns("texconv", *"-t n64 -f shq -o out.sprite in.png".split(), says=["TMEM", "tmem-fit"])
        self.refuses("-t n64 -f ihq --size 6x6 -o out.sprite in.png", "multiple of 4")
        self.refuses("-t n64 -f shq --tile 64x66 -o out.sprite in.png", "2 tiles")
        self.assertIn("64x64", self.mksprite("-f IHQ in.png", status=1).stderr)
        self.assertIn("detail", self.mksprite("-f SHQ --detail 0.5 in.png", status=1).stderr)


if __name__ == "__main__":
    main()
