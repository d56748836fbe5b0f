"""texconv as mksprite: against bytes worked out by hand, and mksprite's own where it is on PATH."""
import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

import harness
import layouts
from textures import BLUE, GREEN, RED, WHITE, TextureTest, flat, load, noise

AS = ("texconv", "--as", "mksprite")
CODES = {2: "RGBA16", 3: "RGBA32", 8: "CI4", 9: "CI8", 12: "IA4", 13: "IA8", 14: "IA16", 16: "I4",
         17: "I8"}
HAS_AXES, HAS_DETAIL, FITS_TMEM = 0x08, 0x10, 0x20
os.environ.pop("KILN_SPRITE_VERSION", None)


def slots(sprite):
    """The width, height and format of each further level, by its number."""
    fields = struct.iter_unpack(">HHI", layouts.extension(sprite)[8:64])
    return {number: (width, height, CODES[place >> 24])
            for number, (width, height, place) in enumerate(fields, 1) if width}


def flags(sprite):
    return layouts.extension(sprite)[65]


def palette(sprite):
    return sprite[struct.unpack_from(">I", layouts.extension(sprite), 4)[0]:]


class SpriteTest(TextureTest):
    def grey(self, levels, name="in.png"):
        levels = np.array(levels, np.uint8)
        Image.fromarray(levels, "L" if levels.ndim == 2 else "LA").save(name)
        return name

    def sprite(self, line="", name="in.png", **options):
        self.ok(*AS, "-c", "0", *line.split(), name, **options)
        return self.read(Path(name).with_suffix(".sprite").name)

    def format_of(self, line="", name="in.png"):
        return CODES[self.sprite(line, name)[5] & 0x1F]

    def refused(self, line, says, status=1, **options):
        self.write("in.sprite", "an earlier output")
        self.fails(*AS, *line.split(), says=says, status=status, **options)


