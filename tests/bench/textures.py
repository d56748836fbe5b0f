#!/usr/bin/python3
"""Measures texconv's picture quality, speed and scaling, and prints Markdown tables.

    tests/bench/textures.py [--runs N] [quality] [speed] [scaling]

The peers (mksprite, gxtexconv, pngquant) are taken from PATH; a comparison whose peer is missing
is reported as not measured. Run it on an idle machine. Exits with 1 if a target is missed.
"""
import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

import harness
import quality

Command = Sequence[str | Path]

TEXCONV = harness.BIN / "texconv"
EFFORTS = ("fast", "default", "best")
BEST_GAP_DB = 0.05
BEST_SECONDS = 5
FAST_CMPR_LEAD_DB = 1.2
TWO_CORE_GAIN = 1.6
MEMORY_MIB = 64
GROWTH = 12
# A peer that has used this much on one picture is slow enough to need no more runs.
ENOUGH_SECONDS = 1.5


@dataclass(frozen=True)
class Race:
    """texconv's flags, a peer's command for the same job, and how much faster texconv should be."""

    name: str
    ours: str
    peer: str
    ratio: float


MKSPRITE = "mksprite -c 0 -o . -f {} in.png"
PNGQUANT = "pngquant --nofs --speed 1 --force --output out.png {} in.png"
GXTEXCONV = "gxtexconv -i in.png -o peer.tpl colfmt={}"
RACES = (
    Race("N64 CI4", "-t n64 -f ci4 -o out.sprite", MKSPRITE.format("CI4"), 12),
    Race("N64 CI4", "-t n64 -f ci4 -o out.sprite", PNGQUANT.format(16), 4),
    Race("N64 CI8", "-t n64 -f ci8 -o out.sprite", MKSPRITE.format("CI8"), 40),
    Race("N64 CI8", "-t n64 -f ci8 -o out.sprite", PNGQUANT.format(256), 3),
    Race("GX RGBA8", "-t gc -f rgba8 -o out.tpl", GXTEXCONV.format(6), 1.5),
    Race("GX CMPR", "-t gc -f cmpr -o out.tpl", GXTEXCONV.format(14), 0.5),
    Race("GX CMPR, fast", "-t gc -f cmpr --effort fast -o out.tpl", GXTEXCONV.format(14), 1.25),
)
LARGE_JOBS = {
    "GX CMPR": "-t gc -f cmpr -o out.tpl",
    "N64 CI4, 16 palettes": "-t n64 -f ci4 --tile 64x64 --palettes 16 -o out.tex",
}


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float


@dataclass(frozen=True)
class Target:
    """A claim, the figure found for it, and whether it holds (None if it could not be measured)."""

    claim: str
    found: str
    met: bool | None


def run(command: Command, folder: Path) -> Cost:
    """Runs a whole process; its CPU time is user plus system, over all its threads."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def take_turns(commands: Sequence[Command], folder: Path, runs: int) -> list[Cost]:
    """The median cost of each command. They alternate, so that any drift falls on all alike."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(runs):
        for command, own in zip(commands, costs):
            if sum(cost.cpu for cost in own) < ENOUGH_SECONDS:
                own.append(run(command, folder))
    return [
        Cost(statistics.median(c.cpu for c in own), statistics.median(c.wall for c in own))
        for own in costs
    ]


def peak_mib(command: Command, folder: Path) -> float:
    """Asks GNU time, because a child of this process would inherit its peak."""
    run(["time", "-f", "%M", "-o", "peak.txt", *command], folder)
    return int((folder / "peak.txt").read_text()) / 1024


def texconv(flags: str, picture: str = "in.png") -> Command:
    return [TEXCONV, *flags.split(), picture]


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for cells in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def print_quality(rows: Sequence[quality.Row], scores: dict[str, quality.Scores]) -> None:
    heads = ["SDK tool", "Best peer", "Best known", "Fast", "Default", "Best", "Gap", "Gap at best"]

    def figures(group: Sequence[quality.Row]) -> list[str]:
        columns = [[row.sdk_tool, row.best_peer, row.best_known] for row in group]
        for row, values in zip(group, columns):
            values += [scores[effort][row] for effort in EFFORTS]
            values += [row.best_known - scores[effort][row] for effort in ("default", "best")]
        # Adding zero turns -0.00 into 0.00.
        return [f"{round(statistics.mean(column), 2) + 0.0:.2f}" for column in zip(*columns)]

    modes = quality.by_mode(rows)
    print_table(["Mean PSNR, dB", *heads], ([mode, *figures(modes[mode])] for mode in modes))
    print_table(
        ["PSNR, dB", "Picture", *heads],
        ([mode, row.picture, *figures([row])] for mode in modes for row in modes[mode]),
    )


def judge_quality(rows: Sequence[quality.Row], scores: dict[str, quality.Scores]) -> list[Target]:
    lead = min(scores["default"][row] - row.best_peer for row in rows)
    ci4_lead = min(scores["default"][row] - row.best_peer for row in rows if row.format == "ci4")
    fast_lead = statistics.mean(
        scores["fast"][row] - row.sdk_tool for row in rows if row.format == "cmpr"
    )
    targets = [
        Target("No picture behind the best peer", f"least lead {lead:.2f} dB", lead >= 0),
        Target("CI4 ahead of it on every picture", f"least lead {ci4_lead:.2f} dB", ci4_lead > 0),
        Target(
            f"Fast CMPR {FAST_CMPR_LEAD_DB} dB ahead of gxtexconv",
            f"{fast_lead:.2f} dB",
            fast_lead >= FAST_CMPR_LEAD_DB,
        ),
    ]
    for mode, group in quality.by_mode(rows).items():
        limit = quality.DEFAULT_GAP_DB[group[0].format]
        gap, best_gap = (quality.mean_gap(group, scores[name]) for name in ("default", "best"))
        targets.append(
            Target(
                f"{mode}: mean gap at most {limit} dB, and {BEST_GAP_DB} at best",
                f"{gap:.3f} and {best_gap:.3f} dB",
                gap <= limit and best_gap <= BEST_GAP_DB,
            )
        )
    return targets


