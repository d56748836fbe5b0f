"""`kiln new` and `kiln sources`: what they write, and what they refuse. tests/sdl plays the game."""
import os
from pathlib import Path

from harness import BIN, ROOT, main
from starter import STARTER, StarterTest


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class New(StarterTest):
    def test_it_writes_the_starter_whole_and_names_this_machine_in_one_file(self):
        self.ok("kiln", "new", "games/a fox é")
        written = files_under("games/a fox é")
        self.assertEqual(written.pop(".kiln-path"), f"{BIN / 'kiln'}\n".encode())
        self.assertEqual(written, {name: data for name, data in files_under(STARTER).items() if "compile_flags" not in name})
        self.assertIn(b"/.kiln-path\n", written[".gitignore"])
        self.assertLess(sum(data.count(b"\n") for name, data in written.items() if name.startswith("src")), 200)

    def test_other_files_may_be_there(self):
        self.write("notes.txt", "mine")
        self.ok("kiln", "new", ".")
        self.assertEqual(self.read("notes.txt"), b"mine")

    def test_it_replaces_nothing(self):
        for number, name in enumerate(("Makefile", "src/game.c", "assets/sprites/hero.aseprite", ".kiln-path")):
            self.write(f"{number}/{name}", "mine")
            self.fails("kiln", "new", number, says=[f"{number}/{name}", "exists already"])
        os.mkdir("linked")
        os.symlink("../absent", "linked/Makefile")
        self.fails("kiln", "new", "linked", says="exists already")
        self.write("blocked/src", "a file where a folder must go")
        self.fails("kiln", "new", "blocked", says="blocked/src")

    def test_both_need_one_folder(self):
        for command in ("new", "sources"):
            self.fails("kiln", command, says="name a folder", status=2)
            self.fails("kiln", command, "my", "game", says="second folder", status=2)
            self.fails("kiln", command, "", says="not a folder's name", status=2)
            self.fails("kiln", command, self.write("file", ""), says="this is a file")

    def test_sources_are_the_checkouts_and_stay_untouched_while_they_are_equal(self):
        self.ok("kiln", "sources", "kiln")
        wanted = {f"{folder}/{name}": data for folder in ("formats", "lib/runtime", "lib/view", "lib/ports")
                  for name, data in files_under(ROOT / folder).items() if name.endswith((".c", ".h", ".mk"))}
        self.assertEqual(files_under("kiln"), wanted)
        os.utime("kiln/lib/runtime/kiln.h", (1, 1))
        self.write("kiln/lib/ports/ports.mk", "of another version")
        self.ok("kiln", "sources", "kiln")
        self.assertEqual((files_under("kiln"), os.stat("kiln/lib/runtime/kiln.h").st_mtime), (wanted, 1))

    def test_its_assets_build_in_silence_for_every_target(self):
        self.new_game()
        for target in ("pc", "n64", "gc", "wii"):
            self.ok("kiln", "build", "-t", target, "-o", "game.pak", "assets")

    def test_make_says_what_is_missing(self):
        self.new_game()
        for goal, words in (("n64", ["libdragon", "N64_INST"]), ("gc", ["gamecube-dev", "DEVKITPRO"]), ("wii", ["wii-dev"]),
                            ("SDL_CONFIG=false", ["libsdl2-dev"]), ("SDL_CONFIG=echo KILN=false", ["PATH"])):
            said = self.shell(f"make {goal}", fails=True)
            for word in words:
                self.assertIn(word, said)


if __name__ == "__main__":
    main()
