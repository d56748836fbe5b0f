"""What texconv makes of sheets, palettes, alpha and mipmaps, and what it refuses."""
import numpy as np
from PIL import Image

from harness import main, memory_cap
from picture_files import GREY, chunk, png_of
from textures import (BLACK, BLUE, CLEAR, FORMATS, GREEN, MAGENTA, RED, WHITE, TextureTest, flat,
                      load, noise)


def on_grid(pixels):
    """The same, in colours that five bits a channel show exactly."""
    return pixels >> 3 << 3 | pixels >> 5


def speckled(width, height, count, seed=1):
    colours = on_grid(noise(count, 1, seed))[0]
    return colours[np.arange(width * height).reshape(height, width) % count]


class Sheets(TextureTest):
    def test_tiles_run_across_then_down(self):
        pixels = noise(12, 4)
        self.convert("-t pc -f rgba32 --tile 4x2 -o out.bin", self.picture(pixels))
        tiles = [pixels[y:y + 2, x:x + 4] for y in (0, 2) for x in (0, 4, 8)]
        self.assertEqual(self.read("out.bin"), np.array(tiles, np.uint8).tobytes())
        self.assertSame(self.shown("-t gc -f rgba8 --tile 4x2"), pixels)

    def test_margin_and_spacing(self):
        for width in (13, 11, 14):  # a margin after the last tile, none, or a spacing as well
            pixels, expected = noise(width, 11), flat(width, 11, CLEAR)
            for x in (2, 7):
                for y in (2, 6):
                    expected[y:y + 3, x:x + 4] = pixels[y:y + 3, x:x + 4]
            self.picture(pixels)
            self.assertSame(self.shown("-t pc -f rgba32 --tile 4x3 --margin 2 --spacing 1"), expected)

    def test_a_sheet_must_divide(self):
        self.picture(noise(20, 16))
        self.refuses("-t pc --tile 8x8 -o out.tex in.png", ["in.png", "20x16", "8x8", "width"])
        self.refuses("-t pc --tile 4x32 -o out.tex in.png", "height")

    def test_several_pictures_are_tiles(self):
        first, second = noise(5, 3, 1), noise(5, 3, 2)
        names = self.picture(first, "a.png"), self.picture(second, "b.png")
        self.assertSame(self.shown("-t pc -f rgba32", *names), np.vstack([first, second]))
        self.picture(noise(5, 4), "c.png")
        self.refuses("-t pc -o out.tex a.png c.png", ["c.png", "5x4", "5x3"])

    def test_frames_keep_their_delays(self):
        frames = [Image.new("RGB", (4, 2), colour[:3]) for colour in (RED, GREEN, BLUE)]
        frames[0].save("in.gif", save_all=True, append_images=frames[1:], duration=[50, 120, 30])
        self.assertSame(self.shown("-t n64", "in.gif")[::2, 0], [RED, GREEN, BLUE])
        self.assertEqual([tile["delay_ms"] for tile in self.dump("out.tex")["tiles"]], [50, 120, 30])
        self.warns("texconv", "-t", "gc", "-o", "out.tpl", "in.gif", says=["delays", ".tex"])

    def test_a_folder_takes_a_texture_for_each_picture(self):
        self.picture(flat(4, 4, RED), "a.png")
        self.picture(noise(9, 9), "b.x.png")
        self.convert("-t gc --container tpl -o out/ --preview shown/", "a.png", "b.x.png")
        self.convert("-t gc -o alone.tpl", "b.x.png")
        self.assertEqual(self.read("out/b.x.tpl"), self.read("alone.tpl"))
        self.assertSame(load("shown/a.png"), flat(4, 4, RED))
        self.refuses("-t gc -o other/ a.png missing.png", "missing.png")


