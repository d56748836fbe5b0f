/* Catalogues, bundles and sections. */
#include "../sources/game/entities.h"
#include "kiln_section.h"
#include "program.h"

#ifdef WITH_ZLIB
#include "kiln_inflate.h"
#endif

void *take(size_t size) {
    static uint8_t memory[16 << 20];
    static size_t used;
    used += KILN_ALIGNMENT - (uintptr_t)(memory + used) % KILN_ALIGNMENT;
    CHECK(used + size <= sizeof memory);
    used += size;
    return memory + used - size;
}

uint32_t checksum(const void *bytes, size_t count) {
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < count; i++) {
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    }
    return sum;
}

kiln_bundle load_bundle(const kiln_catalogue *catalogue, uint32_t id) {
    const size_t size = kiln_bundle_bytes(catalogue, id);
    kiln_bundle bundle;
    REQUIRE(kiln_bundle_load(&bundle, catalogue, id, take(size), size));
    return bundle;
}

kiln_file load_entry(const kiln_catalogue *catalogue, const char *name) {
    const size_t size = kiln_file_bytes(catalogue, name);
    kiln_file file;
    REQUIRE(kiln_file_load(&file, catalogue, name, take(size), size));
    return file;
}

static kiln_file read_sample(const char *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "rb");
    CHECK(stream != NULL);
    void *data = take(1 << 16);
    kiln_file file;
    file.size = fread(data, 1, 1 << 16, stream);
    file.data = data;
    fclose(stream);
    REQUIRE(kiln_verify(file.data, file.size));
    return file;
}

static bool read_cartridge(void *context, uint32_t offset, void *buffer, uint32_t size) {
    const kiln_file *pack = (const kiln_file *)context;
    CHECK(offset % 8 == 0 && size % 8 == 0 && (uintptr_t)buffer % KILN_ALIGNMENT == 0);
    CHECK(offset + size <= pack->size);
    memcpy(buffer, (const uint8_t *)pack->data + offset, size);
    return true;
}

static kiln_catalogue open_pack(const char *folder, const char *name) {
    const kiln_file file = read_sample(folder, name);
    kiln_catalogue catalogue;
    REQUIRE(kiln_catalogue_open(&catalogue, file.data, file.size));
    CHECK(catalogue.read == NULL);
    return catalogue;
}

static void show_catalogue(const kiln_catalogue *c) {
    printf("\ncatalogue");
    SHOW(c->info->header.kind == KILN_KIND_CATALOGUE), SHOW(c->info->header.version);
    SHOW(c->info->bundles.count), SHOW(c->info->needs.count), SHOW(c->info->strings.count);
    SHOW(c->info->level_count), SHOW(c->info->ids_hash), SHOW(c->pack.entry_count);
    const kiln_catalogue_record *info = c->info;
    CHECK(info->header.version <= KILN_CATALOGUE_VERSION);
    CHECK(kiln_pack_find(&c->pack, KILN_CATALOGUE_NAME) != NULL);
    CHECK(c->info->ids_hash == GAME_IDS_HASH && c->level_count == GAME_LEVEL_COUNT);
    CHECK(c->bundle_count == GAME_LEVEL_COUNT + GAME_SET_COUNT);
    for (uint32_t id = 0; id < c->bundle_count; id++) {
        const kiln_bundle_record *b = &c->bundles[id];
        CHECK(kiln_catalogue_find(c, kiln_catalogue_text(c, b->name)) == id);
        printf("\n  bundle '%s'", kiln_catalogue_text(c, b->name));
        SHOW(b->world_x), SHOW(b->world_y), SHOW(b->width), SHOW(b->height);
        const kiln_need *needs = kiln_catalogue_needs(c, b);
        for (const kiln_need *n = needs; n < needs + b->needs.count; n++) {
            printf("\n    needs '%s'", kiln_catalogue_text(c, n->name));
            SHOW(n->role), SHOW(n->page_count);
        }
    }
    kiln_bundle none;
    CHECK(kiln_catalogue_find(c, "nowhere") == KILN_NO_INDEX && kiln_bundle_bytes(c, 99) == 0);
    CHECK(kiln_bundle_load(&none, c, 99, take(64), 64) == KILN_MISSING);
}

static const kiln_texture *find_texture(void *context, const char *name) {
    const kiln_file file = load_entry((const kiln_catalogue *)context, name);
    kiln_texture *texture = (kiln_texture *)take(sizeof *texture);
    REQUIRE(kiln_texture_open(texture, file.data, file.size));
    return texture;
}

