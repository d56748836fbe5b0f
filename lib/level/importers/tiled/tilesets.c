/* A Tiled map's tilesets: its own, those in other files, and those that only a template names. */
#include <stdlib.h>
#include <string.h>

#include "level/importers/tiled/tiled.h"

static const field_t tileset_fields[] = {
    {"class", "class", FIELD_TEXT, 0, NULL},
    {"transparentcolor", "transparent_colour", FIELD_COLOUR, 0, NULL},
    {"objectalignment", "object_alignment", FIELD_TEXT, 0, "unspecified"},
    {"tilerendersize", "render_size", FIELD_TEXT, 0, "tile"},
    {"fillmode", "fill_mode", FIELD_TEXT, 0, "stretch"},
    {0},
};

static const char tileset_keys[] =
    " backgroundcolor columns editorsettings firstgid grid image imageheight imagewidth margin name"
    " properties propertytypes spacing terrains tilecount tiledversion tileheight tileoffset"
    " tileproperties tilepropertytypes tiles tilewidth transformations type version wangsets ";

static const field_t offset_fields[] = {
    {"x", "offset_x", FIELD_INT, 0, NULL},
    {"y", "offset_y", FIELD_INT, 0, NULL},
    {0},
};

static const field_t grid_fields[] = {
    {"orientation", "grid_orientation", FIELD_TEXT, 0, "orthogonal"},
    {"width", "grid_width", FIELD_INT, 0, NULL},
    {"height", "grid_height", FIELD_INT, 0, NULL},
    {0},
};

/* Row by row, from the top. */
static const char *const alignments[] = {
    "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"};

static void read_alignment(tiled_t *tiled, tiled_tileset_t *tileset) {
    const json_t *value = json_member(tileset->file.root, "objectalignment");
    const char *name = json_text(tiled->job, value, "unspecified");
    for (size_t i = 0; i < COUNT_OF(alignments); i++) {
        if (text_equal(name, alignments[i])) {
            const size_t row = i / 3;
            tileset->has_pivot = true;
            tileset->pivot = (level_point_t){(double)(i % 3) / 2, (double)row / 2};
        }
    }
    if (!tileset->has_pivot && !text_equal(name, "unspecified")) {
        json_error(tiled->job, value, "'%.40s' is not one of Tiled's alignments", name);
    }
}

static uint32_t read_size(tiled_t *tiled, const json_t *record, const char *key) {
    return (uint32_t)json_integer(tiled->job, json_member(record, key), 0, LEVEL_MOST_SIDE, 0);
}

/* Terrains are brushes, and of no use to a game; but what an author typed into one may be. */
static void warn_of_terrain_properties(tiled_t *tiled, const json_t *terrains) {
    JSON_EACH(terrain, terrains) {
        if (json_count(json_member(terrain, "properties")) != 0) {
            job_warning(tiled->job, WARNING_NOT_KEPT, json_place(terrain),
                        "the custom properties of the terrain '%.80s' are left out; give them to "
                        "its tiles instead",
                        json_text(tiled->job, json_member(terrain, "name"), ""));
        }
        warn_of_terrain_properties(tiled, json_member(terrain, "colors"));
    }
}

static void read_tileset(tiled_t *tiled, tiled_tileset_t *tileset) {
    intake_t *intake = &tiled->intake;
    const json_t *record = tileset->file.root;
    level_tileset_t *sheet = &tileset->result;
    intake_check_keys(intake, record, "a tileset", tileset_fields, tileset_keys);
    sheet->name = json_text(tiled->job, json_member(record, "name"), "");
    sheet->image = tiled_image(tiled, &tileset->file, record);
    sheet->image_folder = tiled->map_folder;
    sheet->tile_width = read_size(tiled, record, "tilewidth");
    sheet->tile_height = read_size(tiled, record, "tileheight");
    sheet->margin = read_size(tiled, record, "margin");
    sheet->spacing = read_size(tiled, record, "spacing");
    sheet->place = json_place(record);
    read_alignment(tiled, tileset);
    tiled_read_tiles(tiled, tileset);
    tiled_measure_tileset(tiled, tileset);

    intake_fields(intake, record, tileset_fields, NULL, &sheet->attributes);
    intake_fields(intake, json_member(record, "tileoffset"), offset_fields, NULL,
                  &sheet->attributes);
    const json_t *grid = json_member(record, "grid");
    if (text_equal(json_text(tiled->job, json_member(grid, "orientation"), ""), "isometric")) {
        intake_fields(intake, grid, grid_fields, NULL, &sheet->attributes);
    }
    tiled_add_properties(tiled, tiled_properties(tiled, &tileset->file, record), NULL,
                         &sheet->settings);
    warn_of_terrain_properties(tiled, json_member(record, "terrains"));
    warn_of_terrain_properties(tiled, json_member(record, "wangsets"));
}

static bool has_room(tiled_t *tiled, place_t place) {
    return tiled->tilesets.count < TILED_MOST_TILESETS ||
           job_error(tiled->job, place, "the map has more than the limit of %u tilesets",
                     TILED_MOST_TILESETS);
}

