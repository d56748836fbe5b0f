"""kilnpak, and kilndump on packs."""
import json
import os
import random
import shutil
import struct
import subprocess
import zlib

import jsonschema

from harness import ROOT, ToolTest, main, memory_cap

NOISE = random.Random(1).randbytes(301)
PROSE = b"the same words, again and again; " * 40


def sealed(body):
    """A big-endian pack with its size and CRC put right."""
    return body[:8] + struct.pack(">II", len(body), zlib.crc32(body[16:])) + body[16:]


class Layout(ToolTest):
    def test_bytes_worked_out_by_hand(self):
        self.ok("kilnpak", "-t", "n64", "-o", "x.pak", self.write("b", "hi"), self.write("a", "xyz"))
        expected = bytes.fromhex(
            "4b494c4e 04 01 01 00 00000000 00000000 00000048 00000048"  # header
            "00000002 00000050"  # two entries, an index of 80 bytes
            "00000048 00000000 00000050 00000003 00000003"  # a
            "0000004a 00000000 00000058 00000002 00000002"  # b
            "6100 6200 00000000 78797a0000000000 6869000000000000"
        )
        self.assertEqual(self.read("x.pak"), sealed(expected))

    def test_entries_are_aligned_for_the_target(self):
        names = [self.write(f"f{size}", NOISE[:size]) for size in (0, 1, 33, 7, 301)]
        for target, alignment, order in (("n64", 8, "big"), ("gc", 32, "big"), ("pc", 8, "little")):
            self.ok("kilnpak", "-t", target, "-o", "x.pak", *names)
            pack = self.dump("x.pak")
            schema = json.loads((ROOT / "schemas/kilndump-pack.schema.json").read_text())
            jsonschema.validate(pack, schema)
            self.assertEqual(pack["byte_order"], order)
            for entry in pack["entries"]:
                self.assertEqual(entry["offset"] % alignment, 0)
                stored = self.read("x.pak")[entry["offset"] :][: entry["size"]]
                self.assertEqual(stored, self.read(entry["name"]))

    def test_equal_files_are_stored_once_whatever_the_order(self):
        names = [self.write("a", NOISE), self.write("b", NOISE[::-1]), self.write("c", NOISE)]
        self.ok("kilnpak", "-t", "n64", "-o", "x.pak", *names)
        self.ok("kilnpak", "-t", "n64", "-j1", "-o", "y.pak", "./a", *reversed(names))
        a, b, c = (entry["offset"] for entry in self.dump("x.pak")["entries"])
        self.assertTrue(a == c != b)
        self.assertEqual(self.read("x.pak").count(NOISE), 1)
        self.assertEqual(self.read("x.pak"), self.read("y.pak"))

    def test_compression_is_used_only_where_smaller(self):
        files = {"empty": b"", "noise": NOISE, "prose": PROSE, "z.tex": PROSE + b"!"}
        names = [self.write(name, content) for name, content in files.items()]
        for method in ("deflate", "lz4"):
            said = self.run_tool(
                "kilnpak", "-t", "gc", "-v", "--compress", method, "--store", ".tex", "-o", "x.pak", *names
            ).stderr
            self.assertIn(f"with {method}", said)
            entries = self.dump("x.pak", "--extract", method)["entries"]
            self.assertEqual([e["compression"] for e in entries], ["none", "none", method, "none"])
            self.assertEqual({name: self.read(f"{method}/{name}") for name in files}, files)

    def test_deflate_is_a_raw_stream(self):
        self.ok("kilnpak", "-t", "pc", "--compress", "deflate", "-o", "x.pak", self.write("p", PROSE))
        (entry,) = self.dump("x.pak")["entries"]
        stored = self.read("x.pak")[entry["offset"] :][: entry["stored_size"]]
        self.assertEqual(zlib.decompress(stored, -15), PROSE)

    def test_warnings(self):
        self.ok("kilnpak", "-t", "pc", "-o", "inner.pak", self.write("a", "a"))
        self.warns("kilnpak", "-t", "gc", "-o", "x.pak", "inner.pak", says=["inner.pak", "-t gc"])
        self.warns("kilnpak", "-t", "gc", "--store", "b", "-o", "x.pak", "a", says="matches no entry")

    def test_budget(self):
        names = [self.write("small", NOISE[:24]), self.write("large", bytes(1000))]
        self.ok("kilnpak", "-t", "n64", "--budget", "1K", "-o", "x.pak", *names)
        self.fails(
            "kilnpak", "-t", "n64", "--compress", "lz4", "--budget", "1023", "-o", "x.pak", *names,
            says="1024 bytes unpacked, 1 over the budget of 1023; the largest are 'large' (1000), 'small' (24)",
        )
        for size in ("0", "12X", "M", "-1"):
            self.fails("kilnpak", "-t", "n64", "--budget", size, "-o", "x.pak", *names, says="24M", status=2)

    def test_size_limit_comes_before_the_memory_is_taken(self):
        for name in "ab":
            with open(name, "wb") as sparse:
                sparse.truncate(600 << 20)
        result = self.run_tool("kilnpak", "-t", "pc", "-o", "x.pak", "a", "b", status=1, preexec_fn=memory_cap(512))
        self.assertIn("b: error: with it the files pass the limit of 1024 MiB", result.stderr)


