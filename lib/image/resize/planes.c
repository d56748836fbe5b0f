#include "image/resize/planes.h"

#include <string.h>

#include "base/parallel.h"
#include "image/resize/planes_system.h"
#include "image/resize/resize.h"

enum {
    FREE_ROUNDS = 5,
    GREY_ROUNDS = 4, /* with the grey on its levels, and the colour free to make up for that */
    LAST_ROUNDS = 2,
    JOINT_ROUNDS = 4,
    COLOUR_SWEEPS = 2, /* in a round */
    SHQ_ROOM = 32,
    /* The combiner's nine bits wrap round: a result below -128 shows as white. */
    DEEPEST_BLACK = 120
};

/* More makes IHQ truer from afar, and less true close up. */
static const float ihq_far_weight = 0.03F;

/* The blends that IHQ tries. */
static const uint8_t blends[] = {16, 19, 22, 25, 28};

bool planes_suit_size(planes_kind_t kind, extent_t size) {
    return size.width % 2 == 0 && size.height % 2 == 0 &&
           (kind == PLANES_SHQ || size.width % 4 == 0 || size.height % 4 == 0);
}

/* The nearest that so many bits show; with none, anything that a byte spans. */
static inline float snap(float value, uint32_t bits) {
    return bits != 0 ? planes_snap(value, bits) : planes_clamp(value);
}

static inline quad_t snap_colour(quad_t value, uint32_t bits) {
    value = quad_clamp(value, quad_all(0), quad_all(255));
    for (size_t i = 0; i < QUAD_ALPHA && bits != 0; i++) {
        value.lanes[i] = planes_snap(value.lanes[i], bits);
    }
    return value;
}

/* Both sweeps take a row's even texels and then its odd ones, so that none waits for the last. */
static void sweep_colour(const equations_t *equations, quad_t *values, uint32_t bits) {
    const uint32_t width = equations->own.across.texels;
    for (uint32_t y = 0; y < equations->own.down.texels; y++) {
        for (uint32_t first = 0; first < 2; first++) {
            for (uint32_t x = first; x < width; x += 2) {
                values[(size_t)y * width + x] =
                    snap_colour(equations_best(equations, values, x, y), bits);
            }
        }
    }
}

static void sweep_grey(const equations_t *equations, const float *sums, float *values,
                       uint32_t bits) {
    const uint32_t width = equations->own.across.texels;
    for (uint32_t y = 0; y < equations->own.down.texels; y++) {
        for (uint32_t first = 0; first < 2; first++) {
            for (uint32_t x = first; x < width; x += 2) {
                const size_t at = (size_t)y * width + x;
                const float own = equations->stencils[at].weights[STENCIL_CENTRE];
                const float lack = sums[at] - equations_grey_product(equations, values, x, y);
                values[at] = snap(own > 0 ? values[at] + lack / own : values[at], bits);
            }
        }
    }
}

/* An attempt's working memory. */
typedef struct room {
    float *grey_sums;
    quad_t *colour_sums;
    float *by_colour; /* a number for each texel of that plane */
} room_t;

static void sum_channels(const planes_attempt_t *attempt, float *totals) {
    for (size_t i = 0; i < image_area(&attempt->system->colour_start); i++) {
        totals[i] = quad_sum(attempt->colour[i]);
    }
}

static void improve_grey(const planes_attempt_t *attempt, const room_t *room, uint32_t bits) {
    const planes_system_t *system = attempt->system;
    const image_t *shape = &system->grey_start;
    const float gain = attempt->colour_gain, scale = 1 / (3 * attempt->grey_gain);
    sum_channels(attempt, room->by_colour);
    for (uint32_t y = 0; y < shape->height; y++) {
        for (uint32_t x = 0; x < shape->width; x++) {
            const size_t at = (size_t)y * shape->width + x;
            const float shown = equations_grey_product(&system->between, room->by_colour, x, y);
            room->grey_sums[at] = scale * (quad_sum(system->grey.sums[at]) - gain * shown);
        }
    }
    sweep_grey(&system->grey, room->grey_sums, attempt->grey, bits);
}