/* `reference` is a tileset, or names the file of one. NULL if that cannot be read. */
static tiled_tileset_t *add_tileset(tiled_t *tiled, const tiled_file_t *from,
                                    const json_t *reference, uint32_t first_tile) {
    if (!has_room(tiled, json_place(reference))) {
        return NULL;
    }
    const json_t *source = json_member(reference, "source");
    tiled_file_t file = {reference, from->folder};
    if (source != NULL) {
        file = tiled_open(tiled, from, source, "tileset");
    }
    if (file.root == NULL) {
        return NULL;
    }
    if (json_member(file.root, "source") != NULL) {
        job_error(tiled->job, json_place(file.root),
                  "a tileset's file must hold the tileset, and not name another file");
        return NULL;
    }
    tiled_tileset_t *tileset = ARENA_NEW(tiled->arena, tiled_tileset_t, 1);
    tileset->file = file;
    tileset->result.first_tile = first_tile;
    read_tileset(tiled, tileset);
    if (source != NULL) {
        map_add(tiled->arena, &tiled->tileset_indices, tiled_identity(tiled, from, source),
                tiled->tilesets.count);
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    *LIST_PUSH(tiled->arena, &tiled->tilesets) = tileset;
    return tileset;
}

typedef struct listed {
    const json_t *reference;
    uint32_t first_tile;
    size_t position;
} listed_t;

static int compare_listed(const void *left, const void *right) {
    const listed_t *a = left;
    const listed_t *b = right;
    if (a->first_tile != b->first_tile) {
        return a->first_tile < b->first_tile ? -1 : 1;
    }
    return (a->position > b->position) - (a->position < b->position);
}

void tiled_read_tilesets(tiled_t *tiled, const tiled_file_t *map) {
    job_t *job = tiled->job;
    const json_t *references = json_array(job, json_member(map->root, "tilesets"));
    listed_t *listed = ARENA_NEW(tiled->arena, listed_t, json_count(references));
    size_t count = 0;
    JSON_EACH(reference, references) {
        const json_t *first = json_require(job, json_object(job, reference), "firstgid");
        const uint32_t first_tile = (uint32_t)json_integer(job, first, 1, TILED_NUMBER_MASK, 0);
        if (first_tile != 0) {
            listed[count] = (listed_t){reference, first_tile, count};
            count++;
        }
    }
    qsort(listed, count, sizeof *listed, compare_listed);
    for (size_t i = 0; i < count && i <= TILED_MOST_TILESETS; i++) {
        add_tileset(tiled, map, listed[i].reference, listed[i].first_tile);
    }
}

/* Where the last tileset's size is not known, any number that a cell can hold may be its. */
static uint32_t next_free_tile(const tiled_t *tiled) {
    if (tiled->tilesets.count == 0) {
        return 1;
    }
    const level_tileset_t *last = &tiled->tilesets.items[tiled->tilesets.count - 1]->result;
    return last->first_tile + (last->tile_count != 0 ? last->tile_count : LEVEL_MOST_TILE);
}

static bool has_numbers_left(tiled_t *tiled, place_t place) {
    return next_free_tile(tiled) <= TILED_NUMBER_MASK ||
           job_error(tiled->job, place, "the map has no tile numbers left for this tileset");
}

tiled_tileset_t *tiled_template_tileset(tiled_t *tiled, const tiled_file_t *file,
                                        const json_t *reference) {
    const json_t *source = json_require(tiled->job, reference, "source");
    size_t index = 0;
    if (source == NULL) {
        return NULL;
    }
    if (map_find(&tiled->tileset_indices, tiled_identity(tiled, file, source), &index)) {
        return tiled->tilesets.items[index];
    }
    return has_numbers_left(tiled, json_place(source))
               ? add_tileset(tiled, file, reference, next_free_tile(tiled))
               : NULL;
}

/* A tileset that has grown since the map was saved runs into the numbers of the next. The map's
 * cells cannot name its new tiles, but a template or an animation can, so it is listed again. */
uint32_t tiled_tile_number(tiled_t *tiled, tiled_tileset_t *tileset, uint32_t id) {
    const uint32_t number = tileset->result.first_tile + id;
    if (id >= tileset->result.tile_count || tiled_tileset_of(tiled, number) == tileset) {
        return number;
    }
    if (tileset->again == NULL) {
        const place_t place = tileset->result.place;
        if (!has_room(tiled, place) || !has_numbers_left(tiled, place)) {
            return 0;
        }
        tiled_tileset_t *again = ARENA_NEW(tiled->arena, tiled_tileset_t, 1);
        *again = *tileset;
        again->result.first_tile = next_free_tile(tiled);
        memset(&again->result.tiles, 0, sizeof again->result.tiles);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        *LIST_PUSH(tiled->arena, &tiled->tilesets) = again;
        tileset->again = again;
    }
    return tileset->again->result.first_tile + id;
}

const tiled_tileset_t *tiled_tileset_of(const tiled_t *tiled, uint32_t number) {
    size_t low = 0;
    for (size_t high = tiled->tilesets.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tiled->tilesets.items[middle]->result.first_tile <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? tiled->tilesets.items[low - 1] : NULL;
}
