"""levelc --entities with a Tiled or LDtk project as the schema."""
import re
import subprocess

from harness import ROOT, ToolTest, main


def member(name, kind, value, custom=None):
    return {"name": name, "type": kind, "value": value, **({"propertyType": custom} if custom else {})}


def tiled_class(name, uses, *members):
    return {"name": name, "type": "class", "useAs": uses.split(), "members": list(members)}


def tiled_enum(name, values, storage="string", flags=False):
    return {"name": name, "type": "enum", "values": values.split(), "storageType": storage,
            "valuesAsFlags": flags}


TYPES = [
    tiled_class("Door", "object tile",
                member("key", "object", 0), member("lock", "class", {"pins": 5}, "Lock"),
                member("sound", "file", "sounds/creak.wav"), member("speed", "float", 1.5),
                member("state", "string", "Shut", "State"), member("tint", "color", "#80ff0000")),
    tiled_class("Lock", "property",
                member("metal", "class", {"hard": True}, "Metal"), member("owner", "object", 0),
                member("pins", "int", 3), member("resists", "int", 2, "Harm")),
    tiled_class("Metal", "property", member("hard", "bool", False), member("shine", "color", "")),
    tiled_class("Cave", "map", member("gravity", "float", 9.5)),
    tiled_class("Cave", "layer tileset", member("depth", "int", 7)),
    tiled_class("Spike", "tile", member("harm", "string", "Fire,Acid", "Harm")),
    tiled_enum("State", "Open Shut Jammed"),
    tiled_enum("Harm", "Fire Ice Acid", flags=True),
]

DOOR = {"lock.metal.hard": True, "lock.pins": 5, "lock.resists": 2, "speed": 1.5, "state": 1,
        "sound": "../sounds/creak.wav", "tint": "#ff000080"}

TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8" class="Cave">
 <tileset firstgid="1" name="t" class="Cave" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <tile id="0" type="Spike"><objectgroup><object id="1" type="Door" x="0" y="0"><properties>
   <property name="state" propertytype="State" value="Open"/></properties></object></objectgroup></tile>
 </tileset>
 <objectgroup name="things" class="Cave">
  <object id="4" type="Door" x="0" y="0"/>
  <object id="6" type="Door" x="0" y="0"><properties>
   <property name="lock" type="class" propertytype="Lock"><properties>
    <property name="owner" type="object" value="9"/>
    <property name="resists" propertytype="Harm" value="Acid,Ice"/></properties></property>
   <property name="state" propertytype="State" value="Jammed"/></properties></object>
  <object id="9" type="Signpost" x="0" y="0"><properties>
   <property name="mood" propertytype="State" value="Jammed"/>
   <property name="plate" type="class" propertytype="Metal"/></properties></object>
  <object id="10" gid="1" x="0" y="8"/>
 </objectgroup>
