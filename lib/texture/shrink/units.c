/* Lays a texture out as a stream of units, has it parsed piece by piece, and refits the palettes.
 */
#include "texture/shrink/units.h"

#include "base/endian.h"
#include "base/parallel.h"
#include "image/quantise/cells.h"
#include "texture/palettes.h"

enum {
    LZ4_WINDOW = 65535,
    DEFLATE_WINDOW = 32000,
    ADAPTING_ROUNDS = 5,
    BLOCK_TEXELS = 64 /* in the largest block of any format */
};

struct unit_shrinker {
    const texture_t *texture;
    unit_stream_t stream;
    uint32_t entries; /* of each palette */
    size_t colour_count;
    bool refits;
};

typedef struct builder {
    const texture_t *texture;
    unit_t *units;
    aim_t *aims;
    size_t count;
} builder_t;

/* Decodes `count` stored texels. A picture that is one block wide has them in order. */
static rgba_t *decode_run(arena_t *arena, const texel_format_t *format, const uint8_t *bytes,
                          size_t count) {
    const uint32_t width = 1U << kiln_shape_of(format->id)->block_width_log2;
    kiln_surface surface = {.format = format->id, .texels = bytes};
    surface.width = width > 1 ? width : 2;
    surface.height = (uint32_t)(count / surface.width);
    surface.row_bytes = format_row_bytes(format->id, surface.width);
    rgba_t *colours = ARENA_NEW(arena, rgba_t, count);
    kiln_decode_surface(&surface, (uint8_t *)colours, surface.width * sizeof(rgba_t));
    return colours;
}

static const rgba_t *direct_colours(arena_t *arena, const texel_format_t *format) {
    const uint32_t bits = format_bits(format);
    const size_t count = round_up((size_t)1 << bits, BLOCK_TEXELS);
    uint8_t *bytes = arena_alloc(arena, count, 2);
    for (size_t value = 0; value < (size_t)1 << bits; value++) {
        if (bits == 16) {
            store_be16(bytes + 2 * value, (uint16_t)value);
        } else {
            bytes[value * bits / 8] |= (uint8_t)(bits == 4 && value % 2 == 0 ? value << 4 : value);
        }
    }
    rgba_t *colours = decode_run(arena, format, bytes, count);
    for (size_t i = 0; i < count && colour_grid_info(format->grid)->alpha_is_grey; i++) {
        colours[i].a = 255;
    }
    return colours;
}

/* Adds the units of one row of a block. `latest` is the last unit in each column, plus one. */
static void add_run(builder_t *builder, const kiln_surface *surface, unit_t unit, const aim_t *aims,
                    size_t texel_count, size_t *latest) {
    const uint32_t bits = kiln_shape_of(surface->format)->bits;
    const size_t texels = bits == 4 ? 2 : 1;
    for (size_t x = 0; x < texel_count; x += texels, unit.place += bits == 16 ? 2 : 1) {
        const uint8_t *stored = builder->texture->texels + unit.place;
        const size_t above = builder->count + 1 - latest[x];
        unit.plain = bits == 16 ? load_be16(stored) : *stored;
        unit.above = latest[x] != 0 && above <= UINT16_MAX ? (uint16_t)above : 0;
        for (size_t i = 0; i < texels && x + i < texel_count; i++) {
            builder->aims[builder->count * texels + i] = aims[x + i];
        }
        builder->units[builder->count++] = unit;
        latest[x] = builder->count;
    }
}

static void add_level(arena_t *scratch, builder_t *builder, const kiln_surface *surface,
                      uint32_t colours, const aim_t *aims) {
    const kiln_format_shape *shape = kiln_shape_of(surface->format);
    const size_t width = surface->width;
    const size_t across = shape->block_width_log2 != 0 ? 1U << shape->block_width_log2 : width;
    const size_t down = (size_t)1 << shape->block_height_log2;
    const size_t start = (size_t)(surface->texels - builder->texture->texels);
    size_t *latest = ARENA_NEW(scratch, size_t, width);
    for (size_t top = 0; top < surface->height; top += down) {
        for (size_t left = 0; left < width; left += across) {
            for (size_t y = top; y < top + down && y < surface->height; y++) {
                const size_t place = start + top / down * surface->row_bytes +
                                     (left * down + (y - top) * across) * shape->bits / 8;
                add_run(builder, surface, (unit_t){.place = (uint32_t)place, .colours = colours},
                        aims + y * width + left, width - left < across ? width - left : across,
                        latest + left);
            }
        }
    }
}

/* Moves each opaque entry to the mean of the texels that now use it. */
static void refit(arena_t *scratch, const unit_shrinker_t *shrinker, const uint16_t *values,
                  uint8_t *palettes) {
    const unit_stream_t *stream = &shrinker->stream;
    const texel_format_t *format = shrinker->texture->palette_format;
    moment_t *moments = ARENA_NEW(scratch, moment_t, shrinker->colour_count);
    const aim_t *aim = stream->aims;
    for (size_t at = 0; at < stream->count; at++) {
        for (uint32_t texel = 0; texel < unit_texels(stream); texel++, aim++) {
            if (aim->colour.a == 255) {
                moment_add(&moments[unit_entry(stream, at, values[at], texel)],
                           position_of(aim->colour), aim->weight);
            }
        }
    }
    for (size_t i = 0; i < shrinker->colour_count; i++) {
        if (moments[i].weight != 0) {
            palettes_store_entry(format, colour_at(format->grid, moment_mean(&moments[i])),
                                 palettes, i);
        }
    }
}

