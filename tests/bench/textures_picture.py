#!/usr/bin/python3
"""Draws the example game's tiles as texconv and the SDKs' tools convert them, side by side.

    tests/bench/textures_picture.py docs/texture-comparison.png

Needs mksprite and gxtexconv on PATH. Every strip is decoded by the referee, not by its maker.
"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

import harness
import quality

SHEET = harness.ROOT / "docs" / "example" / "assets" / "tiles.png"
DETAIL = (128, 0, 512, 64)
ZOOM = 2
CAPTION_HEIGHT = 20

# A caption, a command, and the file that it writes.
CONVERSIONS = (
    ("mksprite, CI4", "mksprite -c 0 -f CI4 -o . in.png", "in.sprite"),
    ("texconv, CI4", "texconv -t n64 -f ci4 -o out.sprite in.png", "out.sprite"),
    (
        "texconv, CI4 with 16 palettes",
        "texconv -t n64 -f ci4 --tile 64x64 --palettes 16 -o out.tex in.png",
        "out.tex",
    ),
    ("gxtexconv, CMPR", "gxtexconv -i in.png -o peer.tpl colfmt=14", "peer.tpl"),
    ("texconv, CMPR", "texconv -t gc -f cmpr -o out.tpl in.png", "out.tpl"),
)


def convert_all(folder: Path) -> dict[str, np.ndarray]:
    referee = harness.referee()
    source = referee.read_picture(SHEET)
    shutil.copyfile(SHEET, folder / "in.png")
    strips = {"Source": source}
    for caption, command, output in CONVERSIONS:
        subprocess.run(command.split(), cwd=folder, stdout=subprocess.DEVNULL, check=True)
        if output.endswith(".tex"):
            shown = quality.read_ci4_tiles((folder / output).read_bytes(), 16, source.shape[1])
        else:
            shown = referee.read_texture(folder / output)
        strips[f"{caption}: {referee.psnr(source, shown):.2f} dB"] = shown
    return strips


def draw(strips: dict[str, np.ndarray]) -> Image.Image:
    width, height = (DETAIL[2] - DETAIL[0]) * ZOOM, (DETAIL[3] - DETAIL[1]) * ZOOM
    pitch = CAPTION_HEIGHT + height
    page = Image.new("RGB", (width, pitch * len(strips)), "white")
    for index, (caption, pixels) in enumerate(strips.items()):
        detail = Image.fromarray(pixels.astype(np.uint8)).crop(DETAIL)
        ImageDraw.Draw(page).text((4, index * pitch + 6), caption, fill="black")
        zoomed = detail.resize((width, height), Image.Resampling.NEAREST)
        page.paste(zoomed, (0, index * pitch + CAPTION_HEIGHT))
    return page


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.environ["PATH"] = f"{harness.BIN}{os.pathsep}{os.environ['PATH']}"
    missing = [tool for tool in ("texconv", "mksprite", "gxtexconv") if not shutil.which(tool)]
    if missing:
        sys.exit(f"not on PATH: {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder:
        draw(convert_all(Path(folder))).save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
