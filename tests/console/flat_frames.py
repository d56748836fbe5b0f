"""2D frames on any console, with or without an SDK, against `kiln show`.

A test class names its `target`, has `draw(folder)`, and takes OwnMaps, Starter or TiledExamples as a base. `draw` finds
game.pak and shots.bin (flat/flat_shots.h) in the folder, and returns a Drawn for each shot.
"""
import json
import shutil
import struct
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from emulators import parse, run
from flat_maps import write_maps
from harness import BIN, ROOT
from PIL import Image

WIDTH, HEIGHT = 320, 240
BACKGROUND = (0x21, 0x42, 0x63)
DEEP, LITTLE_MEMORY, AMID_GAME, BY_RECIPE, WRONG_PAGE, WRONG_PALETTE = (1 << bit for bit in range(6))
TILED = Path("/usr/share/doc/tiled/examples")

needs_examples = unittest.skipUnless((TILED / "rpg/island.tmx").exists(), "Tiled's examples are absent")


@dataclass(frozen=True)
class Shot:
    level: str
    x: int = 0
    y: int = 0
    time_ms: int = 0
    flags: int = 0


@dataclass
class Drawn:
    pixels: np.ndarray  # height x width x RGB, with fewer bits than 8 repeated to make 8
    uploads: int
    palette_uploads: int


def write_shots(path, shots):
    path.write_bytes(b"".join(struct.pack(">48s2i2I", shot.level.encode(), shot.x, shot.y, shot.time_ms, shot.flags) for shot in shots))


def show(pack, shot, background=BACKGROUND):
    """What `kiln show` draws, over the background, and its report."""
    run(BIN / "kiln", "show", pack, "--level", shot.level, f"--camera={shot.x},{shot.y}", "--size", f"{WIDTH}x{HEIGHT}",
        "--time", shot.time_ms, "--png", "shown.png", "--report", "shown.json", folder=pack.parent)
    shown = Image.open(pack.parent / "shown.png").convert("RGBA")
    over = Image.alpha_composite(Image.new("RGBA", shown.size, background), shown)
    return np.asarray(over)[..., :3], json.loads((pack.parent / "shown.json").read_text())


def draw_on_bare_metal(console, folder):
    records = parse(console.run(folder, build=console.build_flat))[""]
    statuses, loads, frames = ([values for said, *values in records if said == word] for word in ("status", "loads", "drawn"))
    if any(status != [0] for status in statuses):
        raise AssertionError(f"the shots' statuses are {statuses}")
    return [Drawn(np.frombuffer(data, np.uint8).reshape(HEIGHT, WIDTH, 3), *counts) for (data,), counts in zip(frames, loads)]


