"""Pictures of every kind, sound and damaged, as texconv reads them."""
import io
import os
import struct
import tempfile
import zlib

import numpy as np
from PIL import Image, ImageOps

import harness
from picture_checks import CLEAR, COLOURS, PLTE, PictureTest, opaque, visible
from picture_files import (GREY, GREY_ALPHA, INDEXED, PNG_SIGNATURE, RGB, RGBA, apng, bmp, bmp_rows, chunk, gif,
                           gif_frame, noise, octets, packed, png, png_of, png_rows, qoi, saved, tga)


def photo(width=45, height=27):
    return Image.fromarray(noise(4, 6, 3).astype(np.uint8)).resize((width, height), Image.BICUBIC)


class Png(PictureTest):
    def test_every_type_depth_and_filter(self):
        kinds = [(GREY, [0, 0, 0], [1, 2, 4, 8, 16]), (RGB, [0, 1, 2], [8, 16]),
                 (GREY_ALPHA, [0, 0, 0, 1], [8, 16]), (RGBA, [0, 1, 2, 3], [8, 16])]
        for kind, channels, depths in kinds:
            for depth in depths:
                samples = noise(11, 13, channels[-1] + 1, below=1 << depth)
                expected = np.rint(samples[..., channels] * 255 / ((1 << depth) - 1))
                expected = opaque(expected) if len(channels) == 3 else expected
                for interlaced in (False, True):
                    with self.subTest(kind=kind, depth=depth, interlaced=interlaced):
                        content = png(samples, kind, depth, interlaced)
                        self.assert_pixels(content, expected)
                        self.assert_pixels(content, expected, env={**os.environ, "KILN_NO_SIMD": "1"})

    def test_indexed_keeps_its_indices(self):
        for depth in (1, 2, 4, 8):
            for interlaced in (False, True):
                indices = noise(7, 13, 1, below=min(1 << depth, 16))
                content = png(indices, INDEXED, depth, interlaced, PLTE + chunk(b"tRNS", b"\x80\0"))
                palette = opaque(COLOURS)
                palette[:2, 3] = 0x80, 0
                self.assert_pixels(content, palette[indices])
                self.assert_indices(content, indices)

    def test_interlaced_with_empty_passes(self):
        for shape in [(1, 1), (1, 5), (5, 1), (2, 3)]:
            self.assert_pixels(png(noise(*shape, 4), RGBA, interlaced=True), noise(*shape, 4))

    def test_colour_key_is_compared_at_full_depth(self):
        key = chunk(b"tRNS", struct.pack(">H", 0x1234))
        self.assert_pixels(png(np.array([[[0x1234], [0x1235]]]), GREY, 16, before=key), [CLEAR, [18, 18, 18, 255]])
        key = chunk(b"tRNS", struct.pack(">3H", 1, 2, 3))
        self.assert_pixels(png(np.array([[[1, 2, 3], [1, 2, 4]]]), RGB, before=key), [CLEAR, [1, 2, 4, 255]])

    def test_data_in_any_number_of_chunks(self):
        for split in (1, 7, 9):
            self.assert_pixels(png(noise(9, 9, 4), RGBA, split=split) + b"trailing", noise(9, 9, 4))

    def test_large_pictures_at_each_compression(self):
        image = photo(701, 303)
        for level in (0, 1, 9):
            self.assert_pixels(saved(image, "PNG", compress_level=level), image.convert("RGBA"))

    def test_rows_too_many_to_unpack_at_once(self):
        samples = np.tile(noise(1, 1100, 4, below=65536), (1000, 1, 1))
        samples[::7] //= 3
        rows = b"".join(b"\0" + packed(row, 16) for row in samples)
        self.assert_pixels(png_of(1100, 1000, 16, RGBA, chunk(b"IDAT", zlib.compress(rows, 1))), np.rint(samples / 257))

    def test_animation_is_composed(self):
        red, glass = [255, 0, 0, 255], [0, 0, 255, 102]
        frames = [([[red, red, CLEAR, red]], 0, 0, 0, 0), ([[glass, glass]], 1, 0, 2, 1),
                  ([[glass]], 0, 0, 1, 0), ([[CLEAR]], 3, 0, 0, 1)]
        frames = [(np.array(samples), *rest) for samples, *rest in frames]
        expected = [[red, red, CLEAR, red], [red, [153, 0, 102, 255], glass, red],
                    [glass, red, CLEAR, red], [CLEAR, red, CLEAR, red]]
        self.assert_pixels(apng(4, 1, RGBA, frames), expected)
        self.assert_pixels(apng(4, 1, RGBA, frames, stand_in=noise(1, 4, 4)), expected)

    def test_animation_from_pil(self):
        frames = [photo(16, 8).convert("RGBA"), photo(16, 8).convert("RGBA")]
        frames[1].paste((1, 2, 3, 255), (3, 2, 9, 5))
        self.assert_pixels(saved(frames[0], "PNG", save_all=True, append_images=frames[1:]), list(map(np.array, frames)))

    def test_indexed_animation_keeps_its_indices(self):
        first = noise(4, 8, 1, below=16)
        second = first.copy()
        second[1, 2] = 15
        frames = [(first, 0, 0, 0, 0), (np.array([[[15]]]), 2, 1, 0, 1)]
        self.assert_indices(apng(8, 4, INDEXED, frames, PLTE), [first, second])

    def test_damage(self):
        rows = png_rows(noise(2, 2, 1))
        stream = zlib.compress(rows)
        sound = png(noise(2, 2, 1), GREY)
        frame = (noise(2, 2, 1), 0, 0, 0, 0)

        def holding(data, before=b""):
            return png_of(2, 2, 8, GREY, before + chunk(b"IDAT", data))

        for content, says in [
            (sound[:45] + bytes([sound[45] ^ 4]) + sound[46:], "the IDAT chunk at byte 33 fails its CRC"),
            (sound[:-12], "this PNG is truncated"),
            (sound[:37] + b"1234" + sound[41:], "no chunk at byte 33"),
            (sound.replace(b"\r\n", b"\n"), "copied as text"),
            (holding(stream[:-6]), "pixel data is truncated"),
            (holding(stream[:-1] + bytes([stream[-1] ^ 1])), "fail their checksum"),
            (holding(stream[:2] + b"\x07" + stream[3:]), "do not unpack"),
            (holding(zlib.compress(rows[:-1])), "too few pixels"),
            (holding(zlib.compress(b"\5" + rows[1:])), "unknown filter 5"),
            (holding(stream, chunk(b"ABCD", b"")), "unexpected ABCD chunk"),
            (png_of(2, 2, 8, GREY, b""), "no pixels"),
            (png_of(0, 2, 8, GREY, b""), "its size is 0x2"),
            (png_of(2, 2, 4, RGB, b""), "no colour type 2 of 4 bits"),
            (png_of(2, 2, 8, RGB, b"", interlaced=2), "unknown method"),
            (PNG_SIGNATURE + chunk(b"CgBI", bytes(4)), "iOS"),
            (PNG_SIGNATURE + chunk(b"IEND", b""), "does not begin with a header"),
            (png(noise(2, 2, 1), INDEXED), "palette is missing"),
            (png(np.array([[[0], [0]], [[0], [16]]]), INDEXED, before=PLTE), "pixel 1,1: error: index 16 is past"),
            (apng(1, 1, INDEXED, [(np.array([[[i]]]), 0, 0, 0, 0) for i in (0, 16)], PLTE), "frame 2, pixel 0,0"),
            (apng(2, 2, GREY, [frame], promised=2), "1 of its 2 frames"),
            (apng(2, 2, GREY, [frame, frame], promised=1), "more frames than it says"),
            (apng(2, 2, GREY, [frame, (frame[0], 1, 0, 0, 0)]), "frame 2, 2x2 at 1,0, reaches outside"),
            (apng(2, 2, GREY, [(frame[0], 0, 0, 3, 0)]), "fcTL chunk is malformed"),
            (apng(2, 2, GREY, [frame], chunk(b"fdAT", b"\0\0\0\7")), "out of order"),
            (holding(zlib.compress(rows + bytes(2 << 20))), "too many pixels"),
        ]:
            with self.subTest(says):
                self.assert_refused(content, says)


