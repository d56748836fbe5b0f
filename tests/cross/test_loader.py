"""The loader on the consoles' CPUs, under qemu-user, and what it needs and weighs there."""
import re
import subprocess

from harness import ROOT, TESTDATA, ToolTest, main

CPUS = {"mips": "qemu-mips", "powerpc": "qemu-ppc"}
UNIT = ROOT / "tests/unit"
CROSS = ROOT / "tests/cross"
INCLUDES = [f"-I{ROOT / folder}" for folder in ("formats", "lib/runtime", "lib/view")]
LOADER = sorted((ROOT / "lib/runtime").glob("*.c"))
VIEW = sorted([*(ROOT / "lib/view").rglob("*.c"), *(ROOT / "lib/runtime/bundle").glob("*.c")])
OPTIONAL = {"kiln_section", "kiln_decode", "kiln_unpack", "kiln_gx_frame"}

# As libdragon and devkitPPC compile: for a fixed address.
BARE = {"mips": ["-mno-abicalls", "-fno-pic"], "powerpc": ["-fno-pic"]}
# Newlib's 32-bit types are long, and a game may choose short enums.
LIKE_AN_SDK = [
    "-U__INT32_TYPE__", "-D__INT32_TYPE__=long", "-U__UINT32_TYPE__", "-D__UINT32_TYPE__=unsigned long",
    "-fshort-enums",
]


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_freestanding(cpu, sources, flags):
    """With the compiler's own headers alone. Returns the object files."""
    compiler = f"{cpu}-linux-gnu-gcc"
    own_headers = output_of(compiler, "-print-file-name=include").strip()
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    output_of(compiler, *strict, "-Os", "-ffreestanding", "-nostdinc", f"-I{own_headers}", *flags, *INCLUDES, "-c", *sources)
    return [f"{source.stem}.o" for source in sources]


class Loader(ToolTest):
    def test_unit_tests_pass_big_endian(self):
        shared = [*LOADER, *(UNIT / "loader").glob("*.c"), CROSS / "main.c"]
        tests = sorted(UNIT.glob("test_loader_*.c"))
        self.assertTrue(tests)
        for cpu, emulator in CPUS.items():
            for sign in ("signed", "unsigned"):
                compiler = [f"{cpu}-linux-gnu-gcc", "-O2", f"-f{sign}-char", f'-DTESTDATA="{TESTDATA}"']
                output_of(*compiler, *INCLUDES, f"-I{CROSS}", f"-I{UNIT}", "-c", *shared, *tests)
                for test in tests:
                    with self.subTest(cpu=cpu, sign=sign, test=test.name):
                        output_of(*compiler, "-static", "-o", "test", *(f"{s.stem}.o" for s in [*shared, test]))
                        said = subprocess.run([emulator, "./test"], stdout=subprocess.PIPE, text=True).stdout
                        self.assertRegex(said, rf"^[1-9]\d* passed, big-endian, char is {sign}\n$")

    def test_it_needs_two_functions_and_no_variables(self):
        for cpu in CPUS:
            output_of(f"{cpu}-linux-gnu-ld", "-r", "-o", "all.o", *compile_freestanding(cpu, LOADER + VIEW, BARE[cpu] + LIKE_AN_SDK))
            needed = set(output_of(f"{cpu}-linux-gnu-nm", "-uj", "all.o").split())
            helpers = {name for name in needed if re.fullmatch(r"__\w+[ds]i[23]|__floatdisf|_(save|rest)[gf]pr_\w+", name)}
            self.assertLessEqual(needed - helpers, {"memcpy", "memset"})
            _, data, bss = output_of(f"{cpu}-linux-gnu-size", "all.o").split()[6:9]
            self.assertEqual((data, bss), ("0", "0"))

    def test_it_fits_6_kib_of_mips_code(self):
        for kind, flags in (("for a fixed address", BARE["mips"]), ("position-independent", [])):
            objects = compile_freestanding("mips", [source for source in LOADER if source.stem not in OPTIONAL], flags)
            total = int(output_of("mips-linux-gnu-size", "--totals", *objects).splitlines()[-1].split()[0])
            print(f"\nThe loader takes {total} bytes of MIPS code and constants, {kind}.")
            self.assertLessEqual(total, 6 * 1024)


if __name__ == "__main__":
    main()