class Limits(TextureTest):
    def test_a_tile_must_fit_tmem(self):
        self.picture(noise(64, 64))
        self.refuses("-t n64 -f ci8 --tile 64x64 -o out.tex in.png",
                     ["4096 bytes", "2048", "--size 64x32", "-f ci4"])
        self.convert("-t n64 -f ci8 -o out.sprite")
        self.assertFalse(self.dump("out.sprite")["fits_tmem"])
        self.picture(noise(33, 30))
        self.refuses("-t n64 -f rgba32 --tile 33x30 -o out.tex in.png", ["4320 bytes", "rgba16"])
        self.picture(noise(8, 512))
        self.refuses("-t n64 -f i4 --tile 8x512 -o out.tex in.png", "--size 8x256")

    def test_load_block_warnings(self):
        self.picture(noise(44, 44))
        self.warns("texconv", *"-t n64 -f rgba16 --tile 44x44 -o out.tex in.png".split(),
                   says=["LOAD_BLOCK", "first 20 rows"])
        self.assertEqual(self.dump("out.tex")["levels"][0]["n64_block"], 0)
        self.convert("-t n64 -f ci4 --tile 44x44 -o out.tex")
        self.warns("texconv", *"-t n64 -f ci4 --tile 44x44 -o out.sprite in.png".split(),
                   says="22-byte rows")

    def test_sizes(self):
        self.picture(flat(1026, 256, RED))
        self.refuses("-t gc -f rgba8 -o out.tpl in.png", ["1026x256", "1024"])
        self.convert("-t gc -f i4 --tile 513x256 -o out.tpl")
        self.refuses("-t pc --tile 2x2 -o out.tex in.png", ["65664 tiles", "65535"])
        self.refuses("-t n64 -f i4 --tile 18x16 -o out.sprite in.png", ["912 tiles", "255"])

    def test_limits_come_before_the_pixels_are_read(self):
        self.write("in.png", png_of(8000, 8000, 8, GREY, chunk(b"IDAT", b"never unpacked")))
        Image.new("1", (2600, 2600)).save("first.png")
        for line, says in [
            ("-t gc", ["8000x8000", "limit of 1024"]),
            ("-t gc --tile 1000 --mipmaps", ["1000x1000", "power of two"]),
            ("-t n64 -f rgba16 --tile 64", ["8192 bytes", "--size 64x32"]),
            ("-t n64 --tile 400", ["80000 bytes", "--size 50x50"]),
            ("-t pc --tile 8", ["1000000 tiles", "65535"]),
            ("-t pc --tile 48", "does not divide"),
            ("-t pc --tile 200 first.png", ["70760000 pixels", "70000000"]),
        ]:
            with self.subTest(line):
                self.refuses(f"{line} in.png -o out.tex", says, preexec_fn=memory_cap(128))
        self.refuses("-t n64 --tile 32 in.png -o out.sprite", ["62500 tiles", "255"], preexec_fn=memory_cap(128))
        self.refuses("--as gxtexconv -i in.png -o out.tpl", "limit of 1024", preexec_fn=memory_cap(128))

    def test_an_option_is_honoured_or_refused(self):
        self.picture(noise(8, 8))
        for line, says in [
            ("-t n64 -f cmpr -o out.tex", ["no format 'cmpr'", "rgba16"]),
            ("-t n64 -o out.png", "container"),
            ("-t n64 -o out.tpl", "gc and wii"),
            ("-t gc -o out.sprite", "n64"),
            ("-t gc --container bin -o out.tex", "does not agree"),
            ("-t n64 -f ci4 --tile 4 --palettes 2 -o out.sprite", ["which palette", ".tex"]),
            ("-t n64 -f ci4 --tile 4 --palettes each -o out.sprite", ".tex"),
            ("-t gc -f ci4 --tile 4 --palettes 2 -o out.bin", ".tpl"),
            ("-t n64 -f ci4 --palettes 2 -o out.tex", "--tile"),
            ("-t n64 -f ci4 --palettes 257 -o out.tex", "256"),
            ("-t n64 -f rgba16 --tile 4 --palettes 2 -o out.tex", "--palettes"),
            ("-t n64 -f i4 --palette in.png -o out.tex", "--palette"),
            ("-t n64 --palette in.png --palettes each -o out.tex", "one palette"),
            ("-t n64 --shared-palette -o out.tex", "DIR/"),
            ("-t n64 --palette-format ia8 -o out.tex", "gc and wii"),
            ("-t n64 --compress lz4 -o out.tex", ".sprite"),
            ("-t n64 --sprite-version 4 -o out.bin", ".sprite"),
            ("-t gc --wrap clamp -o out.tex", ".tpl"),
            ("-t gc --wrap round -o out.tpl", "mirror"),
            ("-t gc --filter nearest -o out.tex", ".tpl"),
            ("-t gc -f cmpr --dither ordered -o out.tex", "cmpr"),
            ("-t gc -f cmpr --bleed off -o out.tex", "cmpr"),
            ("-t gc -f rgb565 --colour-key ff00ff -o out.tex", "alpha"),
            ("-t gc --colour-key pink -o out.tex", "hexadecimal"),
            ("-t gc --dither-strength 50 -o out.tex", "--dither"),
            ("-t gc --margin 1 -o out.tex", "--tile"),
            ("-t gc -f ci4 --container bin -o -", "standard output"),
            ("-t gc --preview out.png -o out/ in.png", "--preview DIR/"),
        ]:
            with self.subTest(line):
                self.refuses(f"{line} in.png", says, status=2)


