"""The Makefile and the program of docs/ports.md, as they are written, against an installed Kiln."""
import os
import re
import shutil
from pathlib import Path
from unittest import mock

import numpy as np
from libdragon import make, needs_libdragon, play  # first, since it finds the others

from emulators import run
from flat_frames import Shot, show
from flat_maps import write_maps
from harness import BUILD, ROOT, ToolTest, main


def first_block(language, after):
    page = (ROOT / "docs/ports.md").read_text()
    return re.search(rf"^```{language}\n(.*?)^```", page[page.index(after):], re.M | re.S)[1]


@needs_libdragon
class Manual(ToolTest):
    def test_the_program_scrolls_along_its_level(self):
        run("cmake", "--install", BUILD, "--prefix", "prefix", folder=self.folder)
        self.write("Makefile", first_block("make", "## Building"))
        self.write("main.c", first_block("c", "## libdragon"))
        for name in ("maps", "assets"):
            os.mkdir(name)
        write_maps(Path("maps"))
        shutil.copy("maps/layers.tmj", "assets/cave.tmj")
        for picture in Path("maps").glob("*.png"):
            shutil.copy(picture, "assets")
        (package_file,) = self.folder.rglob("kiln.pc")
        with mock.patch.dict(os.environ, PATH=f"{self.folder}/prefix/bin:{os.environ['PATH']}", PKG_CONFIG_PATH=str(package_file.parent)):
            make(self.folder)

        frames = play("game.z64", screens=[60, 70]).frames
        views = [show(self.folder / "filesystem/game.pak", Shot("cave", x), (0, 0, 0))[0] >> 3 for x in range(70)]
        inner = np.s_[:, 1:-1]  # MAME's clearing misses the last column
        places = [[x for x, view in enumerate(views) if (view == frames[at] >> 3)[inner].all()] for at in ("60", "70")]
        self.assertEqual(list(map(len, places)), [1, 1])
        self.assertEqual(places[1][0] - places[0][0], 10, "it does not hold 60 frames a second")


if __name__ == "__main__":
    main()
