"""The big-endian samples of release 2.0, read by its programs on the consoles' CPUs."""
import subprocess

from frozen_v2 import PROGRAM, STRICT, V2, FrozenV2Test
from harness import ROOT, main


class Release2(FrozenV2Test):
    def test_every_call_and_the_rdp_port_on_mips(self):
        self.compile_library("mips-linux-gnu-gcc", "lib/ports/rdp")
        self.link("mips-linux-gnu-gcc", PROGRAM, "-std=c99", "-static")
        self.check_prints_as_it_did("big", "qemu-mips")
        self.link("mips-linux-gnu-gcc", [V2 / "ports/rdp.c"], "-std=c99", "-static")
        subprocess.run(["qemu-mips", "./program", V2 / "big/stored.pak"], check=True)

    def test_every_call_and_the_libogc_port_on_powerpc(self):
        compiler = "powerpc-linux-gnu-gcc"
        self.compile_library(compiler)
        self.link(compiler, PROGRAM, "-std=c99", "-static")
        self.check_prints_as_it_did("big", "qemu-ppc")

        # The stand-in's own stdlib.h comes after the C library's, so that the calls on files are compiled too.
        port = ROOT / "lib/ports/libogc"
        subprocess.run([compiler, "-std=c99", *STRICT, *self.flags, f"-I{port}", f"-I{V2 / 'generated'}",
                        "-idirafter", ROOT / "tests/console/ogc/stand_in", "-nostdlib", "-r", "-o", "game.o",
                        V2 / "ports/libogc.c", *port.glob("*.c"), *self.objects], check=True)
        self.assertNotIn(b" kiln_", subprocess.check_output(["powerpc-linux-gnu-nm", "--undefined-only", "game.o"]))


if __name__ == "__main__":
    main()
