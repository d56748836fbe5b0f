"""Where levelc must do as Tiled and LDtk do, though their files seem to say otherwise.

The expected values were worked out from the editors' loaders and renderers.
"""
import os

from PIL import Image

from harness import ToolTest, main
from tiled_maps import element


def tmx(*parts, **attributes):
    return element("map", "".join(parts), **{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 4, **attributes})


def sheet(image="sheet.png", body="", **attributes):
    """Saved as 3 by 2 tiles."""
    return element("tileset", element("image", source=image, width=24, height=16) + body,
                   **{"name": "s", "tilewidth": 8, "tileheight": 8, "tilecount": 6, "columns": 3, **attributes})


def cells(text):
    return element("layer", element("data", text, encoding="csv"), name="g", width=2, height=1)


def chunk_at(column, row, **layer):
    return element("layer", element("data", element("chunk", "1", x=column, y=row, width=1, height=1), encoding="csv"), **layer)


def objects(*records, **layer):
    return element("objectgroup", "".join(element("object", **record) for record in records), **layer)


def pick(record, *keys):
    return [record[key] for key in keys]


class EditorTest(ToolTest):
    def picture(self, width, height, name="sheet.png"):
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        Image.new("RGB", (width, height), (255, 0, 0)).save(name)

    def level(self, content, *options, says=None):
        arguments = "levelc", "-t", "n64", "-o", "out.lvl", *options, self.write("map", content)
        self.warns(*arguments, says=says) if says else self.ok(*arguments)
        return self.dump("out.lvl")


class TiledPictures(EditorTest):
    def counts(self, *options, says=None, **tileset):
        level = self.level(tmx(sheet(firstgid=1, **tileset), cells("1,6")), *options, says=says)
        return pick(level["tilesets"][0], "columns", "tile_count")

    def test_the_record_counts_only_without_the_picture(self):
        self.assertEqual(self.counts(), [3, 6])
        self.write("sheet.png", "no picture")
        self.assertEqual(self.counts(), [3, 6])
        self.picture(31, 17)
        self.assertEqual(self.counts(), [3, 6])

    def test_a_sheet_that_grew(self):
        self.picture(40, 16)
        self.assertEqual(self.counts("-MF", "deps", says=["10 tiles in 5 columns", "save the tileset again"]), [5, 10])
        self.assertIn(b"sheet.png", self.read("deps"))
        self.picture(24, 32, "art/other.gif")
        self.assertEqual(self.counts("--root", "art", image="other.gif", says="stale-tileset"), [3, 12])

    def test_its_new_tiles_are_not_past_its_end(self):
        self.picture(24, 32)
        self.level(tmx(sheet(firstgid=1), cells("1,12")), "-Wno-stale-tileset")

    def test_a_sheet_that_shrank(self):
        self.picture(16, 16)
        self.assertEqual(self.counts(says=["stale-tileset", "ends with tile 4", "add rows at the foot"]), [2, 4])

    def test_a_count_that_saving_would_not_change_is_mended_in_silence(self):
        self.picture(24, 16)
        self.assertEqual(self.counts(tilecount=9), [3, 6])

    def test_a_collection(self):
        self.picture(10, 20)
        tiles = element("tile", element("image", source="sheet.png", width=6, height=6), id=2)
        level = self.level(tmx(element("tileset", tiles, firstgid=1, name="c", tilewidth=6, tileheight=6, columns=-1),
                               objects({"gid": 3, "y": 30}), cells("2,3")),
                           says=["10x20 pixels", "has tile 2 in cell 0,0, but 'c' no longer has it"])
        self.assertEqual(pick(level["entities"][0], "y", "width", "height"), [10, 10, 20])
        self.assertEqual(level["tilesets"][0]["tiles"][0]["attributes"], {"image": "sheet.png", "width": 10, "height": 20})

    def test_tiles_that_run_into_the_next_tileset_get_numbers_of_their_own(self):
        frames = element("frame", tileid=1, duration=5) + element("frame", tileid=4, duration=5)
        self.write("s.tsx", sheet(body=element("tile", element("animation", frames), id=0)))
        self.write("t.tx", element("template", element("tileset", firstgid=1, source="s.tsx") + element("object", gid=6)))
        level = self.level(tmx(element("tileset", firstgid=1, source="s.tsx"), sheet("next.png", firstgid=4),
                               objects({"template": "t.tx"})))
        self.assertEqual([pick(each, "image", "first_tile") for each in level["tilesets"]],
                         [["sheet.png", 1], ["next.png", 4], ["sheet.png", 10]])
        self.assertEqual(level["entities"][0]["attributes"]["tile"], 15)
        self.assertEqual(level["tilesets"][0]["tiles"][0]["attributes"]["animation.tile"], [2, 14])


