"""terrainc on real maps, and the readers on real pictures, against PIL."""
import numpy as np
from PIL import Image

import harness

MAPS = harness.CORPUS / "terrain"


def pixels(path, mode):
    with Image.open(path) as image:
        return np.array(image.convert(mode), int)


@harness.needs_shared
class RealMaps(harness.ToolTest):
    def compile(self, heights, colours, target="n64", says=None):
        arguments = ["terrainc", "-t", target, "--height", MAPS / heights, "--color", MAPS / colours, "-o", "out.terrain"]
        self.warns(*arguments, says=says) if says else self.ok(*arguments)
        self.run_tool("kilndump", "out.terrain", "--heights", "h.png", "--png", "c.png")
        return pixels("h.png", "L"), pixels("c.png", "RGB")

    def test_the_three_earth_gifs_decode_exactly(self):
        for name, target in [("earth-height.gif", "n64"), ("earth-height-interlaced.gif", "gc"),
                             ("earth-height-optimised.gif", "pc")]:
            heights, colours = self.compile(name, "earth-colour.gif", target)
            np.testing.assert_array_equal(heights, pixels(MAPS / "earth-height.gif", "L"))
            np.testing.assert_array_equal(colours, pixels(MAPS / "earth-colour.gif", "RGB"))
            np.testing.assert_array_equal(pixels("c.png", "P"), pixels(MAPS / "earth-colour.gif", "P"))

    def test_a_height_map_of_half_the_size(self):
        heights, _ = self.compile("earth-height-half.png", "earth-colour.gif", says=["512x512", "1024x1024"])
        with Image.open(MAPS / "earth-height-half.png") as half:
            expected = np.array(half.resize((1024, 1024), Image.BILINEAR))
        self.assertLessEqual(np.abs(heights - expected)[1:-1, 1:-1].max(), 1)  # PIL's edges do not wrap

    def test_a_mesh_height_map_under_a_jpeg(self):
        heights, colours = self.compile("ogre-height-513.png", "ogre-colour-512.jpg", says=["513x513", "512x512"])
        np.testing.assert_array_equal(heights, pixels(MAPS / "ogre-height-513.png", "L")[:512, :512])
        with Image.open(MAPS / "ogre-colour-512.jpg") as source:
            median_cut = np.array(source.quantize(256).convert("RGB"), int)
        original = pixels(MAPS / "ogre-colour-512.jpg", "RGB")
        self.assertLess(np.square(colours - original).mean(), np.square(median_cut - original).mean())

    def test_every_png_reads_as_in_pil(self):
        paths = [*harness.CORPUS.glob("pictures/*.png"), *harness.CORPUS.glob("sprites/*.png")]
        self.assertGreaterEqual(len(paths), 12)
        for path in paths:
            self.ok("texconv", "-t", "pc", "-f", "rgba32", "-o", "out.bin", path)
            expected = pixels(path, "RGBA").reshape(-1, 4)
            ours = np.frombuffer(self.read("out.bin"), np.uint8).reshape(-1, 4)[: len(expected)]
            np.testing.assert_array_equal(ours * (ours[:, 3:] != 0), expected * (expected[:, 3:] != 0))


if __name__ == "__main__":
    harness.main()
