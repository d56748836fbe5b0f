"""The loader as its manual page gives it: copied into a game as files, with the page's own code."""
import re
import shutil
import subprocess

from harness import ROOT, ToolTest, main

EXAMPLES = re.findall(r"```c\n(.*?)```", (ROOT / "docs/loader.md").read_text(), re.S)
WARNINGS = ["-O2", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror", "-Wno-unused"]

GAME = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "entities.h"
#include "kiln.h"
#include "kiln_decode.h"
#include "kiln_unpack.h"

static const unsigned char *cartridge;

static void *allocate(size_t size) {
    void *memory = NULL;
    return posix_memalign(&memory, KILN_ALIGNMENT, size) == 0 ? memory : NULL;
}

static void read_cartridge(void *to, size_t offset, size_t size) {
    memcpy(to, cartridge + offset, size);
}

%s

int main(int argc, char **argv) {
    void *data = allocate(1 << 22);
    const size_t size = fread(data, 1, 1 << 22, fopen(argv[argc - 1], "rb"));
    cartridge = (const unsigned char *)data;
    %s
    return 0;
}
"""
EXAMPLE = 'static void example_%d(const void *data, size_t size) {\n(void)data, (void)size;\n%sprintf("%d");\n}\n'

# Which examples run to their end on each file. The rest must turn it down.
OPENED_BY = {"level.lvl": "0", "classic.lvl": "1", "tiles.tex": "2", "island.terrain": "3", "game.pak": "45", "gc.pak": ""}


class Manual(ToolTest):
    def compile_assets(self):
        assets = ROOT / "docs/example/assets"
        entities = ("--entities", ROOT / "docs/example/src/entities")
        self.ok("levelc", *entities, "--header", "entities.h")
        self.ok("levelc", "-t", "pc", *entities, "-o", "level.lvl", assets / "level.json")
        self.run_tool("levelc", "-t", "pc", *entities, "--layout", "classic", "-o", "classic.lvl", assets / "level.json")
        self.ok("texconv", "-t", "pc", "-f", "rgba32", "--tile", "64x64", "-o", "tiles.tex", assets / "tiles.png")
        self.ok("terrainc", "-t", "pc", "--height", assets / "height.gif", "--color", assets / "colour.gif", "-o", "island.terrain")
        for target, pack in (("pc", "game.pak"), ("gc", "gc.pak")):
            self.run_tool("kilnpak", "-t", target, "--compress", "lz4", "-o", pack, "level.lvl", "tiles.tex")

    def test_its_examples_run_in_c99_and_cpp(self):
        self.compile_assets()
        copied = [*ROOT.glob("formats/kiln_*.h"), *ROOT.glob("lib/runtime/*.[ch]")]
        for path in copied:
            shutil.copy(path, ".")
        subprocess.run(["cc", "-std=c99", *WARNINGS, "-c", *(path.name for path in copied if path.suffix == ".c")], check=True)
        functions = "\n".join(EXAMPLE % (number, code, number) for number, code in enumerate(EXAMPLES))
        calls = "".join(f"example_{number}(data, size);" for number in range(len(EXAMPLES)))

        for compiler, standard, source in (("cc", "c99", "game.c"), ("c++", "c++11", "game.cpp"), ("c++", "c++20", "game.cpp")):
            with self.subTest(standard=standard):
                if not shutil.which(compiler):
                    self.skipTest(f"{compiler} is not installed")
                self.write(source, GAME % (functions, calls))
                subprocess.run([compiler, f"-std={standard}", "-D_POSIX_C_SOURCE=200809L", *WARNINGS, "-o", "game", source,
                                *self.folder.glob("kiln_*.o")], check=True)
                self.assertEqual({name: subprocess.check_output(["./game", name], text=True) for name in OPENED_BY}, OPENED_BY)


if __name__ == "__main__":
    main()
