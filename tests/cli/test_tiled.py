"""levelc on Tiled's maps. The expected values were worked out from the maps, not recorded."""
import base64
import gzip
import os
import struct
import zlib

from harness import TESTDATA, ToolTest, main, memory_cap

MAPS = TESTDATA / "fuzz/tiled"


def tmx(body, attributes=""):
    return f'<map width="2" height="1" tilewidth="8" tileheight="4" {attributes}>\n{body}</map>'


def tmj(*layers, **members):
    return {"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 4, "layers": layers, **members}


def cells(**members):
    return {"type": "tilelayer", "name": "floor", "width": 2, "height": 1, **members}


def objects(*records):
    return {"type": "objectgroup", "name": "things", "objects": records}


def chunk(x, y, width, data):
    return {"x": x, "y": y, "width": width, "height": len(data) // width, "data": data}


def packed(data, compression):
    return cells(encoding="base64", compression=compression, data=base64.b64encode(data).decode())


def zstd(data):
    """A frame of one raw block, for under 256 bytes."""
    return bytes([0x28, 0xB5, 0x2F, 0xFD, 0x20, len(data)]) + struct.pack("<I", len(data) << 3 | 1)[:3] + data


def pick(record, *keys):
    return [record[key] for key in keys]


class TiledTest(ToolTest):
    def level(self, content, *arguments, name="map"):
        self.ok("levelc", "-t", "n64", "-o", "out.lvl", *arguments, self.write(name, content))
        return self.dump("out.lvl")

    def warned(self, content, *says):
        self.warns("levelc", "-t", "n64", "-o", "out.lvl", self.write("map", content), says=says)
        return self.dump("out.lvl")

    def refused(self, content, *says):
        self.write("map", content)
        return self.fails("levelc", "-t", "n64", "-o", "out.lvl", "map", says=says, preexec_fn=memory_cap(512))


class Yard(TiledTest):
    def setUp(self):
        super().setUp()
        self.yard = self.level((MAPS / "yard.tmx").read_bytes())

    def test_every_spelling_gives_the_same_bytes(self):
        wanted, text = self.read("out.lvl"), (MAPS / "yard.tmx").read_text()
        for content in ((MAPS / "yard.tmj").read_bytes(), text.encode("utf-8-sig"), text.replace("\n", "\r\n"),
                        text.encode("utf-16"), text.replace("UTF-8", "UTF-16").encode("utf-16")):
            self.level(content, name="a folder/carte é.JSON")
            self.assertEqual(self.read("out.lvl"), wanted)

    def test_map(self):
        self.assertEqual(self.yard["settings"], {"gravity": 9.5, "start": 3})
        self.assertEqual(self.yard["attributes"], {"class": "Outdoors", "columns": 3, "rows": 2, "tile_width": 16,
                                                   "tile_height": 8, "background_colour": "#102030ff"})

    def test_groups_are_folded_into_their_layers(self):
        keys = "name", "x", "y", "parallax_x", "opacity", "visible", "repeat_x", "attributes"
        self.assertEqual([pick(layer, *keys) for layer in self.yard["layers"]], [
            ["sky", -4, 0, 0.25, 1, True, True, {"image": "../sky.png"}],
            ["hidden", 101, 10, 0.5, 0.5, False, False, {"group": "near", "tint": "#ff8000ff", "class": "Secret"}],
            ["floor", 101, 7.5, 0.25, 0.25, False, False, {"group": "near.hidden", "tint": "#80400080"}],
            ["things", 100, 10, 0.5, 0.5, True, False, {"group": "near", "tint": "#ff8000ff", "draw_order": "index"}]])

    def test_flips_are_kept_apart(self):
        self.assertEqual(pick(self.yard["layers"][2], "cells", "flips", "tilesets"),
                         [[1, 0, 2, 3, 4, 5], [0, 0, 1, 2, 4, 8], [0, 1]])

    def test_objects(self):
        keys = "type", "x", "y", "width", "height", "attributes"
        self.assertEqual([pick(entity, *keys) for entity in self.yard["entities"]], [
            ["door", 108, 26.5, 24, 32, {"id": 4, "rotation": 90}],
            ["coin", 132, 42, 16, 8, {"id": 7, "tile": 5, "flips": 1}],
            ["", 80, -5, 40, 30, {"id": 8, "rotation": 45, "tile": 9, "pivot_x": 0.5, "pivot_y": 0.5}],
            ["spawn", 105, 16, 0, 0, {"id": 9, "shape": "point", "visible": False}],
            ["", 101, 11, 0, 0, {"id": 10, "shape": "polyline"}],
            ["", 100, 10, 60, 20, {"id": 11, "shape": "text", "text": "A & B", "font_size": 12,
                                   "colour": "#ff0000ff", "bold": True, "align_x": "center"}]])
        self.assertEqual(self.yard["entities"][4]["points"], [{"x": 0, "y": 0}, {"x": -2, "y": 3.5}])
        self.assertEqual({entity["layer"] for entity in self.yard["entities"]}, {3})

    def test_every_type_of_property(self):
        self.assertEqual(self.yard["entities"][0]["settings"], {
            "name": "gate", "codes": [1, "b"], "glow": "#ff000180", "grid.0": [True], "grid.1": [], "key": 1,
            "lock": -1, "note": "two\nlines", "shade": None, "sound": "sfx/creak.wav", "stats.hp": -3,
            "stats.tint": "#010203ff"})
        self.assertEqual(self.yard["entities"][1]["settings"], {"shiny": True, "worth": 50})

    def test_tilesets(self):
        keys = "image", "first_tile", "tile_count", "columns", "margin", "spacing", "attributes"
        ground, props = self.yard["tilesets"]
        self.assertEqual(pick(ground, *keys),
                         ["art/ground.png", 1, 6, 3, 1, 2, {"transparent_colour": "#ff00ffff", "offset_y": 4}])
        self.assertEqual(pick(props, *keys), ["", 7, 3, 0, 0, 0, {"object_alignment": "center"}])
        self.assertEqual(props["tiles"], [
            {"index": 2, "settings": {}, "attributes": {"image": "art/tree.png", "width": 40, "height": 30}}])
        self.assertEqual(ground["tiles"], [{"index": 4, "settings": {"shiny": True, "worth": 5}, "attributes": {
            "class": "coin", "animation.tile": [5, 6], "animation.duration": [100, 250], "shape_count": 2,
            "shapes.0.x": 1, "shapes.0.y": 2, "shapes.0.width": 3, "shapes.0.height": 4, "shapes.0.id": 1,
            "shapes.0.shape": "ellipse", "shapes.1.x": 0, "shapes.1.y": 8, "shapes.1.class": "slope",
            "shapes.1.id": 2, "shapes.1.shape": "polygon", "shapes.1.points.x": [0, 16],
            "shapes.1.points.y": [0, -8]}}])


class Cells(TiledTest):
    RAW = struct.pack("<2I", 65535, 0x80000102)

    def test_every_encoding(self):
        for content in (tmj(packed(self.RAW, "")), tmj(packed(zlib.compress(self.RAW), "zlib")),
                        tmj(packed(gzip.compress(self.RAW), "gzip")), tmj(packed(zstd(self.RAW), "zstd")),
                        tmj(cells(data=["65535", 2147483906.0])),
                        tmx('<layer width="2" height="1"><data><tile gid="65535"/><tile gid="2147483906"/></data></layer>')):
            self.assertEqual(pick(self.level(content)["layers"][0], "cells", "flips"), [[65535, 258], [0, 1]])

    def test_chunks_are_joined(self):
        layers = cells(chunks=[chunk(0, 1, 1, [3]), chunk(-2, -1, 2, [1, 2])]), {"type": "tilelayer"}
        joined, empty = self.level(tmj(*layers, infinite=True))["layers"]
        self.assertEqual(pick(joined, "x", "y", "width", "cells", "attributes"),
                         [-16, -4, 3, [1, 2, 0, 0, 0, 0, 0, 0, 3], {"first_column": -2, "first_row": -1}])
        self.assertEqual(empty["cells"], [])

    def test_chunks_on_other_grids(self):
        layers = self.level((MAPS / "chunks.tmx").read_bytes())["layers"]
        self.assertEqual([pick(layer, "x", "y", "cells") for layer in layers],
                         [[-8, -4, [1, 2]], [-12, 6, [1, 2]], [0, 0, [3, 0]]])
        for members, corner in (({"orientation": "staggered"}, [16, 8]),
                                ({"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 4}, [12, 16]),
                                ({"orientation": "oblique", "skewx": 3}, [28, 16])):
            layer = self.level(tmj(cells(chunks=[chunk(2, 4, 1, [1])]), **members))["layers"][0]
            self.assertEqual(pick(layer, "x", "y"), corner)

    def test_damaged_cells(self):
        deflated = zlib.compress(self.RAW)
        for layer, says in (
                (cells(data=[1, 65536]), "cell 1,0 is tile 65536"),
                (cells(data=[1]), "there are 1 cells, but the width and height make 2"),
                (cells(data=[1, -1]), "data[1]"), (cells(data=[1, 1.5]), "data[1]"), (cells(data=[1, None]), "null"),
                (cells(data="1,2,3"), "there are 3 cells"), (cells(data="1,x"), "cell 1 is 'x'"),
                (cells(data="1,4294967296"), "cell 1 is '4294967296'"), (cells(), "data"),
                (cells(data="AA!A", encoding="base64"), "base64"), (cells(data="1", encoding="hex"), "'hex'"),
                (packed(self.RAW, "lzma"), "'lzma'"), (packed(self.RAW[:7], ""), "there are 1 cells"),
                (packed(self.RAW + b"\0", ""), "more cells"), (packed(zstd(self.RAW * 2), "zstd"), "more cells"),
                (packed(zlib.compress(bytes(1 << 24)), "zlib"), "more cells"),
                (packed(deflated[:-1], "zlib"), "damaged"), (packed(deflated[:-1] + b"?", "zlib"), "damaged"),
                (packed(zstd(self.RAW)[:-1], "zstd"), "damaged"),
                (cells(chunks=[chunk(0, 0, 1, [1])] * 2), "chunks overlap"),
                (cells(chunks=[chunk(0, 0, 1, [1])] * 2 + [chunk(5, 0, 1, [1])]), "overlap at cell 0,0"),
                (cells(chunks=[], data=[1, 2]), "both")):
            with self.subTest(layer):
                self.refused(tmj(layer), says)

    def test_sizes_are_refused_before_memory_is_taken(self):
        self.refused(tmj(cells(chunks=[chunk(-10**6, 0, 1, [1]), chunk(10**6, 10**6, 1, [1])])), "2000001x1000001", "limit")
        self.refused(tmj({**packed(zstd(self.RAW), "zstd"), "width": 60000, "height": 60000}), "60000x60000", "limit")
        self.refused(tmx("<layer><data>" + '<tile gid="1"/>' * 1500000 + "</data></layer>"), "limit of 3000000", "CSV")

    def test_layers_are_added_up_before_any_is_unpacked(self):
        layer = {**packed(b"never unpacked", "zlib"), "width": 4096, "height": 4096}
        element = '<layer width="4096" height="4096"><data encoding="csv">1</data></layer>'
        for content in (tmj(layer, {"type": "group", "layers": [layer] * 4}), tmx(element * 5)):
            self.assertEqual(self.refused(content, "83886080 cells in all", "limit of 67108864").count("error"), 1)

    def test_too_many_objects_are_refused_before_they_are_read(self):
        half = objects(*[{}] * (2**18 + 1))
        self.refused(tmj(half, {"type": "group", "layers": [half]}), "limit of 524288 entities")
        self.refused(tmx("<objectgroup>" + '<object id="1" x="1" y="2"/>' * 600000 + "</objectgroup>"), "limit of 524288 entities")


class OtherFiles(TiledTest):
    def setUp(self):
        super().setUp()
        self.write("maps/tiles.tsx", '<tileset name="tiles" tilewidth="8" tileheight="4" tilecount="4" columns="2">'
                   '<image source="..\\art\\tiles.png"/><tile id="1" type="gem"><properties>'
                   '<property name="a" value="tile"/><property name="b" value="tile"/><property name="c" value="tile"/>'
                   "</properties></tile></tileset>")
        self.write("kit/extra.tsj", {"type": "tileset", "name": "extra", "tilewidth": 2, "tileheight": 2,
                                     "tilecount": 9, "image": "extra.png"})
        self.write("kit/gem.tx", '<template><tileset firstgid="5" source="../maps/tiles.tsx"/>'
                   '<object name="ruby" gid="6" width="16" height="16"><properties><property name="b" value="template"/>'
                   '<property name="c" value="template"/><property name="d" type="file" value="ping.wav"/>'
                   "</properties></object></template>")
        self.write("kit/extra.tj", {"type": "template", "tileset": {"firstgid": 1, "source": "extra.tsj"},
                                    "object": {"gid": 0x40000003}})

    def test_templates_and_tilesets(self):
        content = tmj(objects({"template": "..\\kit\\gem.tx", "x": 1, "y": 20, "properties": {"c": "object"}},
                              {"template": "../kit/extra.tj", "x": 0, "y": 0, "type": "crumb"}),
                      tilesets=[{"firstgid": 11, "source": "tiles.tsx"}])
        level = self.level(content, "-MF", "out.d", name="maps/map.tmj")
        self.assertEqual([pick(entity, "type", "y", "width", "settings", "attributes") for entity in level["entities"]], [
            ["gem", 4, 16, {"name": "ruby", "a": "tile", "b": "template", "c": "object", "d": "../kit/ping.wav"},
             {"id": 1, "tile": 12}],
            ["crumb", -2, 2, {}, {"id": 2, "tile": 17, "flips": 2}]])
        self.assertEqual([pick(tileset, "first_tile", "image") for tileset in level["tilesets"]],
                         [[11, "../art/tiles.png"], [15, "../kit/extra.png"]])
        for name in ("tiles.tsx", "gem.tx", "extra.tj", "extra.tsj"):
            self.assertIn(name, self.read("out.d").decode())
        os.chdir("maps")
        for path in ("map.tmj", self.folder / "maps/map.tmj"):
            self.ok("levelc", "-t", "n64", "-o", "here.lvl", path)
            self.assertEqual(self.read("maps/here.lvl"), self.read("out.lvl"))

    def test_a_missing_file_is_named_once(self):
        said = self.refused(tmx('<objectgroup>\n  <object template="gone.tx"/><object template="gone.tx"/></objectgroup>'),
                            "map:3:3: error: cannot read 'gone.tx'")
        self.assertEqual(said.count("error"), 1)

    def test_a_file_of_the_wrong_kind(self):
        self.refused(tmj(tilesets=[{"firstgid": 1, "source": "kit/gem.tx"}]), "'kit/gem.tx' is not a Tiled tileset")
        self.refused(tmj(objects({"template": "map"})), "'map' is not a Tiled template")
        self.refused(self.read("maps/tiles.tsx"), "this is a Tiled tileset")
        self.write("loop.tsx", '<tileset source="loop.tsx"/>')
        self.refused(tmj(tilesets=[{"firstgid": 1, "source": "loop.tsx"}]), "not name another file")

    def test_templates_that_include_each_other(self):
        self.write("a.tx", '<template><object template="kit/../b.tj"/></template>')
        self.write("b.tj", {"type": "template", "object": {"template": "./a.tx"}})
        self.refused(tmj(objects({"template": "a.tx"})), "b.tj:1:", "includes itself")
        for number in range(20):
            self.write(f"{number}.tx", f'<template><object template="{number + 1}.tx"/></template>')
        self.refused(tmj(objects({"template": "0.tx"})), "limit of 16")

    def test_a_template_cannot_multiply_without_bound(self):
        self.write("big.tj", {"type": "template", "object": {"properties": {str(n): n for n in range(3000)}}})
        self.refused(tmj(objects(*[{"template": "big.tj"}] * 3000)), "limit of 2097152")


class Oddities(TiledTest):
    def test_before_version_1_2(self):
        tileset = {"firstgid": 1, "tilewidth": 8, "tileheight": 4, "tiles": {"10": {"type": "ice"}},
                   "tileproperties": {"10": {"grip": "0.5"}, "2": {"hot": True}},
                   "tilepropertytypes": {"10": {"grip": "float"}}}
        level = self.level(tmj(tilesets=[tileset], properties={"sky": "#010203"}, propertytypes={"sky": "color"}))
        self.assertEqual(level["settings"], {"sky": "#010203ff"})
        self.assertEqual([pick(tile, "index", "settings", "attributes") for tile in level["tilesets"][0]["tiles"]],
                         [[2, {"hot": True}, {}], [10, {"grip": 0.5}, {"class": "ice"}]])

    def test_isometric_tile_objects_stand_on_their_middle(self):
        level = self.level(tmj(objects({"gid": 1, "x": 10, "y": 10, "width": 6, "height": 4}), orientation="isometric"))
        self.assertEqual(pick(level["entities"][0], "x", "y"), [7, 6])

    def test_tiles_past_their_tileset(self):
        sheet = {"firstgid": 1, "image": "a.png", "tilewidth": 8, "tileheight": 4, "tilecount": 4}
        collection = {"firstgid": 10, "name": "props", "tiles": [{"id": 2, "image": "b.png"}]}
        tilesets = [sheet, collection]
        self.level(tmj(cells(data=[4, 12]), objects({"gid": 0x80000004}, {"gid": 12}), tilesets=tilesets))
        self.warned(tmj(objects({"gid": 0x80000005, "x": 3, "y": 4}), tilesets=tilesets),
                    "tile 5 as the object at 3,0, but 'a.png' ends with tile 4", "-Wtile-past-sheet")
        self.warned(tmj(cells(data=[0, 13]), tilesets=tilesets), "tile 13 in cell 1,0, but 'props' ends with tile 12")

    def test_a_dotted_name_cannot_hide_a_member_of_a_class(self):
        properties = [{"name": "a", "type": "class", "value": {"b": 1}}, {"name": "a.b", "type": "int", "value": 2}]
        self.refused(tmj(objects({"properties": properties})), "both named 'a.b'")

    def test_the_classic_layout_names_what_an_object_loses(self):
        self.write("types.json", {"types": [{"name": "sign"}]})
        command = ["levelc", "-t", "n64", "--layout", "classic", "--entities", "types.json", "-o", "out.lvl", "map"]
        self.write("map", tmj(objects({"id": 1, "type": "sign", "point": True})))
        self.ok(*command)
        for more, lost in (({"gid": 1}, "tile"), ({"text": {"text": "Keep out"}}, "text"), ({"rotation": 9}, "rotation")):
            self.write("map", tmj(objects({"type": "sign", **more})))
            self.warns(*command, says=f"leaves out the attribute '{lost}' of 'sign'")

    def test_latin_1(self):
        text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + tmx('<group name="é"/>')
        self.assertEqual(self.level(text.encode("latin-1"))["layers"][0]["name"], "é")

    def test_nothing_is_dropped_in_silence(self):
        self.warned(tmx("<weather/>", 'wind="3"'), "map:2:1: warning: 'weather' in <map>", "'wind' in a map", "-Wunknown-field")
        self.warned(tmj({"type": "mesh"}), "a layer of type 'mesh'")
        self.warned(tmj(properties=[{"name": "a", "type": "curve", "value": 1}]), "'curve'")
        self.warned(tmx('<imagelayer><image format="png"><data>AAAA</data></image></imagelayer>'), "-Wnot-kept")
        self.warned(tmx('<tileset firstgid="1"><wangsets><wangset><wangcolor name="mud"><properties>'
                        '<property name="slow"/></properties></wangcolor></wangset></wangsets></tileset>'), "'mud'")
        level = self.warned(tmj(objects({"name": "a", "properties": {"name": "b"}})), "-Wrenamed-property")
        self.assertEqual(level["entities"][0]["settings"], {"name": "a", "properties.name": "b"})
        level = self.warned(tmj(properties=[{"name": "to", "type": "object", "value": 5}]), "-Wdangling-reference")
        self.assertEqual(level["settings"], {"to": -1})

    def test_bad_xml_gives_line_and_column(self):
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        for content, *says in (
                (tmx(' <layer width="two" height="1"/>'), "map:2:2:", "width"),
                (tmx("<layer></group>"), "map:2:10:", "mismatched tag"),
                (tmx("<layer/>")[:-3], "map:2:9:", "cut short"),
                (tmx("") + "<map/>", "map:2:7:"),
                (tmx('<group name="a" name="b"/>'), "map:2:17:", "duplicate"),
                (tmx('<layer><data>1</data><data>2</data></layer>'), "map:2:22:", "a second time"),
                (tmx('<properties><property name="a"/><property name="a"/></properties>'), "map:2:33:", "twice"),
                (tmx('<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>'), "map:2:22:", "point 1"),
                (tmx('<tileset firstgid="1"><tile id="1"/><tile id="1"/></tileset>'), "tile 1 twice"),
                (tmx('<tileset firstgid="1" objectalignment="up"/>'), "'up'"),
                (tmx("", 'backgroundcolor="red"'), "'red' is not a colour"),
                (tmx("<group>" * 200 + "</group>" * 200), "128 deep"),
                (tmx("", " ".join(f'a{n}=""' for n in range(300))), "256 attributes"),
                (f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]>' + tmx("&e12;"), "map:1:", "entities"),
                ('<!DOCTYPE map SYSTEM "map.dtd">' + tmx("&gone;"), "'&gone;'"),
                ("<html></html>", "<html>")):
            with self.subTest(content[:120]):
                self.refused(content, *says)


if __name__ == "__main__":
    main()
