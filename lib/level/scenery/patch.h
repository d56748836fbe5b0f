/* Points and parallelograms, in a level's pixels. */
#ifndef LEVEL_SCENERY_PATCH_H
#define LEVEL_SCENERY_PATCH_H

#include "kiln_camera.h"

typedef struct spot {
    double x, y;
} spot_t;

/* A parallelogram: where a rectangle's top-left corner goes, and its top and left edges. */
typedef struct patch {
    spot_t corner, across, down;
} patch_t;

/* The nearest, from any number of degrees. */
kiln_angle angle_of_degrees(double degrees);

patch_t patch_of(double x, double y, double width, double height);

/* The point that far across and down it, each from 0 to 1. */
spot_t patch_spot(patch_t patch, double across, double down);

/* `inner`, which is measured in the edges of `outer`. */
patch_t patch_within(patch_t outer, patch_t inner);

/* So that a picture on it is flipped by KILN_FLIP_X, _Y and _DIAGONAL. */
patch_t patch_flipped(patch_t patch, uint32_t flips);

/* Clockwise. */
patch_t patch_turned(patch_t patch, spot_t pivot, double degrees);

#endif
