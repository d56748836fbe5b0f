"""kiln.mk and the CMake functions: what they make again, and where they leave their own files."""
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from harness import BIN, ROOT, TESTDATA, ToolTest, main

SOURCES = TESTDATA / "v1/sources"
LEVEL = {"entities": [], "layer": [
    {"name": "main", "width": 1, "height": 1, "tilesize": 1, "tilesetName": "sheet.png", "data": [[1]]}]}
OUTPUTS = {"a.lvl", "ui/b.tex", "c.tex", "d.terrain", "all.pak"}

MAKEFILE = f"""
KILN_TARGET := n64
KILN_OUT := filesystem
KILN_ENTITIES := entities.json
KILN_PACKS := filesystem/all.pak assets.S
KILN_BIN := {BIN}/
include {ROOT}/docs/example/kiln.mk

all: filesystem/all.pak $(KILN_WORK)/entities.h
filesystem/all.pak assets.S: $(addprefix filesystem/,a.lvl ui/b.tex c.tex d.terrain)
filesystem/d.terrain: {SOURCES}/height.png {SOURCES}/colour.png
filesystem/ui/b.tex: TEXCONV_FLAGS += $(B_FLAGS)
"""


class Projects(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("assets/a.json", LEVEL)
        for name in ("ui/b", "c"):
            self.write(f"assets/{name}.png", (SOURCES / "colour.png").read_bytes())
        shutil.copy(SOURCES / "entities.json", ".")
        self.write("Makefile", MAKEFILE)

    def command(self, *words):
        time.sleep(0.02)  # past the file system's tick
        result = subprocess.run(list(map(str, words)), capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, f"{words}\n{result.stdout}{result.stderr}")

    def times(self):
        files = (path for path in Path("filesystem").rglob("*") if path.is_file())
        return {path.relative_to("filesystem").as_posix(): path.stat().st_mtime_ns for path in files}

    def made_by(self, *words):
        before = self.times()
        self.command("make", "-j2", *words)
        self.command("make", "-q", *words)
        return {name for name, made in self.times().items() if before.get(name) != made}

    def test_only_assets_go_into_the_output_folder(self):
        self.assertEqual(self.made_by("BUILD_DIR=build"), OUTPUTS)
        self.assertIn(b"KILN_SCHEMA_HASH", self.read("build/kiln/filesystem/entities.h"))
        self.assertEqual(self.made_by("BUILD_DIR=build", "filesystem/entities.h"), {"entities.h"})

    def test_a_change_of_flags_makes_just_what_it_touches(self):
        self.assertEqual(self.made_by(), OUTPUTS)
        for setting, touched in (
            ("B_FLAGS=-f  'rgba32'", {"ui/b.tex"}),
            ("TEXCONV_FLAGS=-f rgba16", {"ui/b.tex", "c.tex"}),
            ("LEVELC_FLAGS=--root assets", {"a.lvl"}),
            ("TERRAINC_FLAGS=-v", {"d.terrain"}),
            ("KILNPAK_FLAGS=--compress lz4", set()),
            ("KILN_TARGET=gc", OUTPUTS),
        ):
            with self.subTest(setting):
                self.assertEqual(self.made_by(setting), touched | {"all.pak"})
                self.assertEqual(self.made_by(), touched | {"all.pak"})

    def test_other_entities_make_the_header_again(self):
        os.utime(self.write("old.c", "KILN_ENTITY(CRATE)\nKILN_SETTING(weight, int)\n"), (1, 1))
        self.made_by("filesystem/entities.h")
        self.made_by("filesystem/entities.h", "KILN_ENTITIES=old.c")
        self.assertIn(b"KILN_SETTING_WEIGHT", self.read("filesystem/entities.h"))

    def test_a_file_taken_off_the_list_leaves_the_pack(self):
        self.made_by()
        time.sleep(0.02)
        self.write("Makefile", MAKEFILE.replace(" c.tex", ""))
        self.assertEqual(self.made_by(), {"all.pak", "d.terrain"})
        self.assertEqual(len(self.dump("filesystem/all.pak")["entries"]), 3)

    def test_a_source_that_goes_leaves_a_wildcards_pack(self):
        self.write("Makefile", MAKEFILE.replace("c.tex", "$(patsubst assets/%.png,%.tex,$(wildcard assets/*.png))"))
        self.write("assets/c.old copy.txt", "")
        self.made_by()
        os.remove("assets/c.png")
        self.assertEqual(self.made_by(), {"all.pak"})
        self.assertEqual(len(self.dump("filesystem/all.pak")["entries"]), 3)

    def test_a_terrain_given_other_maps(self):
        self.made_by()
        first = self.read("filesystem/d.terrain")
        time.sleep(0.02)
        self.write("Makefile", MAKEFILE.replace("/colour.png", "/height.png"))
        self.made_by()
        self.assertNotEqual(self.read("filesystem/d.terrain"), first)

    def test_a_sheet_that_comes_later(self):
        self.made_by()
        os.utime(shutil.copy("assets/c.png", "sheet.png"), (1, 1))
        self.assertEqual(self.made_by(), {"a.lvl", "all.pak"})

    def test_a_capital_s_is_assembled(self):
        self.made_by("assets.h")
        self.command("cc", "-c", "assets.S")

    def check_cmake(self, generator):
        self.write("main.c", '#include "assets.h"\nint main(void) { return assets_pak[0] != 75; }\n')
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.20)
            project(game C ASM)
            include({ROOT}/cmd/install/kiln-assets.cmake)
            add_executable(game main.c)
            kiln_add_level(game a.lvl assets/a.json)
            kiln_add_texture(game c.tex assets/c.png OPTIONS -f ${{FORMAT}})
            kiln_add_pack(game assets.S a.lvl c.tex)
        """)
        for texels in ("rgba32", "ci8"):
            self.command("cmake", "-G", generator, "-B", "built", "-DKILN_TARGET=pc", f"-DFORMAT={texels}",
                         f"-DCMAKE_PROGRAM_PATH={BIN}")
            self.command("cmake", "--build", "built")
            self.assertEqual(self.dump("built/c.tex")["format"], texels)
        self.command("built/game")
        settled = os.stat("built/a.lvl").st_mtime_ns
        self.command("cmake", "--build", "built")
        self.assertEqual(os.stat("built/a.lvl").st_mtime_ns, settled)
        shutil.copy("assets/c.png", "assets/sheet.png")
        self.command("cmake", "--build", "built")
        self.assertNotEqual(os.stat("built/a.lvl").st_mtime_ns, settled)

    def test_cmake_with_make(self):
        self.check_cmake("Unix Makefiles")

    @unittest.skipUnless(shutil.which("ninja"), "ninja is not installed")
    def test_cmake_with_ninja(self):
        self.check_cmake("Ninja")


if __name__ == "__main__":
    main()
