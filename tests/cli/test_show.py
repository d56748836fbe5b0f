"""`kiln show`, on levels whose pictures are worked out here."""
import json
from pathlib import Path

import jsonschema
import numpy as np
from harness import ROOT, main
from PIL import Image
from shown import ShowTest, load

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def columns_of(picture, colour, row=0):
    return np.flatnonzero((picture[row] == colour).all(axis=1)).tolist()


class Show(ShowTest):
    def setUp(self):
        super().setUp()
        sheet = np.repeat(np.array([[RED, GREEN, BLUE]], np.uint8), 4, axis=1).repeat(4, axis=0)
        Image.fromarray(sheet).save("sheet.png")

    def tiled(self, *layers, name="map", tiles=(), **more):
        sheet = {"firstgid": 1, "name": "s", "image": "sheet.png", "tilewidth": 4, "tileheight": 4, "columns": 3}
        sheet |= {"imagewidth": 12, "imageheight": 4, "tilecount": 3, "tiles": list(tiles)}
        level = {"type": "map", "orientation": "orthogonal", "width": 10, "height": 1, "tilewidth": 4, "tileheight": 4}
        layers = [{"name": "a", "opacity": 1, "visible": True, "x": 0, "y": 0} | layer for layer in layers]
        return self.write(f"{name}.tmj", level | {"tilesets": [sheet], "layers": layers} | more)

    @staticmethod
    def cells(*cells, **more):
        return {"type": "tilelayer", "width": 10, "height": 1, "data": [*cells, *[0] * (10 - len(cells))], **more}

    def test_a_camera_cuts_the_whole_picture(self):
        for target in ("pc", "n64", "gc"):
            self.build(self.tiled(self.cells(1, 0, 2, 3), backgroundcolor="#102030"), target=target)
            whole = self.show()
            self.assertEqual([tuple(whole[3, x]) for x in (3, 4, 8, 15, 16)], [RED, CLEAR, GREEN, BLUE, CLEAR])
            self.assertEqual(whole.shape, (4, 40, 4))
            self.assert_alike(self.show("--camera", "3,1", "--size", "11x2"), whole[1:3, 3:14])
            self.assertEqual(columns_of(self.show("--camera", "-5,0"), RED), [5, 6, 7, 8])
            self.assertEqual(tuple(self.show("--background")[0, 4]), (16, 32, 48, 255))

    def test_tileds_parallax_follows_the_middle_of_the_screen(self):
        self.build(self.tiled(self.cells(0, 0, 1, parallaxx=0.5), parallaxoriginx=6))
        self.assertEqual(columns_of(self.show(), RED)[0], 8)
        # The middle is at 4 + 10, which is 8 past the origin; the layer lags by half of that.
        self.assertEqual(columns_of(self.show("--camera", "4,0", "--size", "20x4"), RED)[0], 8 + 4 - 4)

    def test_weltmeisters_distance_repeat_and_foreground(self):
        def layer(name, cells, **more):
            return {"name": name, "width": len(cells), "height": 1, "tilesize": 4, "tilesetName": "sheet.png",
                    "data": [cells], "distance": 1, "visible": False} | more

        layers = [layer("front", [0, 0, 3], foreground=True), layer("far", [1, 0, 0], distance=2, repeat=True),
                  layer("main", [0, 0, 2, 2])]
        self.build(self.write("level.json", {"entities": [], "layer": layers}))
        picture = self.show("--camera", "4,0", "--size", "24x9")
        self.assertEqual(columns_of(picture, RED, row=8), [0, 1, 10, 11, 12, 13, 22, 23])
        self.assertEqual((columns_of(picture, BLUE), columns_of(picture, GREEN)), ([4, 5, 6, 7], [8, 9, 10, 11]))

    def test_an_image_layer_repeats(self):
        self.build(self.tiled({"type": "imagelayer", "image": "sheet.png", "offsetx": 5, "repeatx": True}))
        self.assertEqual(columns_of(self.show(), RED)[::4], [5, 17, 29])
        self.assertEqual(columns_of(self.show("--camera", "-1200,0", "--size", "20x5"), RED)[::4], [5, 17])

    def test_animated_tiles_and_tile_objects(self):
        frames = [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}]
        thing = {"id": 1, "gid": 1, "x": 20, "y": 4, "width": 8, "height": 4}
        self.build(self.tiled(self.cells(1), {"type": "objectgroup", "objects": [thing]}, tiles=[{"id": 0, "animation": frames}]))
        for time, colour in [(0, GREEN), (99, GREEN), (101, BLUE), (151, GREEN)]:
            self.assertEqual(columns_of(self.show("--time", time), colour), [0, 1, 2, 3, *range(20, 28)])

    def test_the_report(self):
        self.build(self.tiled(self.cells(*[1] * 10), self.cells(2, 2, 0, 3)), target="n64")
        frame, sweep = self.report("--camera", "2,0", "--size", "12x4"), self.report("--size", "8x4")
        self.assertEqual([frame[key] for key in ("uploads", "palette_uploads", "rectangles", "pixels")], [1, 1, 4, 48])
        # The cameras are at 0, 15, 30 and 32.
        self.assertEqual((sweep["frames"], sweep["mean"]["rectangles"], sweep["most"]["pixels"]), (4, 2.5, 32))
        self.assertEqual(sweep["worst"]["rectangles"], 3)
        schema = json.loads((ROOT / "schemas/frames.schema.json").read_text())
        for report in (frame, sweep):
            jsonschema.validate(report, schema)
        self.assertIn(b"4 frames; the worst is at --camera", self.run_tool("kiln", "show", "game.pak", "--size", "8x4").stdout)

    def test_the_preview_covers_the_same_rectangle(self):
        name = self.tiled(self.cells(1, 2, offsetx=-3, offsety=2), self.cells(3, offsetx=7))
        self.build("--compress", "deflate", name)
        self.ok("levelc", "-t", "pc", "-o", "map.lvl", "--preview", "preview.png", name)
        self.assert_alike(self.show(), load("preview.png"))

    def test_a_types_sprite_is_drawn_here_and_in_the_preview(self):
        Path("art/people").mkdir(parents=True)
        Image.new("RGBA", (30, 30), BLUE).save("art/people/hero.png")
        self.write("hero.c", 'KILN_ENTITY(hero, 30, 30) KILN_SPRITE("hero")')
        hero = {"id": 1, "type": "hero", "x": 7, "y": 0}
        name = self.tiled({"type": "objectgroup", "objects": [hero]}, height=8)
        self.build("--entities", "hero.c", name, "art")
        self.assertEqual(columns_of(self.show(), BLUE, row=20), [*range(7, 37)])
        self.ok("levelc", "-t", "pc", "--entities", "hero.c", "-o", "map.lvl", "--preview", "preview.png", name)
        self.assertEqual(columns_of(load("preview.png"), BLUE, row=20), [*range(7, 36)], "within its outline")

    def test_a_blend_mode_is_a_warning(self):
        name = self.tiled(self.cells(1, mode="multiply"))
        self.warns("kiln", "build", "-t", "pc", "-o", "game.pak", name, says="no blend mode 'multiply'")

    def test_ldtks_ways_to_fill_an_entity(self):
        """The picture is 12x4, the entity 20x2, and its pivot on its right."""
        rows = {"Stretch": "RRRRRRRGGGGGGBBBBBBB", "FitInside": "..............RRGGBB",
                "Repeat": "RRRRGGGGBBBBRRRRGGGG", "NineSlice": "RRRRGGGGGGGGGGGGBBBB",
                "FullSizeCropped": "........RRRRGGGGBBBB", "FullSizeUncropped": "........RRRRGGGGBBBB",
                "Cover": "RRRRRRRGGGGGGBBBBBBB"}
        for mode, row in rows.items():
            definition = {"uid": 2, "identifier": "Door", "tileRenderMode": mode, "nineSliceBorders": [0, 4, 0, 4]}
            sheet = {"uid": 1, "identifier": "S", "relPath": "sheet.png", "pxWid": 12, "pxHei": 4, "tileGridSize": 4}
            door = {"__identifier": "Door", "defUid": 2, "px": [20, 0], "__pivot": [1, 0], "width": 20, "height": 2,
                    "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 12, "h": 4}}
            layer = {"__identifier": "E", "__type": "Entities", "__cWid": 5, "__cHei": 1, "__gridSize": 4, "entityInstances": [door]}
            level = {"identifier": "L", "uid": 3, "pxWid": 20, "pxHei": 4, "layerInstances": [layer]}
            definitions = {"entities": [definition], "tilesets": [sheet], "layers": []}
            self.build(self.write("p.ldtk", {"jsonVersion": "1.5.3", "defs": definitions, "levels": [level]}))
            letters = {RED: "R", GREEN: "G", BLUE: "B", CLEAR: "."}
            picture = self.show()
            self.assertEqual("".join(letters[tuple(pixel)] for pixel in picture[1]), row, mode)
            self.assertEqual(picture[2].any(), mode == "FullSizeUncropped", mode)

    def test_a_tile_with_no_picture_is_a_warning(self):
        self.build(self.tiled(self.cells(1, 9)))
        self.warns("kiln", "show", "game.pak", "--png", "out.png", says="a tile with no picture")

    def test_errors(self):
        self.build(self.tiled(self.cells(1), name="cave"), self.tiled(self.cells(2), name="hill"))
        self.assertEqual(columns_of(self.show("--level", "hill"), GREEN), [0, 1, 2, 3])
        self.fails("kiln", "show", "game.pak", "--png", "shown.png", says="2 levels (cave, hill)")
        self.fails("kiln", "show", "game.pak", "--level", "cav", says="did you mean 'cave'")
        self.fails("kiln", "show", "game.pak", "--camera", "1.5,2", says="whole numbers", status=2)
        self.fails("kiln", "show", "sheet.png", says="not a pack")
        self.ok("kilnpak", "-t", "pc", "-o", "plain.pak", "sheet.png")
        self.fails("kiln", "show", "plain.pak", says="`kiln build` did not make it")
        self.fails("kiln", "show", self.write("cut.pak", self.read("game.pak")[:-9]), says="cut.pak")


if __name__ == "__main__":
    main()
