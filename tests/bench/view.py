#!/usr/bin/python3
"""Measures what lib/view saves and how fast it is, and prints Markdown tables.

Times are CPU times, the least of nine runs. Exits with 1 if a target is missed.
"""
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import BIN, BUILD, CORPUS

LEVEL = CORPUS / "weltmeister/twopointfive/base1.js"
TERRAINS = {
    "earth": ("earth-height.gif", "earth-colour.gif"),
    "ogre": ("ogre-height-513.png", "ogre-colour-512.jpg"),
}
TARGET = "pc" if sys.byteorder == "little" else "n64"
OPEN_SIDE = 128
OPEN_GROWTH = 20
REPORT_SECONDS = 1
VOXEL_GAIN = 1.5


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def probe(kind: str, path: Path) -> list[dict[str, float]]:
    lines = run(BUILD / "tests/bench/view_probe", kind, path).splitlines()
    return [json.loads(line) for line in lines]


def cpu_seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_open_level(folder: Path) -> Path:
    """A floor of eight tiles and a ceiling of one, with no wall to stop any ray."""
    cells = range(OPEN_SIDE)
    planes = {
        "floor": [[1 + (x * y + x) % 8 for x in cells] for y in cells],
        "ceiling": [[9] * OPEN_SIDE] * OPEN_SIDE,
    }
    shape = {"width": OPEN_SIDE, "height": OPEN_SIDE, "tilesize": 16}
    layers = [{"name": name, **shape, "data": data} for name, data in planes.items()]
    path = folder / "open.json"
    path.write_text(json.dumps({"entities": [], "layer": layers}))
    return path


def measure_level(folder: Path) -> bool:
    level = folder / "base1.lvl"
    command = [BIN / "levelc", "-t", TARGET, "--report", folder / "r.json", "-o", level, LEVEL]
    seconds = min(cpu_seconds(*command) for _ in range(9))
    [mean] = probe("level", level)
    print(f"| Mean of {mean['frames']:.0f} frames | Without | With | Saved |")
    print("| --- | --- | --- | --- |")
    for name, without, with_it in [
        ("Rays, by halving", 320, mean["rays"]),
        ("Microseconds a look, by halving", mean["all_rays"] * 1e6, mean["halving"] * 1e6),
        ("Draw calls, by batches", mean["quads"], mean["calls"]),
        ("Uploads, by batches and sorting", mean["uploads_by_quad"], mean["uploads_sorted"]),
        ("Uploads, by sorting the batches", mean["uploads_unsorted"], mean["uploads_sorted"]),
    ]:
        print(f"| {name} | {without:.1f} | {with_it:.1f} | {1 - with_it / without:.0%} |")
    print(f"\nCompiling it with --report: {seconds * 1000:.0f} ms")
    command[-1] = write_open_level(folder)
    open_seconds = min(cpu_seconds(*command) for _ in range(9))
    print(f"The same for an open {OPEN_SIDE}x{OPEN_SIDE} level: {open_seconds * 1000:.0f} ms\n")
    return seconds < REPORT_SECONDS and open_seconds <= OPEN_GROWTH * seconds


def measure_terrains(folder: Path) -> bool:
    print("| Terrain | Above the ground | Plain loop, ms | Kiln, ms | Times as fast | Same pixels |")
    print("| --- | --- | --- | --- | --- | --- |")
    gains = []
    for name, (heights, colours) in TERRAINS.items():
        terrain = folder / f"{name}.terrain"
        maps = ["--height", CORPUS / "terrain" / heights, "--color", CORPUS / "terrain" / colours]
        run(BIN / "terrainc", "-t", TARGET, *maps, "-o", terrain)
        for row in probe("terrain", terrain):
            gains.append(row["plain"] / row["kiln"])
            print(
                f"| {name} | {row['altitude']} | {row['plain'] * 1000:.2f} "
                f"| {row['kiln'] * 1000:.2f} | {gains[-1]:.2f} | {row['alike']:.1%} |"
            )
    return min(gains) >= VOXEL_GAIN


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
        targets = {
            f"The report takes under {REPORT_SECONDS} s, and {OPEN_GROWTH} times that level's in the open":
                measure_level(Path(folder)),
            f"Voxel frames are {VOXEL_GAIN} times as fast": measure_terrains(Path(folder)),
        }
    print()
    for target, met in targets.items():
        print(f"{target}: {'met' if met else 'MISSED'}")
    sys.exit(0 if all(targets.values()) else 1)


if __name__ == "__main__":
    main()
