"""Choosing a libdragon, and handing work over to one, with small scripts in place of its tools."""
import os
import shutil
import signal
import subprocess
from pathlib import Path

import layouts
from harness import BIN, main
from PIL import Image
from textures import BLUE, RED, TextureTest, flat, load, noise

AS = ("texconv", "--as", "mksprite")
CI4, RGBA16, I4, I8 = 8, 2, 16, 17
BRANCHES = {"2024": (4, RGBA16, b"DCA3"), "trunk": (4, CI4, b"DCA3"), "preview": (6, CI4, b"DCA5")}
TEXTS = {"2024": "DCA3", "trunk": "DCA3 IHQ: found transparent pixels", "preview": "DCA5"}
LOGS = 'for each in "$@"; do echo "$each"; done >> "$N64_INST/log"\n'


class SdkTest(TextureTest):
    def setUp(self):
        super().setUp()
        self.picture(flat(8, 2, RED))
        os.makedirs("my sdk/bin")
        os.mkdir("scratch")
        self.environment = os.environ | {"N64_INST": str(self.folder / "my sdk"), "TMPDIR": str(self.folder / "scratch")}

    def program(self, name, body):
        os.chmod(self.write(f"my sdk/bin/{name}", f"#!/bin/sh\n{body}\n"), 0o755)

    def mksprite(self, line, status=0, **options):
        return self.run_tool(*AS, *line.split(), status=status, env=self.environment, **options)

    def kind(self, line=""):
        """The version, format and wrapper that a picture of one colour gets."""
        self.mksprite(f"{line} -c 0 in.png")
        plain = self.read("in.sprite")
        self.mksprite(f"{line} in.png")
        return layouts.extension(plain)[3], plain[5] & 0x1F, self.read("in.sprite")[:4]

    def plain_kind(self, *options):
        self.ok("texconv", "-t", "n64", "--compress", "lz4", *options, "-o", "a.sprite", "in.png", env=self.environment)
        return self.dump("a.sprite")["version"], self.read("a.sprite")[:4]


