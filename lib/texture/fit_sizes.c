#include "texture/fit_sizes.h"

#include "texture/tmem.h"
#include "texture/two_planes.h"

enum {
    GX_TMEM_BYTES = 1 << 20,
    MOST_SHAPES = 3 /* for each format */
};

/* A texture of the candidate's layout, with no texels yet. */
static texture_t shape_of(const fitting_t *fitting, const texel_format_t *format, extent_t size,
                          uint32_t most_levels) {
    const texture_options_t *options = fitting->options;
    texture_t texture = {.path = fitting->sheet->path,
                         .format = format,
                         .level_count = 1,
                         .tile_count = fitting->sheet->tile_count};
    if (options->platform == KILN_PLATFORM_N64 && most_levels > TMEM_MOST_LEVELS) {
        most_levels = TMEM_MOST_LEVELS;
    }
    while (texture.level_count < most_levels &&
           (size.width | size.height) >> texture.level_count != 0) {
        texture.level_count++;
    }
    texture_lay_out(&texture, size.width, size.height);
    if (format_is_indexed(format)) {
        const uint32_t most = options->palettes != 0 ? options->palettes : 1;
        texture.palette_format = format_for_palette(options->platform, true);
        texture.palette_count = most < texture.tile_count ? most : texture.tile_count;
        texture.palette_colours = format_entries(format);
        texture.palette_bytes = texture.palette_colours * format_bits(texture.palette_format) / 8;
    }
    return texture;
}

