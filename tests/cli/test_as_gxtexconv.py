"""texconv as gxtexconv: against bytes worked out by hand, and gxtexconv's own where it is on PATH."""
import os
import shutil
import struct
import subprocess
import unittest
from collections import namedtuple

import numpy as np
from PIL import Image

import harness
import layouts
from textures import BLACK, BLUE, CLEAR, RED, WHITE, TextureTest, flat, load, noise

AS = ("texconv", "--as", "gxtexconv")
Header = namedtuple("Header", "height width format texels wrap_s wrap_t minify magnify bias edge "
                              "min_lod max_lod")


def headers(tpl):
    (count,) = struct.unpack_from(">I", tpl, 4)
    return [Header(*struct.unpack_from(">HH6If3B", tpl, image))
            for image, _ in struct.iter_unpack(">II", tpl[12:12 + 8 * count])]


def palette_header(tpl, index=0):
    """The number of entries, their format and their offset."""
    return struct.unpack_from(">HxxII", tpl, struct.unpack_from(">I", tpl, 16 + 8 * index)[0])


class TplTest(TextureTest):
    def one(self, keys=""):
        self.ok(*AS, "-i", "in.png", *keys.split())
        return self.read("in.tpl")

    def shown(self, keys=""):
        self.one(keys)
        self.run_tool("kilndump", "in.tpl", "--png", "shown.png")
        return load("shown.png")

    def script(self, text):
        self.ok(*AS, "-s", self.write("a.scf", text))
        return self.read("a.tpl")

    def refused(self, text, says):
        self.write("a.h", "an earlier header")
        self.fails(*AS, "-s", self.write("a.scf", text), "-o", "a.tpl", "-d", "a.d", says=says)


class Images(TplTest):
    def test_a_whole_file(self):
        self.picture([[RED, BLUE, WHITE]])
        tpl = self.one("colfmt=4")
        self.assertEqual(tpl[:70].hex(), bytes.fromhex(
            "0020af30 00000001 0000000c 00000014 00000000 0001 0003 00000004 00000040"
            "00000000 00000000 00000001 00000001 00000000 00000000 0000000000000000"
            "f800 001f ffff").hex())
        self.assertEqual((len(tpl), self.read("in.h")), (96, b"#define in 0\n"))

    def test_formats_by_number_and_name(self):
        self.picture(noise(8, 8))
        self.assertEqual(headers(self.one())[0].format, 6)
        for code, name in enumerate("I4 I8 IA4 IA8 RGB565 RGB5A3 RGBA8 - CI4 CI8 CI14 - - - CMPR".split()):
            if name != "-":
                self.assertEqual(headers(self.one(f"colfmt={code}"))[0].format, code)
                self.assertEqual(self.one(f"COLFMT={name}"), self.one(f"colfmt={code}"))
        for keys, expected in (("", 1), ("palfmt=0", 0), ("palfmt=2", 2), ("palfmt=rgb5a3", 2)):
            self.assertEqual(palette_header(self.one(f"colfmt=8 {keys}")), (16, expected, 128))

    def test_alpha_is_kept(self):
        pixels = np.tile([[RED, CLEAR]], (8, 4, 1))
        self.picture(pixels)
        for keys in ("colfmt=14", "colfmt=8", "colfmt=9 palfmt=2"):
            self.assertSame(self.shown(keys)[..., 3], pixels[..., 3])
        self.warns(*AS, *"-i in.png colfmt=8 palfmt=1".split(), says="-Walpha-lost")

    def test_intensity_is_the_mean_whatever_the_alpha(self):
        self.picture([[(30, 60, 120, 70), WHITE]])
        self.assertEqual(list(self.one("colfmt=1")[64:66]), [70, 255])
        self.picture([[(255, 255, 255, 0)]])
        self.warns(*AS, *"-i in.png colfmt=0".split(), says="-Walpha-lost")

    def test_levels(self):
        self.picture(noise(32, 16))
        for keys, size, minify, lods, texel_bytes in (
                ("colfmt=4 mipmap=yes", (16, 32), 5, (0, 5), 1024 + 256 + 64 + 3 * 32),
                ("colfmt=14 maxlod=4 mipmap=yes", (16, 32), 5, (0, 4), 256 + 64 + 3 * 32),
                ("colfmt=4 mipmap=yes minlod=1 maxlod=2 remaplod=3", (8, 16), 5, (3, 4), 256 + 64),
                ("colfmt=4 mipmap=yes minlod=2 maxlod=2", (4, 8), 1, (0, 0), 64)):
            tpl = self.one(keys)
            (header,) = headers(tpl)
            self.assertEqual((header[:2], header.minify, header[-2:], len(tpl) - 64),
                             (size, minify, lods, texel_bytes), keys)
        for keys, says in (("minlod=3 maxlod=2", "in order"), ("maxlod=6", "levels 0 to 5"),
                           ("maxlod=5 remaplod=6", "limit of 10"),
                           ("maxlod=1 xsize=24 ysize=16", "power of two")):
            self.refused(f"<filepath=in.png mipmap=yes {keys} />", ["a.scf:1:1: error", says])
        for keys, says in (("maxlod=2", "without mipmap=yes"), ("xsize=8", "both xsize and ysize"),
                           ("mipmap=yes width=24 height=8", "no mipmaps")):
            self.warns(*AS, "-i", "in.png", *keys.split(), says=[says, "-Wno-effect"])

    def test_resizing_clamps_at_the_edges_and_ignores_hidden_colour(self):
        self.picture([[BLACK, WHITE]])
        self.assertSame(self.shown("width=4 height=1")[0, :, 0], [0, 64, 191, 255])
        self.picture([[RED, (0, 255, 0, 0)]])
        self.assertSame(self.shown("xsize=1 ysize=1"), [[(255, 0, 0, 128)]])
        source = Image.open(self.picture(noise(37, 11)))
        for size in ((8, 32), (64, 4), (36, 12)):
            expected = np.array(source.resize(size, Image.Resampling.BILINEAR))
            self.assertLessEqual(abs(self.shown("xsize=%d ysize=%d" % size) - expected).max(), 1)

    def test_a_side_over_the_limit(self):
        self.picture(flat(1025, 1, RED))
        self.refused("<filepath=in.png/>", "texture of 1025x1 is over the GX's limit")
        self.assertEqual(headers(self.one("xsize=1024 ysize=1"))[0].width, 1024)


