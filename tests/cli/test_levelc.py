"""levelc on Weltmeister's levels, in both layouts, and kilndump on what it writes."""
import json
import os
import re
import struct
import subprocess
import time
import zlib

import jsonschema
from PIL import Image

from harness import BIN, ROOT, ToolTest, main, memory_cap


def layer(name, data, **more):
    return {"name": name, "width": len(data[0]), "height": len(data), "tilesize": 8,
            "tilesetName": "", "distance": 1, "visible": 1, "data": data, **more}


def entity(kind="door", x=1, y=2, **settings):
    return {"type": kind, "x": x, "y": y, **({"settings": settings} if settings else {})}


def level(layers=(), entities=(), **more):
    return {"entities": list(entities), "layer": list(layers), **more}


def module(text, name="One"):
    return (f"ig.module('game.levels.x').requires('impact.image').defines(function(){{\n"
            f"Level{name}={text};\nLevel{name}Resources=[new ig.Image('a.png')];\n}});")


def validate(document, name):
    jsonschema.validate(document, json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text()))


SAMPLE = level(
    [layer("sky", [[1, 2, 300]], tilesetName="media/my sky.png", tilesize=32, distance="2",
           repeat=True, preRender=True),
     layer("collision", [[0, 1], [55, 0], [1, 65535]], visible=0, tilesetName=None),
     layer("草", [[7]], foreground=True, tilesetName="media/my sky.png", tilesize=32)],
    [entity("EntityDoor", -16, 195.25, name="door", speed=0.5, size={"x": 24, "y": 4}),
     entity("EntityKey", 1000, 0, target={"1": "door"}, a={"b": {"c": -7}}, on="true")],
    gravity=800)


class LevelTest(ToolTest):
    def compile(self, content, *options, name="in.json", target="n64"):
        self.ok("levelc", "-t", target, *options, "-o", "out.lvl", self.write(name, content))
        return self.read("out.lvl")

    def refuses(self, content, says, *options, **more):
        self.write("in.json", content)
        return self.fails("levelc", "-t", "n64", *options, "-o", "out.lvl", "in.json", says=says,
                          **more)

    def warns_of(self, content, says, *options):
        self.write("in.json", content)
        return self.warns("levelc", "-t", "n64", *options, "-o", "out.lvl", "in.json", says=says)


