"""levelc's and terrainc's pictures, and levelc's report, on levels small enough to work out by hand."""
import json

import jsonschema
import numpy as np
from harness import ROOT, ToolTest, main, memory_cap
from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SCHEMA = json.loads((ROOT / "schemas/report.schema.json").read_text())
COMPILE = ("levelc", "-t", "n64", "-o", "out.lvl")


def pixels(name):
    return np.array(Image.open(name).convert("RGBA"))


def rows_of(picture, column, colour):
    """The first and last row at which a column has a colour."""
    rows = np.flatnonzero((picture[:, column, :3] == colour).all(axis=1))
    return rows[0], rows[-1]


def layer(name, data, size=16, sheet="tiles.png", **more):
    shape = {"width": len(data[0]), "height": len(data), "tilesize": size}
    return {"name": name, **shape, "tilesetName": sheet, "data": data, **more}


def corridor(length=4, entities=()):
    """A green floor under a blue ceiling between red walls, with a white wall at the east end."""

    def inside(tile):
        return [[0] * (length + 2), [0, *[tile] * length, 0], [0] * (length + 2)]

    walls = [[1] * (length + 2), [1, *[0] * length, 4], [1] * (length + 2)]
    layers = [layer("floor", inside(2), visible=0), layer("walls", walls)]
    return {"entities": list(entities), "layer": [*layers, layer("ceiling", inside(3))]}


class PreviewTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.sheet("tiles.png", [RED, GREEN, BLUE, WHITE])
        self.write("level.json", corridor())

    def sheet(self, name, colours):
        Image.fromarray(np.array([colours], np.uint8).repeat(16, 0).repeat(16, 1)).save(name)

    def preview(self, *arguments, level="level.json"):
        self.ok(*COMPILE, "--preview", "out.png", *arguments, level)
        return pixels("out.png")

    def report(self, *arguments):
        self.ok(*COMPILE, "--report", "out.json", *arguments, "level.json")
        report = json.loads(self.read("out.json"))
        jsonschema.validate(report, SCHEMA)
        return report


