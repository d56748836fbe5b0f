kiln_add_python_tests(mips-linux-gnu-gcc powerpc-linux-gnu-gcc qemu-mips qemu-ppc)
