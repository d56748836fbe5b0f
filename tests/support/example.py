"""A copy of docs/example for a test to build and change."""
import os
import shutil
import subprocess

from harness import BIN, ROOT, ToolTest


class ExampleTest(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "docs/example", ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS", "N64_INST", "DEVKITPRO")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}

    def make_command(self, *arguments):
        return ["make", "-j2", f"KILN={ROOT}", f"KILN_BIN={BIN}/", "CFLAGS=-O1 -Wall -Wextra -Werror", *arguments]

    def make(self, *arguments):
        """Returns the files under build/ that it wrote."""
        before = self._stamps()
        result = subprocess.run(self.make_command(*arguments), capture_output=True, text=True, env=self.environment)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return {name for name, stamp in self._stamps().items() if before.get(name) != stamp}

    def _stamps(self):
        build = self.folder / "build"
        files = (path for path in build.rglob("*") if path.is_file() and path.suffix not in (".d", ".stamp"))
        return {str(path.relative_to(build)): path.stat().st_mtime_ns for path in files}

    def tour(self, *command):
        """Runs the game without a window, and returns what it printed."""
        return subprocess.run([*command, "--no-window"], check=True, stdout=subprocess.PIPE, text=True).stdout
