/* Finding the pictures that a level names.
 *
 * Weltmeister's paths start at the project's root: --root, or else the nearest of the level's
 * folder and its parents that has the file. Other editors' start beside the file that names them,
 * and
 * --root is tried after that. high_impact names a .qoi where the project holds the .png.
 */
#ifndef LEVEL_SHEETS_H
#define LEVEL_SHEETS_H

#include "level/model.h"

/* The path of the tileset's picture, or NULL if it has none or it cannot be found. `root` may be
 * NULL. It reads nothing and reports nothing. */
const char *sheet_find(arena_t *arena, const level_t *level, const level_tileset_t *tileset,
                       const char *root);

#endif
