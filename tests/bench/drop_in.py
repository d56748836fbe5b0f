#!/usr/bin/python3
"""Converts other projects' pictures with the SDKs' tools and with `texconv --as`, and compares.

    tests/bench/drop_in.py [-v] [--make NAME=VALUE] FOLDER...

Under each folder it takes every mksprite command that `make -n` prints, and every .scf script.
Needs a libdragon of sprite version 4 in N64_INST, gxtexconv on PATH, and the referee in ../shared.
It writes nothing in the folders, and fails if a layout differs or a picture is worse.
"""
import argparse
import os
import re
import resource
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

import harness
import layouts

# Enough of libdragon's n64.mk for `make -n` to reach the sprites.
N64_MK = "N64_MKSPRITE = mksprite\n.DEFAULT: ;\n"
N64_INTENSITIES, GX_INTENSITIES = (16, 17), (0, 1)  # I4 and I8
HAS_DETAIL, IS_SHQ = 0x10, 0x40
COLUMNS = ("found", "converted", "refused", "same layout", "other layout", "IHQ", "IHQ turned",
           "better", "equal", "worse")


def is_ihq(sprite: bytes) -> bool:
    """Its detail texture is twice as large as level 0 one way, and four times the other."""
    width, height = struct.unpack_from(">HH", sprite)
    return struct.unpack_from(">HH", layouts.extension(sprite), 56) in ((2 * width, 4 * height), (4 * width, 2 * height))


def peer(name: str) -> str:
    sdk = os.environ.get("N64_INST") if name == "mksprite" else None
    path = shutil.which(name, path=sdk and f"{sdk}/bin")
    if path is None or Path(path).resolve().name == "texconv":
        sys.exit(f"the SDK's own {name} is not in N64_INST or first on PATH")
    return path


def mksprite_commands(folder: Path, scratch: Path, variables: list[str]):
    """Each command's folder and arguments."""
    (scratch / "include").mkdir(exist_ok=True)
    (scratch / "include" / "n64.mk").write_text(N64_MK)
    for name in ("t3d.mk", "include/t3d.mk"):
        (scratch / name).touch()
    for makefile in sorted(folder.rglob("Makefile")):
        text = makefile.read_text(errors="replace")
        if "mksprite" not in text.lower():
            continue
        # The default goal, and then the sprites that it may not need.
        printed = "".join(
            subprocess.run(["make", "-nkB", f"N64_INST={scratch}", f"T3D_INST={scratch}", *variables, *goals], cwd=makefile.parent,
                           capture_output=True, text=True).stdout
            for goals in ([], re.findall(r"(?<!\S)\w[\w./-]*\.sprite\b", text)))
        for command in dict.fromkeys(re.findall(r"^\s*\S*mksprite (.*)$", printed, re.MULTILINE)):
            yield makefile.parent, shlex.split(command)