class NothingIsLost(LevelTest):
    def test_layers(self):
        self.compile(SAMPLE)
        dumped = self.dump("out.lvl")
        keys = "name kind width height tile_width visible repeat_y foreground parallax_x tilesets"
        self.assertEqual([[each[key] for key in keys.split()] for each in dumped["layers"]],
                         [["sky", "tiles", 3, 1, 32, True, True, False, 0.5, [0]],
                          ["collision", "values", 2, 3, 8, False, False, False, 1, []],
                          ["草", "tiles", 1, 1, 32, True, False, True, 1, [0]]])
        self.assertEqual(dumped["layers"][0]["attributes"], {"distance": 2, "preRender": True})
        self.assertEqual(dumped["layers"][1]["cells"], [0, 1, 55, 0, 1, 65535])
        self.assertEqual([each["image"] for each in dumped["tilesets"]], ["media/my sky.png"])
        self.assertEqual(dumped["settings"], {"gravity": 800})

    def test_entities(self):
        self.compile(SAMPLE)
        door, key = self.dump("out.lvl")["entities"]
        self.assertEqual([door[field] for field in ("type", "x", "y", "width", "height")],
                         ["EntityDoor", -16, 195.25, 24, 4])
        self.assertEqual(door["settings"], {"name": "door", "speed": 0.5, "size.x": 24, "size.y": 4})
        self.assertEqual(key["settings"], {"target.1": "door", "a.b.c": -7, "on": "true"})
        self.assertIs(type(key["x"]), int)

    def test_values_that_only_a_text_editor_writes(self):
        odd = entity(list=[1, "a", None], empty=[], flag=True, path=[{"x": 1}, [2]], big=2**40)
        self.compile(level([], [{**odd, "note": "kept"}, {**entity(), "settings": []}]))
        first = self.dump("out.lvl")["entities"][0]
        self.assertEqual(first["settings"], {"list": [1, "a", None], "empty": [], "flag": True,
                                             "path.0.x": 1, "path.1": [2], "big": 2**40})
        self.assertEqual(first["attributes"], {"note": "kept"})

    def test_what_changes_is_reported(self):
        self.warns_of(level([], [entity(seed=4294967295)]), ["'seed'", "4294967296", "-Wrounded"])
        self.warns_of(level([layer("a", [[1]], distance=0)]), "-Wzero-distance")
        self.refuses(level([], [entity(far=1e39)]), ["'far'", "32-bit float"])
        self.refuses(level([], [entity(seed=4294967295)]), "-Wrounded", "-Werror")

    def test_bytes_by_the_layout(self):
        for target, order, mark, alignment in [("n64", ">", 1, 8), ("gc", ">", 1, 32),
                                               ("wii", ">", 1, 32), ("pc", "<", 2, 4)]:
            file = self.compile(level([layer("ab", [[1, 0x203, 4]])], [entity("c", -2, 0.5, d=9)]),
                                target=target)
            self.assertEqual(file[:8], b"KILN\1\1" + bytes([mark, 0]))
            self.assertEqual(struct.unpack_from(order + "4I", file, 8),
                             (len(file), zlib.crc32(file[16:]), 288, 296))
            self.assertEqual(len(file) % alignment, 0)
            self.assertEqual(file[128:304], struct.pack(
                order + "7I5f12I" "2I4f7I" "3I" "4H8s",
                1, 1, 1, 3, 1, 8, 8, 0, 0, 1, 1, 1, 0, 3, *[0] * 10,
                4, 0, -2, 0.5, 0, 0, 0xFFFFFFFF, 0, 0, 0, 1, 1, 0,
                6, 1, 9,
                1, 0x203, 4, 0, b"\0ab\0c\0d\0"))

    def test_the_schemas_describe_both_ends(self):
        validate(SAMPLE, "weltmeister")
        self.compile(SAMPLE)
        validate(self.dump("out.lvl"), "kilndump-level")
        for bad in (level([layer("a", [[65536]])]), level([], [{"type": "a", "x": 1}]),
                    level([layer("a", [[1]], tilesize=0)]), {"types": []}):
            self.assertRaises(jsonschema.ValidationError, validate, bad, "weltmeister")
            self.refuses(bad, "in.json")

    def test_the_summary_is_safe_on_a_terminal(self):
        self.compile(level([layer("a\x1b[2J", [[0, 3]], visible=False)], [entity(s="\x1b")]))
        text = self.run_tool("kilndump", "out.lvl").stdout.decode()
        self.assertNotIn("\x1b", text)
        self.assertIn("2x1 cells of 8x8, 1 filled, hidden", text)
        self.assertIn("'door' at 1,2", text)