class Gif(PictureTest):
    def test_interlaced_local_and_trailerless_are_the_clean_file(self):
        for height in (1, 2, 3, 5, 19):
            indices = noise(height, 13, below=16)
            clean = gif(13, height, COLOURS, gif_frame(indices))
            for content in (clean, clean[:-1], clean[:-1] + b"\0;junk",
                            gif(13, height, COLOURS, gif_frame(indices, interlaced=True)),
                            gif(13, height, COLOURS[::-1], gif_frame(indices, colours=COLOURS)),
                            gif(13, height, None, gif_frame(indices, colours=COLOURS))):
                self.assert_pixels(content, opaque(COLOURS)[indices])
                self.assert_indices(content, indices)

    def test_offset_frame_lies_on_transparency(self):
        content = gif(3, 2, COLOURS, gif_frame([[0, 5]], x=1, y=1))
        self.assert_pixels(content, [CLEAR] * 4 + opaque(COLOURS)[[0, 5]].tolist())
        self.assert_indices(content, [1, 1, 1, 1, 0, 5])

    def test_disposal(self):
        content = gif(4, 8, COLOURS,
                      gif_frame([[1, 2, 9, 3]] * 8, transparent=9, disposal=1),
                      gif_frame([[4, 1]] * 8, transparent=1, disposal=3),
                      gif_frame([[5]] * 8, x=3, disposal=2),
                      gif_frame([[6]] * 8, x=2))
        indices = np.array([[row] * 8 for row in ([1, 2, 9, 3], [4, 2, 9, 3], [1, 2, 9, 5], [1, 2, 6, 9])])
        self.assert_pixels(content, opaque(COLOURS)[indices] * (indices != 9)[..., None])
        self.assert_indices(content, indices)

    def test_frames_with_palettes_of_their_own(self):
        content = gif(4, 1, COLOURS, gif_frame([[0, 1, 2, 3]]), gif_frame([[0]], colours=COLOURS[8:]))
        self.assert_pixels(content, opaque(COLOURS)[[0, 1, 2, 3, 8, 1, 2, 3]])

    def test_from_pil(self):
        image = photo(201, 103).quantize(200)
        self.assert_pixels(saved(image, "GIF"), image.convert("RGBA"))

    def test_animation_without_a_trailer_may_have_lost_frames(self):
        self.write("in.gif", gif(4, 1, COLOURS, gif_frame([[0]]), gif_frame([[1]]))[:-1])
        self.warns("texconv", "-t", "pc", "-f", "rgba32", "-o", "out.bin", "in.gif", says="after frame 2")

    def test_damage(self):
        frame = gif_frame(noise(4, 4, below=16))
        sound = gif(4, 4, COLOURS, frame)
        for content, says in [
            (sound[:-5], "this GIF is truncated"),
            (sound[:-1] + frame[:8], "this GIF is truncated"),
            (sound[:-1] + b"?" + frame + b";", "no block at byte"),
            (gif(4, 4, None, frame), "frame 1 has no palette"),
            (gif(4, 4, COLOURS), "no frames"),
            (gif(4, 4, COLOURS, gif_frame(np.zeros((1, 0)))), "no frames with pixels"),
            (gif(4, 5, COLOURS, frame[:15] + b"\5" + frame[16:]), "frame 1 do not unpack"),
            (gif(4, 4, COLOURS, frame, gif_frame([[0, 16]], y=2)), "frame 2, pixel 1,2: error: index 16"),
        ]:
            with self.subTest(says):
                self.assert_refused(content, says)


