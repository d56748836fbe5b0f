/* An LDtk project's definitions, and the tilesets among them. */
#include <inttypes.h>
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
    if (json_kind(tile) <= JSON_NULL || !intake_count(&ldtk->intake, 1, json_place(tile))) {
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

static void describe_tiles(ldtk_t *ldtk, const json_t *record, ldtk_tileset_t *tileset) {
    job_t *job = ldtk->job;
    note_list_t notes = {0};
    JSON_EACH(tag, json_array(job, json_member(record, "enumTags"))) {
        const json_t *name = json_member(tag, "enumValueId");
        JSON_EACH(tile, json_array(job, json_member(tag, "tileIds"))) {
            add_note(ldtk, &notes, tile, "tags", name, KILN_TAG_IN_LIST);
        }
    }
    JSON_EACH(custom, json_array(job, json_member(record, "customData"))) {
        add_note(ldtk, &notes, json_member(json_object(job, custom), "tileId"), "data",
                 json_member(custom, "data"), 0);
    }
    if (notes.count != 0) {
        qsort(notes.items, notes.count, sizeof *notes.items, compare_notes);
    }
    level_tile_info_t *info = NULL;
    for (size_t i = 0; i < notes.count; i++) {
        const int64_t id = ldtk_current_id(tileset, notes.items[i].tile);
        if (id < 0) {
            continue;
        }
        if (info == NULL || info->index != id) {
            info = LIST_PUSH(ldtk->arena, &tileset->result.tiles);
            info->index = (uint32_t)id;
        }
        *LIST_PUSH(ldtk->arena, &info->attributes) = notes.items[i].attribute;
    }
}

/* LDtk writes a count below 0 for a picture that is smaller than its padding. */
static uint32_t read_size(job_t *job, const json_t *record, const char *key, int64_t fallback) {
    const int64_t least = text_starts_with(key, "__") ? INT32_MIN : 0;
    const int64_t size =
        json_integer(job, json_member(record, key), least, LEVEL_MOST_SIDE, fallback);
    return size > 0 ? (uint32_t)size : 0;
}

int64_t ldtk_current_id(const ldtk_tileset_t *tileset, int64_t id) {
    if (tileset == NULL || tileset->saved_columns == 0) {
        return id;
    }
    const int64_t column = id % tileset->saved_columns;
    const int64_t current = id / tileset->saved_columns * tileset->result.columns + column;
    return column < tileset->result.columns && current < tileset->result.tile_count ? current : -1;
}

/* LDtk takes an even picture that has lost no more than its padding for one that was trimmed. */
static uint32_t margin_now(uint32_t margin, extent_t saved, extent_t size) {
    if (size.width >= saved.width || size.height >= saved.height || size.width % 2 != 0 ||
        size.height % 2 != 0) {
        return margin;
    }
    const uint32_t across = saved.width - size.width;
    const uint32_t down = saved.height - size.height;
    return across <= 2 * margin && down <= 2 * margin ? margin - (across < down ? across : down) / 2
                                                      : margin;
}

/* When LDtk opens a project whose picture has changed size, each tile keeps its column and row. */
static void follow_picture(ldtk_t *ldtk, extent_t saved, ldtk_tileset_t *tileset,
                           tile_grid_t *grid) {
    level_tileset_t *sheet = &tileset->result;
    extent_t size;
    if (!sheet_size(ldtk->job, ldtk->level, sheet, ldtk->root, &size) ||
        (size.width == saved.width && size.height == saved.height)) {
        return;
    }
    const uint32_t saved_margin = sheet->margin;
    sheet->margin = margin_now(saved_margin, saved, size);
    const tile_grid_t now = sheet_grid(sheet, size.width, size.height);
    if (grid->columns != 0 &&
        (now.columns != grid->columns || now.rows != grid->rows || sheet->margin != saved_margin)) {
        job_warning(ldtk->job, WARNING_STALE_TILESET, sheet->place,
                    "'%s' is %" PRIu32 "x%" PRIu32 " tiles, but the project was saved with %" PRIu32
                    "x%" PRIu32 "%s, and the picture is followed; open the project in LDtk and "
                    "save it again",
                    sheet->image, now.columns, now.rows, grid->columns, grid->rows,
                    sheet->margin != saved_margin ? " and a wider padding" : "");
        tileset->saved_columns = grid->columns;
    }
    *grid = now;
}

static void read_tileset(ldtk_t *ldtk, const json_t *record, ldtk_tileset_t *tileset) {
    job_t *job = ldtk->job;
    level_tileset_t *sheet = &tileset->result;
    *sheet = (level_tileset_t){.image_folder = ldtk->folder,
                               .first_tile = 1,
                               .keeps_part_tiles = true,
                               .place = json_place(record)};
    sheet->name = json_text(job, json_member(record, "identifier"), "");
    sheet->image = intake_path(ldtk->arena, "", json_text(job, json_member(record, "relPath"), ""));
    sheet->tile_width = read_size(job, record, "tileGridSize", 0);
    sheet->tile_height = sheet->tile_width;
    sheet->margin = read_size(job, record, "padding", 0);
    sheet->spacing = read_size(job, record, "spacing", 0);
    extent_t saved;
    saved.width = read_size(job, record, "pxWid", 0);
    saved.height = read_size(job, record, "pxHei", 0);
    /* Old projects leave the sums to the reader. */
    tile_grid_t grid = sheet_grid(sheet, saved.width, saved.height);
    grid.columns = read_size(job, record, "__cWid", grid.columns);
    grid.rows = read_size(job, record, "__cHei", grid.rows);
    follow_picture(ldtk, saved, tileset, &grid);
    if (tile_grid_count(&grid) > INT32_MAX) {
        json_error(job, record, "the tileset has more than the limit of %d tiles", INT32_MAX);
    }
    sheet->columns = grid.columns;
    sheet->tile_count = (uint32_t)tile_grid_count(&grid);
    intake_fields(&ldtk->intake, record, tileset_fields, NULL, &sheet->attributes);
    ldtk_add_texts(ldtk, "tags", json_member(record, "tags"), &sheet->attributes);
    describe_tiles(ldtk, record, tileset);
}

const ldtk_tileset_t *ldtk_tileset(const ldtk_t *ldtk, const json_t *uid) {
    size_t position = 0;
    return map_find(&ldtk->tileset_definitions.positions, json_text(ldtk->job, uid, ""), &position)
               ? &ldtk->tilesets[position]
               : NULL;
}

uint32_t ldtk_use_tileset(ldtk_t *ldtk, const json_t *uid) {
    const char *key = json_text(ldtk->job, uid, "");
    size_t position = 0;
    if (!map_find(&ldtk->tileset_definitions.positions, key, &position)) {
        if (*key != '\0') {
            job_warning(ldtk->job, WARNING_DANGLING_REFERENCE, json_place(uid),
                        "tileset %.20s is not in the project; choose another for the layer, entity "
                        "or field that had it",
                        key);
        }
        return KILN_NO_INDEX;
    }
    ldtk_tileset_t *tileset = &ldtk->tilesets[position];
    if (tileset->last_user == 0) {
        read_tileset(ldtk, ldtk->tileset_definitions.records.items[position], tileset);
    }
    if (tileset->last_user != ldtk->level_number) {
        tileset->last_user = ldtk->level_number;
        tileset->index = (uint32_t)ldtk->level->tilesets.count;
        *LIST_PUSH(ldtk->arena, &ldtk->level->tilesets) = tileset->result;
    }
    return tileset->index;
}
