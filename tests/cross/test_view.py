"""The unit tests of lib/view on the consoles' CPUs, under qemu-user: 32 bits and big-endian."""
import subprocess

from test_loader import CPUS, CROSS, INCLUDES, LOADER, UNIT, VIEW, output_of
from harness import ROOT, TESTDATA, ToolTest, main


class View(ToolTest):
    def test_unit_tests_pass_big_endian(self):
        shared = [*LOADER, *VIEW, *(UNIT / "loader").glob("*.c"), CROSS / "main.c", CROSS / "view.c"]
        includes = [*INCLUDES, f"-I{CROSS}", f"-I{UNIT}", f"-I{ROOT}/lib"]
        tests = sorted(UNIT.glob("test_view_*.c"))
        self.assertTrue(tests)
        for cpu, emulator in CPUS.items():
            compiler = f"{cpu}-linux-gnu-gcc"
            output_of(compiler, "-O2", f'-DTESTDATA="{TESTDATA}"', *includes, "-c", *shared, *tests)
            for test in tests:
                with self.subTest(cpu=cpu, test=test.name):
                    objects = [f"{source.stem}.o" for source in [*shared, test]]
                    output_of(compiler, "-static", "-o", "test", *objects, "-lm")
                    said = subprocess.run([emulator, "./test"], stdout=subprocess.PIPE, text=True).stdout
                    self.assertRegex(said, r"^[1-9]\d* passed, big-endian")


if __name__ == "__main__":
    main()
