#include "image/resize/resize.h"

#include "image/resize/equations.h"

enum {
    SWEEPS = 16
};

/* What a texel covers. */
typedef struct patch {
    rgba_t mean, low, high;
} patch_t;

/* The pixels under a texel, along one axis. A pixel is `texels` long, and a texel `pixels`. */
typedef struct cover {
    uint32_t first, end;
    uint32_t from, to, unit;
} cover_t;

static cover_t cover_of(uint32_t texel, uint32_t pixels, uint32_t texels) {
    const uint32_t from = texel * pixels, to = from + pixels;
    return (cover_t){from / texels, (to - 1) / texels + 1, from, to, texels};
}

static uint32_t share_of(const cover_t *cover, uint32_t pixel) {
    const uint32_t from = pixel * cover->unit, to = from + cover->unit;
    return (to < cover->to ? to : cover->to) - (from > cover->from ? from : cover->from);
}

static rgba_t lower(rgba_t a, rgba_t b) {
    return (rgba_t){a.r < b.r ? a.r : b.r, a.g < b.g ? a.g : b.g, a.b < b.b ? a.b : b.b,
                    a.a < b.a ? a.a : b.a};
}

static rgba_t higher(rgba_t a, rgba_t b) {
    return (rgba_t){a.r > b.r ? a.r : b.r, a.g > b.g ? a.g : b.g, a.b > b.b ? a.b : b.b,
                    a.a > b.a ? a.a : b.a};
}

/* Zeroed, it is empty. */
typedef struct blend {
    uint64_t red, green, blue, alpha, total;
} blend_t;

static void blend_in(blend_t *blend, uint64_t weight, rgba_t pixel) {
    const uint64_t seen = weight * pixel.a;
    blend->red += seen * pixel.r;
    blend->green += seen * pixel.g;
    blend->blue += seen * pixel.b;
    blend->alpha += seen;
    blend->total += weight;
}

static rgba_t blend_mean(const blend_t *blend, rgba_t if_hidden) {
    const uint64_t alpha = blend->alpha;
    if (alpha == 0) {
        return if_hidden;
    }
    return (rgba_t){(uint8_t)((blend->red + alpha / 2) / alpha),
                    (uint8_t)((blend->green + alpha / 2) / alpha),
                    (uint8_t)((blend->blue + alpha / 2) / alpha),
                    (uint8_t)((alpha + blend->total / 2) / blend->total)};
}

typedef struct survey {
    const image_t *source;
    extent_t size;
    patch_t *patches;
} survey_t;

static void survey_row(void *context, uint32_t y) {
    const survey_t *survey = context;
    const image_t *source = survey->source;
    const cover_t down = cover_of(y, source->height, survey->size.height);
    for (uint32_t x = 0; x < survey->size.width; x++) {
        const cover_t across = cover_of(x, source->width, survey->size.width);
        patch_t patch = {.low = {255, 255, 255, 255}};
        blend_t blend = {0};
        for (uint32_t row = down.first; row < down.end; row++) {
            const uint64_t height = share_of(&down, row);
            for (uint32_t at = across.first; at < across.end; at++) {
                const rgba_t pixel = image_row(source, row)[at];
                blend_in(&blend, height * share_of(&across, at), pixel);
                /* Hidden colour sets no bound. */
                patch.low = lower(patch.low, pixel.a != 0 ? pixel : (rgba_t){255, 255, 255, 0});
                patch.high = higher(patch.high, pixel.a != 0 ? pixel : (rgba_t){0});
            }
        }
        patch.mean = blend_mean(&blend, image_row(source, down.first)[across.first]);
        survey->patches[(size_t)y * survey->size.width + x] = patch;
    }
}

static patch_t *survey(job_t *job, const image_t *source, extent_t size) {
    survey_t work = {source, size,
                     ARENA_NEW(&job->arena, patch_t, (size_t)size.width * size.height)};
    each_texel_row(job, size.height, image_area(source) / size.height + size.width, survey_row,
                   &work);
    return work.patches;
}

