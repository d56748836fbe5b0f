/* Shares the stamps out into batches, in the order that they are first seen, and samples each
 * batch's sightings. */
#include "project/art/batch.h"
#include "project/art/lookup.h"

enum {
    SAMPLE_BITS = SAMPLE_WORDS * 64,
    FINEST_STEP = SIGHTING_WEIGHT / 4
};

static uint32_t *rank_stamps(gallery_t *gallery, uint32_t *order) {
    uint32_t *ranks = ARENA_NEW(&gallery->scratch, uint32_t, gallery->stamps.count);
    bool *is_ranked = ARENA_NEW(&gallery->scratch, bool, gallery->stamps.count);
    uint32_t count = 0;
    for (size_t i = 0; i < gallery->sighted.count + gallery->stamps.count; i++) {
        const uint32_t stamp = i < gallery->sighted.count ? gallery->sighted.items[i]
                                                          : (uint32_t)(i - gallery->sighted.count);
        if (!is_ranked[stamp]) {
            is_ranked[stamp] = true;
            order[count] = stamp;
            ranks[stamp] = count++;
        }
    }
    return ranks;
}

/* How one batch's sightings become bits. */
typedef struct sampler {
    uint64_t total_weight;
    uint32_t least_weight;
    uint64_t step;   /* the weight that one bit stands for */
    size_t sighting; /* the last that had one of its stamps, from 1 */
    uint32_t first_bit, end_bit;
} sampler_t;

static void weigh(const gallery_t *gallery, const uint32_t *ranks, sampler_t *samplers) {
    for (size_t i = 0; i < gallery->sightings.count; i++) {
        const sighting_t *sighting = &gallery->sightings.items[i];
        for (size_t j = sighting->first; j < sighting->first + sighting->count; j++) {
            sampler_t *sampler = &samplers[ranks[gallery->sighted.items[j]] / BATCH_MOST_STAMPS];
            if (sampler->sighting != i + 1) {
                sampler->sighting = i + 1;
                sampler->total_weight += sighting->weight;
                if (sampler->least_weight == 0 || sighting->weight < sampler->least_weight) {
                    sampler->least_weight = sighting->weight;
                }
            }
        }
    }
}

static void choose_step(sampler_t *sampler) {
    const uint64_t needed = sampler->total_weight / (SAMPLE_BITS - SAMPLE_BITS / 16) + 1;
    const uint64_t finest =
        sampler->least_weight > FINEST_STEP ? sampler->least_weight : FINEST_STEP;
    sampler->step = needed > finest ? needed : finest;
    sampler->sighting = 0;
}

/* A sighting takes bits in proportion to its weight, rounded up or down by its number. */
static void sample(const gallery_t *gallery, const uint32_t *ranks, sampler_t *samplers,
                   member_t *members) {
    for (size_t i = 0; i < gallery->sightings.count; i++) {
        const sighting_t *sighting = &gallery->sightings.items[i];
        for (size_t j = sighting->first; j < sighting->first + sighting->count; j++) {
            const uint32_t rank = ranks[gallery->sighted.items[j]];
            sampler_t *sampler = &samplers[rank / BATCH_MOST_STAMPS];
            if (sampler->sighting != i + 1) {
                const uint64_t chance = (lookup_mix(0, i + 1) >> 16) % sampler->step;
                const uint64_t end = sampler->end_bit + (sighting->weight + chance) / sampler->step;
                sampler->sighting = i + 1;
                sampler->first_bit = sampler->end_bit;
                sampler->end_bit = end < SAMPLE_BITS ? (uint32_t)end : SAMPLE_BITS;
            }
            for (uint32_t bit = sampler->first_bit; bit < sampler->end_bit; bit++) {
                members[rank].seen.words[bit / 64] |= (uint64_t)1 << bit % 64;
            }
            members[rank].seen_count += sampler->end_bit - sampler->first_bit;
        }
    }
}

static member_t *make_members(gallery_t *gallery, const uint32_t *order) {
    member_t *members = ARENA_NEW(&gallery->scratch, member_t, gallery->stamps.count);
    for (size_t i = 0; i < gallery->stamps.count; i++) {
        const stamp_t *stamp = &gallery->stamps.items[order[i]];
        members[i] =
            (member_t){.stamp = order[i], .area = stamp_area(stamp), .group = KILN_NO_INDEX};
        for (size_t j = 0; j < stamp->albums.count; j++) {
            members[i].albums |= (uint64_t)1 << stamp->albums.items[j] % 64;
        }
    }
    return members;
}

void batch_recount(batch_t *batch, uint32_t index) {
    group_t *group = batch->groups[index];
    group->albums = 0;
    group->seen = group->seen_twice = (sample_t){{0}};
    for (uint32_t i = 0; i < group->draft.count; i++) {
        member_t *member = batch_member(batch, group->draft.stamps[i]);
        member->group = index;
        group->albums |= member->albums;
        for (uint32_t word = 0; word < batch->word_count; word++) {
            group->seen_twice.words[word] |= group->seen.words[word] & member->seen.words[word];
            group->seen.words[word] |= member->seen.words[word];
        }
    }
}

void gallery_cluster(gallery_t *gallery) {
    const size_t count = gallery->stamps.count;
    const size_t batch_count = (count + BATCH_MOST_STAMPS - 1) / BATCH_MOST_STAMPS;
    uint32_t *order = ARENA_NEW(&gallery->scratch, uint32_t, count);
    const uint32_t *ranks = rank_stamps(gallery, order);
    member_t *members = make_members(gallery, order);
    sampler_t *samplers = ARENA_NEW(&gallery->scratch, sampler_t, batch_count);
    weigh(gallery, ranks, samplers);
    for (size_t i = 0; i < batch_count; i++) {
        choose_step(&samplers[i]);
    }
    sample(gallery, ranks, samplers, members);
    for (size_t i = 0; i < batch_count; i++) {
        const arena_mark_t mark = arena_mark(&gallery->scratch);
        const size_t first = i * BATCH_MOST_STAMPS;
        batch_t batch = {
            .gallery = gallery,
            .members = &members[first],
            .member_count = i + 1 < batch_count ? BATCH_MOST_STAMPS : (uint32_t)(count - first),
            .word_count = (samplers[i].end_bit + 63) / 64,
            .member_ranks = ranks,
        };
        job_progress(gallery->job, i, batch_count);
        batch_grow(&batch);
        batch_improve(&batch);
        for (uint32_t j = 0; j < batch.group_count; j++) {
            if (batch.groups[j]->draft.count != 0) {
                draft_finish(gallery, &batch.groups[j]->draft);
            }
        }
        arena_release(&gallery->scratch, mark);
    }
}
