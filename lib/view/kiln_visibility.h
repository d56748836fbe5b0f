/* Which cells a camera sees. One ray for each column of the screen marks the cells that it
 * crosses, up to and including the first wall. Few of those rays need be cast: the view is halved
 * until the rays at both ends of a part stop at the same cell, and the marks are exactly those that
 * all the rays would make.
 */
#ifndef KILN_VISIBILITY_H
#define KILN_VISIBILITY_H

#include "kiln_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_VIEW_COLUMNS 320
#define KILN_VIEW_MAX_COLUMNS 4096

typedef struct kiln_visibility {
    uint32_t columns; /* KILN_VIEW_COLUMNS at first; set it to the width of a wider screen */

    /* Of the last look */
    uint32_t cell_count;               /* that are marked */
    uint32_t ray_count;                /* that were cast */
    bool sky;                          /* whether the sky must be drawn */
    uint32_t left, top, right, bottom; /* bounds of the marks; right and bottom are past them */

    uint32_t *bits; /* the caller's; cell x of a row is bit x % 32 of its word x / 32 */
    uint32_t row_words;
    uint32_t width, height;
} kiln_visibility;

/* One bit a cell, with each row rounded up to 4 bytes. */
size_t kiln_visibility_bytes(const kiln_scene *scene);

/* `memory` must be aligned to 4 bytes. */
kiln_status kiln_visibility_init(kiln_visibility *visibility, const kiln_scene *scene, void *memory,
                                 size_t size);

/* Replaces the marks. The sky shows if an open cell among them has no ceiling, or a ray leaves the
 * scene. A camera outside the scene sees only sky, and one inside a wall sees out of it. */
void kiln_look(kiln_visibility *visibility, const kiln_scene *scene, const kiln_camera *camera);

/* The same marks, by casting every ray: the measure that kiln_look is tested against. */
void kiln_look_with_all_rays(kiln_visibility *visibility, const kiln_scene *scene,
                             const kiln_camera *camera);

/* False outside the scene. */
static inline bool kiln_visible(const kiln_visibility *visibility, int32_t x, int32_t y) {
    if ((uint32_t)x >= visibility->width || (uint32_t)y >= visibility->height) {
        return false;
    }
    const uint32_t word = visibility->bits[(uint32_t)y * visibility->row_words + (uint32_t)x / 32];
    return (word >> (uint32_t)x % 32 & 1) != 0;
}

#ifdef __cplusplus
}
#endif

#endif