typedef struct solving {
    equations_t equations;
    const patch_t *patches;
    patch_t *bounds;
    quad_t *values;
    float caution; /* how firmly every texel is tied to its patch's mean */
    float area;    /* pixels a texel */
} solving_t;

/* Least squares rings: an edge leaves ripples across the flat area beside it. So a texel may stray
 * from the values round it only by a share of their spread. */
static patch_t bounds_at(const solving_t *solving, uint32_t x, uint32_t y) {
    size_t texels[STENCIL_WEIGHTS];
    equations_neighbours(&solving->equations, x, y, texels);
    patch_t near = solving->patches[texels[STENCIL_CENTRE]];
    for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
        near.low = lower(near.low, solving->patches[texels[i]].low);
        near.high = higher(near.high, solving->patches[texels[i]].high);
    }
    if (near.high.a == 0) {
        return (patch_t){near.mean, near.mean, near.mean};
    }
    quad_t spread = quad_add(quad_of(near.high), -1, quad_of(near.low));
    spread.lanes[QUAD_ALPHA] = 0;
    return (patch_t){near.mean, quad_round(quad_add(quad_of(near.low), -0.5F, spread)),
                     quad_round(quad_add(quad_of(near.high), 0.5F, spread))};
}

/* A texel that few visible pixels hold could take any colour, so the rest hold it to its mean. */
static void prepare_row(void *context, uint32_t y) {
    const solving_t *solving = context;
    const equations_t *equations = &solving->equations;
    for (uint32_t x = 0; x < equations->own.across.texels; x++) {
        const size_t at = (size_t)y * equations->own.across.texels + x;
        const rgba_t mean = solving->patches[at].mean;
        const float hidden = (float)(255 - mean.a) / 255;
        const float tie = solving->area * (solving->caution + (mean.a != 0 ? hidden / 16 : 0));
        equations->stencils[at].weights[STENCIL_CENTRE] += tie;
        equations->sums[at] = quad_add(equations->sums[at], tie, quad_of(mean));
        solving->values[at] = quad_of(mean);
        solving->bounds[at] = bounds_at(solving, x, y);
    }
}

static void sweep_row(void *context, uint32_t y) {
    const solving_t *solving = context;
    const uint32_t width = solving->equations.own.across.texels;
    for (uint32_t x = 0; x < width; x++) {
        const size_t at = (size_t)y * width + x;
        solving->values[at] =
            quad_clamp(equations_best(&solving->equations, solving->values, x, y),
                       quad_of(solving->bounds[at].low), quad_of(solving->bounds[at].high));
    }
}

/* With under two pixels a texel, the samples miss the finest patterns, and nothing else damps them.
 */
static float caution_for(const sampler_axis_t *axis) {
    const float ratio = (float)axis->pixels / (float)axis->texels;
    return axis->pixels != axis->texels && ratio < 2 ? (2 - ratio) / 8 : 0;
}

/* Sets all of `result`, or with `by_alpha` only its colour. */
static void solve(job_t *job, const image_t *source, const stretch_t *stretch,
                  const patch_t *patches, bool by_alpha, const image_t *result) {
    const arena_mark_t mark = arena_mark(&job->arena);
    solving_t solving = {
        .equations = equations_of(job, source, stretch, by_alpha),
        .patches = patches,
        .bounds = ARENA_NEW(&job->arena, patch_t, image_area(result)),
        .values = ARENA_NEW(&job->arena, quad_t, image_area(result)),
        .caution = caution_for(&stretch->across) + caution_for(&stretch->down),
        .area = (float)image_area(source) / (float)image_area(result),
    };
    each_texel_row(job, result->height, result->width, prepare_row, &solving);
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++) {
        each_texel_row(job, result->height, result->width, sweep_row, &solving);
    }
    for (size_t i = 0; i < image_area(result); i++) {
        rgba_t texel = quad_round(solving.values[i]);
        texel.a = by_alpha ? result->pixels[i].a : texel.a;
        result->pixels[i] = texel;
    }
    arena_release(&job->arena, mark);
}