class Bmp(PictureTest):
    def test_indexed(self):
        for depth in (1, 2, 4, 8):
            colours = COLOURS[: 1 << depth]
            indices = noise(7, 13, below=len(colours))
            rows = [packed(row, depth) for row in indices]
            for content in (bmp(13, 7, depth, bmp_rows(rows[::-1]), colours),
                            bmp(13, -7, depth, bmp_rows(rows), colours, header_size=124, gap=6),
                            bmp(13, 7, depth, bmp_rows(rows[::-1]), colours, header_size=12)):
                self.assert_pixels(content, opaque(COLOURS)[indices])
                self.assert_indices(content, indices)

    def test_runs(self):
        runs = bytes([2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 1, 7, 9, 0, 1])
        self.assert_indices(bmp(5, 3, 8, runs, COLOURS, 1), [[0, 9, 9, 9, 9], [0] * 5, [7, 7, 1, 2, 3]])
        runs = bytes([3, 0x12, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1])
        self.assert_indices(bmp(8, 1, 4, runs, COLOURS, 2), [1, 2, 1, 3, 4, 5, 6, 7])

    def test_direct(self):
        pixels = noise(7, 13, 4)
        rows = bmp_rows([octets(row[:, 2::-1]) for row in pixels[::-1]])
        for options in ({}, {"header_size": 12}, {"header_size": 124, "gap": 10}, {"colours": COLOURS}):
            self.assert_pixels(bmp(13, 7, 24, rows, **options), opaque(pixels[..., :3]))
        masks = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
        for options in ({"header_size": 56}, {"header_size": 108}, {"storage": 6}):
            self.assert_pixels(bmp(13, -7, 32, octets(pixels), **{"storage": 3, "masks": masks, **options}), pixels)
        self.assert_pixels(bmp(1, 1, 32, bytes([1, 2, 3, 0])), [3, 2, 1, 255])
        self.assert_pixels(bmp(1, 1, 16, b"\x01\x7e\0\0"), [255, 132, 8, 255])
        self.assert_pixels(bmp(1, 1, 16, b"\x01\xfc\0\0", storage=3, masks=(0xF800, 0x7E0, 0x1F)), [255, 130, 8, 255])

    def test_damage(self):
        for content, says in [
            (bmp(2, 2, 24, bytes(13)), "this BMP is truncated"),
            (bmp(2, 1, 8, bytes([1, 0]), COLOURS, 1), "this BMP is truncated"),
            (bmp(2, 1, 8, bytes([0, 16, 0, 0]), COLOURS), "pixel 1,0: error: index 16"),
            (bmp(1, 1, 16, bytes(4), storage=3), "begin inside its header"),
            (bmp(1, 1, 24, bytes(4), storage=4), "compression 4"),
            (bmp(1, 1, 24, bytes(4), header_size=200), "a header of 200 bytes"),
            (bmp(1, 1, 32, bytes(4), storage=3, masks=(0, 0xFF00, 0xFF)), "no bits"),
        ]:
            with self.subTest(says):
                self.assert_refused(content, says)


