"""The tutorial, the page on existing projects and the SDL2 game, followed word for word. tests/sdk does so with the SDKs."""
import json
import re
import shutil
from pathlib import Path

from harness import ROOT, TESTDATA, main
from PIL import Image
from projects import speckled
from starter import STARTER, StarterTest, differences, picture


class Tutorial(StarterTest):
    def test_it_ends_in_the_pictures_that_it_shows(self):
        self.follow(ROOT / "docs/tutorial.md")
        for name in ("start.bmp", "bridge.bmp", "mushroom.bmp", "shown.png"):
            with self.subTest(name):
                self.assertEqual(differences(picture(name), picture(ROOT / f"docs/tutorial/{Path(name).stem}.png")), 0)

        valley = Path("assets/valley.tmx")
        valley.write_text(valley.read_text().replace("mushroom", "mushrom"))
        self.assertRegex(self.shell("make", fails=True), r"valley.tmx:117:.*'mushrom'.*'mushroom'")


class ExistingProject(StarterTest):
    def bring_over(self, level):
        self.write("old-project/drafts/notes.txt", "not for the game")
        self.follow(ROOT / "docs/existing-project.md")
        view = picture("view.bmp")
        self.assertEqual(differences(view, self.shown("build/pc/game.pak", 50, 25, 300, "--level", level)), 0)
        self.assertGreater(len(set(view[..., 1].flat)), 3)
        self.ok("kiln", "build", "-t", "n64", "-o", "fitted.pak", "assets")
        self.assertNotIn("drafts", json.dumps(self.dump("fitted.pak")))

    def header_with(self, settings):
        Path("assets/kiln.json").write_text(json.dumps(settings))
        self.shell("make")
        return Path("build/pc/game.h").read_text()

    def test_from_tiled(self):
        shutil.copytree(STARTER / "assets", "old-project", ignore=shutil.ignore_patterns("kiln.json"))
        types = [{"type": "class", "name": name, "useAs": ["object"], "members": []} for name in ("hero", "ember", "slime")]
        self.write("old-project/valley.tiled-project", {"propertyTypes": types})
        self.bring_over("valley")
        self.assertIn("KILN_ENTITY_SLIME", self.header_with({}))

    def test_from_ldtk(self):
        project = json.loads((TESTDATA / "v1/sources/stacked.ldtk").read_text())
        (garden,) = project["levels"]
        tiles = [{"px": [8 * x, 8 * y], "t": (x + y * y) % 4, "f": x % 4, "a": 1} for y in range(40) for x in range(50)]
        garden.update(pxWid=400, pxHei=320, fieldInstances=[])
        garden["layerInstances"][0].update({"__cWid": 50, "__cHei": 40, "gridTiles": tiles})
        project["levels"].append({**garden, "identifier": "Orchard", "worldX": 400})
        project["defs"]["entities"] = [{"identifier": "Chest", "uid": 3, "width": 8, "height": 8, "fieldDefs": []}]
        self.write("old-project/world.ldtk", project)
        Image.fromarray(speckled(16, 16, 12, seed=1)).save("old-project/leaves.png")
        self.bring_over("Garden")
        self.assertEqual(differences(self.play("right 200 jump 0"), self.shown("build/pc/game.pak", 0, 0, 0, "--level", "Orchard")), 0)
        self.assertIn("KILN_ENTITY_CHEST", self.header_with({}))

    def test_from_weltmeister(self):
        shutil.copytree(ROOT / "docs/example/assets", "old-project/assets")
        level = json.loads(self.read("old-project/assets/level.json"))
        level["maps"] = [layer for layer in level["maps"] if layer["name"] in ("floor", "walls")]
        for layer in level["maps"]:  # the corner that the page looks at is empty
            layer["data"] = [row[7:] + row[:7] for row in layer["data"]]
        self.write("old-project/assets/level.json", level)
        shutil.copytree(ROOT / "docs/example/src/entities", "biolab/src")
        self.bring_over("level")
        self.assertIn("KILN_ENTITY_PLAYER", self.header_with({"entities": "../../biolab/src"}))


class Ports(StarterTest):
    def test_the_sdl2_game_follows_its_assets_and_takes_deflate(self):
        page = (ROOT / "docs/ports.md").read_text()
        makefile, program, deflate = (re.search(rf"^```{language}\n(.*?)^```", page[page.index(heading):], re.M | re.S)[1] for
                                      language, heading in (("make", "## SDL2"), ("c", "## SDL2"), ("c", "### Deflate packs")))
        shutil.copytree(STARTER / "assets", "assets", ignore=shutil.ignore_patterns("kiln.json"))
        Path("assets/valley.tmx").rename("assets/cave.tmx")
        self.ok("kiln", "sources", "kiln")
        self.write("Makefile", makefile.replace("$(shell pkg-config --variable=ports kiln)", "kiln/lib/ports/ports.mk"))
        self.write("main.c", program.replace("!SDL_QuitRequested()", "SDL_GetTicks() < 100"))
        self.shell("make && ./game && make -q")

        earlier = self.read("game.pak")
        Image.new("RGB", (32, 240), (1, 2, 3)).save("assets/scenery/sky.png")
        self.shell("make")
        self.assertNotEqual(self.read("game.pak"), earlier)

        self.write("assets/kiln.json", {"compress": "deflate"})
        self.assertIn("unsupported", self.shell("make && ./game", fails=True))
        loading = "status = kiln_sdl_load"
        self.write("main.c", '#include "kiln_inflate.h"\n' + self.read("main.c").decode().replace(loading, deflate + loading))
        self.shell("cc -o game main.c build/kiln/*.o kiln/lib/runtime/zlib/kiln_inflate.c -lz $(sdl2-config --cflags --libs) "
                   "-Ikiln/formats -Ikiln/lib/{runtime,runtime/zlib,view,ports/sdl2} && ./game")


if __name__ == "__main__":
    main()
