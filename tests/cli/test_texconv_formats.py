"""Texels and containers, against bytes worked out by hand."""
import json
import os
import struct

import jsonschema
import numpy as np

from harness import ROOT, main
from textures import (BLACK, BLUE, FORMATS, GREEN, NATIVE, RED, WHITE, TextureTest, flat, load,
                      noise)

# Row 0 is opaque; row 1 has a translucent grey, a faint colour and a transparent one.
SAMPLE = [[(255, 0, 0, 255), (7, 132, 250, 255), (102, 102, 102, 255)],
          [(170, 170, 170, 146), (0, 255, 51, 34), (17, 34, 51, 0)]]
PLAIN = "--bleed off -Wno-alpha-lost"


class Texels(TextureTest):
    def texels(self, target, name):
        self.convert(f"-t {target} -f {name} {PLAIN} -o out.bin", self.picture(SAMPLE))
        return self.read("out.bin")

    def test_plain_rows(self):
        for target, name, expected in [
            ("n64", "rgba32", "ff0000ff 0784faff 666666ff aaaaaa92 00ff3322 11223300"),
            ("pc", "rgba32", "ff0000ff 0784faff 666666ff aaaaaa92 00ff3322 11223300"),
            ("n64", "rgba16", "f801 0c3d 6319 ad6b 07cc 110c"),
            ("n64", "ia16", "55ff 82ff 66ff aa92 6622 2200"),
            ("n64", "ia8", "5f 8f 6f a9 62 20"),
            ("n64", "ia4", "59 70 b6 20"),
            ("n64", "i8", "55 82 66 61 0e 00"),
            ("n64", "i4", "58 60 61 00"),
        ]:
            with self.subTest(name):
                self.assertEqual(self.texels(target, name).hex(), expected.replace(" ", ""))

    def test_one_gx_block(self):
        for name, row_bytes, rows in [
            ("rgb565", 8, ["f800 0c1e 632c", "ad55 07e6 1106"]),
            ("rgb5a3", 8, ["fc00 861e 7666", "4aaa 10f3 0123"]),
            ("ia8", 8, ["ff55 ff82 ff66", "92aa 2266 0022"]),
            ("ia4", 8, ["f5 f8 f6", "9a 26 02"]),
            ("i8", 8, ["55 82 66", "61 0e 00"]),
            ("i4", 4, ["58 60", "61 00"]),
        ]:
            with self.subTest(name):
                block = b"".join(bytes.fromhex(row).ljust(row_bytes, b"\0") for row in rows)
                self.assertEqual(self.texels("gc", name).hex(), block.ljust(32, b"\0").hex())

    def test_gx_rgba8_has_alpha_and_red_then_green_and_blue(self):
        halves = ["ffff ff07 ff66 0000 92aa 2200 0011", "0000 84fa 6666 0000 aaaa ff33 2233"]
        self.assertEqual(self.texels("wii", "RGBA8"),
                         b"".join(bytes.fromhex(half).ljust(32, b"\0") for half in halves))

    def test_gx_blocks_run_across_then_down(self):
        indices = np.zeros((9, 9))
        indices[0, 1], indices[1, 8], indices[8, 2], indices[8, 8] = 1, 2, 3, 1
        self.indexed(indices, [BLACK, RED, GREEN, BLUE])
        for name, size, expected in [
            ("ci4", 128, {0: 0x01, 32 + 4: 0x20, 64 + 1: 0x30, 96: 0x10}),
            ("ci8", 192, {1: 1, 32 + 8: 2, 128 + 2: 3, 160: 1}),
            ("ci14", 288, {3: 1, 64 + 9: 2, 192 + 5: 3, 256 + 1: 1}),
        ]:
            self.convert(f"-t gc -f {name} -o out.bin")
            texels = self.read("out.bin")
            self.assertEqual(len(texels), size)
            self.assertEqual({at: byte for at, byte in enumerate(texels) if byte}, expected)
            self.assertEqual(self.read("out.pal")[:10].hex(), "0000f80007e0001f0000")

    def test_every_container_shows_the_preview(self):
        schema = json.loads((ROOT / "schemas/kilndump-texture.schema.json").read_text())
        validator = jsonschema.Draft202012Validator(schema)
        self.picture(noise(13, 7, alpha=True))
        for target, names in FORMATS.items():
            for name in names:
                line = f"-t {target} -f {name} -Wno-alpha-lost"
                preview = self.shown(line)
                for container in {"tex", NATIVE.get(target, "tex")}:
                    with self.subTest(f"{target} {name} {container}"):
                        self.convert(f"{line} -o out.{container}")
                        dump = self.dump(f"out.{container}", "--png", "dump.png")
                        self.assertSame(load("dump.png"), preview)
                        validator.validate(dump)
                        self.assertEqual((dump["format"], dump["width"]), (name, 13))
                        summary = self.run_tool("kilndump", f"out.{container}").stdout.decode()
                        self.assertIn(f"{name}, 13x7", summary)

    def test_32_bits_are_exact(self):
        pixels = noise(13, 7, alpha=True)
        pixels[2, 3:9, 3] = 0
        self.picture(pixels)
        for line in ["-t n64 -f rgba32", "-t gc -f rgba8", "-t pc -f rgba32"]:
            self.assertSame(self.shown(line), pixels)

    def test_bytes_do_not_depend_on_threads_or_simd(self):
        ramp = np.arange(64)[None, :, None] * [3, 1, 2, 0] + noise(64, 48, alpha=True) // [8, 4, 8, 1]
        self.picture(ramp)
        for line in ["-t n64 -f ci4 --palettes 3 --dither diffuse", "-t gc -f cmpr", "-t gc -f ci8"]:
            command = [*line.split(), "--tile", "16", "--mipmaps", "-Wno-alpha-lost", "in.png"]
            self.ok("texconv", *command, "-j", "1", "-o", "a.tex",
                    env={**os.environ, "KILN_NO_SIMD": "1"})
            self.ok("texconv", *command, "-j", "5", "-o", "b.tex")
            self.assertEqual(self.read("a.tex"), self.read("b.tex"))