class Choosing(SdkTest):
    def test_the_option(self):
        self.program("mksprite", "# DCA3")
        for name, kind in BRANCHES.items():
            self.assertEqual(self.kind(f"--libdragon {name}"), kind)
            self.assertEqual(self.plain_kind("--libdragon", name), kind[::2])
        self.assertEqual(self.kind("--libdragon trunk --sprite-version 4"), BRANCHES["trunk"])
        self.assertIn("takes sprites of version 4", self.mksprite("--libdragon trunk --sprite-version 6 in.png", 2).stderr)
        self.assertIn("not 'stable'", self.mksprite("--libdragon stable in.png", 2).stderr)
        self.fails("texconv", "-t", "n64", "--libdragon", "trunk", "-o", "a.tex", "in.png", says=".sprite", status=2)

    def test_the_sdk_is_known_by_the_text_of_its_mksprite(self):
        self.assertEqual(self.kind(), BRANCHES["preview"])
        for name, kind in BRANCHES.items():
            self.program("mksprite", f"exit 1 # {TEXTS[name]}")
            self.assertEqual((self.kind(), self.plain_kind()), (kind, kind[::2]))
            self.assertIn(f"is --libdragon {name}", self.mksprite("-v in.png").stderr)

    def test_a_text_is_found_wherever_it_lies(self):
        """The program is read 16 KiB at a time, and may end with the text."""
        self.program("mksprite", "")
        for start in range(16384 - len(TEXTS["trunk"]), 16385, 3):
            self.write("my sdk/bin/mksprite", "#!/bin/sh\nexit 1 # Q3".ljust(start) + "DCA3 IHQ: found transparent")
            self.assertIn("is --libdragon trunk", self.mksprite("-v in.png").stderr, start)

    def test_or_by_what_it_makes(self):
        for name, kind in BRANCHES.items():
            self.picture(flat(8, 1, RED), "probe.png")
            self.mksprite(f"--libdragon {name} -c 0 probe.png")
            self.program("mksprite", f"cat '{self.folder}/probe.sprite'")
            self.assertEqual(self.kind(), kind)

    def test_the_version_and_its_variable_come_before_the_sdk(self):
        self.program("mksprite", f"# {TEXTS['trunk']}")
        self.assertEqual(self.kind("--sprite-version 4"), BRANCHES["2024"])
        self.environment["KILN_SPRITE_VERSION"] = "6"
        self.assertEqual((self.kind(), self.plain_kind()), (BRANCHES["preview"], (6, b"DCA5")))
        self.environment |= {"KILN_SPRITE_VERSION": "4", "N64_INST": ""}
        self.assertEqual((self.plain_kind(), self.plain_kind("--libdragon", "preview")), ((4, b"DCA3"), (6, b"DCA5")))

    def test_shq_for_a_trunk_gets_a_warning(self):
        for text, option, warns in (("DCA3", "", True), ("DCA3 SHQ", "", False), (TEXTS["trunk"], "", True), ("DCA5", "", False),
                                    ("DCA5 SHQ", "--libdragon trunk", True), ("DCA3", "--libdragon preview", False)):
            self.program("mksprite", f"exit 1 # {text}")
            plain = self.run_tool("texconv", *f"-t n64 {option} -f shq -o a.sprite in.png".split(), env=self.environment)
            for result in plain, self.mksprite(f"{option} -f SHQ in.png"):
                self.assertEqual("-Wtrunk-shq" in result.stderr, warns, (text, option))

    def test_the_window_is_the_branchs(self):
        for size, name, code in ((8, "2024", 3), (50, "2024", 2), (300, "2024", 1), (300, "trunk", 5), (100, "trunk", 0)):
            self.picture(noise(size, size))
            self.mksprite(f"--libdragon {name} -f RGBA16 in.png")
            self.assertEqual(self.read("in.sprite")[7], code, (size, name))

    def test_ignoring_tmem(self):
        self.picture(noise(128, 64))
        self.assertEqual(self.mksprite("--ignore-tmem -m BOX -f RGBA16 in.png").stderr, "")
        self.assertEqual(([level["width"] for level in self.dump("in.sprite")["levels"]]), [128, 64, 32, 16, 8])
        self.mksprite("-f IHQ in.png", 1)
        self.mksprite("--ignore-tmem -f IHQ in.png")
        self.assertFalse(self.dump("in.sprite")["fits_tmem"])

    def test_tiles_that_mksprite_takes_pass_with_a_warning(self):
        self.assertIn("-Wtile-count", self.mksprite("--libdragon trunk -c 0 --tiles 3,2 in.png").stderr)
        self.assertEqual(tuple(self.read("in.sprite")[6:8]), (2, 1))

    def test_close_greys_follow_a_branch_that_is_named(self):
        Image.frombytes("L", (4, 1), bytes([100, 101, 102, 103])).save("in.png")
        self.assertEqual((self.kind("--sprite-version 4")[1], self.kind("--libdragon 2024")[1]), (I8, I4))
        self.assertIn("-Wgreys-merged", self.mksprite("--libdragon 2024 in.png").stderr)

    def test_kilndump_shows_tiles_where_the_source_had_them(self):
        self.picture([[RED] * 2 + [BLUE] * 4, [BLUE] * 4 + [RED] * 2])
        self.mksprite("--tiles 2,1 in.png")
        self.run_tool("kilndump", "in.sprite", "--png", "out.png")
        self.assertEqual(load("out.png").tolist(), load("in.png").tolist())


