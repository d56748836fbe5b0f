"""Seeing what texconv reads from a picture."""
import numpy as np

import harness
from picture_files import chunk, noise, octets

COLOURS = noise(16, 3, seed=2)
PLTE = chunk(b"PLTE", octets(COLOURS))
CLEAR = [0, 0, 0, 0]


def opaque(rgb):
    rgb = np.asarray(rgb)
    return np.concatenate([rgb, np.full(rgb.shape[:-1] + (1,), 255)], axis=-1)


def visible(pixels):
    pixels = np.asarray(pixels, int).reshape(-1, 4)
    return pixels * (pixels[:, 3:] != 0)


class PictureTest(harness.ToolTest):
    def converted(self, content, form="rgba32", name="in", **options):
        self.write(name, content)
        self.ok("texconv", "-t", "pc", "-f", form, "-Wno-delays-lost", "-o", "out.bin", name, **options)
        return np.frombuffer(self.read("out.bin"), np.uint8)

    def assert_pixels(self, content, expected, **options):
        """The frames, one after another. What lies under full transparency does not count."""
        expected = visible(expected)
        np.testing.assert_array_equal(visible(self.converted(content, **options))[: len(expected)], expected)

    def assert_indices(self, content, expected):
        expected = np.ravel(expected)
        np.testing.assert_array_equal(self.converted(content, "ci8")[: len(expected)], expected)

    def assert_refused(self, content, *says):
        self.fails("texconv", "-t", "pc", "-f", "rgba32", "-o", "out.bin", self.write("in.png", content),
                   says=["in.png", *says], preexec_fn=harness.memory_cap(512))

    def assert_passed_over(self, content, expected, says):
        """The picture gives its pixels, with one warning."""
        said = self.warns("texconv", "-t", "pc", "-f", "rgba32", "-Wno-delays-lost", "-o", "out.bin",
                          self.write("in", content), says=[says, "-Wpicture-flaw"])
        self.assertEqual(said.count("warning:"), 1, said)
        expected = visible(expected)
        np.testing.assert_array_equal(visible(np.frombuffer(self.read("out.bin"), np.uint8))[: len(expected)], expected)
