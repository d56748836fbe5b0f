"""What all the tools share: usage, exit statuses, depfiles, and losing nothing when a write fails."""
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BIN, SANITIZED, TESTDATA, ToolTest, main, memory_cap

TOOLS = sorted(path.name for path in BIN.iterdir() if path.is_file())
PACK = ("kilnpak", "-t", "pc")
NOBODY = 65534
EARLIER_HEADER = "/* Written by kilnpak. Do not edit. */\n"


class Usage(ToolTest):
    def test_help_and_version(self):
        for tool in TOOLS:
            self.assertIn(f"Usage:\n  {tool} ", self.run_tool(tool, "--help").stdout.decode())
            self.assertRegex(self.run_tool(tool, "--version").stdout.decode(), rf"^{tool} \(Kiln\) \d")
            self.fails(tool, says=f"Try '{tool} --help'", status=2)

    def test_bad_usage(self):
        self.write("a", "a")
        for arguments, says in (
            ("-o x.pak a", "no target"),
            ("-t pc a", "no output"),
            ("-t pc -o x.pak", "no input"),
            ("-t ps2 -o x.pak a", "-t takes one of n64, gc, wii, pc, not 'ps2'"),
            ("-t pc --compres lz4 -o x.pak a", "did you mean '--compress'?"),
            ("-t pc -o x.pak -o y.pak a", "-o is given twice"),
            ("-t pc -j 0 -o x.pak a", "from 1 to"),
            ("-t pc --verbose=1 -o x.pak a", "takes no value"),
            ("-t pc -Wno-other-targt -o x.pak a", "such as 'other-target'"),
            ("-o x.pak a -t", "-t needs a value"),
        ):
            self.fails("kilnpak", *arguments.split(), says=says, status=2)

    def test_spellings(self):
        self.ok(*PACK, "-o", "x.pak", "./" + self.write("-a", "a"))
        self.ok("kilnpak", "--target=PC", "-oy.pak", "--", "-a")
        self.assertEqual(self.read("x.pak"), self.read("y.pak"))
        self.assertEqual(self.run_tool(*PACK, "-o", "-", "./-a").stdout, self.read("x.pak"))

    def test_a_file_named_like_standard_input(self):
        self.write("in/-", "the file")
        self.ok(*PACK, "-o", "../x.pak", ".", cwd="in", input=b"standard input")
        self.run_tool("kilndump", "x.pak", "--extract", ".")
        self.assertEqual(self.read("-"), b"the file")

    def test_watching_the_folder_of_the_output(self):
        self.write("a", "a")
        process = subprocess.Popen([BIN / "kilnpak", *PACK[1:], "--watch", "-o", ".x.pak", "."])
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        for name in ("a", "b"):
            self.write(name, name)
            deadline = time.monotonic() + 60
            while not os.path.exists(".x.pak") or self.dump(".x.pak")["entries"][-1]["name"] != name:
                self.assertLess(time.monotonic(), deadline)
        time.sleep(1)
        written = os.stat(".x.pak").st_mtime_ns
        time.sleep(0.3)
        self.assertEqual(os.stat(".x.pak").st_mtime_ns, written, "its own output set it off again")

    def test_a_later_setting_overrides(self):
        picture = TESTDATA / "v1/sources/colour.png"
        self.ok("texconv", "-t", "gc", "-f", "cmpr", "-t", "n64", "-f", "rgba32", "-o", "x.tex", picture)
        self.assertEqual(self.dump("x.tex")["format"], "rgba32")

    def test_color_and_colour_are_alike(self):
        picture = TESTDATA / "v1/sources/colour.png"
        for spelling in ("color", "colour"):
            self.ok("texconv", "-t", "pc", f"--{spelling}-key=010203", "-o", f"{spelling}.tex", picture)
            self.ok("terrainc", "-t", "pc", "--height", picture.with_stem("height"), f"--{spelling}", picture,
                    "-o", f"{spelling}.terrain")
        for extension in (".tex", ".terrain"):
            self.assertEqual(self.read("color" + extension), self.read("colour" + extension))

    def test_warning_switches(self):
        command = (*PACK, "--store", "b", "-o", "x.pak", self.write("a", "a"))
        self.fails(*command, "-Werror", says="[-Wunused-store]")
        self.ok(*command, "-Werror", "-Wno-unused-store")

    def test_unreadable_inputs(self):
        self.fails(*PACK, "-o", "x.pak", "gone\x1b[0m", says="gone\\x1b[0m: error: cannot read it: No such")
        self.write("lfs", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n")
        self.fails(*PACK, "-o", "x.pak", "lfs", says="git lfs pull")


class NothingIsLost(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a", bytes(range(256)) * 64)

    def test_an_output_that_is_an_input(self):
        os.link("a", "hard")
        os.symlink("a", "soft")
        for output in ("a", "./a", "hard", "soft"):
            self.fails(*PACK, "-o", output, "a", says="is also the input 'a'")
        self.fails(*PACK, "-MF", "a", "-o", "x.pak", "a", says="is also the input")

    def test_two_outputs_of_one_path(self):
        self.fails(*PACK, "-MF", "./x.pak", "-o", "x.pak", "a", says="two outputs")
        self.fails(*PACK, "-MF", "-", "-o", "-", "a", says="mixed on standard output")

    def test_the_second_output_fails(self):
        self.fails(*PACK, "-MF", "gone/x.d", "-o", "x.pak", "a", says="gone/x.d: error: cannot write it: its folder")
        os.mkdir("x.h")
        self.fails(*PACK, "-o", "x.c", "a", says="x.h: error: cannot write it")

    def test_a_full_disk(self):
        def allow_4_kib():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.write("x.h", EARLIER_HEADER)
        self.fails(*PACK, "-o", "x.c", "a", says="x.c: error: cannot write it", preexec_fn=allow_4_kib)
        if os.path.exists("/dev/full"):
            self.fails(*PACK, "-MF", "/dev/full", "-o", "x.pak", "a", says="No space left")

    def unprivileged_kilnpak(self):
        """Root may write anywhere, so it runs a copy of the tool as another user."""
        shutil.copy(BIN / "kilnpak", "kilnpak")
        os.chmod(".", 0o755)
        return str(self.folder / "kilnpak"), {"user": NOBODY} if os.geteuid() == 0 else {}

    def test_a_read_only_folder(self):
        tool, as_user = self.unprivileged_kilnpak()
        self.write("out/x.pak", "an earlier output")
        os.chmod("out", 0o555)
        self.addCleanup(os.chmod, self.folder / "out", 0o755)
        self.fails(tool, "-t", "pc", "-o", "out/x.pak", "a", says="Permission denied", **as_user)

    @unittest.skipUnless(os.geteuid() == 0, "needs two users")
    def test_a_failed_rename_undoes_those_before_it(self):
        tool, as_user = self.unprivileged_kilnpak()
        os.chmod(".", 0o1777)  # sticky: only its owner may replace x.c
        os.chown(self.write("x.h", EARLIER_HEADER), NOBODY, NOBODY)
        self.fails(tool, "-t", "pc", "-MF", "x.d", "-o", "x.c", "a", says="x.c: error: cannot write", **as_user)

    def test_a_link_is_written_through(self):
        os.symlink("real.pak", "x.pak")
        self.ok(*PACK, "-o", "x.pak", "a")
        self.assertTrue(os.path.islink("x.pak") and self.read("real.pak").startswith(b"KILN"))

    def test_a_signal_while_writing(self):
        self.write("a", bytes(4 << 20))
        self.ok(*PACK, "-o", "x.c", "a", self.write("b", "a second file, for a second thread"))
        whole = (self.read("x.c"), self.read("x.h"))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM, signal.SIGUSR1):
            self.write("x.c", "old")
            self.write("x.h", EARLIER_HEADER)
            process = subprocess.Popen([BIN / "kilnpak", *PACK[1:], "-j2", "-o", "x.c", "a", "b"])
            while process.poll() is None and len(os.listdir()) == 4:
                pass  # until a hidden file shows that writing has begun
            process.send_signal(number)
            process.wait()
            self.assertEqual(sorted(os.listdir()), ["a", "b", "x.c", "x.h"])
            self.assertTrue((self.read("x.c"), self.read("x.h")) == whole)

    def test_a_signal_before_writing(self):
        self.write("x.pak", "old")
        os.mkfifo("slow")
        process = subprocess.Popen([BIN / "kilnpak", *PACK[1:], "-o", "x.pak", "slow"])
        with open("slow", "wb"):
            process.terminate()
            self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual((sorted(os.listdir()), self.read("x.pak")), (["a", "slow", "x.pak"], b"old"))

    def test_runs_side_by_side(self):
        self.ok(*PACK, "-o", "expected.pak", "a")
        command = [BIN / "kilnpak", *PACK[1:], "-o", "x.pak", "a"]
        runs = [subprocess.Popen(command) for _ in range(8)]
        self.assertEqual([run.wait() for run in runs], [0] * 8)
        runs = [subprocess.Popen([BIN / "kilndump", "x.pak", "--extract", "p/q"], stdout=-3) for _ in range(8)]
        self.assertEqual([run.wait() for run in runs], [0] * 8)
        self.assertEqual(self.read("x.pak"), self.read("expected.pak"))
        self.assertEqual(os.listdir("p/q"), ["a"])

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_running_out_of_memory(self):
        self.write("a", bytes(30 << 20))
        for cap in (24, 64, 128):
            self.fails(*PACK, "-o", "x.c", "a", says="memory", preexec_fn=memory_cap(cap))


class Depfiles(ToolTest):
    COMMON = ["with space", "hash#tag", "dollar$(shell touch ran).png", "copy (1).png", "co:lon", "уровень", "per%cent"]
    MAKE_ONLY = ["a=b", "pi|pe", "st*r", "wh?t", "br[a]ck", "amp&", "quo'te\""]

    def check_rebuilds(self, names, is_stale, build):
        for name in names:
            self.write(f"in/{name}", name)
        build()
        self.assertFalse(is_stale())
        for name in names:
            future = time.time() + 100
            os.utime(f"in/{name}", (future, future))
            self.assertTrue(is_stale(), name)
            os.utime(f"in/{name}", (1, 1))
            self.assertFalse(is_stale(), name)
        for name in names[1:]:
            os.remove(f"in/{name}")
        build()
        self.assertEqual(len(self.dump("o ut.pak")["entries"]), 1)
        self.assertFalse(Path("ran").exists())

    def test_make(self):
        self.write("Makefile", f"o\\ ut.pak:\n\t'{BIN}/kilnpak' -t pc -MF x.d -o '$@' in\n-include x.d\n")
        self.check_rebuilds(
            self.COMMON + self.MAKE_ONLY,
            lambda: {0: False, 1: True}[subprocess.run(["make", "-q"]).returncode],
            lambda: subprocess.run(["make", "-s"], check=True),
        )

    @unittest.skipUnless(shutil.which("ninja"), "ninja is not installed")
    def test_ninja(self):
        rule = f"rule pack\n command = '{BIN}/kilnpak' -t pc -MF x.d -o $out in\n depfile = x.d\n deps = gcc\n"
        self.write("build.ninja", rule + "build o$ ut.pak: pack\n")
        self.check_rebuilds(
            self.COMMON,
            lambda: b"no work" not in subprocess.check_output(["ninja", "-n"]),
            lambda: subprocess.check_output(["ninja"]),
        )

    def test_a_name_that_cannot_be_written(self):
        for name in ("a\nb: ; touch ran", "a;b", "a\tb"):
            self.fails(*PACK, "-MF", "x.d", "-o", "x.pak", self.write(name, "a"), says="a depfile cannot name")


if __name__ == "__main__":
    main()
