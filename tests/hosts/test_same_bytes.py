"""Every tool writes the same bytes on this host as on the machine that runs the tests."""
import re
import shutil

from harness import BUILD, CORPUS, ROOT, TESTDATA, main, needs_shared
from hosts import JAPANESE, SameBytesTest

EXAMPLE = ROOT / "docs/example"
TARGETS = ["n64", "gc", "pc", "wii"]


class OwnFiles(SameBytesTest):
    def setUp(self):
        super().setUp()
        self.take(EXAMPLE / "assets", "assets")
        self.take(EXAMPLE / "src/entities", "src/entities")
        self.take(TESTDATA / "v1/sources", "v1")
        self.picture = self.take(EXAMPLE / "assets/sprites.png", f"assets/{JAPANESE}.png")
        self.level = self.take(EXAMPLE / "assets/level.json", f"assets/{JAPANESE}.json")

    def make_everything(self, **how):
        self.both("levelc", "-t", "n64", "--entities", "src/entities", "-o", "out/levels/", self.level, **how)
        self.both("levelc", "--entities", "src/entities", "--header", "out/entities.h", **how)
        self.both("levelc", "-t", "gc", "--preview", "out/plan.png", "--report", "out/cost.json",
                  "--directions", "4", "-o", "out/gc.lvl", self.level, **how)
        self.both("texconv", "-t", "n64", "-f", "ci4", "--tile", "16x16", "-o", "out/art/", self.picture, **how)
        self.both("terrainc", "-t", "wii", "--height", "v1/height.png", "--color", "v1/colour.png",
                  "--preview", "out/view.png", "-o", f"out/{JAPANESE}.terrain", **how)
        self.both("kilnpak", "-t", "n64", "--compress", "lz4", "--root", "out/", "-o", "out/all.c", "out/levels",
                  "out/art", **how)
        self.both("kiln", "build", "-t", "n64", "--entities", "src/entities", "--compress", "deflate",
                  "-o", "out/game.pak", "assets/", **how)
        self.both("kiln", "show", "out/game.pak", "--level", JAPANESE, "--camera", "40,24", "--png", "out/shown.png",
                  "--report", "out/shown.json", **how)
        self.both("kilndump", "out/game.pak", "--extract", "out/unpacked", **how)
        self.assert_same_files(at_least=18)

    def test_every_tool_and_a_second_run_over_other_files(self):
        self.make_everything()
        for folder in (self.here, self.there):
            shutil.copyfile(folder / "assets/tiles.png", folder / self.picture)
        first = (self.there / "out/game.pak").read_bytes()
        self.make_everything(typed=self.relative)
        self.assertNotEqual((self.there / "out/game.pak").read_bytes(), first)

    def test_absolute_paths(self):
        self.make_everything(typed=self.absolute)

    def test_a_failed_run_leaves_the_earlier_output(self):
        commands = [("texconv", "-t", "n64", "-o", "out/", self.picture),
                    ("kiln", "build", "-t", "gc", "-o", "out/game.pak", "assets")]
        for command in commands:
            self.both(*command)
        earlier = {path: path.read_bytes() for path in (self.there / "out").iterdir()}
        for folder in (self.here, self.there):
            (folder / self.picture).write_bytes((folder / self.picture).read_bytes()[:100])
        for command in commands:
            self.assertIn(JAPANESE.encode(), self.both(*command, status=1).stderr)
        self.assertEqual({path: path.read_bytes() for path in (self.there / "out").iterdir()}, earlier)
        self.assert_same_files(at_least=3)

    def test_pipes_carry_every_byte(self):
        picture = (self.here / self.picture).read_bytes()
        self.assertIn(b"\r\n\x1a", picture)  # what a pipe in text mode would change, and stop at
        texture = self.both("texconv", "-t", "pc", "-f", "rgba32", "-o", "-", "-", input=picture).stdout
        self.assertIn(b"\n", self.both("kilndump", "-", "--json", input=texture).stdout)

    def test_the_stand_ins(self):
        self.both("texconv", "--as", "mksprite", "-f", "CI4", "-o", "out", self.picture)
        self.both("texconv", "--as", "gxtexconv", "-i", self.picture, "-o", "out/art.tpl", "colfmt=14")
        self.assert_same_files(at_least=3)

    def test_a_new_game(self):
        game = f"out/{JAPANESE}"
        self.both("kiln", "new", game, typed=self.relative)
        noted = f"{game}/.kiln-path"  # where the program is, which is meant to differ
        self.assertRegex((self.there / noted).read_text(), rf"^(Z:)?{re.escape(str(BUILD))}/bin/kiln(\.exe)?\n$")
        shutil.copyfile(self.here / noted, self.there / noted)
        self.both("kiln", "build", "-t", "n64", "--entities", f"{game}/src", "-o", "out/game.pak", f"{game}/assets")
        self.both("kiln", "show", "out/game.pak", "--camera", "0,0", "--png", "out/shown.png")
        self.assert_same_files(at_least=20)

    def test_depfiles(self):
        for reader in ("both", "make", "ninja"):
            self.both("kiln", "build", "-t", "pc", "-o", f"out/{reader}.pak", "-MF", f"out/{reader}.d",
                      "--depfile-for", reader, "assets/", typed=self.relative)
        self.assert_same_files(at_least=9)


