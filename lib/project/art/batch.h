/* Some stamps whose pages are chosen together, each with a sample of its sightings as bits. A page
 * is uploaded in every sighting of any of its stamps, so its cost is the bits of their union.
 *
 * The sizes of batches and samples are bounded, which keeps the time linear in the art.
 */
#ifndef PROJECT_ART_BATCH_H
#define PROJECT_ART_BATCH_H

#include "project/art/draft.h"

enum {
    BATCH_MOST_STAMPS = 512,
    SAMPLE_WORDS = 8
};

typedef struct sample {
    uint64_t words[SAMPLE_WORDS];
} sample_t;

typedef struct member {
    uint32_t stamp;
    uint32_t area;
    uint32_t group; /* KILN_NO_INDEX until it has one */
    uint32_t seen_count;
    uint64_t albums; /* a bit for each, wrapping round */
    sample_t seen;
} member_t;

typedef struct group {
    draft_t draft;
    uint64_t albums;
    sample_t seen, seen_twice;
} group_t;

typedef struct batch {
    gallery_t *gallery;
    member_t *members;
    uint32_t member_count;
    uint32_t word_count;          /* of the samples, that have bits */
    const uint32_t *member_ranks; /* by stamp; modulo BATCH_MOST_STAMPS, its member */
    group_t *groups[BATCH_MOST_STAMPS];
    uint32_t group_count;
} batch_t;

static inline member_t *batch_member(const batch_t *batch, uint32_t stamp) {
    return &batch->members[batch->member_ranks[stamp] % BATCH_MOST_STAMPS];
}

/* Brings a group's bits, and its members' group, into line with its draft. */
void batch_recount(batch_t *batch, uint32_t index);

/* Gives every member a group, one group after another. */
void batch_grow(batch_t *batch);

/* Moves and exchanges members while that saves uploads, and joins groups that have room. */
void batch_improve(batch_t *batch);

#endif
