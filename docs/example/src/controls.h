/* What the player is asking for. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include "kiln_camera.h"

/* Speeds are given for a step. A frame may last several, or part of one. */
#define STEPS_A_SECOND 60

typedef struct controls {
    kiln_fixed forward, right, turn; /* from -KILN_ONE to KILN_ONE */
    bool change_mode, quit;
} controls;

/* From two buttons, or else from a stick, whose `tilt` is about 80 at its edge. */
kiln_fixed controls_axis(bool less, bool more, int32_t tilt);

/* Where `forward` and `right` take a camera, at `speed` cells a step. */
kiln_camera controls_move(const controls *moved, const kiln_camera *from, kiln_fixed speed);

#endif
