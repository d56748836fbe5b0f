"""Optional sections, put by hand into 1.0's files: its loader passes them over, and kilndump lists them."""
import json
import re
import struct
import subprocess
import sys
import zlib

import jsonschema

from harness import ROOT, TESTDATA, ToolTest, main

OLD_LOADER = TESTDATA / "loader-1.0"
KINDS = {"level.lvl": "level", "frames.tex": "texture", "island.terrain": "terrain", "lz4.pak": "pack"}
WORDS, BYTES = (7, 0x01020304), b"hello"

# Prints a checksum of all that each open call points at.
PROBE = r"""
#include <stdio.h>
#include <string.h>
#include "kiln_level.h"
#include "kiln_pack.h"
#include "kiln_terrain.h"
#include "kiln_texture.h"

static uint8_t data[1 << 20] __attribute__((aligned(32)));
static uint32_t sum;

static void add(const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) sum = sum * 31 + ((const uint8_t *)bytes)[i];
}

int main(void) {
    const size_t size = fread(data, 1, sizeof data, stdin);
    kiln_level level;
    kiln_texture texture;
    kiln_terrain terrain;
    kiln_pack pack, index;
    if (kiln_verify(data, size) != KILN_OK) return 1;
    if (kiln_level_open(&level, data, size) == KILN_OK) {
        add(level.entities, level.entity_count * sizeof *level.entities);
        add(level.tables[KILN_TABLE_CELLS], level.info->tables[KILN_TABLE_CELLS].count * 2);
        add(level.tables[KILN_TABLE_STRINGS], level.info->tables[KILN_TABLE_STRINGS].count);
    } else if (kiln_texture_open(&texture, data, size) == KILN_OK) {
        add(kiln_texels(&texture, 0, 0), texture.tile_count * texture.info->tile_bytes);
        add(kiln_palette(&texture, 0), texture.info->palette_bytes);
    } else if (kiln_terrain_open(&terrain, data, size) == KILN_OK) {
        add(terrain.heights, terrain.width * terrain.height);
        add(terrain.colours, terrain.width * terrain.height);
    } else if (kiln_pack_open(&pack, data, size) == KILN_OK &&
               kiln_pack_open_index(&index, data, pack.info->index_size) == KILN_OK) {
        for (const kiln_pack_entry *entry = index.entries; entry < index.entries + index.entry_count; entry++) {
            add(kiln_pack_name(&index, entry), strlen(kiln_pack_name(&index, entry)));
            add(data + entry->offset, entry->stored_size);
        }
    }
    printf("%lu", (unsigned long)sum);
    return sum == 0;
}
"""


def with_section(name, order):
    """As formats/kiln_format.h describes it. The new words take 32 bytes, which keeps the alignment."""
    file = bytearray((TESTDATA / "v1" / order / name).read_bytes())
    sign = "<" if order == "little" else ">"

    def word(at):
        return struct.unpack_from(sign + "I", file, at)[0]

    end = word(16)
    places = {
        "level": [24 + 8 * table for table in (7, 8, 9)],
        "texture": [40, 60],
        "terrain": [32, 36, 40],
        "pack": [28] + [32 + 20 * entry + field for entry in range(min(word(24), 99)) for field in (0, 8)],
    }[KINDS[name]]
    for at in [16, 20] + [at for at in places if word(at) != 0]:
        struct.pack_into(sign + "I", file, at, word(at) + 32)
    record = int.from_bytes(b"next", "big"), end, len(WORDS), len(file) + 32, len(BYTES)
    file[end:end] = struct.pack(sign + "8I", *WORDS, *record, 1)
    file += BYTES.ljust(32, b"\0")
    file[7] = 1
    struct.pack_into(sign + "2I", file, 8, len(file), zlib.crc32(file[16:]))
    return bytes(file)


class Sections(ToolTest):
    def test_the_loader_of_1_0_passes_over_them(self):
        sources = [self.write("probe.c", PROBE), *OLD_LOADER.glob("*.c")]
        subprocess.run(["cc", f"-I{OLD_LOADER}", *sources, "-o", "probe"], check=True)
        for name in KINDS:
            with self.subTest(name):
                plain = (TESTDATA / "v1" / sys.byteorder / name).read_bytes()
                self.assertEqual(subprocess.check_output(["./probe"], input=with_section(name, sys.byteorder)),
                                 subprocess.check_output(["./probe"], input=plain))

    def test_kilndump_lists_them_in_either_byte_order(self):
        for name, kind in KINDS.items():
            schema = json.loads((ROOT / f"schemas/kilndump-{kind}.schema.json").read_text())
            for order in ("big", "little"):
                with self.subTest(name=name, order=order):
                    self.assertNotIn("sections", self.dump(TESTDATA / "v1" / order / name))
                    shown = self.dump(self.write(name, with_section(name, order)))
                    self.assertEqual(shown["sections"], [{"tag": "next", "words": 2, "bytes": 5}])
                    jsonschema.validate(shown, schema)
                    self.assertIn(b"\nsection next: 2 words, 5 bytes\n", self.run_tool("kilndump", name).stdout)

    def test_a_newer_texel_format_is_not_called_corrupt(self):
        file = bytearray((TESTDATA / "v1/little/frames.tex").read_bytes())
        struct.pack_into("<I", file, 24, 3 << 5 | 31)
        struct.pack_into("<I", file, 12, zlib.crc32(file[16:]))
        self.fails("kilndump", self.write("x.tex", bytes(file)), says="unsupported; a newer Kiln wrote it")

    def test_the_tools_have_the_version_of_the_header(self):
        numbers = re.findall(r"#define KILN_VERSION_\w+ (\d+)", (ROOT / "formats/kiln_format.h").read_text())
        self.assertEqual(self.run_tool("kilndump", "--version").stdout.decode().split()[-1], ".".join(numbers))


if __name__ == "__main__":
    main()
