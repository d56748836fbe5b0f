/* Flying over the terrain. */
#ifndef FLIGHT_H
#define FLIGHT_H

#include "controls.h"
#include "kiln_view.h"

kiln_voxel_view flight_start(const kiln_terrain *terrain, const kiln_canvas *canvas);
void flight_step(kiln_voxel_view *view, const kiln_terrain *terrain, const controls *pressed);
void flight_draw(const kiln_voxel_view *view, const kiln_terrain *terrain,
                 const kiln_canvas *canvas);

#endif
