/* Flying over the terrain. */
#ifndef FLIGHT_H
#define FLIGHT_H

#include "controls.h"
#include "kiln_view.h"

extern const kiln_sky flight_sky;

/* For a picture of so many rows. */
kiln_voxel_view flight_start(const kiln_terrain *terrain, uint32_t rows);

/* `moved` is the controls times `part`, the share of a step that has passed. */
void flight_step(kiln_voxel_view *view, const kiln_terrain *terrain, const controls *moved,
                 kiln_fixed part);

#endif
