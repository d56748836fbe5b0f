#include "content.h"

#include "fail.h"
#include "memory.h"

/* It takes no memory if the pack is linked in, and the entry is not compressed. */
static kiln_file fetch(const kiln_catalogue *catalogue, const char *name) {
    const size_t size = kiln_file_bytes(catalogue, name);
    kiln_file file;
    require(kiln_file_load(&file, catalogue, name, memory_take(size), size), name);
    return file;
}

static kiln_sheet load_sheet(kiln_texture *texture, const kiln_catalogue *catalogue,
                             const char *name) {
    const kiln_file file = fetch(catalogue, name);
    require(kiln_texture_open(texture, file.data, file.size), name);
    return kiln_sheet_of(texture);
}

void content_load(content *loaded, const kiln_catalogue *catalogue) {
    const kiln_file level = fetch(catalogue, "level.lvl");
    require(kiln_level_open(&loaded->level, level.data, level.size), "level.lvl");

    const kiln_file terrain = fetch(catalogue, "island.terrain");
    require(kiln_terrain_open(&loaded->terrain, terrain.data, terrain.size), "island.terrain");

    loaded->tiles = load_sheet(&loaded->tile_texture, catalogue, "tiles.tex");
    loaded->sprites = load_sheet(&loaded->sprite_texture, catalogue, "sprites.tex");
}
