/* Finding the pictures that a level names.
 *
 * Weltmeister's paths start at the project's root: --root, or else the nearest of the level's
 * folder and its parents that has the file. Other editors' start beside the file that names them,
 * and --root is tried after that. high_impact names a .qoi where the project holds the .png.
 */
#ifndef LEVEL_SHEETS_H
#define LEVEL_SHEETS_H

#include "image/grid.h"
#include "level/model.h"

/* The path of the tileset's picture, or NULL if it has none or it cannot be found. `root` may be
 * NULL. It reads nothing and reports nothing, but records where it looked in vain, so that the
 * sheet's coming builds the level again. */
const char *sheet_look_for(job_t *job, const level_t *level, const level_tileset_t *tileset,
                           const char *root);

/* How the tileset's editor cuts a picture of that size. */
tile_grid_t sheet_grid(const level_tileset_t *tileset, uint32_t width, uint32_t height);

/* The size of the tileset's picture, on which the job then depends. False, with no message and with
 * `size` as it was, if the picture cannot be found or read. */
bool sheet_size(job_t *job, const level_t *level, const level_tileset_t *tileset, const char *root,
                extent_t *size);

/* How many tiles the picture holds, or 0 if that cannot be told. A level compiles without its
 * pictures, so a missing one is a warning, and only where `root` says that it should be there. */
uint32_t sheet_tile_count(job_t *job, const level_t *level, const level_tileset_t *tileset,
                          const char *root);

#endif
