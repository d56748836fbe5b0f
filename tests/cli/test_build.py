"""`kiln build`: what each file becomes, its names, its header, its sprites and kiln.json."""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import numpy as np

import aseprite
from harness import BIN, ROOT, main
from layouts import prerequisites
from projects import ProjectTest, save, speckled, tiled_map


def validate(document, name):
    jsonschema.validate(document, json.loads((ROOT / f"schemas/{name}.schema.json").read_text()))


def with_entity(level, kind):
    level["layers"].append({"type": "objectgroup", "name": "things", "objects": [{"id": 1, "type": kind, "x": 2, "y": 3}]})
    return level


class SmallProject(ProjectTest):
    def setUp(self):
        super().setUp()
        save("art/sheet.png", speckled(32, 16, 9, 1))
        save("art/sprites/hero.png", speckled(24, 8, 9, 2))
        self.write("art/cave.tmj", tiled_map([[[1, 2]]]))

    def rules(self, *rules, **settings):
        super().rules(*rules, **settings)
        validate(json.loads(self.read("art/kiln.json")), "kiln")


class Files(SmallProject):
    def test_what_each_file_becomes(self):
        self.write("art/sounds/jump.wav", b"RIFF\0\1")
        for name in (".hidden", "cave.tmj~", "cave.tiled-session", "Thumbs.db"):
            self.write(f"art/{name}", "{}")
        self.write("art/spare.tsx", '<tileset name="x" tilewidth="8" tileheight="8"/>')
        pack = self.build()
        self.assertEqual(list(pack.entries), ["cave.art", "cave.lvl", "kiln.catalogue", "kiln/common.sprites",
                                              *pack.textures, "sounds/jump.wav"])
        self.assertEqual(list(pack.sprites()[1]), ["sprites/hero"])
        self.assertEqual(pack.read("sounds/jump.wav"), b"RIFF\0\1")
        self.ok("levelc", "-t", "n64", "-o", "cave.lvl", "art/cave.tmj")
        self.assertEqual(pack.read("cave.lvl"), self.read("cave.lvl"))
        self.assertEqual(pack.needs("cave", "level", "art", "sprites", "file"),
                         ["cave.lvl", "cave.art", "kiln/common.sprites"])
        said = self.run_tool("kiln", "build", "-v", "-t", "pc", "-o", "game.pak", "art").stderr
        self.assertEqual(said.count("left out"), 5)
        validate(pack.catalogue, "kilndump-catalogue")
        for name, summary in (("cave.art", "a level's art"), ("kiln/common.sprites", "animation 1, sprites/hero: 1 frame"),
                              ("kiln.catalogue", "level 0, cave: 32x16 at 0,0")):
            self.assertIn(summary, self.run_tool("kilndump", pack.folder / name).stdout.decode())
        validate(pack.dump("cave.art"), "kilndump-art")

    def test_outputs_inside_the_project_are_not_packed(self):
        command = ("kiln", "build", "-t", "n64", "-MF", "art/game.d", "-o", "art/game.pak", "art")
        self.ok(*command)
        first = self.read("art/game.pak")
        self.ok("kiln", "build", "-t", "gc", "-MF", "art/other.c.d", "-o", "art/other.c", "art")
        self.ok(*command)
        self.assertEqual(self.read("art/game.pak"), first)

    def test_names_that_clash(self):
        for name in ("old/cave.tmj", "old/deep/level10.tmj", "old/deep/level2.tmj", "old/deep/level2.json"):
            self.write(f"art/{name}", tiled_map([[[1]]], image="../" * name.count("/") + "sheet.png"))
        for name in ("ui/hero.png", "ui/a-b.png", "ui/a_b.png", "ui/gem.png", "ui/gem.tga"):
            save(f"art/{name}", speckled(2, 2, 2, 1))
        self.assertEqual(list(self.build().bundles),
                         ["cave", "old/cave", "level2.json", "level2.tmj", "level10", "common"])
        self.assertEqual([name[12:] for name in self.constants() if name.startswith("GAME_SPRITE_")],
                         ["SPRITES_HERO", "UI_A_B", "UI_A_B_2", "GEM_PNG", "GEM_TGA", "UI_HERO"])
        self.write("art/cave.lvl", "mine")
        self.refuses(says="would both give the entry 'cave.lvl'")

    def test_a_world_places_each_map_once(self):
        self.write("art/town.tmj", tiled_map([[[1]]]))
        self.write("art/all.world", {"maps": [{"fileName": "town.tmj", "x": 64, "y": -32}], "type": "world"})
        places = [(name, bundle["world_x"], bundle["world_y"]) for name, bundle in self.build().bundles.items()]
        self.assertEqual(places, [("town", 64, -32), ("cave", 0, 0), ("common", 0, 0)])
        self.assertEqual(self.build("--scale", "0.5", "art").bundles["town"]["world_y"], -16)

    def test_a_worlds_rules_are_its_maps_too(self):
        self.write("art/town.tmj", tiled_map([[[1]]]))
        self.write("art/all.world", {"maps": [{"fileName": "town.tmj", "x": 0, "y": 0}], "type": "world"})
        self.rules({"match": "all.world", "needs_sets": [], "art": False}, {"match": "town.tmj", "art": True})
        pack = self.build()
        self.assertIn("town.art", pack.entries)
        self.assertEqual((pack.needs("town", "sprites"), pack.needs("cave", "sprites")), ([], ["kiln/common.sprites"]))

    def test_a_tile_to_keep_is_past_its_sheet(self):
        self.write("art/town.tmj", tiled_map([[[1]]]))
        self.rules({"match": "sheet.png", "keep": ["90-99"]})
        said = self.run_tool("kiln", "build", "-t", "n64", "-o", "game.pak", "art").stderr
        self.assertEqual(said.count("'keep' asks for tile 99 of 'sheet.png'"), 1)

    def test_a_missing_or_damaged_picture(self):
        self.build()
        whole = self.read("art/sheet.png")
        self.write("art/sheet.png", whole[:-30])
        self.refuses(says=["art/sheet.png: error", "the level 'cave' shows the picture 'art/sheet.png'"])
        os.remove("art/sheet.png")
        self.refuses(says="the level 'cave' shows the picture 'sheet.png', which cannot be found")

    def test_a_level_that_is_cut_short_is_not_packed_as_a_file(self):
        whole = json.dumps(tiled_map([[[1] * 200]]), sort_keys=True)
        Path("art/half.json").write_text(whole[:len(whole) // 2])
        self.refuses("art", says="half.json:1:")

    def test_usage(self):
        self.fails("kiln", "build", "-t", "n64", "-o", "game.pak", says="no input", status=2)
        self.fails("kiln", "build", "-t", "n64", "-o", "game.h", "art", says="cannot be written as", status=2)
        self.fails("kiln", "biuld", says="did you mean 'build'?", status=2)
        self.refuses("nowhere.tmx", says="nowhere.tmx: error: cannot read it")
        os.mkdir("empty")
        self.refuses("empty", says="there is no level, picture or other file")
        script = self.run_tool("kiln", "--describe", "bash").stdout.decode()
        for words, expected in (("kiln b", "build"), ("kiln build --sca", "--scale")):
            ask = f"COMP_WORDS=({words}); COMP_CWORD={words.count(' ')}; _kiln_kiln; echo ${{COMPREPLY[@]}}"
            self.assertEqual(subprocess.check_output(["bash", "-c", script + ask], text=True).strip(), expected)


class Header(SmallProject):
    def test_its_ids_and_when_it_changes(self):
        pack = self.build()
        self.assertEqual(self.constants(), {
            "GAME_LEVEL_COUNT": "1", "GAME_SET_COUNT": "1", "GAME_ANIMATION_COUNT": "1", "GAME_LEVEL_CAVE": "0",
            "GAME_SET_COMMON": "1", "GAME_SPRITE_HERO": "1", "GAME_IDS_HASH": f"0x{pack.catalogue['ids_hash']:08X}u"})
        os.utime("game.h", (1, 1))
        self.write("art/cave.tmj", tiled_map([[[2, 2, 1]]]))
        self.build()
        self.assertEqual(os.stat("game.h").st_mtime, 1)
        save("art/gem.png", speckled(2, 2, 2, 1))
        self.assertNotEqual(self.build().catalogue["ids_hash"], pack.catalogue["ids_hash"])
        self.write("game.h", "/* Mine. */\n")
        self.refuses(says="game.h")

    def test_a_game_includes_only_that(self):
        self.write("art/cave.tmj", with_entity(tiled_map([[[1]]]), "hero"))
        self.write("src/types.json", {"types": [{"name": "hero", "sprite": "hero"}]})
        self.write("main.c", '#include "src/game.h"\nint main(void) { return game_pak[0] != \'K\' || GAME_LEVEL_CAVE != 0 '
                             "|| GAME_SPRITE_HERO != 1 || KILN_ENTITY_HERO != 1; }\n")
        for output in ("src/game.c", "src/game.S"):
            self.ok("kiln", "build", "-t", "pc", "--entities", "src/types.json", "-o", output, "art")
            subprocess.run(f"cc -std=c99 -Wall -Werror main.c {output} && ./a.out", shell=True, check=True)

    def test_it_may_lie_among_the_entities(self):
        self.write("src/hero.c", 'KILN_ENTITY(hero, 8, 8);\n')
        for _ in range(2):
            self.ok("kiln", "build", "-t", "pc", "--entities", "src", "-o", "src/game.c", "art")

    def test_the_editors_project_is_the_schema(self):
        self.write("art/cave.tmj", with_entity(tiled_map([[[1]]]), "Chest"))
        self.write("art/game.tiled-project", {"propertyTypes": [
            {"id": 1, "name": "Chest", "type": "class", "useAs": ["object"], "members": []}]})
        self.build()
        self.assertEqual(self.constants()["KILN_ENTITY_CHEST"], "1")
        self.rules(entities=[])
        self.build()
        self.assertNotIn("KILN_ENTITY_CHEST", self.constants())


class Sprites(SmallProject):
    def played(self, animation):
        return [(frame["picture"], frame["end_ms"]) for frame in animation["frames"]], animation["plays"]

    def test_aseprites_tags_slices_and_pivot(self):
        os.remove("art/sprites/hero.png")
        hero = aseprite.Document(8, 6, delays=[100, 50, 20])
        body = hero.layer("body")
        for frame in range(3):
            hero.cel(body, frame, speckled(8, 6, 4, frame))
        hero.tag("walk", 0, 2, aseprite.PING_PONG)
        hero.tag("backStep", 1, 2, aseprite.REVERSE)
        hero.slice("hit", [aseprite.Key(0, (1, 2, 4, 3), pivot=(3, 4))])
        self.write("art/hero.aseprite", bytes(hero))
        art, sprites = self.build().sprites()
        self.assertEqual(self.played(sprites["hero"]), ([(0, 100), (1, 150), (2, 170)], 0))
        self.assertEqual(self.played(sprites["hero:walk"]), ([(0, 100), (1, 150), (2, 170), (1, 220)], 0))
        self.assertEqual(self.played(sprites["hero:backStep"]), ([(2, 20), (1, 70)], 0))
        self.assertEqual((art["pictures"][0]["x"], art["pictures"][0]["y"]), (-4, -6))
        self.assertEqual(art["slices"][0], {"name": "hit", "box": [-3, -4, 1, -1], "centre": [-3, -4, 1, -1],
                                            "pivot_x": 0, "pivot_y": 0})
        self.assertEqual(self.constants()["GAME_ANIMATION_HERO_BACK_STEP"], "3")

    def test_a_grid_with_runs(self):
        self.rules({"match": "hero.png", "grid": "7x8", "spacing": 1, "pivot": "bottom", "ms": 40, "animations": {
            "idle": 2, "run": {"frames": "2-1", "ms": [10, 30]},
            "nod": {"frames": [0, 1], "direction": "ping-pong", "plays": 2}}})
        pack = self.build(target="pc")
        art, sprites = pack.sprites()
        self.assertEqual(self.played(sprites["sprites/hero:run"]), ([(2, 10), (1, 40)], 0))
        self.assertEqual(self.played(sprites["sprites/hero:nod"]), ([(0, 40), (1, 80), (0, 120)], 1))
        self.assert_shows(pack.picture(art, 2), speckled(24, 8, 9, 2)[:, 16:23], "pc")
        self.assertEqual((art["pictures"][2]["x"], art["pictures"][2]["y"]), (-3, -8))
        self.rules({"match": "hero.png", "grid": 8, "animations": {"run": "1-3"}})
        self.refuses(says="the animation 'run' has frame 3, but those of 'sprites/hero' are 0 to 2")
        self.rules({"match": "hero.png", "grid": 9})
        self.refuses(says="holds no frame of the grid of 9x9")

    def test_loose_frames_and_sets(self):
        for n, name in enumerate(("die1", "roar2", "roar10")):
            save(f"art/boss/{name}.png", speckled(3 + n, 5, 4, n))
        self.write("art/lair.tmj", tiled_map([[[1]]]))
        self.write("art/music/lair.xm", "la")
        self.rules({"match": "boss/", "sprite": "boss", "set": "boss"}, {"match": "boss/roar*", "animation": "roar"},
                   {"match": "lair.tmj", "needs_sets": ["boss"], "needs_files": "**/*.xm"})
        pack = self.build()
        art, sprites = pack.sprites("boss")
        self.assertEqual([art["pictures"][frame["picture"]]["width"] for frame in sprites["boss:roar"]["frames"]], [4, 5])
        self.assertEqual(pack.needs("cave", "sprites", "file"), ["kiln/common.sprites"])
        self.assertEqual(pack.needs("lair", "sprites", "file"), ["kiln/boss.sprites", "music/lair.xm"])
        self.assertEqual(int(self.constants()["GAME_SPRITE_HERO"]), pack.sprites()[0]["first_id"])
        self.rules({"match": "boss/", "sprite": "boss"}, {"match": "boss/roar2.png", "set": "loud"})
        self.refuses(says="roar2.png: error: it is in the set 'loud', but the first frame of its sprite 'boss' is in 'common'")

    def test_an_entitys_sprite_comes_with_its_level(self):
        self.write("art/cave.tmj", with_entity(tiled_map([[[1]]]), "hero"))
        self.write("types.json", {"types": [{"name": "hero", "sprite": "hero"}]})
        self.rules({"match": "sprites", "set": "people"}, entities="../types.json")
        pack = self.build()
        self.assertEqual(pack.needs("cave", "sprites"), ["kiln/people.sprites"])
        self.assertEqual(pack.dump("cave.art")["decals"][0]["animation"], 1)
        self.write("types.json", {"types": [{"name": "hero", "sprite": "herro"}]})
        self.warns("kiln", "build", "-t", "pc", "-o", "game.pak", "art", says="no sprite 'herro'; did you mean 'hero'?")


class Rules(SmallProject):
    def test_textures_and_terrain_are_the_tools_own(self):
        save("art/heights.png", np.arange(64, dtype=np.uint8).reshape(8, 8))
        save("art/colours.png", speckled(8, 8, 9, 1))
        self.rules({"match": "cave.tmj", "art": False, "needs_files": ["sheet.png", "*.terrain"]},
                   {"match": "sheet.png", "texture": {"tile": 16, "format": "ci4", "palettes": 2, "mipmaps": True}},
                   {"match": "heights.png", "name": "island", "terrain": {"colour": "colours.png", "size": [16, 8]}},
                   {"match": "hero.png", "as": "file", "compress": "none"}, compress="lz4")
        pack = self.build()
        self.ok(*"texconv -t n64 --tile 16 -f ci4 --palettes 2 --mipmaps -o sheet.tex art/sheet.png".split())
        self.ok(*"terrainc -t n64 --height art/heights.png --color art/colours.png --size 16x8 -o island.terrain".split())
        for name in ("sheet.tex", "island.terrain"):
            self.assertEqual(pack.read(name), self.read(name))
        self.assertEqual({name: entry["compression"] for name, entry in pack.entries.items() if name != "sheet.tex"},
                         {"cave.lvl": "lz4", "island.terrain": "lz4", "kiln.catalogue": "none", "sprites/hero.png": "none"})
        self.assertEqual(pack.needs("cave", "art", "file"), ["sheet.tex", "island.terrain"])

    def test_patterns(self):
        names = ["a.txt", "x/a.txt", "x/y/a.txt", "x/y/ab.txt", "xa.txt"]
        for name in names:
            self.write(f"art/{name}", name)
        for pattern, matched in (("a.txt", "012"), ("/a.txt", "0"), ("x/*.txt", "1"), ("x/**/a.txt", "12"),
                                 ("**/y", "23"), ("x/", "123"), ("a?.txt", "3"), ("x*a.txt", "4"), ("x**a.txt", "124")):
            self.rules({"match": pattern, "as": "nothing"})
            entries = self.build().entries
            self.assertEqual("".join(str(n) for n, name in enumerate(names) if name not in entries), matched, pattern)

    def test_inputs_and_targets(self):
        self.write("kiln.json", {"inputs": ["art/sprites"], "targets": {"gc": {"scale": "1/2"}}})
        for target, width in (("n64", 24), ("gc", 12)):
            art, sprites = self.build("--", target=target).sprites()
            self.assertEqual((list(sprites), art["pictures"][0]["width"]), (["art/sprites/hero"], width))

    def test_mistakes_are_reported_at_their_places(self):
        for document, says in (
            ({"file": []}, "kiln.json:1:2: error: file: unknown key; did you mean 'files'?"),
            ({"files": [{"match": "*", "pivto": "top"}]}, "did you mean 'pivot'?"),
            ({"files": [{"grid": 8}]}, "match"),
            ({"files": [{"match": "*", "targets": "ps2"}]}, "there is no target 'ps2'"),
            ({"files": [{"match": "*", "format": "ci5"}]}, "no target has a format 'ci5'"),
            ({"files": [{"match": "*", "keep": ["a-b"]}]}, "ranges such as"),
            ({"files": [{"match": "*.tmj", "needs_sets": "comon"}]}, "did you mean 'common'?"),
            ({"files": [{"match": "hero.png", "texture": {"tiles": 8}}]}, "kiln.json:1:34: error: unknown option '--tiles"),
            ({"files": [{"match": "hero.png", "as": "terrain"}]}, "has no colour map"),
            ({"inputs": "gone"}, "there is no file or folder 'art/gone'"),
            ({"targets": {"gc": {"budget": "much"}}}, "such as 24M"),
        ):
            self.write("art/kiln.json", document)
            self.refuses(says=says)
        self.rules({"match": ["hero.png", "villain.png"], "keep": "all"})
        self.warns("kiln", "build", "-t", "pc", "-o", "game.pak", "art",
                   says=["'villain.png' matches no file", "'keep' does not apply"])

    def test_the_manuals_example_suits_the_schema_and_names_every_key(self):
        manual = (ROOT / "docs/build.md").read_text()
        validate(json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1]), "kiln")
        keys = re.findall(r'^    \{"(\w+)", FIELD', (ROOT / "lib/project/rule_keys.c").read_text(), re.M)
        schema = json.loads((ROOT / "schemas/kiln.schema.json").read_text())
        self.assertEqual({*keys, "match", "targets", "$comment"}, set(schema["$defs"]["rule"]["properties"]))
        self.assertEqual([key for key in keys if f"`{key}`" not in manual], [])

    def test_its_name_may_have_any_letter_case(self):
        self.rules({"match": "hero.png", "as": "nothing"})
        self.build()
        expected = self.read("game.pak")
        os.rename("art/kiln.json", "art/Kiln.JSON")
        for operand in "art", "art/Kiln.JSON":
            self.build(operand)
            self.assertEqual(self.read("game.pak"), expected)
        os.chdir("art")
        self.ok("kiln", "build", "-t", "n64", "-o", "../here.pak")
        self.assertEqual(self.read("here.pak"), expected)

    def test_the_schema_offers_each_choice_that_the_tool_does(self):
        parts = json.loads((ROOT / "schemas/kiln.schema.json").read_text())["$defs"]
        keys = parts["rule"]["properties"]
        for rule, schema in (({"as": "?"}, keys["as"]), ({"dither": "?"}, keys["dither"]), ({"compress": "?"}, parts["compress"]),
                             ({"pivot": "?"}, keys["pivot"]["anyOf"][0]),
                             ({"animations": {"a": {"frames": 0, "direction": "?"}}}, parts["run"]["properties"]["direction"])):
            self.write("art/kiln.json", {"files": [{"match": "*", **rule}]})
            said = self.run_tool("kiln", "build", "-t", "pc", "-o", "game.pak", "art", status=1).stderr
            self.assertCountEqual(re.search("one of (.*), not", said)[1].split(", "), schema["enum"])

    def test_the_projects_own_settings_suit_the_schema(self):
        for folder in "cmd/starter/assets", "docs/example", "testdata/v2/sources/game":
            validate(json.loads((ROOT / folder / "kiln.json").read_text()), "kiln")


