/* What a level shows, and where: all of its art file (formats/kiln_format_art.h) but the pieces and
 * pages. The editors' attributes are read here, and nowhere after. `kiln build` stores it, and
 * `levelc --preview` draws by the same rules, which are in scenery/.
 */
#ifndef LEVEL_SCENERY_H
#define LEVEL_SCENERY_H

#include "kiln_format_art.h"
#include "level/scenery/shelf.h"

/* The art's picture of the same index. */
typedef struct look {
    cutting_t cutting; /* all 0 if it is animated */
    /* With no pieces yet, and without KILN_PICTURE_OPAQUE. Where its size is not the cutting's, the
     * cutting is to be resized. */
    kiln_picture picture;
    bool interlocks; /* with the tiles round it, along slanted edges that must stay closed */
} look_t;

/* The sprite that an entity's type names. */
typedef struct scenery_sprite {
    uint32_t id;
    kiln_box first; /* its first frame, in pixels from the pivot, at the scenery's scale */
    kiln_box all;   /* the same, round all its frames */
} scenery_sprite_t;

typedef struct scenery_options {
    picture_finder_t find_picture;

    /* These may be NULL. A sprite takes the place of an entity's tile. */
    bool (*find_sprite)(void *context, const level_entity_t *entity, scenery_sprite_t *sprite);
    /* Lists tiles of a tileset to keep, from 0, though the level does not show them. UINT32_MAX
     * stands for all of them. */
    size_t (*kept_tiles)(void *context, const level_tileset_t *tileset, const uint32_t **indices);
    void *context;

    double scale; /* 0 is 1. The level itself is as it was read; the result is scaled */
} scenery_options_t;

typedef struct scenery {
    kiln_art_record record; /* its flags, bounds, background and anchor */
    LIST(kiln_stratum) strata;
    LIST(kiln_decal) decals;
    LIST(kiln_animation) animations;
    LIST(kiln_frame) frames;
    LIST(look_t) looks;
    LIST(uint16_t) tiles;
} scenery_t;

/* For a level that has been through level_compile(). A tile that has no picture is dropped. */
bool scenery_make(job_t *job, const level_t *level, const scenery_options_t *options,
                  scenery_t *scenery);

#endif