/* How much of the grey plane lies over each colour texel. */
static void gather_grey(const planes_attempt_t *attempt, float *overlaps) {
    const planes_system_t *system = attempt->system;
    memset(overlaps, 0, image_area(&system->colour_start) * sizeof *overlaps);
    for (uint32_t y = 0; y < system->grey_start.height; y++) {
        for (uint32_t x = 0; x < system->grey_start.width; x++) {
            const size_t at = (size_t)y * system->grey_start.width + x;
            const float grey = attempt->grey[at];
            size_t texels[STENCIL_WEIGHTS];
            equations_neighbours(&system->between, x, y, texels);
            for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
                overlaps[texels[i]] += system->between.stencils[at].weights[i] * grey;
            }
        }
    }
}

static void improve_colour(const planes_attempt_t *attempt, const room_t *room, uint32_t bits,
                           uint32_t sweeps) {
    const planes_system_t *system = attempt->system;
    const float gain = attempt->colour_gain;
    const float scale = 1 / (gain * gain + attempt->far_weight);
    gather_grey(attempt, room->by_colour);
    for (size_t i = 0; i < image_area(&system->colour_start); i++) {
        room->colour_sums[i] =
            quad_add(quad_scale((gain + attempt->far_weight) * scale, system->colour.sums[i]),
                     -attempt->grey_gain * gain * scale, quad_all(room->by_colour[i]));
    }
    equations_t equations = system->colour;
    equations.sums = room->colour_sums;
    for (uint32_t i = 0; i < sweeps; i++) {
        sweep_colour(&equations, attempt->colour, bits);
    }
}

/* The squared error of gain * values, less that of black. */
static double error_of(const equations_t *equations, const quad_t *values, float gain) {
    double error = 0;
    for (uint32_t y = 0; y < equations->own.down.texels; y++) {
        for (uint32_t x = 0; x < equations->own.across.texels; x++) {
            const size_t at = (size_t)y * equations->own.across.texels + x;
            const quad_t product = quad_scale(gain, equations_product(equations, values, x, y));
            error += gain * quad_dot(values[at], quad_add(product, -2, equations->sums[at]));
        }
    }
    return error;
}

static double whole_error(const planes_attempt_t *attempt, const room_t *room) {
    const planes_system_t *system = attempt->system;
    double error = error_of(&system->colour, attempt->colour, attempt->colour_gain) +
                   attempt->far_weight * error_of(&system->colour, attempt->colour, 1);
    sum_channels(attempt, room->by_colour);
    for (uint32_t y = 0; y < system->grey_start.height; y++) {
        for (uint32_t x = 0; x < system->grey_start.width; x++) {
            const size_t at = (size_t)y * system->grey_start.width + x;
            const float own = equations_grey_product(&system->grey, attempt->grey, x, y);
            const float other = equations_grey_product(&system->between, room->by_colour, x, y);
            error += attempt->grey_gain * attempt->grey[at] *
                     (3 * attempt->grey_gain * own +
                      2 * (attempt->colour_gain * other - quad_sum(system->grey.sums[at])));
        }
    }
    return error;
}

static uint8_t brightest(rgba_t colour) {
    const uint8_t most = colour.r > colour.g ? colour.r : colour.g;
    return most > colour.b ? most : colour.b;
}

/* SHQ's grey must stand above every channel, with room for the colour to move either way. */
static void start(const planes_attempt_t *attempt) {
    const planes_system_t *system = attempt->system;
    for (size_t i = 0; i < image_area(&system->grey_start); i++) {
        const rgba_t mean = system->grey_start.pixels[i];
        attempt->grey[i] = planes_clamp(attempt->colour_gain < 0 ? (float)brightest(mean) + SHQ_ROOM
                                                                 : quad_sum(quad_of(mean)) / 3);
    }
    for (size_t i = 0; i < image_area(&system->colour_start); i++) {
        attempt->colour[i] = quad_of(system->colour_start.pixels[i]);
    }
}

