"""What only Windows does, and the zip."""
import os
import pty
import re
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

from harness import BIN, BUILD, ROOT, TESTDATA, ToolTest, main
from hosts import AWKWARD_FOLDER, JAPANESE, NATIVE, as_typed_there, files_in

PICTURE = (TESTDATA / "v1/sources/colour.png").read_bytes()
OTHER_PICTURE = (TESTDATA / "v1/sources/height.png").read_bytes()
CONVERT = ("texconv", "-t", "pc", "-f", "rgba32")


def converted(picture):
    return subprocess.run([NATIVE / CONVERT[0], *CONVERT[1:], "-o", "-", "-"], input=picture, capture_output=True,
                          check=True).stdout


class Names(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("art/a.png", PICTURE)

    def test_paths_of_over_260_characters(self):
        folder = "\\".join(["a folder with a long name"] * 14)
        self.ok(*CONVERT, "-o", folder + "\\", "art\\a.png")
        self.assertEqual(self.read(folder.replace("\\", "/") + "/a.tex"), converted(PICTURE))

    def test_a_path_from_a_drives_own_folder(self):
        self.ok(*CONVERT, "-o", "z:out\\", "Z:art\\a.png")
        self.assertEqual(self.read("out/a.tex"), converted(PICTURE))

    def test_a_packs_names_have_no_drive_and_no_backslash(self):
        self.write("art/text.txt", "again and " * 100)
        for root, name in (((), "text.txt"), (("--root", "."), "art/text.txt"), (("--root", "z:"), "art/text.txt")):
            self.ok("kilnpak", "-t", "pc", "--compress", "lz4", *root, "--store", name.replace("/", "\\"), "-o", "a.pak", "z:art\\text.txt")
            self.assertEqual([(entry["name"], entry["compression"]) for entry in self.dump("a.pak")["entries"]], [(name, "none")])

    def test_wildcards_that_the_shell_left_alone(self):
        self.write(f"art/{JAPANESE}.png", OTHER_PICTURE)
        self.ok(*CONVERT, "-o", "out\\", "art\\*.png")
        self.assertEqual(files_in("out"), {"a.tex": converted(PICTURE), f"{JAPANESE}.tex": converted(OTHER_PICTURE)})

    def test_an_input_is_known_in_any_letter_case(self):
        self.fails("kilnpak", "-t", "pc", "--output", "ART\\A.PNG", "art/a.png", says="also the input")

    def test_outputs_that_differ_only_in_letter_case(self):
        self.write("more/A.png", OTHER_PICTURE)
        self.fails(*CONVERT, "-o", "out/", "art/a.png", "more/A.png", says="letter case")
        self.ok(*CONVERT, "-o", "out/", "art/a.png")
        self.fails(*CONVERT, "-o", "out/", "art/a.png", "more/A.png", says="one file")

    def test_names_that_would_lose_the_output(self):
        for name in ("art\\nul.tex", "con.tex", "art\\a.png:b.tex", "what|.tex"):
            self.fails(*CONVERT, "--output", name, "art/a.png", says="Windows allows no such name")

    def test_the_null_device(self):
        for name in ("NUL", "/dev/null"):
            self.ok(*CONVERT, "--container", "tex", "-o", name, "art/a.png")
        self.assertEqual(os.listdir(), ["art"])

    def test_a_pack_cannot_unpack_onto_a_device(self):
        self.write("aux.txt", "text")
        subprocess.run([NATIVE / "kilnpak", "-t", "pc", "-o", "a.pak", "aux.txt", "art"], check=True)
        self.fails("kilndump", "a.pak", "--extract", "out", says="aux.txt")

    def test_a_depfile_has_slashes_and_bare_drives(self):
        os.rename("art", "my art")
        output, source = as_typed_there(self.folder / "a.tex"), as_typed_there(self.folder / "my art/a.png")
        self.ok(*CONVERT, "-o", output, "-MF", "a.d", source)
        named = f"Z:{self.folder}/my\\ art/a.png"
        self.assertEqual(self.read("a.d").decode(), f"Z:{self.folder}/a.tex: \\\n  {named}\n\n{named}:\n")

    def test_ninja_follows_a_depfile_with_drives(self):
        """Ninja reads depfiles alike on every system. Here a link named "Z:" stands for the drive."""
        os.symlink("/", "Z:")
        source = as_typed_there(self.folder / self.write(f"my art/{JAPANESE}.png", PICTURE))
        self.write("build.ninja", f"rule r\n  command = '{BIN}/texconv' -t pc -o 'art\\a.tex' -MF a.d '{source}'\n"
                                  "  depfile = a.d\nbuild art/a.tex: r\n")
        subprocess.run(["ninja"], check=True, capture_output=True)
        self.assertIn(b"no work to do", subprocess.check_output(["ninja", "-n"]))
        os.utime(f"my art/{JAPANESE}.png", (time.time() + 100,) * 2)
        self.assertIn(b"texconv", subprocess.check_output(["ninja", "-n"]))


class Running(ToolTest):
    def wait_until(self, holds):
        deadline = time.monotonic() + 120
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_watch(self):
        name, output = self.write(f"{JAPANESE}.png", PICTURE), Path("a.tex")
        with subprocess.Popen([BIN / CONVERT[0], *CONVERT[1:], "--watch", "-o", output, name],
                              stderr=subprocess.DEVNULL) as watcher:
            try:
                for picture in (PICTURE, OTHER_PICTURE, PICTURE):
                    self.write(name, picture)
                    expected = converted(picture)
                    self.wait_until(lambda: output.exists() and output.read_bytes() == expected)
            finally:
                watcher.kill()

    def test_an_output_that_another_program_holds_is_left_whole(self):
        self.write("a.png", PICTURE)
        self.write("b.png", OTHER_PICTURE)
        for name in ("out/a.tex", "out/b.tex", "out/c.tex"):
            self.write(name, "earlier")
        self.write("c.png", PICTURE)
        # cmd keeps the file open for the pause, which ends with its input.
        with subprocess.Popen(["wine", "cmd", "/c", "pause >>out\\b.tex"], stdin=subprocess.PIPE):
            self.wait_until(lambda: self.read("out/b.tex") != b"earlier")
            self.fails(*CONVERT, "-o", "out/", "a.png", "b.png", "c.png", says=["b.tex", "another program has it open"])

    def test_a_redirected_input_is_known(self):
        level = (TESTDATA / "v1/sources/level.tmj").read_bytes()
        self.write("l.json", level)
        for tool, rest in (("levelc", "-o l.json - <l.json"), ("kilnpak", "-o - l.json >>l.json")):
            shutil.copy(BUILD / f"bin/{tool}.exe", ".")
            result = subprocess.run(["wine", "cmd", "/c", f"{tool} -t pc {rest}"], capture_output=True)
            self.assertIn(b"also the input", result.stderr)
            self.assertEqual(self.read("l.json"), level)

    def test_the_sdks_mksprite_is_run_but_never_a_copy_of_ours(self):
        os.makedirs(f"{AWKWARD_FOLDER}/bin")
        environment = {**os.environ, "N64_INST": as_typed_there(self.folder / AWKWARD_FOLDER)}
        command = [BIN / "texconv", "--as", "mksprite", "--unheard-of", self.write(f"{JAPANESE} & b.png", PICTURE)]
        for program, says in (("tests/unit/echo_back.exe", f"[--unheard-of][{JAPANESE} & b.png]"),
                              ("libexec/kiln/mksprite.exe", "Kiln itself")):
            shutil.copy(BUILD / program, f"{AWKWARD_FOLDER}/bin/mksprite.exe")
            self.assertIn(says, subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120).stderr)

    def test_a_console_shows_any_name_and_colour(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([BIN / "kilndump", "café.lvl"], stdin=theirs, stdout=theirs, stderr=theirs,
                              start_new_session=True):
            os.close(theirs)
            shown = b""
            while b"file" not in shown:
                shown += os.read(ours, 4096)
        self.assertIn("café.lvl".encode(), shown)
        self.assertRegex(shown, rb"31m[^:]*error:")


class Zip(ToolTest):
    def test_its_tools_need_nothing_else(self):
        subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made"], check=True,
                       stdout=subprocess.DEVNULL)
        [archive] = Path("made").glob("*.zip")
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(AWKWARD_FOLDER)
        [top] = (self.folder / AWKWARD_FOLDER).iterdir()

        licences = top / "share/doc/kiln/licences"
        for name in "cjson crt expat gcc-libs giflib libdeflate lz4 pcre2 qoi stb zlib zstd".split():
            self.assertIn(b"copyright", b"".join(files_in(licences / name).values()).lower(), name)
        self.assertEqual((top / "share/doc/kiln/copyright").read_bytes(), (ROOT / "LICENSE").read_bytes())

        tools = sorted(top.glob("bin/*"))
        self.assertEqual([path.name for path in tools], sorted(f"{path.name}.exe" for path in NATIVE.iterdir()))
        for program in top.rglob("*.exe"):
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
            self.assertEqual(set(re.findall(r"DLL Name: (.*)", headers)), {"KERNEL32.dll", "msvcrt.dll"})
        for tool in tools:
            self.assertIn(f"{tool.stem} (Kiln) ", subprocess.check_output(["wine", tool, "--version"], text=True))

        self.write("a.png", PICTURE)
        shutil.copyfile("a.png", "b.png")
        subprocess.run(["wine", top / "libexec/kiln/mksprite.exe", "-f", "RGBA16", "a.png"], check=True)
        subprocess.run([NATIVE / "texconv", "--as", "mksprite", "-f", "RGBA16", "b.png"], check=True)
        self.assertEqual(self.read("a.sprite"), self.read("b.sprite"))
        subprocess.run(["wine", top / "libexec/kiln/gxtexconv.exe", "-i", "a.png", "-o", "a.tpl"], check=True)
        self.assertEqual(self.read("a.tpl")[:4], bytes.fromhex("0020af30"))


if __name__ == "__main__":
    main()
