"""terrainc, and kilndump on what it writes."""
import json
import struct
import zlib

import jsonschema
import numpy as np
from PIL import Image

import harness
from picture_files import GREY, INDEXED, RGB, chunk, gif, gif_frame, noise, octets, png, png_of, saved

COLOURS = noise(16, 3, seed=2)
MAPS = ["--height", "h", "--color", "c"]


def grey(levels, depth=8):
    return png(np.array(levels)[..., None], GREY, depth)


def indexed(indices, colours=COLOURS):
    return png(np.array(indices)[..., None], INDEXED, before=chunk(b"PLTE", octets(colours)))


class Terrainc(harness.ToolTest):
    def arguments(self, heights, colours, *options, target="n64"):
        self.write("h", heights)
        self.write("c", colours)
        return ["terrainc", "-t", target, *MAPS, *options, "-o", "out.terrain"]

    def compile(self, heights, colours, *options, says=None):
        """Returns the heights, the indices and the palette, read from the file's own bytes."""
        arguments = self.arguments(heights, colours, *options)
        self.warns(*arguments, says=says) if says else self.ok(*arguments)
        file = np.frombuffer(self.read("out.terrain"), np.uint8)
        width_log2, height_log2, palette, *planes = struct.unpack_from(">5I", file, 24)
        planes = [file[at : at + (1 << width_log2 + height_log2)].reshape(-1, 1 << width_log2) for at in planes]
        return planes[0].tolist(), planes[1].tolist(), file[palette : palette + 768].reshape(256, 3)

    def test_bytes_worked_out_by_hand(self):
        for target, order, mark in [("n64", ">", 1), ("gc", ">", 1), ("pc", "<", 2)]:
            self.ok(*self.arguments(grey([[7, 200]]), indexed([[1, 0]], [[1, 2, 3], [4, 5, 6]]), target=target))
            file = self.read("out.terrain")
            body = struct.pack(order + "7I", 44, 44, 1, 0, 64, 832, 864) + bytes(20)
            body += bytes([1, 2, 3, 4, 5, 6]).ljust(768, b"\0") + b"\x07\xc8".ljust(32, b"\0") + b"\1\0"
            body = body.ljust(len(file) - 16, b"\0")
            header = b"KILN" + bytes([3, 1, mark, 0]) + struct.pack(order + "II", len(file), zlib.crc32(body))
            self.assertEqual(file, header + body)

    def test_height_is_the_grey_level_or_the_index(self):
        heights = gif(2, 1, [[200] * 3, [50] * 3], gif_frame([[0, 1]]))
        self.assertEqual(self.compile(heights, grey([[0, 0]]))[0], [[200, 50]])
        self.assertEqual(self.compile(heights, grey([[0, 0]]), "--height-from", "index")[0], [[0, 1]])
        self.fails(*self.arguments(grey([[0]]), grey([[0]]), "--height-from", "index"), says="no palette indices")

    def test_a_coloured_height_map_gives_its_brightness(self):
        heights = self.compile(indexed([[0]], [[255, 0, 0]]), grey([[0]]), says=["not grey", "--height-from index"])[0]
        self.assertEqual(heights, [[77]])
        self.compile(png(noise(1, 1, 3), RGB), grey([[0]]), says="swapped")

    def test_sixteen_bits_are_scaled(self):
        flat = grey([[0] * 4])
        for levels, options, says, expected in [
            ([0, 255, 32768, 60000], [], "0..65535 is scaled", [0, 1, 128, 233]),
            ([0, 341, 682, 1023], [], "0..1023 is scaled", [0, 85, 170, 255]),
            ([1000] * 4, [], "0..65535 is scaled", [4] * 4),
            ([0, 257, 514, 2570], [], None, [0, 1, 2, 10]),
            ([100, 102, 300, 610], ["--height-range", "100:610"], None, [0, 1, 100, 255]),
            ([0, 102, 300, 900], ["--height-range", "100:610"], "from 0 to 900", [0, 1, 100, 255]),
        ]:
            self.assertEqual(self.compile(grey([levels], 16), flat, *options, says=says)[0], [expected])
        self.assertEqual(self.compile(grey([[0, 1, 2, 51]]), flat, "--height-range", "0:51")[0], [[0, 5, 10, 255]])

    def test_few_colours_are_exact_and_many_are_quantised(self):
        flat = grey(np.zeros((32, 32), int))
        few = noise(256, 3)[np.arange(1024).reshape(32, 32) % 256]
        _, indices, palette = self.compile(flat, png(few, RGB))
        np.testing.assert_array_equal(palette[indices, :], few)
        many = np.array([[[4 * x, 4 * y, 99] for x in range(32)] for y in range(32)])
        _, indices, palette = self.compile(flat, png(many, RGB))
        self.assertLess(np.abs(palette[indices, :] - many).mean(), 2)
        _, indices, palette = self.compile(flat, png(many, RGB), "--size", "16")
        np.testing.assert_array_equal(palette[indices, :], many[::2, ::2] + [2, 2, 0])

    def test_transparency(self):
        _, indices, palette = self.compile(grey([[0, 0]]), gif(2, 1, COLOURS, gif_frame([[3, 4]], transparent=9)))
        self.assertEqual((indices, palette[:16].tolist()), ([[3, 4]], COLOURS.tolist()))
        used = gif(2, 1, COLOURS, gif_frame([[3, 9]], transparent=9))
        _, indices, palette = self.compile(grey([[0, 0]]), used, says="not opaque")
        self.assertEqual((indices, palette[:16].tolist()), ([[3, 9]], COLOURS.tolist()))

    def test_the_smaller_map_is_scaled_up(self):
        says = ["h: warning: the height map is 2x1, so it is scaled up to the terrain's 4x1", "--size"]
        self.assertEqual(self.compile(grey([[0, 200]]), indexed([[1, 2, 3, 4]]), says=says)[0], [[50, 50, 150, 150]])
        self.assertEqual(self.compile(grey([[0] * 4]), indexed([[5, 6]]), says="c: warning")[1], [[5, 5, 6, 6]])

    def test_a_side_of_a_power_of_two_and_one_is_cropped(self):
        levels = noise(5, 9, below=16)
        heights, indices, _ = self.compile(grey(levels), indexed(levels), says="last row and column to the terrain's 8x4")
        self.assertEqual([heights, indices], [levels[:4, :8].tolist()] * 2)
        self.compile(grey(levels[:4]), indexed(noise(8, 16, below=16)), says="last column, then scaled up")

    def test_other_sizes_go_to_the_nearest_power_of_two(self):
        heights = self.compile(grey(np.full((10, 14), 9)), indexed(noise(10, 14, below=16)), says="stretched")[0]
        self.assertEqual(heights, [[9] * 16] * 8)

    def test_size_is_obeyed_in_silence(self):
        colours = indexed([[0, 1], [2, 2]], [[0] * 3, [90] * 3, [120] * 3])
        self.assertEqual(self.compile(grey([[0, 10], [20, 50]]), colours, "--size", "1")[:2], ([[20]], [[1]]))

    def raw(self, name, content, colours, *options):
        return ["terrainc", "-t", "pc", "--height", self.write(name, content), "--color", self.write("c", colours),
                "-Wno-height-depth", "-Wno-map-size", *options, "-o", "raw.terrain"]

    def test_raw_heights_are_those_of_the_same_png(self):
        for name, shape, colour_shape, kind, options in [
            ("a.r16", (8, 8), (2, 4), "<u2", []), ("a.RAW", (9, 9), (8, 8), "<u2", []),
            ("a.raw", (4, 8), (4, 8), "<u2", []), ("a.r16", (5, 9), (4, 8), "<u2", []),
            ("a.raw", (8, 8), (8, 8), "u1", []), ("a.raw", (8, 8), (8, 8), ">u2", ["--raw-order", "big"]),
            ("heights", (8, 2), (1, 1), "<u2", ["--raw-size", "2x8"]),
        ]:
            depth = 8 * np.dtype(kind).itemsize
            levels, colours = noise(*shape, below=1 << depth), grey(noise(*colour_shape))
            levels[0, 0] = 0x4D42 % (1 << depth)  # as a BMP begins
            self.ok(*self.raw("png.raw", grey(levels, depth), colours))
            expected = self.read("raw.terrain")
            self.ok(*self.raw(name, levels.astype(kind).tobytes(), colours, *options))
            self.assertEqual(self.read("raw.terrain"), expected, (name, shape))

    def test_raw_heights_that_do_not_add_up(self):
        dot, slope = grey([[0]]), np.arange(256) * 77
        self.fails(*self.raw("a.r16", bytes(12), dot), says=["a.r16: error", "12 bytes", "--raw-size"])
        self.fails(*self.raw("a.r16", bytes(16), dot), says="16 bytes")
        self.fails(*self.raw("a.raw", b"", dot), says="0 bytes")
        self.fails(*self.raw("a.raw", bytes(12), dot, "--raw-size", "4x2"), says="take 16")
        self.warns(*self.raw("a.raw", slope.astype(">u2").tobytes(), dot), says="--raw-order big")
        self.ok(*self.raw("a.raw", slope.astype(">u2").tobytes(), dot, "--raw-order", "little"))
        self.ok(*self.raw("a.raw", (np.arange(256) << 8).astype("<u2").tobytes(), dot))

    def test_a_map_from_a_pipe(self):
        self.ok("terrainc", "-t", "pc", "--height", "-", "--color", self.write("c", grey([[1, 2]])), "-o", "out.terrain",
                input=grey([[7, 200]]))
        self.assertEqual(self.dump("out.terrain")["highest"], 200)

    def test_both_maps_are_measured_before_either_is_decoded(self):
        large = png_of(8192, 8192, 8, GREY, chunk(b"IDAT", b"never unpacked"))
        said = self.fails(*self.arguments(large, grey([[0] * 16384])), says="16384x8192", preexec_fn=harness.memory_cap(64))
        self.assertNotIn("h: error", said)

    def test_twelve_bytes_a_cell_are_enough(self):
        colours = Image.fromarray(noise(32, 32, 3).astype(np.uint8)).resize((2048, 2048), Image.NEAREST)
        heights = Image.fromarray(np.full((2048, 2048), 257, np.uint16))
        self.ok(*self.arguments(saved(heights, "PNG"), saved(colours, "PNG"), "-j", "1"),
                preexec_fn=harness.memory_cap(12 * 4 + 12))

    def test_refusals(self):
        dot = grey([[0]])
        for options, says in [(["--size", "1000"], "try 1024x1024"), (["--size", "16384"], "the limit is"),
                              (["--height-range", "5:5"], "LOW:HIGH"), (["stray.png"], "stray.png")]:
            self.fails(*self.arguments(dot, dot, *options), says=says, status=2)
        self.fails("terrainc", "-t", "pc", "--height", "h", "-o", "out.terrain", says="--color", status=2)
        self.fails(*self.arguments(dot, gif(1, 1, COLOURS, gif_frame([[0]]) * 2)), says="2 frames")
        self.fails(*self.arguments(dot[:-1], b"8BPS"), says=["h: error: this PNG is truncated", "c: error: this is a Photoshop"])
        wide, tall = grey([[0] * 16384]), png_of(4096, 16384, 8, GREY, chunk(b"IDAT", b"never unpacked"))
        self.fails(*self.arguments(wide, tall), says=["c: error", "16384x16384"], preexec_fn=harness.memory_cap(128))
        self.fails(*self.arguments(dot, dot, "--height-range", "0:256"), says=["h: error", "8 bits", "16-bit PNG"])
        self.fails(*self.arguments(grey([[0, 0]]), dot, "-Werror"), says="scaled up")

    def test_kilndump(self):
        schema = json.loads((harness.ROOT / "schemas/kilndump-terrain.schema.json").read_text())
        levels, indices = noise(4, 8), noise(4, 8, below=16)
        for target, order in [("wii", "big"), ("pc", "little")]:
            self.ok(*self.arguments(grey(levels), indexed(indices), target=target))
            dump = self.dump("out.terrain", "--png", "c.png", "--heights", "h.png")
            jsonschema.validate(dump, schema)
            self.assertEqual(dump, {"kind": "terrain", "version": 1, "byte_order": order, "size": 896, "width": 8,
                                    "height": 4, "lowest": levels.min(), "highest": levels.max(),
                                    "colours_used": len(np.unique(indices)),
                                    "palette": COLOURS.tolist() + [[0, 0, 0]] * 240})
            np.testing.assert_array_equal(Image.open("h.png"), levels)
            np.testing.assert_array_equal(Image.open("c.png").convert("RGB"), COLOURS[indices])
        self.assertIn(b"8x4", self.run_tool("kilndump", "out.terrain").stdout)


if __name__ == "__main__":
    harness.main()
