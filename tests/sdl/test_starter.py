"""The game that `kiln new` writes, on the desktop."""
import os
import shutil
from pathlib import Path

from PIL import Image

from harness import BIN, main
from starter import SCORE, StarterTest, differences, has_members, hero_box, picture, wait_until

LEAPS = ["right jump 800", "right jump 1000", *["right jump 800"] * 4, "left jump 800 right 700", "right jump 800", "right jump 900", "right jump 800"]


class Desktop(StarterTest):
    def setUp(self):
        super().setUp()
        self.new_game()

    def test_it_draws_what_kiln_show_does_steps_by_time_and_can_be_won(self):
        self.assertNotIn("warning", self.shell("make"))
        self.assertNotIn(" -o ", self.shell("make"))
        self.assertEqual(differences(self.play("170"), self.shown("build/pc/game.pak", time_ms=170), SCORE), 0)
        self.assertGreater(differences(self.play("170"), self.shown("build/pc/game.pak"), SCORE), 100, "the tiles are still")

        ran, shown = self.play("right 405"), self.shown("build/pc/game.pak", 26, 0, 404)
        self.assertEqual(differences(ran, shown, SCORE, hero_box(146 - 26, 192), hero_box(160, 192)), 0)
        for frames in ("right 15 " * 27, "right 1 " * 405):
            self.assertEqual(differences(self.play(frames), ran), 0)

        route = "100 " + " 0 ".join(LEAPS)
        banner = (255, 247, 222)
        self.assertGreater((self.play(route)[54:74, 90:230] == banner).all(axis=-1).sum(), 200)
        self.assertEqual((self.play(route + " 4000")[54:74, 90:230] == banner).all(axis=-1).sum(), 0)
        self.assertIn("hop: not a direction", self.shell("echo hop | build/pc/game --script", fails=True))

    def test_saving_the_map_or_the_art_changes_the_running_game(self):
        valley = Path("assets/valley.tmx")
        text = valley.read_text()
        with self.running("make run ARGS=--script") as game:

            def frame(script=""):
                saved = Path("run.log").read_text().count("saved")
                print(script, "now.bmp", file=game.stdin, flush=True)
                wait_until(lambda: Path("run.log").read_text().count("saved") > saved, "a frame is saved")
                return picture("now.bmp")

            first = frame("left 300 2")
            valley.write_text(text.replace('offsetx="184"', 'offsetx="20"'))
            wait_until(lambda: differences(frame(), first) > 1000, "the sun moves")
            moved = frame()
            self.assertEqual(differences(moved[170:], first[170:]), 0, "the hero stays where it was")

            valley.write_text(text.replace('"slime"', '"slim"'))
            wait_until(lambda: "'slime'" in Path("run.log").read_text(), "the mistake is named")
            self.assertEqual(differences(frame(), moved), 0)
            valley.write_text(text)
            wait_until(lambda: differences(frame(), first) == 0, "the sun is back")

            Image.new("RGB", (32, 240), (1, 2, 3)).save("assets/scenery/sky.png")
            wait_until(lambda: tuple(frame()[0, 0]) == (1, 2, 3), "the sky changes")
            before = frame()
            shutil.copy("spare/mushroom.aseprite", "assets/sprites/ember.aseprite")
            wait_until(lambda: differences(frame(), before) > 100, "the embers change")

            self.assertNotIn("make it again", Path("run.log").read_text())
            shutil.copy("spare/mushroom.aseprite", "assets/sprites/another.aseprite")
            wait_until(lambda: frame().any() and "make it again" in Path("run.log").read_text(), "the game says that its ids are old")

            game.stdin.close()
            self.assertEqual(game.wait(), 0)
            wait_until(lambda: not has_members(game.pid), "the watcher ends with the game")

    def test_settings_that_leave_it_nothing_to_draw(self):
        Path("assets/kiln.json").write_text('{"entities": "../src", "files": [{"match": "*.tmx", "art": false}]}')
        self.shell("make")
        self.assertIn("not drawn: missing", self.shell("build/pc/game --script", input="right 100 last.bmp"))
        shutil.copy("spare/viewer.c", "src/game.c")
        Path("assets/kiln.json").write_text('{"files": [{"match": "*.tmx", "art": false}]}')
        self.shell("make")
        self.assertFalse(self.play("right 100").any())
        Path("assets/kiln.json").write_text('{"compress": "deflate"}')
        self.assertIn('to "lz4"', self.shell("make && build/pc/game --script", fails=True))

    def test_it_needs_only_a_kiln_from_where_it_was_made_or_from_path(self):
        os.mkdir("../my $tools #1")
        shutil.copy(BIN / "kiln", "../my $tools #1")
        on_path = self.environment["PATH"]
        self.environment["PATH"] = os.environ["PATH"]
        self.shell("'../my $tools #1/kiln' new ../made && make -C ../made")
        shutil.rmtree("../my $tools #1")
        os.rename("../made", "../moved")
        os.chdir("../moved")
        first = self.play("0")
        self.environment["PATH"] = on_path
        self.shell("rm build/pc/game build/pc/game.pak && make")
        self.assertEqual(differences(self.play("0"), first), 0)
        self.shell("make clean")
        self.assertFalse(Path("build").exists())


if __name__ == "__main__":
    main()
