"""Building and running the program that was frozen with version 1."""
import subprocess

from harness import ROOT, TESTDATA, ToolTest

V1 = TESTDATA / "v1"


class FrozenTest(ToolTest):
    def build_program(self, compiler, *flags, library_compiler=None):
        """Against today's loader and view library, and the header that today's levelc writes."""
        self.ok("levelc", "--entities", V1 / "sources/entities.json", "--header", "entities.h")
        includes = ["-I.", *(f"-I{ROOT / folder}" for folder in ("formats", "lib/runtime", "lib/view"))]
        sources = [*(ROOT / "lib/runtime").glob("*.c"), *(ROOT / "lib/view").glob("*.c")]
        subprocess.run([library_compiler or compiler, "-std=c99", *includes, "-c", *sources], check=True)
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
        objects = [f"{source.stem}.o" for source in sources]
        subprocess.run([compiler, *objects, *strict, *flags, *includes, V1 / "program.c", "-o", "program"], check=True)

    def check_prints_as_it_did(self, order, *emulator):
        printed = subprocess.check_output([*emulator, "./program", V1 / order])
        self.assertEqual(printed.decode(), (V1 / order / "printed.txt").read_bytes().decode())