class Names(ToolTest):
    def names(self, *arguments):
        self.ok("kilnpak", "-t", "pc", "-o", "x.pak", *arguments)
        return [entry["name"] for entry in self.dump("x.pak")["entries"]]

    def test_paths_roots_and_folders(self):
        for name in ("d/a", "d/sub/é b", "d/.hidden"):
            self.write(name, name)
        self.assertEqual(self.names("./d//a"), ["d/a"])
        self.assertEqual(self.names(self.folder / "d/a"), ["a"])
        self.assertEqual(self.names("d/"), ["d/a", "d/sub/é b"])
        self.assertEqual(self.names("--root", "d", "d", "d/.hidden"), [".hidden", "a", "sub/é b"])
        self.assertEqual(self.names("--root", "d", self.folder / "d/sub"), ["sub/é b"])
        self.fails("kilnpak", "-t", "pc", "--root", "d/sub", "-o", "x.pak", "d/a", says="not under the root")

    def test_links_under_the_root_and_to_it(self):
        self.write("art/sub/a", "a")
        os.mkdir("root")
        os.symlink("../art", "root/linked")
        os.symlink("root", "alias")
        for root in ("root", "alias"):
            for path in ("root", "root/linked/sub/a", "alias/linked/sub", "art/../root/linked", self.folder / "alias/linked/sub/a"):
                self.assertEqual(self.names("--root", root, path), ["linked/sub/a"])
        self.fails("kilnpak", "-t", "pc", "--root", "root", "-o", "x.pak", "root/../art", says="not under the root")

    def test_an_empty_folder_gives_an_empty_pack(self):
        os.mkdir("d")
        self.assertEqual(self.names("d"), [])

    def test_two_files_of_one_name(self):
        paths = [self.folder / self.write(name, name) for name in ("p/a", "q/a")]
        self.fails("kilnpak", "-t", "pc", "-o", "x.pak", *paths, says=["both be named 'a'", "--root"])

    def test_a_link_to_its_own_folder(self):
        self.write("d/a", "a")
        os.symlink(".", "d/loop")
        self.assertIn("nest over 32", self.run_tool("kilnpak", "-t", "pc", "-o", "x.pak", "d", status=1).stderr)

    def test_names_stay_text_in_the_listing(self):
        self.assertEqual(self.names(self.write('a"\x1b[2J\n', "a")), ['a"\x1b[2J\n'])
        self.assertIn(b'a"\\x1b[2J\\x0a\n', self.run_tool("kilndump", "x.pak").stdout)


