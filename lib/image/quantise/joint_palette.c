/* Searches for a small palette that dithers well. Judging each trial on the picture would take too
 * long, so the picture is reduced to a few hundred colours, and each is judged as a flat area that
 * is mixed from three entries.
 */
#include "image/quantise/cells.h"
#include "image/quantise/joint_model.h"

enum {
    LANES = 8,
    MOST_POINTS = 512,
    MIXED_ENTRIES = 3,
    HUE_LEEWAY = 20,
    MOST_TRIALS = 4096, /* for 16 entries */
    TEXELS_PER_TRIAL = 16,
    LEAP_PER_CENT = 30
};

typedef struct lanes {
    float axes[SHADE_CHANNELS][LANES];
    float weights[LANES];
} lanes_t;

typedef struct search {
    const lanes_t *points;
    size_t group_count;
    shade_t blurred, raw;      /* the weights of the two kinds of error */
    float steepness, steepest; /* see favour_small_colours() */
    size_t count;
    shade_t entries[JOINT_SEARCHED_ENTRIES];
    uint32_t random;
} search_t;

#define EACH_LANE KEEP_ROLLED for (size_t i = 0; i < LANES; i++)

/* A mix of entries, for each lane: how far its mean is off, and the raw error of its parts. */
typedef struct mix {
    float misses[SHADE_CHANNELS][LANES];
    float grain[LANES], cost[LANES];
} mix_t;

STEP float weighed(shade_t weights, float light, float redness, float blueness) {
    return weights.axis[0] * light * light + weights.axis[1] * redness * redness +
           weights.axis[2] * blueness * blueness;
}

/* Takes the other mix in the lanes where it costs less. */
STEP void keep_better(mix_t *restrict best, const mix_t *restrict other) {
    EACH_LANE {
        const bool is_better = other->cost[i] < best->cost[i];
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            best->misses[c][i] = pick(is_better, other->misses[c][i], best->misses[c][i]);
        }
        best->grain[i] = pick(is_better, other->grain[i], best->grain[i]);
        best->cost[i] = pick(is_better, other->cost[i], best->cost[i]);
    }
}

/* Adds to `from` as much of the one entry in `alone` as helps, unless that would make specks. */
STEP void blend(shade_t weights, const mix_t *restrict from, const mix_t *restrict alone,
                const float *most_hue_error, mix_t *restrict mix) {
    EACH_LANE {
        float steps[SHADE_CHANNELS];
        float slope = (alone->grain[i] - from->grain[i]) * 0.5F, bend = 1e-3F;
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            steps[c] = alone->misses[c][i] - from->misses[c][i];
            slope += weights.axis[c] * steps[c] * from->misses[c][i];
            bend += weights.axis[c] * steps[c] * steps[c];
        }
        const float hue_error =
            alone->misses[1][i] * alone->misses[1][i] + alone->misses[2][i] * alone->misses[2][i];
        const float share = pick((slope < 0) & (hue_error <= most_hue_error[i]), -slope / bend, 0);
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            mix->misses[c][i] = from->misses[c][i] + share * steps[c];
        }
        mix->grain[i] = from->grain[i] + share * (alone->grain[i] - from->grain[i]);
        mix->cost[i] = pick(share < 1, from->cost[i] + share * slope, from->cost[i]);
    }
}

STEP void judge_group(const search_t *search, const lanes_t *points, float *restrict sums) {
    mix_t alone[JOINT_SEARCHED_ENTRIES];
    mix_t best = {0};
    for (size_t entry = 0; entry < search->count; entry++) {
        mix_t *restrict mix = &alone[entry];
        const shade_t shade = search->entries[entry];
        EACH_LANE {
            const float light = mix->misses[0][i] = shade.axis[0] - points->axes[0][i];
            const float redness = mix->misses[1][i] = shade.axis[1] - points->axes[1][i];
            const float blueness = mix->misses[2][i] = shade.axis[2] - points->axes[2][i];
            mix->grain[i] = weighed(search->raw, light, redness, blueness);
            mix->cost[i] = mix->grain[i] + weighed(search->blurred, light, redness, blueness);
        }
        if (entry == 0) {
            best = *mix;
        }
        keep_better(&best, mix);
    }
    float most_hue_error[LANES];
    EACH_LANE {
        most_hue_error[i] =
            hue_limit(best.misses[1][i] * best.misses[1][i] + best.misses[2][i] * best.misses[2][i],
                      HUE_LEEWAY);
    }
    for (int part = 1; part < MIXED_ENTRIES; part++) {
        const mix_t from = best;
        for (size_t entry = 0; entry < search->count; entry++) {
            mix_t mix;
            blend(search->blurred, &from, &alone[entry], most_hue_error, &mix);
            keep_better(&best, &mix);
        }
    }
    const shade_t hue = {{0, 1, 0.4F}};
    EACH_LANE {
        const float tint = weighed(hue, best.misses[0][i], best.misses[1][i], best.misses[2][i]);
        sums[i] += points->weights[i] *
                   (best.cost[i] + search->steepness * tint *
                                       pick(tint < search->steepest, tint, search->steepest));
    }
}

STEP float judge(const search_t *search) {
    float sums[LANES] = {0};
    for (size_t group = 0; group < search->group_count; group++) {
        judge_group(search, &search->points[group], sums);
    }
    float sum = 0;
    for (size_t i = 0; i < LANES; i++) {
        sum += sums[i];
    }
    return sum;
}

