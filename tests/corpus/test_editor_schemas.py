"""Real editors' projects, each as the schema of its own levels."""
import gzip
import json
import re
import shutil
import unittest
from pathlib import Path

from harness import CORPUS, ToolTest, main, needs_shared

EXAMPLES = Path("/usr/share/doc/tiled/examples")


class OwnSchemas(ToolTest):
    def compile(self, project, level):
        """It must say no more than it does without the schema."""
        shutil.rmtree("out", ignore_errors=True)
        plain = self.run_tool("levelc", "-t", "pc", "-o", "plain/", level)
        typed = self.run_tool("levelc", "-t", "pc", "--entities", project, "--header", "ids.h", "-o", "out/",
                              level)
        self.assertEqual(typed.stderr, plain.stderr)

    @needs_shared
    def test_ldtk_enums_are_the_constants_of_their_names(self):
        checked = 0
        for project in sorted(CORPUS.glob("ldtk/**/*.ldtk")):
            with self.subTest(project.name):
                self.compile(project, project)
                names = re.findall(r"#define KILN_SCHEMA_ENUM_\w+_NAMES (.*)", self.read("ids.h").decode())
                enums = [json.loads(f"[{values}]") for values in names]
                for path in Path("out").iterdir():
                    for typed, plain in zip(self.dump(path)["entities"],
                                            self.dump(f"plain/{path.name}")["entities"], strict=True):
                        for name, value in plain["settings"].items():
                            number = typed["settings"][name]
                            if isinstance(value, str) and number != value:
                                self.assertTrue(any(enum[number:number + 1] == [value] for enum in enums))
                                checked += 1
        self.assertGreater(checked, 0)

    @needs_shared
    def test_a_tiled_project_with_classes(self):
        folder = CORPUS / "tiled/tileson/project-v1.9"
        for level in sorted(folder.glob("maps/*.json")):
            self.compile(folder / "test.tiled-project", level)

    @unittest.skipUnless(EXAMPLES.is_dir(), "Tiled's examples are absent")
    def test_tileds_examples(self):
        shutil.copytree(EXAMPLES, "examples")
        for path in Path("examples").rglob("*.gz"):
            path.with_suffix("").write_bytes(gzip.decompress(path.read_bytes()))
        for level in sorted(Path("examples").rglob("*.tmx")):
            with self.subTest(str(level)):
                self.compile("examples/examples.tiled-project", level)
        self.assertIn("#define KILN_ENTITY_NPC 3", self.read("ids.h").decode())


if __name__ == "__main__":
    main()
