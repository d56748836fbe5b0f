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
TOOLS = ("levelc", "texconv", "terrainc", "kilnpak", "kilndump")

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


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def is_the_checkouts_own(block):
    """Such commands build, test or benchmark Kiln itself, which a test cannot do again."""
    return re.match(r"(tests|docs|\.ci)/", block)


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
                    command = ["bash", "-e", "-o", "pipefail", "-c", block]
                    result = subprocess.run(command, cwd=folder, env=self.environment, capture_output=True)
                    self.assertEqual(result.returncode, 0, result.stderr.decode())

    def test_the_loaders_examples_compile(self):
        self.ok("levelc", "--entities", "src/entities", "--header", "entities.h")
        examples = blocks(ROOT / "docs/loader.md", "c")
        self.write("examples.c", GIVEN + "".join(f"void example{n}(void) {{\n{code}}}\n" for n, code in enumerate(examples)))
        includes = [f"-I{ROOT}/formats", f"-I{ROOT}/lib/runtime"]
        subprocess.run(["cc", "-std=c99", "-Werror", "-fsyntax-only", *includes, "examples.c"], check=True)

    def test_every_option_and_warning_is_described(self):
        manual = "".join(page.read_text() for page in PAGES)
        for tool in TOOLS:
            options, _, warnings = self.run_tool(tool, "--help").stdout.decode().partition("Warnings:")
            names = re.findall(r"^  (?:-\w, )?(-[\w-]+)", options, re.M) + re.findall(r"^  ([\w-]+)", warnings, re.M)
            self.assertEqual([name for name in names if name not in manual], [], tool)

    def test_links(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=target, anchor=anchor):
                    linked = page.parent / target if target else page
                    self.assertTrue(linked.exists())
                    self.assertTrue(not anchor or anchor in anchors(linked))


if __name__ == "__main__":
    main()
