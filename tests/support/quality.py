"""The corpus's table of picture quality, and how a texture is scored against a row of it.

Scores are PSNR in dB by the independent referee, rounded to hundredths as the table's are.
"""
import csv
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import harness

TABLE = harness.CORPUS / "pictures.tsv"
TILE = 64

# The most by which default effort may trail the best known result, as a mean over the pictures.
DEFAULT_GAP_DB = {"ci4": 0.2, "ci8": 0.4, "cmpr": 0.15, "rgba16": 0, "rgb565": 0}


@dataclass(frozen=True)
class Row:
    picture: str
    target: str
    format: str
    palettes: int
    sdk_tool: float
    best_peer: float
    best_known: float

    @property
    def mode(self) -> str:
        name = f"{'N64' if self.target == 'n64' else 'GX'} {self.format.upper()}"
        return f"{name}, {self.palettes} palettes" if self.palettes > 1 else name

    @property
    def source(self) -> Path:
        return harness.CORPUS / "pictures" / f"{self.picture}.png"

    def output(self, folder: Path) -> Path:
        """Only Kiln's own container can say which palette a tile uses."""
        if self.palettes > 1:
            return folder / "out.tex"
        return folder / ("out.sprite" if self.target == "n64" else "out.tpl")

    def arguments(self, folder: Path) -> list[str]:
        flags = ["-t", self.target, "-f", self.format]
        if self.palettes > 1:
            flags += ["--tile", f"{TILE}x{TILE}", "--palettes", str(self.palettes)]
        return [*flags, "-o", str(self.output(folder)), str(self.source)]

    def score(self, folder: Path) -> float:
        """Judges what texconv wrote when it was given arguments()."""
        referee = harness.referee()
        source = referee.read_picture(self.source)
        if self.palettes > 1:
            shown = read_ci4_tiles(self.output(folder).read_bytes(), self.palettes, source.shape[1])
        else:
            shown = referee.read_texture(self.output(folder))
        return round(float(referee.psnr(source, shown)), 2)


Scores = dict[Row, float]


def read_ci4_tiles(data: bytes, most_palettes: int, width: int) -> np.ndarray:
    """Decodes an N64 CI4 .tex from its specification and the referee's functions alone."""
    referee = harness.referee()
    _, tile_count, level_count, tile_bytes, texels_at = struct.unpack_from(">5I", data, 24)
    _, palette_count, palette_bytes, _, palettes_at = struct.unpack_from(">5I", data, 44)
    if palette_count > most_palettes:
        raise ValueError(f"{palette_count} palettes, where {most_palettes} were allowed")
    palettes = [
        referee.rgba5551(referee.texels(data[palettes_at + index * palette_bytes :], 16, 16))
        for index in range(palette_count)
    ]
    tiles = []
    for index in range(tile_count):
        (palette,) = struct.unpack_from(">I", data, 84 + 36 * level_count + 8 * index)
        indices = referee.texels(data[texels_at + index * tile_bytes :], 4, TILE * TILE)
        tiles.append(palettes[palette][indices])
    return referee.join_blocks(np.stack(tiles), width // TILE, TILE, TILE)


def read_rows() -> list[Row]:
    with TABLE.open(newline="") as file:
        return [
            Row(
                picture=row["picture"],
                target=row["target"],
                format=row["format"],
                palettes=int(row["palettes"]),
                sdk_tool=float(row["sdk_tool_db"]),
                best_peer=float(row["best_peer_db"]),
                best_known=float(row["best_known_db"]),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def pictures() -> list[Path]:
    return sorted({row.source for row in read_rows()})


def by_mode(rows: Sequence[Row]) -> dict[str, list[Row]]:
    return {row.mode: [other for other in rows if other.mode == row.mode] for row in rows}


def mean_gap(rows: Sequence[Row], scores: Scores) -> float:
    """Summed in whole hundredths, so that a gap of nothing is exactly 0."""
    return sum(round(100 * (row.best_known - scores[row])) for row in rows) / (100 * len(rows))
