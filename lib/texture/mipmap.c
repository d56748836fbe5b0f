#include "texture/mipmap.h"

#include "base/parallel.h"
#include "texture/alpha.h"
#include "texture/tmem.h"

/* Each sRGB level in linear light (IEC 61966-2-1), out of 65535. */
static const uint16_t linear_of[256] = {
    0,     20,    40,    60,    80,    99,    119,   139,   159,   179,   199,   219,   241,
    264,   288,   313,   340,   367,   396,   427,   458,   491,   526,   562,   599,   637,
    677,   718,   761,   805,   851,   898,   947,   997,   1048,  1101,  1156,  1212,  1270,
    1330,  1391,  1453,  1517,  1583,  1651,  1720,  1790,  1863,  1937,  2013,  2090,  2170,
    2250,  2333,  2418,  2504,  2592,  2681,  2773,  2866,  2961,  3058,  3157,  3258,  3360,
    3464,  3570,  3678,  3788,  3900,  4014,  4129,  4247,  4366,  4488,  4611,  4736,  4864,
    4993,  5124,  5257,  5392,  5530,  5669,  5810,  5953,  6099,  6246,  6395,  6547,  6700,
    6856,  7014,  7174,  7335,  7500,  7666,  7834,  8004,  8177,  8352,  8528,  8708,  8889,
    9072,  9258,  9445,  9635,  9828,  10022, 10219, 10417, 10619, 10822, 11028, 11235, 11446,
    11658, 11873, 12090, 12309, 12530, 12754, 12980, 13209, 13440, 13673, 13909, 14146, 14387,
    14629, 14874, 15122, 15371, 15623, 15878, 16135, 16394, 16656, 16920, 17187, 17456, 17727,
    18001, 18277, 18556, 18837, 19121, 19407, 19696, 19987, 20281, 20577, 20876, 21177, 21481,
    21787, 22096, 22407, 22721, 23038, 23357, 23678, 24002, 24329, 24658, 24990, 25325, 25662,
    26001, 26344, 26688, 27036, 27386, 27739, 28094, 28452, 28813, 29176, 29542, 29911, 30282,
    30656, 31033, 31412, 31794, 32179, 32567, 32957, 33350, 33745, 34143, 34544, 34948, 35355,
    35764, 36176, 36591, 37008, 37429, 37852, 38278, 38706, 39138, 39572, 40009, 40449, 40891,
    41337, 41785, 42236, 42690, 43147, 43606, 44069, 44534, 45002, 45473, 45947, 46423, 46903,
    47385, 47871, 48359, 48850, 49344, 49841, 50341, 50844, 51349, 51858, 52369, 52884, 53401,
    53921, 54445, 54971, 55500, 56032, 56567, 57105, 57646, 58190, 58737, 59287, 59840, 60396,
    60955, 61517, 62082, 62650, 63221, 63795, 64372, 64952, 65535};

enum {
    ALPHA = 3,
    ALPHA_SCALE = 257 /* from 8 bits to 16 */
};

typedef struct light {
    uint16_t channels[4];
} light_t;

typedef struct light_image {
    uint32_t width, height;
    light_t *pixels;
} light_image_t;

static uint8_t srgb_of(uint32_t linear) {
    uint32_t level = 0;
    for (uint32_t step = 128; step != 0; step /= 2) {
        const uint32_t next = level + step;
        level = 2 * linear > (uint32_t)linear_of[next - 1] + linear_of[next] ? next : level;
    }
    return (uint8_t)level;
}

static light_image_t to_light(arena_t *arena, const image_t *image) {
    light_t *pixels = ARENA_NEW(arena, light_t, image_area(image));
    for (size_t i = 0; i < image_area(image); i++) {
        const rgba_t texel = image->pixels[i];
        pixels[i] = (light_t){{linear_of[texel.r], linear_of[texel.g], linear_of[texel.b],
                               (uint16_t)(texel.a * ALPHA_SCALE)}};
    }
    return (light_image_t){image->width, image->height, pixels};
}

static void from_light(const light_image_t *light, const image_t *image) {
    for (size_t i = 0; i < image_area(image); i++) {
        const uint16_t *channels = light->pixels[i].channels;
        image->pixels[i] =
            (rgba_t){srgb_of(channels[0]), srgb_of(channels[1]), srgb_of(channels[2]),
                     (uint8_t)((channels[ALPHA] + ALPHA_SCALE / 2) / ALPHA_SCALE)};
    }
}

/* The texels of a side that texel `at` of the halved side covers, from 2 * at on, and how much of
 * each. An odd side is shared out evenly, so that no row is dropped and nothing shifts. */
typedef struct span {
    uint32_t count;
    uint32_t weights[3];
} span_t;

static span_t span_of(uint32_t side, uint32_t at) {
    if (side == 1 || side % 2 == 0) {
        return (span_t){side == 1 ? 1 : 2, {1, 1, 0}};
    }
    return (span_t){3, {side / 2 - at, side / 2, at + 1}};
}

