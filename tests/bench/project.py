#!/usr/bin/python3
"""What `kiln build` gains and costs: uploads, bytes, time beside levelc and texconv, and growth. Prints Markdown.

    tests/bench/project.py [HIGH_BIOLAB]

It reads Tiled's examples from Debian's `tiled`, LDtk's from ../shared, and a checkout of
phoboslab/high_biolab if one is named. KILN_BUILD names the build folder.
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from harness import BIN, BUILD, CORPUS
from projects import save, speckled, tiled_map

PROBE = BUILD / "tests/bench/level_probe"
RUNS = 9


def run(tool, *arguments):
    return subprocess.run([BIN / tool, *map(str, arguments)], check=True, capture_output=True).stdout


def measure(tool, *arguments):
    """The least CPU milliseconds of several runs on one thread, and the peak KiB."""
    command = [PROBE, "run", BIN / tool, *map(str, arguments), "-j", "1"]
    results = [subprocess.run(command, check=True, capture_output=True).stdout.split() for _ in range(RUNS)]
    return min(float(result[0]) for result in results), min(float(result[1]) for result in results)


def real_projects():
    """Each has a name, levels, and the sheets that they show with their tile's size."""
    rpg = Path("/usr/share/doc/tiled/examples/rpg")
    samples = CORPUS / "ldtk/samples"
    projects = [("island", [rpg / "island.tmx"], [(rpg / "beach_tileset.png", 16)]),
                ("Typical_2D_platformer_example", [samples / "Typical_2D_platformer_example.ldtk"],
                 [(samples / "atlas/SunnyLand_by_Ansimuz-extended.png", 16)])]
    for assets in (Path(folder).resolve() / "assets" for folder in sys.argv[1:]):
        projects.append(("high_biolab", sorted(assets.glob("levels/biolab-*.json")), [(assets / "tiles/biolab.png", 8)]))
    return [project for project in projects if project[1][0].exists()]


def generated(folder, level_count, tile_count):
    """Levels of 128x64 cells in two layers, which each show half of the tiles, by regions."""
    tiles = np.array([speckled(16, 16, (6, 12, 12, 40)[n % 4], n, n % 2 / 4) for n in range(64)])
    chance = np.random.default_rng(1)
    tiles = np.array([chance.permutation(tiles[n % 64].reshape(-1, 4)) for n in range(tile_count)])
    save(f"{folder}/sheet.png", tiles.reshape(-1, 20, 16, 16, 4).transpose(0, 2, 1, 3, 4).reshape(-1, 320, 4))
    for n in range(level_count):
        drift = np.arange(128) * tile_count // 256 + chance.integers(tile_count)
        layers = [(drift + chance.integers(0, tile_count // 8, (64, 128)) + half) % tile_count + 1
                  for half in (0, tile_count // 2)]
        Path(f"{folder}/{n}.tmj").write_text(json.dumps(tiled_map(layers)))
    return f"{level_count} levels, {tile_count} tiles", sorted(Path(folder).glob("*.tmj")), [(f"{folder}/sheet.png", 16)]


def uploads_and_bytes(name, levels, sheets):
    run("kiln", "build", "-t", "n64", "-o", "game.pak", *levels)
    entries = json.loads(run("kilndump", "game.pak", "--json"))["entries"]
    means = []
    for level in (entry["name"][:-4] for entry in entries if entry["name"].endswith(".lvl")):
        run("kiln", "show", "game.pak", "--level", level, "--report", "cost.json")
        means.append(f"{json.loads(Path('cost.json').read_text())['mean']['uploads']:.1f}")
    pages, art = (sum(entry["size"] for entry in entries if entry["name"].endswith(end)) for end in (".tex", ".art"))
    run("texconv", "-t", "n64", "-f", "ci4", "-o", "whole.tex", sheets[0][0])
    print(f"| {name} | {', '.join(means)} | {pages:,} | {art:,} | {os.path.getsize('whole.tex'):,} |")


def times(name, levels, sheets):
    cells = []
    for target in ("n64", "gc"):
        ours, peak = measure("kiln", "build", "-t", target, "-o", "game.pak", *levels)
        parts = measure("levelc", "-t", target, "-o", "levels/", *levels)[0]
        for sheet, tile in sheets:
            parts += measure("texconv", "-t", target, "--grid", "tiled", "--tile", tile, "-o", "sheet.tex", sheet)[0]
        cells.append(f"{ours:.1f} ms, {peak / 1024:.1f} MiB | {parts:.1f} ms | {ours / parts:.2f}")
    print(f"| {name} | {' | '.join(cells)} |")


def main():
    projects = real_projects()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| Project | Mean uploads, by level | Pages' bytes | Art files' bytes | Whole sheet in CI4 |\n|---|---|---|---|---|")
        for project in projects:
            uploads_and_bytes(*project)
        print("\n| Project | n64 | levelc and texconv | Ratio | gc | levelc and texconv | Ratio |\n|---|---|---|---|---|---|---|")
        for project in (*projects, generated("a", 10, 400), generated("b", 100, 400), generated("c", 10, 4000)):
            times(*project)


if __name__ == "__main__":
    main()
