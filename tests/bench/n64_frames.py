#!/usr/bin/python3
"""Counts the cycles that an emulated N64 takes to make and submit a frame, and prints a Markdown table.

    n64_frames.py [LEVEL [KILN_BUILD_OPTION]...]

The 2D level is seen from 1,000 seeded cameras; by default it is Tiled's island. The example's 2.5D level is
seen in eight directions from each cell. Needs N64_INST, and T3D_INST for the second. Exits with 1 if the budget
is missed.
"""
import json
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "sdk"))

from libdragon import HAS_LIBDRAGON, HAS_TINY3D, play_program  # first, since it finds the others

import numpy as np
import stages
from emulators import run
from flat_frames import BY_RECIPE, HEIGHT, TILED, WIDTH, Shot, write_shots
from harness import BIN

BUDGET = 150_000
CAMERAS = 1000


def timed(program: str, folder: Path) -> np.ndarray:
    """A row for each shot: its number, the cycles of making and of submitting, its items and its uploads."""
    (folder / "filesystem/timed").write_text("yes")
    return np.array(play_program(program, folder).said("timed"), int)


def worst(rows: np.ndarray) -> np.ndarray:
    return rows[(rows[:, 1] + rows[:, 2]).argmax()]


def print_row(title: str, row: np.ndarray) -> int:
    _, making, submitting, items, uploads = (round(float(value)) for value in row)
    print(f"| {title} | {items:,} | {uploads:,} | {making:,} | {submitting:,} | {making + submitting:,} |")
    return making + submitting


def time_flat(folder: Path, level: Path, options: list[str]) -> int:
    files = folder / "filesystem"
    files.mkdir(parents=True)
    run(BIN / "kiln", "build", "-t", "n64", *options, "-o", files / "game.pak", level, folder=Path.cwd())
    run(BIN / "kiln", "show", files / "game.pak", "--png", "level.png", "--report", "sweep.json", folder=folder)
    name = json.loads((folder / "sweep.json").read_text())["level"]
    width, height = np.frombuffer((folder / "level.png").read_bytes(), ">u4", 2, 16).tolist()
    cameras = np.random.default_rng(1).integers(0, (max(width - WIDTH, 0) + 1, max(height - HEIGHT, 0) + 1), (CAMERAS, 2))
    shots = [Shot(name, x, y) for x, y in cameras.tolist()]
    write_shots(files / "shots.bin", shots)
    rows = timed("flat", folder)
    shot = shots[worst(rows)[0]]
    print_row(f"{name}, the mean of {len(rows)}", rows.mean(axis=0))
    cycles = print_row(f"{name}, the worst, at {shot.x},{shot.y}", worst(rows))
    write_shots(files / "shots.bin", [Shot(name, shot.x, shot.y, flags=BY_RECIPE)])
    (recipe,) = timed("flat", folder)
    recipe[4] = recipe[3]
    print_row("The same, with an upload and a call for each tile", recipe)
    return cycles


def time_stage(folder: Path) -> int:
    layer = json.loads((stages.EXAMPLE / "assets/level.json").read_text())["maps"][0]
    shots = [(x + 0.5, y + 0.5, 0, angle, 90, 0) for y in range(layer["height"]) for x in range(layer["width"]) for angle in range(0, 360, 45)]
    stages.write_files(folder / "filesystem", "n64", "-f ci4 --palettes 16", shots)
    rows = timed("stage", folder)
    print_row(f"The example in 2.5D, the mean of {len(rows)}", rows.mean(axis=0))
    return print_row("The example in 2.5D, the worst", worst(rows))


def main() -> int:
    if not HAS_LIBDRAGON:
        sys.exit("n64_frames.py needs N64_INST, MAME and mips-linux-gnu-gcc")
    level, *options = sys.argv[1:] or [TILED / "rpg/island.tmx"]
    print("| Frame | Rectangles or quads | Uploads | Making | Submitting | Cycles |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(prefix="kiln-") as name:
        cycles = [time_flat(Path(name, "flat"), Path(level), options)]
        if HAS_TINY3D:
            cycles.append(time_stage(Path(name, "stage")))
    return int(max(cycles) > BUDGET)


if __name__ == "__main__":
    sys.exit(main())