class Palettes(TextureTest):
    def test_indices_and_order_are_kept(self):
        colours = [WHITE, RED, RED, MAGENTA, BLUE] + [BLACK] * 200
        for name in ("in.png", "in.gif"):
            self.indexed([[4, 2, 1, 3]], colours, name, transparency=3, optimize=False)
            self.convert("-t n64 -f ci4 -o out.bin", name)
            self.assertEqual(self.read("out.bin").hex(), "4213")
            self.assertEqual(self.read("out.pal")[:10].hex(), "fffff801f801f83e003f")

    def test_a_transparent_index_loses_no_tile(self):
        self.indexed([[0, 0, 1, 2, 0, 0, 0, 1]], [MAGENTA, RED, BLUE], "in.png", transparency=0)
        self.convert("-t pc -f ci8 --tile 2x1 -o out.tex --preview shown.png")
        self.assertEqual(load("shown.png")[0, :, 3].tolist(), [0, 0, 255, 255, 0, 0, 0, 255])
        self.assertEqual(len(self.dump("out.tex")["tiles"]), 4)

    def test_unused_entries_are_zero(self):
        self.picture(flat(8, 8, RED))
        for options, entries in [("-t n64 -f ci4", 16), ("-t n64 -f ci8", 256), ("-t gc -f ci8", 256)]:
            self.convert(f"{options} -o out.bin")
            self.assertEqual(self.read("out.pal")[2:], bytes(2 * entries - 2))

    def test_colours_that_fit_are_exact(self):
        pixels = speckled(9, 9, 15)
        pixels[0, :3] = [(9, 9, 9, 0), (200, 0, 0, 0), CLEAR]
        self.picture(pixels)
        shown = self.shown("-t n64 -f ci4")
        self.assertSame(shown[1:], pixels[1:])
        self.assertEqual([entry[7:] for entry in self.dump("out.tex")["palettes"][0]].count("00"), 1)

    def test_palettes_by_tile(self):
        tiles = [speckled(8, 8, 16, seed) for seed in (1, 2, 1, 3)]
        self.picture(np.hstack(tiles))
        for option, banks in [("3", [0, 1, 0, 2]), ("each", [0, 1, 2, 3])]:
            self.assertSame(self.shown(f"-t n64 --tile 8 --palettes {option}"), np.hstack(tiles))
            self.assertEqual([tile["bank"] for tile in self.dump("out.tex")["tiles"]], banks)
        self.convert("-t gc -f ci4 --palette-format rgb5a3 --tile 8 --palettes 3 -o out.tpl")
        self.dump("out.tpl", "--png", "dump.png")
        self.assertSame(load("dump.png"), np.vstack(tiles))
        self.convert("-t n64 -f ci4 --tile 16x8 --palettes each -o out.bin")
        self.assertEqual(len(self.read("out.pal")), 64)

    def test_small_ci14_palettes_take_little_memory(self):
        self.picture(noise(256, 256))
        line = "-t gc -f ci14 --tile 4 --palettes each --mipmaps -j 1 -o out.tex --preview each.png in.png"
        self.ok("texconv", *line.split(), preexec_fn=memory_cap(128))
        self.assertSame(load("each.png"), self.shown("-t gc -f rgb565"))

    def test_more_palettes_than_banks(self):
        self.picture(noise(160, 8))
        self.warns("texconv", *"-t n64 -f ci4 --tile 8 --palettes 18 -o out.tex in.png".split(),
                   says="16 banks")

    def test_pictures_share_a_palette(self):
        first, second = speckled(8, 8, 7, 1), speckled(5, 3, 9, 2)
        names = self.picture(first, "a.png"), self.picture(second, "b.png")
        self.convert("-t n64 --shared-palette --container bin -o out/ --preview shown/", *names)
        self.assertEqual(self.read("out/a.pal"), self.read("out/b.pal"))
        self.assertSame(load("shown/a.png"), first)
        self.assertSame(load("shown/b.png"), second)

    def test_fixed_palettes(self):
        self.picture([[(250, 9, 9, 255), (0, 20, 200, 255), (240, 255, 240, 255), CLEAR]])
        for name in [
            self.write("p.gpl", "GIMP Palette\nName: p\n# c\n0 0 255\tblue\n255 255 255\n255 0 0 red\n"),
            self.write("p.pal", "JASC-PAL\r\n0100\r\n3\r\n0 0 255\r\n255 255 255\r\n255 0 0\r\n"),
            self.picture([[BLUE, WHITE, RED]], "swatch.png"),
            self.picture([[BLUE, BLUE, WHITE, RED, BLUE]] * 60, "large.png"),
        ]:
            self.convert(f"-t n64 --palette {name} -o out.bin -MF out.d")
            self.assertEqual(self.read("out.bin").hex(), "2013")
            self.assertEqual(self.read("out.pal"), bytes.fromhex("003f ffff f801").ljust(32, b"\0"))
            self.assertIn(name.encode(), self.read("out.d"))

    def test_a_fixed_palette_must_suit(self):
        self.picture([[RED, CLEAR]])
        self.picture(speckled(17, 1, 17), "long.png")
        self.refuses("-t n64 -f ci4 --palette long.png -o out.tex in.png",
                     "long.png: error: this palette has 17 colours")
        self.indexed([[0]], [MAGENTA] + [RED] * 255, "full.png")
        self.refuses("-t n64 -f ci4 --palette full.png -o out.tex in.png", "--colour-key")
        shown = self.shown("-t n64 -f ci4 --palette full.png --colour-key ff00ff")
        self.assertSame(shown[0, :, 3], [255, 0])

    def test_a_damaged_palette_is_named(self):
        self.picture([[RED]])
        for content, says in [
            ("GIMP Palette\n1 2 3\n1 2 256\n", "p:3: error: this is not a colour"),
            ("GIMP Palette\n", "no colours"),
            ("JASC-PAL\n0100\n2\n1 2 3\n", "declares 2 colours but lists 1"),
            ("JASC-PAL\n0100\n1\n1 2 3 x\n", "only an alpha"),
            ("JASC-PAL\n", "a line of 0100"),
            ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
            (b"\xf8\x01" * 16, "not a palette"),
        ]:
            with self.subTest(says):
                self.refuses(f"-t n64 --palette {self.write('p', content)} -o out.tex in.png", says)

    def test_an_opaque_fixed_palette_cuts_alpha_at_half(self):
        self.write("p.gpl", "GIMP Palette\n0 0 0\n255 255 255\n")
        self.picture([[(255, 255, 255, alpha) for alpha in (40, 127, 128, 255)]])
        for target in FORMATS:
            shown = self.shown(f"-t {target} --palette p.gpl -Wno-alpha-lost")
            self.assertSame(shown[0], [CLEAR, CLEAR, WHITE, WHITE])

    def test_dither_stays_in_its_tile(self):
        tile = flat(8, 8, (100, 100, 100, 255))
        self.picture(np.hstack([tile, tile]))
        for method in ("ordered", "diffuse"):
            shown = self.shown(f"-t n64 -f ia8 --tile 8 --dither {method}")
            self.assertSame(shown[:, :8], shown[:, 8:])
            self.assertEqual(set(shown[..., 0].flat), {85, 102})
            weak = self.shown(f"-t n64 -f ia8 --tile 8 --dither {method} --dither-strength 5")
            self.assertEqual(set(weak[..., 0].flat), {102})


