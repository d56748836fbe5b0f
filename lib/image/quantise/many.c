/* Local search over many centres, a team at a time.
 *
 * Each round deals the centres into teams, and improves each team on the points that it serves.
 * That can only lower the whole error, since a point can always do as well as its own team. A team
 * is made of two huddles of neighbours, from anywhere, so that centres can also cross to where
 * they are needed more.
 */
#include "image/quantise/search.h"

#include "image/quantise/colour_tree.h"

enum {
    HUDDLE_SIZE = SEARCH_MAX_CENTRES / 2,
    ROUND_PASSES = 40
};

/* The points of each centre, as linked lists. */
typedef struct lists {
    uint32_t *heads, *sizes; /* by centre */
    uint32_t *links;         /* by point */
} lists_t;

/* The tree prunes by true distances, so it cannot be given the alpha of POSITION_OPAQUE. */
static uint32_t nearest_in_tree(const colour_tree_t *tree, position_t position) {
    if (position.axis[POSITION_ALPHA] > POSITION_FULL) {
        position.axis[POSITION_ALPHA] = POSITION_FULL;
    }
    return colour_tree_nearest(tree, position);
}

static lists_t list_points(arena_t *scratch, const search_t *search, const points_t *points,
                           const position_t *centres, uint32_t count) {
    const lists_t lists = {ARENA_NEW(scratch, uint32_t, count), ARENA_NEW(scratch, uint32_t, count),
                           ARENA_NEW(scratch, uint32_t, points->count)};
    match_t *matches = NULL;
    colour_tree_t tree = {0};
    if (count <= KERNEL_MAX_CENTRES) {
        matches = matches_create(scratch, points->count);
        search->kernels->match(points, centres, count, matches, NULL);
    } else {
        tree = colour_tree_create(scratch, centres, count);
    }
    for (uint32_t at = 0; at < points->count; at++) {
        const uint32_t index =
            matches ? match_index(matches[at]) : nearest_in_tree(&tree, points_get(points, at));
        lists.links[at] = lists.heads[index];
        lists.sizes[index]++;
        lists.heads[index] = at;
    }
    return lists;
}

static void swap_centres(position_t *centres, uint32_t a, uint32_t b) {
    const position_t kept = centres[a];
    centres[a] = centres[b];
    centres[b] = kept;
}

/* Brings a centre drawn at random to the front, and after it those nearest to it. */
static void gather_huddle(search_t *search, position_t *centres, uint32_t count) {
    swap_centres(centres, 0, (uint32_t)search_random(search, count));
    int32_t distances[SEARCH_MAX_CENTRES] = {0};
    for (uint32_t index = 1; index < count; index++) {
        const int32_t distance = position_distance(centres[0], centres[index]);
        uint32_t place = index < HUDDLE_SIZE ? index : HUDDLE_SIZE - 1;
        if (place < index && distance >= distances[place]) {
            continue;
        }
        swap_centres(centres, place, index);
        for (; distances[place - 1] > distance; place--) {
            swap_centres(centres, place, place - 1);
            distances[place] = distances[place - 1];
        }
        distances[place] = distance;
    }
}

static void improve_team(arena_t *scratch, search_t *search, const points_t *points,
                         const lists_t *lists, position_t *centres, uint32_t begin, uint32_t end,
                         uint32_t passes) {
    uint32_t size = 0;
    for (uint32_t index = begin; index < end; index++) {
        size += lists->sizes[index];
    }
    points_t served = points_create(scratch, size);
    for (uint32_t index = begin; index < end; index++) {
        uint32_t at = lists->heads[index];
        for (uint32_t left = lists->sizes[index]; left > 0; left--, at = lists->links[at]) {
            points_add(&served, points_get(points, at), points->weights[at]);
        }
    }
    search_few(scratch, search, &served, centres + begin, end - begin, passes);
}

void search_many(arena_t *scratch, search_t *search, const points_t *points, position_t *centres,
                 uint32_t count, uint32_t passes) {
    if (count <= SEARCH_MAX_CENTRES) {
        search_few(scratch, search, points, centres, count, passes);
        return;
    }
    const uint32_t rounds = passes / ROUND_PASSES + 1;
    for (uint32_t round = 0; round < rounds; round++) {
        const arena_mark_t mark = arena_mark(scratch);
        for (uint32_t begin = 0; begin < count; begin += HUDDLE_SIZE) {
            gather_huddle(search, centres + begin, count - begin);
        }
        const lists_t lists = list_points(scratch, search, points, centres, count);
        for (uint32_t begin = 0; begin < count; begin += SEARCH_MAX_CENTRES) {
            const uint32_t end =
                count - begin < SEARCH_MAX_CENTRES ? count : begin + SEARCH_MAX_CENTRES;
            improve_team(scratch, search, points, &lists, centres, begin, end, passes / rounds);
        }
        arena_release(scratch, mark);
    }
}
