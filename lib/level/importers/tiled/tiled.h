/* What the files of the Tiled importer share.
 *
 * xml.c gives an XML file the shape that Tiled's JSON has, so that the rest reads one syntax.
 * Tilesets, tiles and templates are read once, into the records below, and objects inherit from
 * those. Until the last object is known, a reference holds Tiled's object id in place of an index.
 */
#ifndef LEVEL_IMPORTERS_TILED_TILED_H
#define LEVEL_IMPORTERS_TILED_TILED_H

#include "level/importers/intake.h"

#define TILED_MOST_TILESETS 4096U
#define TILED_MOST_TEMPLATE_DEPTH 16U

/* The bits of a GID that are the tile's number. The other four turn it. */
#define TILED_NUMBER_MASK 0x0FFFFFFFU

/* A map, tileset or template. */
typedef struct tiled_file {
    const json_t *root;
    const char *folder; /* as seen from the map's */
} tiled_file_t;

/* One custom property, as the settings that it makes: several, for a class or a list. */
typedef struct tiled_property {
    const char *name;
    const level_setting_t *settings;
    size_t count;
    place_t place;
} tiled_property_t;

/* Sorted by name, as Tiled saves them. */
typedef struct tiled_properties {
    tiled_property_t *items;
    size_t count;
} tiled_properties_t;

typedef struct tiled_tile {
    uint32_t id;
    const json_t *record; /* NULL for one that an old map lists only in `tileproperties` */
    const char *class_name;
    const char *image; /* "" but in a collection */
    uint32_t width, height;
    tiled_properties_t properties;
} tiled_tile_t;

typedef struct tiled_tileset {
    tiled_file_t file; /* whose root is the tileset, also where it is part of the map */
    level_tileset_t result;
    LIST(tiled_tile_t) tiles; /* by rising id */
    bool has_pivot;           /* whether it aligns its objects */
    level_point_t pivot;
    const struct tiled_tileset
        *again; /* its copy with room for all its tiles, once that is needed */
} tiled_tileset_t;

/* An object with all that it has from its template. */
typedef struct tiled_object {
    uint32_t id;
    const char *name, *class_name;
    const char *shape; /* NULL for a rectangle or a tile */
    double x, y, width, height, rotation, opacity;
    bool visible;
    uint32_t gid; /* in the map's numbering, with its flips */
    LIST(level_point_t) points;
    level_settings_t text; /* the attributes of a text object */
    tiled_properties_t properties;
    place_t place;
} tiled_object_t;

/* Where the map's cells lie: cell (c, r) is at c * column_step + r * row_step. */
typedef struct tiled_grid {
    uint32_t tile_width, tile_height;
    level_point_t column_step, row_step;
    bool isometric, oblique, infinite;
} tiled_grid_t;

typedef struct tiled_object_id {
    uint32_t id, entity;
} tiled_object_id_t;

typedef struct tiled {
    intake_t intake;
    job_t *job;
    arena_t *arena;
    level_t *level;
    const char *map_folder;
    const char *root; /* as for sheet_look_for() */
    bool is_xml;      /* the map */
    tiled_grid_t grid;
    LIST(tiled_tileset_t *) tilesets; /* by rising first tile */
    LIST(struct tiled_template *) templates;
    LIST(tiled_file_t) files;
    map_t file_indices, tileset_indices, template_indices; /* by tiled_identity() */
    text_list_t identities;
    map_t identity_indices; /* by the path from the map's folder */
    size_t template_depth;
    LIST(tiled_object_id_t) object_ids;
    uint32_t next_object_id;
    level_settings_t scratch_settings;
    buffer_t scratch_gids;
} tiled_t;

/* tiled.c */

/* Adds the map in `file` to `levels`, and gives it; or NULL after an error. */
level_t *tiled_import_map(const tiled_t *world, const char *path, bytes_t file, place_t named_at,
                          level_list_t *levels);

/* world.c */

/* Adds a level for each map. `wanted` is as in level_source_t. */
void tiled_read_world(tiled_t *tiled, const json_t *root, const char *wanted, level_list_t *levels);

/* grid.c */

/* Fills in tiled->grid, and adds the attributes that only the map's orientation has. */
void tiled_read_grid(tiled_t *tiled, const json_t *map);

/* A move on the screen, in the units that the map's objects are in. */
level_point_t tiled_unproject(const tiled_grid_t *grid, level_point_t screen);

/* pictures.c */

