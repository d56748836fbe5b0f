/* A level that borrows nothing. The editor's file and its tree take many times the model's memory,
 * so a tool that keeps many levels copies each, and frees the rest.
 */
#ifndef LEVEL_COPY_H
#define LEVEL_COPY_H

#include "level/model.h"

level_t *level_copy(arena_t *arena, const level_t *level);

#endif