class HandingOver(SdkTest):
    def log(self):
        return self.read("my sdk/log").decode().splitlines()

    def test_mkasset_compresses_our_texels(self):
        self.program("mkasset", LOGS + '{ printf DCA3; cat "$7"; } > "$6/new" && mv "$6/new" "$7"')
        self.mksprite("--libdragon preview -c 0 in.png")
        plain = self.read("in.sprite")
        self.mksprite("--libdragon preview -c 3 in.png")
        self.assertEqual((self.read("in.sprite"), self.log()[:4]), (b"DCA3" + plain, ["-c", "3", "-w", "256"]))
        self.assertEqual(self.mksprite("--libdragon preview -c 2", input=self.read("in.png")).stdout, b"DCA3" + plain)
        self.assertEqual(os.listdir("scratch"), [])

    def test_a_failing_mkasset_loses_nothing(self):
        self.write("in.sprite", "an earlier output")
        for body, says in (("echo no room >&2; exit 3", "failed with status 3: no room"), ("", "did not compress"),
                           ("kill -9 $$", "status 137")):
            self.program("mkasset", body)
            self.fails(*AS, "-c", "2", "in.png", says=says, env=self.environment)

    def test_only_the_files_that_we_do_not_make_go_to_mksprite(self):
        odd = self.picture(flat(2, 2, RED), "it's $(a) b.nv12.png")
        self.program("mksprite", f"{LOGS} echo careful >&2 # DCA3")
        result = self.run_tool(*AS, "-Werror", "-D", "NONE", "in.png", odd, "--libdragon", "trunk", "-L", "80", "b.png", env=self.environment)
        self.assertEqual(self.log(), ["-D", "NONE", odd, "-L", "80", "b.png"])
        self.assertRegex(result.stderr, "(?s)note: the format NV12 is left to .*mksprite: careful")
        self.assertTrue(Path("in.sprite").exists())

    def test_an_unknown_option_or_value_takes_the_whole_command(self):
        self.program("mksprite", f"{LOGS} echo theirs > in.sprite # DCA3")
        for line in ("-v --novel 3 -o . in.png", "-f BC7 in.png", "in.png -D BLUE_NOISE"):
            self.write("my sdk/log", "")
            self.write("in.sprite", "an earlier output")
            self.assertIn("is left to", self.mksprite(f"--sprite-version 4 {line}").stderr)
            self.assertEqual((self.log(), self.read("in.sprite")), (line.split(), b"theirs\n"))
        self.assertEqual(sorted(os.listdir()), ["in.png", "in.sprite", "my sdk", "scratch"])

    def test_pipes_pass_through(self):
        self.program("mksprite", "cat # DCA3")
        for line in ("--novel", "-f YUV16", "--novel --detail in.png"):
            self.assertEqual(self.mksprite(line, input=self.read("in.png")).stdout, self.read("in.png"))

    def test_a_failing_mksprite_loses_nothing(self):
        self.write("out/in.sprite", "an earlier output")
        self.picture(flat(2, 2, RED), "new.png")
        self.program("mksprite", "echo half | tee out/in.sprite > out/new.sprite; echo bad flag >&2; exit 1 # DCA3")
        self.fails(*AS, *"--novel -o out in.png new.png".split(), says="status 1: bad flag", env=self.environment)

    def test_an_interrupted_mksprite_loses_nothing(self):
        self.write("out/in.sprite", "an earlier output")
        self.program("mksprite", "echo half > out/in.sprite; kill -INT $PPID $$; echo whole > out/in.sprite # DCA3")
        # A suite that runs in the background starts with the signal ignored.
        result = subprocess.run([BIN / "texconv", *AS[1:], "--novel", "-o", "out", "in.png"], env=self.environment,
                                capture_output=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertEqual((result.returncode, os.listdir("out")), (-signal.SIGINT, ["in.sprite"]))
        self.assertEqual(self.read("out/in.sprite"), b"an earlier output")

    def test_kiln_never_runs_itself(self):
        self.program("mkasset", "# DCA3")
        stand_in = Path("my sdk/bin/mksprite")
        for put in (os.symlink, shutil.copy):
            put(BIN / "texconv", stand_in)
            self.assertIn("is Kiln itself", self.mksprite("-f YUV16 in.png", 1).stderr)
            self.assertEqual(self.kind()[0], 4)
            stand_in.unlink()
        self.program("mksprite", f"{LOGS} exec '{BIN}/texconv' --as mksprite \"$@\"")
        self.assertIn("is Kiln itself", self.mksprite("-f YUV16 in.png", 1).stderr)
        self.assertEqual(self.log().count("YUV16"), 1)


if __name__ == "__main__":
    main()
