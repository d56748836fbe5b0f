/* What a frame costs, without making it. The figures are those of kiln_draw_scene, kiln_draw_sort
 * and kiln_draw_cost, but all that they depend on is how many quads show each tile.
 */
#ifndef LEVEL_PREVIEW_TALLY_H
#define LEVEL_PREVIEW_TALLY_H

#include "base/arena.h"
#include "kiln_view.h"

/* The different uploads that a scene's tiles need, numbered from 1. Threads can share it. */
typedef struct uploads {
    const kiln_scene *scene;
    uint32_t *of_tile[KILN_PLANE_COUNT]; /* by tile number; 0 for no tile */
    LIST(uint32_t) bytes;                /* by upload */
} uploads_t;

/* Returns false if a floor, wall or ceiling has a tile of no sheet that a key can number. */
bool uploads_find(arena_t *arena, const kiln_scene *scene, uploads_t *uploads);

/* One thread's counters. */
typedef struct tally {
    const uploads_t *uploads;
    uint32_t *quads; /* by upload; all 0 between frames */
    uint32_t *seen;  /* the uploads that have any */
    size_t seen_count;
} tally_t;

tally_t tally_new(arena_t *arena, const uploads_t *uploads);

/* Of the last kiln_look, which was by this camera. */
kiln_cost tally_frame(tally_t *tally, const kiln_visibility *visibility, const kiln_camera *camera);

#endif
