#!/usr/bin/python3
"""How long levels take to compile and to open, beside cJSON. Prints Markdown tables.

    tests/bench/levels.py [LEVEL]

LEVEL is the Weltmeister level whose opening is counted; by default TwoPointFive's base1.js in
../shared. Instruction counts need valgrind. KILN_BUILD names the build folder.
"""
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KILN_BUILD", ROOT / "build")).resolve()
LEVELC = BUILD / "bin/levelc"
PROBE = BUILD / "tests/bench/level_probe"
BASE1 = ROOT.parent / "shared/corpus/weltmeister/twopointfive/base1.js"
RUNS = 15
TYPES = {"types": [{"name": "trigger", "settings": {
    "name": "string", "delay": "float", "size.x": "int", "size.y": "int", "target": "entity[]"}}]}


def generated(width, height, entity_count):
    chance = random.Random(1)
    layers = [{"name": name, "width": width, "height": height, "tilesize": 64, "distance": "1",
               "tilesetName": "",
               "data": [[chance.randrange(160) * chance.randrange(2) for _ in range(width)]
                        for _ in range(height)]}
              for name in ("collision", "floor", "walls", "ceiling", "light")]
    entities = [{"type": "trigger", "x": chance.randrange(9999), "y": chance.randrange(9999),
                 "settings": {"name": f"t{i}", "delay": 0.5, "size": {"x": 24, "y": 8},
                              "target": {"1": f"t{chance.randrange(entity_count)}"}}}
                for i in range(entity_count)]
    return {"entities": entities, "layer": layers}


def save(name, document):
    Path(name).write_text(json.dumps(document, separators=(",", ":")))
    return name


def measure(source):
    """levelc's milliseconds and KiB, and cJSON's milliseconds."""
    ours = subprocess.check_output([PROBE, "run", LEVELC, "-t", "n64", "--entities", "types.json",
                                    "-o", "out.lvl", source])
    return [float(word) for word in (ours + subprocess.check_output([PROBE, "parse", source])).split()]


def instructions(function, *command):
    result = subprocess.run(["valgrind", "--tool=callgrind", "--callgrind-out-file=callgrind.out",
                             f"--toggle-collect={function}", *command],
                            env={**os.environ, "LD_BIND_NOW": "1"}, capture_output=True, check=True)
    return int(re.search(rb"Collected : (\d+)", result.stderr)[1])


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def compiling():
    heading("Level", "levelc, ms", "Peak, MiB", "cJSON, ms", "levelc / cJSON", "Time and memory")
    save("types.json", TYPES)
    for pair in [[("Five layers of 256x256", 256, 256, 0), ("Ten times the cells", 640, 1024, 0)],
                 [("10,000 entities", 8, 8, 10000), ("Ten times the entities", 8, 8, 100000)]]:
        sources = [save(f"{i}.json", generated(*size)) for i, (_, *size) in enumerate(pair)]
        # In turn, so that other work on the machine falls on all alike.
        rounds = [[measure(source) for source in sources] for _ in range(RUNS)]
        small, large = ([statistics.median(column) for column in zip(*runs)] for runs in zip(*rounds))
        growths = ["", f"x{large[0] / small[0]:.1f}, x{large[1] / small[1]:.1f}"]
        for (label, *_), (time, peak, parse), growth in zip(pair, (small, large), growths):
            row(label, f"{time:.1f}", f"{peak / 1024:.0f}", f"{parse:.1f}", f"{time / parse:.2f}",
                growth)


def opening(path):
    text = path.read_text().split("/*JSON[*/")[-1].split("/*]JSON*/")[0]
    Path("own.json").write_text(text)
    larger = json.loads(text)
    for layer in larger.get("layer") or larger["maps"]:
        layer.update(width=layer["width"] * 10, height=layer["height"] * 10,
                     data=[cells * 10 for cells in layer["data"]] * 10)
    heading("Level", "`kiln_level_open`", "cJSON's parse", "Ratio")
    for label, source in [(path.name, "own.json"),
                          ("With 100 times the cells", save("larger.json", larger))]:
        subprocess.run([LEVELC, "-t", "pc", "-o", "out.lvl", source], check=True)
        ours = instructions("kiln_level_open", PROBE, "open", "out.lvl")
        theirs = instructions("cJSON_ParseWithLength", PROBE, "parse", source)
        row(label, f"{ours:,}", f"{theirs:,}", f"{theirs // ours:,}")


def main():
    level = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else BASE1
    with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
        os.chdir(folder)
        compiling()
        if shutil.which("valgrind") and level.is_file():
            opening(level)
        else:
            print(f"\nOpening is not counted: it needs valgrind and {level}")


if __name__ == "__main__":
    main()
