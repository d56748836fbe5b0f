/* What Tiled lets an author give a single tile: collision shapes, and an animation. These calls
 * read them from the tile's attributes. They are all inline, so only a game that calls them pays.
 *
 *     kiln_tile_source tile = kiln_layer_tile(&level, walls, kiln_cell(&level, walls, x, y));
 *     for (uint32_t i = 0; i < kiln_tile_shape_count(&level, tile); i++) {
 *         kiln_shape shape = kiln_tile_shape(&level, tile, i);
 *     }
 *
 * Each call compares the names of the tile's attributes, so keep what is needed in every frame.
 */
#ifndef KILN_TILE_H
#define KILN_TILE_H

#include "kiln_level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kiln_shape_kind {
    KILN_SHAPE_NONE, /* past the last shape, or of a kind that this release does not know */
    KILN_SHAPE_RECTANGLE,
    KILN_SHAPE_POINT,
    KILN_SHAPE_ELLIPSE,
    KILN_SHAPE_CAPSULE,
    KILN_SHAPE_POLYGON,
    KILN_SHAPE_POLYLINE,
    KILN_SHAPE_TEXT
} kiln_shape_kind;

typedef struct kiln_shape {
    kiln_shape_kind kind;
    float x, y; /* from the top-left corner of the tile, before any flip */
    float width, height;
    float rotation;                /* in degrees clockwise, about x and y */
    const char *name, *class_name; /* "" if it has none */
    uint32_t point_count;          /* of a polygon or polyline */
    /* For the calls below: */
    uint32_t index;
    kiln_range settings, attributes;
} kiln_shape;

/* Item `item` of "shapes.INDEX.NAME" among a tile's settings or attributes. */
static inline kiln_value kiln_shape_item(const kiln_level *level, kiln_range records,
                                         uint32_t index, const char *name, uint32_t item) {
    const kiln_setting_record *record = kiln_setting_records(level, records);
    for (uint32_t left = records.count; left > 0; left--, record++) {
        const char *key = kiln_level_text(level, record->name);
        const char *at = key;
        const char *wanted = "shapes.";
        for (; *wanted != '\0' && *at == *wanted; at++) {
            wanted++;
        }
        const char *digits = at;
        uint32_t number = 0;
        for (; *at >= '0' && *at <= '9' && at - digits < 9; at++) {
            number = number * 10 + (uint32_t)(*at - '0');
        }
        if (*wanted != '\0' || at == digits || number != index || *at++ != '.') {
            continue;
        }
        for (wanted = name; *wanted != '\0' && *at == *wanted; at++) {
            wanted++;
        }
        if (*wanted == '\0' && *at == '\0') {
            return kiln_setting_item(level, records, key, item);
        }
    }
    return kiln_setting_by_id(level, records, 0, 0); /* which is always missing */
}

static inline uint32_t kiln_tile_shape_count(const kiln_level *level, kiln_tile_source tile) {
    const int32_t count = kiln_int(kiln_setting(level, tile.attributes, "shape_count"), 0);
    /* Every shape has attributes, so a damaged count cannot keep a game's loop going. */
    return (uint32_t)count <= tile.attributes.count ? (uint32_t)count : 0;
}

/* From the attribute `shape`, which an entity has too: pass "" where there is none. */
static inline kiln_shape_kind kiln_shape_kind_named(const char *name) {
    static const char names[][sizeof "polyline"] = {"",        "point",    "ellipse", "capsule",
                                                    "polygon", "polyline", "text"};
    for (uint32_t kind = 0; kind < sizeof names / sizeof *names; kind++) {
        for (uint32_t i = 0; name[i] == names[kind][i]; i++) {
            if (name[i] == '\0') {
                return (kiln_shape_kind)(KILN_SHAPE_RECTANGLE + kind);
            }
        }
    }
    return KILN_SHAPE_NONE;
}

static inline kiln_shape kiln_tile_shape(const kiln_level *level, kiln_tile_source tile,
                                         uint32_t index) {
    const kiln_range known = tile.attributes;
    const char *kind = kiln_string(kiln_shape_item(level, known, index, "shape", 0), "");
    kiln_shape shape;
    shape.kind =
        index < kiln_tile_shape_count(level, tile) ? kiln_shape_kind_named(kind) : KILN_SHAPE_NONE;
    shape.x = kiln_float(kiln_shape_item(level, known, index, "x", 0), 0);
    shape.y = kiln_float(kiln_shape_item(level, known, index, "y", 0), 0);
    shape.width = kiln_float(kiln_shape_item(level, known, index, "width", 0), 0);
    shape.height = kiln_float(kiln_shape_item(level, known, index, "height", 0), 0);
    shape.rotation = kiln_float(kiln_shape_item(level, known, index, "rotation", 0), 0);
    shape.name = kiln_string(kiln_shape_item(level, known, index, "name", 0), "");
    shape.class_name = kiln_string(kiln_shape_item(level, known, index, "class", 0), "");
    shape.point_count = kiln_shape_item(level, known, index, "points.x", 0).count;
    shape.index = index;
    shape.settings = tile.settings;
    shape.attributes = known;
    return shape;
}

/* From the shape's x and y; 0, 0 past the last. */
static inline kiln_point kiln_shape_point(const kiln_level *level, const kiln_shape *shape,
                                          uint32_t n) {
    kiln_point point;
    point.x = kiln_float(kiln_shape_item(level, shape->attributes, shape->index, "points.x", n), 0);
    point.y = kiln_float(kiln_shape_item(level, shape->attributes, shape->index, "points.y", n), 0);
    return point;
}

/* A custom property of the shape, as kiln_setting() gives one. */
static inline kiln_value kiln_shape_setting(const kiln_level *level, const kiln_shape *shape,
                                            const char *name) {
    return kiln_shape_item(level, shape->settings, shape->index, name, 0);
}

typedef struct kiln_tile_frame {
    uint32_t tile;     /* a number for kiln_layer_tile(); 0 past the last frame */
    uint32_t duration; /* in milliseconds */
} kiln_tile_frame;

/* 0 for a tile that is not animated. */
static inline uint32_t kiln_tile_frame_count(const kiln_level *level, kiln_tile_source tile) {
    return kiln_setting(level, tile.attributes, "animation.tile").count;
}

static inline kiln_tile_frame kiln_tile_frame_of(const kiln_level *level, kiln_tile_source tile,
                                                 uint32_t n) {
    const kiln_range known = tile.attributes;
    kiln_tile_frame frame;
    frame.tile = (uint32_t)kiln_int(kiln_setting_item(level, known, "animation.tile", n), 0);
    frame.duration =
        (uint32_t)kiln_int(kiln_setting_item(level, known, "animation.duration", n), 0);
    return frame;
}

#ifdef __cplusplus
}
#endif

#endif
