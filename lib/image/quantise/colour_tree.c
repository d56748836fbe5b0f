#include "image/quantise/colour_tree.h"

#include <stdlib.h>

enum {
    LEAF_SIZE = 8, /* so few are quicker to scan than to divide */
    INDEX_BITS = 16,
    MAX_DEPTH = 32
};

typedef struct range {
    uint32_t begin, end;
    uint32_t distance; /* that nothing in the range can beat */
} range_t;

/* A total order, so that every qsort gives the same tree. */
static int compare_nodes(const void *left, const void *right) {
    const colour_node_t *a = left;
    const colour_node_t *b = right;
    const int difference = a->position.axis[a->axis] - b->position.axis[b->axis];
    return difference ? difference : a->index - b->index;
}

static uint16_t longest_axis(const colour_node_t *nodes, uint32_t count) {
    uint16_t longest = 0;
    int32_t longest_span = 0;
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        int32_t low = INT16_MAX;
        int32_t high = 0;
        for (uint32_t at = 0; at < count; at++) {
            const int32_t value = nodes[at].position.axis[axis];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        if (high - low > longest_span) {
            longest = (uint16_t)axis;
            longest_span = high - low;
        }
    }
    return longest;
}

colour_tree_t colour_tree_create(arena_t *arena, const position_t *positions, uint32_t count) {
    const colour_tree_t tree = {ARENA_NEW(arena, colour_node_t, count), count};
    for (uint32_t index = 0; index < count; index++) {
        tree.nodes[index] = (colour_node_t){.position = positions[index], .index = (uint16_t)index};
    }
    range_t pending[MAX_DEPTH] = {{.end = count}};
    for (uint32_t depth = 1; depth > 0;) {
        const range_t range = pending[--depth];
        colour_node_t *nodes = tree.nodes + range.begin;
        const uint32_t size = range.end - range.begin;
        if (size > LEAF_SIZE) {
            const uint16_t axis = longest_axis(nodes, size);
            for (uint32_t at = 0; at < size; at++) {
                nodes[at].axis = axis;
            }
            qsort(nodes, size, sizeof *nodes, compare_nodes);
            const uint32_t middle = range.begin + size / 2;
            pending[depth++] = (range_t){.begin = range.begin, .end = middle};
            pending[depth++] = (range_t){.begin = middle + 1, .end = range.end};
        }
    }
    return tree;
}

/* `best` is a distance above an index. */
static inline uint64_t better(uint64_t best, const colour_node_t *node, position_t position) {
    const uint64_t match =
        (uint64_t)position_distance(node->position, position) << INDEX_BITS | node->index;
    return match < best ? match : best;
}

uint32_t colour_tree_nearest(const colour_tree_t *tree, position_t position) {
    uint64_t best = UINT64_MAX;
    range_t pending[MAX_DEPTH];
    pending[0] = (range_t){.end = tree->count};
    for (uint32_t depth = 1; depth > 0;) {
        range_t range = pending[--depth];
        if (range.distance > best >> INDEX_BITS) {
            continue;
        }
        while (range.end - range.begin > LEAF_SIZE) {
            const uint32_t middle = range.begin + (range.end - range.begin) / 2;
            const colour_node_t *node = &tree->nodes[middle];
            const int32_t offset = position.axis[node->axis] - node->position.axis[node->axis];
            const uint32_t distance = (uint32_t)(offset * offset);
            best = better(best, node, position);
            if (offset < 0) {
                pending[depth++] = (range_t){middle + 1, range.end, distance};
                range.end = middle;
            } else {
                pending[depth++] = (range_t){range.begin, middle, distance};
                range.begin = middle + 1;
            }
        }
        for (uint32_t at = range.begin; at < range.end; at++) {
            best = better(best, &tree->nodes[at], position);
        }
    }
    return (uint16_t)best;
}
