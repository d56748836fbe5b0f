"""levelc --entities and --header, on small games of our own."""
import json
import os
import re
import shutil
import subprocess

import jsonschema
from harness import ROOT, ToolTest, main

INCLUDES = [f"-I{ROOT}/lib/runtime", f"-I{ROOT}/formats", "-I."]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
COMPILERS = [
    [name, "-x", language, f"-std={standard}", *STRICT, *INCLUDES]
    for name, language, standard in [
        ("cc", "c", "c99"),
        ("c++", "c++", "c++11"),
        ("clang", "c", "c99"),
        ("clang++", "c++", "c++17"),
    ]
]

# In the shape of a high_impact game, which knows nothing of Kiln.
GARDEN = {
    "src/garden.h": """
#define ENTITY_TYPES(TYPE) \\
    TYPE(ENTITY_TYPE_SPRINKLER, sprinkler) \\
    TYPE(ENTITY_TYPE_BEE_HIVE,  bee_hive) \\
    TYPE(ENTITY_TYPE_VOID,      void) \\

ENTITY_DEFINE(
    union {
        struct { entity_list_t beds; float pause; } sprinkler;
        struct { int bees; } bee_hive;
    };
);
""",
    "src/entities/sprinkler.c": """
EDITOR_SIZE(12, 20);
static void settings(entity_t *self, json_t *def) {
    self->sprinkler.beds = entities_from_json_names(json_value_for_key(def, "target"));
    self->size.x = json_number(json_value_for_key(json_value_for_key(def, "size"), "x"));
    json_t *pause = json_value_for_key(def, "pause");
    self->sprinkler.pause = pause ? json_number(pause) : 3;
}
entity_vtab_t entity_vtab_sprinkler = {.settings = settings};
""",
    "src/entities/bee_hive.c": """
EDITOR_SIZE(16, 16)
static void settings(entity_t *self, json_t *def) {
    self->bee_hive.bees = json_number(json_value_for_key(def, "bees"));
    // hum(json_string(json_value_for_key(def, "hum")));
}
entity_vtab_t entity_vtab_bee_hive = {.settings = settings};
""",
    "src/entities/void.c": "entity_vtab_t entity_vtab_void = {};\n",
}

AWKWARD = ["void", "a*/b", 'say "hi"\\', "??/", "9 lives", "扉", "鍵", "é", "a\nb", "%s", "count"]


def level(*entities):
    """Each entity is a type and its settings."""
    cells = {"name": "floor", "width": 1, "height": 1, "tilesize": 8, "data": [[0]]}
    placed = [{"type": kind, "x": 8, "y": 16, "settings": values} for kind, values in entities]
    return {"entities": placed, "maps": [cells]}


