"""Builds ROMs with the libdragon that N64_INST names, and runs them in MAME.

    make(folder)                                     # any project whose Makefile includes n64.mk
    run = play(folder / "game.z64", screens=[60, 120], buttons={70: ["right", "a"], 110: []})
    run.frames["120"]                                # height x width x RGB

`run.log` is what the ROM wrote with debugf() after debug_init_isviewer(), the RDP validator's words
included. By the line "@frame NAME ADDRESS WIDTH HEIGHT PIXEL_BYTES" a ROM saves a frame of its own
choice, and by "@finished" it ends the run.

To look at a ROM: `libdragon.py GAME.z64 REFRESH...` prints its log and writes REFRESH.png.
"""
import os
import re
import shutil
import struct
import sys
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("console", "support")]
from emulators import N64, TIME_LIMIT, Unfinished, read_text, run

HERE = Path(__file__).resolve().parent
LAST_WORD = "@finished\n"
CRASHES = ("ASSERTION FAILED", "RSP CRASH", "CPU Exception", "Backtrace:")
BUTTONS = {"a": "P1 Button A / Left Click", "b": "P1 Button B / Right Click", "z": "P1 Button Z", "start": "P1 Start",
           "l": "P1 Button L", "r": "P1 Button R",
           "up": "P1 Joypad ↑", "down": "P1 Joypad ↓", "left": "P1 Joypad ←", "right": "P1 Joypad →"}


def has(variable, file):
    return bool(os.environ.get(variable)) and Path(os.environ[variable], file).exists()


HAS_EMULATOR = shutil.which("mame", path=os.environ["PATH"] + ":/usr/games") and shutil.which("mips-linux-gnu-gcc")
HAS_LIBDRAGON = bool(HAS_EMULATOR and has("N64_INST", "include/n64.mk"))
HAS_TINY3D = HAS_LIBDRAGON and has("T3D_INST", "t3d.mk")
needs_libdragon = unittest.skipUnless(HAS_LIBDRAGON, "needs N64_INST, MAME and mips-linux-gnu-gcc")
needs_tiny3d = unittest.skipUnless(HAS_TINY3D, "needs N64_INST, T3D_INST, MAME and mips-linux-gnu-gcc")


def make(folder, *arguments):
    """libdragon unpacks a compressed program while it is still arriving, which MAME cannot follow."""
    return run("make", "N64_ROM_ELFCOMPRESS=0", *arguments, folder=folder)


@dataclass
class Run:
    log: str
    frames: dict

    def said(self, word):
        """The rest of each line of the log that starts with the word."""
        return [rest for first, *rest in map(str.split, filter(str.strip, self.log.splitlines())) if first == word]

    @property
    def complaints(self):
        """Of the RDP validator, if the ROM called rdpq_debug_start()."""
        return [line for line in self.log.splitlines() if "RDPQ_VALIDATION" in line]


def read_frame(path):
    data = path.read_bytes()
    width, height, pixel_bytes = struct.unpack_from(">III", data)
    if pixel_bytes == 4:
        return np.frombuffer(data, np.uint8, width * height * 4, 12).reshape(height, width, 4)[..., :3]
    pixels = np.frombuffer(data, ">u2", width * height, 12).reshape(height, width, 1) >> np.array([11, 6, 1]) & 31
    return (pixels << 3 | pixels >> 2).astype(np.uint8)


def suited_to_mame(rom):
    """Makes up for two things that MAME does otherwise than the hardware."""
    # dfs_init() reads three bytes and checks that a fourth stays 0xFF. MAME brings four.
    rom = rom[:3] + b"\xFF" + rom[4:]

    # The RDP ignores the top byte of a buffer's end, so rdpq_exec() leaves a command's number there. MAME does not.
    # In the RSP's code, two shifts that clear it take the room of one of the validator's two waits.
    code = bytes.fromhex
    found = re.escape(code("11400007 40884800")) + b"(....)" + re.escape(code("240A0080 24080410 40882000")) + rb"\1" + re.escape(code("240A0080"))
    return re.sub(found, lambda call: code("11400005 40884800 24080410 40882000") + call[1] + code("240A0080 00042200 00042202"), rom, flags=re.S)


def lua_set(keys):
    return "{" + ", ".join(f"[{key!r}] = true" for key in keys) + "}"


def play(rom, screens=(), buttons=None, seconds=120):
    """Runs until the last of `screens`, or else until the ROM says that it has finished.

    `screens` are the refreshes, 60 to a second, after which to save what the television shows.
    `buttons` gives, by refresh, all the BUTTONS that are held from then on.
    """
    with tempfile.TemporaryDirectory(prefix="kiln-") as name:
        folder = Path(name)
        held = ", ".join(f"[{refresh}] = {lua_set(map(BUTTONS.__getitem__, names))}" for refresh, names in (buttons or {}).items())
        plan = f"return {{screens = {lua_set(screens)}, last_screen = {max(screens, default=0)}, buttons = {{{held}}}}}"
        (folder / "plan.lua").write_text(plan, "utf-8")
        (folder / "game.z64").write_bytes(suited_to_mame(Path(rom).read_bytes()))

        with N64().mame("game.z64", HERE / "n64/watch.lua", folder, seconds) as process:
            deadline, log = time.monotonic() + TIME_LIMIT, ""
            while LAST_WORD not in log:
                has_stopped = process.poll() is not None or time.monotonic() > deadline or any(word in log for word in CRASHES)
                time.sleep(0.2)
                log = read_text(folder / "log.txt")
                if has_stopped and LAST_WORD not in log:
                    raise Unfinished(f"The ROM did not finish:\n{log[-3000:]}", "", read_text(folder / "mame.log"))
        return Run(log, {path.stem: read_frame(path) for path in folder.glob("*.frame")})


def play_program(name, folder):
    """Builds and runs one of the programs in n64/, with the files of folder/filesystem."""
    make(folder, "-f", HERE / "n64/Makefile", f"PROGRAM={name}")
    return play(folder / "program.z64")


if __name__ == "__main__":
    played = play(sys.argv[1], screens=[int(refresh) for refresh in sys.argv[2:]])
    print(played.log, end="")
    for title, frame in played.frames.items():
        Image.fromarray(frame).save(f"{title}.png")