class AutomaticFormat(TextureTest):
    def test_choices(self):
        ramp = np.arange(1024).reshape(32, 32, 1)
        sixteen_greys = ramp % 16 * [17, 17, 17, 0] + BLACK
        soft = ramp % 256 * [0, 0, 0, 1] + (255, 255, 255, 0)
        for pixels, n64, gc, pc in [
            (speckled(32, 32, 16), "ci4", "ci4", "ci4"),
            (speckled(32, 32, 17), "ci8", "ci8", "ci8"),
            (speckled(8, 8, 40), "rgba16", "rgb565", "rgba32"),  # a palette would be larger
            (noise(32, 32), "rgba16", "rgb565", "rgba32"),
            (noise(32, 32, alpha=True), "rgba32", "rgb5a3", "rgba32"),
            (ramp % 2 * [255, 255, 255, 0] + BLACK, "ia4", "ci4", "ci4"),
            (sixteen_greys, "ci4", "ci4", "ci4"),
            (ramp % 16 * [1, 1, 1, 0] + (100, 100, 100, 255), "ci4", "ci4", "ci4"),
            (ramp % 16 * [17, 17, 17, 17], "ia8", "ia4", "ci4"),
            (soft, "ia16", "ia8", "ci8"),
        ]:
            self.picture(pixels)
            for target, expected in [("n64", n64), ("gc", gc), ("pc", pc)]:
                said = self.run_tool("texconv", "-v", "-t", target, "-o", "out.tex", "in.png").stderr
                self.assertIn(f"chose {expected} because", said)

    def test_only_colours_in_use_count(self):
        self.indexed([[200, 3]] * 4, on_grid(noise(256, 1))[0].tolist())
        self.convert("-t n64 -o out.tex")
        self.assertEqual(self.dump("out.tex")["format"], "ci4")

    def test_a_format_that_fits_tmem_comes_first(self):
        self.picture(speckled(36, 56, 40))  # 2240 bytes as ci8, of 2048; 4032 as rgba16, of 4096
        for option, expected in [("", "ci8"), ("--tile 36x56", "rgba16")]:
            self.convert(f"-t n64 {option} -o out.tex")
            self.assertEqual(self.dump("out.tex")["format"], expected)

    def test_verbose_gives_bytes_tmem_and_psnr(self):
        self.picture(flat(16, 8, (1, 1, 1, 255)))
        said = self.run_tool("texconv", *"-v -t n64 -f rgba16 -o out.bin in.png".split()).stderr
        for part in ["rgba16", "256 bytes", "TMEM 256 of 4096", "PSNR 48.13 dB"]:
            self.assertIn(part, said)


