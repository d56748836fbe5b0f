"""Builds programs with the devkitPPC and libogc that DEVKITPRO names, and runs them in Dolphin.

    make(folder)                                     # any project whose Makefile includes devkitPPC's rules
    run = play(folder / "game.dol", screens=[10, 40], buttons={15: ["right", "a"], 30: []})
    run.frames["40"]                                 # height x width x RGB

Dolphin tells a Wii's program from a GameCube's by itself. `run.log` is what the program wrote with SYS_Report().
These frames are the television's, whose neighbouring pixels share their hue. For exact ones a program reads its own
pixels, as those in ../console/ogc do.

To look at a program: `libogc.py GAME.dol FRAME...` prints its log and writes FRAME.png.
"""
import os
import re
import shutil
import sys
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("console", "support")]
from emulators import TIME_LIMIT, GameCube, Unfinished, Wii, read_text, run
from ogc_programs import INCLUDES, WithPort, kept_folder

HERE = Path(__file__).resolve().parent
DEVKITPRO = os.environ.get("DEVKITPRO", "")
DEVKITPPC = os.environ.get("DEVKITPPC") or f"{DEVKITPRO}/devkitPPC"
HAS_EMULATOR = all(shutil.which(name, path=os.environ["PATH"] + ":/usr/games") for name in ("dolphin-emu-nogui", "Xvfb"))
HAS_LIBOGC = bool(HAS_EMULATOR and DEVKITPRO and Path(DEVKITPRO, "libogc/include/gccore.h").exists())
needs_libogc = unittest.skipUnless(HAS_LIBOGC, "needs DEVKITPRO, Dolphin and Xvfb")

# By their names here: those of a GameCube's pad in Dolphin's settings, and in its pipe.
BUTTONS = {**{name.lower(): (f"Buttons/{name}", name.upper()) for name in ("A", "B", "X", "Y", "Z", "Start")},
           **{name.lower(): (f"Triggers/{name}", name) for name in ("L", "R")},
           **{name.lower(): (f"D-Pad/{name}", f"D_{name.upper()}") for name in ("Up", "Down", "Left", "Right")}}


def make(folder, *arguments):
    return run("make", f"DEVKITPPC={DEVKITPPC}", *arguments, folder=folder)


class WithLibogc(WithPort):
    executable = "program.dol"

    def make_program(self, folder, sources, *settings):
        make(folder, "-f", HERE / "gc/Makefile", f"PLATFORM={self.platform}", f"KILN_OBJECT_DIR={kept_folder(self.platform)}",
             "SOURCES=" + " ".join(map(str, sources)), *settings)

    def link(self, folder, *sources, flags=()):
        shared = [HERE.parent / "console" / name for name in ("ogc/console.c", "common/report.c")]
        self.make_program(folder, [*sources, *shared], "CPPFLAGS=" + " ".join(f"-I{path}" for path in INCLUDES), "LDFLAGS=" + " ".join(flags))


class GameCubeWithLibogc(WithLibogc, GameCube):
    platform = "gamecube"


class WiiWithLibogc(WithLibogc, Wii):
    platform = "wii"


@dataclass
class Run:
    log: str
    frames: dict


class Television(GameCube):
    """Saves each frame, and has a pad that a pipe works."""

    settings = {
        **GameCube.settings,
        "Dolphin.ini": GameCube.settings["Dolphin.ini"] + "[Core]\nFallbackRegion=1\n"  # NTSC, so 640x480
        "[Movie]\nDumpFrames=True\nDumpFramesSilent=True\n[Input]\nBackgroundInput=True\n",
        "GFX.ini": "[Settings]\nDumpFramesAsImages=True\nInternalResolutionFrameDumps=True\nPNGCompressionLevel=1\nAspectRatio=3\n",
        "GCPadNew.ini": "[GCPad1]\nDevice=Pipe/0/pad\n" + "".join(f"{key}=`Button {word}`\n" for key, word in BUTTONS.values()),
    }


def play(dol, screens, buttons=None):
    """Runs until the last of `screens`, which are the frames to keep, counted from 1 as the program shows them.

    `buttons` gives, by frame, all the BUTTONS that are held from then on. They may arrive a few frames late.
    """
    with tempfile.TemporaryDirectory(prefix="kiln-") as name:
        folder, television = Path(name), Television()
        television.executable = Path(dol).resolve()
        (folder / "user/Pipes").mkdir(parents=True)
        os.mkfifo(folder / "user/Pipes/pad")
        changes, shown = sorted((buttons or {}).items()), 0

        def frame(number):
            return folder / f"user/Dump/Frames/framedump_{number}.png"

        def log():
            return "".join(f"{line}\n" for line in re.findall(r"\[OSREPORT\]: (.*)", read_text(folder / f"{television.program}.log")))

        with open(folder / "user/Pipes/pad", "r+b", buffering=0) as pad, television.emulator(folder) as process:
            deadline = time.monotonic() + TIME_LIMIT
            while shown <= max(screens):  # a frame is whole once the next has begun
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Unfinished(f"The program showed only {shown} frames", log(), read_text(folder / f"{television.program}.log"))
                time.sleep(0.005)
                while frame(shown + 1).exists():
                    shown += 1
                while changes and changes[0][0] <= shown:
                    held = {BUTTONS[button] for button in changes.pop(0)[1]}
                    pad.write("".join(f"{'PRESS' if each in held else 'RELEASE'} {each[1]}\n" for each in BUTTONS.values()).encode())
        return Run(log(), {str(number): np.asarray(Image.open(frame(number)).convert("RGB")) for number in screens})


if __name__ == "__main__":
    played = play(sys.argv[1], screens=[int(number) for number in sys.argv[2:]])
    print(played.log, end="")
    for title, pixels in played.frames.items():
        Image.fromarray(pixels).save(f"{title}.png")
