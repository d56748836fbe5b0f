"""What `kiln build` makes of pixels: pieces, pages, formats and budgets."""
import json
import shutil

import numpy as np
from PIL import Image

from harness import main
from projects import TARGETS, Pack, ProjectTest, flipped, save, speckled, tiled_map


def sheet_of(tiles):
    return np.concatenate(tiles, axis=1)


def gradient(width, height):
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    noise = np.random.default_rng(1).integers(0, 24, (height, width))
    return np.stack([x * 230 // width + noise, y * 230 // height + noise, (x + y) % 200, 255 + 0 * x], -1).astype(np.uint8)


class Pixels(ProjectTest):
    def test_every_kind_of_picture_comes_back(self):
        shadow = speckled(21, 13, 9, 5, 0.2, (40, 90, 200))
        shadow[..., 1] = shadow[..., 2] = shadow[..., 0]
        framed = np.zeros((40, 50, 4), np.uint8)
        framed[7:20, 31:48] = speckled(17, 13, 5, 6)
        pictures = {"few": speckled(13, 7, 9, 1, 0.3), "some": speckled(37, 29, 90, 2, 0.1),
                    "many": speckled(150, 97, 3000, 3, 0.1), "even": speckled(19, 23, 8, 4, 0.2, (255, 128)),
                    "shadow": shadow, "framed": framed, "empty": np.zeros((3, 5, 4), np.uint8),
                    "glass": speckled(70, 45, 400, 7, 0.1, (10, 99, 180, 255)), "wide": speckled(1100, 3, 12, 8),
                    "tall": speckled(2, 300, 40, 9), "dot": speckled(1, 1, 1, 10)}
        chance = np.random.default_rng(1)
        for n in range(60):
            width, height = chance.integers(1, 70, 2)
            pictures[f"odd{n}"] = speckled(width, height, chance.choice([2, 14, 16, 17, 60]), 100 + n, n % 2 / 4)
        for name, pixels in pictures.items():
            save(f"art/{name}.png", pixels)
        for target in TARGETS:
            pack = self.build(target=target)
            art, sprites = pack.sprites()
            for name, pixels in pictures.items():
                with self.subTest(target=target, picture=name):
                    index = sprites[name]["frames"][0]["picture"]
                    self.assert_shows(pack.picture(art, index), pixels, target)
                    self.assertEqual(art["pictures"][index]["flags"] & 1, (pixels[..., 3] == 255).all())
            piece = art["pieces"][art["pictures"][sprites["framed"]["frames"][0]["picture"]]["first"]]
            self.assertEqual([piece[key] for key in ("x", "y", "width", "height")], [31, 7, 17, 13])
            for texture in pack.textures.values():
                self.assertLessEqual(max(texture.width, texture.height), 1024)
                if target == "n64":
                    self.assertLessEqual(texture.tile_bytes, 2048 if texture.format[:2] == "ci" else 4096)
                    self.assertNotEqual(texture.block, 0, "one LOAD_BLOCK must take it")

    def test_the_smallest_format_that_loses_nothing(self):
        grey = speckled(32, 32, 9, 1, 0, (40, 90, 200))
        grey[..., 1] = grey[..., 2] = grey[..., 0]
        for pixels, n64, gc, pc in ((speckled(32, 32, 16, 1), "ci4", "ci4", "ci4"),
                                    (speckled(32, 32, 17, 1), "ci8", "ci8", "ci8"),
                                    (speckled(32, 32, 900, 1), "rgba16", "rgba16", "rgba32"),
                                    (speckled(32, 32, 8, 1, 0, (255, 77)), "ci4", "ci4", "ci4"),
                                    (grey, "ia16", "ia16", "ci4"),
                                    (speckled(32, 32, 9, 1, 0, (40, 90, 200)), "rgba32", "rgba32", "ci4")):
            save("art/a.png", pixels)
            self.assertEqual([self.build(target=target).formats() for target in TARGETS], [{n64}, {gc}, {pc}])

    def test_a_format_in_a_name_or_a_rule(self):
        save("art/glow.i8.png", np.full((4, 8, 4), (90, 90, 90, 255), np.uint8))
        for target in TARGETS:
            pack = self.build(target=target)
            art, sprites = pack.sprites()
            self.assertEqual(pack.picture(art, 0)[0, 0].tolist(), [90] * 4)
            self.assertEqual((list(sprites), pack.formats()), (["glow"], {"ci4" if target == "pc" else "i8"}))
        save("art/sky.png", gradient(64, 64))
        self.rules({"match": "glow*", "as": "nothing"}, {"match": "sky.png", "format": "ci4", "dither": "ordered"},
                   {"match": "sky.png", "targets": ["gc"], "format": "cmpr"})
        self.assertEqual([self.build(target=target).formats() for target in TARGETS], [{"ci4"}, {"cmpr"}, {"ci4"}])

    def test_what_a_rule_loses_is_said(self):
        save("art/glass.png", speckled(12, 8, 3, 1, alphas=(100,)))
        for target, rule, says in (
            ("n64", {"format": "ci4"}, ["glass.png: warning: it is translucent", "alpha-lost"]),
            ("gc", {"format": "cmpr", "grid": "4x4"}, ["part of it is translucent", "alpha-lost"]),
            ("gc", {"format": "rgb565"}, ["shows as opaque", "alpha-lost"]),
            ("pc", {"colour_key": "ff00ff"}, ["ff00ff", "unused-key"]),
            ("pc", {"grid": "5x8"}, ["past 2 by 1 frames of 5x8", "sheet-grid"]),
        ):
            self.rules({"match": "glass.png", **rule})
            self.warns("kiln", "build", "-t", target, "-o", "game.pak", "art", says=says)
        self.rules({"match": "glass.png", "format": "rgb5a3", "grid": "5x6", "margin": 1})
        self.build(target="gc")

    def test_mirrored_pictures_are_stored_once(self):
        first = speckled(12, 7, 10, 1)
        for flips in range(8):
            save(f"art/{flips}.png", flipped(first, flips))
        for target in TARGETS:
            pack = self.build(target=target)
            art, _ = pack.sprites()
            self.assertEqual(len({(piece["page"], piece["u"], piece["v"]) for piece in art["pieces"]}), 1)
            for flips in range(8):
                self.assert_shows(pack.picture(art, flips), flipped(first, flips), target)

    def test_the_commonest_way_round_is_stored(self):
        tile = speckled(16, 16, 10, 1)
        for flips in range(1, 8):
            save("art/sheet.png", sheet_of([tile, flipped(tile, flips)]))
            self.write("art/a.tmj", tiled_map([[[1, 2, 2]]]))
            pack = self.build()
            art = pack.dump("a.art")
            rare, common = art["tiles"]
            self.assertEqual(art["pieces"][art["pictures"][common]["first"]]["flips"], 0)
            self.assert_shows(pack.picture(art, rare), tile, "n64")
            self.assert_shows(pack.picture(art, common), flipped(tile, flips), "n64")

    def test_a_tile_that_some_page_holds_stays_whole(self):
        save("art/a.png", speckled(100, 20, 10, 1))
        save("art/b.png", speckled(20, 80, 100, 2))
        self.assertEqual([picture["count"] for picture in self.build().sprites()[0]["pictures"]], [1, 1])


class Pages(ProjectTest):
    def uploads(self, level):
        self.run_tool("kiln", "show", "game.pak", "--level", level, "--report", "cost.json")
        return json.loads(self.read("cost.json"))

    def test_a_level_is_drawn_as_its_sheet_says(self):
        tiles = [speckled(16, 16, (4, 30, 300)[n % 3], n, n % 2 / 5) for n in range(40)]
        save("art/sheet.png", sheet_of(tiles))
        cells = np.random.default_rng(1).integers(1, 41, (9, 14))
        self.write("art/a.tmj", tiled_map([cells]))
        expected = np.concatenate([sheet_of([tiles[n - 1] for n in row]) for row in cells])
        for target in TARGETS:
            self.build(target=target)
            self.run_tool("kiln", "show", "game.pak", "--png", "shown.png")
            self.assert_shows(np.array(Image.open("shown.png").convert("RGBA")), expected, target)

    def test_tiles_that_are_seen_together_share_a_page(self):
        """Four regions of 16 tiles each, whose numbers are interleaved and whose palettes all differ."""
        save("art/sheet.png", sheet_of([speckled(16, 16, 16, n) for n in range(64)]))
        chance = np.random.default_rng(1)
        regions = [np.pad(chance.integers(0, 16, (15, 40)) * 4 + n + 1, ((0, 0), (0, 22))) for n in range(4)]
        self.write("art/a.tmj", tiled_map([np.concatenate(regions, axis=1)]))
        self.assertEqual(sum(texture.tile_count for texture in self.build().textures.values()), 4)
        self.assertEqual(self.uploads("a")["most"]["uploads"], 1)

    def test_small_tiles_have_no_padding(self):
        save("art/sheet.png", speckled(8 * 64, 8, 16, 1))
        self.write("art/a.tmj", tiled_map([np.arange(1, 65).reshape(8, 8)], tile=8))
        (texture,) = self.build().textures.values()
        self.assertEqual((texture.tile_count, texture.tile_bytes), (1, 2048))

    def test_a_level_loads_only_its_own_pages(self):
        save("art/sheet.png", speckled(16 * 192, 16, 200, 1))
        for name, first in (("a", 65), ("b", 129)):
            self.write(f"art/{name}.tmj", tiled_map([np.arange(n, n + 64).reshape(8, 8) for n in (1, first)]))
        for target in TARGETS:
            pack = self.build(target=target)
            total = sum(pack.entries[name]["size"] for name in pack.textures)
            self.assertLess(total, 192 * 256 * 1.1)
            for name in "ab":
                self.assertLess(sum(pack.entries[need]["size"] for need in pack.needs(name, "texture")), total * 0.7)

    def test_only_shown_and_kept_tiles_are_there(self):
        save("art/sheet.png", speckled(16 * 8, 16, 9, 1))
        self.write("art/a.tmj", tiled_map([[[2, 2]]]))
        for keep, count in (([], 1), ([0, "4-5"], 4), ("all", 8)):
            self.rules({"match": "sheet.png", "keep": keep})
            self.assertEqual(len(self.build().dump("a.art")["pieces"]), count)

    def test_the_bytes_do_not_depend_on_threads_or_the_folder(self):
        save("art/sheet.png", sheet_of([speckled(8, 8, (4, 12, 40)[n % 3], n % 900) for n in range(1200)]))
        for n in range(5):
            self.write(f"art/{n}.tmj", tiled_map([np.random.default_rng(n).integers(1, 1201, (40, 60))], tile=8))
            save(f"art/sprite{n}.png", speckled(30, 50, 99, n))
        for target in TARGETS:
            self.ok("kiln", "build", "-t", target, "-j", "1", "-o", "one.pak", "art")
            self.ok("kiln", "build", "-t", target, "-j", "7", "-o", "../seven.pak", ".", cwd="art")
            self.assertEqual(self.read("one.pak"), self.read("seven.pak"))


class Scale(ProjectTest):
    def test_art_and_level_shrink_together(self):
        small = speckled(16, 8, 9, 1, 0.2)
        save("art/sheet.png", small.repeat(4, 0).repeat(4, 1))
        save("art/hero.png", small.repeat(4, 0).repeat(4, 1))
        level = tiled_map([[[2, 1]]], tile=32)
        level["layers"].append({"type": "objectgroup", "name": "things", "objects": [
            {"id": 1, "x": 40, "y": 8, "width": 20, "height": 6, "polyline": [{"x": 0, "y": 0}, {"x": 12, "y": -2}],
             "properties": [{"name": "speed", "type": "int", "value": 8}]}]})
        self.write("art/a.tmj", level)
        self.rules({"match": "hero.png", "pivot": [8, 32]})
        pack = self.build("--scale", "1/4", "art", target="pc")
        built = pack.dump("a.lvl")
        entity = built["entities"][0]
        self.assertEqual([entity[key] for key in ("x", "y", "width", "height")], [10, 2, 5, 1.5])
        self.assertIn("-0.5", json.dumps(entity["points"]))
        self.assertIn("8", json.dumps(entity["settings"]))
        self.assertEqual((built["layers"][0]["tile_width"], pack.bundles["a"]["width"]), (8, 16))
        self.run_tool("kiln", "show", "game.pak", "--png", "shown.png")
        self.assert_shows(np.array(Image.open("shown.png").convert("RGBA")), np.roll(small, 8, 1), "pc")
        art, _ = pack.sprites()
        self.assert_shows(pack.picture(art, 0), small, "pc")
        self.assertEqual((art["pictures"][0]["x"], art["pictures"][0]["y"]), (-2, -8))
        self.refuses("--scale", "1/3", "art", says="are 32x32, and would be 10.6667x10.6667")
        self.refuses("--scale", "1/0", "art", says="such as 1/2", status=2)

    def test_an_enlarged_object_keeps_the_detail_that_shows(self):
        tile = speckled(16, 16, 9, 1)
        save("art/sheet.png", tile)
        level = tiled_map([np.zeros((4, 5), int)])
        level["layers"].append({"type": "objectgroup", "name": "things", "objects": [
            {"id": 1, "gid": 1, "x": 64, "y": 16, "width": 16, "height": 16},
            {"id": 2, "gid": 1, "x": 0, "y": 64, "width": 64, "height": 64}]})
        self.write("art/a.tmj", level)
        art = self.build("--scale", "1/4", "art", target="pc").dump("a.art")
        self.assertEqual(sorted(picture["width"] for picture in art["pictures"]), [4, 16])
        self.run_tool("kiln", "show", "game.pak", "--png", "shown.png")
        self.assert_shows(np.array(Image.open("shown.png").convert("RGBA"))[:, :16], tile, "pc")

    def scaled_field(self, tile, scale, **grid):
        height, width = tile.shape[:2]
        save("art/sheet.png", tile)
        level = tiled_map([np.ones((12, 12), int)], tilewidth=width, tileheight=height, **grid)
        level["tilesets"][0].update(tilewidth=width, tileheight=height)
        self.write("art/a.tmj", level)
        self.build("--scale", scale, "art", target="pc")
        self.run_tool("kiln", "show", "game.pak", "--png", "shown.png")
        alphas = np.array(Image.open("shown.png").convert("RGBA"))[..., 3]
        rows, columns = alphas.shape
        return alphas[rows * 3 // 8:rows * 5 // 8, columns * 3 // 8:columns * 5 // 8]

    def test_slanted_ground_gets_no_seams(self):
        y, x = np.mgrid[:140, :120] + 0.5
        hexagon = abs(y - 70) <= 70 - abs(x - 60) * 35 / 60
        diamond = (abs(x - 50) / 50 + abs(y - 30) / 30 <= 1)[:60, :100]
        grids = ((diamond, {"orientation": "isometric"}),
                 (hexagon, {"orientation": "hexagonal", "hexsidelength": 70, "staggeraxis": "y", "staggerindex": "odd"}))
        for shape, grid in grids:
            for colours, shadow in ((3, 0), (90, 0), (90, 80)):
                tile = speckled(*shape.shape[::-1], colours, 1) * shape[..., None]
                tile[0, 0, 3] = shadow
                with self.subTest(grid=grid["orientation"], colours=colours, shadow=shadow):
                    self.assertEqual(self.scaled_field(tile, "1/4", **grid).min(), 255)

    def test_what_stands_on_slanted_ground_keeps_its_soft_edge(self):
        post = np.zeros((60, 100, 4), np.uint8)
        post[:20, 48:54] = speckled(6, 20, 90, 1)
        post[0, 0, 3] = 80
        self.assertIn(128, self.scaled_field(post, "1/4", orientation="isometric"))


class Budgets(ProjectTest):
    def setUp(self):
        super().setUp()
        save("art/sky.png", gradient(128, 128))
        save("art/sheet.png", speckled(16, 16, 9, 1))
        self.write("art/a.tmj", tiled_map([[[1]]]))
        self.write("art/song.xm", bytes(100000))

    def test_it_is_for_the_largest_level(self):
        pack = self.build()
        loaded = sum(pack.entries[need["name"]]["size"] for need in pack.bundles["a"]["needs"])
        self.build("--budget", loaded, "art")
        self.refuses("--budget", loaded - 1, "art", says=[f"the level 'a' loads {loaded} bytes, 1 over", "'sky.png' ("])
        said = self.run_tool("kiln", "build", "-v", "-t", "n64", "-o", "game.pak", "art").stderr
        self.assertIn(f"the level 'a' loads {loaded} bytes", said)

    def test_colours_are_given_up_where_that_is_allowed(self):
        self.rules({"match": "sky.png", "may_shrink": True})
        self.build("--budget", "1M", "art")
        for budget, colours in (("20K", 256), ("12K", 16)):
            self.warns("kiln", "build", "-t", "gc", "--budget", budget, "-o", "game.pak", "art",
                       says=f"sky.png: warning: to meet the budget, it has at most {colours} colours")
        self.refuses("--budget", "4K", "art", says="over the budget of 4096")

    def test_a_pack_is_shrunk_to_its_budget(self):
        for target in ("n64", "gc"):
            self.rules(compress="deflate")
            whole = self.build(target=target)
            most = len(self.read("game.pak")) * 8 // 10
            self.rules(compress="deflate", pack_budget=most)
            self.fails("kiln", "build", "-t", target, "-o", "game.pak", "art", says="over the pack_budget")
            self.rules({"match": "sky.png", "may_shrink": True}, compress="deflate", pack_budget=most)
            said = self.warns("kiln", "build", "-t", target, "-o", "game.pak", "art", says="it is shrunk by")
            self.assertEqual(said.count("warning"), 1)
            self.assertLessEqual(len(self.read("game.pak")), most)
            pack = Pack(self, "game.pak")
            self.assertTrue((pack.picture(pack.dump("a.art"), 0) == whole.picture(whole.dump("a.art"), 0)).all())
            self.assertLess(np.abs(pack.picture(pack.sprites()[0], 0).astype(int) - gradient(128, 128)).mean(), 8)

    def test_a_texture_is_shrunk_past_its_own_amount_and_two_planes_are_left(self):
        shutil.copy("art/sky.png", "art/floor.png")
        rules = [{"match": "sky.png", "may_shrink": True, "texture": {"format": "ci8", "shrink": 5}},
                 {"match": "floor.png", "may_shrink": True, "texture": {"format": "ihq", "size": 32, "container": "sprite"}}]
        self.rules(*rules, compress="deflate")
        self.ok("kiln", "build", "-t", "n64", "-o", "game.pak", "art")
        most = len(self.read("game.pak")) * 9 // 10
        self.rules(*rules, compress="deflate", pack_budget=most)
        said = self.warns("kiln", "build", "-t", "n64", "-o", "game.pak", "art", says="sky.png: warning: to meet the budget")
        self.assertEqual(said.count("warning"), 1)
        self.assertLessEqual(len(self.read("game.pak")), most)

    def test_an_option_of_texconv_is_sent_to_its_place(self):
        self.rules({"match": "sky.png", "size": "64x64"})
        self.refuses("art", says='"texture": {"size": ...}')


if __name__ == "__main__":
    main()
