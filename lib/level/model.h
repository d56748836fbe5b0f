/* A level as no editor in particular sees it. Importers fill it in, a schema types it, checks read
 * it and the writers store it. It mirrors formats/kiln_format_level.h, which says what each field
 * means, with pointers for ranges and doubles for numbers: the writers say what does not fit.
 *
 * All of it lives in the job's arena, and texts are borrowed. A NULL text is written as "". Adding
 * to a list moves its items, so a pointer to one holds only until the next is added.
 */
#ifndef LEVEL_MODEL_H
#define LEVEL_MODEL_H

#include "kiln_format_level.h"
#include "syntax/json.h"

/* For one level. */
#define LEVEL_MOST_CELLS ((size_t)1 << 26)
#define LEVEL_MOST_ENTITIES ((size_t)1 << 19)
#define LEVEL_MOST_LAYERS ((size_t)1 << 16)
#define LEVEL_MOST_SIDE ((int64_t)1 << 24) /* of a layer in cells, or of a tile in pixels */
#define LEVEL_MOST_NAME_BYTES 1024U        /* of a setting's name, with its dots */
#define LEVEL_MOST_TILE 65535

typedef struct level_value {
    kiln_type type;
    union {
        double number; /* an int or a float; an int past 32 bits is the writer's to report */
        bool truth;
        const char *text;
        uint32_t colour; /* 0xRRGGBBAA */
        struct {
            uint32_t index;   /* into the level's entities, or KILN_NO_INDEX */
            const char *name; /* unless NULL, the `name` setting of an entity still to be found */
        } entity;
    } as;
} level_value_t;

/* Tiled's word that a setting is, or is part of, a value of one of the project's own types. */
typedef struct level_custom {
    const char *type;   /* the name of an enum or a class */
    const char *member; /* what the setting's name has beyond that value's: "", or ".hp" */
} level_custom_t;

/* A list is the same name repeated, item after item, each with KILN_TAG_IN_LIST. */
typedef struct level_setting {
    const char *name; /* nested names are joined with dots */
    level_value_t value;
    uint32_t flags;               /* KILN_TAG_IN_LIST or KILN_TAG_EMPTY_LIST */
    uint32_t id;                  /* the schema's, from 1; 0 if it has none */
    const level_custom_t *custom; /* usually NULL */
    place_t place;
} level_setting_t;

typedef LIST(level_setting_t) level_settings_t;

typedef struct level_placed {
    int32_t x, y;
    uint16_t tile;
    uint8_t flips; /* KILN_FLIP_... */
    uint8_t alpha; /* 255 is opaque */
} level_placed_t;

typedef struct level_tile_info {
    uint32_t index;
    level_settings_t settings, attributes;
} level_tile_info_t;

typedef struct level_tileset {
    const char *name;
    const char *image;
    const char *image_folder; /* that `image` starts from; NULL for the project's root */
    uint32_t first_tile;
    uint32_t tile_count, columns;
    uint32_t tile_width, tile_height;
    uint32_t margin, spacing;
    bool keeps_part_tiles;         /* as LDtk does: see image/grid.h */
    LIST(level_tile_info_t) tiles; /* by rising index */
    level_settings_t settings, attributes;
    place_t place;
} level_tileset_t;

typedef struct level_layer {
    const char *name;
    uint32_t kind;  /* KILN_LAYER_TILES and so on */
    uint32_t flags; /* KILN_LAYER_VISIBLE and so on */
    uint32_t width, height;
    uint32_t tile_width, tile_height;
    double x, y;
    double parallax_x, parallax_y;
    double opacity;
    uint16_t *cells; /* width * height, from level_add_cells() */
    uint8_t *flips;  /* as many, or NULL; all zeros are stored as none */
    LIST(level_placed_t) placed;
    kiln_range tilesets; /* a run of the level's, by rising first_tile */
    level_settings_t settings, attributes;
    place_t place;
} level_layer_t;

typedef struct level_point {
    double x, y;
} level_point_t;

typedef struct level_entity {
    const char *type_name;
    uint32_t type; /* the schema's id, from 1; 0 without one */
    double x, y;
    double width, height; /* 0 where the level gives none */
    uint32_t layer;       /* an index, or KILN_NO_INDEX */
    LIST(level_point_t) points;
    level_settings_t settings, attributes;
    place_t place;
} level_entity_t;

typedef struct level {
    const char *name;   /* in the editor; NULL or "" if it has none there */
    const char *editor; /* as its importer names it; level_import() sets this */
    uint32_t schema_hash;
    LIST(level_layer_t) layers;
    LIST(level_entity_t) entities;
    LIST(level_tileset_t) tilesets;
    level_settings_t settings, attributes;
    size_t cell_count; /* of all the layers */
    place_t place;
} level_t;

typedef LIST(level_t) level_list_t;

/* Records. Those that take a job give NULL or false, with an error, past a limit. */

/* Visible and opaque, with a parallax of 1 and no cells. */
level_layer_t *level_add_layer(job_t *job, level_t *level, const char *name, uint32_t kind,
                               place_t place);

/* Gives the layer its size, and cells of 0. */
bool level_add_cells(job_t *job, level_t *level, level_layer_t *layer, uint64_t width,
                     uint64_t height);

/* Whether one level may have so many. */
bool level_allows_entities(job_t *job, size_t count, place_t place);

/* The same, and makes room for them. It comes before the first is added. */
bool level_expect_entities(job_t *job, level_t *level, size_t count, place_t place);

/* In no layer. */
level_entity_t *level_add_entity(job_t *job, level_t *level, const char *type_name, place_t place);

/* A cell's number, from 0 to `most`; or -1 after an error. */
int64_t level_read_cell(job_t *job, const json_t *cell, int64_t most);

/* The layer that kiln_grid_named() will give the game; or NULL. */
level_layer_t *level_grid_named(const level_t *level, const char *name);

bool level_layer_is_grid(const level_layer_t *layer); /* whether it has cells */
bool level_layer_is_flipped(const level_layer_t *layer);

/* Values */

level_value_t level_none(void);
level_value_t level_int(int64_t number);
level_value_t level_float(double number);
level_value_t level_number(double number); /* an int if it is whole, or else a float */
level_value_t level_bool(bool truth);
level_value_t level_string(const char *text);
level_value_t level_colour(uint32_t rrggbbaa);
level_value_t level_reference(uint32_t index);
level_value_t level_reference_by_name(const char *name);

/* Settings and attributes. None of these looks for an earlier one of the same name. */

level_setting_t *level_add_setting(arena_t *arena, level_settings_t *settings, const char *name,
                                   level_value_t value, place_t place);
level_setting_t *level_add_item(arena_t *arena, level_settings_t *settings, const char *name,
                                level_value_t value, place_t place);
void level_add_empty_list(arena_t *arena, level_settings_t *settings, const char *name,
                          place_t place);

/* Any JSON, with its own types. Members become "name.key". An array of plain values is a list; the
 * items of any other become "name.0", "name.1" and so on. */
void level_add_json(job_t *job, level_settings_t *settings, const char *name, const json_t *value);

/* Reports names that flattening has made equal, as in {"a.b": 1, "a": {"b": 2}}. The items of a
 * list must share one pointer to their name. */
void level_check_setting_names(job_t *job, const level_settings_t *settings);

/* The first of that name, or NULL. */
level_setting_t *level_find_setting(const level_settings_t *settings, const char *name);

#endif
