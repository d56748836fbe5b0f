"""levelc on LDtk's projects. The expected values were worked out from the projects, not recorded."""
import json

from harness import TESTDATA, ToolTest, main, memory_cap


def project(name="keep"):
    return json.loads((TESTDATA / f"fuzz/ldtk/{name}.ldtk").read_text())


def pick(record, *keys):
    return [record[key] for key in keys]


def hall_with(layer, **members):
    content = project()
    content["levels"][0]["layerInstances"][layer].update(members)
    return content


class Ldtk(ToolTest):
    def level(self, content, name="Hall", *arguments):
        self.ok("levelc", "-t", "gc", "--level", name, "-o", "out.lvl", *arguments, self.write("game/project", content))
        return self.dump("out.lvl")

    def refused(self, content, *says):
        self.write("project", content)
        self.fails("levelc", "-t", "gc", "-o", "out/", "project", says=says, preexec_fn=memory_cap(512))

    def test_level(self):
        hall = self.level(project())
        self.assertEqual(pick(hall, "name", "settings"), ["Hall", {"boss": 1}])
        self.assertEqual(hall["attributes"], {
            "iid": "hall", "width": 24, "height": 16, "world_layout": "GridVania", "world_x": -256, "world_y": 64,
            "world_depth": 1, "background_colour": "#405060ff", "background_image": "art/sky.png",
            "background_position": [1, 2], "background_scale": [0.5, 0.5], "background_crop": [0, 0, 48, 32],
            "background_repeat": True, "neighbours.level": ["Vault"], "neighbours.direction": ["e"]})

    def test_layers_are_back_first(self):
        keys = "name", "kind", "x", "y", "parallax_x", "opacity", "visible", "tilesets", "attributes"
        self.assertEqual([pick(layer, *keys) for layer in self.level(project())["layers"]], [
            ["Back", "tiles", -3, 4, 0.75, 0.75, False, [0], {"iid": "back", "parallax_scaling": True}],
            ["Walls", "values", 0, 0, 1, 1, True, [],
             {"values.2.name": "rock", "values.2.colour": "#102030ff", "values.2.group": "solid"}],
            ["Walls.tiles", "tiles", 0, 0, 1, 1, True, [1], {}],
            ["Things", "entities", 100, 0, 1, 1, True, [], {}]])

    def test_a_tile_takes_a_cell_only_where_the_picture_stays_the_same(self):
        back, values, tiles, _ = self.level(project())["layers"]
        self.assertEqual(values["cells"], [0, 2, 0, 1, 0, 65535])
        self.assertEqual(pick(tiles, "cells", "flips"), [[1, 0, 0, 0, 0, 8], [1, 0, 0, 0, 0, 3]])
        self.assertEqual(tiles["placed"], [
            {"x": 0, "y": 0, "tile": 2},                            # stacked
            {"x": 12, "y": 0, "tile": 3},                           # between cells
            {"x": 16, "y": 0, "tile": 4},                           # over that one
            {"x": 0, "y": 8, "tile": 5, "flips": 2, "alpha": 128},  # translucent
            {"x": -8, "y": 8, "tile": 6}, {"x": 24, "y": 8, "tile": 7}])
        self.assertEqual(pick(back, "cells", "placed"), [[0] * 6, [{"x": 8, "y": 0, "tile": 4}]])  # twice the grid

    def test_only_the_tilesets_in_use(self):
        actors, cave = self.level(project())["tilesets"]
        self.assertEqual(actors["name"], "Actors")
        self.assertEqual(pick(cave, "image", "first_tile", "tile_count", "columns", "margin", "spacing", "attributes"),
                         ["art/cave.png", 1, 12, 4, 1, 2, {"tags": ["dark"]}])
        self.assertEqual([pick(tile, "index", "attributes") for tile in cave["tiles"]],
                         [[0, {"tags": ["Wet"]}], [3, {"tags": ["Wet", "Cold"], "data": "slippery"}]])
        self.assertEqual(self.level(project(), "Vault")["tilesets"], [])

    def test_entities_and_every_type_of_field(self):
        lever, gate = self.level(project())["entities"]
        self.assertEqual(pick(lever, "type", "x", "y", "width", "height", "layer"), ["Lever", 109.5, 6, 5, 10, 3])
        self.assertEqual(pick(gate, "x", "y", "attributes"), [100, 8, {"iid": "b"}])
        self.assertEqual(lever["settings"], {
            "pulls": -3, "delay": 0.5, "on": True, "sign": "two\nlines", "glow": "#ff0001ff", "sound": "sfx/pull.wav",
            "metal": "Iron", "home.cx": 2, "home.cy": 1, "away": None, "icon.tileset": "Cave", "icon.x": 1,
            "icon.y": 11, "icon.width": 8, "icon.height": 8, "codes": [4, None, 6], "loot": [], "path.0.cx": 0,
            "path.0.cy": 1, "opens": [1, -1]})
        self.assertEqual(lever["attributes"], {
            "iid": "a", "pivot_x": 0.5, "pivot_y": 1, "tags": ["switch"], "sprite.tileset": "Actors", "sprite.x": 16,
            "sprite.y": 0, "sprite.width": 16, "sprite.height": 32, "links.opens.1.level": "Vault",
            "links.opens.1.iid": "c"})

    def test_an_old_project(self):
        level = self.level(project("old"), "First")
        values, tiles, _ = level["layers"]
        self.assertEqual(level["attributes"], {"world_layout": "LinearHorizontal", "world_index": 0,
                                               "neighbours.level": ["First"], "neighbours.direction": ["n"]})
        self.assertEqual(pick(values, "x", "opacity", "cells", "attributes"),
                         [3, 0.5, [0, 1, 2, 0], {"values.1.name": "wall", "values.2.name": "lava"}])
        self.assertEqual(tiles["cells"], [0, 6, 0, 0])
        self.assertEqual(pick(level["tilesets"][0], "columns", "tile_count"), [3, 6])
        self.assertEqual(pick(level["entities"][0], "x", "y", "width", "height"), [3, -12, 10, 20])
        self.assertEqual(level["entities"][0]["attributes"]["sprite.y"], 11)

    def test_levels_in_files_of_their_own(self):
        content = project()
        self.level(content)
        wanted = self.read("out.lvl")
        self.write("game/levels/Hall.ldtkl", content["levels"][0])
        for level in content["levels"]:
            level.update(layerInstances=None, externalRelPath=f"levels\\{level['identifier']}.ldtkl")
        self.level(content, "Hall", "-MF", "out.d")
        self.assertEqual(self.read("out.lvl"), wanted)
        self.assertIn(b"game/levels/Hall.ldtkl", self.read("out.d"))
        self.fails("levelc", "-t", "gc", "-o", "out/", "game/project", says="cannot read 'game/levels/Vault.ldtkl'")
        self.fails("levelc", "-t", "gc", "-o", "out/", "game/levels/Hall.ldtkl", says="--level Hall")
        content["levels"][1]["externalRelPath"] = "levels/Hall.ldtkl"
        self.fails("levelc", "-t", "gc", "-o", "out/", self.write("game/project", content), says="another level too")

    def test_worlds_keep_their_levels_apart(self):
        content = project()
        hall, vault = content.pop("levels")
        twin = {"identifier": "Vault", "iid": "twin", "layerInstances": []}
        content["worlds"] = [{"identifier": "Day", "levels": [hall, vault]}, {"identifier": "Night", "levels": [twin]}]
        self.ok("levelc", "-t", "gc", "-o", "out/", self.write("project", content))
        self.assertEqual(sorted(path.name for path in (self.folder / "out").iterdir()),
                         ["Day.Vault.lvl", "Hall.lvl", "Night.Vault.lvl"])
        self.assertEqual(pick(self.dump("out/Hall.lvl")["attributes"], "world", "neighbours.level"), ["Day", ["Day.Vault"]])

    def test_nothing_is_dropped_in_silence(self):
        without_vault = project()
        del without_vault["levels"][1]
        for content, says in ((hall_with(2, **{"__type": "Mesh"}), "a layer of type 'Mesh'"),
                              (hall_with(2, shear=1), "'shear' in a layer"),
                              (hall_with(2, **{"__tilesetDefUid": 99}), "tileset 99 is not in the project"),
                              (without_vault, "'opens.1' refers to entity c")):
            self.warns("levelc", "-t", "gc", "-o", "out/", self.write("project", content), says=says)

    def test_damaged_projects(self):
        for content, says in (
                (hall_with(1, intGridCsv=[0] * 5), "there are 5 cells"),
                (hall_with(1, intGridCsv=[0] * 5 + [65536]), "intGridCsv[5]"),
                (hall_with(1, intGridCsv=[0] * 5 + [None]), "null"),
                (hall_with(2, gridTiles=[{"px": [0, 0], "t": 65535}]), "tile 65536"),
                (hall_with(2, gridTiles=[{"px": [0], "t": 1}]), "an x and a y"),
                (hall_with(2, gridTiles=[{"px": [0, 0], "t": 1, "a": 2}]), "alpha"),
                (hall_with(2, **{"__gridSize": 0}), "__gridSize"),
                (hall_with(2, **{"__cWid": 10**6, "__cHei": 10**6}), "limit"),
                ({**project(), "defs": {"layers": [{"uid": 1, **dict.fromkeys(range(256))}]}}, "256 members"),
                ({"jsonVersion": "1.5.3", "levels": []}, "no levels")):
            with self.subTest(says):
                self.refused(content, says)

    def test_too_many_entities_are_refused_before_they_are_read(self):
        layer = {"__identifier": "a", "__type": "Entities", "__gridSize": 8, "entityInstances": [{}] * (2**18 + 1)}
        self.refused({"jsonVersion": "1.5.3", "levels": [{"identifier": "L", "layerInstances": [layer] * 2}]},
                     "limit of 524288 entities")

    def test_many_empty_levels_cannot_use_up_memory(self):
        layer = {"__identifier": "a", "__type": "Tiles", "__cWid": 4096, "__cHei": 4096, "__gridSize": 8}
        levels = [{"identifier": f"L{number}", "layerInstances": [layer]} for number in range(40)]
        self.refused({"jsonVersion": "1.5.3", "levels": levels}, "cells in all", "--level")


if __name__ == "__main__":
    main()