class Frames:
    bits = 5  # of each channel of a frame that is not DEEP
    tint_rounding = 1  # out of 255, in a DEEP frame
    blend_rounding = 8  # likewise, for each translucent layer
    more_shots = []

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="kiln-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        (cls.folder / "assets").mkdir()
        levels = cls.write_levels(cls.folder / "assets")
        run(BIN / "kiln", "build", "-t", cls.target, "--root", "assets", "-o", "game.pak", *levels, folder=cls.folder)
        shots = [*cls.shots, *cls.more_shots]
        write_shots(cls.folder / "shots.bin", shots)
        cls.drawn = dict(zip(shots, cls.draw(cls.folder), strict=True))
        cls.shown = {shot: show(cls.folder / "game.pak", shot) for shot in shots}

    def step(self, shot):
        """Between two levels of a channel."""
        return 1 if shot.flags & DEEP else 256 >> self.bits

    def errors(self, shot):
        """For each pixel, out of 255, in its worst channel, after both are cut to the frame's bits."""
        step = self.step(shot)
        return step * np.abs((self.drawn[shot].pixels // step).astype(int) - self.shown[shot][0] // step).max(axis=-1)

    def assert_exact(self, *shots):
        self.assertTrue(shots)
        for shot in shots:
            with self.subTest(shot):
                wrong = np.argwhere(self.errors(shot) != 0)
                self.assertEqual(len(wrong), 0, f"pixels differ from kiln show, first at (y, x) = {wrong[:4].tolist()}")
                self.assertGreater(len(np.unique(self.drawn[shot].pixels[..., 1])), 2, "the frame is all but empty")

    def assert_within(self, rounding, *shots):
        self.assertTrue(shots)
        for shot in shots:
            with self.subTest(shot):
                self.assertLessEqual(self.errors(shot).max(), -(-rounding // self.step(shot)) * self.step(shot))

    def of(self, *levels):
        return [shot for shot in self.shots if shot.level in levels and shot.flags & ~(DEEP | LITTLE_MEMORY) == 0]

    def test_the_console_makes_the_uploads_that_the_report_counts(self):
        for shot in self.shots:
            with self.subTest(shot):
                drawn, report = self.drawn[shot], self.shown[shot][1]
                if not shot.flags & (WRONG_PAGE | WRONG_PALETTE):
                    self.assertEqual((drawn.uploads, drawn.palette_uploads), (report["uploads"], report["palette_uploads"]))
                    self.assertGreater(drawn.uploads, 0)


class OwnMaps(Frames):
    write_levels = staticmethod(write_maps)
    shots = [
        Shot("plain"), Shot("plain", flags=DEEP), Shot("plain", flags=WRONG_PAGE), Shot("plain", flags=WRONG_PALETTE),
        Shot("layers", 37, 21, 120), Shot("layers", -51, 133, flags=DEEP), Shot("layers", 3, 5, flags=LITTLE_MEMORY),
        Shot("flips", 13, 7), Shot("flips", 45, 90, flags=DEEP),
        Shot("tinted"), Shot("tinted", flags=DEEP), Shot("translucent"), Shot("translucent", flags=DEEP),
        Shot("scaled"), Shot("turned"), Shot("turned", 40, 31, flags=DEEP | LITTLE_MEMORY), Shot("huge"),
    ]

    def test_opaque_and_cut_out_tiles_with_parallax_and_animation(self):
        self.assert_exact(*self.of("plain", "layers"))

    def test_all_eight_flips_cut_by_the_edges_of_the_screen(self):
        self.assert_exact(*self.of("flips"))

    def assert_exact_where_plain(self, shot):
        untouched = (self.shown[shot][0] == self.shown[Shot("plain")][0]).all(axis=-1)
        self.assertTrue(0.2 < untouched.mean() < 0.8)
        self.assertLess((self.errors(shot)[untouched] != 0).mean(), 0.001)  # a blend can equal what is under it

    def test_a_tint_is_within_rounding(self):
        for shot in self.of("tinted"):
            self.assert_within(self.tint_rounding, shot)
            self.assert_exact_where_plain(shot)

    def test_translucency_is_within_rounding(self):
        for shot in self.of("translucent"):
            self.assert_within(2 * self.blend_rounding, shot)
            self.assert_exact_where_plain(shot)

    def test_scaled_and_turned_pictures_differ_only_where_a_centre_meets_an_edge(self):
        for shot in self.of("scaled", "turned", "huge"):
            with self.subTest(shot):
                self.assertLess((self.errors(shot) != 0).mean(), 0.005)
                self.assertGreater((self.shown[shot][0] != self.shown[Shot("plain")][0]).any(axis=-1).mean(), 0.1)

    def test_control_a_wrong_page(self):
        self.assertGreater((self.errors(Shot("plain", flags=WRONG_PAGE)) != 0).mean(), 0.5)

    def test_control_a_wrong_palette(self):
        self.assertGreater((self.errors(Shot("plain", flags=WRONG_PALETTE)) != 0).mean(), 0.5)


class Starter(Frames):
    shots = [Shot("valley"), Shot("valley", 177, 0, 150), Shot("valley", 415, 0, 300, DEEP), Shot("valley", 640, 0, 450), Shot("valley", 301, -17)]

    @classmethod
    def write_levels(cls, folder):
        shutil.copytree(ROOT / "cmd/starter", folder.parent, dirs_exist_ok=True)
        return [folder]

    def test_the_level_of_kiln_new_with_its_entities_at_several_cameras(self):
        self.assert_exact(*self.shots)


class TiledExamples(Frames):
    MAPS = ["rpg/island.tmx", "desert.tmx", "isometric_grass_and_water.tmx", "hexagonal-mini.tmx"]
    shots = [
        Shot("island", 90, 421), Shot("island", 213, 187, 1300), Shot("island", 555, 402, 250), Shot("island", 331, 300, flags=DEEP),
        Shot("desert", 101, 333), Shot("isometric_grass_and_water", 611, 250), Shot("hexagonal-mini", -9, -20),
    ]

    @classmethod
    def write_levels(cls, folder):
        shutil.copytree(TILED, folder, dirs_exist_ok=True)
        return [folder / name for name in cls.MAPS]

    def test_square_and_hexagonal_maps_at_several_cameras(self):
        self.assert_exact(*self.of("island", "desert", "hexagonal-mini"))

    def test_an_isometric_map_whose_tiles_have_soft_edges(self):
        self.assert_within(2 * self.blend_rounding, *self.of("isometric_grass_and_water"))
