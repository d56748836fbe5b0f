#!/usr/bin/python3
"""Measures --size, IHQ and SHQ through the console's filter, and prints Markdown tables.

    tests/bench/resizing.py [PICTURE]...

The peers (the mksprite of libdragon's preview branch, and gxtexconv) are taken from PATH, and get the
picture reduced by Lanczos. Pictures that are named get a table of their own. Exits with 1 if a target
is missed.
"""
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

import harness
import quality

sys.path.insert(0, str(harness.SHARED / "tools"))

import filtered

MOST_SECONDS = 0.3
SAME_SIZE_DB = 33.5


@dataclass(frozen=True)
class Mode:
    name: str
    ours: str
    peer: str
    lead: float | None
    source: str = "large.png"
    wrap: str = "repeat"


MKSPRITE = "mksprite -c 0 -o peer -f {} small.png"
MODES = (
    Mode("N64 CI4", "-t n64 -f ci4 --size 64x64", MKSPRITE.format("CI4"), 0.58),
    Mode("GX CMPR", "-t gc -f cmpr --size 64x64", "gxtexconv -i small.png -o peer/small.tpl colfmt=14", 0.58),
    Mode("N64 SHQ", "-t n64 -f shq --size 64x64", MKSPRITE.format("SHQ"), 1.0),
    Mode("N64 IHQ", "-t n64 -f ihq --size 64x64", MKSPRITE.format("IHQ"), 1.8),
    Mode("N64 `--fit`, against CI4", "-t n64 --fit", MKSPRITE.format("CI4"), None),
    Mode("N64 SHQ from 64x64, clamped", "-t n64 -f shq", MKSPRITE.format("SHQ"), None, "small.png", "clamp"),
)


def cpu_seconds(command):
    """The least of three runs."""
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3))


def texconv(flags, source):
    output = "out.tpl" if "-t gc" in flags else "out.sprite"
    return [harness.BIN / "texconv", *flags.split(), "-o", output, source], output


def measure(mode):
    """The peer's PSNR and seconds, and ours."""
    source = np.array(Image.open(mode.source))
    command, output = texconv(f"{mode.ours} --wrap {mode.wrap}", mode.source)
    figures = []
    for command, output in (mode.peer.split(), f"peer/small{Path(output).suffix}"), (command, output):
        if shutil.which(command[0]) is None:
            figures += [np.nan, np.nan]
            continue
        seconds = cpu_seconds(command)
        figures += [filtered.psnr(source, filtered.show_file(mode.wrap, source.shape[:2], output)), seconds]
    return figures


def compare(title, pictures):
    """Prints a table, and gives the targets that these pictures miss."""
    figures = {mode: [] for mode in MODES}
    for picture in pictures:
        large = Image.open(picture).convert("RGB").crop((0, 0, 256, 256))
        large.save("large.png")
        large.resize((64, 64), Image.LANCZOS).save("small.png")
        for mode in MODES:
            figures[mode].append(measure(mode))
    print(f"| {title} | SDK tool, dB | texconv, dB | Lead | Least lead | SDK tool, ms | texconv, ms |\n" + "| --- " * 7 + "|")
    missed = []
    for mode, rows in figures.items():
        peer, peer_seconds, ours, seconds = map(statistics.fmean, zip(*rows))
        cells = [f"{value:.2f}" for value in (peer, ours, ours - peer, min(row[2] - row[0] for row in rows))]
        cells += [f"{1000 * value:.0f}" for value in (peer_seconds, seconds)]
        print("| " + " | ".join([mode.name, *cells]).replace("nan", "not measured") + " |")
        if seconds > MOST_SECONDS or ours - peer < (mode.lead or 0) or (mode.wrap == "clamp" and ours < SAME_SIZE_DB):
            missed.append(mode.name)
    print(flush=True)
    return missed


def growth(picture):
    sides = 256, 512, 1024, 2048
    print("| CPU, ms, to a quarter of each side | " + " | ".join(f"From {side}x{side}" for side in sides) + " |\n" + "| --- " * 5 + "|")
    tile = np.array(Image.open(picture).convert("RGB"))[:256, :256]
    for side in sides:
        Image.fromarray(np.tile(tile, (side // 256, side // 256, 1))).save(f"{side}.png")
    for mode in MODES[:4]:
        times = [cpu_seconds(texconv(mode.ours.replace("64x64", str(side // 4)), f"{side}.png")[0]) for side in sides]
        print("| " + " | ".join([mode.name, *(f"{1000 * seconds:.0f}" for seconds in times)]) + " |", flush=True)


def main():
    others = [Path(name).resolve() for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.mkdir("peer")
        missed = compare("The corpus", quality.pictures())
        if others:
            compare(f"{len(others)} other pictures", others)
        growth(quality.pictures()[0])
    if missed:
        sys.exit("Targets missed: " + ", ".join(missed))


if __name__ == "__main__":
    main()