class Alpha(TextureTest):
    ONE_BIT = ["-t n64 -f rgba16", "-t n64 -f ci4", "-t n64 -f ia4", "-t gc -f cmpr"]

    def test_threshold(self):
        self.picture([[(255, 0, 0, alpha) for alpha in (0, 40, 127, 128, 255)]])
        for line in self.ONE_BIT:
            self.assertSame(self.shown(f"{line} -Wno-alpha-lost")[0, :, 3], [0, 0, 0, 255, 255])
        for line in [*self.ONE_BIT, "-t gc -f rgb5a3"]:
            self.assertSame(self.shown(f"{line} --alpha-threshold 40")[0, :, 3], [0] + [255] * 4)
        self.assertSame(self.shown("-t gc -f ci4")[0, :, 3], [0, 36, 109, 146, 255])

    def test_colour_key_leaves_no_fringe(self):
        self.picture([[MAGENTA, GREEN, GREEN, MAGENTA]] * 4, "direct.png")
        self.indexed([[0, 1, 1, 0]] * 4, [MAGENTA, GREEN], "indexed.png")
        for name in ("direct.png", "indexed.png"):
            for line in ["-t n64 -f rgba16", "-t n64 -f ci4", "-t gc -f ci8", "-t gc -f rgba8"]:
                shown = self.shown(f"{line} --colour-key #FF00ff", name)
                self.assertSame(shown[1], [(0, 255, 0, 0), GREEN, GREEN, (0, 255, 0, 0)])

    def test_bleeding(self):
        hidden = (255, 0, 255, 0)
        self.picture([[RED, hidden, hidden, hidden, BLUE, hidden, GREEN]])
        self.assertSame(self.shown("-t pc -f rgba32")[0, [1, 2, 3, 5]],
                        [(255, 0, 0, 0), (64, 64, 128, 0), (0, 0, 255, 0), (0, 128, 128, 0)])
        for name in ("rgba16", "ci4"):
            self.assertSame(self.shown(f"-t n64 -f {name} --bleed off")[0, 1], hidden)
        self.indexed([[0, 1]], [MAGENTA, RED], transparency=0)
        self.assertSame(self.shown("-t n64 -f ci4 --bleed on")[0, 0], (255, 0, 0, 0))

    def test_lost_alpha_is_a_warning(self):
        self.picture([[RED, CLEAR]])
        for line in ["-f rgb565", "-f ci4 --palette-format rgb565"]:
            self.warns("texconv", *f"-t gc {line} -o out.tpl in.png".split(), says="rgb5a3")


