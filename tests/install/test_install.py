"""Kiln in other people's projects: from its packages, and through FetchContent."""
import glob
import os
import re
import shutil
import subprocess
import unittest

from harness import BIN, BUILD, ROOT, SANITIZED, ToolTest, main
from starter import differences, picture

TOOLS = ("levelc", "texconv", "terrainc", "kilnpak", "kilndump")

GAME = """
#include <stdio.h>
#include "assets.h"
#include "entities.h"
#include "kiln.h"

int main(void) {
    kiln_pack pack;
    kiln_level level;
    kiln_texture tiles;
    kiln_terrain island;
    if (kiln_pack_open(&pack, assets_pak, sizeof assets_pak) != KILN_OK) return 1;
    const kiln_pack_entry *entry = kiln_pack_find(&pack, "level.lvl");
    if (kiln_level_open(&level, kiln_pack_data(&pack, entry), entry->stored_size) != KILN_OK) return 2;
    entry = kiln_pack_find(&pack, "tiles.tex");
    if (kiln_texture_open(&tiles, kiln_pack_data(&pack, entry), entry->stored_size) != KILN_OK) return 3;
    entry = kiln_pack_find(&pack, "island.terrain");
    if (kiln_terrain_open(&island, kiln_pack_data(&pack, entry), entry->stored_size) != KILN_OK) return 4;
    printf("%d layers, %d tiles, %d wide, player %d", (int)level.layer_count, (int)tiles.tile_count,
           (int)island.width, level.entities[0].type == KILN_ENTITY_PLAYER);
    return 0;
}
"""
LOADED = "5 layers, 16 tiles, 512 wide, player 1"

CMAKE_GAME = """
cmake_minimum_required(VERSION 3.20)
project(game C)
%s
add_executable(game main.c)
target_link_libraries(game PRIVATE kiln::runtime)
kiln_add_entity_header(game entities.h entities)
kiln_add_level(game level.lvl assets/level.json ENTITIES entities)
kiln_add_texture(game tiles.tex assets/tiles.png OPTIONS -f ci4 --tile 64x64)
kiln_add_terrain(game island.terrain assets/height.gif assets/colour.gif)
kiln_add_pack(game assets.c level.lvl tiles.tex island.terrain)
"""

MAKE_GAME = """
KILN_TARGET := pc
KILN_ENTITIES := entities
KILN_PACKS := build/pc/assets.c
include $(shell pkg-config --variable=rules kiln)

game: main.c build/pc/assets.h build/pc/assets.c build/pc/entities.h
\t$(CC) -Ibuild/pc -o $@ $(filter %.c,$^) $(shell pkg-config --cflags --libs kiln)
build/pc/assets.c: build/pc/level.lvl build/pc/tiles.tex build/pc/island.terrain
build/pc/tiles.tex: TEXCONV_FLAGS := --tile 64x64
build/pc/island.terrain: assets/height.gif assets/colour.gif
"""