/* No side shrinks. Colours are interpolated linearly. */
static image_t enlarge(arena_t *arena, const image_t *source, extent_t size, sampler_t sampler) {
    const image_t result = image_new(arena, size.width, size.height);
    sampler.filter = SAMPLER_BILINEAR;
    const stretch_t stretch =
        sampler_stretch(arena, sampler, size, image_size(source), image_size(source));
    for (uint32_t y = 0; y < size.height; y++) {
        for (uint32_t x = 0; x < size.width; x++) {
            const sampler_tap_t across = stretch.across.taps[x], down = stretch.down.taps[y];
            uint32_t weights[4];
            blend_t blend = {0};
            rgba_t hidden = {0};
            sampler_weights(sampler.filter, across.fraction, down.fraction, weights);
            for (int32_t i = 0; i < 4; i++) {
                const rgba_t pixel = image_row(
                    source,
                    sampler_texel(&stretch.down,
                                  down.cell +
                                      i / 2))[sampler_texel(&stretch.across, across.cell + i % 2)];
                blend_in(&blend, weights[i], pixel);
                hidden = weights[i] != 0 ? pixel : hidden;
            }
            image_row(&result, y)[x] = blend_mean(&blend, hidden);
        }
    }
    return result;
}

image_t resize_image(job_t *job, const image_t *source, extent_t size, const sampler_t *sampler) {
    const bool is_smooth = sampler->filter != SAMPLER_NEAREST;
    image_t large = *source;
    if (is_smooth && (size.width > large.width || size.height > large.height)) {
        const extent_t both = {size.width > large.width ? size.width : large.width,
                               size.height > large.height ? size.height : large.height};
        large = enlarge(&job->arena, source, both, *sampler);
    }
    if (size.width == large.width && size.height == large.height) {
        return large;
    }
    const image_t result = image_new(&job->arena, size.width, size.height);
    const arena_mark_t mark = arena_mark(&job->arena);
    const patch_t *patches = survey(job, &large, size);
    bool is_opaque = true;
    for (size_t i = 0; i < image_area(&result); i++) {
        result.pixels[i] = patches[i].mean;
        is_opaque = is_opaque && patches[i].low.a == 255;
    }
    if (is_smooth) {
        const stretch_t stretch =
            sampler_stretch(&job->arena, *sampler, image_size(&large), size, size);
        solve(job, &large, &stretch, patches, false, &result);
        if (!is_opaque) {
            solve(job, &large, &stretch, patches, true, &result);
        }
    }
    arena_release(&job->arena, mark);
    return result;
}

/* Over colour times alpha, and alpha. */
static float distance(rgba_t a, rgba_t b) {
    const quad_t gap = quad_add(quad_scale(a.a, quad_of(a)), -(float)b.a, quad_of(b));
    const float alpha = (float)(255 * (a.a - b.a));
    return quad_dot(gap, gap) + 3 * alpha * alpha;
}

const uint32_t *resize_by_choice(job_t *job, const image_t *source, extent_t size) {
    uint32_t *choices = ARENA_NEW(&job->arena, uint32_t, (size_t)size.width * size.height);
    const arena_mark_t mark = arena_mark(&job->arena);
    const patch_t *patches = survey(job, source, size);
    for (uint32_t texel = 0; texel < size.width * size.height; texel++) {
        const cover_t across = cover_of(texel % size.width, source->width, size.width);
        const cover_t down = cover_of(texel / size.width, source->height, size.height);
        /* A tie goes to the pixel at the centre. */
        uint32_t best = (down.from + down.to) / (2 * down.unit) * source->width +
                        (across.from + across.to) / (2 * across.unit);
        float least = distance(source->pixels[best], patches[texel].mean);
        for (uint32_t y = down.first; y < down.end; y++) {
            for (uint32_t at = y * source->width + across.first;
                 at < y * source->width + across.end; at++) {
                const float gap = distance(source->pixels[at], patches[texel].mean);
                best = gap < least ? at : best;
                least = gap < least ? gap : least;
            }
        }
        choices[texel] = best;
    }
    arena_release(&job->arena, mark);
    return choices;
}