class Bytes(SpriteTest):
    def test_a_whole_file(self):
        self.picture([[RED, GREEN, BLUE], [WHITE, (8, 16, 24, 0), (6, 6, 6, 63)]])
        axis, detail_axis = "00000000 3f800000 0000 0000", "00000000 45000000 ffff 0000"
        expected = bytes.fromhex(
            "0003 0002 00 82 01 01  f801 07c1 003f ffff 0886 0842 00000000"
            f"007c 0004 00000000 {'00' * 56} 0020 0000 {axis * 2} {detail_axis * 2} {'00' * 12}")
        self.assertEqual(self.sprite("--sprite-version 4").hex(), expected.hex())
        later = expected[:24] + bytes.fromhex("0080 0006") + expected[28:]
        self.assertEqual(self.sprite("-f rgba16"), later)

    def test_the_version_chooses_the_wrapper(self):
        self.picture(noise(32, 32))
        for variable, line, start in (("", "", b"DCA5"), ("4", "", b"DCA3"), ("6", "-c", b"DCA5"),
                                      ("6", "--sprite-version 4 --compress 1", b"DCA3")):
            self.ok(*AS, *line.split(), "in.png", env={**os.environ, "KILN_SPRITE_VERSION": variable})
            self.assertEqual(self.read("in.sprite")[:4], start)
            self.run_tool("kilndump", "in.sprite", "--png", "shown.png")
            self.assertLessEqual(abs(load("shown.png") - noise(32, 32)).max(), 4)
        self.refused("in.png", "KILN_SPRITE_VERSION takes 4 or 6, not '5'", 2,
                     env={**os.environ, "KILN_SPRITE_VERSION": "5"})

    def test_tile_counts(self):
        for size, line, counts in (((40, 15), "", (2, 1)), ((64, 24), "--tiles 32,8", (2, 3)),
                                   ((4096, 32), "", (1, 2)), ((48, 32), "-t 0,32", (3, 1))):
            self.picture(flat(*size, RED))
            self.assertEqual(tuple(self.sprite(line)[6:8]), counts)
        self.refused("--tiles 20,16 in.png", "48 is not a multiple of 20")
        self.picture(flat(256, 1, RED))
        self.refused("--tiles 1,1 in.png", "256 tiles in a line")

    def test_texparms(self):
        self.picture(noise(8, 8))
        sprite = self.sprite("--texparms 1.5,-2,inf,1")
        self.assertEqual(layouts.extension(sprite)[68:92].hex(), "3fc0000045000000fffe0100" * 2)
        self.assertEqual(flags(sprite), HAS_AXES | FITS_TMEM)
        sprite = self.sprite("--detail-texparms 1,2,3,4,0.5,9999,0,1")
        self.assertEqual(layouts.extension(sprite)[92:116].hex(),
                         "3f8000003f00000000030000" "400000004500000000040100")
        for value, says in (("1,2,3", "four values"), ("x,0,1,0", "translation"),
                            ("0,11,1,0", "scale"), ("0,0,-1,0", "repeats"), ("0,0,1,2", "mirror")):
            self.refused(f"--texparms {value} in.png", says, 2)

    def test_gamma_squares_colours_and_palettes(self):
        self.picture([[(128, 255, 64, 128)]])
        self.assertEqual(self.sprite("-g -f RGBA32")[8:12], bytes([64, 254, 16, 128]))
        self.indexed([[0]], [(128, 0, 0)])
        self.assertEqual(palette(self.sprite("--gamma"))[:2].hex(), "4001")

    def test_an_indexed_picture_keeps_its_indices_and_whole_palette(self):
        self.indexed([[2, 0, 1]], [RED, RED, BLUE] + [GREEN] * 17)
        sprite = self.sprite()
        self.assertEqual((sprite[5], sprite[8:10].hex()), (0x88, "2010"))
        self.assertEqual(palette(sprite).hex(), "f801f801003f" + "07c1" * 17)
        self.assertEqual(layouts.extension(sprite)[66], 3)

    def test_grey_is_intensity_whatever_its_alpha(self):
        self.grey([[(0x88, 0x88), (0x11, 255)]])
        self.assertEqual(self.sprite("-f I4")[8], 0x81)
        self.grey([[(255, 0)]])
        self.warns(*AS, "-f", "I8", "in.png", says="-Walpha-lost")

    def test_colour_becomes_the_grey_that_each_mksprite_makes(self):
        self.picture([[RED, GREEN, BLUE]])
        self.assertEqual(list(self.sprite("-f I8 --sprite-version 4")[8:11]), [255, 0, 0])
        self.assertEqual(list(self.sprite("-f IA16")[8:12]), [255, 255, 0, 255])
        self.assertEqual(list(self.sprite("-f I8")[8:11]), [100, 255, 0])  # 185 / 473 of 255
        self.picture([[GREEN]])
        self.assertEqual(self.sprite("-f I8")[8], 150)
        self.picture([[(100, 0, 0, 255), (90, 255, 255, 255)]])  # between levels 5 and 6
        self.assertEqual(self.sprite("-f I4 --sprite-version 4")[8], 0x56)

    def test_dither(self):
        self.picture(flat(8, 8, (100, 100, 100, 255)))
        results = {self.sprite(f"-f RGBA16 -D {name}") for name in ("NONE", "ORDERED", "RANDOM")}
        self.assertEqual(len(results), 3)
        self.warns(*AS, *"--sprite-version 4 -D ORDERED in.png".split(), says="only CI4 and CI8")