static uint32_t best_entry(const rgba_t *colours, uint32_t count, aim_t aim) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const rgba_t colour = colours[i];
        const int32_t key = aim_error(aim, colour.r, colour.g, colour.b, colour.a) << 4 | i;
        least = key < least ? key : least;
    }
    return (uint32_t)least & 15;
}

/* Sixteen colours are few enough that it pays to fit them again, by the measure of the aims. */
static void adapt(arena_t *arena, unit_shrinker_t *shrinker, unit_t *units) {
    const texture_t *texture = shrinker->texture;
    const uint32_t used = texture->palette_colours;
    unit_stream_t *stream = &shrinker->stream;
    uint8_t *palettes = arena_copy(arena, texture->palettes,
                                   (size_t)texture->palette_count * texture->palette_bytes);
    uint16_t *values = ARENA_NEW(arena, uint16_t, stream->count);
    for (uint32_t round = 0; round < ADAPTING_ROUNDS; round++) {
        if (round > 0) {
            refit(arena, shrinker, values, palettes);
            stream->colours =
                decode_run(arena, texture->palette_format, palettes, shrinker->colour_count);
        }
        for (size_t at = 0; at < stream->count; at++) {
            const rgba_t *colours = stream->colours + units[at].colours;
            const aim_t *aims = &stream->aims[2 * at];
            values[at] = units[at].plain = (uint16_t)(best_entry(colours, used, aims[0]) << 4 |
                                                      best_entry(colours, used, aims[1]));
        }
    }
}

const unit_shrinker_t *units_prepare(job_t *job, const texture_t *texture, const image_t *sources,
                                     bool keeps_palettes) {
    arena_t *arena = &job->arena;
    unit_shrinker_t *shrinker = ARENA_NEW(arena, unit_shrinker_t, 1);
    unit_stream_t *stream = &shrinker->stream;
    const bool is_indexed = texture->palettes != NULL;
    const texel_format_t *shown = is_indexed ? texture->palette_format : texture->format;
    shrinker->texture = texture;
    stream->bits = format_bits(texture->format);
    if (is_indexed) {
        shrinker->entries = texture->palette_bytes * 8 / format_bits(shown);
        shrinker->colour_count = (size_t)shrinker->entries * texture->palette_count;
    }
    stream->colours = is_indexed
                          ? decode_run(arena, shown, texture->palettes, shrinker->colour_count)
                          : direct_colours(arena, shown);
    const uint32_t unit_bytes = stream->bits == 16 ? 2 : 1;
    const bool is_n64 = KILN_FORMAT_PLATFORM(texture->format->id) == KILN_PLATFORM_N64;
    stream->window = (is_n64 ? LZ4_WINDOW : DEFLATE_WINDOW) / unit_bytes;

    const size_t most = (size_t)texture->tile_count * texture->tile_bytes / unit_bytes;
    builder_t builder = {texture, ARENA_NEW(arena, unit_t, most),
                         ARENA_NEW(arena, aim_t, most * unit_texels(stream)), 0};
    bool is_lossy = false;
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        for (uint32_t level = 0; level < texture->level_count; level++) {
            const arena_mark_t mark = arena_mark(arena);
            const kiln_surface surface = texture_surface(texture, tile, level);
            bool differs = false;
            const aim_t *aims = aims_of_level(arena, &surface, sources != NULL ? sources++ : NULL,
                                              shown->grid, &differs);
            is_lossy = is_lossy || (differs && level == 0);
            add_level(arena, &builder, &surface, texture->tiles[tile].palette * shrinker->entries,
                      aims);
            arena_release(arena, mark);
        }
    }
    stream->count = builder.count;
    stream->units = builder.units;
    stream->aims = builder.aims;
    /* Where a palette holds the artist's own colours, they stay. */
    shrinker->refits = is_indexed && is_lossy && !keeps_palettes;
    if (shrinker->refits && stream->bits == 4) {
        adapt(arena, shrinker, builder.units);
    }
    return shrinker;
}

typedef struct parsing {
    const unit_stream_t *stream;
    size_t piece_count;
    int32_t price;
    bool simd;
    uint16_t *values;
} parsing_t;

static void parse_piece(void *context, size_t index, arena_t *scratch) {
    const parsing_t *parsing = context;
    unit_stream_t piece = *parsing->stream;
    const size_t first = (size_t)((uint64_t)piece.count * index / parsing->piece_count);
    piece.count = (size_t)((uint64_t)piece.count * (index + 1) / parsing->piece_count) - first;
    piece.units += first;
    piece.aims += first * unit_texels(&piece);
    units_parse(scratch, &piece, parsing->price, parsing->simd, parsing->values + first);
}

void units_shrink(job_t *job, const unit_shrinker_t *shrinker, int32_t price, uint8_t *texels,
                  uint8_t *palettes) {
    const unit_stream_t *stream = &shrinker->stream;
    const arena_mark_t mark = arena_mark(&job->arena);
    parsing_t parsing = {stream, (stream->count + UNITS_MOST_PARSED - 1) / UNITS_MOST_PARSED, price,
                         job->simd, ARENA_NEW(&job->arena, uint16_t, stream->count)};
    parallel_for(job, parsing.piece_count, parse_piece, &parsing);
    for (size_t at = 0; at < stream->count; at++) {
        uint8_t *stored = texels + stream->units[at].place;
        if (stream->bits == 16) {
            store_be16(stored, parsing.values[at]);
        } else {
            const bool is_half = stream->bits == 4 && stream->aims[2 * at + 1].weight == 0;
            *stored = (uint8_t)(parsing.values[at] & (is_half ? 0xF0 : 0xFF));
        }
    }
    if (shrinker->refits) {
        refit(&job->arena, shrinker, parsing.values, palettes);
    }
    arena_release(&job->arena, mark);
}