static void run_attempt(void *context, size_t index, arena_t *scratch) {
    planes_attempt_t *attempt = (planes_attempt_t *)context + index;
    const size_t colours = image_area(&attempt->system->colour_start);
    const room_t room = {ARENA_NEW(scratch, float, image_area(&attempt->system->grey_start)),
                         ARENA_NEW(scratch, quad_t, colours), ARENA_NEW(scratch, float, colours)};
    start(attempt);
    for (uint32_t round = 0; round < FREE_ROUNDS + GREY_ROUNDS + LAST_ROUNDS; round++) {
        improve_colour(attempt, &room, round < FREE_ROUNDS + GREY_ROUNDS ? 0 : PLANES_COLOUR_BITS,
                       round == 0 ? 2 * COLOUR_SWEEPS : COLOUR_SWEEPS);
        improve_grey(attempt, &room, round < FREE_ROUNDS ? 0 : attempt->grey_bits);
    }
    for (uint32_t round = 0; round < JOINT_ROUNDS && attempt->colour_gain < 0; round++) {
        planes_move_together(attempt);
    }
    attempt->error = whole_error(attempt, &room);
}

static image_t grey_image_of(arena_t *arena, const float *values, extent_t size) {
    const image_t image = image_new(arena, size.width, size.height);
    for (size_t i = 0; i < image_area(&image); i++) {
        image.pixels[i] = quad_round((quad_t){{values[i], values[i], values[i], 255}});
    }
    return image;
}

static image_t image_of(arena_t *arena, const quad_t *values, extent_t size) {
    const image_t image = image_new(arena, size.width, size.height);
    for (size_t i = 0; i < image_area(&image); i++) {
        image.pixels[i] = quad_round(values[i]);
        image.pixels[i].a = 255;
    }
    return image;
}

static image_t show_plane(arena_t *arena, const planes_t *planes, const image_t *plane,
                          extent_t size, sampler_t sampler) {
    const stretch_t stretch =
        sampler_stretch(arena, sampler, size, image_size(plane), image_size(&planes->grey));
    return sampler_show(arena, &stretch, plane);
}

/* Both planes are flat over each triangle of the grey one, so its corners are enough to check. The
 * game may wrap the texture in any way. */
static void prevent_overflow(arena_t *arena, const planes_t *planes) {
    for (uint32_t wraps = 0; wraps < 4; wraps++) {
        const sampler_t sampler = {
            SAMPLER_THREE_POINT,
            {wraps & 1 ? WRAP_REPEAT : WRAP_CLAMP, wraps & 2 ? WRAP_REPEAT : WRAP_CLAMP}};
        const image_t taken =
            show_plane(arena, planes, &planes->colour, image_size(&planes->grey), sampler);
        for (size_t i = 0; i < image_area(&taken); i++) {
            rgba_t *grey = &planes->grey.pixels[i];
            while (grey->r + DEEPEST_BLACK < brightest(taken.pixels[i])) {
                grey->r = grey->g = grey->b = (uint8_t)(grey->r + colour_widen(1, 4));
            }
        }
    }
}

/* The least share of colour that the RDP allows at this magnification; 0 if it is not magnified. */
static uint32_t least_blend(extent_t texels, extent_t pixels) {
    const uint32_t across = PLANES_WHOLE_BLEND * texels.width / pixels.width;
    const uint32_t down = PLANES_WHOLE_BLEND * texels.height / pixels.height;
    const uint32_t step = across > down ? across : down;
    return step < PLANES_WHOLE_BLEND ? step : 0;
}

static void add_colour_plane(job_t *job, const image_t *source, extent_t size,
                             const sampler_t *sampler, planes_system_t *system) {
    const stretch_t stretch = sampler_stretch(&job->arena, *sampler, image_size(source), size,
                                              image_size(&system->grey_start));
    system->colour = equations_of(job, source, &stretch, false);
    system->between = equations_between(job, source, &system->grey.own, &stretch);
    system->colour_start = resize_image(job, &system->grey_start, size, &(sampler_t){0});
}

