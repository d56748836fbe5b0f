"""Pictures and palettes that are odd, but that other programs read."""
import struct
import zlib

import numpy as np
from PIL import Image

import harness
from picture_checks import CLEAR, COLOURS, PictureTest, opaque
from picture_files import (GREY, RGBA, apng, bmp, chunk, gif, gif_frame, noise, png, png_of, png_rows, saved, tga)

PIXELS = noise(3, 5, 4)
PALETTE = opaque(COLOURS)


def spoilt(data):
    return data[:-1] + bytes([data[-1] ^ 1])


class Png(PictureTest):
    def test_a_bad_crc_where_no_pixel_depends_on_it(self):
        for name in (b"tEXt", b"iCCP", b"prVt", b"PLTE"):
            self.assert_passed_over(png(PIXELS, RGBA, before=spoilt(chunk(name, b"abc"))), PIXELS, name.decode())
        self.assert_passed_over(spoilt(png(PIXELS, RGBA)), PIXELS, "IEND")

    def test_a_bad_crc_where_one_does(self):
        key = chunk(b"tRNS", b"\0\0")
        for before in (spoilt(key), key.replace(b"tRNS", b"tRNs")):
            self.assert_refused(png(noise(2, 2, 1), GREY, before=before), "fails its CRC", "good copy")

    def test_chunks_of_an_animation_in_a_still(self):
        pixels = chunk(b"IDAT", zlib.compress(png_rows(PIXELS)))
        announced = chunk(b"acTL", struct.pack(">II", 1, 0))
        control = chunk(b"fcTL", struct.pack(">5I2H2B", 0, 5, 3, 0, 0, 1, 30, 0, 0))
        frame = chunk(b"fdAT", b"\0\0\0\1" + zlib.compress(png_rows(255 - PIXELS)))
        for chunks in (pixels + announced + control + frame, announced + pixels, control + pixels + frame,
                       chunk(b"acTL", bytes(8)) + control + pixels, frame + pixels):
            self.assert_passed_over(png_of(5, 3, 8, RGBA, chunks), PIXELS, "one still picture")
        self.assert_pixels(apng(5, 3, RGBA, [(PIXELS, 0, 0, 0, 0)]), PIXELS)

    def test_more_rows_than_its_height(self):
        for surplus in (1, 21, 5000):
            pixels = chunk(b"IDAT", zlib.compress(png_rows(PIXELS) + bytes(surplus)))
            self.assert_passed_over(png_of(5, 3, 8, RGBA, pixels), PIXELS, "follows the last row")

    def test_a_colour_key_of_the_wrong_length(self):
        content = png(np.array([[[0]]]), GREY, before=chunk(b"tRNS", b"\0"))
        self.assert_passed_over(content, [0, 0, 0, 255], "tRNS")


class Gif(PictureTest):
    def test_the_picture_grows_to_hold_its_frames(self):
        indices = noise(3, 4, below=16)
        for screen in [(3, 3), (4, 1), (0, 0)]:
            self.assert_passed_over(gif(*screen, COLOURS, gif_frame(indices)), PALETTE[indices], "taken as 4x3")
        content = gif(1, 1, COLOURS, gif_frame([[1]]), gif_frame([[2]], x=1))
        self.assert_passed_over(content, [PALETTE[1], CLEAR, PALETTE[1], PALETTE[2]], "taken as 2x1")

    def test_an_empty_frame_is_a_pause(self):
        content = gif(2, 1, COLOURS, gif_frame([[1, 3]]), gif_frame(np.zeros((1, 0)), x=9), gif_frame([[2]]))
        self.assert_pixels(content, PALETTE[[1, 3, 1, 3, 2, 3]])

    def test_odd_blocks(self):
        self.assert_passed_over(gif(1, 1, COLOURS, b"\x21\xf9\0", gif_frame([[1]])), PALETTE[1], "control block")
        self.assert_passed_over(gif(1, 1, COLOURS, gif_frame([[1]]))[:-1] + b"\r\n", PALETTE[1], "no block")


