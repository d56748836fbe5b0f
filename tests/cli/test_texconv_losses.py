"""Art that a format or a mipmap would spoil is kept, or texconv says so."""
import numpy as np
from harness import main
from textures import CLEAR, FORMATS, GREEN, MAGENTA, TextureTest, flat, load, noise


def disc(side, colour, softness):
    """Its alpha falls to nothing over `softness` pixels."""
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    pixels = flat(side, side, colour)
    pixels[..., 3] = ((side / 2 - 1 - np.hypot(x, y)) / softness).clip(0, 1) * 255
    return pixels


class Translucency(TextureTest):
    def chosen(self, line):
        self.convert(f"{line} -o out.tex")
        return self.dump("out.tex")["format"]

    def test_the_automatic_format_keeps_it(self):
        window = flat(32, 32, GREEN)
        window[4:14, 4:14] = 40, 90, 250, 100
        for pixels in flat(8, 8, (40, 90, 250, 100)), flat(8, 8, (250, 90, 0, 12)), disc(32, GREEN, 15), window:
            self.picture(pixels)
            for target in FORMATS:
                shown = self.shown(f"-t {target}")
                self.assertLessEqual(abs(shown - pixels)[..., 3].max(), 18)
                self.assertTrue((shown[..., 3] > 0).any())
                self.assertLessEqual(abs(shown - pixels)[shown[..., 3] > 0][:, :3].mean(), 18)

    def test_a_small_pane_is_kept(self):
        wall = flat(32, 32, GREEN)
        wall[9:13, 20:24] = 40, 90, 250, 100
        self.picture(wall)
        self.assertSame(self.shown("-t n64")[..., 3], wall[..., 3])
        self.warns("texconv", *"-t gc -f cmpr -o out.tex in.png".split(), says="alpha-lost")

    def test_a_soft_edge_is_still_a_cut_out(self):
        self.picture(disc(32, GREEN, 1.2))
        self.assertEqual(self.chosen("-t n64"), "ci4")

    def test_a_format_that_loses_it_warns(self):
        self.picture(flat(64, 64, (40, 90, 250, 100)))
        for line in ("n64 -f rgba16", "n64 -f ci8", "n64 -f ia4", "n64 -f i8", "gc -f cmpr", "n64 --tile 64x64"):
            self.warns("texconv", *f"-t {line} -o out.tex in.png".split(), says=["translucent", "alpha-lost"])
        self.convert("-t n64 -f rgba16 --alpha-threshold 50 -o out.tex")

    def test_one_tile_of_many_counts(self):
        pixels = flat(128, 128, GREEN)
        pixels[8:12, 4:8, 3] = 170
        self.picture(pixels)
        self.warns("texconv", *"-t gc -f cmpr --tile 4x4 -o out.tex in.png".split(), says="tile 65 is")

    def test_grey_as_alpha_is_never_chosen(self):
        for colour in (255, 255, 255, 255), (0, 0, 90, 100), (9, 9, 9, 9):
            pixels = flat(64, 64, colour)
            pixels[0] = CLEAR
            self.picture(pixels)
            for target in "n64", "gc":
                self.assertNotIn(self.chosen(f"-t {target}"), ["i4", "i8"])

    def test_colour_never_gets_a_grey_format(self):
        self.picture(flat(64, 64, (40, 90, 250, 100)))
        self.run_tool("texconv", *"-t n64 --tile 64x64 -o out.tex in.png".split())
        self.assertEqual(self.dump("out.tex")["format"], "ci4")


class Mipmaps(TextureTest):
    def test_a_cut_out_keeps_its_coverage(self):
        fence = flat(32, 32, CLEAR)
        fence[::8], fence[:, 3::8] = GREEN, GREEN
        for pixels in fence, np.where(fence[..., 3:] == 0, GREEN, CLEAR):
            self.picture(pixels)
            wanted = (pixels[..., 3] > 0).mean()
            for line in ("n64", "n64 -f rgba16", "n64 -f ia8", "gc", "gc -f cmpr", "gc -f rgb5a3", "pc -f rgba32"):
                shown, top = self.shown(f"-t {line} --mipmaps --preview-as levels"), 0
                self.assertSame(shown[:, :32, 3], pixels[..., 3])
                for side in 16, 8, 4, 2:
                    covered = (shown[top:top + side, 32:32 + side, 3] >= 128).sum()
                    self.assertEqual(covered, round(wanted * side * side), f"{line}, {side}")
                    top += side

    def test_glass_keeps_its_alpha(self):
        pixels = flat(4, 4, (0, 0, 255, 60))
        pixels[::2, ::2, 3] = 180
        self.picture(pixels)
        self.assertSame(self.shown("-t pc -f rgba32 --mipmaps --preview-as levels")[:2, 4:, 3], 90)

    def test_a_chain_that_cannot_fit_tmem_warns(self):
        self.picture(noise(64, 64))
        self.warns("texconv", *"-t n64 -f rgba16 --mipmaps -o out.sprite in.png".split(), says=["TMEM", "mipmap-fit"])


class Others(TextureTest):
    def test_a_key_that_matches_nothing_warns(self):
        pixels = flat(4, 4, GREEN)
        pixels[1, 2] = 254, 0, 254, 255
        self.picture(pixels)
        self.warns("texconv", *"-t n64 --colour-key ff00ff -o out.tex in.png".split(), says=["fe00fe", "unused-key"])
        self.picture(flat(4, 4, MAGENTA), "keyed.png")
        self.convert("-t n64 --colour-key ff00ff -o out.tex --preview out.png", "in.png", "keyed.png")
        self.assertSame(load("out.png")[4:, :, 3], 0)

    def test_a_palette_past_libogc_warns(self):
        self.picture(noise(64, 32))
        self.warns("texconv", *"-t gc -f ci14 -o out.tpl in.png".split(), says=["libogc", "1024", "long-palette"])
        self.convert("-t gc -f ci14 --crop 0,0,32x32 -o out.tpl")


if __name__ == "__main__":
    main()
