"""What tests/setup asks of Homebrew and of MSYS2's pacman. Scripts that keep a log stand in for both."""
import os
import shutil
import subprocess

from harness import ROOT, ToolTest, main

REAL = ["bash", "cat", "chmod", "getconf", "mkdir", "mv", "sed"]
SCRIPT = """set -euo pipefail
. tests/setup
install_packages "$packages_build" "$packages_example" "$packages_tests"
build_in build
"""


class OtherSystems(ToolTest):
    def setUp(self):
        super().setUp()
        for name in ("tests/setup", "tests/setup-elsewhere"):
            self.write(name, (ROOT / name).read_bytes())
        self.stand_in("cmake", 'echo "$PKG_CONFIG_PATH" >>"$HOME/log"')
        for name in REAL:
            os.symlink(shutil.which(name), f"bin/{name}")

    def stand_in(self, name, body="", folder="bin"):
        os.chmod(self.write(f"{folder}/{name}", f'#!/bin/sh\necho {name} "$@" >>"$HOME/log"\n{body}\n'), 0o755)

    def set_up(self, status=0, **environment):
        self.write("log", "")
        result = subprocess.run(["bin/bash", "-c", SCRIPT], capture_output=True, text=True,
                                env={"PATH": f"{self.folder}/bin", "HOME": str(self.folder), **environment})
        self.assertEqual(result.returncode, status, result.stderr)
        return self.read("log").decode() + result.stderr

    def as_macos(self, digest_status):
        self.stand_in("uname", "echo Darwin")
        self.stand_in("brew", '[ "$1" != --prefix ] || echo "$HOME/brew"')
        self.stand_in("curl", 'echo header >"$3"')
        self.stand_in("shasum", f"cat >/dev/null; exit {digest_status}")
        self.stand_in("python3", '[ "$2" != venv ] || { mkdir -p "$3/bin"; cat "$0" >"$3/bin/python3"; '
                                 'chmod +x "$3/bin/python3"; }', folder="brew/bin")

    def test_homebrew(self):
        self.as_macos(digest_status=0)
        os.makedirs("brew/opt/lz4")
        log = self.set_up()
        self.assertIn("brew install cmake pkgconf cjson giflib expat zstd libdeflate qoi pcre2 sdl2 check python ninja\n", log)
        self.assertIn("python3 -m pip install -q jsonschema numpy pillow\n", log)
        self.assertIn(f"-DKILN_PYTHON={os.getcwd()}/build/python/bin/python3", log)
        self.assertIn("/brew/opt/expat/lib/pkgconfig\n", log)
        self.assertEqual(self.read("build/include/stb_image.h"), b"header\n")
        self.assertNotRegex(self.set_up(), "curl|pip")

    def test_a_header_with_another_digest_is_not_used(self):
        self.as_macos(digest_status=1)
        self.assertIn("not the file that was expected", self.set_up(status=1))
        self.assertFalse(os.path.exists("build/include/stb_image.h"))

    def test_msys2(self):
        self.stand_in("pacman", '[ "$1" != -T ] || { shift 2; printf "%s\\n" "$@"; exit 127; }')
        names = "cc ninja cmake pkgconf zlib cjson stb giflib expat zstd lz4 libdeflate qoi pcre2 SDL2 check ninja"
        self.assertIn("pacman -S --needed --noconfirm " + " ".join(f"ucrt-{name}" for name in names.split()) + "\n",
                      self.set_up(MSYSTEM="UCRT64", MINGW_PACKAGE_PREFIX="ucrt"))
        self.assertIn("UCRT64 shell", self.set_up(status=1, MSYSTEM="MSYS"))

    def test_any_other_is_told_the_names(self):
        self.stand_in("uname", "echo Linux")
        self.assertIn("dnf install", self.set_up())


if __name__ == "__main__":
    main()