class OrdinaryFiles(LevelTest):
    def test_every_spelling_gives_the_same_bytes(self):
        clean = self.compile(SAMPLE)
        text = json.dumps(SAMPLE, indent=1, ensure_ascii=False)
        tight = json.dumps(SAMPLE, separators=(",", ":"))
        minified = re.sub(r'"(\w+)":', r"\1:", tight).replace(":true", ":!0").replace(":0.5", ":.5")
        marked = module(f"/*JSON[*/{text}/*]JSON*/")
        spellings = {
            "bom": text.encode("utf-8-sig"),
            "utf-16": text.encode("utf-16"),
            "utf-16 big-endian": ("\ufeff" + text).encode("utf-16-be"),
            "utf-16 without a bom": text.encode("utf-16-le"),
            "crlf": text.replace("\n", "\r\n"),
            "comments": "// mine\n" + text.replace("\n", " /* , */ // }\n") + "\n/* end */",
            "trailing commas": re.sub(r"\n( *[\]}])", r",\n\1", text),
            "whole numbers with a point": re.sub(r"(?<= )(\d+)(?=,?\n)", r"\1.0", text),
            "numbers in quotes": re.sub(r'("(?:width|tilesize)": |\n +)(\d+)', r'\1"\2"', text),
            "backslashes": text.replace("media/", "media\\\\"),
            "high_impact": text.replace('"layer"', '"maps"'),
            "module": marked,
            "module in utf-16": marked.replace("\n", "\r\n").encode("utf-16"),
            "baked": module(tight).replace("\n", ""),
            "minified": "var LevelUp={a:1};" + module(minified.replace("1000", "1e3")),
            "single quotes": module(minified.replace('"', "'")),
        }
        for name, content in spellings.items():
            with self.subTest(name):
                self.assertEqual(self.compile(content), clean)

    def test_the_name_does_not_count(self):
        clean = self.compile(SAMPLE)
        for name in ("A.JSON", "a.js", "a.tmx", "none", "my levels/уровень 1.json"):
            self.assertEqual(self.compile(SAMPLE, name=name), clean)
        result = self.run_tool("levelc", "-t", "n64", "-o", "-", "-", input=self.read("a.js"))
        self.assertEqual(result.stdout, clean)

    def test_other_kinds_of_file_are_named(self):
        Image.new("RGB", (1, 1)).save("a.png")
        for content, says in [(self.read("a.png"), "a picture"), ("", "empty"),
                              (self.compile(SAMPLE), "compiled already"), ("hello", "Weltmeister"),
                              ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull")]:
            self.refuses(content, says)


class DamagedFiles(LevelTest):
    def test_cells(self):
        for data, more, says in [
                ([[1, 2], [3]], {}, "layer[0].data[1]: this row has 1 cells, but the layer's width"),
                ([[1], [2]], {"height": 3}, "there are 2 rows, but the layer's height is 3"),
                ([[1], 2], {}, "expected a row"),
                ([[1, 65536]], {}, "data[0][1]: expected a whole number from 0 to 65535"),
                ([[2147483649]], {}, "2147483649"), ([[-1]], {}, "-1"), ([[1.9]], {}, "1.9"),
                ([[None]], {}, "null"), ([[1]], {"width": 10**7, "height": 10**7}, "1 rows")]:
            self.refuses(level([layer("a", data, **more)]), says)

    def test_text(self):
        text = json.dumps(SAMPLE)
        for content, says in [
                (text.replace('"x": -16', '"x": 1, "x": 2'), "entities[0].x: duplicate key"),
                (text + "\n]", "in.json:2:1: error: there is more text"),
                (text[:-9], "the file ends"),
                (text.replace("800", "1e999"), "too large"),
                (text.replace("door", "do\\u0000r"), "\\u0000"),
                (text.replace("door", "d\xf6r").encode("latin-1"), "UTF-8"),
                (text.replace('"x": -16', '"X": -16'), "entities[0]: 'x' is missing"),
                (module(f"/*JSON[*/{text} 1/*]JSON*/"), "in.json:2:"),
                (level([], [entity(**{"a.b": 1, "a": {"b": 2}})]), "both named 'a.b'")]:
            self.refuses(content, says)

    def test_all_faults_come_in_one_run(self):
        self.refuses(level([layer("a", [[-1]]), 5], [entity(x="left"), None]),
                     ["entities[0].x", "entities[1]", "layer[0].data", "layer[1]"])

    def test_limits_hold_under_a_memory_cap(self):
        cap = {"preexec_fn": memory_cap(512)}
        self.refuses('{"layer":' + "[" * 100000, "limit of 256 deep", **cap)
        self.refuses('{"layer":[' + "0," * 2**24 + "0]}", "limit of 16777216 values", **cap)
        crowd = ",".join([json.dumps(entity())] * 2000000)
        self.refuses('{"entities":[' + crowd + "]}", "limit of 524288 entities", **cap)
        self.refuses(level([layer("a", [[1]])] * 65537), "limit of 65536 layers", **cap)
        self.refuses(module('{"layer":[]}') * 1025, "limit of 1024 levels", **cap)
        self.refuses(level([], [entity(**{"a" * 1025: 1})]), "limit of 1024 bytes", **cap)
        os.truncate("in.json", 2**30)
        result = self.run_tool("levelc", "-t", "pc", "-o", "out.lvl", "in.json", status=1, **cap)
        self.assertIn("limit of 128 MiB", result.stderr)

    def test_running_out_of_memory_is_an_error(self):
        if memory_cap(64) is None:
            self.skipTest("a sanitizer cannot run under a cap")
        in_our_arena, in_cjson = "0," * 2000000, '"\\n' + "a" * 15000000 + '"'
        for items in (in_our_arena, in_cjson):
            self.refuses('{"layer":[' + items + "]}", "memory", preexec_fn=memory_cap(64))


class Classic(LevelTest):
    SETTINGS = {"name": "string", "hp": "int", "speed": "float", "on": "bool", "tint": "colour",
                "target": "entity[]"}
    OPTIONS = ("--layout", "classic", "--entities", "types.json")

    def setUp(self):
        super().setUp()
        self.write("types.json", {"types": [{"name": "key"},
                                            {"name": "door", "settings": self.SETTINGS}]})

    def test_bytes_worked_out_by_hand(self):
        content = level(
            [layer("walls", [[1, 2, 0x304]]), layer("collision", [[0, 1, 0]])],
            [entity("door", 258, 65535, name="ab", hp=-2, speed=1.5, on="true", tint="0xff0008",
                    target={"1": "abc", "2": "ab"}),
             entity("door", 0, 0, name="abc"), entity("key")])
        fields = [0x4C56, 3, 3, 1,
                  2, 258, 65535, 7, 1, 2, b"ab\0\0", 2, 0xFFFE, 3, 0x3E00, 4, 1, 5, 0xF803,
                  6, 1, 6, 0,
                  2, 0, 0, 1, 1, 3, b"abc\0",
                  1, 1, 2, 0,
                  0, 1, 0, 0, 0, 0, 1, 2, 0x304, 0, 0, 0, 0, 0, 0]
        for target, order in [("n64", "big"), ("gc", "big"), ("pc", "little")]:
            expected = b"".join(f if isinstance(f, bytes) else f.to_bytes(2, order) for f in fields)
            self.assertEqual(self.compile(content, *self.OPTIONS, target=target), expected)
            dumped = self.dump("out.lvl", "--entities", "types.json")
            validate(dumped, "kilndump-level")
            self.assertEqual(dumped["layers"][2]["cells"], [1, 2, 0x304])
            self.assertEqual(dumped["entities"][0]["settings"],
                             {"name": "ab", "hp": -2, "speed": 1.5, "on": True,
                              "tint": "#ff0008ff", "target": [1, 0]})
        summary = self.run_tool("kilndump", "out.lvl", "--entities", "types.json").stdout
        self.assertIn(b"entity 2: 'key' at 1,2", summary)

    def test_rounding_warns(self):
        self.warns_of(level([], [entity(x=1.5, speed=2049, tint="#010203"), entity(speed=2051)]),
                      ["x = 1.5", "rounds to 2048", "rounds to 2052", "RGBA5551"], *self.OPTIONS)
        first = self.dump("out.lvl", "--entities", "types.json")["entities"][0]
        self.assertEqual((first["x"], first["settings"]["speed"]), (2, 2048))

    def test_omissions_warn(self):
        self.warns_of(level([layer("floor", [[1]], distance=2)], gravity=1),
                      ["parallax", "'gravity'", "-Wclassic-omits"], *self.OPTIONS)
        self.warns_of(level([], [entity(name="a", target=[None, "a"])]), "null items of 'target'",
                      *self.OPTIONS)
        self.warns_of(level([], [{**entity(), "note": "a"}]), "attribute 'note'", *self.OPTIONS)
        self.warns_of(level([], [entity(fog=1, hp=2)]), ["'fog'", "declare it to keep it"],
                      *self.OPTIONS)
        dumped = self.dump("out.lvl", "--entities", "types.json")
        self.assertEqual(dumped["entities"][0]["settings"], {"hp": 2})

    def test_what_does_not_fit_is_an_error(self):
        floor = layer("floor", [[1]])
        for content, says in [
                (level([floor, layer("decor", [[1]])]), "'decor'"),
                (level([floor, floor]), "second layer 'floor'"),
                (level([floor, layer("light", [[1, 2]])]), "'light' is 2x1 and 'floor' is 1x1"),
                (level([floor, layer("light", [[1]], tilesize=4)]), "tile size"),
                (level([layer("floor", [[0] * 65536])]), "65536x1"),
                (level([], [entity(x=-1)]), "negative"), (level([], [entity(y=65536)]), "y = 65536"),
                (level([], [entity(hp=32768)]), "'hp' is 32768"),
                (level([], [entity(speed=65520)]), "float16"),
                (level([], [entity(name="a" * 65536)]), "65536 bytes"),
                (level([], [entity()] * 65536), "65536 entities")]:
            self.refuses(content, [says, "--layout kiln"], *self.OPTIONS)

    def test_both_tools_need_the_entities(self):
        self.refuses(level(), "--entities", "--layout", "classic", status=2)
        file = self.compile(level([layer("floor", [[1]])], [entity(name="ab")]), *self.OPTIONS)
        self.fails("kilndump", "out.lvl", says="--entities")
        self.write("other.json", {"types": [{"name": "a"}, {"name": "b", "settings": {"n": "int"}}]})
        self.fails("kilndump", "out.lvl", "--entities", "other.json", says="other entities")
        self.fails("kilndump", self.write("cut.lvl", file[:-1]), "--entities", "types.json",
                   says="damaged")

    def test_kilndump_tells_a_stale_level_of_the_default_layout(self):
        self.compile(level([], [entity()]), "--entities", "types.json")
        self.assertEqual(self.run_tool("kilndump", "out.lvl", "--entities", "types.json").stderr, "")
        self.write("types.json", {"types": [{"name": "door"}]})
        self.warns("kilndump", "out.lvl", "--entities", "types.json", says="-Wstale-level")


class Sheets(LevelTest):
    def setUp(self):
        super().setUp()
        os.makedirs("game/media")
        sheet = Image.new("RGB", (25, 16), (90, 90, 90))
        for corner, colour in [((0, 0), (255, 0, 0)), ((16, 0), (0, 255, 0)), ((8, 8), (8, 16, 255))]:
            sheet.putpixel(corner, colour)
        sheet.save("game/media/light.png")
        sheet.save("game/media/light.bmp")

    def lit(self, cells, sheet="media/light.qoi"):
        return level([layer("light", [cells], tilesetName=sheet)])

    def test_light_becomes_colours(self):
        self.compile(self.lit([0, 1, 3, 5]), "--light-colours", "--root", "game", "-MF", "out.d")
        light = self.dump("out.lvl")["layers"][0]
        self.assertEqual((light["kind"], light["cells"]),
                         ("colours", [0xFFFF, 0xF801, 0x07C1, 0x08BF]))
        self.assertIn(b"game/media/light.png", self.read("out.d"))

    def test_the_light_layer_is_found_in_any_letter_case_or_missed_aloud(self):
        self.compile(level([layer("Light", [[1]], tilesetName="media/light.png")]),
                     "--light-colours", "--root", "game")
        self.assertEqual(self.dump("out.lvl")["layers"][0]["cells"], [0xF801])
        self.warns_of(level([layer("lights", [[1]])]), "-Wmissing-light", "--light-colours")

    def test_the_root_is_found_above_the_level(self):
        expected = self.compile(self.lit([1]), "--light-colours", "--root", "game")
        self.assertEqual(self.compile(self.lit([1]), "--light-colours", name="game/a/b/in.js"),
                         expected)
        self.ok("levelc", "-t", "n64", "--light-colours", "-o", "../../../out.lvl", "in.js",
                cwd="game/a/b")
        self.assertEqual(self.read("out.lvl"), expected)

    def test_light_without_a_colour_is_an_error(self):
        self.refuses(self.lit([1]), ["media/light.qoi", "--root"], "--light-colours")
        self.refuses(self.lit([1, 7]), "tile 7 at cell 1,0", "--light-colours", "--root", "game")

    def test_tiles_are_checked_against_the_picture(self):
        for sheet in ("media/light.png", "media\\light.bmp"):
            self.compile(self.lit([6], sheet), "--root", "game")
            self.warns_of(self.lit([7], sheet), "tile 7", "--root", "game")
        self.warns_of(self.lit([1], "gone.png"), "-Wmissing-sheet", "--root", "game")
        self.refuses(self.lit([1]), "--root must name a folder", "--root", "nowhere")

    def test_the_bytes_do_not_depend_on_finding_the_picture(self):
        self.assertEqual(self.compile(self.lit([6]), "--root", "game"), self.compile(self.lit([6])))


class SeveralLevels(LevelTest):
    def test_a_folder_takes_several_inputs(self):
        names = [self.write("a.json", level([], [entity("a")])), self.write("x/b.js", level())]
        self.ok("levelc", "-t", "gc", "-o", "out/levels/", *names)
        self.assertEqual(sorted(os.listdir("out/levels")), ["a.lvl", "b.lvl"])
        self.assertEqual(self.dump("out/levels/a.lvl")["entities"][0]["type"], "a")
        self.fails("levelc", "-t", "gc", "-o", "one.lvl", *names, says="-o DIR/", status=2)
        self.fails("levelc", "-t", "gc", "-o", "out/", *names, self.write("y/a.js", level()),
                   says="a.lvl")
        self.fails("levelc", "-t", "gc", "-o", "new/", self.write("c.js", "{"), *names,
                   self.write("d.js", ""), says=["c.js", "d.js"])

    def test_threads_change_neither_bytes_nor_messages(self):
        names = [self.write(f"{n}.json", level([], [entity(x=n, target={"1": f"gone{n}"})] * (40 - n)))
                 for n in range(8)]
        said = [self.warns("levelc", "-t", "gc", "-j", jobs, "-MF", f"{jobs}.d", "-o", "out/", *names,
                           says="gone7") for jobs in (1, 4)]
        self.assertEqual((said[0], self.read("1.d")), (said[1], self.read("4.d")))
        self.assertEqual([self.dump(f"out/{n}.lvl")["entities"][0]["x"] for n in range(8)],
                         list(range(8)))

    def test_a_lone_module_answers_to_its_own_name_and_its_file_s(self):
        for name in ("Cave", "in"):
            self.compile(module(json.dumps(level([], [entity("bat")])), "Cave"), "--level", name)
            self.assertEqual(self.dump("out.lvl")["entities"][0]["type"], "bat")

    def test_a_fault_in_a_later_module_has_its_place(self):
        good, bad = 'LevelA={"layer":[]};', 'LevelB={"layer":[?]};'
        self.refuses(good + bad, "in.json:1:38:")
        self.refuses(good.replace("[", "[\n\n ") + bad, "in.json:3:22:")

    def test_a_baked_game_holds_several(self):
        game = "".join(module(json.dumps(level([], [entity(name)])), name) for name in ("Cave", "Sky"))
        self.refuses(game, ["2 levels (Cave, Sky)", "--level"])
        self.refuses(game, "did you mean 'Cave'", "--level", "cave")
        self.compile(game, "--level", "Sky")
        self.assertEqual(self.dump("out.lvl")["entities"][0]["type"], "Sky")
        self.ok("levelc", "-t", "n64", "-o", "all/", "in.json")
        self.assertEqual(self.read("all/Sky.lvl"), self.read("out.lvl"))

    def test_the_header_comes_alone_or_with_levels(self):
        self.write("types.json", {"types": [{"name": "door"}]})
        self.ok("levelc", "--entities", "types.json", "--header", "alone.h")
        self.compile(level(), "--entities", "types.json", "--header", "with.h", "-MF", "out.d")
        self.assertIn(b"DOOR", self.read("alone.h"))
        self.assertIn(b"DOOR", self.read("with.h"))
        self.assertRegex(self.read("out.d"), rb"(?s)^out.lvl.*types.json.*in.json")
        self.fails("levelc", "--header", "a.h", says="--entities", status=2)
        self.fails("levelc", "-o", "a.lvl", "in.json", says="-t", status=2)
        self.fails("levelc", "-t", "pc", "-o", "in.json", "in.json", says="input")


class Watch(LevelTest):
    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_it_survives_a_half_saved_file(self):
        second = self.compile(SAMPLE)
        first = self.compile(level())
        with open("log", "wb") as log:
            process = subprocess.Popen([BIN / "levelc", "-t", "n64", "--watch", "-o", "live.lvl",
                                        "in.json"], stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.wait_until(lambda: os.path.exists("live.lvl"))
        text = json.dumps(SAMPLE)
        with open("live.lvl", "rb") as held_by_the_game, open("in.json", "w") as editor:
            print(text[:100], end="", file=editor, flush=True)
            self.wait_until(lambda: b"half saved" in self.read("log"))
            self.assertEqual(self.read("live.lvl"), first)
            print(text[100:], end="", file=editor, flush=True)
            self.wait_until(lambda: self.read("live.lvl") == second)
            self.assertEqual(held_by_the_game.read(), first)
        os.remove("in.json")
        self.wait_until(lambda: b"cannot read" in self.read("log"))
        self.write("in.json", level())
        self.wait_until(lambda: self.read("live.lvl") == first)


if __name__ == "__main__":
    main()
