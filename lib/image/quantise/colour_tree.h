/* A k-d tree of positions, for when the kernels do not suit: one query at a time, or more centres
 * than they take. Internal to the quantiser.
 */
#ifndef IMAGE_QUANTISE_COLOUR_TREE_H
#define IMAGE_QUANTISE_COLOUR_TREE_H

#include "base/arena.h"
#include "image/quantise/colour_position.h"

typedef struct colour_node {
    position_t position;
    uint16_t index; /* among the positions given */
    uint16_t axis;  /* that it divides */
} colour_node_t;

/* Any range of nodes has its root in the middle, and a subtree on either side. */
typedef struct colour_tree {
    colour_node_t *nodes;
    uint32_t count;
} colour_tree_t;

/* Takes 1 to 65536 positions. */
colour_tree_t colour_tree_create(arena_t *arena, const position_t *positions, uint32_t count);

/* The index of the nearest position; in a tie, the lowest. */
uint32_t colour_tree_nearest(const colour_tree_t *tree, position_t position);

#endif