def measure_quality(folder: Path, _runs: int) -> list[Target]:
    rows = quality.read_rows()
    scores: dict[str, quality.Scores] = {effort: {} for effort in EFFORTS}
    slowest = 0.0
    for effort in EFFORTS:
        for row in rows:
            cost = run([TEXCONV, "--effort", effort, *row.arguments(folder)], folder)
            scores[effort][row] = row.score(folder)
            slowest = max(slowest, cost.cpu)
    print_quality(rows, scores)
    claim = f"Best effort takes at most {BEST_SECONDS} s a picture"
    in_time = Target(claim, f"{slowest:.2f} s of CPU", slowest <= BEST_SECONDS)
    return [*judge_quality(rows, scores), in_time]


def measure_speed(folder: Path, runs: int) -> list[Target]:
    table, targets = [], []
    for race in RACES:
        peer = race.peer.split()
        claim = f"{race.name}: at least {race.ratio} times the speed of {peer[0]}"
        if shutil.which(peer[0]) is None:
            targets.append(Target(claim, f"{peer[0]} is not on PATH", None))
            continue
        ours = theirs = 0.0
        for picture in quality.pictures():
            shutil.copyfile(picture, folder / "in.png")
            costs = take_turns([texconv(race.ours), peer], folder, runs)
            ours += costs[0].cpu
            theirs += costs[1].cpu
        ratio = f"{theirs / ours:.2f}"
        table.append([race.name, f"{ours * 1000:.0f}", peer[0], f"{theirs * 1000:.0f}", ratio])
        targets.append(Target(claim, f"{ratio} times", theirs / ours >= race.ratio))
    print_table(["Job", "texconv, CPU ms", "Peer", "Peer, CPU ms", "Peer / texconv"], table)
    return targets


def write_mosaic(path: Path, side: int) -> None:
    """A sheet of different 64x64 tiles of the corpus, as they are or mirrored, in a fixed order."""
    tiles = []
    for picture in quality.pictures():
        image = Image.open(picture).convert("RGB")
        for y in range(0, image.height, 64):
            tiles += [image.crop((x, y, x + 64, y + 64)) for x in range(0, image.width, 64)]
    tiles += [tile.transpose(Image.Transpose.TRANSPOSE) for tile in tiles]
    random.Random(1).shuffle(tiles)
    mosaic = Image.new("RGB", (side, side))
    across = side // 64
    for index in range(across * across):
        mosaic.paste(tiles[index], (index % across * 64, index // across * 64))
    mosaic.save(path)


def measure_scaling(folder: Path, runs: int) -> list[Target]:
    write_mosaic(folder / "small.png", 320)
    write_mosaic(folder / "large.png", 1024)
    table, targets = [], []
    for name, flags in LARGE_JOBS.items():
        commands = [
            texconv(f"{flags} -j {threads}", picture)
            for picture in ("small.png", "large.png")
            for threads in (1, 2)
        ]
        costs = take_turns(commands, folder, runs)
        peaks = [peak_mib(command, folder) for command in commands]
        for side, at in ((320, 0), (1024, 2)):
            times = [f"{cost.wall * 1000:.0f}" for cost in costs[at : at + 2]]
            table.append([name, f"{side}x{side}", *times, f"{max(peaks[at : at + 2]):.1f}"])
        gain = costs[2].wall / costs[3].wall
        peak = max(peaks[2:])
        time_growth = max(costs[2 + i].wall / costs[i].wall for i in (0, 1))
        memory_growth = max(peaks[2 + i] / peaks[i] for i in (0, 1))
        targets += [
            Target(
                f"{name}, 1024x1024: {TWO_CORE_GAIN} times faster on two cores",
                f"{gain:.2f} times",
                gain >= TWO_CORE_GAIN if (os.cpu_count() or 1) > 1 else None,
            ),
            Target(
                f"{name}, 1024x1024: under {MEMORY_MIB} MiB", f"{peak:.1f} MiB", peak < MEMORY_MIB
            ),
            Target(
                f"{name}: at most {GROWTH} times the time and memory of 320x320",
                f"{time_growth:.1f} and {memory_growth:.1f} times",
                max(time_growth, memory_growth) <= GROWTH,
            ),
        ]
    print_table(["Job", "Picture", "`-j 1`, ms", "`-j 2`, ms", "Peak memory, MiB"], table)
    return targets


PARTS: dict[str, Callable[[Path, int], list[Target]]] = {
    "quality": measure_quality,
    "speed": measure_speed,
    "scaling": measure_scaling,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--runs", type=int, default=11, help="runs of each timed command")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS) or options.runs < 1:
        parser.error(f"the parts are {', '.join(PARTS)}, and --runs is at least 1")
    if not quality.TABLE.is_file():
        parser.error(f"{quality.TABLE} is missing: this benchmark needs the picture corpus")

    targets = []
    with tempfile.TemporaryDirectory() as folder:
        for part in options.parts or PARTS:
            targets += PARTS[part](Path(folder), options.runs)
    verdicts = {True: "met", False: "**missed**", None: "not measured"}
    table = [[target.claim, target.found, verdicts[target.met]] for target in targets]
    print_table(["Target", "Found", "Verdict"], table)
    return int(any(target.met is False for target in targets))


if __name__ == "__main__":
    sys.exit(main())
