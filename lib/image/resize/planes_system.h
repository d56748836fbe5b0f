/* What planes.c and planes_moves.c share: the equations of two planes, and one solution of them. */
#ifndef IMAGE_RESIZE_PLANES_SYSTEM_H
#define IMAGE_RESIZE_PLANES_SYSTEM_H

#include "image/colour.h"
#include "image/resize/equations.h"

enum {
    PLANES_COLOUR_BITS = 5
};

/* One shape of colour plane under the grey one. */
typedef struct planes_system {
    equations_t grey, colour, between;
    image_t grey_start, colour_start; /* the source's means */
} planes_system_t;

/* It shows grey_gain * grey + colour_gain * colour. */
typedef struct planes_attempt {
    const planes_system_t *system;
    uint32_t grey_bits, blend;
    float grey_gain, colour_gain;
    float far_weight; /* how much it counts that the colour plane looks right alone */
    float *grey;
    quad_t *colour;
    double error; /* but for a constant that all attempts share */
} planes_attempt_t;

static inline float planes_clamp(float value) {
    value = value > 0 ? value : 0;
    return value < 255 ? value : 255;
}

/* The nearest value that so many bits show. */
static inline float planes_snap(float value, uint32_t bits) {
    const float top = (float)((1 << bits) - 1);
    return colour_widen((uint32_t)(int32_t)(planes_clamp(value) * (top / 255) + 0.5F), bits);
}

/* Lowers the error of an SHQ whose planes are both on their levels. */
void planes_move_together(const planes_attempt_t *attempt);

#endif