/* Gives a tileset its count and columns, and the tiles of a collection their pictures and sizes. */
void tiled_measure_tileset(tiled_t *tiled, tiled_tileset_t *tileset);

/* files.c */

/* XML or JSON. NULL after an error. */
const json_t *tiled_parse(intake_t *intake, const char *path, bytes_t file, bool *is_xml);

/* One text for all the ways to name a file. `source` is the member of `from` that names it. */
const char *tiled_identity(tiled_t *tiled, const tiled_file_t *from, const json_t *source);

/* Reads the "tileset" or "template" that `source` names, in either syntax. Its root is NULL after
 * an error, which is given once for each file. */
tiled_file_t tiled_open(tiled_t *tiled, const tiled_file_t *from, const json_t *source,
                        const char *kind);

/* "map", "world", "tileset" or "template"; or NULL if it is none of Tiled's. */
const char *tiled_kind(const json_t *root);

/* The path of a record's picture as seen from the map's folder, or "". */
const char *tiled_image(tiled_t *tiled, const tiled_file_t *file, const json_t *record);

/* xml.c */

/* NULL after an error. */
const json_t *tiled_from_xml(intake_t *intake, const char *path, bytes_t text);

/* properties.c */

/* Those of any record. */
tiled_properties_t tiled_properties(tiled_t *tiled, const tiled_file_t *file, const json_t *record);

/* From an array; or, as before Tiled 1.2, from an object of values and another of their types. */
tiled_properties_t tiled_read_properties(tiled_t *tiled, const tiled_file_t *file,
                                         const json_t *values, const json_t *types);

/* All of `own`, and those of `inherited` that it does not replace. */
tiled_properties_t tiled_inherit(tiled_t *tiled, tiled_properties_t own,
                                 tiled_properties_t inherited);

/* Adds them to `settings`, under `prefix` unless that is NULL. */
void tiled_add_properties(tiled_t *tiled, tiled_properties_t properties, const char *prefix,
                          level_settings_t *settings);

/* `class`, or `type` as every version but 1.9 calls it in objects and tiles; or "". */
const char *tiled_class(tiled_t *tiled, const json_t *record);

/* tilesets.c */

void tiled_read_tilesets(tiled_t *tiled, const tiled_file_t *map);

/* The tileset that a template names, which is added to the map's if it is not among them. NULL
 * after an error. */
tiled_tileset_t *tiled_template_tileset(tiled_t *tiled, const tiled_file_t *file,
                                        const json_t *reference);

/* The map's number for a tile of a tileset, which may add a tileset; 0 after an error. */
uint32_t tiled_tile_number(tiled_t *tiled, tiled_tileset_t *tileset, uint32_t id);

/* NULL if there is none. `number` is a GID without its flips. */
const tiled_tileset_t *tiled_tileset_of(const tiled_t *tiled, uint32_t number);

/* tiles.c */

/* Fills in tileset->tiles. */
void tiled_read_tiles(tiled_t *tiled, tiled_tileset_t *tileset);

/* NULL if the tileset says nothing of that tile. */
const tiled_tile_t *tiled_tile_of(const tiled_tileset_t *tileset, uint32_t number);

/* Gives tileset->result each tile's settings and attributes. It may add tilesets. */
void tiled_describe_tiles(tiled_t *tiled, tiled_tileset_t *tileset);

/* objects.c */

tiled_object_t tiled_read_object(tiled_t *tiled, const tiled_file_t *file, const json_t *record);

/* Adds the attributes that an entity and a collision shape both have. */
void tiled_describe_object(tiled_t *tiled, const tiled_object_t *object, const char *prefix,
                           level_settings_t *attributes);

/* Adds an entity to the level's last layer. */
void tiled_add_entity(tiled_t *tiled, const tiled_object_t *object);

/* references.c */

/* Turns the object id in every reference of the level into an entity's index. */
void tiled_resolve_references(tiled_t *tiled);

/* cells.c */

/* Gives a tile layer its size and cells. */
void tiled_read_cells(tiled_t *tiled, const json_t *record, level_layer_t *layer);

/* KILN_FLIP_... */
uint8_t tiled_flips(uint32_t gid);

/* data.c */

/* The `count` GIDs in `data`, which is the layer's own or a chunk's. They hold until the next call.
 * NULL after an error. */
const uint32_t *tiled_decode(tiled_t *tiled, const json_t *layer, const json_t *data, size_t count);

#endif
