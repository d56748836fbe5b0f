#include "texture/dropin/sprite_source.h"

#include <string.h>

#include "base/text.h"
#include "image/png_format.h"
#include "texture/dropin/source.h"
#include "texture/tmem.h"
#include "texture/two_planes.h"

enum {
    PNG_COLOUR_TYPE_AT = 25, /* in the file, which must begin with its header chunk */
    LUMA_SCALE = 1000 * 255,
    FOUR_BIT_VALUES = 16,
    EIGHT_BIT_VALUES = 256
};

#define DEPTH_FORMAT "ZBUF"

static const char *foreign_format(const char *name) {
    static const char *const names[] = {"YUV16", "UYVY", "NV12", "NV16"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_any_case(name, names[i])) {
            return names[i];
        }
    }
    return NULL;
}

bool sprite_format_is_known(const char *name) {
    return format_named(KILN_PLATFORM_N64, name) != NULL || two_planes_named(name) != PLANES_NONE ||
           text_equal_any_case(name, DEPTH_FORMAT) || foreign_format(name) != NULL;
}

/* The first part between dots that names one, as in wall.ci4.png. */
static const char *format_in_path(arena_t *arena, const char *path) {
    while (*path != '\0') {
        const size_t length = strcspn(path, ".");
        const char *part = arena_copy(arena, path, length);
        if (sprite_format_is_known(part)) {
            return part;
        }
        path += length + (path[length] == '.');
    }
    return NULL;
}

static const char *format_asked_for(arena_t *arena, const sprite_source_options_t *options) {
    return options->format != NULL ? options->format : format_in_path(arena, options->name);
}

const char *sprite_source_foreign_format(arena_t *arena, const sprite_source_options_t *options) {
    const char *name = format_asked_for(arena, options);
    return name != NULL ? foreign_format(name) : NULL;
}

static png_colour_type_t colour_type_of(bytes_t file, const picture_t *picture) {
    if (text_starts_with((const char *)file.data, PNG_SIGNATURE)) {
        return (png_colour_type_t)file.data[PNG_COLOUR_TYPE_AT];
    }
    return picture->indices != NULL ? PNG_INDEXED : PNG_RGBA;
}

/* Stops counting at EIGHT_BIT_VALUES. */
static uint32_t count_colours(const image_t *image) {
    enum {
        SLOT_BITS = 10,
        SLOTS = 1 << SLOT_BITS
    };
    uint64_t slots[SLOTS] = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < image_area(image) && count < EIGHT_BIT_VALUES; i++) {
        const uint64_t key = (uint64_t)colour_key(image->pixels[i]) + 1;
        uint32_t slot = colour_hash(image->pixels[i], SLOT_BITS);
        while (slots[slot] != 0 && slots[slot] != key) {
            slot = (slot + 1) % SLOTS;
        }
        count += slots[slot] == 0;
        slots[slot] = key;
    }
    return count;
}

static bool indices_fit_ci4(const picture_t *picture) {
    for (size_t i = 0; i < image_area(picture->frames); i++) {
        if (picture->indices[i] >= FOUR_BIT_VALUES) {
            return false;
        }
    }
    return true;
}

static bool fits_tmem(kiln_format id, const picture_t *picture) {
    return tmem_use(id, picture->width, picture->height, 1) <= tmem_limit(id);
}

/* mksprite takes I4 for any 16 greys. Unless it is to be followed exactly, we do so only if they
 * all stay apart, or if a game may be relying on the texture fitting TMEM. */
static bool greys_suit_i4(job_t *job, const picture_t *picture, bool is_exact) {
    bool used[EIGHT_BIT_VALUES] = {0};
    for (size_t i = 0; i < image_area(picture->frames); i++) {
        used[picture->frames->pixels[i].r] = true;
    }
    uint32_t greys = 0;
    uint32_t left = 0;
    int32_t previous = -1;
    for (uint32_t i = 0; i < EIGHT_BIT_VALUES; i++) {
        if (used[i]) {
            const uint8_t grey = (uint8_t)i;
            const int32_t shown = colour_snap(GRID_I4, (rgba_t){grey, grey, grey, 255}, 0).r;
            greys++;
            left += shown != previous;
            previous = shown;
        }
    }
    if (greys > FOUR_BIT_VALUES || left == greys) {
        return greys <= FOUR_BIT_VALUES;
    }
    if (!is_exact && (fits_tmem(KILN_N64_I8, picture) || !fits_tmem(KILN_N64_I4, picture))) {
        return false;
    }
    job_warning(job, WARNING_GREYS_MERGED, IN_FILE(picture->path),
                "I4 leaves %u of its %u greys, but %s; choose one with --format", left, greys,
                is_exact ? "mksprite chooses it over I8" : "I8 would not fit TMEM");
    return true;
}

