"""Builds that go stale, or never settle: under make, Ninja and --watch."""
import os
import shutil
import subprocess
import time
import unittest

from harness import BIN, TESTDATA, ToolTest, main

SHEET = TESTDATA / "v1/sources/colour.png"
ODD_NAMES = ["per%cent", "%", "a=b", "pi|pe", "back\\|bar", "st*r", "wh?t", "br[a]ck", "amp&", "quo'te\"", "a<b>^`"]
needs_ninja = unittest.skipUnless(shutil.which("ninja"), "ninja is not installed")


def level(sheet, tile=1):
    layer = {"name": "main", "width": 1, "height": 1, "tilesize": 8, "tilesetName": sheet, "data": [[tile]]}
    return {"entities": [], "layer": [layer]}


def make_is_stale(*words):
    return {0: False, 1: True}[subprocess.run(["make", "-q", *words]).returncode]


def ninja_is_stale():
    return b"no work" not in subprocess.check_output(["ninja", "-n"])


def let_the_clock_move():
    time.sleep(0.03)


class AbsentSheets(ToolTest):
    def check(self, sheet, build, is_stale):
        subprocess.run(build, check=True, capture_output=True)
        self.assertFalse(is_stale())
        let_the_clock_move()
        self.write(sheet, SHEET.read_bytes())
        os.utime(sheet, (1, 1))  # as if moved here
        self.assertTrue(is_stale())
        subprocess.run(build, check=True, capture_output=True)
        self.assertFalse(is_stale())
        os.remove(sheet)

    def test_make(self):
        os.mkdir("out")
        for flag, source, output, named, sheet in (
            ("", "l.json", "l.lvl", "s.png", "s.png"),
            ("", "art/l.json", "out/a.lvl", "art/new/s.qoi", "art/new/s.png"),
            ("--depfile-for make", "art/l.json", "b.lvl", "a s,h$e[e]t.png", "a s,h$e[e]t.png"),
        ):
            with self.subTest(sheet):
                self.write(source, level(named))
                command = f"'{BIN}/levelc' -t pc {flag} -MF $@.d -o $@ {source}"
                self.write("Makefile", f"{output}:\n\t{command}\n-include {output}.d\n")
                self.check(sheet, ["make"], make_is_stale)

    @needs_ninja
    def test_ninja(self):
        self.write("art/l.json", level("s.png"))
        for flag, deps in (("", ""), ("--depfile-for ninja", " deps = gcc\n")):
            command = f"'{BIN}/levelc' -t pc {flag} -MF l.d -o $out art/l.json"
            self.write("build.ninja", f"rule level\n command = {command}\n depfile = l.d\n{deps}build l.lvl: level\n")
            self.check("art/s.png", ["ninja"], ninja_is_stale)

    def test_a_phony_target_may_have_the_folders_name(self):
        for command, arrival in ("levelc art/l.json", "art/s.png"), ("kilnpak --depfile-for make art", "art/t.png"):
            self.write("art/l.json", level("s.png"))
            self.write("Makefile", f".PHONY: art\nart: out\nout:\n\t'{BIN}'/{command} -t pc -MF out.d -o $@\n-include out.d\n")
            self.check(arrival, ["make"], lambda: make_is_stale("out"))
            self.assertNotIn(b"Circular", subprocess.check_output(["make"], stderr=subprocess.STDOUT))
            os.remove("out")

    def test_a_pack_in_its_own_folder_settles(self):
        self.write("data/a", bytes(1 << 22))
        self.write("Makefile", f"data/x.pak:\n\t'{BIN}/kilnpak' -t pc -MF $@.d -o $@ data\n-include data/x.pak.d\n")
        self.check("data/b", ["make"], make_is_stale)


class OddNames(ToolTest):
    @needs_ninja
    def test_none_stops_ninja(self):
        for index, name in enumerate(ODD_NAMES):
            for flag in ("", "--depfile-for ninja"):
                with self.subTest(name=name, flag=flag):
                    self.write(f"in{index}/{name}/l.json", level(""))
                    command = f"'{BIN}/levelc' -t pc {flag} -MF l.d -o $out in{index}/*/l.json"
                    self.write("build.ninja", f"rule level\n command = {command}\n depfile = l.d\nbuild l.lvl: level\n")
                    subprocess.check_output(["ninja"])
                    is_stale = ninja_is_stale()  # which reads the depfile, and must not stop
                    if "%" in name or (flag and name in ("a=b", "br[a]ck")):
                        self.assertFalse(is_stale)

    def test_make_follows_each(self):
        for flag in ("", "--depfile-for make"):
            for name in ODD_NAMES:
                with self.subTest(name=name, flag=flag):
                    path = self.write(f"in/{name}.json", level(""))
                    self.run_tool("levelc", "-t", "pc", *flag.split(), "-MF", "l.d", "-o", "l.lvl", path)
                    self.write("Makefile", "l.lvl:\n\t:\n-include l.d\n")
                    self.assertFalse(make_is_stale())
                    os.utime("l.lvl", (1, 1))
                    self.assertTrue(make_is_stale())
                    os.remove(path)
                    if flag or "\\" not in name:
                        self.assertTrue(make_is_stale())


class Watching(ToolTest):
    def watch(self, *arguments):
        process = subprocess.Popen([BIN / "levelc", "-t", "pc", "--watch", *arguments], stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def wait_for(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_a_change_that_keeps_size_and_time(self):
        os.utime(self.write("l.json", level("", 1)), (1, 1))
        self.watch("-o", "l.lvl", "l.json")
        self.wait_for(lambda: os.path.exists("l.lvl"))
        first = self.read("l.lvl")
        let_the_clock_move()
        with open("l.json", "r+b") as source:
            source.write(self.read("l.json").replace(b"[[1]]", b"[[2]]"))
        os.utime("l.json", (1, 1))
        self.wait_for(lambda: self.read("l.lvl") != first)

    def test_a_sheet_that_comes_later(self):
        self.watch("-MF", "l.d", "-o", "l.lvl", self.write("maps/l.json", level("art/s.png")))
        self.wait_for(lambda: os.path.exists("l.lvl"))
        self.write("art/s.png", SHEET.read_bytes())
        self.wait_for(lambda: b"art/s.png" in self.read("l.d"))


if __name__ == "__main__":
    main()
