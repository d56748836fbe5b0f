"""Has a console magnify textures, to compare with `texconv --preview-as filtered`."""
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from assets import art
from emulators import HERE, parse, run
from harness import BIN
from PIL import Image

WIDTH, HEIGHT, SIZE = 128, 64, "32x16"


@dataclass
class Scene:
    commands: list
    texels: bytes
    expected: np.ndarray


class Magnified:
    """A subclass names its `console`, and has `make_scenes`, which gives them by name."""

    @classmethod
    def convert(cls, options, output):
        """The file, and the picture that texconv says the console will show."""
        run(BIN / "texconv", "-t", cls.console.target, "--size", SIZE, *options.split(), "-o", output,
            "--preview", "shown.png", "--preview-as", "filtered", "source.png", folder=cls.folder)
        with Image.open(cls.folder / "shown.png") as shown:
            return (cls.folder / output).read_bytes(), np.array(shown.convert("RGBA"), int)[..., :3]

    @classmethod
    def build(cls, folder):
        names = f"{cls.console.target}/replay.c", "filters/main.c", "common/report.c", "common/memory.c"
        cls.console.link(folder, *(HERE / name for name in names), "scenes.c")

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="kiln-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        blocks = art("filters", WIDTH // 4, HEIGHT // 4, opaque=True).repeat(4, 0).repeat(4, 1)
        Image.fromarray(blocks).save(cls.folder / "source.png")
        cls.scenes = cls.make_scenes()
        lines, rows = [f'#include "{HERE}/filters/replay.h"'], []
        for n, scene in enumerate(cls.scenes.values()):
            lines.append(f"static _Alignas(32) uint32_t commands{n}[] = {{{', '.join(map(hex, scene.commands))}}};")
            lines.append(f"static _Alignas(32) const uint8_t texels{n}[] = {{{', '.join(map(str, scene.texels))}}};")
            rows.append(f"{{commands{n}, {len(scene.commands)}, texels{n}, {WIDTH}, {HEIGHT}}}")
        lines.append(f"const scene_t scenes[] = {{{', '.join(rows)}}};\nconst uint32_t scene_count = {len(rows)};\n")
        (cls.folder / "scenes.c").write_text("\n".join(lines))
        drawn = [values[0] for word, *values in parse(cls.console.run(cls.folder, build=cls.build))[""] if word == "drawn"]
        cls.drawn = {name: np.frombuffer(data, np.uint8).reshape(HEIGHT, WIDTH, 3) for name, data in zip(cls.scenes, drawn)}

    def gaps(self, name, expected_of=None):
        return abs(self.drawn[name] - self.scenes[expected_of or name].expected)