class Tga(PictureTest):
    def test_from_pil(self):
        image = photo(13, 7)
        image.paste((9, 9, 9), (2, 2, 11, 5))
        translucent = Image.merge("RGBA", [*image.split(), image.getchannel(0)])
        for source in (image, translucent, translucent.convert("LA"), image.convert("L"), image.quantize(20)):
            for options in ({}, {"compression": "tga_rle"}, {"orientation": 1}):
                self.assert_pixels(saved(source, "TGA", **options), source.convert("RGBA"))

    def test_indices_from_the_right(self):
        content = tga(3, 1, 1, 8, bytes([4, 5, 19]), 0x30, COLOURS, first=4)
        self.assert_pixels(content, opaque(COLOURS)[[15, 1, 0]])
        self.assert_indices(content, [19, 5, 4])

    def test_alpha(self):
        self.assert_pixels(tga(2, 1, 2, 16, b"\x01\xfe\x01\x7e", 0x21), [[255, 132, 8, 255], CLEAR])
        self.assert_pixels(tga(2, 1, 2, 16, b"\x01\xfe\x01\x7e"), [[255, 132, 8, 255]] * 2)
        self.assert_pixels(tga(1, 1, 2, 32, bytes([1, 2, 3, 0])), [3, 2, 1, 255])
        self.assert_pixels(tga(1, 1, 2, 32, bytes([1, 2, 3, 0]), 0x28), CLEAR)

    def test_damage(self):
        for content, says in [
            (tga(2, 2, 2, 24, bytes(11)), "this TGA is truncated"),
            (tga(2, 2, 10, 24, b"\x82abc"), "this TGA is truncated"),
            (tga(1, 1, 1, 8, b"\x10", colours=COLOURS), "index 16 is past"),
            (tga(1, 1, 1, 8, b"\0", colours=COLOURS, first=1), "before its palette"),
            (tga(1, 1, 1, 16, b"\0\0", colours=COLOURS), "more than 256 colours"),
            (tga(1, 1, 3, 8, b"\0", 0x40), "interleaved"),
        ]:
            with self.subTest(says):
                self.assert_refused(content, says)


