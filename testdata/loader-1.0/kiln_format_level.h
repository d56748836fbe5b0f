/* A level in the default layout, `kiln`.
 *
 * The file is a kiln_level_record and the ten tables that it lists. Cells are in the halves,
 * flips and strings in the bytes, and the other tables in the words.
 *
 * A record refers to a run of another table by a kiln_range, and to text by a kiln_text. Every
 * range lies within its table. The string table is UTF-8, and both starts and ends with a NUL, so
 * text 0 is "" and every offset into it is a C string.
 *
 * What the author typed is a record's `settings`. What the editor knows besides, and has no field
 * here, is its `attributes`, stored the same way; docs/levels.md lists their names. So a new
 * editor feature needs no new layout.
 *
 * Distances are pixels, with y pointing down. Layers and entities are in drawing order, back first.
 */
#ifndef KILN_FORMAT_LEVEL_H
#define KILN_FORMAT_LEVEL_H

#include "kiln_format.h"

#define KILN_LEVEL_VERSION 1

/* The index of no entity or layer. */
#define KILN_NO_INDEX 0xFFFFFFFFu

/* An offset into the string table. */
typedef uint32_t kiln_text;

typedef struct kiln_range {
    uint32_t first;
    uint32_t count;
} kiln_range;

/* The tables, and the type of an item of each. */
enum {
    KILN_TABLE_LAYERS,   /* kiln_layer */
    KILN_TABLE_ENTITIES, /* kiln_entity */
    KILN_TABLE_SETTINGS, /* kiln_setting_record */
    KILN_TABLE_TILESETS, /* kiln_tileset */
    KILN_TABLE_TILES,    /* kiln_tile_info */
    KILN_TABLE_PLACED,   /* kiln_placed */
    KILN_TABLE_POINTS,   /* kiln_point */
    KILN_TABLE_CELLS,    /* uint16_t */
    KILN_TABLE_FLIPS,    /* uint8_t */
    KILN_TABLE_STRINGS,  /* char */
    KILN_TABLE_COUNT
};

typedef struct kiln_table {
    uint32_t offset; /* a multiple of 4 */
    uint32_t count;  /* of items */
} kiln_table;

typedef struct kiln_level_record {
    kiln_header header;
    kiln_table tables[KILN_TABLE_COUNT];
    kiln_text name;       /* the level's name in the editor; "" if it has none there */
    uint32_t schema_hash; /* of the entity schema that gave the ids; 0 without one */
    kiln_range settings;
    kiln_range attributes;
} kiln_level_record;
KILN_ASSERT_SIZE(kiln_level_record, 128);

/* What a layer holds. */
enum {
    KILN_LAYER_TILES = 1,    /* cells and placed tiles, numbered through its tilesets; 0 is empty */
    KILN_LAYER_VALUES = 2,   /* cells that stand for no picture: collision, LDtk's IntGrid */
    KILN_LAYER_COLOURS = 3,  /* cells that are RGBA5551 colours */
    KILN_LAYER_ENTITIES = 4, /* the entities that give it as their layer */
    KILN_LAYER_IMAGE = 5,    /* the picture that its attribute `image` names */
    KILN_LAYER_GROUP = 6     /* only settings and attributes, for the layers that were in it */
};

/* A layer's flags. */
enum {
    KILN_LAYER_VISIBLE = 1,
    KILN_LAYER_REPEAT_X = 2,
    KILN_LAYER_REPEAT_Y = 4,
    KILN_LAYER_FOREGROUND = 8
};

typedef struct kiln_layer {
    kiln_text name;
    uint32_t kind;                    /* KILN_LAYER_TILES and so on */
    uint32_t flags;                   /* KILN_LAYER_VISIBLE and so on */
    uint32_t width, height;           /* in cells; width * height is cells.count */
    uint32_t tile_width, tile_height; /* of one cell */
    float x, y;                       /* of the top-left corner of cell 0, in the level */
    float parallax_x, parallax_y;     /* 1 moves with the camera, 0.5 half as fast */
    float opacity;                    /* 0 to 1 */
    kiln_range cells;                 /* row by row, from the top */
    kiln_range flips;                 /* KILN_FLIP_... for each cell; empty if none is flipped */
    kiln_range placed;                /* drawn after the cells, in order */
    kiln_range tilesets;              /* by rising first_tile */
    kiln_range settings;
    kiln_range attributes;
} kiln_layer;
KILN_ASSERT_SIZE(kiln_layer, 96);

