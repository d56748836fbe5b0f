"""`kiln build` on real projects, with no settings."""
import gzip
import json
import shutil
import unittest
from pathlib import Path

from harness import CORPUS, main, needs_shared
from projects import TARGETS, ProjectTest

EXAMPLES = Path("/usr/share/doc/tiled/examples")
SAMPLES = CORPUS / "ldtk/samples"
needs_examples = unittest.skipUnless((EXAMPLES / "rpg").is_dir(), "Tiled's examples are not installed")


class Projects(ProjectTest):
    def mean_uploads(self, level):
        self.run_tool("kiln", "show", "game.pak", "--level", level, "--report", "cost.json")
        return json.loads(self.read("cost.json"))["mean"]["uploads"]

    @needs_examples
    def test_tileds_examples(self):
        shutil.copytree(EXAMPLES, "art")
        for path in list(Path("art").rglob("*.gz")):
            path.with_suffix("").write_bytes(gzip.decompress(path.read_bytes()))
            path.unlink()
        for target in TARGETS:
            bundles = self.build(target=target).bundles
            self.assertLessEqual({"sewers", "sewer_automap/sewers", "rule_001", "sandbox"}, set(bundles))

    @needs_examples
    def test_the_island(self):
        pack = self.build(EXAMPLES / "rpg/island.tmx")
        self.assertLessEqual(self.mean_uploads("island"), 8)
        self.assertEqual(pack.formats(), {"ci4"})
        art = sum(pack.entries[name]["size"] for name in pack.needs("island", "art", "texture"))
        self.assertLess(art, 576 * 416 // 2 // 4)

    @needs_shared
    def test_ldtks_platformer(self):
        for level in self.build(SAMPLES / "Typical_2D_platformer_example.ldtk").bundles:
            self.assertLessEqual(self.mean_uploads(level), 5)


if __name__ == "__main__":
    main()