class Formats(SpriteTest):
    def test_auto_follows_the_kind_of_picture(self):
        self.indexed([[15]], [RED] * 40, "few.png")
        self.indexed([[16]], [RED] * 40, "many.png")
        self.grey([[0, 100, 255]], "apart.png")
        self.grey([range(17)], "greys.png")
        self.grey([[(1, 2)]], "alpha.png")
        for count in (16, 17, 255, 256):
            self.picture([[(i, 0, 0, 255) for i in range(count)]], f"{count}.png")
        for name, old, new in (("few", "CI4", "CI4"), ("many", "CI8", "CI8"), ("apart", "I4", "I4"),
                               ("greys", "I8", "I8"), ("alpha", "IA16", "IA16"),
                               ("16", "RGBA16", "CI4"), ("17", "RGBA16", "CI8"),
                               ("255", "RGBA16", "CI8"), ("256", "RGBA16", "RGBA16")):
            found = [self.format_of(f"--sprite-version {n}", f"{name}.png") for n in (4, 6)]
            self.assertEqual(found, [old, new], name)

    def test_close_greys_stay_apart_unless_tmem_forbids(self):
        self.grey([range(100, 116)])
        self.assertEqual(self.format_of(), "I8")
        self.grey(np.tile(range(100, 116), (64, 8)))
        self.warns(*AS, "in.png", says=["2 of its 16 greys", "-Wgreys-merged"])

    def test_the_path_may_name_the_format(self):
        self.picture(noise(4, 4), "wall.Ia8.v2.png")
        self.assertEqual(self.format_of("", "wall.Ia8.v2.png"), "IA8")
        self.assertEqual(self.format_of("-f RGBA32", "wall.Ia8.v2.png"), "RGBA32")
        self.assertEqual(self.format_of("-f RGBA32 -f auto", "wall.Ia8.v2.png"), "IA8")
        self.indexed([[1]], [RED, BLUE], "a.ci8.png")
        self.assertEqual(self.format_of("", "a.ci8.png"), "CI8")
        self.assertEqual(self.format_of("--sprite-version 4", "a.ci8.png"), "CI4")

    def test_zbuf_is_the_rdps_float(self):
        Image.fromarray(np.array([[0, 0x7FFF, 0x8000, 0xC123, 0xFE00, 0xFFFF]], np.uint16)).save("in.zbuf.png")
        sprite = self.sprite("", "in.zbuf.png")
        self.assertEqual((CODES[sprite[5] & 0x1F], sprite[8:20].hex(" ", 2)), ("IA16", "0000 1ffc 2000 4120 e000 fff0"))

    def test_without_an_sdk_the_error_says_what_is_needed(self):
        self.picture(noise(4, 4))
        for name in ("YUV16", "UYVY", "NV12", "NV16"):
            self.refused(f"-f {name} in.png", [f"format {name}", "libdragon's own mksprite", "N64_INST is not set"])
        self.refused(self.picture(noise(4, 4), "a.nv12.png"), "a.nv12.png: error: the format NV12")
        self.refused("-c 2 in.png", ["level 2", "mkasset", "N64_INST"])
        self.refused("--compress 3 in.png", ["level 3", "mkasset"])
        self.refused("--lossy 80 in.png", "a lossy sprite")
        self.refused("--novel in.png", "N64_INST", 2)
        self.assertEqual(self.sprite("-L 100 -c 2 -c 0"), self.sprite())

    def test_other_kinds_of_picture(self):
        frames = [Image.new("RGB", (4, 4), colour) for colour in ("red", "blue")]
        frames[0].save("a.gif", save_all=True, append_images=frames[1:])
        self.warns(*AS, "a.gif", says="first of its 2 frames")