static planes_attempt_t attempt_at(arena_t *arena, const planes_system_t *system,
                                   planes_kind_t kind, uint32_t grey_bits, uint32_t blend) {
    const float share = (float)blend / PLANES_WHOLE_BLEND;
    const bool is_shq = kind == PLANES_SHQ;
    return (planes_attempt_t){
        .system = system,
        .grey_bits = grey_bits,
        .blend = blend,
        .grey_gain = is_shq ? 255.0F / 256 : 1 - share,
        .colour_gain = is_shq ? -255.0F / 256 : share,
        .far_weight = is_shq ? 0 : ihq_far_weight,
        .grey = ARENA_NEW(arena, float, image_area(&system->grey_start)),
        .colour = ARENA_NEW(arena, quad_t, image_area(&system->colour_start)),
    };
}

planes_t planes_solve(job_t *job, const image_t *source, planes_kind_t kind, extent_t size,
                      uint32_t grey_bits, const sampler_t *sampler) {
    static const extent_t divisors[] = {{2, 2}, {4, 2}, {2, 4}};
    arena_t *arena = &job->arena;
    const stretch_t stretch = sampler_stretch(arena, *sampler, image_size(source), size, size);
    const planes_system_t common = {.grey = equations_of(job, source, &stretch, false),
                                    .grey_start = resize_image(job, source, size, &(sampler_t){0})};
    planes_system_t systems[COUNT_OF(divisors)];
    planes_attempt_t attempts[COUNT_OF(divisors) * COUNT_OF(blends)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(divisors); i++) {
        const extent_t divisor = divisors[i];
        if ((kind == PLANES_SHQ) != (i == 0) || size.width % divisor.width != 0 ||
            size.height % divisor.height != 0) {
            continue;
        }
        systems[i] = common;
        add_colour_plane(job, source,
                         (extent_t){size.width / divisor.width, size.height / divisor.height},
                         sampler, &systems[i]);
        for (size_t n = 0; n < (kind == PLANES_SHQ ? 1 : COUNT_OF(blends)); n++) {
            attempts[count++] = attempt_at(arena, &systems[i], kind, grey_bits, blends[n]);
        }
    }
    parallel_for(job, count, run_attempt, attempts);
    const planes_attempt_t *best = attempts;
    for (size_t i = 1; i < count; i++) {
        best = attempts[i].error < best->error ? &attempts[i] : best;
    }
    const planes_t planes = {kind, grey_image_of(arena, best->grey, size),
                             image_of(arena, best->colour, image_size(&best->system->colour_start)),
                             kind == PLANES_IHQ ? best->blend : 0, false};
    if (kind == PLANES_SHQ) {
        prevent_overflow(arena, &planes);
    }
    return planes;
}

/* The colour combiner: (a - b) * c + d, where c is out of 256, with its nine-bit clamp. */
static uint8_t combine(int32_t a, int32_t b, int32_t c, int32_t d) {
    const int32_t nine_bits = ((a - b) * c + 256 * (d + 512) + 128) >> 8 & 511;
    return (uint8_t)(nine_bits < 256 ? nine_bits : nine_bits < 384 ? 255 : 0);
}

image_t planes_show(arena_t *arena, const planes_t *planes, extent_t size,
                    const sampler_t *sampler) {
    const image_t shown = show_plane(arena, planes, &planes->colour, size, *sampler);
    const image_t greys = show_plane(arena, planes, &planes->grey, size, *sampler);
    const uint32_t least = least_blend(image_size(&planes->grey), size);
    const int32_t share =
        (int32_t)(planes->blend > least ? planes->blend : least) * (256 / PLANES_WHOLE_BLEND);
    for (size_t i = 0; i < image_area(&shown); i++) {
        uint8_t *channels = (uint8_t *)&shown.pixels[i];
        const rgba_t grey = greys.pixels[i];
        for (size_t c = 0; c < QUAD_ALPHA; c++) {
            channels[c] = planes->kind == PLANES_SHQ ? combine(grey.r, channels[c], 255, 0)
                                                     : combine(channels[c], grey.r, share, grey.r);
        }
        channels[QUAD_ALPHA] = planes->grey_has_alpha
                                   ? combine(channels[QUAD_ALPHA], grey.a, share, grey.a)
                                   : channels[QUAD_ALPHA];
    }
    return shown;
}
