"""The programs in ogc/, which use the libogc port, and their tests.

A test class names a `console` that can `link` them: one from here, with a stand-in for libogc, or one from
../sdk/libogc.py, with the real one.
"""
import atexit
import functools
import sys
import tempfile
from pathlib import Path

import numpy as np
from assets import Assets, art
from emulators import GAME, HERE, GameCube, Wii, parse, run
from flat_edges import Edges
from flat_frames import AMID_GAME, BACKGROUND, HEIGHT, WIDTH, Drawn, OwnMaps, Shot, TiledExamples
from harness import BIN, ROOT

sys.path.append(str(ROOT / "tests/sdk"))
from stages import MIPMAPS, MIRRORED, SHOTS, WRONGLY_LIT, Stages, write_files

OK, NOT_KILN, MISALIGNED, UNSUPPORTED, MISSING = 0, 1, 6, 10, 11  # kiln_status
INCLUDES = [HERE / "common", HERE / "flat", HERE / "ogc", ROOT / "tests/sdk/common"]
COUNTING = ["-Wl,--wrap=GX_LoadTexObj", "-Wl,--wrap=GX_LoadTlut"]

# What each takes beside ogc/NAME.c: sources, and flags for the linker.
PROGRAMS = {"flat": ([HERE / "flat/flat_shots.c"], COUNTING), "stage": ([ROOT / "tests/sdk/common/stage_shots.c"], []), "calls": ([], [])}


@functools.cache
def kept_folder(name):
    """For objects that several programs share. It lasts as long as this process."""
    folder = tempfile.TemporaryDirectory(prefix=f"kiln-{name}-")
    atexit.register(folder.cleanup)
    return Path(folder.name)


class WithPort:
    """Goes before a console that has `link(folder, *sources, flags)`."""

    def build(self, folder):
        (folder / "game.c").write_text(GAME)
        self.link(folder, *(HERE / f"common/{name}.c" for name in ("main", "levels", "textures")), folder / "game.c", folder / "assets.s")

    def play(self, name, folder, files):
        """The values of the program's records, by their word."""
        run(BIN / "kilnpak", "-t", self.target, "-o", "files.pak", *files, folder=folder)
        more, flags = PROGRAMS[name]
        sources = [HERE / f"ogc/{name}.c", HERE / "ogc/files.c", HERE / "ogc/files_pak.S", *more]
        said = {}
        for word, *values in parse(self.run(folder, build=lambda _: self.link(folder, *sources, flags=flags)))[""]:
            said.setdefault(word, []).append(values)
        if any(status != [OK] for status in said.get("status", [])):
            raise AssertionError(f"the shots' statuses are {said['status']}")
        return said


@functools.cache
def stand_in_objects(*compiler):
    folder = kept_folder("stand-in")
    patterns = ["lib/runtime/*.c", "lib/runtime/bundle/*.c", "lib/view/*.c", "lib/view/flat/*.c", "lib/ports/libogc/*.c",
                "tests/console/ogc/stand_in/*.c", "tests/console/ogc/console.c", "tests/console/common/report.c", "tests/console/common/memory.c"]
    run(*compiler, "-c", *(path for each in patterns for path in sorted(ROOT.glob(each))), folder=folder)
    return sorted(folder.glob("*.o"))


class WithStandIn(WithPort):
    def link(self, folder, *sources, flags=()):
        folders = [HERE / "ogc/stand_in", *INCLUDES, *(ROOT / name for name in ("lib/runtime", "lib/view", "lib/ports/libogc", "formats"))]
        compiler = ["powerpc-linux-gnu-gcc", "-O2", *self.strict, *self.bare, *GameCube.flags, *(f"-I{path}" for path in folders)]
        run(*compiler, *self.flags, *flags, "-T", HERE / "gc/link.ld", "-o", "program.elf", HERE / "gc/start.S", *sources,
            *stand_in_objects(*compiler), "-lgcc", folder=folder)


class GameCubeWithStandIn(WithStandIn, GameCube):
    pass


class WiiWithStandIn(WithStandIn, Wii):
    pass


def frame_of(record):
    return np.frombuffer(record[0], np.uint8).reshape(HEIGHT, WIDTH, 3)


class FlatOnPort:
    bits, blend_rounding = 8, 2

    @classmethod
    def setUpClass(cls):
        cls.target = cls.console.target
        super().setUpClass()

    @classmethod
    def draw(cls, folder):
        said = cls.console.play("flat", folder, ["game.pak", "shots.bin"])
        return [Drawn(frame_of(frame), *loads) for frame, loads in zip(said["drawn"], said["loads"])]