class TiledFields(EditorTest):
    def test_values_that_mean_none_on_an_instance(self):
        self.write("s.tsx", sheet())
        self.write("t.tx", element("template", element("tileset", firstgid=1, source="s.tsx") +
                                   element("object", gid=2, width=6, height=10)))
        own = {"gid": 0}, {"width": 20}, {"width": 20, "height": -1}, {"width": 20, "height": 30}
        level = self.level(tmx(objects(*({"template": "t.tx", "y": 40, **each} for each in own))))
        self.assertEqual([[*pick(each, "y", "width", "height"), each["attributes"]["tile"]] for each in level["entities"]],
                         [[30, 6, 10, 2]] * 3 + [[10, 20, 30, 2]])

    def test_a_layers_offset_is_on_the_screen(self):
        for attributes, wanted in (({"orientation": "isometric"}, [1 + 8 + 2, 2 + 8 - 2]),
                                   ({"orientation": "oblique", "skewx": 2}, [1 + 4 - 4, 2 + 8]),
                                   ({"orientation": "oblique", "skewy": 4}, [1 + 4, 2 + 8 - 2]),
                                   ({"orientation": "orthogonal", "skewx": 2}, [1 + 4, 2 + 8])):
            level = self.level(tmx(objects({"x": 1, "y": 2}, offsetx=4, offsety=8), **attributes))
            self.assertEqual(pick(level["entities"][0], "x", "y"), wanted, attributes)

    def test_steps_are_whole_and_each_orientation_has_its_own_fields(self):
        for attributes, wanted, kept in (
                ({"orientation": "orthogonal"}, [90, 110], {}),
                ({"orientation": "oblique"}, [120, 110], {"skew_x": 3}),
                ({"orientation": "staggered"}, [80, 50], {}),
                ({"orientation": "staggered", "staggeraxis": "x"}, [40, 100], {}),
                ({"orientation": "hexagonal", "tiledversion": "1.10.0"}, [80, 60], {"hex_side": 3}),
                ({"orientation": "hexagonal", "tiledversion": "1.10.1"}, [80, 70], {"hex_side": 3, "cell_height": 11})):
            level = self.level(tmx(chunk_at(10, 10), infinite=1, tilewidth=9, tileheight=11, hexsidelength=3, skewx=3,
                                   **attributes))
            self.assertEqual(pick(level["layers"][0], "x", "y"), wanted, attributes)
            self.assertEqual({key: value for key, value in level["attributes"].items()
                              if key.startswith(("skew", "hex", "cell"))}, kept)

    def test_chunks_count_from_their_layer(self):
        self.assertEqual(pick(self.level(tmx(chunk_at(1, 1, x=2, y=3), infinite=1))["layers"][0], "x", "y"), [24, 16])

    def test_infinite_layers_are_added_up_before_any_is_unpacked(self):
        chunks = "".join(element("chunk", "damaged", x=at, y=at, width=1, height=1) for at in (-3000, 2999))
        layer = element("layer", element("data", chunks, encoding="csv"))
        self.fails("levelc", "-t", "n64", "-o", "out.lvl", self.write("map", tmx(layer, layer, infinite=1)),
                   says="72000000 cells in all")

    def test_an_old_image_layers_position_counts_once(self):
        level = self.level(tmx(element("imagelayer", x=3, y=4), element("imagelayer", x=3, y=4, offsetx=3, offsety=4)))
        self.assertEqual([pick(layer, "x", "y") for layer in level["layers"]], [[3, 4], [3, 4]])

    def test_two_objects_with_one_id(self):
        level = self.level(tmx(objects({"id": 7}, {"id": 8}, {"id": 7})), says=["map:3:", "id 7", "line 1", "repeated-id"])
        self.assertEqual(len(level["entities"]), 3)

    def test_an_animation_in_properties(self):
        pairs = {"animation-frame0": 2, "animation-delay0": 15, "animation-frame1": 0, "animation-delay1": 5}
        properties = element("properties", "".join(element("property", name=k, value=v) for k, v in pairs.items()))
        level = self.level(tmx(sheet(firstgid=5, body=element("tile", properties, id=1))))
        self.assertEqual(level["tilesets"][0]["tiles"][0]["attributes"],
                         {"animation.tile": [7, 5], "animation.duration": [150, 50]})

    def test_the_tileset_inside_tiled(self):
        level = self.level(tmx(element("tileset", firstgid=1, source=":/automap-tiles.tsx"), cells("1,5")))
        self.assertEqual(pick(level["tilesets"][0], "image", "tile_count"), ["", 5])

    def test_an_object_layer_called_light_is_not_the_light(self):
        self.picture(24, 16)
        level = self.level(tmx(sheet(firstgid=1), objects(name="light"), cells("1,0").replace('"g"', '"Light"')),
                           "--light-colours")
        self.assertEqual(pick(level["layers"][1], "kind", "cells"), ["colours", [0xF801, 0xFFFF]])

    def test_a_project_is_named_for_what_it_is(self):
        self.fails("levelc", "-t", "n64", "-o", "out.lvl", self.write("a.tiled-project", {"folders": ["."]}),
                   says="holds no level")