@needs_shared
class Levels(SameBytesTest):
    def test_every_level(self):
        names = [line.split("\t")[0] for line in (CORPUS / "levels.tsv").read_text().splitlines()[1:]]
        self.assertGreater(len(names), 80)
        for editor in ("weltmeister", "tiled", "ldtk"):
            self.take(CORPUS / editor, editor)
        for number, name in enumerate(names):
            self.both("levelc", "-t", TARGETS[number % 4], "-o", f"out/{number}/", name, status=None)
        self.both("kilnpak", "-t", "gc", "--compress", "deflate", "-o", "levels.S", "out")
        for path in sorted((self.here / "out").glob("*0/*.lvl")):
            self.both("kilndump", "--json", path.relative_to(self.here))
        self.assert_same_files(at_least=len(names))

    def test_projects(self):
        self.take(CORPUS / "weltmeister/twopointfive", "xibalba")
        self.take(CORPUS / "ldtk/samples", "ldtk")
        built = 0
        for number, source in enumerate(["xibalba", *sorted(f"ldtk/{path.name}" for path in self.here.glob("ldtk/*.ldtk"))]):
            pack = f"out/{number}/game.pak"
            for folder in (self.here, self.there):
                (folder / pack).parent.mkdir(parents=True)
            if self.both("kiln", "build", "-t", TARGETS[number % 4], "-o", pack, source, status=None).returncode == 0:
                level = next(entry["name"] for entry in self.dump(self.here / pack)["entries"] if entry["name"].endswith(".lvl"))
                self.both("kiln", "show", pack, "--level", level[:-4], "--png", f"out/{number}/shown.png")
                built += 1
        self.assertGreater(built, 8)
        self.assert_same_files(at_least=3 * built)


@needs_shared
class Pictures(SameBytesTest):
    def convert(self, pictures, *settings):
        for number, setting in enumerate(settings):
            self.both("texconv", *setting.split(), "-o", f"out/{number}/", *pictures)
        self.assert_same_files(at_least=len(pictures) * len(settings))

    def all_of(self, *patterns):
        paths = sorted(path for pattern in patterns for path in CORPUS.glob(pattern))
        return [self.take(path, f"art/{JAPANESE} {path.name.replace('.', '-')}{path.suffix}") for path in paths]

    def test_every_picture_is_read_alike(self):
        pictures = self.all_of("pictures/*", "sprites/*", "aseprite/*.*", "terrain/*", "ldtk/samples/atlas/*.png")
        self.assertGreater(len(pictures), 45)
        self.convert(pictures, "-t pc -f rgba32")

    def test_palettes_and_blocks(self):
        self.convert(self.all_of("pictures/*", "sprites/*"), "-t n64 -f ci4", "-t gc -f cmpr --effort fast")

    def test_each_search(self):
        crop = "--crop 64,64,64x64"
        self.convert(self.all_of("pictures/photo-coffee.png", "pictures/sheet-tiny3d.png"),
                     f"{crop} -t n64 -f ci8 --dither diffuse --preview previews/ -v",
                     f"{crop} -t n64 -f ci4 --tile 16x16 --palettes 4 --dither ordered",
                     f"{crop} -t n64 -f ci4 --shrink 50 --container sprite --compress lz4",
                     f"{crop} -t n64 -f rgba16 --shrink 30",
                     f"{crop} -t n64 -f ihq --container sprite",
                     f"{crop} -t n64 -f shq --size 32x32 --container sprite",
                     f"{crop} -t n64 --fit",
                     f"{crop} -t gc -f cmpr --shrink 50 --mipmaps --container tpl",
                     f"{crop} -t wii -f ci8 --palette-format rgb5a3 --effort best --size 16x16")

    def test_terrain(self):
        self.take(CORPUS / "terrain", "maps")
        for number, (heights, colours) in enumerate([("earth-height-interlaced.gif", "earth-colour.gif"),
                                                     ("earth-height-half.png", "earth-colour.gif"),
                                                     ("ogre-height-513.png", "ogre-colour-512.jpg")]):
            self.both("terrainc", "-t", TARGETS[number], "--height", f"maps/{heights}", "--color", f"maps/{colours}",
                      "--preview", f"out/{number}.png", "--fog", "-o", f"out/{number}.terrain")
        self.assert_same_files(at_least=6)


if __name__ == "__main__":
    main()