static void show_bundles(kiln_catalogue *catalogue) {
    const kiln_bundle cave = load_bundle(catalogue, GAME_LEVEL_CAVE);
    printf("\ncave");
    SHOW(cave.sprite_set_count), SHOW(cave.texture_count), SHOW(cave.page_count);
    CHECK(cave.textures[0].tile_count != 0 && cave.pages[0].texels != NULL);
    const kiln_file tune = kiln_bundle_file(&cave, "tune.txt");
    const kiln_file notes = load_entry(catalogue, "text/notes");
    printf("\nseen files '%.8s' '%.13s'", (const char *)tune.data, (const char *)notes.data);
    SHOW(tune.size), SHOW(notes.size), SHOW(kiln_bundle_file(&cave, "text/notes").data == NULL);
    show_art(&cave.art);
    show_art(&cave.sprite_sets[0]);
    show_poses(&cave);
    show_tiles(&cave.level);
    show_grid(&cave.art);

    const kiln_file file = load_entry(catalogue, "hills.art");
    const kiln_texture_finder finder = find_texture;
    kiln_art hills;
    REQUIRE(kiln_art_open(&hills, file.data, file.size));
    kiln_page *pages = (kiln_page *)take(hills.page_count * sizeof *pages);
    REQUIRE(kiln_art_bind(&hills, pages, finder, catalogue));
    show_art(&hills);
    show_grid(&hills);

    CHECK(load_bundle(catalogue, GAME_LEVEL_ROOM).art.info == NULL);
    CHECK(load_bundle(catalogue, GAME_SET_COMMON).level.layer_count == 0);
}

static void show_cartridge(const char *folder) {
    kiln_file pack = read_sample(folder, "lz4.pak");
    const kiln_reader reader = read_cartridge;
    const size_t size = kiln_catalogue_bytes(reader, &pack);
    kiln_catalogue catalogue;
    REQUIRE(kiln_catalogue_read(&catalogue, reader, &pack, take(size), size));
    CHECK(catalogue.read == reader && catalogue.read_context == &pack);
    printf("\nlz4.pak, from a cartridge");
    show_frames(&catalogue);
}

/* Prints nothing, since not every CPU's tests have zlib. */
static void check_deflate(const char *folder, const kiln_catalogue *stored) {
    kiln_catalogue catalogue = open_pack(folder, "deflate.pak");
    CHECK(catalogue.bundle_count == stored->bundle_count);
#ifdef WITH_ZLIB
    const kiln_inflater inflater = kiln_inflate;
    catalogue.inflate = inflater;
    catalogue.workspace = take(KILN_INFLATE_WORKSPACE_BYTES);
    catalogue.workspace_size = KILN_INFLATE_WORKSPACE_BYTES;
    const kiln_bundle cave = load_bundle(&catalogue, GAME_LEVEL_CAVE);
    const kiln_file art = kiln_bundle_file(&cave, "cave.art");
    CHECK(memcmp(art.data, load_entry(stored, "cave.art").data, art.size) == 0);
#endif
}

static void show_sections(const void *data, size_t size) {
    kiln_sections all;
    kiln_section s;
    REQUIRE(kiln_sections_open(&all, data, size));
    CHECK(!kiln_section_find(&all, KILN_SECTION_TAG('n', 'o', 'n', 'e'), &s));
    CHECK(kiln_section_find(&all, KILN_SECTION_TAG('n', 'e', 'x', 't'), &s));
    printf("\nsection '%.5s'", s.bytes != NULL ? (const char *)s.bytes : "");
    SHOW(all.header->reserved & KILN_HAS_SECTIONS), SHOW(all.count), SHOW(all.size);
    SHOW(s.words[0]), SHOW(s.words[1]), SHOW(s.word_count), SHOW(s.bytes_offset);
    SHOW(s.byte_count);
    const kiln_section_record *r = all.records;
    SHOW(r->tag), SHOW(r->words_offset), SHOW(r->word_count), SHOW(r->bytes_offset);
    SHOW(r->byte_count);
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : ".";
    check_constants();
    printf("stored.pak");
    kiln_catalogue stored = open_pack(folder, "stored.pak");
    show_catalogue(&stored);
    show_bundles(&stored);
    show_frames(&stored);
    show_corners();
    show_stage(&stored);
    show_terrain(&stored);
    show_cartridge(folder);
    check_deflate(folder, &stored);
    if (kiln_native_order() == KILN_BIG_ENDIAN) {
        printf("\ngx.pak");
        const kiln_catalogue gx = open_pack(folder, "gx.pak");
        show_frames(&gx);
    }

    const kiln_file file = read_sample(folder, "section.pak");
    kiln_pack pack;
    REQUIRE(kiln_pack_open(&pack, file.data, file.size));
    show_sections(file.data, file.size);
    show_sections(file.data, pack.info->index_size);
    printf("\n");
    return EXIT_SUCCESS;
}
