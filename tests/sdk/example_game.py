"""A copy of the example game, built for a console as it is or with the probe of example/probe.h."""
import os
import shutil
from collections import namedtuple
from pathlib import Path

import libdragon  # first, since it finds the others
import libogc
from harness import BIN, ROOT

PROBE = Path(__file__).resolve().parent / "example"
Frame = namedtuple("Frame", "flying x y angle microseconds cycles quads uploads memory")


class Game:
    def __init__(self, folder, target, *settings):
        self.folder, self.target, self.settings = Path(folder), target, settings
        self.sdk = libdragon if target == "n64" else libogc
        self.program = self.folder / "build" / target / ("game.z64" if target == "n64" else "game.dol")
        shutil.copytree(ROOT / "docs/example", self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))

    def make(self, *arguments):
        return self.sdk.make(self.folder, f"-j{min(os.cpu_count(), 4)}", f"KILN={ROOT}", f"KILN_BIN={BIN}/", *self.settings, *arguments)

    def add_probe(self, frames=0, directions=1, flights=0):
        machine, rules = ("n64", "libdragon.mk") if self.target == "n64" else ("gx", "libogc.mk")
        sources = self.folder / "src" / machine
        for name in ("probe.h", "probe.c", f"probe_{machine}.c"):
            shutil.copy(PROBE / name, sources)
        (sources / "probe_plan.h").write_text(
            f"enum {{ PROBE_FRAMES = {frames}, PROBE_DIRECTIONS = {directions}, PROBE_FLIGHTS = {flights} }};\n")
        self.make("-f", rules, "-f", PROBE / "probe.mk", f"TARGET={self.target}")

    def play(self, screens, buttons=None):
        return self.sdk.play(self.program, screens=screens, buttons=buttons)

    def time(self, frames, directions, flights):
        """Gives how many views of the level were surveyed, the frames of the costliest, and those of the flight."""
        self.add_probe(frames, directions, flights)
        log = self.play([] if self.target == "n64" else [frames + flights + 2]).log
        seen = frames_of(log)[:frames + flights]
        assert len(seen) == frames + flights, log
        return int(log.split("surveyed")[1].split()[0]), seen[:frames], seen[frames:]


def frames_of(log):
    rows = (line.split()[1:] for line in log.splitlines()[:-1] if line.startswith("frame "))
    return [Frame(*map(int, row)) for row in rows]
