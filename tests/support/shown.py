"""Pictures from `kiln show`, and how to compare them with an editor's."""
import json

import numpy as np
from harness import ToolTest
from PIL import Image


def load(name):
    return np.array(Image.open(name).convert("RGBA"))


def premultiplied(picture):
    picture = picture.astype(float)
    picture[..., :3] *= picture[..., 3:] / 255
    return picture


def distance(ours, theirs):
    """For each pixel, the largest difference in a channel that can be seen."""
    return abs(premultiplied(ours) - premultiplied(theirs)).max(axis=2)


class ShowTest(ToolTest):
    def build(self, *inputs, target="pc"):
        self.run_tool("kiln", "build", "-t", target, "-o", "game.pak", *inputs)

    def show(self, *options):
        self.ok("kiln", "show", "game.pak", "--png", "shown.png", *options)
        return load("shown.png")

    def report(self, *options):
        return json.loads(self.run_tool("kiln", "show", "game.pak", "--report", "-", *options).stdout)

    def assert_alike(self, ours, theirs, within=0):
        self.assertEqual(ours.shape, theirs.shape)
        self.assertEqual(np.argwhere(distance(ours, theirs) > within)[:3].tolist(), [], "the first rows and columns that differ")