FOR_AVX2 static float judge_avx2(const search_t *search) {
    return judge(search);
}

static float judge_plain(const search_t *search) {
    return judge(search);
}

static uint32_t random_below(search_t *search, size_t limit) {
    search->random = search->random * 1664525U + 1013904223U;
    return (uint32_t)((search->random >> 8) * (uint64_t)limit >> 24);
}

/* Mostly a step from where the entry is; sometimes a leap to a colour of the picture. */
static rgba_t propose(search_t *search, colour_grid_t grid, const points_t *points, rgba_t colour) {
    if (random_below(search, 100) < LEAP_PER_CENT) {
        return colour_at(grid, points_get(points, random_below(search, points->count)));
    }
    const int32_t step =
        colour_grid_info(grid)->bits[0] == 8 ? 4 * POSITION_UNIT : 8 * POSITION_UNIT;
    const int32_t together = random_below(search, 2) ? (int32_t)random_below(search, 3) - 1 : 0;
    position_t position = position_of(colour);
    const uint32_t which = random_below(search, 4);
    for (uint32_t c = 0; c < SHADE_CHANNELS; c++) {
        const int32_t own = c == which ? 2 * (int32_t)random_below(search, 2) - 1 : 0;
        const int32_t moved = position.axis[c] + (together + own) * step;
        position.axis[c] = (int16_t)(moved < 0 ? 0 : moved > POSITION_FULL ? POSITION_FULL : moved);
    }
    return colour_at(grid, position);
}

/* The opaque texels, weighed by their salience. */
static points_t gather(arena_t *arena, const canvas_t *canvases, size_t canvas_count,
                       size_t *texel_count) {
    for (size_t i = 0; i < canvas_count; i++) {
        *texel_count += image_area(canvases[i].tile);
    }
    points_t all = points_create(arena, (uint32_t)*texel_count);
    for (const canvas_t *canvas = canvases; canvas < canvases + canvas_count; canvas++) {
        for (size_t at = 0; at < image_area(canvas->tile); at++) {
            if (canvas->wanted[at].a == 255) {
                points_add(&all, position_of(canvas->wanted[at]),
                           (uint32_t)(canvas->salience[at] * canvas->salience[at] * 16 + 1));
            }
        }
    }
    return points_merge(arena, &all, 1, MOST_POINTS);
}

static const lanes_t *lay_out(arena_t *arena, const points_t *points) {
    lanes_t *groups = ARENA_NEW(arena, lanes_t, points->count / LANES + 1);
    for (size_t at = 0; at < points->count; at++) {
        const shade_t shade = shade_of(colour_at(GRID_RGB888, points_get(points, at)));
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            groups[at / LANES].axes[c][at % LANES] = shade.axis[c];
        }
        groups[at / LANES].weights[at % LANES] = (float)points->weights[at];
    }
    return groups;
}

/* A small patch of its own hue, such as an eye, loses out by squared error. So an error of hue that
 * is large for this picture counts as its fourth power, up to a point. That is eased where even the
 * usual error is large, and no entry can be spared. */
static void favour_small_colours(search_t *search, const points_t *points, float cost) {
    float weight = 1;
    for (size_t at = 0; at < points->count; at++) {
        weight += (float)points->weights[at];
    }
    const float usual = cost / weight + 1;
    const float strain = (usual / 70) * (usual / 70);
    search->steepness = 1.5F / usual / (1 + strain * strain);
    search->steepest = 8 * usual;
}

void joint_search_palette(arena_t *scratch, const model_t *model, const canvas_t *canvases,
                          size_t canvas_count, rgba_t *colours, size_t count) {
    static const shade_t blurred = {{0.8F, 2, 0.7F}}, raw = {{0.2F, 0.25F, 0.12F}};
    size_t texel_count = 0;
    const points_t points = gather(scratch, canvases, canvas_count, &texel_count);
    if (points.count == 0 || count == 0) {
        return;
    }
    search_t search = {.points = lay_out(scratch, &points),
                       .group_count = (points.count + LANES - 1) / LANES,
                       .count = count,
                       .random = 1};
    for (size_t c = 0; c < SHADE_CHANNELS; c++) {
        search.blurred.axis[c] = blurred.axis[c] * model->strength;
        search.raw.axis[c] = raw.axis[c] + blurred.axis[c] * (1 - model->strength);
    }
    for (size_t entry = 0; entry < count; entry++) {
        search.entries[entry] = shade_of(colours[entry]);
    }
    float (*const judging)(const search_t *) = model->simd ? judge_avx2 : judge_plain;
    favour_small_colours(&search, &points, judging(&search));
    float least = judging(&search);
    const size_t earned = texel_count / TEXELS_PER_TRIAL;
    const size_t trials = (earned < MOST_TRIALS ? earned : MOST_TRIALS) * 16 /
                          (count > 16 ? count : 16) / (model->is_for_diffusion ? 4 : 1);
    for (size_t trial = 0; trial < trials; trial++) {
        const size_t entry = trial % count;
        const rgba_t colour = propose(&search, model->grid, &points, colours[entry]);
        if (colour_key(colour) == colour_key(colours[entry])) {
            continue;
        }
        search.entries[entry] = shade_of(colour);
        const float cost = judging(&search);
        if (cost < least) {
            least = cost;
            colours[entry] = colour;
        }
        search.entries[entry] = shade_of(colours[entry]);
    }
}
