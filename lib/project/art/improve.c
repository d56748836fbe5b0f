/* Local search over a batch's pages. Only a stamp that alone brings its page into some sighting can
 * save an upload by leaving, so most pairs need no look. */
#include "project/art/batch.h"

enum {
    MOST_ROUNDS = 4,
    MOST_LOOKS = 8192, /* at a page for a stamp, after which no round begins */
    MOST_TRIES = 4     /* of layouts, for one stamp or one page */
};

/* The sightings that would lose the page with this member. */
static uint32_t alone_in(const batch_t *batch, const member_t *member, sample_t *alone) {
    const group_t *group = batch->groups[member->group];
    uint32_t count = 0;
    for (uint32_t word = 0; word < batch->word_count; word++) {
        alone->words[word] = member->seen.words[word] & ~group->seen_twice.words[word];
        count += count_bits(alone->words[word]);
    }
    return count;
}

/* The sightings that a member would bring to a group, once `leaving` have gone from it. */
static uint32_t brings(const batch_t *batch, const member_t *member, const group_t *group,
                       const sample_t *leaving) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < batch->word_count; word++) {
        count += count_bits(member->seen.words[word] &
                            (~group->seen.words[word] | leaving->words[word]));
    }
    return count;
}

typedef struct improver {
    batch_t *batch;
    uint32_t alone_counts[BATCH_MOST_STAMPS]; /* by member */
    uint32_t most_alone[BATCH_MOST_STAMPS];   /* by group */
} improver_t;

static void recount(improver_t *improver, uint32_t index) {
    batch_t *batch = improver->batch;
    const draft_t *draft = &batch->groups[index]->draft;
    batch_recount(batch, index);
    improver->most_alone[index] = 0;
    for (uint32_t i = 0; i < draft->count; i++) {
        const member_t *member = batch_member(batch, draft->stamps[i]);
        sample_t alone;
        const uint32_t count = alone_in(batch, member, &alone);
        improver->alone_counts[member - batch->members] = count;
        if (count > improver->most_alone[index]) {
            improver->most_alone[index] = count;
        }
    }
}

typedef struct change {
    int32_t saving;
    uint32_t group;
    const member_t *other; /* that comes back in exchange; or NULL */
} change_t;

/* Keeps the best few, best first. */
static void offer(change_t best[MOST_TRIES], change_t change) {
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        if (change.saving > best[i].saving) {
            const change_t displaced = best[i];
            best[i] = change;
            change = displaced;
        }
    }
}

static stamp_kind_t kind_of(const batch_t *batch, const member_t *member) {
    return batch->gallery->stamps.items[member->stamp].kind;
}

static void offer_exchanges(const improver_t *improver, const member_t *member,
                            const sample_t *alone, change_t move, change_t best[MOST_TRIES]) {
    const batch_t *batch = improver->batch;
    const group_t *home = batch->groups[member->group];
    const group_t *away = batch->groups[move.group];
    const int32_t alone_count = (int32_t)improver->alone_counts[member - batch->members];
    for (uint32_t i = 0; i < away->draft.count; i++) {
        const member_t *other = batch_member(batch, away->draft.stamps[i]);
        const int32_t other_count = (int32_t)improver->alone_counts[other - batch->members];
        if (move.saving + other_count <= best[MOST_TRIES - 1].saving ||
            other->area > home->draft.free_area + member->area ||
            member->area > away->draft.free_area + other->area ||
            !draft_kind_takes(home->draft.kind, kind_of(batch, other))) {
            continue;
        }
        const int32_t brought_home = (int32_t)brings(batch, other, home, alone);
        if (move.saving + other_count - brought_home > best[MOST_TRIES - 1].saving) {
            sample_t other_alone;
            alone_in(batch, other, &other_alone);
            const int32_t saving = alone_count + other_count - brought_home -
                                   (int32_t)brings(batch, member, away, &other_alone);
            offer(best, (change_t){saving, move.group, other});
        }
    }
}