class Levels(SpriteTest):
    def test_mipmaps_stop_at_four_texels_or_a_full_tmem(self):
        self.picture(noise(32, 16))
        for name in CODES.values():
            self.assertEqual(slots(self.sprite(f"-m BOX -f {name}")),
                             {1: (16, 8, name), 2: (8, 4, name)})
        self.picture(noise(40, 40))
        self.assertEqual(slots(self.sprite("-m BOX")), {1: (20, 20, "RGBA16")})

    def test_no_mipmaps_is_a_warning(self):
        self.picture(noise(64, 64))
        self.warns(*AS, *"-m BOX -f CI4 in.png".split(), says=["2560 bytes", "-Wmipmap-fit"])
        self.refused("-m BOX in.png -Werror", "no mipmaps")
        self.sprite("-m BOX -Wno-mipmap-fit")
        self.picture(noise(64, 4))
        self.warns(*AS, *"-m BOX in.png".split(), says="sides stop at 4")

    def test_mipmaps_add_nothing_to_a_picture_s_palette(self):
        self.indexed(np.indices((8, 8)).sum(0) % 2, [RED, BLUE])
        self.assertEqual(palette(self.sprite("-m BOX"))[:8].hex(), "f801003f00000000")

    def test_detail(self):
        self.picture(noise(32, 32))
        self.grey(noise(64, 16)[..., 0], "2x.png")
        sprite = self.sprite("-m BOX --detail 2x.png,IA8,0.25 -d")
        self.assertEqual(slots(sprite)[7], (64, 16, "IA8"))
        self.assertEqual(flags(sprite), HAS_DETAIL | FITS_TMEM | 4)
        self.assertEqual(layouts.extension(sprite)[116:121].hex(), "3e80000000")
        self.assertEqual([load(f"in.{n}.png").shape[:2] for n in (0, 3, 7)], [(32, 32), (4, 4), (16, 64)])
        for line, fields in (("--detail 0.75", "3f40000001"), ("--detail -f RGBA16", "3f00000001")):
            self.assertEqual(layouts.extension(self.sprite(line))[116:121].hex(), fields)
        self.refused("--detail 2x.png,CI4 in.png", "detail texture cannot be ci4")
        self.refused("--detail missing.png in.png", "missing.png: error")
        for value in ("I4", "2x.png,I5", "2", "a,I4,b,0.5"):
            self.refused(f"--detail {value} in.png", "--detail takes", 2)


class CommandLine(SpriteTest):
    def test_an_option_affects_only_later_files(self):
        os.mkdir("out")
        for name in "abc":
            self.picture(noise(32, 32), f"{name}.png")
        self.ok(*AS, *"-c 0 a.png -f I8 -o out b.png --compress 1 c.png".split())
        self.assertEqual([self.read("a.sprite")[5], self.read("out/b.sprite")[5]], [0x82, 0x91])
        self.assertEqual(self.read("out/c.sprite")[:3], b"DCA")
        self.warns(*AS, *"a.png -f I8".split(), says="-f affects only the files after it")
        self.assertIn("rgba16, 32x32, 1 level", self.run_tool(*AS, "a.png", "-v").stderr)

    def test_standard_input_to_standard_output(self):
        data = self.read(self.picture(noise(5, 3)))
        self.assertEqual(self.run_tool(*AS, "-f", "CI4", input=data).stdout, self.sprite("-f CI4"))
        self.assertEqual(self.run_tool(*AS, "-c", "1", input=data).stdout[:4], b"DCA5")
        named = {**os.environ, "MKSPRITE_INFN": "a.ia8.png"}
        self.assertEqual(self.run_tool(*AS, "-c", "0", input=data, env=named).stdout[5], 0x8D)
        self.refused("-c 0", "(stdin): error", input=data[:40])
        self.refused("-d", "--debug needs a file", 2, input=data)

    def test_the_old_form(self):
        self.picture(noise(48, 32))
        self.ok(*AS, *"16 in.png a.bin".split())
        self.ok(*AS, *"32 6 1 in.png b.bin".split())
        self.assertEqual(self.read("a.bin")[:8].hex(), "0030002000820302")
        self.assertEqual(self.read("b.bin")[:8].hex(), "0030002000830601")
        self.refused("16 256 1 in.png in.sprite", "at most 255", 2)

    def test_a_failed_run_writes_nothing(self):
        self.picture(noise(4, 4))
        os.mkdir("other")
        self.refused("in.png missing.png", "missing.png: error")
        self.refused(f"in.png {self.picture(noise(4, 4), 'other/in.png')}", "in.sprite")
        self.refused("-o nowhere in.png", "nowhere")
        for line, says in (("", "no input"), ("--mipmaps in.png", "did you mean '--mipmap'"),
                           ("-f RGB565 in.png", "not 'RGB565'"), ("in.png -o", "needs a value"),
                           ("-c 7 in.png", "not '7'"), ("-", "standard input"),
                           ("-Wno-such in.png", "name of a warning")):
            self.refused(line, [says, "Try 'texconv --as mksprite --help'"], 2)

    def test_help_and_the_place_of_as(self):
        self.assertIn(b"--as mksprite|gxtexconv", self.run_tool("texconv", "--help").stdout)
        self.assertIn(b"KILN_SPRITE_VERSION", self.run_tool("texconv", "--as=mksprite", "-h").stdout)
        self.assertIn(b"(Kiln)", self.run_tool(*AS, "--version").stdout)
        self.refuses("-v --as mksprite", "must come first", 2)
        self.refuses("--as wimgt", "mksprite, gxtexconv", 2)

    def test_an_unedited_makefile(self):
        self.write("sdk/include/n64.mk", "N64_MKSPRITE = $(N64_INST)/bin/mksprite\n")
        self.write("Makefile", "include $(N64_INST)/include/n64.mk\n"
                   "all: filesystem/hero.sprite filesystem/wall.i8.sprite\n"
                   "filesystem/hero.sprite: MKSPRITE_FLAGS = --format CI4 --tiles 8,16\n"
                   "filesystem/%.sprite: assets/%.png\n\t@mkdir -p $(dir $@)\n"
                   '\t$(N64_MKSPRITE) $(MKSPRITE_FLAGS) -o filesystem "$<"\n')
        os.mkdir("assets")
        self.picture(noise(32, 16), "assets/hero.png")
        self.picture(noise(8, 8), "assets/wall.i8.png")
        path = os.pathsep.join(map(str, [harness.BIN, harness.BUILD / "libexec/kiln", os.defpath]))
        for tool in ("texconv --as mksprite", "mksprite"):
            subprocess.run([shutil.which("make"), "-sB", "N64_INST=sdk", f"N64_MKSPRITE={tool}",
                            "KILN_SPRITE_VERSION=4"], env={"PATH": path}, check=True)
            for name, line in (("hero", "-f CI4 -t 8,16"), ("wall.i8", "")):
                self.ok(*AS, "--sprite-version", "4", *line.split(), f"assets/{name}.png")
                self.assertEqual(self.read(f"filesystem/{name}.sprite"), self.read(f"{name}.sprite"))