class Scripts(TplTest):
    def setUp(self):
        super().setUp()
        self.picture(noise(8, 4))

    def test_entries_are_independent_and_in_order(self):
        os.makedirs("art/sub dir")
        self.picture(flat(4, 4, RED), "art/sub dir/red.png")
        self.write("art/t.scf", '<filepath="../in.png" id=small xsize=4 ysize=2 colfmt=4/>\n'
                   '<filepath=../in.png id="whole" /><filepath="sub dir\\red.png" id=red colfmt=8 />')
        self.ok(*AS, "-s", "art/t.scf")
        tpl = self.read("art/t.tpl")
        self.assertEqual([header[:4] for header in headers(tpl)],
                         [(2, 4, 4, 192), (4, 8, 6, 224), (4, 4, 8, 352)])
        self.assertEqual((palette_header(tpl, 2), tpl[384:386]), ((16, 1, 384), b"\xf8\x00"))
        self.assertEqual(self.read("art/t.h"), b"#define small 0\n#define whole 1\n#define red 2\n")

    def test_ways_of_writing_one_entry(self):
        plain = '<filepath="in.png" id="a" colfmt=4 />'
        expected = self.script(plain)
        for text in ("\ufeff" + plain, plain.encode("utf-16"), f"# <filepath=no.png />\r{plain}\r\n",
                     '<\n FilePath = in".png"\r\n\tcolfmt=6 ID=a\nCOLFMT =4 xsize=-1 mipmap=no\n/>',
                     f'<?xml version="1.0"?>\n<all>\n<!-- <filepath=no.png /> -->{plain}\nwords\n</all>'):
            self.assertEqual(self.script(text), expected, text)
        self.script("<filepath=in.png />")
        self.assertEqual(self.read("a.h"), b"")

    def test_what_is_skipped_is_said(self):
        self.write("a.scf", "<filepath=in.png colfmr=4 />\r\n  filepath=in.png />")
        self.warns(*AS, "-s", "a.scf", "colfmt=4", says=[
            "a.scf:1:18: warning: the key 'colfmr' means nothing; did you mean 'colfmt'",
            "a.scf:2:3: warning: this text is outside", "'colfmt=4' does nothing with -s"])
        self.fails(*AS, "-s", "a.scf", "-Werror", says="colfmr")
        self.ok(*AS, "-s", "a.scf", "-Wno-no-effect")

    def test_bad_scripts(self):
        for text, says in (("# nothing", "no entries"), ("\n <id=a />", "a.scf:2:2: error: this entry names no"),
                           ("<filepath=in.png>", "does not end in '/>'"), ("<filepath=in.png", "'/>'"),
                           ("<filepath=in.png\n<filepath=in.png />", "a.scf:1:1"),
                           ('<filepath="in.png />', "a.scf:1:11: error: this quote"), ("<!-- a", "'-->'"),
                           ("<filepath=no.png />", "a.scf:1:1: error: cannot read 'no.png'"),
                           ("<filepath=in.png/>\0", "zero byte"), ("<filepath=in.png/>" * 65536, "over 65535"),
                           ("<filepath=in.png id=a-b/>\n<filepath=in.png id=a_b/>", "id on line 1")):
            self.refused(text, says)
        for pair in ("colfmt=7", "colfmt", "palfmt=3", "mipmap=true", "maxlod=11", "xsize=0"):
            self.refused(f"<filepath=in.png {pair} />", f"a.scf:1:18: error: {pair.split('=')[0]} takes")

    def test_awkward_ids_compile(self):
        ids = {"a__b": "a__b", "my-id": "my_id", "2d": "tex_2d", "switch": "tex_switch",
               "x */ y\\": "x_y_", "defined": "tex_defined", "caf\u00e9": "caf_"}
        self.write("a.scf", "".join(f'<filepath=in.png id="{id}" />\n' for id in ids))
        self.warns(*AS, "-s", "a.scf", says=["calls it my_id", "-Wrenamed-id"])
        checks = [f'_Static_assert({name} == {i}, "");\n' for i, name in enumerate(ids.values())]
        self.write("a.c", '#include "a.h"\n' * 2 + "".join(checks))
        subprocess.run(["cc", "-std=c11", "-pedantic", "-Werror", "-fsyntax-only", "a.c"], check=True)


