#include "level/scenery/patch.h"

#include <math.h>

#include "kiln_format_level.h"

patch_t patch_of(double x, double y, double width, double height) {
    return (patch_t){{x, y}, {width, 0}, {0, height}};
}

spot_t patch_spot(patch_t patch, double across, double down) {
    return (spot_t){patch.corner.x + patch.across.x * across + patch.down.x * down,
                    patch.corner.y + patch.across.y * across + patch.down.y * down};
}

patch_t patch_within(patch_t outer, patch_t inner) {
    const patch_t edges = {{0, 0}, outer.across, outer.down};
    return (patch_t){patch_spot(outer, inner.corner.x, inner.corner.y),
                     patch_spot(edges, inner.across.x, inner.across.y),
                     patch_spot(edges, inner.down.x, inner.down.y)};
}

patch_t patch_flipped(patch_t patch, uint32_t flips) {
    if ((flips & KILN_FLIP_X) != 0) {
        patch = (patch_t){patch_spot(patch, 1, 0), {-patch.across.x, -patch.across.y}, patch.down};
    }
    if ((flips & KILN_FLIP_Y) != 0) {
        patch = (patch_t){patch_spot(patch, 0, 1), patch.across, {-patch.down.x, -patch.down.y}};
    }
    return (flips & KILN_FLIP_DIAGONAL) != 0 ? (patch_t){patch.corner, patch.down, patch.across}
                                             : patch;
}

static spot_t turned(spot_t spot, kiln_angle angle) {
    const double c = (double)kiln_cos(angle) / KILN_ONE;
    const double s = (double)kiln_sin(angle) / KILN_ONE;
    return (spot_t){spot.x * c - spot.y * s, spot.x * s + spot.y * c};
}

kiln_angle angle_of_degrees(double degrees) {
    const double turns = degrees / 360 - floor(degrees / 360);
    return (kiln_angle)(uint32_t)(turns * 65536 + 0.5);
}

patch_t patch_turned(patch_t patch, spot_t pivot, double degrees) {
    const kiln_angle angle = angle_of_degrees(degrees);
    const spot_t arm = turned((spot_t){patch.corner.x - pivot.x, patch.corner.y - pivot.y}, angle);
    return (patch_t){
        {pivot.x + arm.x, pivot.y + arm.y}, turned(patch.across, angle), turned(patch.down, angle)};
}