static light_t filter(const light_image_t *image, uint32_t x, uint32_t y) {
    const span_t across = span_of(image->width, x);
    const span_t down = span_of(image->height, y);
    uint64_t seen[3] = {0};
    uint64_t plain[3] = {0};
    uint64_t alpha = 0;
    uint64_t area = 0;
    for (size_t row = 0; row < down.count; row++) {
        const light_t *texels =
            image->pixels + ((size_t)2 * y + row) * image->width + (size_t)2 * x;
        for (size_t i = 0; i < across.count; i++) {
            const uint64_t weight = (uint64_t)down.weights[row] * across.weights[i];
            for (size_t c = 0; c < ALPHA; c++) {
                seen[c] += weight * texels[i].channels[ALPHA] * texels[i].channels[c];
                plain[c] += weight * texels[i].channels[c];
            }
            alpha += weight * texels[i].channels[ALPHA];
            area += weight;
        }
    }
    light_t mean;
    for (size_t c = 0; c < ALPHA; c++) {
        mean.channels[c] =
            (uint16_t)(alpha != 0 ? (seen[c] + alpha / 2) / alpha : (plain[c] + area / 2) / area);
    }
    mean.channels[ALPHA] = (uint16_t)((alpha + area / 2) / area);
    return mean;
}

static light_image_t halve(arena_t *arena, const light_image_t *image) {
    light_image_t half = {level_side(image->width, 1), level_side(image->height, 1), NULL};
    half.pixels = ARENA_NEW(arena, light_t, (size_t)half.width * half.height);
    for (uint32_t y = 0; y < half.height; y++) {
        for (uint32_t x = 0; x < half.width; x++) {
            half.pixels[(size_t)y * half.width + x] = filter(image, x, y);
        }
    }
    return half;
}

static void filter_tile(void *context, size_t tile, arena_t *scratch) {
    const sheet_t *sheet = context;
    light_image_t light = to_light(scratch, &sheet->tiles[tile]);
    for (uint32_t level = 1; level < sheet->level_count; level++) {
        light = halve(scratch, &light);
        from_light(&light, sheet_level(sheet, tile, level));
    }
}

void mipmap_add_levels(job_t *job, sheet_t *sheet, uint32_t level_count) {
    sheet->level_count = level_count;
    if (level_count == 1) {
        return;
    }
    sheet->mipmaps = ARENA_NEW(&job->arena, image_t, (size_t)sheet->tile_count * (level_count - 1));
    for (uint32_t tile = 0; tile < sheet->tile_count; tile++) {
        for (uint32_t level = 1; level < level_count; level++) {
            *sheet_level(sheet, tile, level) = image_new(
                &job->arena, level_side(sheet->width, level), level_side(sheet->height, level));
        }
    }
    parallel_for(job, sheet->tile_count, filter_tile, sheet);
}

typedef struct covering {
    const sheet_t *sheet;
    bool is_one_bit;
    uint8_t cutoff;
} covering_t;

static void cover_tile(void *context, size_t tile, arena_t *scratch) {
    (void)scratch;
    const covering_t *covering = context;
    const sheet_t *sheet = covering->sheet;
    if (!covering->is_one_bit && alpha_is_spoilt_on(&sheet->tiles[tile], GRID_RGBA5551)) {
        return;
    }
    for (uint32_t level = 1; level < sheet->level_count; level++) {
        alpha_keep_coverage(&sheet->tiles[tile], sheet_level(sheet, tile, level), covering->cutoff);
    }
}

void mipmap_keep_coverage(job_t *job, const sheet_t *sheet, colour_grid_t grid,
                          uint8_t alpha_threshold) {
    const uint32_t bits = colour_grid_info(grid)->alpha_bits;
    covering_t covering = {sheet, bits == 1,
                           bits == 1 && alpha_threshold != 0 ? alpha_threshold
                                                             : COLOUR_DEFAULT_THRESHOLD};
    if (sheet->has_alpha && sheet->level_count > 1 && bits != 0) {
        parallel_for(job, sheet->tile_count, cover_tile, &covering);
    }
}

static uint32_t levels_in_tmem(job_t *job, const sheet_t *sheet, const texel_format_t *format,
                               uint32_t wanted) {
    const uint32_t limit = tmem_limit(format->id);
    if (wanted > 1 && !tmem_holds(format->id, sheet->width, sheet->height)) {
        job_warning(job, WARNING_MIPMAP_FIT, IN_FILE(sheet->path),
                    "TMEM cannot hold even level 0 of %ux%u in %s, so the RDP cannot use its "
                    "mipmaps, which must all be there together; reduce it with --fit, or leave "
                    "out the mipmaps",
                    sheet->width, sheet->height, format->name);
        return wanted; /* a game may draw one level at a time, in pieces */
    }
    for (uint32_t level = 1; level < wanted; level++) {
        const uint64_t bytes = tmem_use(format->id, sheet->width, sheet->height, level + 1);
        if (bytes > limit) {
            job_warning(
                job, WARNING_MIPMAP_FIT, IN_FILE(sheet->path),
                "mipmap level %u (%ux%u) does not fit: it brings a tile of %ux%u in %s to %zu "
                "bytes of TMEM, over the limit of %u, so it and smaller levels are left "
                "out; --fit or a smaller format makes room, and --levels %u asks for no more",
                level, level_side(sheet->width, level), level_side(sheet->height, level),
                sheet->width, sheet->height, format->name, (size_t)bytes, limit, level);
            return level;
        }
    }
    return wanted;
}

uint32_t mipmap_count_levels(job_t *job, const sheet_t *sheet, const texel_format_t *format,
                             uint32_t most, bool ignores_tmem) {
    uint32_t count = 1;
    while (count < most && (sheet->width | sheet->height) >> count != 0) {
        count++;
    }
    if (KILN_FORMAT_PLATFORM(format->id) != KILN_PLATFORM_N64) {
        return count;
    }
    count = count < TMEM_MOST_LEVELS ? count : TMEM_MOST_LEVELS;
    return ignores_tmem ? count : levels_in_tmem(job, sheet, format, count);
}
