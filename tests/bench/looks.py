#!/usr/bin/python3
"""Measures texconv's --shrink and --dither beside its peers, and prints Markdown tables.

    tests/bench/looks.py [--also PICTURE]... [shrink] [dither] [time]

The peers (mksprite, gxtexconv, pngquant) and the judges (butteraugli_main, ssimulacra_main) are
taken from PATH; what needs a missing one is reported as not measured. Each picture is cut to its
top-left 256x256 and made opaque. Exits with 1 if a target is missed.
"""
import argparse
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
from PIL import Image

sys.dont_write_bytecode = True

from textures import Target, harness, print_table, quality, run, texconv, write_mosaic

SIDE = 256
JUDGES = ("butteraugli_main", "ssimulacra_main")
# Pictures of the corpus that played no part in choosing the methods' constants.
UNTUNED = (
    "terrain/ogre-colour-512.jpg",
    "terrain/earth-colour.gif",
    "sprites/crawl-walls-32.png",
    "aseprite/blend_softlight.png",
)
LEAST_SAVINGS = {"ci4": 35, "ci8": 45, "cmpr": 38}
# The most butteraugli for joint dither, and the SSIMULACRA of version 1.0's diffuse.
JOINT_LIMITS = {"ci4": (2.9, 0.1319), "ci8": (0.8, 0.0462), "rgba16": (0.6, 0.0305)}
MOST_SECONDS = 0.3
MOST_GROWTH = 20  # for 16 times the texels
TIMED = (
    "-t n64 -f ci4 --shrink 44",
    "-t n64 -f ci8 --shrink 44",
    "-t gc -f cmpr --shrink 44",
    "-t n64 -f ci4 --dither joint",
    "-t n64 -f ci8 --dither joint",
    "-t n64 -f rgba16 --dither joint",
)

Groups = dict[str, list[Path]]


@dataclass(frozen=True)
class Result:
    size: int
    psnr: float
    butteraugli: float
    ssimulacra: float
    amount: int = 0


def last_number(*command: str | Path) -> float:
    return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def judge(source: Path, shown: np.ndarray, size: int = 0, amount: int = 0) -> Result:
    referee = harness.referee()
    path = source.with_name("shown.png")
    Image.fromarray(shown[..., :3].astype(np.uint8)).save(path, compress_level=1)
    return Result(
        size,
        referee.psnr(referee.read_picture(source), shown),
        last_number(JUDGES[0], source, path, "--pnorm", "3"),
        last_number(JUDGES[1], source, path),
        amount,
    )


def judge_file(source: Path, name: str, size: int = 0, amount: int = 0) -> Result:
    return judge(source, harness.referee().read_texture(source.with_name(name)), size, amount)


def deflated(path: Path) -> int:
    return len(zlib.compress(path.read_bytes(), 9))


def sdk_result(source: Path, name: str) -> Result:
    if name == "cmpr":
        run(["gxtexconv", "-i", source.name, "-o", "peer.tpl", "colfmt=14"], source.parent)
        return judge_file(source, "peer.tpl", deflated(source.with_name("peer.tpl")))
    sprite = source.with_suffix(".sprite")
    run(["mksprite", "-c", "1", "-f", name.upper(), "-o", ".", source.name], source.parent)
    size = sprite.stat().st_size
    run(["mksprite", "-c", "0", "-f", name.upper(), "-o", ".", source.name], source.parent)
    return judge_file(source, sprite.name, size)


def shrunk(source: Path, name: str, amount: int) -> Result:
    folder = source.parent
    if name == "cmpr":
        run(texconv(f"-t gc -f cmpr --shrink {amount} -o out.tpl", source.name), folder)
        return judge_file(source, "out.tpl", deflated(folder / "out.tpl"), amount)
    # The referee reads only uncompressed sprites, and tests hold the preview to it.
    flags = f"-t n64 -f {name} --shrink {amount} --compress lz4 --preview out.png -o out.sprite"
    run(texconv(flags, source.name), folder)
    shown = harness.referee().read_picture(folder / "out.png")
    return judge(source, shown, (folder / "out.sprite").stat().st_size, amount)


