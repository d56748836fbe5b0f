"""The big-endian samples of version 1, read by its program on the consoles' CPUs."""
from frozen import FrozenTest
from harness import main


class Version1(FrozenTest):
    def test_every_field(self):
        for cpu, emulator in (("mips", "qemu-mips"), ("powerpc", "qemu-ppc")):
            self.build_program(f"{cpu}-linux-gnu-gcc", "-std=c99", "-static")
            self.check_prints_as_it_did("big", emulator)


if __name__ == "__main__":
    main()
