/* What a camera sees of a level or a terrain, what that costs to draw, and how it looks.
 *
 *     a console's frame    kiln_look, kiln_draw_scene, kiln_draw_sort, and a port or your own loop
 *     a software frame     kiln_render_scene and kiln_render_sprite, or kiln_render_terrain
 *
 * Like the loader, this never allocates and does no I/O: where it needs memory, a call says how
 * much and the caller supplies it. It computes in integers, so every CPU gives the same result.
 *
 * Colours are 0xRRGGBBAA, as kiln_colour() gives them. Zero a struct before filling it in: a field
 * left at 0 has its default.
 */
#ifndef KILN_VIEW_H
#define KILN_VIEW_H

#include "kiln_camera.h"
#include "kiln_canvas.h"
#include "kiln_draw.h"
#include "kiln_render.h"
#include "kiln_scene.h"
#include "kiln_stage.h"
#include "kiln_visibility.h"
#include "kiln_voxel.h"

#endif