class Comparison:
    def __init__(self, scratch: Path, verbose: bool):
        self.scratch, self.verbose = scratch, verbose
        self.referee = harness.referee()
        self.counts, self.seconds, self.bytes, self.gains = Counter(), Counter(), Counter(), []

    def run_both(self, label, tool, arguments_for, cwd, is_counted=True, is_timed=True):
        """The folders that the peer and texconv wrote in, or None if either failed."""
        commands = {"theirs": [peer(tool)], "ours": [harness.BIN / "texconv", "--as", tool]}
        results = {}
        for side, command in commands.items():
            shutil.rmtree(self.scratch / side, ignore_errors=True)
            (self.scratch / side).mkdir()
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            results[side] = subprocess.run([*command, *arguments_for(self.scratch / side)], cwd=cwd,
                                           capture_output=True, text=True)
            if is_timed:
                self.seconds[side] += sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        if is_counted:
            print(results["ours"].stderr, end="")
            self.counts["found"] += 1
            self.counts["refused" if results["ours"].returncode else "converted"] += 1
        if results["theirs"].returncode:
            print(f"{label}: {tool} failed: {results['theirs'].stderr.strip()}")
        failed = any(result.returncode for result in results.values())
        return None if failed else [self.scratch / side for side in commands]

    def judge_layout(self, label, theirs, ours):
        self.counts["same layout" if theirs == ours else "other layout"] += 1
        if theirs != ours:
            print(f"{label}: the layouts differ\n  theirs {theirs}\n  ours   {ours}")

    def judge_picture(self, label, source_path, pictures, is_intensity):
        source = self.referee.read_picture(source_path)
        if any(picture.shape != source.shape for picture in pictures):
            print(f"{label}: resized, so its picture is not judged")
            return
        if is_intensity:
            # Their alpha repeats their grey, and would count it twice.
            for picture in (source, *pictures):
                picture[..., 3] = 255
        theirs, ours = (self.referee.psnr(source, picture) for picture in pictures)
        verdict = "better" if ours > theirs else "equal" if ours == theirs else "worse"
        self.counts[verdict] += 1
        if np.isfinite([theirs, ours]).all():
            self.gains.append(ours - theirs)
        if self.verbose or verdict == "worse":
            print(f"{label}: {verdict}, {ours:.2f} dB against {theirs:.2f}")

    def picture_of(self, sprite):
        """The referee reads one plane, so kilndump, which emulators confirm, draws IHQ and SHQ of both tools."""
        if layouts.extension(sprite)[65] & (HAS_DETAIL | IS_SHQ):
            (self.scratch / "a.sprite").write_bytes(sprite)
            subprocess.run([harness.BIN / "kilndump", "a.sprite", "--png", "a.png"], cwd=self.scratch, check=True,
                           capture_output=True)
            return self.referee.read_picture(self.scratch / "a.png")
        return self.referee.read_sprite(sprite)

    def sprite(self, cwd: Path, arguments: list[str]):
        is_old_form = arguments[0] in ("16", "32")
        source = cwd / arguments[-2 if is_old_form else -1]
        label = f"{cwd}: {shlex.join(arguments)}"

        def sprites(*more, **options):
            def arguments_for(out):
                rest = [out / f"{source.stem}.sprite"] if is_old_form else [*more, "-o", out, arguments[-1]]
                return [*arguments[:-1], *rest]

            folders = self.run_both(label, "mksprite", arguments_for, cwd, **options)
            return folders and [(folder / f"{source.stem}.sprite").read_bytes() for folder in folders]

        # At levels 2 and 3 both run the same compressor, which takes nearly all the time.
        is_quick = not re.search(r"(-c|--compress) [23]", " ".join(arguments))
        as_built = sprites(is_timed=is_quick)
        files = as_built and sprites("-c", "0", is_counted=False, is_timed=False)
        if not files:
            return
        wrappers = [layouts.wrapper_layout(file) for file in as_built]
        self.bytes.update(theirs=len(as_built[0]), ours=len(as_built[1]))
        pictures = [self.picture_of(file) for file in files]
        formats = tuple(file[5] & 0x1F for file in files)
        if all(map(is_ihq, files)):
            # Each tool searches for the blend, and for which side of the colour plane is the quarter.
            self.counts["IHQ"] += 1
            self.counts["IHQ turned"] += files[0][:4] != files[1][:4]
            self.judge_layout(label, *[(wrapper and wrapper[0], layouts.extension(file)[56:61])
                                       for wrapper, file in zip(wrappers, files)])
        else:
            self.judge_layout(label, *zip(wrappers, map(layouts.sprite_layout, files)))
        self.judge_picture(label, source, pictures, formats[1] in N64_INTENSITIES)

    def script(self, path: Path):
        folders = self.run_both(
            path, "gxtexconv", lambda out: ["-s", path, "-d", out / "a.d", "-o", out / "a.tpl"], None)
        if folders is None:
            return
        files = [(folder / "a.tpl").read_bytes() for folder in folders]
        headers = [(folder / "a.h").read_text() for folder in folders]
        inputs = [layouts.prerequisites((folder / "a.d").read_text()) for folder in folders]
        self.judge_layout(path, *zip(map(layouts.tpl_layout, files), headers, inputs))
        entries = re.findall(r'^\s*<[^>]*filepath\s*=\s*("[^"]*"|\S+)', path.read_text(), re.M | re.I)
        for index, name in enumerate(entries):
            (image,) = struct.unpack_from(">I", files[1], 12 + 8 * index)
            self.judge_picture(f"{path} {name}", path.parent / name.strip('"'),
                               [self.referee.read_tpl(file, index) for file in files],
                               files[1][image + 7] in GX_INTENSITIES)

    def row(self, name):
        gain = f"{np.median(self.gains):.2f}" if self.gains else "-"
        size = f"{self.bytes['ours'] / self.bytes['theirs']:.1%}" if self.bytes else "-"
        return [name, *(self.counts[column] for column in COLUMNS), gain, size,
                *(round(self.seconds[side] * 1000) for side in ("ours", "theirs"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-v", "--verbose", action="store_true", help="print every picture's PSNR")
    parser.add_argument("--make", action="append", default=[], help="a variable for the Makefiles")
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    heading = ["folder", *COLUMNS, "median gain, dB", "bytes", "texconv, CPU ms", "peer, CPU ms"]
    rows, faults = [heading, ["---"] * len(heading)], 0
    with tempfile.TemporaryDirectory() as scratch:
        for folder in options.folders:
            comparison = Comparison(Path(scratch), options.verbose)
            for cwd, arguments in mksprite_commands(folder.resolve(), Path(scratch), options.make):
                comparison.sprite(cwd, arguments)
            for script in sorted(folder.resolve().rglob("*.scf")):
                comparison.script(script)
            rows.append(comparison.row(folder))
            faults += comparison.counts["worse"] + comparison.counts["other layout"]
    for row in rows:
        print("|", " | ".join(map(str, row)), "|")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