class Extraction(ToolTest):
    def pack_named(self, name):
        self.ok("kilnpak", "-t", "n64", "-o", "x.pak", self.write("n" * len(name), "contents"))
        self.write("x.pak", sealed(self.read("x.pak").replace(b"n" * len(name), name.encode(), 1)))

    def test_never_outside_the_folder(self):
        for name in ("../out", "a/../../out", f"{self.folder}/out", "..\\out"):
            self.pack_named(name)
            self.fails("kilndump", "x.pak", "--extract", "into", says="outside 'into'")

    def test_never_through_a_link(self):
        os.makedirs("into")
        os.mkdir("elsewhere")
        os.symlink("../elsewhere", "into/link")
        os.symlink("../elsewhere/new", "into/dangling")
        for name in ("link/out", "dangling"):
            self.pack_named(name)
            self.fails("kilndump", "x.pak", "--extract", "into", says="outside 'into'")

    def test_damage(self):
        self.ok("kilnpak", "-t", "n64", "--compress", "lz4", "-o", "x.pak", self.write("p", PROSE))
        good = self.read("x.pak")
        for content, says in (
            (good[:-1], "truncated"),
            (good[:-9] + b"?" + good[-8:], "bad CRC"),
            (sealed(good[:48] + struct.pack(">I", len(PROSE) + 1) + good[52:]), "cannot unpack 'p'"),
            (sealed(good[:48] + struct.pack(">I", 0xFFFFFFF0) + good[52:]), "'p' is damaged"),
            (good[:5] + b"\x02" + good[6:], "a newer Kiln"),
            (b"something else", "this is not a level"),
        ):
            self.fails("kilndump", self.write("bad.pak", content), "--extract", "into", says=says)
        self.fails("kilndump", "x.pak", "--png", "x.png", says="a pack, to which --png does not apply")


class Embedding(ToolTest):
    PROGRAM = """#include <stdio.h>
        #include "%s.h"
        int main(void) { fwrite(%s, 1, sizeof %s, stdout); return (uintptr_t)%s %% 32 != 0; }"""

    def check_linked(self, stem, extension, symbol, *options):
        self.ok("kilnpak", "-t", "gc", "-o", "x.pak", self.write('*/ "??/x', NOISE))
        self.ok("kilnpak", "-t", "gc", "-o", stem + extension, '*/ "??/x', *options)
        self.write("main.c", self.PROGRAM % (stem, symbol, symbol, symbol))
        flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
        subprocess.run(["cc", *flags, "main.c", stem + extension, "-o", "main"], check=True)
        self.assertEqual(subprocess.check_output(["./main"]), self.read("x.pak"))

    def test_c(self):
        self.check_linked("assets", ".c", "assets_pak")
        self.check_linked("3 d#é$-data", ".c", "kiln_3_d_data_pak")
        self.check_linked("int", ".c", "my_data", "--symbol", "my_data")

    def test_assembly(self):
        self.check_linked("assets", ".s", "assets_pak")
        for assembler in filter(shutil.which, ("mips-linux-gnu-as", "powerpc-linux-gnu-as")):
            subprocess.run([assembler, "--fatal-warnings", "assets.s", "-o", "assets.o"], check=True)

    def test_an_unchanged_header_is_left_alone(self):
        self.ok("kilnpak", "-t", "gc", "-o", "x.c", self.write("a", "1"))
        os.utime("x.h", (1, 1))
        self.ok("kilnpak", "-t", "gc", "-o", "x.c", self.write("a", "2"))
        self.assertEqual(os.stat("x.h").st_mtime, 1)

    def test_a_binary_pack_is_not_written_as_code(self):
        for output in ("x.h", "x.cpp", "x.o"):
            self.fails("kilnpak", "-t", "pc", "-o", output, self.write("a", "a"), says="in .c or .S", status=2)

    def test_bad_symbols(self):
        self.write("a", "a")
        for symbol in ("a b", "1a", "a;int b", "int"):
            self.fails("kilnpak", "-t", "gc", "--symbol", symbol, "-o", "x.c", "a", says="a C name", status=2)
        self.fails("kilnpak", "-t", "gc", "--symbol", "a", "-o", "x.pak", "a", says=".c or .S", status=2)


if __name__ == "__main__":
    main()