static bool apply(improver_t *improver, const member_t *member, change_t change) {
    batch_t *batch = improver->batch;
    const uint32_t home = member->group;
    const bool exchanges = change.other != NULL;
    draft_t there = batch->groups[change.group]->draft;
    if (!draft_redo(batch->gallery, &there, exchanges ? change.other->stamp : KILN_NO_INDEX,
                    &member->stamp, 1) ||
        !draft_redo(batch->gallery, &batch->groups[home]->draft, member->stamp,
                    exchanges ? &change.other->stamp : NULL, exchanges)) {
        return false;
    }
    batch->groups[change.group]->draft = there;
    recount(improver, home);
    recount(improver, change.group);
    return true;
}

static bool find_better_page(improver_t *improver, const member_t *member) {
    const batch_t *batch = improver->batch;
    static const sample_t nothing = {{0}};
    sample_t alone;
    const int32_t alone_count = (int32_t)alone_in(batch, member, &alone);
    change_t best[MOST_TRIES] = {{0}};
    for (uint32_t i = 0; i < batch->group_count; i++) {
        const group_t *away = batch->groups[i];
        if (i == member->group || (away->albums & member->albums) == 0 ||
            !draft_kind_takes(away->draft.kind, kind_of(batch, member))) {
            continue;
        }
        const change_t move = {alone_count - (int32_t)brings(batch, member, away, &nothing), i,
                               NULL};
        if (member->area <= away->draft.free_area) {
            offer(best, move);
        }
        if (move.saving + (int32_t)improver->most_alone[i] > best[MOST_TRIES - 1].saving) {
            offer_exchanges(improver, member, &alone, move, best);
        }
    }
    for (uint32_t i = 0; i < MOST_TRIES && best[i].saving > 0; i++) {
        if (apply(improver, member, best[i])) {
            return true;
        }
    }
    return false;
}

static uint32_t used_area(const draft_t *draft) {
    return draft->shape.width * draft->shape.height - draft->free_area;
}

/* Joining pages never adds an upload, and leaves less padding. */
static void join_with_another(improver_t *improver, uint32_t index) {
    static const sample_t nothing = {{0}};
    batch_t *batch = improver->batch;
    group_t *group = batch->groups[index];
    const member_t whole = {.seen = group->seen};
    change_t best[MOST_TRIES] = {{0}};
    for (uint32_t i = 0; i < batch->group_count; i++) {
        const group_t *host = batch->groups[i];
        if (i != index && used_area(&group->draft) <= host->draft.free_area &&
            (host->albums & group->albums) != 0 &&
            draft_kind_takes(host->draft.kind, group->draft.kind)) {
            /* Of pages that share as many sightings, the fullest. */
            const uint32_t brought = brings(batch, &whole, host, &nothing);
            const uint32_t merit = (SAMPLE_WORDS * 64 - brought) << 16 | used_area(&host->draft);
            offer(best, (change_t){(int32_t)merit, i, NULL});
        }
    }
    for (uint32_t i = 0; i < MOST_TRIES && best[i].saving > 0; i++) {
        if (draft_redo(batch->gallery, &batch->groups[best[i].group]->draft, KILN_NO_INDEX,
                       group->draft.stamps, group->draft.count)) {
            draft_start(&group->draft, group->draft.kind, group->draft.shape);
            recount(improver, index);
            recount(improver, best[i].group);
            return;
        }
    }
}

static void exchange_members(improver_t *improver) {
    const batch_t *batch = improver->batch;
    size_t looks = 0;
    bool changed = true;
    for (uint32_t round = 0; round < MOST_ROUNDS && changed && looks < MOST_LOOKS; round++) {
        changed = false;
        for (uint32_t i = 0; i < batch->member_count; i++) {
            if (improver->alone_counts[i] != 0) {
                looks += batch->group_count;
                changed = find_better_page(improver, &batch->members[i]) || changed;
            }
        }
    }
}

void batch_improve(batch_t *batch) {
    improver_t improver = {.batch = batch};
    for (uint32_t i = 0; i < batch->group_count; i++) {
        recount(&improver, i);
    }
    exchange_members(&improver);
    for (uint32_t i = batch->group_count; i-- > 0;) {
        if (batch->groups[i]->draft.count != 0) {
            join_with_another(&improver, i);
        }
    }
}
