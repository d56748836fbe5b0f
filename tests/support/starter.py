"""The game that `kiln new` writes, and the pages of the manual that start from it."""
import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

from harness import BIN, ROOT, ToolTest

STARTER = ROOT / "cmd/starter"
SCORE = (16, 14, 116, 26)  # of the screen: left, top, right, bottom
HERO_AT_START = (146, 192)  # its feet


def picture(path):
    return np.asarray(Image.open(path).convert("RGB"))


def hero_box(x, y):
    return x - 12, y - 24, x + 12, y


def differences(ours, theirs, *ignored):
    """How many pixels differ outside those boxes."""
    differ = (ours != theirs).any(axis=-1)
    for left, top, right, bottom in ignored:
        differ[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = False
    return int(differ.sum())


def wait_until(condition, what):
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.05)


def has_members(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat=,comm="], capture_output=True, text=True).stdout
    rows = [line.split(None, 2) for line in listed.splitlines()]
    return [Path(name).name for number, state, name in rows if int(number) == group and "Z" not in state]


class StarterTest(ToolTest):
    sdks = ()  # the variables that make may see

    def setUp(self):
        super().setUp()
        hidden = {"N64_INST", "DEVKITPRO", "DEVKITPPC"} - set(self.sdks)
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        # MAME cannot start a compressed program.
        self.environment.update(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}", SDL_VIDEODRIVER="dummy", MAKEFLAGS="N64_ROM_ELFCOMPRESS=0")

    def shell(self, commands, fails=False, input=""):
        """What they print, on either stream."""
        result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", commands], env=self.environment, input=input, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        self.assertEqual(result.returncode != 0, fails, f"{commands}\n{result.stdout}")
        return result.stdout

    def new_game(self, name="my game é"):
        self.ok("kiln", "new", name)
        os.chdir(name)

    def play(self, script):
        self.shell("build/pc/game --script", input=f"{script} last.bmp")
        return picture("last.bmp")

    def shown(self, pack, x=0, y=0, time_ms=0, *options):
        self.ok("kiln", "show", pack, f"--camera={x},{y}", "--time", time_ms, "--background", "--png", "as-shown.png", *options)
        return picture("as-shown.png")

    @contextlib.contextmanager
    def running(self, command):
        """`make run`, until it is interrupted as by Ctrl-C."""
        with open("run.log", "w") as log, subprocess.Popen(["bash", "-c", command], env=self.environment, text=True, stdin=subprocess.PIPE,
                                                           stdout=log, stderr=log, start_new_session=True) as process:
            try:
                wait_until(lambda: "game" in has_members(process.pid) or process.poll() is not None, "the game runs")
                self.assertIsNone(process.poll(), Path("run.log").read_text())
                yield process
            finally:
                if has_members(process.pid):
                    os.killpg(process.pid, signal.SIGINT)
                    try:
                        wait_until(lambda: not has_members(process.pid), "the game and its watcher end")
                    finally:
                        with contextlib.suppress(ProcessLookupError):
                            os.killpg(process.pid, signal.SIGKILL)

    def follow(self, page):
        """Does each `sh` and `diff` block, as a reader would. A console's make must ask for an SDK that is hidden."""
        with contextlib.ExitStack() as playing:
            game = None
            for language, block in re.findall(r"^```(sh|diff)\n(.*?)^```|^Quit the game", page.read_text(), re.M | re.S):
                if not language:
                    self.assertIsNone(game.poll())
                    game = playing.close()
                elif language == "diff":
                    pack = Path("build/pc/game.pak").read_bytes()
                    self.assertNotIn("offset", self.shell("patch -p0 --fuzz=0", input=block))
                    wait_until(lambda: game is None or Path("build/pc/game.pak").read_bytes() != pack, "the save is built")
                else:
                    for command in re.findall(r"^cat .*?^END$|^[^\n]+", block, re.M | re.S):
                        if command.startswith("cd "):
                            os.chdir(command[3:])
                        elif command == "make run":
                            game = playing.enter_context(self.running(command))
                        elif re.match("make (n64|gc)", command) and ("N64_INST" if "n64" in command else "DEVKITPRO") not in self.sdks:
                            self.assertIn("Install", self.shell(command, fails=True))
                        else:
                            self.assertNotIn("warning", self.shell(command))
