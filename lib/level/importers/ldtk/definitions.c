/* An LDtk project's definitions, and the tilesets among them. */
#include <stdlib.h>

#include "level/importers/ldtk/ldtk.h"
#include "level/sheets.h"

/* Of a definition, which is searched again for each entity or layer that uses it. */
#define MOST_MEMBERS 256U

static const field_t tileset_fields[] = {
    {"embedAtlas", "built_in", FIELD_TEXT, 0, NULL},
    {0},
};

/* An enum tag or the custom data of one tile. */
typedef struct note {
    uint32_t tile;
    size_t position;
    level_setting_t attribute;
} note_t;

typedef LIST(note_t) note_list_t;

static void index_records(ldtk_t *ldtk, const json_t *records, ldtk_index_t *index) {
    job_t *job = ldtk->job;
    JSON_EACH(record, json_array(job, records)) {
        const json_t *uid = json_require(job, json_object(job, record), "uid");
        if (json_count(record) > MOST_MEMBERS) {
            json_error(job, record, "the definition has more than the limit of %u members",
                       MOST_MEMBERS);
            return;
        }
        map_add(ldtk->arena, &index->positions, json_text(job, uid, ""), index->records.count);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        *LIST_PUSH(ldtk->arena, &index->records) = record;
    }
}

void ldtk_read_definitions(ldtk_t *ldtk, const json_t *definitions) {
    index_records(ldtk, json_member(definitions, "layers"), &ldtk->layer_definitions);
    index_records(ldtk, json_member(definitions, "entities"), &ldtk->entity_definitions);
    index_records(ldtk, json_member(definitions, "tilesets"), &ldtk->tileset_definitions);
    ldtk->tilesets =
        ARENA_NEW(ldtk->arena, ldtk_tileset_t, ldtk->tileset_definitions.records.count);
}

const json_t *ldtk_definition(ldtk_t *ldtk, const ldtk_index_t *index, const json_t *uid) {
    size_t position = 0;
    return map_find(&index->positions, json_text(ldtk->job, uid, ""), &position)
               ? index->records.items[position]
               : NULL;
}

static void add_note(ldtk_t *ldtk, note_list_t *notes, const json_t *tile, const char *name,
                     const json_t *text, uint32_t flags) {
    if (!intake_count(&ldtk->intake, 1, json_place(tile))) {
        return;
    }
    note_t note = {.position = notes->count,
                   .attribute = {.name = name, .flags = flags, .place = json_place(tile)}};
    note.tile = (uint32_t)json_integer(ldtk->job, tile, 0, INT32_MAX, 0);
    note.attribute.value = level_string(json_text(ldtk->job, text, ""));
    *LIST_PUSH(ldtk->arena, notes) = note;
}

static int compare_notes(const void *left, const void *right) {
    const note_t *a = left;
    const note_t *b = right;
    if (a->tile != b->tile) {
        return a->tile < b->tile ? -1 : 1;
    }
    return (a->position > b->position) - (a->position < b->position);
}

static void describe_tiles(ldtk_t *ldtk, const json_t *record, level_tileset_t *tileset) {
    job_t *job = ldtk->job;
    note_list_t notes = {0};
    JSON_EACH(tag, json_array(job, json_member(record, "enumTags"))) {
        const json_t *name = json_member(tag, "enumValueId");
        JSON_EACH(tile, json_array(job, json_member(tag, "tileIds"))) {
            add_note(ldtk, &notes, tile, "tags", name, KILN_TAG_IN_LIST);
        }
    }
    JSON_EACH(custom, json_array(job, json_member(record, "customData"))) {
        add_note(ldtk, &notes, json_require(job, json_object(job, custom), "tileId"), "data",
                 json_member(custom, "data"), 0);
    }
    if (notes.count != 0) {
        qsort(notes.items, notes.count, sizeof *notes.items, compare_notes);
    }
    level_tile_info_t *info = NULL;
    for (size_t i = 0; i < notes.count; i++) {
        if (info == NULL || info->index != notes.items[i].tile) {
            info = LIST_PUSH(ldtk->arena, &tileset->tiles);
            info->index = notes.items[i].tile;
        }
        *LIST_PUSH(ldtk->arena, &info->attributes) = notes.items[i].attribute;
    }
}

static uint32_t read_size(job_t *job, const json_t *record, const char *key, int64_t fallback) {
    return (uint32_t)json_integer(job, json_member(record, key), 0, LEVEL_MOST_SIDE, fallback);
}

static level_tileset_t read_tileset(ldtk_t *ldtk, const json_t *record) {
    job_t *job = ldtk->job;
    level_tileset_t tileset = {.image_folder = ldtk->folder,
                               .first_tile = 1,
                               .keeps_part_tiles = true,
                               .place = json_place(record)};
    tileset.name = json_text(job, json_member(record, "identifier"), "");
    tileset.image =
        intake_path(ldtk->arena, "", json_text(job, json_member(record, "relPath"), ""));
    tileset.tile_width = read_size(job, record, "tileGridSize", 0);
    tileset.tile_height = tileset.tile_width;
    tileset.margin = read_size(job, record, "padding", 0);
    tileset.spacing = read_size(job, record, "spacing", 0);
    /* Old projects leave the sums to the reader. */
    const tile_grid_t grid = sheet_grid(&tileset, read_size(job, record, "pxWid", 0),
                                        read_size(job, record, "pxHei", 0));
    tileset.columns = read_size(job, record, "__cWid", grid.columns);
    const uint64_t count = (uint64_t)tileset.columns * read_size(job, record, "__cHei", grid.rows);
    if (count > INT32_MAX) {
        json_error(job, record, "the tileset has more than the limit of %d tiles", INT32_MAX);
    }
    tileset.tile_count = (uint32_t)count;
    intake_fields(&ldtk->intake, record, tileset_fields, NULL, &tileset.attributes);
    ldtk_add_texts(ldtk, "tags", json_member(record, "tags"), &tileset.attributes);
    describe_tiles(ldtk, record, &tileset);
    return tileset;
}

uint32_t ldtk_use_tileset(ldtk_t *ldtk, const json_t *uid) {
    const char *key = json_text(ldtk->job, uid, "");
    size_t position = 0;
    if (!map_find(&ldtk->tileset_definitions.positions, key, &position)) {
        if (*key != '\0') {
            job_warning(ldtk->job, WARNING_DANGLING_REFERENCE, json_place(uid),
                        "tileset %.20s is not in the project; choose the tileset again", key);
        }
        return KILN_NO_INDEX;
    }
    ldtk_tileset_t *tileset = &ldtk->tilesets[position];
    if (tileset->last_user == 0) {
        tileset->result = read_tileset(ldtk, ldtk->tileset_definitions.records.items[position]);
    }
    if (tileset->last_user != ldtk->level_number) {
        tileset->last_user = ldtk->level_number;
        tileset->index = (uint32_t)ldtk->level->tilesets.count;
        *LIST_PUSH(ldtk->arena, &ldtk->level->tilesets) = tileset->result;
    }
    return tileset->index;
}
