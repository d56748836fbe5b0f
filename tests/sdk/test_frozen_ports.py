"""The programs that were frozen with release 2.0's ports compile and link with the real SDKs."""
import libdragon
import libogc
from frozen_v2 import V2
from harness import ROOT, ToolTest, main

N64_MAKEFILE = f"""
BUILD_DIR := build
SOURCE_DIR := .
include $(N64_INST)/include/n64.mk
ifeq ($(KILN_PORTS),tiny3d)
include $(T3D_INST)/t3d.mk
endif
include {ROOT}/lib/ports/ports.mk
CFLAGS += -I{V2}/generated
program.z64: build/program.elf
build/program.elf: build/main.o $(KILN_OBJECTS)
"""


class Release2(ToolTest):
    def write_main(self, port):
        """It takes the function's address, so that the linker drops none of the calls."""
        return self.write("main.c", f'#include "{V2}/ports/{port}.c"\n'
                                    f"void *volatile kept = use_{port};\nint main(void) {{ return kept == NULL; }}\n")

    def check_n64(self, port):
        self.write_main(port)
        self.write("Makefile", N64_MAKEFILE)
        libdragon.make(self.folder, f"KILN_PORTS={port}", "program.z64")
        self.assertIn(f"use_{port}".encode(), self.read("build/program.elf"))

    @libdragon.needs_libdragon
    def test_libdragon(self):
        self.check_n64("libdragon")

    @libdragon.needs_tiny3d
    def test_tiny3d(self):
        self.check_n64("tiny3d")

    @libogc.needs_libogc
    def test_libogc(self):
        libogc.GameCubeWithLibogc().make_program(self.folder, [self.write_main("libogc")], f"CPPFLAGS=-I{V2}/generated")
        self.assertIn(b"use_libogc", self.read("program.elf"))


if __name__ == "__main__":
    main()
