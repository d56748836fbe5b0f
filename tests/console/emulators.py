"""Builds the test program for a console, runs it in an emulator, and reads its report.

Neither emulator's exit status means anything, and Dolphin never exits. So a run succeeds only when
the program's report reaches its last word, and the emulator is then ended by its process id.
"""
import contextlib
import os
import re
import shutil
import struct
import subprocess
import time
from pathlib import Path

from harness import ROOT

HERE = Path(__file__).resolve().parent
LAST_WORD = ";finished;"
TIME_LIMIT = 240  # seconds for a whole run

GAME = """
#include "assets.h"
#include "console.h"
#include "entities.h"
const game_t game = {assets_pak, sizeof assets_pak, kiln_schema_setting_names,
                     kiln_schema_setting_types, KILN_SCHEMA_SETTING_COUNT};
"""


class Unfinished(AssertionError):
    """The program crashed, hung or never started. `report` is what it said until then."""

    def __init__(self, why, report, log):
        super().__init__(f"{why}\nThe report ends: {report[-200:]}\nThe log ends: {log[-2000:]}")
        self.report = report


def run(*command, folder):
    result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, timeout=300)
    if result.returncode != 0:
        raise AssertionError(f"{command}\n{result.stderr}")
    return result


@contextlib.contextmanager
def started(program, *arguments, folder, **options):
    """Runs a program in the background, with `folder` as its home and its output in a log there."""
    search = os.environ.get("PATH", os.defpath) + os.pathsep + "/usr/games"
    environment = {"PATH": search, "HOME": str(folder), **options.pop("env", {})}
    command = [shutil.which(program, path=search) or program, *map(str, arguments)]
    with open(folder / f"{program}.log", "wb") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)
    try:
        yield process
    finally:
        process.terminate()  # lets Xvfb remove its socket
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(1)
        process.kill()
        process.wait()


def read_text(path):
    return path.read_text("latin-1") if path.exists() else ""