@unittest.skipUnless(shutil.which("mksprite") and shutil.which("mkasset"), "mksprite is not on PATH")
class Peer(SpriteTest):
    def test_layouts_are_mksprite_s_and_mkasset_unpacks_them(self):
        os.mkdir("theirs")
        self.picture(noise(21, 13, alpha=True), "odd.png")
        self.picture(noise(32, 16), "even.png")
        self.grey(noise(32, 32)[..., 0], "grey.png")
        self.indexed(noise(16, 16)[..., 0] % 5, noise(41, 1)[0].tolist(), "few.png")
        self.indexed(noise(16, 16)[..., 0] % 41, noise(41, 1)[0].tolist(), "many.png")
        lines = [f"-f {name} odd.png" for name in CODES.values()] + [
            "few.png", "many.png", "grey.png", "-f CI4 many.png", "-m BOX few.png",
            "-m BOX many.png", "-m BOX grey.png", "-m BOX -f CI4 -D ORDERED even.png",
            "-m BOX odd.png", "-t 8,4 --texparms 1,2,-1,3,inf,2,1,0 even.png", "--detail 0.3 even.png",
            "-m BOX --detail grey.png,I4,0.7 --detail-texparms 0,-2,4,1 even.png"]
        for line in lines:
            with self.subTest(line):
                *options, name = line.split()
                subprocess.run(["mksprite", "-c", "0", "-o", "theirs", *options, name], check=True)
                output = name.replace(".png", ".sprite")
                theirs = self.read(f"theirs/{output}")
                version = str(layouts.extension(theirs)[3])
                self.ok(*AS, "--sprite-version", version, "-Wno-alpha-lost", *options, name)
                subprocess.run(["mkasset", "-c", "0", output], check=True)
                self.assertEqual(layouts.sprite_layout(self.read(output)), layouts.sprite_layout(theirs))


if __name__ == "__main__":
    harness.main()