class Rebuilding(SmallProject):
    def test_the_depfile(self):
        self.ok("kiln", "build", "-t", "pc", "-MF", "game.d", "-o", "game.pak", "art/cave.tmj")
        self.assertLessEqual({"art/cave.tmj", "art/sheet.png"}, set(prerequisites(Path("game.d").read_text())))

    def check_rebuilds(self, command, pack):
        def rebuilds():
            before = os.path.exists(pack) and os.stat(pack).st_mtime_ns
            subprocess.run(command, check=True, capture_output=True)
            return os.stat(pack).st_mtime_ns != before

        self.assertEqual([rebuilds(), rebuilds()], [True, False])
        for name in ("art/sheet.png", "art/sprites/new.png"):
            save(name, speckled(32, 16, 9, 7))
            self.assertEqual([rebuilds(), rebuilds()], [True, False], name)

    def test_make(self):
        self.write("Makefile", f"KILN_TARGET := pc\nKILN_BIN := {BIN}/\nKILN_ASSETS := art\nKILN_GAME := out/game.pak\n"
                               f"include {ROOT}/docs/example/kiln.mk\nall: out/game.h\n")
        self.check_rebuilds(["make"], "out/game.pak")

    def test_make_keeps_the_header_out_of_a_file_system(self):
        self.write("Makefile", f"KILN_TARGET := pc\nKILN_BIN := {BIN}/\nKILN_ASSETS := art\nKILN_GAME := filesystem/game.pak\n"
                               f"KILN_HEADERS := ids\ninclude {ROOT}/docs/example/kiln.mk\nall: ids/game.h\n")
        self.check_rebuilds(["make"], "filesystem/game.pak")
        self.assertEqual(os.listdir("filesystem"), ["game.pak"])
        os.remove("ids/game.h")
        subprocess.run(["make"], check=True, capture_output=True)
        self.assertIn(b"GAME_LEVEL_CAVE", self.read("ids/game.h"))

    def test_cmake(self):
        self.write("main.c", '#include "game.h"\nint main(void) { return game_pak[0] != \'K\' || GAME_LEVEL_CAVE; }\n')
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.20)\nproject(game C)\nset(KILN_TARGET pc)\n"
                                     f"include({ROOT}/cmd/install/kiln-assets.cmake)\nadd_executable(game main.c)\n"
                                     "kiln_add_project(game game.c art)\n")
        generator = ["-GNinja"] if shutil.which("ninja") else []
        subprocess.run(["cmake", *generator, f"-DKILN_KILN={BIN}/kiln", "-B", "out"], check=True, capture_output=True)
        self.check_rebuilds(["cmake", "--build", "out"], "out/game.c")
        subprocess.run("out/game", check=True)


if __name__ == "__main__":
    main()
