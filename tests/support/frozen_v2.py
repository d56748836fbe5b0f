"""Building and running the programs that were frozen with release 2.0."""
import subprocess

from harness import ROOT, TESTDATA, ToolTest

V2 = TESTDATA / "v2"
FOLDERS = ["lib/runtime", "lib/runtime/bundle", "lib/view", "lib/view/flat"]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
PROGRAM = sorted((V2 / "program").glob("*.c"))


class FrozenV2Test(ToolTest):
    def compile_library(self, compiler, *folders, flags=()):
        """Today's loader and view library, and whatever else `folders` hold."""
        folders = [ROOT / folder for folder in (*FOLDERS, *folders)]
        sources = [source for folder in folders for source in sorted(folder.glob("*.c"))]
        self.flags = [*flags, *(f"-I{folder}" for folder in (ROOT / "formats", *folders))]
        self.objects = [f"{source.stem}.o" for source in sources]
        subprocess.run([compiler, "-std=c99", *self.flags, "-c", *sources], check=True)

    def link(self, compiler, sources, *flags, header_folder=V2 / "generated", libraries=()):
        subprocess.run([compiler, *self.objects, *STRICT, *self.flags, f"-I{header_folder}", *flags, *sources,
                        *libraries, "-o", "program"], check=True)

    def check_prints_as_it_did(self, order, *emulator):
        printed = subprocess.check_output([*emulator, "./program", V2 / order])
        self.assertEqual(printed.decode(), (V2 / order / "printed.txt").read_bytes().decode())