static kiln_format format_for_type(png_colour_type_t type, bool is_detail) {
    if (type == PNG_GREY || type == PNG_GREY_ALPHA) {
        return type == PNG_GREY ? KILN_N64_I8 : KILN_N64_IA16;
    }
    return type == PNG_INDEXED && !is_detail ? KILN_N64_CI8 : KILN_N64_RGBA16;
}

/* A smaller format that holds the picture as well as `id`, or else that one. */
static kiln_format narrowed(job_t *job, kiln_format id, const picture_t *picture,
                            const sprite_source_options_t *options) {
    if (id == KILN_N64_CI8 && picture->indices != NULL && indices_fit_ci4(picture)) {
        return KILN_N64_CI4;
    }
    if (id == KILN_N64_I8 && greys_suit_i4(job, picture, options->is_exact)) {
        return KILN_N64_I4;
    }
    if (id == KILN_N64_RGBA16 && options->branch != LIBDRAGON_2024 && !options->is_detail) {
        const uint32_t colours = count_colours(picture->frames);
        if (colours < EIGHT_BIT_VALUES) {
            return colours <= FOUR_BIT_VALUES ? KILN_N64_CI4 : KILN_N64_CI8;
        }
    }
    return id;
}

/* The mksprite of 2024 narrows even a format that the path names. */
static const texel_format_t *settle_format(job_t *job, const sprite_source_options_t *options,
                                           const char *name, png_colour_type_t type,
                                           const picture_t *picture) {
    const kiln_format id = name != NULL ? format_named(KILN_PLATFORM_N64, name)->id
                                        : format_for_type(type, options->is_detail);
    const bool may_narrow =
        name == NULL || (options->format == NULL && options->branch == LIBDRAGON_2024);
    return format_of(may_narrow ? narrowed(job, id, picture, options) : id);
}

static bool is_grey(const image_t *image) {
    for (const rgba_t *pixel = image->pixels; pixel < image->pixels + image_area(image); pixel++) {
        if (pixel->r != pixel->g || pixel->g != pixel->b) {
            return false;
        }
    }
    return true;
}

/* By ITU-R BT.601, times alpha, out of LUMA_SCALE * 255. */
static uint64_t luma_of(rgba_t colour) {
    return (uint64_t)(299 * colour.r + 587 * colour.g + 114 * colour.b) * colour.a;
}

static void take_stretched_luma(const image_t *image) {
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        const uint64_t luma = luma_of(image->pixels[i]);
        least = luma < least ? luma : least;
        most = luma > most ? luma : most;
    }
    const uint64_t black = most > least ? least : 0;
    const uint64_t range = most > least ? most - least : (uint64_t)LUMA_SCALE * 255;
    for (size_t i = 0; i < image_area(image); i++) {
        const uint8_t grey =
            (uint8_t)(((luma_of(image->pixels[i]) - black) * 255 + range / 2) / range);
        image->pixels[i] = (rgba_t){grey, grey, grey, 255};
    }
}

/* mksprite takes the red. Of the levels on either side of that, this leads to the truer one. */
static uint8_t grey_near_red(rgba_t colour, uint32_t bits) {
    uint32_t level = colour.r >> (8 - bits);
    level -= colour_widen(level, bits) > colour.r;
    const uint32_t below = colour_widen(level, bits);
    const uint32_t above = colour_widen(level + (below < colour.r), bits);
    const uint32_t mean = (uint32_t)(colour.r + colour.g + colour.b + 1) / 3;
    if (mean < below) {
        return (uint8_t)below;
    }
    return (uint8_t)(mean < above ? mean : above);
}