class Containers(TextureTest):
    def setUp(self):
        super().setUp()
        self.indexed([[1, 2, 0, 2, 2, 1], [0, 0, 1, 1, 0, 2]], [BLUE, RED, WHITE], bits=2)

    def test_sprite(self):
        axes = struct.pack(">ffhBB", 0, 1, 0, 0, 0) * 2 + struct.pack(">ffhBB", 0, 2048, -1, 0, 0) * 2
        for version, size, used in [(4, 124, 0), (6, 128, 4)]:
            self.convert(f"-t n64 -f ci4 --tile 3x2 -Wno-load-block --sprite-version {version} "
                         "-o out.sprite")
            self.assertEqual(
                self.read("out.sprite"),
                bytes.fromhex("0003 0004 00 88 01 02  1200 0010 2210 1020")
                + struct.pack(">HHI56xHBx", size, version, 144, 0x20, used) + axes + bytes(12)
                + bytes.fromhex("003f f801 ffff 0001").ljust(32, b"\0"))

    def test_bin_starts_each_tile_on_8_bytes(self):
        self.convert("-t n64 -f ci4 --tile 3x2 -Wno-load-block -o out.bin")
        self.assertEqual(self.read("out.bin").hex(), "120000100000000022101020")
        self.assertEqual(self.read("out.pal"), bytes.fromhex("003ff801ffff0001").ljust(32, b"\0"))

    def test_tex_pads_n64_rows(self):
        self.convert("-t n64 -f ci4 --tile 3x2 -o out.tex")
        file = self.read("out.tex")
        self.assertEqual(struct.unpack_from(">28I", file, 24),
                         (0x28, 2, 1, 16, 168, 0x22, 1, 32, 4, 136, 6, 2, 2, 0, 0,
                          3, 2, 0, 16, 8, 1, 0, 2048, 8, 0, 0, 0, 0))
        rows = ["1200", "0010", "2210", "1020"]
        self.assertEqual(file[168:].hex(), "".join(row.ljust(16, "0") for row in rows))

    def test_pc_is_little_endian_with_plain_rows(self):
        self.convert("-t pc -f ci4 -o out.tex")
        file = self.read("out.tex")
        self.assertEqual(struct.unpack_from("<I", file, 24), (0x68,))
        self.assertEqual(file[128:136].hex(), "0000ffffff0000ff")
        self.assertEqual(file[192:198].hex(), "120221001102")

    def test_tpl(self):
        self.convert("-t gc -f ci8 --tile 3x2 --wrap clamp,mirror --filter nearest -o out.tpl")
        file = self.read("out.tpl")
        self.assertEqual(struct.unpack_from(">7I", file), (0x20AF30, 2, 12, 28, 128, 64, 140))
        for image, (header, texels) in enumerate([(28, 160), (64, 192)]):
            self.assertEqual(struct.unpack_from(">HH8I", file, header),
                             (2, 3, 9, texels, 0, 2, 0, 0, 0, 0))
            self.assertEqual(struct.unpack_from(">HHII", file, 128 + 12 * image), (256, 0, 1, 224))
        self.assertEqual(file[192:203].hex(), "0202010000000000010002")
        self.assertEqual((file[224:230].hex(), len(file)), ("001ff800ffff", 224 + 512))

    def test_tpl_sampling(self):
        self.picture(flat(8, 4, RED))
        for line, expected in [
            ("-f rgb565", (1, 1, 1, 0)),
            ("-f rgb565 --mipmaps", (1, 5, 1, 3)),
            ("-f rgb565 --mipmaps --filter bilinear --wrap mirror", (2, 3, 1, 3)),
            ("-f rgb565 --levels 2 --filter nearest", (1, 2, 0, 1)),
            ("-f ci4 --mipmaps", (1, 3, 1, 3)),
        ]:
            self.convert(f"-t gc {line} -o out.tpl")
            (image,) = self.dump("out.tpl")["images"]
            self.assertEqual(tuple(image[key] for key in ("wrap_t", "minify", "magnify", "max_lod")),
                             expected)
        self.refuses("-t gc -f ci4 --mipmaps --filter trilinear -o out.tpl in.png", "a palette")
        self.refuses("-t gc --filter trilinear -o out.tpl in.png", "add --mipmaps")
        self.picture(flat(6, 4, RED))
        self.refuses("-t gc --wrap repeat -o out.tpl in.png", ["power of two", "is 6"])

    def test_compressed_sprites(self):
        self.picture(np.tile(noise(8, 8), (8, 8, 1)))
        self.convert("-t n64 -f rgba16 -o out.sprite --preview out.png")
        size = len(self.read("out.sprite"))
        self.assertEqual(size, 0x2088)
        for version in (4, 6):
            self.convert(f"-t n64 -f rgba16 --compress lz4 --sprite-version {version} -o out.sprite")
            file = self.read("out.sprite")
            if version == 4:
                packed = len(file) - 20
                self.assertEqual(struct.unpack_from(">4sHHIII", file),
                                 (b"DCA3", 1, 0x101, packed, size, (packed >> 8) + 32))
            else:
                packed = len(file) - 10
                self.assertEqual(file[:10], b"DCA5\x11" + bytes(
                    [packed & 127 | 128, packed >> 7, 0x88, 0x41, (packed >> 8) + 32]))
            dump = self.dump("out.sprite", "--png", "dump.png")
            self.assertEqual((dump["version"], dump["compressed"]), (version, True))
            self.assertSame(load("dump.png"), load("out.png"))

    def test_kilndump_refuses_damage(self):
        self.convert("-t n64 -f ci4 -o out.sprite")
        self.convert("-t gc -f ci4 -o out.tpl")
        self.fails("kilndump", self.write("cut.sprite", self.read("out.sprite")[:40]), says="ends")
        self.fails("kilndump", self.write("cut.tpl", self.read("out.tpl")[:100]), says="image 0")
        bare = self.write("bare.sprite", bytes.fromhex("0002 0001 00 08 01 01 12"))
        self.fails("kilndump", bare, "--png", "bare.png", says="no palette")


if __name__ == "__main__":
    main()
