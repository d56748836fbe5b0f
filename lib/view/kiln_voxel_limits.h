/* What the two terrain renderers share. Games do not include this. */
#ifndef KILN_VOXEL_LIMITS_H
#define KILN_VOXEL_LIMITS_H

#include "kiln_ray.h"
#include "kiln_voxel.h"

static inline uint32_t kiln_voxel_setting(uint32_t value, uint32_t fallback, uint32_t most) {
    const uint32_t chosen = value != 0 ? value : fallback;
    return chosen < most ? chosen : most;
}

/* The view with its defaults filled in, and held to its limits. */
static inline kiln_voxel_view kiln_voxel_settle(const kiln_voxel_view *view, uint32_t width) {
    kiln_voxel_view settled = *view;
    settled.scale = kiln_voxel_setting(view->scale, (width * 3 + 7) / 8, KILN_VOXEL_MAX_SCALE);
    settled.distance =
        kiln_voxel_setting(view->distance, KILN_VOXEL_DEFAULT_DISTANCE, KILN_VOXEL_MAX_DISTANCE);
    settled.horizon = kiln_clamp(view->horizon, -KILN_VOXEL_MAX_HORIZON, KILN_VOXEL_MAX_HORIZON);
    return settled;
}

#endif