</map>"""


def own(name, kind, value, custom):
    return {"name": name, "type": kind, "value": value, "propertytype": custom}


def tmj(*objects):
    placed = [{"id": number, "type": kind, "x": 0, "y": 0, "properties": properties}
              for number, kind, properties in objects]
    return {"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [],
            "layers": [{"type": "objectgroup", "name": "things", "objects": placed}]}


def field(name, kind, default=None):
    return {"identifier": name, "__type": kind,
            "defaultOverride": None if default is None else {"id": "V", "params": [default]}}


def instances(**values):
    return [{"__identifier": name, "__type": kind, "__value": value}
            for name, (kind, value) in values.items()]


def ldtk(**values):
    def enum(name, ids):
        return {"identifier": name, "values": [{"id": value} for value in ids.split()]}

    fields = [field("Loot", "Array<LocalEnum.Item>"), field("Hp", "Int", 20), field("Home", "Point"),
              field("Side", "ExternEnum.Side", "Foe"), field("Glow", "Color", 0xFF8000)]
    entity = {"__identifier": "BigChest", "px": [0, 0], "fieldInstances": instances(**values)}
    layer = {"__identifier": "Things", "__type": "Entities", "__cWid": 1, "__cHei": 1, "__gridSize": 8,
             "layerDefUid": 1, "entityInstances": [entity]}
    return {"jsonVersion": "1.5.3",
            "defs": {"enums": [enum("Item", "Key Gem")], "externalEnums": [enum("Side", "Friend Foe")],
                     "layers": [{"uid": 1, "identifier": "Things"}],
                     "levelFields": [field("Prize", "LocalEnum.Item")],
                     "entities": [{"identifier": "Start", "uid": 2, "width": 8, "height": 8, "fieldDefs": []},
                                  {"identifier": "BigChest", "uid": 3, "width": 24, "height": 16,
                                   "fieldDefs": fields}]},
            "levels": [{"identifier": "One", "layerInstances": [layer],
                        "fieldInstances": instances(Prize=("LocalEnum.Item", "Gem"))}]}


class EditorSchemas(ToolTest):
    def setUp(self):
        super().setUp()
        self.project(*TYPES)

    def project(self, *types, **more):
        self.write("a.tiled-project", {"folders": ["."], "propertyTypes": list(types), **more})

    def arguments(self, level, *schemas):
        return ["-t", "pc", *(f"--entities={path}" for path in schemas or ["a.tiled-project"]),
                "--header", "ids.h", "-o", "a.lvl", level]

    def compiled(self, level, *schemas):
        self.ok("levelc", *self.arguments(level, *schemas))
        return self.dump("a.lvl")

    def constants(self, kinds):
        found = re.findall(rf"#define KILN_((?:{kinds})_\w*) (\d+)", self.read("ids.h").decode())
        return {name: int(number) for name, number in found}

    def test_tiled_classes_give_defaults_to_all_that_has_one(self):
        level = self.compiled(self.write("maps/a.tmx", TMX))
        self.assertEqual([entity["settings"] for entity in level["entities"]], [
            DOOR,
            {**DOOR, "state": 2, "lock.owner": 2, "lock.pins": 3, "lock.resists": 6},
            {"mood": 2, "plate.hard": False},
            {"harm": 5},
        ])
        self.assertEqual(level["settings"], {"gravity": 9.5})
        self.assertEqual(level["layers"][0]["settings"], {"depth": 7})
        self.assertEqual(level["tilesets"][0]["settings"], {"depth": 7})
        shape = {f"shapes.0.{name}": value for name, value in {**DOOR, "state": 0}.items()}
        self.assertEqual(level["tilesets"][0]["tiles"][0]["settings"], {"harm": 5, **shape})
        self.assertEqual(self.constants("ENTITY|ENUM"), {
            "ENTITY_DOOR": 1, "ENTITY_SPIKE": 2, "ENUM_STATE_OPEN": 0, "ENUM_STATE_SHUT": 1,
            "ENUM_STATE_JAMMED": 2, "ENUM_HARM_FIRE": 1, "ENUM_HARM_ICE": 2, "ENUM_HARM_ACID": 4})

    def test_json_members_get_the_types_that_it_does_not_record(self):
        lock = own("lock", "class", {"owner": 9, "metal": {"shine": ""}, "resists": "Ice"}, "Lock")
        level = self.compiled(self.write("maps/a.tmj", tmj((9, "", []), (3, "Door", [lock]))))
        self.assertEqual(level["entities"][1]["settings"],
                         {**DOOR, "lock.owner": 0, "lock.pins": 3, "lock.metal.shine": None})

    def test_a_game_reads_enums_as_constants(self):
        self.compiled(self.write("maps/a.tmx", TMX))
        self.write("main.c", """
            #include <stdio.h>
            #include "kiln.h"
            #include "ids.h"
            static uint8_t data[8192] __attribute__((aligned(32)));
            static const char *const names[KILN_SCHEMA_ENUM_STATE_COUNT] = {KILN_SCHEMA_ENUM_STATE_NAMES};
            int main(void) {
                kiln_level level;
                size_t size = fread(data, 1, sizeof data, fopen("a.lvl", "rb"));
                if (kiln_level_open(&level, data, size) != KILN_OK) { return 1; }
                kiln_range door = level.entities[1].settings;
                int state = kiln_int(kiln_setting_by_id(&level, door, KILN_SETTING_STATE, 0), -1);
                int harm = kiln_int(kiln_setting_by_id(&level, door, KILN_SETTING_LOCK_RESISTS, 0), 0);
                printf("%d %s %d %g %u", state == KILN_ENUM_STATE_JAMMED, names[state],
                       harm == (KILN_ENUM_HARM_ICE | KILN_ENUM_HARM_ACID),
                       kiln_float(kiln_setting_by_id(&level, level.info->settings, KILN_SETTING_GRAVITY, 0), 0),
                       (unsigned)level.entities[2].type);
                return 0;
            }""")
        subprocess.run(["cc", "-std=c99", "-Wall", "-pedantic", "-Werror", f"-I{ROOT}/lib/runtime",
                        f"-I{ROOT}/formats", "main.c", *ROOT.glob("lib/runtime/kiln_[cl]*.c"), "-o", "main"],
                       check=True)
        self.assertEqual(subprocess.check_output(["./main"]), b"1 Jammed 1 9.5 0")

    def test_reordering_an_enum_makes_levels_stale(self):
        before = self.compiled(self.write("a.tmj", tmj()))["schema_hash"]
        self.project(*TYPES[:-2], tiled_enum("State", "Jammed Shut Open"), TYPES[-1])
        self.assertNotEqual(self.compiled("a.tmj")["schema_hash"], before)

    def test_a_value_that_its_enum_lacks_is_an_error(self):
        for kind, wrong in [("Door", own("state", "string", "Ajar", "State")),
                            ("", own("mood", "int", 3, "State")), ("", own("x", "int", 8, "Harm")),
                            ("", own("x", "string", "Fire,Mud", "Harm"))]:
            self.write("a.tmj", tmj((1, kind, [wrong])))
            self.fails("levelc", *self.arguments("a.tmj"), says=["a.tmj:1:", " of the enum '"])

    def test_code_and_project_declare_one_type_together(self):
        self.write("a.c", 'KILN_ENTITY(bell) KILN_SETTING(mood, State = "Jammed")\n'
                          'KILN_ENTITY(door, 16, 32) KILN_SPRITE("door") KILN_SETTING(state, int)\n'
                          "KILN_SETTING(speed, float = 1.5) KILN_SETTING(weight, int = 9)")
        self.write("maps/a.tmj", tmj((1, "Door", []), (2, "bell", [])))
        door, bell = self.compiled("maps/a.tmj", "a.tiled-project", "a.c")["entities"]
        self.assertEqual(self.constants("ENTITY"), {"ENTITY_BELL": 1, "ENTITY_DOOR": 2, "ENTITY_SPIKE": 3})
        self.assertEqual((door["height"], door["settings"]), (32, {**DOOR, "weight": 9}))
        self.assertEqual(bell["settings"], {"mood": 2})
        arguments = self.arguments("a.tmj", "a.c", "a.tiled-project")
        self.write("a.tmj", tmj((1, "Dor", [])))
        self.warns("levelc", *arguments, says="class 'Dor', so its objects have type 0; did you mean 'door'?")
        for setting, says in [("speed, float = 2", "one default here, and another at a.tiled-project:1"),
                              ("state, string", "string here, but State at a.tiled-project:1")]:
            self.write("a.c", f"KILN_ENTITY(door)\nKILN_SETTING({setting})")
            self.fails("levelc", *arguments, says=["a.c:2:1", says])

    def test_object_types_are_read_alone_or_through_their_project(self):
        self.write("types.xml", """<objecttypes><objecttype name="Bat" color="#000000">
            <property name="hp" type="int" default="4"/><property name="tint" type="color"/>
            <property name="flies" type="bool" default="true"/></objecttype></objecttypes>""")
        self.write("types.json", [{"name": "Bat", "properties": [
            member("hp", "int", 4), member("flies", "bool", True)]}])
        self.project(objectTypesFile="types.xml")
        self.write("a.tmj", tmj((1, "Bat", [])))
        for schema in ["types.xml", "types.json", "a.tiled-project"]:
            self.assertEqual(self.compiled("a.tmj", schema)["entities"][0]["settings"],
                             {"hp": 4, "flies": True})
        self.project(objectTypesFile="gone.xml")
        self.warns("levelc", *self.arguments("a.tmj"), says="there is no file 'gone.xml'")

    def test_classes_cannot_grow_without_bound(self):
        self.write("a.tmj", tmj())
        self.project(tiled_class("A", "property", member("a", "class", {}, "A")))
        self.fails("levelc", *self.arguments("a.tmj"), says="holds itself")
        self.project(*(tiled_class(f"C{i}", "property", *(member(name, "class", {}, f"C{i + 1}")
                                                         for name in "abcdefgh" if i < 12))
                       for i in range(13)))
        self.fails("levelc", *self.arguments("a.tmj"), says="limit of 250000 members")

    def test_an_ldtk_project_is_its_own_schema(self):
        self.write("a.ldtk", ldtk(Loot=("Array<LocalEnum.Item>", ["Gem", None, "Key"]),
                                  Home=("Point", {"cx": 3, "cy": 4})))
        level = self.compiled("a.ldtk", "a.ldtk")
        self.assertEqual(level["settings"], {"Prize": 1})
        self.assertEqual(level["entities"][0]["settings"], {
            "Loot": [1, None, 0], "Home.cx": 3, "Home.cy": 4, "Hp": 20, "Side": 1, "Glow": "#ff8000ff"})
        self.assertEqual(self.constants("ENTITY|ENUM"), {
            "ENTITY_START": 1, "ENTITY_BIG_CHEST": 2, "ENUM_ITEM_KEY": 0, "ENUM_ITEM_GEM": 1,
            "ENUM_SIDE_FRIEND": 0, "ENUM_SIDE_FOE": 1})
        self.write("a.ldtk", ldtk(Home=("Point", None)))
        self.compiled("a.ldtk", "a.ldtk", self.write("a.c", "KILN_ENTITY(big_chest)"))
        self.assertEqual(self.constants("ENTITY"), {"ENTITY_BIG_CHEST": 1, "ENTITY_START": 2})

    def test_names_that_give_one_constant_share_it(self):
        self.write("a.c", "KILN_ENTITY(a) KILN_SETTING(max_hp, float)")
        self.project(tiled_class("A", "object", member("MaxHp", "int", 1)),
                     tiled_class("B", "object", member("maxHp", "int", 2), member("max hp", "int", 3)),
                     tiled_enum("Sign", "+ -"))
        self.write("a.tmj", tmj((1, "A", [own("MaxHp", "int", 5, "")]), (2, "B", [])))
        self.assertEqual([entity["settings"] for entity in
                          self.compiled("a.tmj", "a.c", "a.tiled-project")["entities"]],
                         [{"max_hp": 5}, {"maxHp": 2, "max hp": 3}])
        self.assertEqual(self.constants("SETTING"), {"SETTING_MAX_HP": 1, "SETTING_MAX_HP_2": 2})
        self.assertEqual(sorted(self.constants("ENUM").values()), [0, 1])


if __name__ == "__main__":
    main()
