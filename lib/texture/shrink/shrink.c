/* A search is only roughly smaller at a higher price, so the amounts are put in order by halving.
 * The middle amount of a range keeps its own result if, by both compressors, that lies between the
 * results at the two ends. If not, it takes the result at one of the ends. Any amount is reached in
 * seven halvings, and no two amounts can come out in the wrong order.
 */
#include "texture/shrink/shrink.h"

#include "base/compress.h"
#include "base/parallel.h"
#include "kiln_format_pack.h"
#include "texture/shrink/blocks.h"
#include "texture/shrink/units.h"

static const uint32_t methods[] = {KILN_LZ4, KILN_DEFLATE};

typedef struct result {
    texture_t texture;
    size_t sizes[COUNT_OF(methods)];
} result_t;

typedef struct shrinker {
    job_t *job;
    const texture_t *texture;
    const shrink_options_t *options;
    const unit_shrinker_t *units; /* or else */
    const block_shrinker_t *blocks;
} shrinker_t;

bool shrink_suits(const texel_format_t *format, bool has_alpha) {
    return format_bits(format) <= 16 &&
           !(has_alpha && colour_grid_info(format->grid)->alpha_is_grey);
}

/* The squared error that one bit is worth. Each step saves about the same share of the bytes. */
static int32_t price_of(uint32_t amount) {
    return (int32_t)(amount + (amount * amount * amount * amount >> 17));
}

static size_t texel_bytes(const texture_t *texture) {
    return (size_t)texture->tile_count * texture->tile_bytes;
}

static size_t palette_bytes(const texture_t *texture) {
    return (size_t)texture->palette_count * texture->palette_bytes;
}

typedef struct weighing {
    bytes_t file;
    size_t *sizes;
} weighing_t;

static void weigh_one(void *context, size_t index, arena_t *scratch) {
    const weighing_t *weighing = context;
    const size_t size = compress_bytes(scratch, methods[index], weighing->file,
                                       arena_alloc(scratch, weighing->file.size, 1));
    weighing->sizes[index] = size != 0 ? size : weighing->file.size;
}

static void weigh(const shrinker_t *shrinker, result_t *result) {
    job_t *job = shrinker->job;
    const shrink_wrapper_t *wrapper = &shrinker->options->wrapper;
    const texture_t *texture = &result->texture;
    const arena_mark_t mark = arena_mark(&job->arena);
    weighing_t weighing = {.sizes = result->sizes};
    if (wrapper->wrap != NULL) {
        weighing.file = wrapper->wrap(job, texture, wrapper->context);
    } else {
        buffer_t file = {.arena = &job->arena};
        if (texture->palettes != NULL) {
            buffer_add(&file, texture->palettes, palette_bytes(texture));
        }
        buffer_add(&file, texture->texels, texel_bytes(texture));
        weighing.file = buffer_bytes(&file);
    }
    if (wrapper->compresses) {
        result->sizes[0] = result->sizes[1] = weighing.file.size;
    } else {
        parallel_for(job, COUNT_OF(methods), weigh_one, &weighing);
    }
    arena_release(&job->arena, mark);
}

static result_t attempt(const shrinker_t *shrinker, uint32_t amount) {
    job_t *job = shrinker->job;
    const texture_t *plain = shrinker->texture;
    uint8_t *texels = arena_copy(&job->arena, plain->texels, texel_bytes(plain));
    uint8_t *palettes = plain->palettes != NULL
                            ? arena_copy(&job->arena, plain->palettes, palette_bytes(plain))
                            : NULL;
    if (shrinker->units != NULL) {
        units_shrink(job, shrinker->units, price_of(amount), texels, palettes);
    } else {
        blocks_shrink(job, shrinker->blocks, price_of(amount), texels);
    }
    result_t result = {.texture = *plain};
    result.texture.texels = texels;
    result.texture.palettes = palettes;
    weigh(shrinker, &result);
    return result;
}

static bool is_no_larger(const result_t *result, const result_t *other) {
    return result->sizes[0] <= other->sizes[0] && result->sizes[1] <= other->sizes[1];
}

void texture_shrink(job_t *job, texture_t *texture, const image_t *sources,
                    const shrink_options_t *options) {
    if (options->amount == 0) {
        return;
    }
    shrinker_t shrinker = {.job = job, .texture = texture, .options = options};
    if (texture->format->compressed) {
        shrinker.blocks = blocks_prepare(job, texture, sources);
    } else {
        shrinker.units = units_prepare(job, texture, sources, options->keeps_palettes);
    }
    result_t weaker = {.texture = *texture};
    result_t stronger = {0}; /* past the last amount, where any size is large enough */
    weigh(&shrinker, &weaker);
    for (uint32_t low = 0, high = SHRINK_MOST + 1;
         low < options->amount && high > options->amount;) {
        const uint32_t middle = (low + high) / 2;
        result_t result = attempt(&shrinker, middle);
        if (!is_no_larger(&result, &weaker)) {
            result = weaker;
        } else if (!is_no_larger(&stronger, &result)) {
            result = stronger;
        }
        if (middle <= options->amount) {
            low = middle;
            weaker = result;
        } else {
            high = middle;
            stronger = result;
        }
    }
    *texture = weaker.texture;
}