class Jpeg(PictureTest):
    def assert_like_pil(self, content):
        expected = visible(ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGBA"))
        self.assertLess(np.abs(visible(self.converted(content))[: len(expected)] - expected).mean(), 0.5)

    def test_kinds(self):
        for mode in ("RGB", "L", "CMYK"):
            for options in ({}, {"progressive": True}, {"subsampling": 0, "optimize": True}):
                self.assert_like_pil(saved(photo().convert(mode), "JPEG", **options))

    def test_exif_orientations_in_both_byte_orders(self):
        for orientation in range(1, 9):
            order, mark = (">", b"MM") if orientation % 2 else ("<", b"II")
            exif = b"Exif\0\0" + mark + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
            self.assert_like_pil(saved(photo(), "JPEG", exif=exif))

    def test_restart_markers(self):
        strip = saved(photo(16, 8).convert("L"), "JPEG")
        frame, scan = strip.index(b"\xff\xc0"), strip.index(b"\xff\xda")
        header = strip[: frame + 5] + b"\0\x18" + strip[frame + 7 : scan] + b"\xff\xdd\0\4\0\2" + strip[scan : scan + 10]
        data = strip[scan + 10 : -2]
        self.assert_like_pil(header + data + b"\xff\xd0" + data + b"\xff\xd1" + data + b"\xff\xd9")
        self.assert_refused(header + data + b"\xff\xd0" + data + b"\xff\xd9", "truncated")
        self.assert_refused(header + data + b"\xff\xd1" + data + b"\xff\xd9", "missing")

    def test_damage(self):
        sound = saved(photo(), "JPEG")
        progressive = saved(photo(), "JPEG", progressive=True, quality=95)
        frame, table, scan = (sound.index(marker) for marker in (b"\xff\xc0", b"\xff\xc4", b"\xff\xda"))

        def changed(at, value):
            return sound[:at] + bytes([value]) + sound[at + 1 :]

        for content, says in [
            (sound[:-40], "this JPEG is truncated"),
            (sound[:-40] + b"\xff\xd9", "this JPEG is damaged"),
            (progressive[:-40] + b"\xff\xd9", "this JPEG is damaged"),
            (sound[:scan] + b"\xff\xd9", "ends before its pixels"),
            (changed(frame + 1, 0xC9), "arithmetic"),
            (changed(frame + 4, 12), "12-bit"),
            (changed(frame + 9, 9), "frame header"),
            (changed(table + 20, 255), "Huffman table"),
            (changed(table + 1, 0x20), "no segment"),
            (changed(scan + 4, 2), "scan's header"),
            (changed(scan + 6, 0x33), "table that it lacks"),
        ]:
            with self.subTest(says):
                self.assert_refused(content, says)


class Qoi(PictureTest):
    CODES = bytes([0xC0, 0xFE, 10, 20, 30, 0x72, 0xA5, 0x9F, 0xFF, 1, 2, 3, 4, 9, 0xC1])

    def test_each_code_worked_out_by_hand(self):
        first = [10, 20, 30, 255]
        self.assert_pixels(qoi(4, 2, self.CODES), [[0, 0, 0, 255], first, [11, 18, 30, 255], [17, 23, 42, 255],
                                                   [1, 2, 3, 4], first, first, first])

    def test_damage(self):
        sound = qoi(4, 2, self.CODES)
        for content, says in [(sound[:-1], "truncated"), (sound[:20], "truncated"), (qoi(4, 9, self.CODES), "truncated"),
                              (qoi(7, 1, self.CODES), "do not end where"), (qoi(2, 1, self.CODES), "do not end where"),
                              (sound[:-1] + b"\2", "do not end where"), (qoi(0, 1, b""), "0x1"),
                              (sound[:12] + b"\5" + sound[13:], "header"), (qoi(9000, 9000, b""), "the limit is")]:
            with self.subTest(says):
                self.assert_refused(content, "QOI" if "limit" not in says else "9000x9000", says)


class AnyKind(PictureTest):
    def test_the_name_does_not_matter(self):
        for kind, name in [("PNG", "a b.JPG"), ("BMP", "絵.png"), ("TGA", "tiles")]:
            self.assert_pixels(saved(photo(), kind), photo().convert("RGBA"), name=name)

    def test_other_kinds_are_named(self):
        for content, says in [
            (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"),
            (b"\0\0\2\0\xe0\xa5" + bytes(128), "Aseprite"),
            (b"8BPS" + bytes(20), "Photoshop"),
            (b"MM\0*" + bytes(20), "TIFF"),
            (b"P5\n2 2\n65535\n" + bytes(8), "Netpbm"),
            (saved(photo(), "PPM")[:-9], "Netpbm"),
            (b"some notes about the tile sheet", "not a PNG, GIF, JPEG, BMP, TGA, QOI or Aseprite"),
        ]:
            self.assert_refused(content, says, "export it as PNG")
        self.assert_refused(b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull")
        self.assert_refused(b"", "empty")

    def test_limits_come_before_memory(self):
        jpeg = saved(photo(), "JPEG")
        size = jpeg.index(b"\xff\xc0") + 5
        dot = gif_frame([[0]])
        for content in (png_of(16000, 16000, 1, GREY, chunk(b"IDAT", zlib.compress(bytes(2001 * 16000)))),
                        gif(16000, 16000, COLOURS, dot), bmp(16000, 16000, 8, b"\0\1", COLOURS, 1),
                        tga(16000, 16000, 10, 24, b""), jpeg[:size] + b"\x3e\x80" * 2 + jpeg[size + 4 :]):
            self.assert_refused(content, "16000x16000", "the limit is 70000000")
        self.assert_refused(png_of(1 << 31, 1, 8, GREY, b""), "the limit is 32768 a side")
        self.assert_refused(gif(1, 1, COLOURS, dot * 4097), "4097 frames, and the limit is 4096")
        self.assert_refused(gif(4096, 4096, COLOURS, dot * 100), "100 frames of 4096x4096")
        self.assert_refused(apng(1, 1, GREY, [(noise(1, 1, 1), 0, 0, 0, 0)], promised=1 << 30), "the limit is 4096")

    def test_limits_of_scans_and_bytes(self):
        jpeg = saved(photo().convert("L"), "JPEG")
        scan = jpeg.index(b"\xff\xda")
        self.assert_refused(jpeg[:scan] + jpeg[scan:-2] * 257 + jpeg[-2:], "more than 256 scans")
        with tempfile.NamedTemporaryFile() as huge:
            huge.truncate((300 << 20) + 1)
            self.fails("texconv", "-t", "pc", "-o", "out.tex", huge.name, says="300 MiB",
                       preexec_fn=harness.memory_cap(128))

    def test_running_out_of_memory_is_an_error(self):
        if harness.SANITIZED:
            self.skipTest("sanitizers cannot run under a cap")
        self.write("in.jpg", saved(Image.new("L", (4096, 4096)), "JPEG"))
        for cap in (48, 112, 176):
            self.fails("texconv", "-t", "pc", "-f", "rgba32", "-o", "out.bin", "in.jpg", says="memory",
                       preexec_fn=harness.memory_cap(cap))


if __name__ == "__main__":
    harness.main()
