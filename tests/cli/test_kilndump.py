"""What kilndump does whatever the kind of file."""
import os

from harness import TESTDATA, ToolTest, main

V1 = TESTDATA / "v1"


class Kilndump(ToolTest):
    def test_a_sprite_is_known_by_its_content(self):
        for options in ("-f ci4 --mipmaps", "-f rgba16 --sprite-version 4", "-f i4", "-f ci8 --compress lz4"):
            self.run_tool("texconv", "-t", "n64", *options.split(), "-o", "x.sprite", V1 / "sources/colour.png")
            shown = self.dump("x.sprite")
            os.rename("x.sprite", "nameless")
            self.assertEqual(self.dump("nameless"), shown)

    def test_a_sprite_with_no_extension_block(self):
        header = bytes([0, 3, 0, 1, 2, 0, 1, 1])
        self.assertEqual(self.dump(self.write("old", header + bytes(6)))["format"], "rgba16")
        self.fails("kilndump", self.write("other", header + bytes(60)), says="this is not a")

    def test_its_warning_can_be_switched(self):
        command = ("kilndump", V1 / "big/level.lvl", "--entities", self.write("e.c", "KILN_ENTITY(CRATE)\n"))
        self.warns(*command, says="[-Wstale-level]")
        self.fails(*command, "-Werror", says="[-Wstale-level]")
        self.assertEqual(self.run_tool(*command, "-Wno-stale-level").stderr, "")
        self.assertIn(b"stale-level", self.run_tool("kilndump", "--help").stdout)


if __name__ == "__main__":
    main()