class EntitiesTest(ToolTest):
    def write_garden(self):
        for name, source in GARDEN.items():
            self.write(name, source)

    def constants(self, *paths):
        self.ok("levelc", *(f"--entities={path}" for path in paths), "--header", "out.h")
        found = re.findall(r"#define KILN_((?:ENTITY|SETTING)_\w*) (\d+)", self.read("out.h").decode())
        return {name: int(number) for name, number in found}

    def compilers(self):
        for command in COMPILERS:
            if shutil.which(command[0]):
                yield command
            else:
                with self.subTest(command[0]):
                    self.skipTest(f"{command[0]} is not installed")

    def compile(self, command, *arguments):
        result = subprocess.run([*command, *arguments], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def run_program(self, source):
        self.write("main.c", source)
        self.compile(COMPILERS[0], "main.c", *ROOT.glob("lib/runtime/kiln_[cl]*.c"), "-o", "main")
        return subprocess.run(["./main"], capture_output=True, check=True).stdout.decode()

    def test_an_unmodified_game_gives_its_ids(self):
        self.write_garden()
        self.assertEqual(
            self.constants("src"),
            {
                "ENTITY_SPRINKLER": 1, "ENTITY_BEE_HIVE": 2, "ENTITY_VOID": 3,
                "SETTING_NAME": 1, "SETTING_BEES": 2, "SETTING_TARGET": 3,
                "SETTING_SIZE_X": 4, "SETTING_PAUSE": 5,
            },
        )
        self.fails("levelc", "--entities", "src/entities", "--header", "out.h", says="ENTITY_TYPES")

    def test_a_level_is_held_to_an_unmodified_game(self):
        self.write_garden()
        self.write("a.json", level(
            ("sprinkler", {"target": {"1": "hive", "2": 7}, "pause": 0, "size": {"x": 40}}),
            ("void", {"name": 7}),
            ("EntityBeeHive", {"name": "hive", "bees": 9, "hum": "low"}),
        ))
        said = self.warns("levelc", "-t", "pc", "--entities", "src", "-o", "a.lvl", "a.json",
                          says="nothing reads the setting 'hum' of 'bee_hive'")
        self.assertEqual(said.count("warning"), 1)
        entities = self.dump("a.lvl")["entities"]
        self.assertEqual(entities[1]["settings"], {"name": "7"})
        self.assertEqual(entities[2]["settings"], {"name": "hive", "bees": 9, "hum": "low"})
        self.ok("levelc", "-t", "pc", "--entities", "src", "-Wno-unread-setting", "-o", "a.lvl",
                "a.json")

    def test_all_mistakes_come_in_one_run(self):
        self.write_garden()
        self.write("a.json", json.dumps(level(
            ("sprinker", {}),
            ("bee_hive", {"bees": "many", "name": "a"}),
            ("sprinkler", {"target": {"1": "b"}, "name": "a", "paws": 1}),
        ), indent=1))
        said = self.fails(
            "levelc", "-t", "n64", "--entities", "src", "-o", "a.lvl", "a.json",
            says=["did you mean 'sprinkler'?", "the text 'many'", "-Wmissing-target",
                  "-Wrepeated-name", "-Wunread-setting"])
        self.assertEqual(len(re.findall(r"^a\.json:\d+:\d+: ", said, re.M)), 5)

    def test_a_game_reads_both_layouts_through_the_header(self):
        declarations = """
            #include "kiln_declare.h"
            KILN_ENTITY(key)
            KILN_ENTITY(door, 64, 32)
            KILN_SETTING(speed, float = 1.5, "Tiles a second")
            KILN_SETTING(target, entity[])
            KILN_SETTING(locked, bool)
        """
        self.write("doors.h", declarations + "\n")
        self.write("a.json", level(("door", {"target": {"1": "k"}, "locked": "true"}),
                                   ("key", {"name": "k"})))
        self.constants("doors.h")
        for layout in ["kiln", "classic"]:
            self.ok("levelc", "-t", "pc", "--entities", "doors.h", "--layout", layout, "-o", layout,
                    "a.json")
        printed = self.run_program("""
            #include <stdio.h>
            #include <stdlib.h>
            #include "kiln.h"
            #include "doors.h"
            #include "out.h"
            static uint8_t data[4096] __attribute__((aligned(32)));
            static size_t load(const char *path) {
                return fread(data, 1, sizeof data, fopen(path, "rb"));
            }
            int main(void) {
                kiln_level level;
                kiln_classic classic;
                if (kiln_level_open(&level, data, load("kiln")) != KILN_OK) { return 1; }
                const kiln_entity *door = level.entities;
                printf("%d %s %g %g\\n", level.info->schema_hash == KILN_SCHEMA_HASH,
                       kiln_schema_type_names[door->type], door->height,
                       kiln_float(kiln_setting_by_id(&level, door->settings, KILN_SETTING_SPEED, 0), 0));
                if (kiln_classic_open(&classic, data, load("classic"), kiln_schema_setting_types,
                                      KILN_SCHEMA_SETTING_COUNT) != KILN_OK) { return 1; }
                printf("%d %u %d\\n", classic.first->type == KILN_ENTITY_DOOR,
                       kiln_reference(kiln_classic_setting(&classic, classic.first, KILN_SETTING_TARGET, 0)),
                       kiln_bool(kiln_classic_setting(&classic, classic.first, KILN_SETTING_LOCKED, 0), 0));
                return 0;
            }
        """)
        self.assertEqual(printed, "1 door 32 1.5\n1 1 1\n")
        self.write("both.c", '#include "doors.h"\nint some_code;\n')
        for command in self.compilers():
            self.compile(command, "-fsyntax-only", "both.c")

    def test_tiled_objects_need_no_class_and_keep_their_references(self):
        self.write("a.c", "KILN_ENTITY(door) KILN_SETTING(key, entity) KILN_SETTING(size.x, int)")
        key = {"name": "key", "type": "object", "value": 7}
        note = {"name": "note", "type": "string", "value": "true"}
        objects = [
            {"id": 3, "type": "door", "x": 0, "y": 0, "width": 24, "height": 8, "properties": [key]},
            {"id": 5, "name": "spot", "x": 0, "y": 0, "properties": [note]},
            {"id": 7, "name": "spot", "x": 8, "y": 0},
        ]
        self.write("a.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
            "tileheight": 8, "tilesets": [],
            "layers": [{"type": "objectgroup", "name": "things", "objects": objects}],
        })
        self.ok("levelc", "-t", "wii", "--entities", "a.c", "-o", "a.lvl", "a.tmj")
        self.assertEqual(
            [entity["settings"] for entity in self.dump("a.lvl")["entities"]],
            [{"key": 2, "size.x": 24}, {"name": "spot", "note": "true"}, {"name": "spot"}])

    def test_awkward_names_stay_text(self):
        settings = dict.fromkeys(AWKWARD, "int")
        self.write("a.json", {"types": [{"name": "a", "settings": settings}]})
        self.fails("levelc", "--entities", "a.json", "--header", "out.h",
                   says="'a*/b' and 'a\\x0ab' would both be KILN_SETTING_A_B")
        names = [name for name in AWKWARD if name != "a*/b"] + ["x*/y"]
        settings = dict.fromkeys(names, "int")
        self.write("a.json", {"types": [{"name": name, "settings": settings} for name in names]})
        constants = self.constants("a.json")
        self.assertEqual(len(constants), 2 * len(names))
        self.assertEqual(constants["ENTITY_U6249"], names.index("扉") + 1)
        for command in self.compilers():
            self.compile(command, "-c", "out.h", "-o", "out.o")
        printed = self.run_program("""
            #include <stdio.h>
            #include "out.h"
            int main(void) {
                for (int id = 1; id < KILN_SCHEMA_TYPE_COUNT; id++) {
                    printf("%s|%s|", kiln_schema_type_names[id], kiln_schema_setting_names[id]);
                }
                return 0;
            }
        """)
        self.assertEqual(printed, "".join(f"{name}|{name}|" for name in names))

    def test_an_empty_schema_compiles(self):
        self.assertEqual(self.constants(self.write("a.json", {"types": []})), {})
        for command in self.compilers():
            self.compile(command, "-c", "out.h", "-o", "out.o")

    def test_the_loader_leaves_the_prefixes_to_the_header(self):
        for path in [*ROOT.glob("formats/*.h"), *ROOT.glob("lib/runtime/*.[ch]"), *ROOT.glob("lib/view/*.[ch]")]:
            code = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
            self.assertEqual(re.findall(r"\b(?:KILN_(?:ENTITY|SETTING|SCHEMA)_|kiln_schema_)\w*", code), [])

    def test_an_unchanged_header_is_left_untouched(self):
        self.constants(self.write("a.c", 'KILN_ENTITY(door) KILN_SETTING(a, int, "One")'))
        os.utime("out.h", (1000, 1000))
        self.constants(self.write("a.c", 'KILN_ENTITY(door)\nKILN_SETTING(a, int, "Two")'))
        self.assertEqual(os.stat("out.h").st_mtime, 1000)
        self.constants(self.write("a.c", "KILN_ENTITY(door) KILN_SETTING(a, int = 1)"))
        self.assertNotEqual(os.stat("out.h").st_mtime, 1000)

    def test_folders_are_read_in_order_and_recorded(self):
        self.write("src/b/z.cpp", "KILN_ENTITY(second)")
        self.write("src/c.C", "KILN_ENTITY(third)".encode("utf-16"))
        self.write("src/a.c", "\ufeffKILN_ENTITY(first)\r\n")
        self.write("src/.hidden.c", "KILN_ENTITY(hidden)")
        self.write("src/notes.txt", "KILN_ENTITY(noted)")
        self.write("more.txt", {"types": [{"name": "fourth"}]})
        os.symlink("..", "src/b/loop")
        self.assertEqual(
            self.constants("src", "src/a.c", "more.txt"),
            {"ENTITY_FIRST": 1, "ENTITY_SECOND": 2, "ENTITY_THIRD": 3, "ENTITY_FOURTH": 4})
        for _ in range(2):
            self.ok("levelc", "--entities", "src", "--header", "src/ids.h", "-MF", "ids.d")
            rule = self.read("ids.d").decode().split("\n\n")[0].replace("\\\n", "").split()
            self.assertEqual(rule, ["src/ids.h:", "src", "src/a.c", "src/b", "src/b/z.cpp", "src/c.C"])

    def test_the_engine_ids_come_first(self):
        self.write_garden()
        self.write("more.json", {"types": [{"name": "extra"}]})
        self.assertEqual(self.constants("src", "more.json")["ENTITY_EXTRA"], 4)
        self.fails("levelc", "--entities", "more.json", "--entities", "src", "--header", "out.h",
                   says="must start at 1")

    def test_types_may_disagree_except_in_the_classic_layout(self):
        self.write("a.c", "KILN_ENTITY(a) KILN_SETTING(x, int) KILN_ENTITY(b) KILN_SETTING(x, bool)")
        self.write("a.json", level(("a", {"x": 1}), ("b", {"x": 1})))
        arguments = ["-t", "gc", "--entities", "a.c", "-o", "a.lvl", "a.json"]
        self.ok("levelc", *arguments)
        values = [entity["settings"]["x"] for entity in self.dump("a.lvl")["entities"]]
        self.assertEqual(json.dumps(values), "[1, true]")
        self.fails("levelc", "--layout", "classic", *arguments, says="bool in 'b' but int in 'a'")

    def test_the_json_schema_agrees_with_the_tool(self):
        schema = json.loads((ROOT / "schemas/entities.schema.json").read_text())
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema)

        def one(**members):
            return {"types": [{"name": "a", **members}]}

        kinds = ["int", "float", "bool", "string", "colour", "color", "entity", "any"]
        good = [
            {"$schema": "x", "description": "d", "types": []},
            one(width=1.5, height=0, description="d"),
            one(settings={kind: kind for kind in kinds}),
            one(settings={kind: kind + "[]" for kind in kinds}),
            one(settings={"a": {"type": "int[]", "default": [1, "2"], "description": "d"}}),
        ]
        bad = [
            {}, {"types": {}}, {"types": [{}]}, {"types": [None]}, {"types": [], "tpyes": []},
            one(name=""), one(width=-1), one(height=2**24 + 1), one(size=[1, 1]), one(settings=[]),
            one(settings={"": "int"}), one(settings={"a": "double"}), one(settings={"a": 1}),
            one(settings={"a": "int[][]"}), one(settings={"a": {"default": 1}}),
            one(settings={"a": {"type": "int", "default": None}}),
            one(settings={"a": {"type": "int", "defualt": 1}}),
        ]
        for document in good + bad:
            with self.subTest(document):
                self.assertEqual(validator.is_valid(document), document in good)
                self.run_tool("levelc", "-Werror", "--entities", self.write("a.json", document),
                              "--header", "out.h", status=int(document in bad))


if __name__ == "__main__":
    main()