class Ldtk(EditorTest):
    def project(self, ids, key="gridTiles", **tileset):
        """Saved with 3 by 2 tiles."""
        tileset = {"uid": 1, "identifier": "S", "relPath": "sheet.png", "pxWid": 24, "pxHei": 16, "tileGridSize": 8,
                   **tileset}
        layer = {"__identifier": "G", "__type": "Tiles", "__cWid": len(ids), "__cHei": 1, "__gridSize": 8,
                 "__tilesetDefUid": 1, key: [{"px": [8 * i, 0], "src": [0, 0], "t": id} for i, id in enumerate(ids)]}
        return {"jsonVersion": "1.5.3", "defs": {"tilesets": [tileset]},
                "levels": [{"identifier": "L", "layerInstances": [layer]}]}

    def test_null_tiles(self):
        level = self.level(self.project([4, None, 0, -1], "autoLayerTiles",
                                        enumTags=[{"enumValueId": "Ice", "tileIds": [None, 2]}]),
                           says=["2 tiles that its sheet has lost", "the layer's rules"])
        self.assertEqual(level["layers"][0]["cells"], [5, 0, 1, 0])
        self.assertEqual([tile["index"] for tile in level["tilesets"][0]["tiles"]], [2])

    def test_tiles_keep_their_column_and_row(self):
        project = self.project([1, 2, 4], customData=[{"tileId": 2, "data": "a"}, {"tileId": 3, "data": "b"}])
        for width, tiles, noted, counts in ((33, [2, 3, 7], [2, 5], [5, 10]), (16, [2, 0, 4], [2], [2, 4])):
            self.picture(width, 16)
            level = self.level(project, says="open the project in LDtk and save it again")
            self.assertEqual(level["layers"][0]["cells"], tiles)
            self.assertEqual([tile["index"] for tile in level["tilesets"][0]["tiles"]], noted)
            self.assertEqual(pick(level["tilesets"][0], "columns", "tile_count"), counts)

    def test_how_an_entitys_picture_fills_it(self):
        project = self.project([])
        project["defs"]["entities"] = [{"uid": 2, "tileRenderMode": "Repeat"}, {"uid": 3, "tileRenderMode": "FitInside"}]
        tile = {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}
        project["levels"][0]["layerInstances"][0].update({"__type": "Entities"}, entityInstances=[
            {"__identifier": "E", "px": [0, 0], "defUid": uid, "__tile": shown}
            for uid, shown in ((2, tile), (3, tile), (2, None))])
        self.assertEqual([entity["attributes"].get("sprite.mode") for entity in self.level(project)["entities"]],
                         ["Repeat", None, None])

    def test_trimmed_padding(self):
        self.picture(24, 16)
        level = self.level(self.project([4], padding=2, pxWid=28, pxHei=20), says="a wider padding")
        self.assertEqual([level["layers"][0]["cells"], level["tilesets"][0]["margin"]], [[5], 0])


if __name__ == "__main__":
    main()