class CommandLine(TplTest):
    def test_default_names(self):
        os.mkdir("v1.0")
        self.picture(noise(4, 4), "v1.0/my-wall.old.png")
        self.ok(*AS, "-i", "./v1.0/my-wall.old.png")
        self.assertEqual(self.read("v1.0/my-wall.h"), b"#define my_wall 0\n")
        self.ok(*AS, "-i", "v1.0/my-wall.old.png", "-o", "v1.0/a.b.tpl")
        self.assertEqual(self.read("v1.0/a.b.h"), b"#define a 0\n")

    def test_bad_usage(self):
        self.assertIn(b"-s SCRIPT.scf", self.run_tool(*AS).stdout)
        for line, says in (("-o a.tpl", "either"), ("-i a -s b", "either"), ("-i a -x", "unknown option"),
                           ("-i a b.png", "KEY=VALUE"), ("-i a colfmt=7", "14 (CMPR)"),
                           ("-i a filepath=b", "for scripts"), ("-i a -o -", "header")):
            self.fails(*AS, *line.split(), says=says, status=2)

    def test_a_devkitppc_rule_follows_awkward_file_names(self):
        picture = "textures/a b#$:c.png"
        self.write("textures/art.scf", '<filepath="a b#$:c.png" id="art" colfmt=4 />')
        self.picture(flat(4, 4, RED), picture)
        self.write("build/Makefile", "export PATH := $(CURDIR)/../sdk:$(PATH)\nall: art.tpl\n"
                   "VPATH = $(CURDIR)/../textures\nDEPSDIR = $(CURDIR)\n"
                   "%.tpl : %.scf\n\t@gxtexconv -s $< -d $(DEPSDIR)/$*.d -o $@\n-include art.d\n")
        os.chmod(self.write("sdk/gxtexconv", "#!/bin/sh\nexit 1\n"), 0o755)
        path = f"{harness.BUILD / 'libexec/kiln'}{os.pathsep}{os.defpath}"

        def make(*arguments):
            return subprocess.run(["make", "-sC", "build", f"PATH={path}", *arguments]).returncode

        self.assertEqual((make(), make("-q")), (0, 0))
        self.assertEqual(self.read("build/art.h"), b"#define art 0\n")
        for name, time in (("textures/art.scf", 1), ("build/art.tpl", 2)):
            os.utime(name, (time, time))
        self.picture(flat(4, 4, BLUE), picture)
        self.assertEqual((make("-q"), make()), (1, 0))
        self.assertEqual(self.read("build/art.tpl")[64:66], b"\x00\x1f")
        os.rename(picture, "textures/b.png")
        self.write("textures/art.scf", "<filepath=b.png />")
        self.assertEqual(make(), 0)


@unittest.skipUnless(shutil.which("gxtexconv"), "gxtexconv is not on PATH")
class Peer(TplTest):
    def test_headers_are_gxtexconv_s(self):
        self.picture(noise(32, 16))
        self.picture(noise(24, 16), "wide.png")
        entries = [f"filepath=in.png colfmt={code}" for code in (0, 1, 2, 3, 4, 5, 6, 9, 14)] + [
            "filepath=wide.png", "filepath=wide.png xsize=16 ysize=8",
            "filepath=in.png colfmt=4 mipmap=yes minlod=1 maxlod=2 remaplod=2",
            "filepath=in.png colfmt=9 palfmt=2 mipmap=yes maxlod=1"]
        scripts = [f"<{entry} id=a />" for entry in entries]
        scripts.append("".join(f"<filepath=in.png id=n{code} colfmt={code} />\n" for code in (14, 6, 4)))
        for text in scripts:
            with self.subTest(text):
                ours = self.script(text)
                subprocess.run(["gxtexconv", "-s", "./a.scf", "-o", "b.tpl"], check=True, capture_output=True)
                self.assertEqual(self.read("a.h"), self.read("b.h"))
                # An 8-bit image's spare row of blocks moves gxtexconv's palette.
                end = 2 * (64 + 8) if "colfmt=9" in text else None
                self.assertEqual(layouts.tpl_layout(ours)[:end], layouts.tpl_layout(self.read("b.tpl"))[:end])


if __name__ == "__main__":
    harness.main()
