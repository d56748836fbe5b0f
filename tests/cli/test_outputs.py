"""Where outputs go, and the users' files that they must not replace."""
import os
import shutil
import subprocess
import unittest

from PIL import Image

from harness import BIN, TESTDATA, ToolTest, main

SOURCES = TESTDATA / "v1/sources"
NOT_OURS = "Kiln did not write this file"
LEVEL = {"entities": [], "layer": [{"name": "main", "width": 1, "height": 1, "tilesize": 8, "data": [[1]]}]}
TERRAIN = ("terrainc", "-t", "pc", "--height", SOURCES / "height.png", "--color", SOURCES / "colour.png")


class Folders(ToolTest):
    def test_a_folder_that_exists_needs_no_slash(self):
        self.write("l.json", LEVEL)
        self.write("data/a", "a")
        for command, made in (
            (("levelc", "-t", "pc", "l.json"), "l.lvl"),
            (("texconv", "-t", "pc", SOURCES / "colour.png"), "colour.tex"),
            (TERRAIN, "height.terrain"),
            (("kilnpak", "-t", "pc", "data/"), "data.pak"),
            (("kiln", "build", "-t", "pc", "data/"), "data.h"),
            (("kiln", "build", "-t", "pc", self.write("game/kiln.json", {"inputs": "../data"})), "game.pak"),
        ):
            with self.subTest(command[0]):
                os.makedirs(command[0], exist_ok=True)
                self.run_tool(*command, "-o", command[0])
                self.run_tool(*command, "-o", "new/deep/")
                self.assertEqual(self.read(f"{command[0]}/{made}"), self.read(f"new/deep/{made}"))

    def test_a_pack_of_several_needs_a_name(self):
        self.fails("kilnpak", "-t", "pc", "-o", ".", self.write("a", "a"), self.write("b", "b"),
                   says="give -o ./NAME.pak", status=2)

    def test_a_pack_inside_its_own_folder(self):
        for output in ("game.pak", "game.c", "game.S"):
            shutil.rmtree("data", ignore_errors=True)
            self.write("data/a", "a")
            command = ("kilnpak", "-t", "pc", "-MF", "data/game.d", "-o", f"data/{output}", "data")
            self.ok(*command)
            first = self.read(f"data/{output}"), self.read("data/game.d")
            self.ok(*command)
            self.assertEqual((self.read(f"data/{output}"), self.read("data/game.d")), first)
        self.fails("kilnpak", "-t", "pc", "-o", "data/a", "data", says="is also the input")
        self.fails("kilnpak", "-t", "pc", "-MF", "data/a", "-o", "x.pak", "data", says="is also the input")

    def test_equal_tpl_files_are_stored_apart(self):
        """libogc rewrites the one that it opens."""
        self.run_tool("texconv", "-t", "gc", "-o", "a.tpl", SOURCES / "colour.png")
        shutil.copy("a.tpl", "b.tpl")
        self.ok("kilnpak", "-t", "gc", "-o", "x.pak", "a.tpl", "b.tpl", self.write("c", "c"), self.write("d", "c"))
        a, b, c, d = self.dump("x.pak")["entries"]
        self.assertGreaterEqual(b["offset"], a["offset"] + a["size"])
        self.assertEqual(self.read("x.pak")[b["offset"]:][:b["size"]], self.read("a.tpl"))
        self.assertEqual(c["offset"], d["offset"])


