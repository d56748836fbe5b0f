"""The manual, held to the product: its commands run, its code compiles and its links lead somewhere."""
import os
import re
import shutil
import subprocess

from example import ExampleTest
from harness import BIN, ROOT, main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "docs/example/README.md"]
# These start in an empty folder, and tests/sdl/test_tutorial.py follows them.
WALKED_THROUGH = ("tutorial.md", "existing-project.md")
TOOLS = ("kiln", "levelc", "texconv", "terrainc", "kilnpak", "kilndump")

# What the loader's page takes as given.
GIVEN = """#include "kiln.h"
#include "kiln_decode.h"
#include "kiln_unpack.h"
#include "entities.h"
extern const void *data;
extern size_t size;
void *allocate(size_t);
void read_cartridge(void *, size_t, size_t);
"""


# And the page on drawing. Its variables are parameters, so that an example may declare one again.
GIVEN_TO_DRAW = """#include <string.h>
#include "kiln_flat.h"
#include "game.h"
void *allocate(size_t);
"""
DRAWING_PARAMETERS = "const void *pack, size_t pack_size, const kiln_bundle *bundle, int32_t camera_x, int32_t camera_y, uint32_t now"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def is_the_checkouts_own(block):
    """Such commands build, test or benchmark Kiln itself, which a test cannot do again."""
    return re.match(r"(tests|docs|\.ci)/", block)


def is_in_the_tutorial(block):
    """Whether the tutorial has each of these commands, so that its test runs them."""
    followed = "".join(blocks(ROOT / "docs/tutorial.md", "sh")).splitlines()
    return all(line.partition("#")[0].strip() in followed for line in block.splitlines())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(ExampleTest):
    def test_commands_run_as_written(self):
        self.environment["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        for page in (page for page in PAGES if page.name not in WALKED_THROUGH):
            folder = self.folder / "pages" / str(page.relative_to(ROOT)).replace("/", "-")
            for name in ("assets", "src"):
                shutil.copytree(name, folder / name)
            for block in blocks(page, "sh"):
                with self.subTest(page=page.name, block=block):
                    if is_the_checkouts_own(block):
                        for line in block.splitlines():
                            self.assertTrue(os.access(ROOT / line.split()[0], os.X_OK), line)
                        continue
                    if is_in_the_tutorial(block):
                        continue
                    command = ["bash", "-e", "-o", "pipefail", "-c", block]
                    result = subprocess.run(command, cwd=folder, env=self.environment, capture_output=True)
                    self.assertEqual(result.returncode, 0, result.stderr.decode())

    def compile_examples(self, page, given, parameters):
        examples = blocks(ROOT / "docs" / page, "c")
        self.assertTrue(examples)
        functions = (f"void example{n}({parameters}) {{{{\n{code}}}}}\n" for n, code in enumerate(examples))
        self.write("examples.c", given + "".join(functions))
        includes = [f"-I{ROOT}/{folder}" for folder in ("formats", "lib/runtime", "lib/view")]
        subprocess.run(["cc", "-std=c99", "-pedantic", "-Werror", "-fsyntax-only", *includes, "examples.c"], check=True)

    def test_the_loaders_examples_compile(self):
        self.ok("levelc", "--entities", "src/entities", "--header", "entities.h")
        self.compile_examples("loader.md", GIVEN, "void")

    def test_the_drawing_examples_compile_against_a_real_header(self):
        self.ok("kiln", "new", "fox")
        os.rename("fox/assets/valley.tmx", "fox/assets/cave.tmx")
        self.write("fox/assets/kiln.json", "{}")
        self.ok("kiln", "build", "-t", "pc", "-o", "game.pak", "fox/assets")
        self.compile_examples("drawing.md", GIVEN_TO_DRAW, DRAWING_PARAMETERS)

    def help_of(self, *command):
        return self.run_tool(*command, "--help").stdout.decode()

    def test_every_command_option_and_warning_is_described(self):
        manual = "".join(page.read_text() for page in PAGES)
        words = set(re.findall(r"[\w-]+", manual))
        subcommands = re.findall(r"^  (\w+)  ", self.help_of("kiln").partition("Commands:")[2], re.M)
        self.assertIn("build", subcommands)
        self.assertEqual([name for name in subcommands if f"`kiln {name}" not in manual], [])
        for command in [(tool,) for tool in TOOLS] + [("kiln", name) for name in subcommands]:
            options, _, warnings = self.help_of(*command).partition("Warnings:")
            missing = [name for name in re.findall(r"^  (?:-\w, )?(-[\w-]+)", options, re.M) if name not in words]
            missing += [name for name in re.findall(r"^  ([\w-]+)", warnings, re.M) if f"`{name}`" not in manual]
            self.assertEqual(missing, [], command)

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text().partition("\n## Manual\n")[2]
        self.assertEqual([page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme], [])

    def test_every_test_label_and_source_folder_is_listed(self):
        page = (ROOT / "docs/development.md").read_text()
        folders = {path.parent.name for path in ROOT.glob("tests/*/*.*")}
        folders |= {path.parent.name for top in ("lib", "cmd") for path in ROOT.glob(f"{top}/**/*.c") if "starter" not in path.parts}
        self.assertEqual([name for name in folders if not re.search(rf"[`/]{name}(/|`)", page)], [])

    def test_links(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=target, anchor=anchor):
                    linked = page.parent / target if target else page
                    self.assertTrue(linked.exists())
                    self.assertTrue(not anchor or anchor in anchors(linked))


if __name__ == "__main__":
    main()
