"""What the tests of textures share."""
import numpy as np
from PIL import Image

from harness import ToolTest

FORMATS = {
    "n64": "rgba32 rgba16 ci8 ci4 ia16 ia8 ia4 i8 i4".split(),
    "gc": "rgba8 rgb565 rgb5a3 ci14 ci8 ci4 cmpr ia8 ia4 i8 i4".split(),
    "pc": "rgba32 ci8 ci4".split(),
}
NATIVE = {"n64": "sprite", "gc": "tpl"}

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BLACK, WHITE, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)
MAGENTA = (255, 0, 255, 255)


def noise(width, height, seed=1, alpha=False):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4))
    if not alpha:
        pixels[..., 3] = 255
    return pixels


def scene(width, height, seed=1):
    """Like a photograph: smooth waves of colour, and grain on the right."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:height, :width]
    light = sum(np.sin(x * a + y * b + 9 * a) for a, b in random.normal(0, 0.12, (6, 2)))
    hue = np.sin(x / 23 + y / 31)
    grain = random.normal(0, 1, (height, width)) * np.where(x > width / 2, 6, 1)
    channels = [base + 22 * light + swing * hue + grain for base, swing in ((140, 40), (120, 5), (100, -35))]
    return np.dstack([*channels, np.full((height, width), 255)]).clip(0, 255).astype(np.int64)


def flat(width, height, colour):
    return np.full((height, width, 4), colour)


def load(path):
    with Image.open(path) as picture:
        return np.array(picture.convert("RGBA"), np.int64)


class TextureTest(ToolTest):
    def picture(self, pixels, name="in.png"):
        Image.fromarray(np.array(pixels, np.uint8), "RGBA").save(name)
        return name

    def indexed(self, indices, colours, name="in.png", **options):
        picture = Image.fromarray(np.array(indices, np.uint8), "P")
        picture.putpalette([channel for colour in colours for channel in colour[:3]])
        picture.save(name, **options)
        return name

    def convert(self, line, *inputs):
        self.ok("texconv", *line.split(), *(inputs or ["in.png"]))

    def shown(self, line, *inputs):
        """Converts to out.tex, and gives the preview."""
        self.convert(f"{line} -o out.tex --preview out.png", *inputs)
        return load("out.png")

    def refuses(self, line, says, status=1, **options):
        return self.fails("texconv", *line.split(), says=says, status=status, **options)

    def assertSame(self, actual, expected):
        np.testing.assert_array_equal(actual, expected)