class OwnMapsOnPort(FlatOnPort, OwnMaps):
    more_shots = [Shot("layers", 9, 4, flags=AMID_GAME)]

    def test_the_list_keeps_to_the_game_s_scissor_and_takes_none_of_its_modes(self):
        (shot,) = self.more_shots
        expected = np.full_like(self.shown[shot][0], BACKGROUND)
        expected[24:-24, 24:-24] = self.shown[shot][0][24:-24, 24:-24]
        expected[:8, :8] = expected[8:40, 8:40] = (255, 0, 0)
        np.testing.assert_array_equal(self.drawn[shot].pixels, expected)


class EdgesOnPort(FlatOnPort, Edges):
    pass


class TiledExamplesOnPort(FlatOnPort, TiledExamples):
    pass


class StagesOnPort(Stages):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(prefix="kiln-") as name:
            folder = Path(name, "files")
            write_files(folder, cls.console.target, "-f ci4 --palettes 16", SHOTS.values())
            cls.said = cls.console.play("stage", folder, [path.name for path in folder.iterdir()])

    def frames(self, number):
        return frame_of(self.said["drawn"][number]), frame_of(self.said["software"][number])

    def test_gx_comes_nearer_still_since_it_fogs_each_pixel_and_keeps_eight_bits(self):
        for name, (*_, flags) in SHOTS.items():
            if not flags & (MIRRORED | WRONGLY_LIT):
                with self.subTest(name):
                    self.assertLess(self.difference(name), 2 if flags & MIPMAPS else 1)


class CallsOnPort:
    NOTE = b"no pack, and no texture: only a line of text"

    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(prefix="kiln-") as name:
            folder = Path(name)
            assets = Assets(folder, cls.console.target)
            tiles = assets.convert(art("tiles", 32, 16), "-f ci8 --tile 16x16 --palettes each")
            cls.tile = tiles.preview[:, 16:]
            others = {"odd": assets.convert(art("odd", 16, 12), "-f rgb5a3"), "n64": assets.convert(art("n64", 8, 8), "-f rgba32", "n64")}
            for title, texture in {"tiles": tiles, **others}.items():
                (folder / f"{title}.tex").write_bytes(texture.file.data)
            (folder / "note.txt").write_bytes(cls.NOTE)
            assets.tool("kiln", "build", "-t", assets.target, "-o", "game.pak", "tiles.tex", "odd.tex", "note.txt")
            cls.said = cls.console.play("calls", folder, ["game.pak", "n64.tex", "note.txt"])

    def square(self, number):
        self.assertEqual(self.said["bound"][number], [OK])
        return frame_of(self.said["drawn"][0])[:32, 32 * number : 32 * number + 32]

    def test_clamping_repeating_and_mirroring_with_transparent_texels_left_out(self):
        self.assertTrue((self.tile[..., 3] == 0).any())
        tile = np.where(self.tile[..., 3:] > 0, self.tile[..., :3], BACKGROUND)
        for number, (across, down) in enumerate((("edge", "edge"), ("symmetric", "wrap"), ("wrap", "edge"))):
            expected = np.pad(np.pad(tile, ((0, 0), (0, 16), (0, 0)), across), ((0, 16), (0, 0), (0, 0)), down)
            np.testing.assert_array_equal(self.square(number), expected)

    def test_a_smooth_sampler_mixes_four_texels(self):
        tile = self.tile.astype(float)
        mixed = (9 * tile[:-1, :-1] + 3 * tile[1:, :-1] + 3 * tile[:-1, 1:] + tile[1:, 1:]) / 16
        shows = mixed[..., 3] > 8
        np.testing.assert_allclose(self.square(3)[1:-1:2, 1:-1:2][shows], mixed[shows][:, :3], atol=3)

    def test_any_entry_loads(self):
        self.assertEqual(self.said["note"], [[self.NOTE]])

    def test_what_cannot_be_loaded_or_drawn_says_why(self):
        expected = {"no_level": MISSING, "no_file": MISSING, "no_texture": NOT_KILN, "no_pack": NOT_KILN, "given": 0,
                    "no_tile": MISSING, "no_map": UNSUPPORTED, "odd_repeat": UNSUPPORTED, "foreign": UNSUPPORTED,
                    "indexed_frame": UNSUPPORTED, "wide_frame": UNSUPPORTED, "misaligned_frame": MISALIGNED}
        self.assertEqual({word: self.said[word][0][0] for word in expected}, expected)