class FromAbove(PreviewTest):
    def test_shows_floor_and_walls_pixel_for_pixel(self):
        cells = [[RED] * 6, [RED, *[GREEN] * 4, WHITE], [RED] * 6]
        expected = np.array(cells).repeat(16, 0).repeat(16, 1)
        np.testing.assert_array_equal(self.preview()[..., :3], expected)

    def test_marks_entities(self):
        plain = self.preview()
        door = {"type": "EntityDoor", "x": 40, "y": 20, "settings": {"size": {"x": 20, "y": 10}}}
        self.write("level.json", corridor(entities=[door]))
        changed = (self.preview() != plain).any(axis=2)
        self.assertTrue(changed[21:29, 39:41].any(axis=1).all(), "its left edge")
        self.assertTrue(changed[12:18, 44:56].all(), "its name")
        self.assertFalse(changed[22:28, 42:58].any() or changed[:, :36].any())

    def test_repeats_backgrounds_and_puts_collision_beneath(self):
        layers = [layer("sky", [[3, 0]], repeat=True), layer("main", [[0, 0, 0, 0, 1]])]
        layers.append(layer("collision", [[0, 1, 0, 0, 1]], sheet=""))
        self.write("level.json", {"entities": [], "layer": layers})
        row = self.preview()[8, 8::16]
        self.assertEqual([tuple(row[i, :3]) for i in (0, 2, 4)], [BLUE, BLUE, RED])
        self.assertEqual([row[1, 3], row[3, 3]], [255, 0])

    def test_uses_flat_colours_without_a_sheet(self):
        for content, says in [(b"qoif and so on", "does without this"), (None, "cannot find")]:
            self.write("tiles.png", content) if content else (self.folder / "tiles.png").unlink()
            said = self.warns(*COMPILE, "--preview", "out.png", "level.json", says=says)
            self.assertEqual(said.count("-Wflat-tiles"), 1)
            self.assertEqual(len(np.unique(pixels("out.png").reshape(-1, 4), axis=0)), 3)

    def test_says_when_a_sheet_is_too_small(self):
        Image.new("RGB", (64, 5)).save("tiles.png")
        for view in ([], ["--view", "24,24,0"]):
            self.warns(*COMPILE, "--preview", "out.png", *view, "level.json", says="64x5 pixels, too small")

    def test_scales_a_huge_level_down(self):
        self.write("level.json", {"entities": [], "layer": [layer("a", [[1, 0] * 50], 1 << 20, "")]})
        arguments = ("-v", "--preview", "out.png", "level.json")
        result = self.run_tool(*COMPILE, *arguments, preexec_fn=memory_cap(512))
        self.assertIn("at 1/8192 of its size", result.stderr)
        self.assertEqual(list(pixels("out.png")[0, [0, 127, 128, 256], 3]), [255, 255, 0, 255])

    def test_averages_what_it_scales(self):
        Image.fromarray(np.tile(np.uint8([0, 200]), (16, 8))).save("tiles.png")
        self.write("level.json", {"entities": [], "layer": [layer("a", [[1] * 1100])]})
        picture = self.preview()
        self.assertEqual(picture.shape, (8, 8800, 4))
        self.assertTrue((picture == (100, 100, 100, 255)).all())

    def test_draws_a_level_of_entities_alone(self):
        self.write("level.json", {"entities": [{"type": "a", "x": 50, "y": 30}], "layer": []})
        self.assertEqual(self.preview()[30, 50, 3], 255)

    def test_outlines_shapes(self):
        points = [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 20}]
        shapes = [{"x": 4.5, "y": 4.5, "polyline": points}, {"x": 34.5, "y": 4.5, "polygon": points}]
        shapes.append({"x": 64.5, "y": 4.5, "width": 20, "height": 20, "ellipse": True})
        level = {"type": "map", "width": 6, "height": 2, "tilewidth": 16, "tileheight": 16}
        level |= {"tilesets": [], "layers": [{"type": "objectgroup", "objects": shapes}]}
        drawn = self.preview(level=self.write("map.tmj", level))[..., 3] != 0
        self.assertEqual(np.flatnonzero(drawn[13]).tolist(), [24, 43, 54, 64, 84])
        self.assertTrue(drawn[4, 5:24].all() and drawn[4, 74] and not drawn[4, 65])

    def test_draws_ldtk_stacks_sprites_values_and_backgrounds(self):
        def instance(name, kind, **more):
            grid = {"__cWid": 4, "__cHei": 2, "__gridSize": 16, "layerDefUid": 2}
            return {"__identifier": name, "__type": kind, **grid, **more}

        stack = [{"px": [0, 0], "t": 0, "f": 0}, {"px": [8, 0], "t": 2, "f": 0, "a": 0.5}]
        sprite = {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16}
        hero = {"__identifier": "H", "px": [48, 16], "width": 16, "height": 16, "__tile": sprite}
        layers = [
            instance("things", "Entities", entityInstances=[hero]),
            instance("tiles", "Tiles", gridTiles=stack) | {"__tilesetDefUid": 1},
            instance("solid", "IntGrid", intGridCsv=[0, 0, 0, 0, 1, 0, 0, 0]),
        ]
        behind = {"topLeftPx": [0, 0], "scale": [4, 2], "cropRect": [48, 0, 16, 16]}
        level = {"identifier": "L", "pxWid": 64, "pxHei": 32, "layerInstances": layers}
        level |= {"bgRelPath": "tiles.png", "__bgPos": behind}
        tileset = {"uid": 1, "identifier": "T", "relPath": "tiles.png", "tileGridSize": 16}
        values = {"uid": 2, "intGridValues": [{"value": 1, "color": "#123456"}]}
        defs = {"tilesets": [tileset | {"pxWid": 64, "pxHei": 16}], "layers": [values]}
        self.write("a.ldtk", {"jsonVersion": "1.5.3", "defs": defs, "levels": [level]})
        picture = self.preview(level="a.ldtk")[..., :3]
        found = [tuple(picture[y, x]) for x, y in [(4, 4), (12, 4), (30, 4), (56, 24), (4, 20)]]
        self.assertEqual(found, [RED, (127, 0, 128), WHITE, GREEN, (0x12, 0x34, 0x56)])


