#!/usr/bin/python3
"""Counts the cycles of the example game's frames on the emulated consoles, and prints a Markdown table.

Needs N64_INST with T3D_INST, or DEVKITPRO, or all three. Exits with 1 if a budget is missed.
"""
import statistics
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "sdk"))

from example_game import Game, libdragon, libogc

FRAMES, DIRECTIONS, FLIGHTS = 24, 24, 32

# Its name, whether it can be run, and the budgets of the level and of the flight, in cycles.
CONSOLES = {
    "n64": ("N64", libdragon.HAS_TINY3D, 150_000, 3_000_000),
    "gc": ("GameCube", libogc.HAS_LIBOGC, 8_100_000, 8_100_000),
}


def print_row(title: str, frames: list, budget: int) -> bool:
    cycles = [frame.cycles for frame in frames]
    rate = 1e6 / statistics.mean(frame.microseconds for frame in frames[4:])  # once the screens are all queued
    print(f"| {title} | {round(statistics.mean(cycles), -2):,.0f} | {max(cycles):,} | {budget:,} | {rate:.1f} |")
    return max(cycles) <= budget


def main() -> int:
    if not any(can_run for _, can_run, *_ in CONSOLES.values()):
        sys.exit(__doc__)
    print("| Frames | Mean cycles | Worst | Budget | Frames a second |\n|---|--:|--:|--:|--:|")
    met, notes = [], []
    for target, (name, can_run, level_budget, flight_budget) in CONSOLES.items():
        if not can_run:
            notes.append(f"The {name} was skipped.")
            continue
        with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
            views, level, flight = Game(folder, target).time(FRAMES, DIRECTIONS, FLIGHTS)
        met += [print_row(f"{name}, the level", level, level_budget), print_row(f"{name}, the flight", flight, flight_budget)]
        worst = max(level, key=lambda frame: frame.cycles)
        notes.append(f"{name}: of {views:,} views, the worst has {worst.quads} quads and {worst.uploads} uploads.")
        if target == "n64":
            notes.append(f"It takes {flight[-1].memory:,} bytes.")
    print("", *notes, sep="\n")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