class Companions(ToolTest):
    def setUp(self):
        super().setUp()
        self.paint((200, 0, 0))

    def paint(self, colour):
        Image.new("RGB", (8, 8), colour).save("a.png")

    def check(self, command, companion, users_files):
        """Each of the user's files is kept, and the tool's own is replaced."""
        for content in users_files:
            self.write(companion, content)
            self.fails(*command, says=[companion, NOT_OURS])
        os.remove(companion)
        self.run_tool(*command)
        self.paint((0, 90, 200))
        self.run_tool(*command)

    def test_the_header_of_a_pack(self):
        for output in ("assets.s", "assets.S", "assets.c"):
            self.check(("kilnpak", "-t", "pc", "-o", output, "a.png"), "assets.h", ["/* Mine. */\nint x;\n"])
        self.write("assets.h", "/* Written by kilnpak. Do not edit. */\n#ifndef KILNPAK_assets_pak_H\n")
        self.ok("kilnpak", "-t", "pc", "-o", "assets.s", "a.png")

    def test_a_pack_may_change_its_tool(self):
        for tool in ("kilnpak",), ("kiln", "build"), ("kilnpak",):
            self.ok(*tool, "-t", "pc", "-o", "assets.S", "a.png")
            self.assertIn(" ".join(tool).encode(), self.read("assets.h"))
        result = self.run_tool("kiln", "build", "-t", "pc", "-o", "assets.pak", "a.png", status=1)
        self.assertIn("assets.h: error: this file belongs to another pack", result.stderr)

    def test_a_level_shown_into_a_folder(self):
        self.write("l.json", {**LEVEL, "layer": [{**LEVEL["layer"][0], "tilesetName": "a.png"}]})
        command = ("kiln", "build", "-t", "pc", "-o", "game.pak", "l.json")
        self.check(command, "game.h", ["/* Mine. */\n"])
        self.check(("kiln", "show", "game.pak", "--png", "art/"), "art/l.png", [self.read("a.png")])
        self.check(("kiln", "show", "game.pak", "--report", "art/"), "art/l.report.json", ["{}"])
        self.run_tool(*command)
        self.run_tool("kiln", "show", "game.pak", "--size", "4x4", "--png", "art/", "--report", "art/")

    def test_the_header_of_a_tpl(self):
        command = ("texconv", "--as", "gxtexconv", "-i", "a.png", "-o", "art.tpl")
        self.check(command, "art.h", ["#define SPEED 3\n#define LIVES 2\n", "#pragma once\n#define art 0\n"])
        self.write("art.h", "#define old 0\r\n#define older 1\r\n")
        self.run_tool(*command)
        self.assertEqual(self.read("art.h"), b"#define art 0\n")
        os.remove("art.tpl")
        self.write("art.h", "#define IDLE 0\n#define RUNNING 1\n")
        self.fails(*command[:-2], "-oart.tpl", says=NOT_OURS)

    def test_the_palette_of_a_bin(self):
        jasc = "JASC-PAL\r\n0100\r\n1\r\n100 20 30\r\n\r\n"
        self.assertEqual(len(jasc), 32)
        self.check(("texconv", "-t", "n64", "-f", "ci4", "-o", "a.bin", "a.png"), "a.pal", [jasc, bytes(768)])
        os.remove("a.bin")
        self.run_tool("texconv", "-t", "n64", "-f", "ci8", "-o", "a.bin", "a.png")

    def test_the_pictures_of_mksprite(self):
        self.check(("texconv", "--as", "mksprite", "-d", "a.png"), "a.0.png", [self.read("a.png")])

    def test_previews_in_a_folder(self):
        self.check(("texconv", "-t", "pc", "-o", "a.tex", "a.png", "--preview", "art"), "art/a.png", [self.read("a.png")])
        command = ("levelc", "-t", "pc", "-o", "l.lvl", self.write("l.json", LEVEL))
        self.check((*command, "--preview", "shown/"), "shown/l.png", [self.read("a.png")])
        self.write("l.json", {**LEVEL, "layer": [{**LEVEL["layer"][0], "width": 2, "data": [[1, 2]]}]})
        self.run_tool(*command, "--preview", "shown/")
        self.run_tool(*command, "--preview", "a.png")  # named, and so asked for


class Streams(ToolTest):
    def test_standard_input_is_an_input(self):
        with open(self.write("l.json", LEVEL)) as level:
            self.fails("levelc", "-t", "pc", "-o", "l.json", "-", says="also the input '<stdin>'", stdin=level)

    def test_a_project_takes_no_stream(self):
        self.fails("kiln", "build", "-t", "pc", "-o", "x.pak", "-", says="standard input has no name", status=2, input=b"a")
        if os.path.exists("/dev/fd"):
            os.symlink("/dev/stdout", "link")
            self.fails("kiln", "build", "-t", "pc", "-o", "link", self.write("a", "a"), says="cannot be written as", status=2)

    def test_appending_to_an_input(self):
        with open(self.write("a", "a"), "ab") as output:
            result = subprocess.run([BIN / "kilnpak", "-t", "pc", "-o", "-", "a"], stdout=output, stderr=subprocess.PIPE)
        self.assertEqual((result.returncode, self.read("a")), (1, b"a"))

    @unittest.skipUnless(os.path.exists("/dev/fd"), "no /dev/fd")
    def test_a_log_is_appended_to(self):
        os.symlink("/dev/stdout", "link")
        for name in ("/dev/stdout", "/dev/stderr", "/dev/fd/1", "link"):
            with open(self.write("build.log", "before\n"), "ab") as log:
                command = [BIN / "kilnpak", "-t", "pc", "-MF", name, "-o", "x.pak", self.write("a", "a")]
                subprocess.run(command, stdout=log, stderr=log, check=True)
                log.write(b"after\n")
            self.assertEqual(self.read("build.log"), b"before\nx.pak: \\\n  a\n\na:\nafter\n")


if __name__ == "__main__":
    main()
