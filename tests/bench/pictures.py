#!/usr/bin/python3
"""Reading PNG beside libpng, terrainc's memory, and packs beside zlib. Prints Markdown tables.

    tests/bench/pictures.py [png] [terrain] [packs]

It reads the corpus in ../shared. `png` needs libpng's headers at build time, and the others GNU time.
KILN_BUILD names the build folder.
"""
import os
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KILN_BUILD", ROOT / "build")).resolve()
CORPUS = ROOT.parent / "shared/corpus"
SIDE = 4096


def run(tool, *arguments):
    """CPU seconds and peak bytes."""
    subprocess.run(["time", "-f", "%U %S %M", "-o", "usage", BUILD / "bin" / tool, *arguments], check=True,
                   stderr=subprocess.DEVNULL)
    user, system, kibibytes = map(float, Path("usage").read_text().split())
    return user + system, kibibytes * 1024


def png():
    probe = BUILD / "tests/bench/png_probe"
    if not probe.exists():
        print("Skipped: libpng was not found when Kiln was built.")
        return
    times = [list(map(float, subprocess.check_output([probe, path]).split()))
             for path in sorted((CORPUS / "pictures").glob("*.png"))]
    ours, theirs = np.sum(times, axis=0)
    print("| Pictures | Kiln, CPU ms | libpng, CPU ms | libpng / Kiln |\n|---|--:|--:|--:|")
    print(f"| {len(times)} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.2f} |")


def terrain():
    chance = np.random.RandomState(1)
    ground = Image.open(CORPUS / "terrain/earth-height.gif").convert("L").resize((SIDE, SIDE), Image.BILINEAR)
    levels = np.asarray(ground, np.uint16) * 256 + chance.randint(0, 256, (SIDE, SIDE), np.uint16)
    earth = Image.open(CORPUS / "terrain/earth-colour.gif")
    smooth = np.asarray(earth.convert("RGB").resize((SIDE, SIDE), Image.BILINEAR))
    colours = Image.fromarray(smooth ^ chance.randint(0, 16, smooth.shape, np.uint8))
    for name, image in [("grey.png", ground), ("grey.gif", ground), ("16-bit.png", Image.fromarray(levels)),
                        ("indexed.gif", earth.resize((SIDE, SIDE), Image.NEAREST)), ("rgb.png", colours),
                        ("rgb.jpg", colours), ("rgb.bmp", colours), ("rgb.tga", colours)]:
        image.save(name, compress_level=1)
    levels.astype("<u2").tofile("raw.r16")
    print("| Heights | Colours | Bytes a cell | CPU s |\n|---|---|--:|--:|")
    for height, colour in [("grey.gif", "indexed.gif"), ("16-bit.png", "rgb.png"), ("raw.r16", "rgb.jpg"),
                           ("grey.png", "rgb.bmp"), ("grey.png", "rgb.tga")]:
        seconds, peak = run("terrainc", "-t", "gc", "--height", height, "--color", colour, "-o", "out.terrain")
        print(f"| `{height}` | `{colour}` | {peak / SIDE**2:.1f} | {seconds:.1f} |")


def packs():
    run("terrainc", "-t", "gc", "--height", CORPUS / "terrain/earth-height.gif",
        "--color", CORPUS / "terrain/earth-colour.gif", "-o", "earth.terrain")
    textures = []
    for path in sorted((CORPUS / "pictures").glob("*.png")):
        textures.append(path.stem + ".tex")
        run("texconv", "-t", "gc", "-f", "rgb565", "-o", textures[-1], path)
    print("| Contents | Pack, bytes | CPU ms | zlib at level 9, bytes | CPU ms |\n|---|--:|--:|--:|--:|")
    for title, names in [("The terrain", ["earth.terrain"]), ("Six RGB565 textures", textures)]:
        seconds, _ = run("kilnpak", "-t", "gc", "--compress", "deflate", "-o", "out.pak", *names)
        start = time.process_time()
        size = sum(len(zlib.compress(Path(name).read_bytes(), 9)) for name in names)
        print(f"| {title} | {os.path.getsize('out.pak'):,} | {seconds * 1000:.0f} | {size:,} | "
              f"{(time.process_time() - start) * 1000:.0f} |")


if __name__ == "__main__":
    parts = {"png": png, "terrain": terrain, "packs": packs}
    with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
        os.chdir(folder)
        for part in sys.argv[1:] or parts:
            parts[part]()
            print()
