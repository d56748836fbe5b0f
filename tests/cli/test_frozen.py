"""The two promises: what was written against version 1 works, and what version 1 wrote opens."""
import hashlib
import os
import shutil
import subprocess
import sys

from frozen import V1, FrozenTest
from harness import BIN, main

DIGEST = "9e42e91dad98bdecab51c2e815a911c94bedd17d6b57cd6c23889513f9378693"


class Version1(FrozenTest):
    def test_nothing_was_edited(self):
        digest = hashlib.sha256()
        for path in sorted(V1.rglob("*")):
            if path.is_file() and path.name != "compile_flags.txt":
                digest.update(path.relative_to(V1).as_posix().encode() + b"\0" + path.read_bytes())
        self.assertEqual(digest.hexdigest(), DIGEST, "testdata/v1 is frozen: restore it")

    def test_the_program_reads_every_field_as_c(self):
        self.build_program("cc", "-std=c99")
        self.check_prints_as_it_did(sys.byteorder)

    def test_the_program_reads_every_field_as_cpp(self):
        self.build_program("c++", "-std=c++11", "-x", "c++", library_compiler="cc")
        self.check_prints_as_it_did(sys.byteorder)

    def test_the_makefile_still_builds_what_the_program_opens(self):
        shutil.copytree(V1 / "sources", "sources")
        for order in ("big", "little"):
            os.mkdir(order)
        environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["make", "-s", "-f", V1 / "Makefile"], check=True, env=environment)
        self.build_program("cc", "-std=c99")
        self.assertIn(b"looked up keys=3 speed=1.5f target=@1", subprocess.check_output(["./program", sys.byteorder]))

    def test_kilndump_reads_both_byte_orders_alike(self):
        entities = ["--entities", V1 / "sources/entities.json"]
        for name, options in (("level.lvl", entities), ("stacked.lvl", []), ("classic.lvl", entities),
                              ("island.terrain", []), ("lz4.pak", []), ("deflate.pak", [])):
            big, little = (self.dump(V1 / order / name, *options) for order in ("big", "little"))
            self.assertEqual((big.pop("byte_order"), little.pop("byte_order")), ("big", "little"))
            self.assertEqual(big, little)

    def test_kilndump_gives_back_the_sources(self):
        for order in ("big", "little"):
            self.run_tool("kilndump", V1 / order / "deflate.pak", "--extract", order)
            self.assertEqual(self.read(f"{order}/sources/words.txt"), (V1 / "sources/words.txt").read_bytes())
            self.run_tool("kilndump", V1 / order / "frames.tex", "--png", f"{order}.png")
        self.run_tool("kilndump", V1 / "big/blocks.tex", "--png", "blocks.png")
        self.assertTrue(self.read("big.png") == self.read("little.png") == self.read("blocks.png"))


if __name__ == "__main__":
    main()
