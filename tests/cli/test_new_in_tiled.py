"""The map that `kiln new` writes, in Tiled itself."""
from harness import main
from starter import StarterTest, differences, picture
from tiled_maps import needs_rasterizer


@needs_rasterizer
class InTiled(StarterTest):
    def test_tiled_draws_it_alike(self):
        self.new_game("fox")
        self.ok("kiln", "build", "-t", "pc", "-o", "bare.pak", "assets/valley.tmx")  # with no types, entities show nothing
        self.ok("kiln", "show", "bare.pak", "--png", "ours.png")
        # Not through rasterize(): in detaching templates, Tiled 1.8 forgets that an image repeats.
        self.shell("QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing --hide-layer things assets/valley.tmx theirs.png")
        self.assertEqual(differences(picture("ours.png"), picture("theirs.png")[:240, :960]), 0)


if __name__ == "__main__":
    main()