/* How a tile is turned. The diagonal flip, which exchanges x and y, is applied first. */
enum {
    KILN_FLIP_X = 1,
    KILN_FLIP_Y = 2,
    KILN_FLIP_DIAGONAL = 4,
    KILN_FLIP_HEX_120 = 8 /* Tiled's turn of a hexagonal tile by 120 degrees */
};

/* A tile that fits no grid: stacked on another, between cells, outside them or translucent. */
typedef struct kiln_placed {
    int32_t x, y;    /* of its top-left corner, from the layer's x and y */
    uint32_t packed; /* from the top bit down: alpha 8, flips 8, tile number 16 */
} kiln_placed;
KILN_ASSERT_SIZE(kiln_placed, 12);

/* A sheet. Tile number n is its tile n - first_tile, counted left to right and then down. */
typedef struct kiln_tileset {
    kiln_text name;
    kiln_text image; /* the picture's path, with forward slashes; "" if each tile has its own */
    uint32_t first_tile;
    uint32_t tile_count, columns; /* 0 where the editor does not record them */
    uint32_t tile_width, tile_height;
    uint32_t margin, spacing;
    kiln_range tiles; /* those that have settings or attributes, by rising index */
    kiln_range settings;
    kiln_range attributes;
} kiln_tileset;
KILN_ASSERT_SIZE(kiln_tileset, 60);

typedef struct kiln_tile_info {
    uint32_t index; /* in its tileset, from 0 */
    kiln_range settings;
    kiln_range attributes;
} kiln_tile_info;
KILN_ASSERT_SIZE(kiln_tile_info, 20);

typedef struct kiln_point {
    float x, y; /* from the entity's x and y */
} kiln_point;
KILN_ASSERT_SIZE(kiln_point, 8);

typedef struct kiln_entity {
    kiln_text type_name;
    uint32_t type;       /* the schema's id, from 1; 0 without a schema or without a type */
    float x, y;          /* of its top-left corner, in the level */
    float width, height; /* 0 where neither the level nor the schema gives a size */
    uint32_t layer;      /* an index, or KILN_NO_INDEX where the editor has no entity layers */
    kiln_range points;   /* of a polygon or polyline */
    kiln_range settings;
    kiln_range attributes;
} kiln_entity;
KILN_ASSERT_SIZE(kiln_entity, 52);

/* The type of a setting, and what its 32-bit value is. */
typedef enum kiln_type {
    KILN_TYPE_NONE = 0,   /* 0: the editor's null */
    KILN_TYPE_INT = 1,    /* two's complement */
    KILN_TYPE_FLOAT = 2,  /* IEEE single precision */
    KILN_TYPE_BOOL = 3,   /* 0 or 1 */
    KILN_TYPE_STRING = 4, /* a kiln_text */
    KILN_TYPE_COLOUR = 5, /* 0xRRGGBBAA */
    KILN_TYPE_ENTITY = 6  /* an index into this level's entities, or KILN_NO_INDEX */
} kiln_type;

/* The parts of a setting's tag. */
enum {
    KILN_TAG_TYPE = 0xFF,        /* a kiln_type */
    KILN_TAG_IN_LIST = 0x100,    /* an item of a list */
    KILN_TAG_EMPTY_LIST = 0x200, /* stands for a list with no items; its type is none */
    KILN_TAG_ID_SHIFT = 16       /* the top half is the schema's id, from 1; 0 if it has none */
};

/* Nested names are joined with dots. A list is the same setting repeated, item after item. */
typedef struct kiln_setting_record {
    kiln_text name;
    uint32_t tag;
    uint32_t value;
} kiln_setting_record;
KILN_ASSERT_SIZE(kiln_setting_record, 12);

#endif