class FirstPerson(PreviewTest):
    def test_a_wall_two_cells_away_is_80_pixels_high(self):
        picture = self.preview("--view", "48,24,0")
        self.assertEqual(picture.shape, (240, 320, 4))
        self.assertEqual(rows_of(picture, 160, WHITE), (80, 159))
        self.assertEqual(rows_of(picture, 160, BLUE), (0, 79))
        self.assertEqual(rows_of(picture, 160, GREEN), (160, 239))
        self.assertEqual(rows_of(picture.swapaxes(0, 1), 120, WHITE), (120, 199))

    def test_degrees_turn_clockwise(self):
        for degrees, column in [("45", 10), ("-45", 310), ("315", 310)]:
            picture = self.preview("--view", f"64,24,{degrees}")
            self.assertEqual(tuple(picture[120, column, :3]), WHITE)
            self.assertEqual(tuple(picture[120, 319 - column, :3]), RED)

    def test_every_layout_and_byte_order_gives_one_tinted_picture(self):
        self.sheet("lights.png", [BLUE, (255, 132, 0)])
        level = corridor(entities=[{"type": "sign", "x": 1, "y": 2, "settings": {"text": "abc"}}])
        level["layer"].append(layer("light", [[0] * 6, [0, 0, 0, 0, 2, 1], [0] * 6], 16, "lights.png"))
        self.write("level.json", level)
        self.write("types.json", {"types": [{"name": "sign", "settings": {"text": "string"}}]})
        expected = self.preview("--view", "48,24,0")
        self.assertEqual(rows_of(expected, 160, (255, 132, 0)), (80, 159))
        self.assertEqual(rows_of(expected, 160, (0, 132, 0)), (160, 199))
        for target in ("n64", "pc"):
            for layout in ("kiln", "classic"):
                for light in ([], ["--light-colours"]):
                    self.ok("levelc", "-t", target, "--layout", layout, *light, "-o", "out.lvl",
                            "--entities", "types.json", "--preview", "out.png", "--view", "48,24,0",
                            "level.json")
                    np.testing.assert_array_equal(pixels("out.png"), expected)

    def test_takes_the_layer_names_that_the_classic_layout_does(self):
        self.write("types.json", {"types": []})
        views = [("--report", "out.json"), ("--view", "48,24,0")]
        expected = [self.preview(*view) for view in views]
        level = corridor()
        for each, name in zip(level["layer"], ["Floor", "wall", "CEILING"]):
            each["name"] = name
        self.write("level.json", level)
        for layout in ("kiln", "classic"):
            for view, picture in zip(views, expected):
                drawn = self.preview("--layout", layout, "--entities", "types.json", *view)
                np.testing.assert_array_equal(drawn, picture)

    def test_says_where_a_camera_cannot_stand(self):
        view = (*COMPILE, "--preview", "out.png", "level.json", "--view")
        self.fails(*view, "96,24,0", says=["outside the level", "0,0 to 95,47"])
        self.warns(*view, "2,1,0", says=["cell 0, 0", "count pixels"])


class Report(PreviewTest):
    def test_counts_a_corridor(self):
        # From the west end: 4 floors, 4 ceilings, 3 sides on either hand and the end wall.
        report = self.report("--directions", 4)
        cost = {"visible_tiles": 11, "quads": 15, "draw_calls": 4, "uploads": 4}
        place = {"x": 24, "y": 24, "degrees": 0, "cell_x": 1, "cell_y": 1}
        self.assertEqual(report["worst"], {**cost, "upload_bytes": 4 * 512, **place})
        self.assertEqual((report["frames"], report["typical"]["uploads"]), (16, 3))
        self.assertEqual([cell["uploads"] for cell in report["cells"]], [4, 4, 4, 3])
        worst = self.report("--texel-bits", 4)["worst"]
        self.assertEqual(worst["upload_bytes"], 4 * (128 + 32))

    def test_one_number_on_two_sheets_is_two_uploads(self):
        level = corridor()
        level["layer"][2]["data"] = level["layer"][0]["data"]
        self.write("level.json", level)
        self.assertEqual(self.report()["worst"]["uploads"], 3)
        level["layer"][2]["tilesetName"] = "other.png"
        self.write("level.json", level)
        self.assertEqual(self.report()["worst"]["uploads"], 4)

    def test_is_the_same_on_any_number_of_threads(self):
        floor = np.random.default_rng(1).integers(1, 900, (24, 24)).tolist()
        self.write("level.json", {"entities": [], "layer": [layer("floor", floor, sheet="")]})
        report = self.report("--directions", 4, "-j", 1)
        self.assertGreater(report["most"]["draw_calls"], 256)
        self.assertEqual(self.report("--directions", 4, "-j", 3), report)

    def test_a_budget_fails_the_build(self):
        self.ok(*COMPILE, "--max-uploads", 4, "level.json")
        says = ["needs 4 texture uploads", "--max-uploads is 3", "--view 24,24,"]
        self.fails(*COMPILE, "--max-uploads", 3, "--report", "r.json", "level.json", says=says)
        self.fails(*COMPILE, "--max-uploads", 0, "level.json", says="4 of 4 cells")

    def test_makes_the_preview_a_heat_map(self):
        picture = self.preview("--report", "out.json", "--directions", 4).astype(int)
        hot, cool = picture[18, 50], picture[18, 66]
        self.assertTrue(hot[0] > hot[2] + 100 and cool[2] > cool[0] + 100, (hot, cool))
        self.assertEqual(tuple(picture[4, 84, :3]), RED)

    def test_numbers_only_cells_that_have_room(self):
        """A number takes 5x7 pixels, and the two lines reach two cells from the worst."""
        for size, has_numbers in [(7, False), (8, True)]:
            self.write("level.json", {"entities": [], "layer": [layer("floor", [[1] * 9], size)]})
            last = self.preview("--report", "out.json")[:, -size:, :3]
            self.assertEqual((last == WHITE).all(axis=2).any(), has_numbers)

    def test_refuses_too_many_draw_calls(self):
        """Seen from the one free cell, in a corner, nearly every floor and ceiling is a call."""
        tiles = np.arange(1, 100 * 100 + 1).reshape(100, 100)
        layers = {"floor": tiles, "ceiling": tiles + tiles.size, "collision": (tiles > 1) * 1}
        layers = [layer(name, data.tolist(), sheet="") for name, data in layers.items()]
        self.write("level.json", {"entities": [], "layer": layers})
        self.fails(*COMPILE, "--report", "out.json", "level.json", says="16384 draw calls")

    def test_refuses_what_is_no_2_5d_level(self):
        floor = layer("floor", [[1]])
        for layers, says in [
            ([layer("main", [[1]])], "no tile layer named 'floor'"),
            ([floor, layer("walls", [[0]], 8)], "one tile size"),
            ([floor, layer("collision", [[1]])], "no cell to look from"),
            ([layer("floor", [[1] * 400] * 400)], "fewer --directions"),
        ]:
            self.write("level.json", {"entities": [], "layer": layers})
            self.fails(*COMPILE, "--report", "out.json", "level.json", says=says)


