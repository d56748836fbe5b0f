"""Real terrain in a pack."""
from harness import CORPUS, ToolTest, main, needs_shared


@needs_shared
class Earth(ToolTest):
    def test_deflate_beats_the_gifs(self):
        height, colour = CORPUS / "terrain/earth-height.gif", CORPUS / "terrain/earth-colour.gif"
        self.ok("terrainc", "-t", "gc", "--height", height, "--color", colour, "-o", "earth.terrain")
        self.ok("kilnpak", "-t", "gc", "--compress", "deflate", "-o", "earth.pak", "earth.terrain")
        share = len(self.read("earth.pak")) / (height.stat().st_size + colour.stat().st_size)
        print(f"The pack is {share:.1%} of the two GIFs.")
        self.assertLess(share, 0.9)
        self.run_tool("kilndump", "earth.pak", "--extract", "back")
        self.assertTrue(self.read("back/earth.terrain") == self.read("earth.terrain"))


if __name__ == "__main__":
    main()
