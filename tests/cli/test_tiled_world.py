"""levelc on Tiled's worlds."""
import os

from harness import ToolTest, main


def tmx(tile, image="sheet.png"):
    return (f'<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" '
            f'tileheight="8" tilecount="9" columns="3"><image source="{image}"/></tileset>'
            f'<layer name="g" width="1" height="1"><data encoding="csv">{tile}</data></layer></map>')


def listed(name, x=0, y=0):
    return {"fileName": name, "x": x, "y": y, "width": 8, "height": 8}


class Worlds(ToolTest):
    def build(self, *arguments, **world):
        self.ok("levelc", "-t", "gc", "-o", "out/", *arguments, self.write("game/all.world", world))
        return {name: self.dump("out/" + name) for name in os.listdir("out")}

    def places(self, *arguments, **world):
        return {name: (level["attributes"].get("world_x", 0), level["attributes"].get("world_y", 0))
                for name, level in self.build(*arguments, **world).items()}

    def refused(self, says, **world):
        self.fails("levelc", "-t", "gc", "-o", "out/", self.write("all.world", world), says=says)

    def test_listed_maps_are_as_their_own_files_give_them(self):
        self.write("game/town.tmx", tmx(1))
        self.write("caves/deep.tmx", tmx(2, "../art/rock.png"))
        maps = [listed("town.tmx"), listed("..\\caves/deep.tmx", -64, 24), listed("./town.tmx", 5, 5)]
        self.assertEqual(self.places("-MF", "deps", maps=maps, type="world"),
                         {"town.lvl": (0, 0), "deep.lvl": (-64, 24)})
        self.assertEqual(self.dump("out/deep.lvl")["tilesets"][0]["image"], "../art/rock.png")
        self.assertIn(b"caves/deep.tmx", self.read("deps"))
        self.ok("levelc", "-t", "gc", "-o", "alone.lvl", "game/town.tmx")
        self.assertEqual(self.read("out/town.lvl"), self.read("alone.lvl"))

    def test_patterns(self):
        for name in ("p002-n03.tmx", "p000-n-1.tmx", "p007-n07.tmx", "other.tmx", "p002-n03.tmx~"):
            self.write("game/" + name, tmx(1))
        self.write("game/p001-n01.png", b"\x89PNG")
        pattern = {"regexp": r"(?:p|q)0*(\d+)-n(-?\d+)", "multiplierX": 100, "multiplierY": -10, "offsetX": -5}
        self.assertEqual(self.places(patterns=[pattern], maps=[listed("p007-n07.tmx", 1, 2)]),
                         {"p002-n03.lvl": (195, -30), "p000-n-1.lvl": (-5, 10), "p007-n07.lvl": (1, 2)})

    def test_a_lone_map_keeps_its_name(self):
        self.write("game/a.tmx", tmx(1))
        self.assertEqual(self.places(maps=[listed("a.tmx", 8)]), {"a.lvl": (8, 0)})

    def test_one_level_reads_no_other_map(self):
        self.write("game/a.tmx", tmx(1))
        self.assertEqual(self.places("--level", "a", maps=[listed("gone.tmx"), listed("a.tmx", 8)]), {"a.lvl": (8, 0)})

    def test_properties_reach_every_level(self):
        maps = [listed(self.write("game/" + name, tmx(1))[5:]) for name in ("a.tmx", "b.tmx")]
        levels = self.build(maps=maps, properties=[{"name": "gravity", "type": "int", "value": 9}])
        self.assertEqual([level["settings"] for level in levels.values()], [{"world.gravity": 9}] * 2)

    def test_faults(self):
        self.write("a" * 40 + ".tmx", tmx(1))
        self.refused(["all.world:1:", "gone.tmx"], maps=[listed("gone.tmx")])
        self.refused("'all.world' is not a Tiled map", maps=[listed("all.world")])
        self.refused("has no maps", type="world")
        self.refused("that its patterns match", patterns=[{"regexp": r"(\d)_(\d)"}])
        self.refused("two groups", patterns=[{"regexp": r"(\d)"}])
        self.refused("no regular expression", patterns=[{"regexp": r"(\d"}])
        self.refused("simplify the pattern", patterns=[{"regexp": r"^(a+)+(\d|b)"}])


if __name__ == "__main__":
    main()