class Mipmaps(TextureTest):
    def test_linear_light_and_alpha_weighting(self):
        self.picture([[BLACK, WHITE, RED, (0, 255, 0, 0)], [WHITE, BLACK, (0, 0, 255, 0), CLEAR]])
        self.convert("-t pc -f rgba32 --tile 2x2 --mipmaps -o out.bin")
        texels = self.read("out.bin")
        self.assertEqual((texels[16:20].hex(), texels[40:].hex()), ("bcbcbcff", "ff000040"))

    def test_an_odd_side_loses_no_texel(self):
        self.convert("-t pc -f rgba32 --mipmaps -o out.bin", self.picture([[BLACK, BLACK, WHITE]]))
        self.assertEqual(self.read("out.bin")[16:].hex(), "9c9c9cff")

    def test_spare_entries_go_to_the_mipmaps(self):
        self.indexed([[0, 1], [1, 0]], [WHITE, BLACK], bits=1)
        self.convert("-t n64 -f ci4 --mipmaps -o out.bin")
        self.assertEqual(self.read("out.bin").hex(), "011000000000000020")
        self.assertEqual(self.read("out.pal")[:8].hex(), "ffff0001bdef0000")

    def test_a_cut_out_gains_no_outline_from_a_full_palette(self):
        # Level 1 is white at a quarter, three quarters, none and full alpha.
        self.indexed([[2, 0, 2, 2, 0, 0, 2, 2], [0, 0, 2, 0, 0, 0, 2, 2]],
                     [BLACK, (64, 64, 64), WHITE] + [(190, 190, 190)] * 13, transparency=0)
        for target in FORMATS:
            self.convert(f"-t {target} -f ci4 --levels 2 -o out.tex")
            dump = self.dump("out.tex")
            at = dump["texels_offset"] + dump["levels"][1]["offset"]
            self.assertEqual(self.read("out.tex")[at:at + 2].hex(), "0202")

    def test_every_format_has_them(self):
        self.picture(noise(16, 4))
        for target, names in FORMATS.items():
            for name in names:
                self.convert(f"-t {target} -f {name} --mipmaps -o out.tex")
                sizes = [(level["width"], level["height"]) for level in self.dump("out.tex")["levels"]]
                self.assertEqual(sizes, [(16, 4), (8, 2), (4, 1), (2, 1), (1, 1)])

    def test_each_consoles_rules(self):
        self.picture(noise(64, 64))
        self.warns("texconv", *"-t n64 -f ci4 --mipmaps -o out.tex in.png".split(),
                   says=["level 1 (32x32)", "2560 bytes", "2048"])
        self.assertEqual(len(self.dump("out.tex")["levels"]), 1)
        self.convert("-t n64 -f ci4 --tile 32 --levels 3 -o out.sprite")
        sizes = [(level["width"], level["height"]) for level in self.dump("out.sprite")["levels"]]
        self.assertEqual(sizes, [(32, 128), (16, 64), (8, 32)])
        self.convert("-t n64 -f rgba16 --mipmaps -Wno-mipmap-fit -o out.sprite", self.picture(noise(256, 20)))
        self.assertEqual(len(self.dump("out.sprite")["levels"]), 8)
        self.refuses("-t gc --mipmaps -o out.tpl in.png", ["256x20", "power of two"])


if __name__ == "__main__":
    main()