@unittest.skipIf(SANITIZED, "the plain build covers it")
class Projects(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "docs/example/assets", "game/assets")
        shutil.copytree(ROOT / "docs/example/src/entities", "game/entities")
        self.write("game/main.c", GAME)

    def command(self, *words, **variables):
        environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        result = subprocess.run(list(map(str, words)), capture_output=True, text=True, env=environment)
        self.assertEqual(result.returncode, 0, f"{words}\n{result.stdout}{result.stderr}")
        return result.stdout

    def install_from_package(self, generator):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder / "out")
        os.mkdir("root")
        if generator == "DEB":
            (package,) = glob.glob("out/*.deb")
            self.assertIn("libcjson1", self.command("dpkg-deb", "--field", package, "Depends"))
            self.command("dpkg-deb", "--extract", package, "root")
        else:
            self.command("tar", "-xf", *glob.glob("out/*.tar.gz"), "-C", "root")
        (prefix,) = (self.folder / "root").iterdir()
        return prefix

    def build_with_cmake(self, preamble, *options, **variables):
        self.write("game/CMakeLists.txt", CMAKE_GAME % preamble)
        self.command("cmake", "-S", "game", "-B", "built", *options, **variables)
        self.command("cmake", "--build", "built", "-j2")

    def test_the_archive_with_cmake(self):
        prefix = self.install_from_package("TGZ")
        self.build_with_cmake("find_package(Kiln 1 REQUIRED)", "-DKILN_TARGET=pc", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertEqual(self.command("built/game"), LOADED)

        texture_time = os.stat("built/tiles.tex").st_mtime_ns
        with open("game/entities/prop.c", "a") as source:
            source.write("KILN_SETTING(weight, int = 3)\n")
        self.command("cmake", "--build", "built")
        self.assertEqual(self.dump("built/level.lvl")["entities"][1]["settings"]["weight"], 3)
        self.assertEqual(os.stat("built/tiles.tex").st_mtime_ns, texture_time)

    @unittest.skipUnless(shutil.which("sdl2-config"), "SDL2 is not installed")
    def test_a_new_game_from_the_package_and_then_from_the_archive(self):
        generators = ("DEB", "TGZ") if shutil.which("dpkg-shlibdeps") else ("TGZ",)
        for generator in generators:
            path = f"{self.install_from_package(generator)}/bin:{os.environ['PATH']}"
            self.command("sh", "-c", "[ -d fox ] || kiln new fox", PATH=path)
            self.command("make", "-C", "fox", PATH=path)
            self.command("sh", "-c", "echo 100 start.bmp | fox/build/pc/game --script")
            self.assertEqual(differences(picture("start.bmp"), picture(ROOT / "docs/tutorial/start.png")), 0)
            self.command("rm", "-r", "root", "out", "start.bmp", "fox/build/pc/game", "fox/build/pc/game.pak")

    def test_the_installed_manuals_links(self):
        docs = self.install_from_package("DEB" if shutil.which("dpkg-shlibdeps") else "TGZ") / "share/doc/kiln"
        self.assertIn("](tutorial.md)", (docs / "README.md").read_text())
        links = [(page, target) for page in docs.rglob("*.md") for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
        self.assertEqual([(page.name, target) for page, target in links if not (page.parent / target).exists()], [])

    def test_stray_words_in_cmake_are_refused(self):
        rules = f"include({ROOT}/cmd/install/kiln-assets.cmake)\n"
        for call in ("kiln_add_level(game a.lvl a.json -v)", "kiln_add_terrain(game a.terrain h.gif c.gif -v)"):
            script = self.write("script.cmake", rules + call)
            said = subprocess.run(["cmake", "-P", script], capture_output=True, text=True).stderr
            self.assertIn("unexpected '-v'", said)

    def test_the_package_with_make(self):
        prefix = self.install_from_package("DEB" if shutil.which("dpkg-shlibdeps") else "TGZ")
        self.write("game/Makefile", MAKE_GAME)
        (package_file,) = prefix.rglob("kiln.pc")
        places = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "PKG_CONFIG_PATH": package_file.parent}
        odd_source = self.write("game/entities/notes: #1 (a=b).c", "")
        self.command("make", "-C", "game", **places)
        self.assertEqual(self.command("game/game"), LOADED)
        self.command("make", "-C", "game", "-q", **places)

        self.write(odd_source, "KILN_COMMON_SETTING(weight, int)\n")
        os.remove("game/build/pc/assets.h")
        self.command("make", "-C", "game", "build/pc/entities.h", **places)
        self.assertIn(b"KILN_SETTING_WEIGHT", self.read("game/build/pc/entities.h"))
        self.command("make", "-C", "game", **places)

        for link in ("mksprite", "gxtexconv"):
            self.assertEqual((prefix / "libexec/kiln" / link).resolve(), (prefix / "bin/texconv").resolve())
        for tool in TOOLS:
            self.assertIn("\\-\\-version", (prefix / f"share/man/man1/{tool}.1").read_text())
        complete = f". {prefix}/share/bash-completion/completions/kilnpak; COMP_WORDS=(kilnpak %s); COMP_CWORD=%d; "
        for words, expected in (("--comp", "--compress"), ("--compress l", "lz4"), ("-Wno-ot", "-Wno-other-target")):
            script = complete % (words, len(words.split())) + "_kiln_kilnpak; echo ${COMPREPLY[*]}"
            self.assertEqual(self.command("bash", "-c", script).strip(), expected)

    def fetch_content(self):
        """From a repository of the files as they are now, committed or not."""
        shutil.copytree(ROOT, "kiln", ignore=shutil.ignore_patterns(".git", "build"))
        git = ("git", "-C", "kiln", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for words in (("init", "-b", "main"), ("add", "-A"), ("commit", "-m", "Kiln")):
            self.command(*git, *words)
        return (
            "include(FetchContent)\n"
            f"FetchContent_Declare(kiln GIT_REPOSITORY file://{self.folder}/kiln GIT_TAG main)\n"
            "FetchContent_MakeAvailable(kiln)"
        )

    def test_fetch_content_with_the_tools(self):
        self.build_with_cmake(self.fetch_content(), "-DKILN_TARGET=pc")
        self.assertEqual(self.command("built/game"), LOADED)

    @unittest.skipUnless(shutil.which("c++"), "no C++ compiler")
    def test_fetch_content_in_a_project_of_cpp_alone(self):
        self.write("game/main.cpp", GAME.replace("entities.h", "ids/entities.h"))
        project = (CMAKE_GAME % self.fetch_content()).replace("game C)", "game CXX)").replace("main.c", "main.cpp")
        self.write("game/CMakeLists.txt", project.replace("entities.h", "ids/entities.h"))
        self.command("cmake", "-S", "game", "-B", "built", "-DKILN_TARGET=pc", "-DKILN_TOOLS=OFF",
                     "-DCMAKE_CXX_FLAGS=-Wall -Wextra -pedantic -Werror", PATH=f"{BIN}:{os.environ['PATH']}")
        self.command("cmake", "--build", "built", "-j2")
        self.assertEqual(self.command("built/game"), LOADED)

    @unittest.skipUnless(shutil.which("powerpc-linux-gnu-gcc") and shutil.which("qemu-ppc"), "no cross compiler")
    def test_fetch_content_cross_compiled_needs_no_library(self):
        nothing_found = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("LIBRARY", "INCLUDE", "PACKAGE")]
        self.build_with_cmake(
            self.fetch_content(), "-DKILN_TARGET=gc", "-DCMAKE_SYSTEM_NAME=Linux",
            "-DCMAKE_C_COMPILER=powerpc-linux-gnu-gcc", "-DCMAKE_EXE_LINKER_FLAGS=-static",
            f"-DCMAKE_FIND_ROOT_PATH={self.folder}/empty", *nothing_found,
            PATH=f"{BIN}:{os.environ['PATH']}", PKG_CONFIG_LIBDIR=self.folder / "empty",
        )
        self.assertEqual(self.command("qemu-ppc", "built/game"), LOADED)


if __name__ == "__main__":
    main()
