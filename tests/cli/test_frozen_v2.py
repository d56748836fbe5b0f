"""The two promises for release 2.0: what was written against it works, and what it wrote opens."""
import hashlib
import os
import re
import shutil
import subprocess
import sys

from PIL import Image

from frozen_v2 import PROGRAM, V2, FrozenV2Test
from harness import BIN, BUILD, main

DIGEST = "c0cee82d6cd9170473799aec66444fd99eed668ab19110a0b4470b73524e7241"
WITH_ZLIB = {"libraries": ["-DWITH_ZLIB", "-lz"]}


def seen(printed):
    """The lines that do not depend on how a pack is arranged."""
    return [line for line in printed.decode().splitlines() if line.startswith("seen ")]


def constants(header):
    return set(re.findall(r"#define (\w+) ", header.read_text()))


class Release2(FrozenV2Test):
    def test_nothing_was_edited(self):
        digest = hashlib.sha256()
        for path in sorted(V2.rglob("*")):
            if path.is_file() and path.name not in ("compile_flags.txt", ".clang-format"):
                digest.update(path.relative_to(V2).as_posix().encode() + b"\0" + path.read_bytes())
        self.assertEqual(digest.hexdigest(), DIGEST, "testdata/v2 is frozen: restore it")

    def test_the_program_makes_every_call_as_c_and_as_cpp(self):
        self.compile_library("cc", "lib/runtime/zlib")
        for compiler, *flags in (["cc", "-std=c99"], ["c++", "-std=c++11", "-x", "c++"]):
            with self.subTest(compiler):
                self.link(compiler, PROGRAM, *flags, **WITH_ZLIB)
                self.check_prints_as_it_did(sys.byteorder)

    def test_the_makefile_still_builds_what_the_program_opens(self):
        for order in ("big", "little"):
            os.mkdir(order)
            shutil.copy(V2 / order / "section.pak", order)
        self.make("all", BIN)
        self.assertLessEqual(constants(V2 / "generated/game.h"), constants(self.folder / "game.h"))
        self.compile_library("cc", "lib/runtime/zlib")
        self.link("cc", PROGRAM, "-std=c99", header_folder=".", **WITH_ZLIB)
        self.assertEqual(seen(subprocess.check_output(["./program", sys.byteorder])),
                         seen((V2 / sys.byteorder / "printed.txt").read_bytes()))

    def test_the_stand_ins_keep_their_flags(self):
        self.make("stand-ins", BUILD / "libexec/kiln")
        for name in ("photo.sprite", "walls.sprite", "photo.tpl"):
            self.run_tool("kilndump", f"other/{name}")
        # The one warning of 2.0 that the Makefile does not name.
        self.ok("texconv", "--as", "mksprite", "--libdragon", "trunk", "--tiles", "7,7", "-Wno-tile-count", "sources/photo.png")

    def test_every_pack_shows_one_picture(self):
        for pack in sorted(V2.glob("*/*.pak")):
            if pack.stem != "section":
                with self.subTest(pack.relative_to(V2)):
                    self.ok("kiln", "show", pack, "--level", "cave", "--png", "cave.png")
                    self.check_picture("cave.png", pack.parent / "cave.png")

    def test_kilndump_reads_the_sprites_and_the_sections(self):
        for name in ("ihq", "shq"):
            self.run_tool("kilndump", V2 / f"big/{name}.sprite", "--png", f"{name}.png")
            self.check_picture(f"{name}.png", V2 / f"big/{name}.png")
        for order in ("big", "little"):
            self.assertEqual(self.dump(V2 / order / "section.pak")["sections"], [{"tag": "next", "words": 2, "bytes": 5}])

    def make(self, goal, tools):
        shutil.copytree(V2 / "sources", "sources")
        environment = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
        made = subprocess.run(["make", "-s", "-f", V2 / "Makefile", goal], env=environment, capture_output=True)
        self.assertEqual(made.returncode, 0, made.stderr.decode())

    def check_picture(self, made, frozen):
        with Image.open(made) as first, Image.open(frozen) as second:
            self.assertEqual((first.size, first.convert("RGBA").tobytes()), (second.size, second.convert("RGBA").tobytes()))


if __name__ == "__main__":
    main()