class CommandLine(PreviewTest):
    def test_refuses_options_that_would_do_nothing(self):
        for arguments, says in [
            (["--view", "1,2,3"], "add --preview"),
            (["--preview", "a.png", "--view", "1,2"], "X,Y,DEGREES"),
            (["--preview", "a.png", "--view", "1,2,3,"], "X,Y,DEGREES"),
            (["--directions", "8"], "need --report"),
            (["--report", "a.json", "--texel-bits", "5"], "4, 8, 16 or 32"),
        ]:
            self.fails(*COMPILE, *arguments, "level.json", says=says, status=2)

    def test_several_levels_take_folders(self):
        self.write("other.json", corridor(2))
        both = ("levelc", "-t", "pc", "-o", "out/", "level.json", "other.json")
        self.fails(*both, "--preview", "a.png", says="a folder", status=2)
        self.ok(*both, "--preview", "seen/", "--report", "seen/")
        names = ["level.png", "level.report.json", "other.png", "other.report.json"]
        self.assertEqual(sorted(path.name for path in (self.folder / "seen").iterdir()), names)

    def test_changes_no_byte_and_depends_on_the_sheet(self):
        self.ok(*COMPILE, "level.json")
        plain = self.read("out.lvl")
        self.preview("--report", "out.json", "-MF", "out.d")
        self.assertEqual(self.read("out.lvl"), plain)
        self.assertIn(b"tiles.png", self.read("out.d"))
        self.fails(*COMPILE, "--preview", "tiles.png", "level.json", says="input")


class Terrain(ToolTest):
    MAPS = ("terrainc", "-t", "gc", "--height", "h.png", "--color", "c.png", "-o", "a.terrain")

    def setUp(self):
        """A green plain at 20, with a red ridge of 150 along y = 56."""
        super().setUp()
        heights, colours = np.full((512, 512), 20, np.uint8), np.full((512, 512, 3), GREEN, np.uint8)
        heights[56], colours[56] = 150, RED
        Image.fromarray(heights).save("h.png")
        Image.fromarray(colours).save("c.png")

    def preview(self, *arguments):
        self.ok(*self.MAPS, "--preview", "out.png", *arguments)
        return pixels("out.png")

    def test_starts_above_the_ground_facing_up_the_map(self):
        # (70 - 150) / 200 * 120 + 50 is row 2, and (70 - 20) / 199 * 120 + 50 is row 80.2.
        picture = self.preview("--scale", 120)
        self.assertEqual(picture.shape, (200, 320, 4))
        self.assertEqual((rows_of(picture, 9, RED), rows_of(picture, 9, GREEN)), ((2, 79), (80, 199)))

    def test_takes_a_camera(self):
        camera = ["--camera", "7,-555.5", "--camera-height", 100, "--angle", 90, "--horizon", 60]
        camera += ["--scale", 50, "--preview-size", "64x120"]
        self.assertEqual(rows_of(self.preview(*camera), 5, RED), (35, 99))
        self.assertEqual(rows_of(self.preview(*camera, "--distance", 80), 5, GREEN), (110, 119))
        self.assertGreater(self.preview(*camera, "--fog", "--distance", 200)[50, 5, 2], 50)

    def test_says_what_is_wrong_with_one(self):
        self.warns(*self.MAPS, "--preview", "out.png", "--camera-height", 5, says="under the ground")
        self.fails(*self.MAPS, "--fog", says="add --preview", status=2)
        self.fails(*self.MAPS, "--preview", "out.png", "--camera", "1", says="X,Y", status=2)


if __name__ == "__main__":
    main()