def level_with(source: Path, name: str, peer: Result) -> Result:
    """The greatest amount, by halving, that is no worse than the peer; or else no shrinking."""
    best, too_much = shrunk(source, name, 0), 101
    while too_much - best.amount > 1:
        result = shrunk(source, name, (best.amount + too_much) // 2)
        if result.psnr >= peer.psnr and result.butteraugli <= peer.butteraugli:
            best = result
        else:
            too_much = result.amount
    return best


def means(results: Sequence[Result], field: str, digits: int) -> str:
    return f"{mean(getattr(result, field) for result in results):,.{digits}f}"


def measure_shrink(groups: Groups) -> list[Target]:
    table, targets = [], []
    for name, least in LEAST_SAVINGS.items():
        peer = "gxtexconv" if name == "cmpr" else "mksprite"
        claim = f"{name.upper()}: {least}% fewer bytes than {peer}, and no worse"
        if missing := [tool for tool in (peer, *JUDGES) if shutil.which(tool) is None]:
            targets.append(Target(claim, f"{missing[0]} is not on PATH", None))
            continue
        for group, sources in groups.items():
            theirs = [sdk_result(source, name) for source in sources]
            ours = [level_with(source, name, result) for source, result in zip(sources, theirs)]
            saving = 100 - 100 * sum(r.size for r in ours) / sum(r.size for r in theirs)
            amounts = [result.amount for result in ours]
            fields = ("size", 0), ("psnr", 2), ("butteraugli", 2), ("ssimulacra", 3)
            pairs = [f"{means(theirs, *field)}, {means(ours, *field)}" for field in fields]
            table.append([name.upper(), group, f"{min(amounts)} to {max(amounts)}", f"{saving:.1f}%", *pairs])
            if group == "Corpus":
                targets.append(Target(claim, f"{saving:.1f}%", saving >= least))
    heads = ["Bytes", "PSNR", "Butteraugli", "SSIMULACRA"]
    print_table(["Format", "Pictures", "N", "Saved", *(f"{head}: SDK, ours" for head in heads)], table)
    return targets


def dithered(source: Path, name: str, method: str) -> Result:
    run(texconv(f"-t n64 -f {name} --dither {method} -o out.sprite", source.name), source.parent)
    return judge_file(source, "out.sprite")


def pngquant(source: Path, name: str) -> Result:
    """With five bits a channel, as the console has."""
    colours = "16" if name == "ci4" else "256"
    run(["pngquant", "--speed", "1", "--posterize", "3", "-f", "-o", "peer.png", colours, source.name], source.parent)
    return judge(source, harness.referee().read_picture(source.with_name("peer.png")))


def measure_dither(groups: Groups) -> list[Target]:
    if missing := [tool for tool in JUDGES if shutil.which(tool) is None]:
        return [Target("Dither", f"{missing[0]} is not on PATH", None)]
    table, targets = [], []
    methods = ("pngquant", "none", "diffuse", "joint")
    for name, limits in JOINT_LIMITS.items():
        for group, sources in groups.items():
            results = {method: [dithered(source, name, method) for source in sources] for method in methods[1:]}
            if name != "rgba16" and shutil.which("pngquant") is not None:
                results["pngquant"] = [pngquant(source, name) for source in sources]
            scores = {
                method: (mean(r.butteraugli for r in own), mean(r.ssimulacra for r in own))
                for method, own in results.items()
            }
            cells = {method: f"{score[0]:.2f}, {score[1]:.3f}" for method, score in scores.items()}
            table.append([name.upper(), group, *(cells.get(method, "") for method in methods)])
            if group != "Corpus":
                continue
            met = all(score <= limit for score, limit in zip(scores["joint"], limits))
            targets.append(Target(f"{name.upper()}: joint at most {limits[0]}, {limits[1]}", cells["joint"], met))
            for rival in methods[name == "rgba16" : 2]:
                claim = f"{name.upper()}: diffuse ahead of {rival} by butteraugli"
                if rival in scores:
                    found = f"{scores['diffuse'][0]:.2f} against {scores[rival][0]:.2f}"
                    targets.append(Target(claim, found, scores["diffuse"][0] < scores[rival][0]))
                else:
                    targets.append(Target(claim, f"{rival} is not on PATH", None))
    print_table(["Butteraugli, SSIMULACRA", "Pictures", *methods], table)
    return targets


def measure_time(groups: Groups) -> list[Target]:
    sources = [source for group in groups.values() for source in group]
    folder = sources[0].parent
    write_mosaic(folder / "small.png", SIDE)
    write_mosaic(folder / "large.png", 4 * SIDE)
    table, targets = [], []
    for flags in TIMED:

        def seconds(name: str, runs: int) -> float:
            return min(run(texconv(f"{flags} -j 1 -o out.tex", name), folder).cpu for _ in range(runs))

        times = [seconds(source.name, 2) for source in sources]
        growth = seconds("large.png", 1) / seconds("small.png", 2)
        table.append([f"`{flags}`", f"{mean(times):.2f}", f"{max(times):.2f}", f"{growth:.1f}"])
        claim = f"`{flags}`: at most {MOST_SECONDS} s, and linear"
        met = max(times) <= MOST_SECONDS and growth <= MOST_GROWTH
        targets.append(Target(claim, f"{max(times):.2f} s, {growth:.1f} times", met))
    print_table(["256x256", "Mean CPU, s", "Most", "1024x1024, times as long"], table)
    return targets


PARTS = {"shrink": measure_shrink, "dither": measure_dither, "time": measure_time}


def cut(pictures: Sequence[Path], folder: Path, prefix: str) -> list[Path]:
    paths = [folder / f"{prefix}{index}.png" for index in range(len(pictures))]
    for picture, path in zip(pictures, paths):
        Image.open(picture).convert("RGB").crop((0, 0, SIDE, SIDE)).save(path)
    return paths


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--also", type=Path, action="append", default=[], help="another picture to try")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if not quality.TABLE.is_file():
        parser.error(f"{quality.TABLE} is missing: this benchmark needs the picture corpus")

    targets = []
    with tempfile.TemporaryDirectory() as folder:
        others = [*(harness.CORPUS / name for name in UNTUNED), *options.also]
        groups = {"Corpus": cut(quality.pictures(), Path(folder), "a"), "Others": cut(others, Path(folder), "b")}
        for part in options.parts or PARTS:
            targets += PARTS[part](groups)
    verdicts = {True: "met", False: "**missed**", None: "not measured"}
    print_table(["Target", "Found", "Verdict"], [[t.claim, t.found, verdicts[t.met]] for t in targets])
    return int(any(target.met is False for target in targets))


if __name__ == "__main__":
    sys.exit(main())