class Console:
    ports = []  # that need no SDK, and that the console's programs use
    strict = ["-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    bare = ["-ffreestanding", "-nostdlib", "-static", "-fno-pic", "-no-pie", "-fno-stack-protector", "-Wl,--build-id=none"]

    def link(self, folder, *sources):
        own = HERE / self.home
        folders = [HERE / "common", HERE / "flat", ROOT / "lib/runtime", ROOT / "lib/view", ROOT / "formats",
                   *(ROOT / "lib/ports" / port for port in self.ports)]
        run(f"{self.cpu}-linux-gnu-gcc", "-O2", *self.strict, *self.bare, *self.flags, *(f"-I{path}" for path in folders), "-T", own / "link.ld",
            "-o", "program.elf", own / "start.S", own / "console.c", *sorted(ROOT.glob("lib/runtime/*.c")), *sources, folder=folder)

    def build(self, folder):
        """Links assets.s and entities.h, which are in the folder, with the loader and the program."""
        (folder / "game.c").write_text(GAME)
        self.link(folder, *sorted(HERE.glob("common/*.c")), "game.c", "assets.s")

    def build_flat(self, folder):
        """Links game.pak and shots.bin, which are in the folder, with the program that draws 2D lists."""
        patterns = ["lib/runtime/bundle/*.c", "lib/view/kiln_camera.c", "lib/view/flat/*.c", "tests/console/flat/*.[cS]",
                    f"tests/console/{self.target}/flat/*.c", *(f"lib/ports/{port}/*.c" for port in self.ports)]
        self.link(folder, HERE / "common/memory.c", HERE / "common/report.c", *(path for each in patterns for path in sorted(ROOT.glob(each))))

    def run(self, folder, patience=60, build=None):
        """Returns the report. Once it has begun, it may be silent for `patience` seconds."""
        (build or self.build)(folder)
        with self.emulator(folder) as process:
            start = heard = time.monotonic()
            report = ""
            while not report.endswith(LAST_WORD):
                time.sleep(0.2)
                has_exited = process.poll() is not None
                earlier, report, now = report, self.report(folder), time.monotonic()
                if report != earlier:
                    heard = now
                elif has_exited or now > start + TIME_LIMIT or (report and now > heard + patience):
                    why = "The emulator exited" if has_exited else "The program did not finish in time"
                    raise Unfinished(why, report, read_text(folder / f"{self.program}.log"))
        return report


class N64(Console):
    target, home, cpu, program, alignment = "n64", "n64", "mips", "mame", 8
    flags = ["-march=vr4300", "-mabi=32", "-mfp32", "-mno-abicalls", "-G0"]
    ports = ["rdp"]

    def emulator(self, folder):
        run("mips-linux-gnu-objcopy", "-O", "binary", "program.elf", "program.z64", folder=folder)
        return self.mame("program.z64", HERE / "n64/report.lua", folder)

    def mame(self, rom, script, folder, seconds=60):
        # MAME wants three files of Nintendo's. It warns of our stand-ins' checksums, and runs.
        roms = folder / "roms/n64"
        roms.mkdir(parents=True, exist_ok=True)
        points = [round(2**20 / (64 + i)) for i in range(65)]  # the reciprocals that perspective needs
        (roms / "normpnt.rom").write_bytes(struct.pack(">64H", *points[:64]))
        (roms / "normslp.rom").write_bytes(struct.pack(">64H", *(a - b for a, b in zip(points, points[1:]))))
        run("mips-linux-gnu-gcc", *self.flags, "-fno-pic", "-c", HERE / "n64/pif.S", folder=folder)
        run("mips-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "pif.o", roms / "pifdata.bin", folder=folder)
        return started(self.program, "n64", "-noreadconfig", "-rompath", "roms", "-cart", rom,
                       "-video", "none", "-sound", "none", "-nothrottle", "-skip_gameinfo", "-nohttp", "-noplugins",
                       "-seconds_to_run", seconds, "-autoboot_script", script,
                       folder=folder, env={"SDL_VIDEODRIVER": "dummy"})

    def report(self, folder):
        return read_text(folder / "report.txt")


class GameCube(Console):
    target, home, cpu, program, alignment = "gc", "gc", "powerpc", "dolphin-emu-nogui", 32
    flags = ["-mcpu=750", "-msdata=none"]
    executable = "program.elf"
    settings = {
        "Dolphin.ini": "[Analytics]\nEnabled=False\nPermissionAsked=True\n[General]\nUseDiscordPresence=False\n"
        "[AutoUpdate]\nUpdateTrack=\n[Core]\nCPUThread=False\nEmulationSpeed=0\n"
        "[DSP]\nBackend=No Audio Output\n[Interface]\nUsePanicHandlers=False\n",
        "DSUClient.ini": "[Server]\nEnabled=False\n",
        "Logger.ini": "[Options]\nVerbosity=3\nWriteToConsole=True\n[Logs]\nOSREPORT=True\n",
    }

    @contextlib.contextmanager
    def display(self, folder):
        """Dolphin's software renderer needs a window. Xvfb names a free display once it is ready."""
        with open(folder / "display", "wb") as file:
            with started("Xvfb", "-displayfd", file.fileno(), "-nolisten", "tcp", folder=folder, pass_fds=[file.fileno()]) as server:
                deadline = time.monotonic() + TIME_LIMIT
                while not read_text(folder / "display").endswith("\n"):
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise Unfinished("Xvfb did not start", "", read_text(folder / "Xvfb.log"))
                    time.sleep(0.05)
                yield ":" + read_text(folder / "display").strip()

    @contextlib.contextmanager
    def emulator(self, folder):
        (folder / "user/Config").mkdir(parents=True)
        for name, text in self.settings.items():
            (folder / "user/Config" / name).write_text(text)
        with self.display(folder) as display:
            with started(self.program, "-u", "user", "-p", "x11", "-v", "Software Renderer", "-e", self.executable,
                         folder=folder, env={"DISPLAY": display}) as process:
                yield process

    def run(self, folder, patience=60, build=None):
        report = super().run(folder, patience, build)
        # Dolphin chooses the console from the program's code, and writes a Wii's settings only for a Wii.
        if any(folder.glob("user/Wii/**/setting.txt")) != (self.target == "wii"):
            raise AssertionError(f"Dolphin did not run the program as one for {self.target}")
        return report

    def report(self, folder):
        return "".join(re.findall(r"\[OSREPORT\]: ([\w;,#$]*)", read_text(folder / f"{self.program}.log")))


class Wii(GameCube):
    target = "wii"
    flags = [*GameCube.flags, "-DHW_RVL"]


def parse(report):
    """The records of common/report.h, each a list of its word and values, by the name of their entry."""
    entries = {"": []}
    records = entries[""]
    for record in report.strip(";").split(";"):
        word, *values = record.split(",")
        values = [int(value[1:], 16) if value[0] == "#" else bytes.fromhex(value[1:]) for value in values]
        if word == "entry":
            records = entries[values[0].decode()] = []
        else:
            records.append([word, *values])
    return entries
