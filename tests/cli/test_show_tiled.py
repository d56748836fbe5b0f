"""`kiln show` against Tiled's own renderer: on random maps of every orientation, and on Tiled's examples."""
import gzip
import os
import re
import shutil
import unittest
from pathlib import Path

import numpy as np
from harness import main
from shown import ShowTest, distance
from tiled_maps import ORIGIN_COLOUR, needs_rasterizer, random_map, rasterize

EXAMPLES = Path("/usr/share/doc/tiled/examples")

# Half a step of five bits, and a little for blending.
ROUNDING = 6

# Objects are stretched and lie between pixels, and where an edge meets a pixel's middle Tiled may round the other way.
STRETCHED_SHARE = 0.08


def ties(path):
    """In a map with turned pictures, a few pixels have their middle on the edge of a texel."""
    return 4 if path.name in ("sandbox.tmx", "test_hexagonal_tile_60x60x30.tmx") else 0


def without_objects(path):
    return re.sub(r"<object [^>]*/>|<object .*?</object>", "", path.read_text(), flags=re.S)


@needs_rasterizer
class AgainstTiled(ShowTest):
    def differing_share(self, path):
        """Tiled draws more than the map's rectangle, so a dot tells where its picture starts."""
        theirs = rasterize(path)
        ((top, left),) = np.argwhere((theirs == ORIGIN_COLOUR).all(axis=2))
        self.build(path)
        ours = self.show("--camera", f"{-left},{-top}", "--size", f"{theirs.shape[1]}x{theirs.shape[0]}")
        return (distance(ours, theirs) > 2).sum() / (theirs[..., 3] != 0).sum()

    def test_random_maps(self):
        for seed in range(int(os.environ.get("KILN_SEEDS", 12))):
            with self.subTest(seed=seed):
                path = random_map(f"map{seed}", seed, turns=False, marked=True)
                self.assertLess(self.differing_share(path), STRETCHED_SHARE)
                path.write_text(without_objects(path))
                self.assertEqual(self.differing_share(path), 0)

    @unittest.skipUnless(EXAMPLES.is_dir(), "Tiled's examples are absent")
    def test_the_examples(self):
        shutil.copytree(EXAMPLES, "examples")
        for packed in Path("examples").rglob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        maps = sorted(Path("examples").rglob("*.tmx"))
        self.assertGreater(len(maps), 20)
        for path in maps:
            with self.subTest(map=str(path)):
                self.build(path)
                exact = self.show()
                for target in ("n64", "gc"):
                    self.build(path, target=target)
                    self.assertLessEqual((distance(self.show(), exact) > ROUNDING).sum(), ties(path))
                path.write_text(without_objects(path))
                self.build(path)
                self.assertLessEqual((distance(self.show(), rasterize(path)) > 2).sum(), ties(path))


if __name__ == "__main__":
    main()
