/* A first choice of pages. Each starts with the stamp that is seen most, and takes those whose
 * sightings are most like its own, by the share of them that they have in common. */
#include "project/art/batch.h"
#include "project/art/shapes.h"

enum {
    MOST_REFUSALS = 24,
    MOST_VAIN_REDOS = 3,
    PAGE_UNITS = 1 << 16
};

typedef struct candidate {
    const member_t *member;
    uint32_t shared; /* sightings, with the page in hand */
} candidate_t;

typedef struct grower {
    batch_t *batch;
    candidate_t candidates[BATCH_MOST_STAMPS];
    uint32_t candidate_count;
    uint32_t seen_count; /* of the page in hand */
} grower_t;

static const stamp_t *stamp_of(const batch_t *batch, const member_t *member) {
    return &batch->gallery->stamps.items[member->stamp];
}

static bool waits(const batch_t *batch, const member_t *member, stamp_kind_t kind) {
    return member->group == KILN_NO_INDEX && stamp_kinds_equal(stamp_of(batch, member)->kind, kind);
}

/* Tiles of 24 pixels, say, waste much of the usual shape. */
static extent_t common_shape(const batch_t *batch, const shapes_t *shapes, stamp_kind_t kind) {
    uint64_t pages[MOST_SHAPES] = {0};
    for (const member_t *member = batch->members; member < batch->members + batch->member_count;
         member++) {
        const image_t *image = &stamp_of(batch, member)->image;
        for (uint32_t i = 0; i < shapes->count && waits(batch, member, kind); i++) {
            const uint32_t room = shape_room(shapes->sizes[i], image->width, image->height);
            pages[i] += room != 0 ? PAGE_UNITS / room : 2 * PAGE_UNITS;
        }
    }
    pages[0] -= pages[0] / 16;
    uint32_t best = 0;
    for (uint32_t i = 1; i < shapes->count; i++) {
        best = pages[i] < pages[best] ? i : best;
    }
    return shapes->sizes[best];
}

static void welcome(grower_t *grower, group_t *group, const member_t *member) {
    group->albums |= member->albums;
    for (uint32_t word = 0; word < grower->batch->word_count; word++) {
        const uint64_t fresh = member->seen.words[word] & ~group->seen.words[word];
        if (fresh == 0) {
            continue;
        }
        group->seen.words[word] |= fresh;
        grower->seen_count += count_bits(fresh);
        for (uint32_t i = 0; i < grower->candidate_count; i++) {
            candidate_t *candidate = &grower->candidates[i];
            candidate->shared += count_bits(candidate->member->seen.words[word] & fresh);
        }
    }
}

/* Takes it off the list. Stamps that no sighting has go with others of their album. */
static const member_t *take_most_alike(grower_t *grower, const group_t *group) {
    uint32_t best = KILN_NO_INDEX;
    uint32_t best_shared = 0, best_either = 1;
    for (uint32_t i = 0; i < grower->candidate_count; i++) {
        const candidate_t *candidate = &grower->candidates[i];
        const member_t *member = candidate->member;
        const uint32_t either = grower->seen_count + member->seen_count - candidate->shared;
        if (member->area > group->draft.free_area) {
            continue;
        }
        if (either == 0 && (member->albums & group->albums) != 0) {
            best = i;
            break;
        }
        if (candidate->shared * best_either > best_shared * either) {
            best = i;
            best_shared = candidate->shared;
            best_either = either;
        }
    }
    if (best == KILN_NO_INDEX) {
        return NULL;
    }
    const member_t *member = grower->candidates[best].member;
    for (grower->candidate_count--; best < grower->candidate_count; best++) {
        grower->candidates[best] = grower->candidates[best + 1];
    }
    return member;
}

static void grow_group(grower_t *grower, const member_t *seed, extent_t shape) {
    batch_t *batch = grower->batch;
    gallery_t *gallery = batch->gallery;
    group_t *group = ARENA_NEW(&gallery->scratch, group_t, 1);
    draft_start(&group->draft, stamp_of(batch, seed)->kind, shape);
    draft_add(gallery, &group->draft, seed->stamp);
    grower->candidate_count = grower->seen_count = 0;
    for (const member_t *member = batch->members; member < batch->members + batch->member_count;
         member++) {
        if (member != seed && waits(batch, member, group->draft.kind) &&
            member->area <= group->draft.free_area &&
            shape_holds(shape, &stamp_of(batch, member)->image)) {
            grower->candidates[grower->candidate_count++] = (candidate_t){member, 0};
        }
    }
    welcome(grower, group, seed);
    uint32_t refusals = 0;
    for (const member_t *member;
         refusals < MOST_REFUSALS && (member = take_most_alike(grower, group)) != NULL;) {
        if (draft_add(gallery, &group->draft, member->stamp) ||
            (refusals < MOST_VAIN_REDOS &&
             draft_redo(gallery, &group->draft, KILN_NO_INDEX, &member->stamp, 1))) {
            welcome(grower, group, member);
        } else {
            refusals++;
        }
    }
    batch->groups[batch->group_count] = group;
    batch_recount(batch, batch->group_count++);
}

static const member_t *most_seen(const batch_t *batch, stamp_kind_t kind) {
    const member_t *best = NULL;
    for (const member_t *member = batch->members; member < batch->members + batch->member_count;
         member++) {
        if ((best == NULL || member->seen_count > best->seen_count) && waits(batch, member, kind)) {
            best = member;
        }
    }
    return best;
}

void batch_grow(batch_t *batch) {
    grower_t grower = {.batch = batch};
    for (uint32_t i = 0; i < batch->member_count; i++) {
        if (batch->members[i].group != KILN_NO_INDEX) {
            continue;
        }
        const stamp_kind_t kind = stamp_of(batch, &batch->members[i])->kind;
        const shapes_t *shapes = shapes_of(batch->gallery->shapes, kind.format);
        const extent_t common = common_shape(batch, shapes, kind);
        for (const member_t *seed; (seed = most_seen(batch, kind)) != NULL;) {
            const image_t *image = &stamp_of(batch, seed)->image;
            extent_t shape = shape_holds(common, image) ? common : shapes->sizes[0];
            if (!shape_holds(shape, image)) {
                shape = shapes_best(shapes, image->width, image->height);
            }
            grow_group(&grower, seed, shape);
        }
    }
}