/* A game's lighting was tuned to the greys that its mksprite made, so these stay within a step of
 * them. */
static void make_grey(job_t *job, const picture_t *picture, const texel_format_t *format,
                      libdragon_branch_t branch) {
    const image_t *image = picture->frames;
    if (!format_has_alpha(format) && branch != LIBDRAGON_2024 && !is_grey(image)) {
        take_stretched_luma(image);
        return;
    }
    const uint32_t bits = colour_grid_info(format->grid)->bits[0];
    for (rgba_t *pixel = image->pixels; pixel < image->pixels + image_area(image); pixel++) {
        pixel->r = pixel->g = pixel->b = grey_near_red(*pixel, bits);
    }
    source_settle_intensity(job, picture, format);
}

/* The RDP's depth buffer holds 18 bits as a float: how many ones they begin with, and the 11 bits
 * after those. A ZBUF sprite is such words, labelled IA16, from the picture's grey. */
static void make_depths(picture_t *picture) {
    rgba_t *pixels = picture->frames->pixels;
    for (size_t i = 0; i < image_area(picture->frames); i++) {
        const uint32_t depth = 4U * (picture->wide_levels != NULL ? picture->wide_levels[i]
                                                                  : level_widen(pixels[i].r));
        uint32_t ones = 0;
        while (ones < 7 && (depth >> (17 - ones) & 1) != 0) {
            ones++;
        }
        const uint32_t word = (ones << 11 | (depth >> (ones < 6 ? 6 - ones : 0) & 0x7FF)) << 2;
        const uint8_t high = (uint8_t)(word >> 8);
        pixels[i] = (rgba_t){high, high, high, (uint8_t)word};
    }
    picture->indices = NULL;
}

/* The video interface's gamma correction takes a square root, so this squares. */
static void undo_gamma(rgba_t *colours, size_t count) {
    for (rgba_t *colour = colours; colour < colours + count; colour++) {
        colour->r = (uint8_t)(colour->r * colour->r >> 8);
        colour->g = (uint8_t)(colour->g * colour->g >> 8);
        colour->b = (uint8_t)(colour->b * colour->b >> 8);
    }
}

bool sprite_source_read(job_t *job, const sprite_source_options_t *options, sheet_t *sheet,
                        const texel_format_t **format, planes_kind_t *planes) {
    const char *name = format_asked_for(&job->arena, options);
    const bool is_depth = name != NULL && text_equal_any_case(name, DEPTH_FORMAT);
    if (name != NULL && foreign_format(name) != NULL) {
        return job_error(job, IN_FILE(options->name),
                         "a detail texture cannot be %s; use a format such as I4", name);
    }
    *planes = name != NULL ? two_planes_named(name) : PLANES_NONE;
    if (*planes != PLANES_NONE && options->is_detail) {
        return job_error(job, IN_FILE(options->name),
                         "a detail texture cannot be %s; use a format such as I4", name);
    }
    bytes_t file;
    picture_t picture;
    if (!job_read(job, options->path, NOWHERE, PICTURE_MOST_BYTES, &file) ||
        !picture_decode(job, options->name, file, is_depth ? PICTURE_WIDE_LEVELS : 0, &picture)) {
        return false;
    }
    source_keep_first_frame(job, &picture);
    if (is_depth) {
        *format = format_of(KILN_N64_IA16);
        make_depths(&picture);
        return sheet_arrange(job, &picture, 1, &(sheet_options_t){0}, sheet);
    }
    *format = *planes != PLANES_NONE
                  ? format_of(KILN_N64_RGBA16)
                  : settle_format(job, options, name, colour_type_of(file, &picture), &picture);
    if (colour_grid_info((*format)->grid)->grey) {
        make_grey(job, &picture, *format, options->branch);
    }
    if (options->gamma) {
        undo_gamma(picture.frames->pixels, image_area(picture.frames));
        if (picture.indices != NULL) {
            undo_gamma(picture.palette, picture.palette_count);
        }
    }
    return sheet_arrange(job, &picture, 1, &(sheet_options_t){0}, sheet);
}
