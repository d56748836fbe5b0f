#include "content.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "assets.h"
#include "kiln_decode.h"
#include "kiln_unpack.h"
#include "memory.h"

static void require(kiln_status status, const char *name) {
    if (status != KILN_OK) {
        fprintf(stderr, "game: %s: %s\n", name, kiln_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* In place, unless the entry is compressed. */
static const void *fetch(const kiln_pack *pack, const char *name, size_t *size) {
    const kiln_pack_entry *entry = kiln_pack_find(pack, name);
    if (entry == NULL) {
        fprintf(stderr, "game: %s is not in the pack\n", name);
        exit(EXIT_FAILURE);
    }
    *size = entry->size;
    if (entry->method == KILN_STORED) {
        return kiln_pack_data(pack, entry);
    }
    void *buffer = memory_take(entry->size);
    require(kiln_unpack(entry, kiln_pack_data(pack, entry), buffer, entry->size), name);
    return buffer;
}

/* A console hands kiln_texels() to its hardware. This game draws in software, so it decodes. */
static kiln_sheet load_sheet(const kiln_pack *pack, const char *name) {
    size_t size = 0;
    const void *file = fetch(pack, name, &size);
    kiln_texture texture;
    require(kiln_texture_open(&texture, file, size), name);

    const size_t tile_size = (size_t)texture.width * texture.height * 4;
    uint8_t *rgba = memory_take(tile_size * texture.tile_count);
    for (uint32_t tile = 0; tile < texture.tile_count; tile++) {
        kiln_decode(&texture, tile, 0, rgba + tile * tile_size, tile_size);
    }
    printf("%s: %" PRIu32 " tiles of %" PRIu32 "x%" PRIu32 ", %" PRIu32 " bytes each\n", name,
           texture.tile_count, texture.width, texture.height, texture.info->tile_bytes);
    return (kiln_sheet){
        .tile_count = texture.tile_count,
        .tile_width = texture.width,
        .tile_height = texture.height,
        .upload_bytes = texture.info->tile_bytes + texture.info->palette_bytes,
        .rgba = rgba,
    };
}

void content_load(content *loaded) {
    kiln_pack pack;
    require(kiln_pack_open(&pack, assets_pak, sizeof assets_pak), "the pack");

    size_t size = 0;
    const void *file = fetch(&pack, "level.lvl", &size);
    require(kiln_level_open(&loaded->level, file, size), "level.lvl");
    printf("level.lvl: %" PRIu32 " layers, %" PRIu32 " entities\n", loaded->level.layer_count,
           loaded->level.entity_count);

    file = fetch(&pack, "island.terrain", &size);
    require(kiln_terrain_open(&loaded->terrain, file, size), "island.terrain");
    printf("island.terrain: %" PRIu32 "x%" PRIu32 "\n", loaded->terrain.width,
           loaded->terrain.height);

    loaded->tiles = load_sheet(&pack, "tiles.tex");
    loaded->sprites = load_sheet(&pack, "sprites.tex");
}