class Tga(PictureTest):
    def test_one_bit(self):
        image = Image.fromarray(noise(5, 11, below=2).astype(bool))
        for options in ({}, {"orientation": 1}):
            self.assert_pixels(saved(image, "TGA", **options), image.convert("RGBA"))
        self.assert_indices(tga(9, 2, 9, 1, b"\x81\xa5\x01\x0f\x00", colours=COLOURS[:2]),
                            [1, 0, 1, 0, 0, 1, 0, 1, 1] + [0, 0, 0, 0, 1, 1, 1, 1, 0])

    def test_a_last_run_that_is_too_long(self):
        self.assert_passed_over(tga(2, 2, 10, 24, b"\x84\1\2\3"), [[3, 2, 1, 255]] * 4, "cut off")

    def test_a_palette_that_is_too_long_or_empty(self):
        colours = noise(300, 3)
        self.assert_pixels(tga(1, 1, 1, 8, b"\xff", colours=colours), opaque(colours[255]))
        self.assert_pixels(b"\2\1" + tga(1, 1, 2, 24, b"\1\2\3")[2:], [3, 2, 1, 255])


class Bmp(PictureTest):
    def test_it_may_stop_after_its_last_pixel(self):
        self.assert_pixels(bmp(1, 2, 24, b"\1\2\3\0\4\5\6"), [[6, 5, 4, 255], [3, 2, 1, 255]])
        self.assert_indices(bmp(2, 1, 8, b"\2\7", COLOURS, 1), [7, 7])

    def test_a_run_that_is_too_long(self):
        self.assert_passed_over(bmp(2, 1, 8, b"\x09\7\0\0\1\1\0\1", COLOURS, 1), PALETTE[[7, 7]], "cut off")

    def test_a_wrong_offset(self):
        sound = bmp(2, 1, 8, b"\3\4\0\0", COLOURS)
        for offset in (0, 54):
            self.assert_passed_over(sound[:10] + struct.pack("<I", offset) + sound[14:], PALETTE[[3, 4]], "offset")

    def test_rare_forms(self):
        content = bmp(1, 1, 32, struct.pack("<I", 1023 << 20 | 514 << 10 | 7), storage=3,
                      masks=(0x3FF00000, 0xFFC00, 0x3FF))
        self.assert_pixels(content, [255, 128, 1, 255])
        self.assert_pixels(b"BM" + struct.pack("<6I2H", 34, 0, 30, 16, 1, 1, 1, 24) + b"\1\2\3\0", [3, 2, 1, 255])


class Palettes(PictureTest):
    def command(self, text, form):
        self.write("in.png", png(np.array([[[0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 255], CLEAR]]), RGBA))
        return ["texconv", "-t", "n64", "-f", form, "--palette", self.write("p", text), "-o", "out.bin", "in.png"]

    def test_line_ends(self):
        for lines in (["GIMP Palette", "# c"], ["JASC-PAL", "0100", "3"]):
            for end in ("\r", "\r\n", "\r\r\n"):
                self.ok(*self.command(end.join(lines + ["255 0 0", "0 0 255", "0 0 0", "\x1a"]), "ci4"))
                self.assertEqual(self.read("out.bin")[:2].hex(), "1023")
        self.fails(*self.command("GIMP Palette\r1 2 3\r\n1 2\r", "ci4"), says="p:3: error")

    def test_padding(self):
        colours = "255 0 0\n0 0 255\n" + "0 0 0\n" * 254
        for head in ("GIMP Palette\n", "JASC-PAL\n0100\n256\n", "JASC-PAL\n0100\n3\n"):
            self.warns(*self.command(head + colours, "ci4"), says="padding")
            self.assertEqual(self.read("out.bin")[:2].hex(), "1023")
        self.ok(*self.command("GIMP Palette\n" + colours, "ci8"))
        self.assertEqual([*self.read("out.bin")[:2], self.read("out.bin")[3]], [1, 0, 255])
        self.fails(*self.command("GIMP Palette\n" + colours + "1 1 1\n", "ci4"), says="257 colours")


if __name__ == "__main__":
    harness.main()
