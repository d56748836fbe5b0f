"""The SDL2 port with SDL's software renderer, which needs no display."""
import shutil
import unittest
from pathlib import Path

import numpy as np
from sdl_game import OwnMapsWithSDL, playing  # first, since it finds the others

from assets import art
from flat_frames import BACKGROUND, Shot, show
from flat_maps import write_maps
from harness import ToolTest, main
from PIL import Image

OK, NOT_KILN, WRONG_BYTE_ORDER, WRONG_KIND, TRUNCATED, BAD_CRC, MISSING = 0, 1, 2, 3, 5, 8, 11  # kiln_status


class OwnMapsInSoftware(OwnMapsWithSDL, unittest.TestCase):
    playing = staticmethod(playing)


class Loading(ToolTest):
    def setUp(self):
        super().setUp()
        write_maps(self.folder)
        self.write("note.txt", "first")
        self.build("plain.tmj", "flips.tmj")
        self.game = self.enterContext(playing(self.folder))

    def build(self, *inputs, target="pc"):
        self.run_tool("kiln", "build", "-t", target, "-o", "game.pak", "note.txt", *inputs)

    def assert_shows(self, level, pack="game.pak"):
        np.testing.assert_array_equal(self.game.frame("draw"), show(self.folder / pack, Shot(level))[0])

    def test_a_pack_in_memory_draws_and_never_reloads(self):
        self.game.do("open-memory", "game.pak")
        self.game.do("load", "plain")
        self.assert_shows("plain")
        self.build("plain.tmj")
        self.assertEqual(self.game.ask("reload"), (OK, False))

    def test_changed_art_shows_after_a_reload_though_the_level_has_another_id(self):
        self.game.do("open", "game.pak")
        self.game.do("load", "flips")
        self.game.do("load", "plain")
        before = self.game.frame("draw")
        self.assertEqual(self.game.ask("reload"), (OK, False))
        for added in (["layers.tmj"], []):
            Image.open("ground.png").transpose(Image.FLIP_TOP_BOTTOM).save("ground.png")
            self.build(*added, "flips.tmj", "plain.tmj")
            self.assertEqual([self.game.ask("reload") for _ in range(2)], [(OK, True), (OK, False)])
            self.assert_shows("plain")
            self.assertEqual((self.game.frame("draw") != before).any(), bool(added))

    def test_a_new_file_that_will_not_do_is_reported_once_and_changes_nothing(self):
        self.game.do("open", "game.pak")
        self.game.do("load", "flips")
        self.game.do("load", "plain")
        shutil.copy("game.pak", "first.pak")
        self.build("flips.tmj")
        lacking = self.read("game.pak")
        self.build("plain.tmj", "flips.tmj", "layers.tmj")
        good = self.read("game.pak")
        for data, status in ((good[:-1] + bytes([good[-1] ^ 1]), BAD_CRC), (lacking, MISSING), (b"", TRUNCATED), (good[: len(good) // 2], TRUNCATED)):
            self.write("game.pak", data)
            self.assertEqual([self.game.ask("reload") for _ in range(2)], [(status, False), (OK, False)])
            self.assert_shows("plain", "first.pak")
        Path("game.pak").unlink()
        self.assertEqual(self.game.ask("reload"), (OK, False))
        self.write("game.pak", good)
        self.assertEqual(self.game.ask("reload"), (OK, True))

    def test_an_entry_outlasts_a_reload(self):
        self.game.do("open", "game.pak")
        self.write("note.txt", "second")
        self.build("plain.tmj")
        for expected in (b"first", b"second"):
            self.game.do("file", "note.txt")
            self.assertEqual(self.read("copy"), expected)

    def test_what_cannot_be_loaded_says_why(self):
        self.game.do("open", "game.pak")
        asked = [("load", "absent"), ("file", "absent"), ("texture", "plain.lvl"), ("open", "absent.pak"), ("open", "plain.tmj")]
        self.assertEqual([self.game.ask(*words)[0] for words in asked], [MISSING, MISSING, WRONG_KIND, MISSING, NOT_KILN])
        self.build("plain.tmj", target="n64")
        self.assertEqual(self.game.ask("open", "game.pak")[0], WRONG_BYTE_ORDER)

    def test_a_tile_of_each_format_is_drawn_blended_and_unfiltered(self):
        Image.fromarray(art("tiles", 58, 19)).save("tiles.png")
        formats = ("rgba32", "ci4", "ci8")
        for name in formats:
            self.run_tool("texconv", "-t", "pc", "-f", name, "--tile", "29x19", "--preview", f"{name}.png", "-o", f"{name}.tex", "tiles.png")
        self.build("plain.tmj", *(f"{name}.tex" for name in formats))
        self.game.do("open", "game.pak")
        for name in formats:
            tile = Image.open(f"{name}.png").convert("RGBA").crop((29, 0, 58, 19)).resize((58, 38), Image.NEAREST)
            expected = np.asarray(Image.alpha_composite(Image.new("RGBA", tile.size, BACKGROUND), tile))[..., :3]
            np.testing.assert_allclose(self.game.frame("texture", f"{name}.tex", 1)[:38, :58], expected, atol=2)
            self.assertEqual(self.game.ask("texture", f"{name}.tex", 2)[0], MISSING)


if __name__ == "__main__":
    main()
