#!/usr/bin/python3
"""Makes the picture of the example game on the emulated consoles: consoles_picture.py docs/consoles.png

The N64 is above, and the GameCube below, at half its size. Needs N64_INST, T3D_INST and DEVKITPRO.
"""
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "sdk"))

from example_game import Game, libdragon, libogc

from PIL import Image, ImageDraw

WIDTH, HEIGHT, CAPTION = 320, 240, 16

# The screens of the level and of the flight. A is pressed after the first.
CONSOLES = {"n64": ("Nintendo 64, in MAME", (60, 85)), "gc": ("GameCube, in Dolphin", (3, 14))}


def main() -> None:
    if len(sys.argv) != 2 or not (libdragon.HAS_TINY3D and libogc.HAS_LIBOGC):
        sys.exit(__doc__)
    page = Image.new("RGB", (WIDTH * 2, (CAPTION + HEIGHT) * 2), "black")
    for row, (target, (caption, screens)) in enumerate(CONSOLES.items()):
        with tempfile.TemporaryDirectory(prefix="kiln-") as folder:
            game = Game(folder, target)
            game.make(target)
            frames = game.play(screens, {screens[0]: ["a"]}).frames
        top = row * (CAPTION + HEIGHT)
        ImageDraw.Draw(page).text((4, top + 2), caption, fill="white")
        for place, screen in enumerate(screens):
            frame = Image.fromarray(frames[str(screen)]).resize((WIDTH, HEIGHT), Image.Resampling.BOX)
            page.paste(frame, (place * WIDTH, top + CAPTION))
    page.save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
