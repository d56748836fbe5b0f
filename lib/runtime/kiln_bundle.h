/* Optional: a level with its art and its sprites, loaded from a catalogue and ready to draw.
 *
 *     const size_t size = kiln_bundle_bytes(&catalogue, GAME_LEVEL_CAVE);
 *     status = kiln_bundle_load(&bundle, &catalogue, GAME_LEVEL_CAVE, memalign(32, size), size);
 *
 * Only the entries that this level needs are read. Those of a pack in memory that are not
 * compressed are used where they are. To unload a bundle, stop using its memory.
 */
#ifndef KILN_BUNDLE_H
#define KILN_BUNDLE_H

#include "kiln_art.h"
#include "kiln_catalogue.h"
#include "kiln_level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_bundle {
    kiln_level level; /* empty for a set of sprites */
    kiln_art art;     /* the level's; `info` is NULL if it has none */
    const kiln_art *sprite_sets;
    const kiln_texture *textures;
    kiln_page *pages; /* of all its art */
    uint32_t sprite_set_count, texture_count, page_count;

    /* For the calls below */
    const struct kiln_named_file *files;
    uint32_t file_count;
} kiln_bundle;

/* The memory that loading takes; 0 if there is no such bundle. */
size_t kiln_bundle_bytes(const kiln_catalogue *catalogue, uint32_t id);

/* `memory` is aligned to KILN_ALIGNMENT. It and the catalogue's must outlive the bundle, which may
 * be copied. KILN_MISSING if there is no such bundle, or the pack lacks an entry of it. */
kiln_status kiln_bundle_load(kiln_bundle *bundle, const kiln_catalogue *catalogue, uint32_t id,
                             void *memory, size_t size);

/* Any entry of the bundle, by its name in the pack. `data` is NULL if there is none. */
kiln_file kiln_bundle_file(const kiln_bundle *bundle, const char *name);

/* Sprites. An `animation` is an id from the pack's header: a sprite's, or one of its tags'. */

/* What an animation shows at one time. */
typedef struct kiln_pose {
    const kiln_art *art;         /* NULL, as are the rest, if the bundle has no such animation */
    const kiln_picture *picture; /* its size, and its top-left corner from the pivot */
    const kiln_frame *frame;
    uint32_t index, count; /* of that frame, and of all the animation's */
    uint32_t length_ms;    /* of one play */
    bool has_ended;        /* it has played as often as it should */
} kiln_pose;

/* `time_ms` after frame `start` began. */
kiln_pose kiln_pose_at(const kiln_bundle *bundle, uint32_t animation, uint32_t start,
                       uint32_t time_ms);

/* The slice of that name on the pose's frame, or NULL. */
const kiln_slice *kiln_pose_slice(const kiln_pose *pose, const char *name);

/* The id of "sprites/hero" or "sprites/hero:run", for names that come from a level; or 0. */
uint32_t kiln_animation_named(const kiln_bundle *bundle, const char *name);

/* What an entity of the level shows, or NULL: its tile, or the sprite of its type. */
const kiln_decal *kiln_entity_decal(const kiln_bundle *bundle, uint32_t entity);

#ifdef __cplusplus
}
#endif

#endif