/* What the container adds is learnt by writing a blank texture. */
static bool is_within_budget(const fitting_t *fitting, texture_t texture) {
    job_t *job = fitting->job;
    const shrink_wrapper_t *wrapper = &fitting->options->shrink.wrapper;
    const uint64_t budget = fitting->options->sizing.budget;
    const uint64_t texels = (uint64_t)texture.tile_count * texture.tile_bytes;
    const uint64_t palettes = (uint64_t)texture.palette_count * texture.palette_bytes;
    if (budget == 0 || texels + palettes > budget || wrapper->wrap == NULL) {
        return budget == 0 || texels + palettes <= budget;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    texture.texels = arena_alloc(&job->arena, 1, texels + palettes);
    texture.palettes = palettes != 0 ? texture.texels + texels : NULL;
    texture.tiles = ARENA_NEW(&job->arena, kiln_tile_record, texture.tile_count);
    const size_t bytes = wrapper->wrap(job, &texture, wrapper->context).size;
    arena_release(&job->arena, mark);
    return bytes <= budget;
}

static bool side_suits(const texture_options_t *options, size_t axis, uint32_t side) {
    const bool is_gx = options->platform == KILN_PLATFORM_GX;
    const bool needs_power =
        options->sizing.wrap[axis] > WRAP_CLAMP || (is_gx && options->most_levels > 1);
    return side != 0 && (!is_gx || side <= GX_MOST_SIDE) && (!needs_power || is_power_of_two(side));
}

bool fit_allows(const fitting_t *fitting, const candidate_t *candidate, extent_t size) {
    const texture_options_t *options = fitting->options;
    if (!side_suits(options, 0, size.width) || !side_suits(options, 1, size.height)) {
        return false;
    }
    if (candidate->planes != PLANES_NONE) {
        /* Together the planes take no more than 8 bits a texel, IHQ's mipmaps included. */
        const uint32_t padding_rows = size.width * size.height % 16 != 0 ? 8 : 0;
        return planes_suit_size(candidate->planes, size) &&
               tmem_holds(KILN_N64_I4, size.width, size.height) &&
               two_planes_tmem(PLANES_SHQ, size) <= TMEM_BYTES &&
               is_within_budget(fitting,
                                shape_of(fitting, format_of(KILN_N64_I8),
                                         (extent_t){size.width, size.height + padding_rows}, 1));
    }
    const texture_t texture = shape_of(fitting, candidate->format, size, options->most_levels);
    if (options->platform == KILN_PLATFORM_N64 &&
        (options->sizing.fits || options->sheet.tile.width != 0 || options->most_levels > 1) &&
        (!tmem_holds(texture.format->id, size.width, size.height) ||
         texture.tile_bytes > tmem_limit(texture.format->id))) {
        return false;
    }
    return (options->platform != KILN_PLATFORM_GX || !options->sizing.fits ||
            texture.tile_bytes <= GX_TMEM_BYTES) &&
           is_within_budget(fitting, texture);
}

static void add(fitting_t *fitting, candidate_t candidate, extent_t size) {
    for (size_t i = 0; i < fitting->candidates.count; i++) {
        const candidate_t *other = &fitting->candidates.items[i];
        /* The N64's palettes are of rgba16, so they cannot beat it at its own size. */
        const bool is_no_worse =
            other->format == candidate.format || (other->format == format_of(KILN_N64_RGBA16) &&
                                                  candidate.format == format_of(KILN_N64_CI8));
        if (is_no_worse && other->size.width >= size.width && other->size.height >= size.height &&
            (!fitting->options->sizing.is_nearest || other->size.width == size.width)) {
            return;
        }
    }
    candidate.size = size;
    *LIST_PUSH(&fitting->job->arena, &fitting->candidates) = candidate;
}

/* The source's shape, with its longer side that long. */
static extent_t scaled(extent_t source, uint32_t longer, uint32_t multiple) {
    const uint32_t own = source.width > source.height ? source.width : source.height;
    const uint32_t width = (source.width * longer + own / 2) / own / multiple * multiple;
    const uint32_t height = (source.height * longer + own / 2) / own / multiple * multiple;
    return (extent_t){width != 0 ? width : multiple, height != 0 ? height : multiple};
}

/* The largest size of the source's shape; for pixel art, also the largest that divides it. */
static void add_same_shape(fitting_t *fitting, candidate_t candidate) {
    const extent_t source = image_size(fitting->sheet->tiles);
    const uint32_t multiple = candidate.planes != PLANES_NONE ? 4 : 1;
    uint32_t low = 0, high = source.width > source.height ? source.width : source.height;
    while (low < high) {
        const uint32_t middle = (low + high + 1) / 2;
        if (fit_allows(fitting, &candidate, scaled(source, middle, multiple))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    if (low != 0) {
        add(fitting, candidate, scaled(source, low, multiple));
    }
    for (uint32_t by = 2; by <= source.width && fitting->options->sizing.is_nearest; by++) {
        const extent_t size = {source.width / by, source.height / by};
        if (source.width % by == 0 && source.height % by == 0 &&
            fit_allows(fitting, &candidate, size)) {
            add(fitting, candidate, size);
            return;
        }
    }
}

static uint32_t power_below(uint32_t side) {
    while (!is_power_of_two(side)) {
        side &= side - 1;
    }
    return side;
}

/* How many times more one side has shrunk than the other. */
static double distortion(extent_t source, extent_t size) {
    const double across = (double)source.width * size.height,
                 down = (double)source.height * size.width;
    return across > down ? across / down : down / across;
}

/* Of the sizes where neither side can be doubled, those nearest to the source's shape. */
static void add_powers_of_two(fitting_t *fitting, candidate_t candidate) {
    const extent_t source = image_size(fitting->sheet->tiles);
    extent_t sizes[32];
    size_t count = 0;
    for (uint32_t width = power_below(source.width); width != 0; width /= 2) {
        const uint32_t beaten = count != 0 ? sizes[count - 1].height : 0;
        extent_t size = {width, power_below(source.height)};
        while (size.height > beaten && !fit_allows(fitting, &candidate, size)) {
            size.height /= 2;
        }
        if (size.height > beaten) {
            sizes[count++] = size;
        }
    }
    const extent_t *first = sizes;
    for (; count > MOST_SHAPES; count--) {
        first += distortion(source, first[0]) > distortion(source, first[count - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        add(fitting, candidate, first[i]);
    }
}

/* Only a power of two can repeat, so any other size needs a sign that the texture will not. */
void fit_add_sizes(fitting_t *fitting, candidate_t candidate) {
    const texture_options_t *options = fitting->options;
    const sizing_t *sizing = &options->sizing;
    const extent_t source = image_size(fitting->sheet->tiles);
    const bool is_free =
        side_suits(options, 0, 3) && side_suits(options, 1, 3) &&
        (sizing->is_nearest || (sizing->wrap[0] == WRAP_CLAMP && sizing->wrap[1] == WRAP_CLAMP));
    if (fit_allows(fitting, &candidate, source)) {
        add(fitting, candidate, source);
        return;
    }
    if (is_free) {
        add_same_shape(fitting, candidate);
    }
    if (!is_free || !sizing->is_nearest) {
        add_powers_of_two(fitting, candidate);
    }
}
