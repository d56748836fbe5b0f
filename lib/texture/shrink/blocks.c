/* Lays out the aims of a CMPR texture part by part, and has them parsed piece by piece. */
#include "texture/shrink/blocks.h"

#include "base/parallel.h"
#include "texture/encoders/cmpr.h"

enum {
    PIECE_PARTS = 8192 /* twice what deflate can refer back to */
};

struct block_shrinker {
    size_t part_count;
    const aim_t *aims;
};

const block_shrinker_t *blocks_prepare(job_t *job, const texture_t *texture,
                                       const image_t *sources) {
    block_shrinker_t *shrinker = ARENA_NEW(&job->arena, block_shrinker_t, 1);
    shrinker->part_count = (size_t)texture->tile_count * texture->tile_bytes / CMPR_PART_BYTES;
    aim_t *all = ARENA_NEW(&job->arena, aim_t, shrinker->part_count * CMPR_TEXELS);
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        for (uint32_t level = 0; level < texture->level_count; level++) {
            const arena_mark_t mark = arena_mark(&job->arena);
            const kiln_surface surface = texture_surface(texture, tile, level);
            bool is_lossy = false;
            const aim_t *aims =
                aims_of_level(&job->arena, &surface, sources != NULL ? sources++ : NULL,
                              GRID_RGBA8888, &is_lossy);
            for (size_t y = 0; y < surface.height; y++) {
                const size_t row =
                    (size_t)(surface.texels - texture->texels) + y / 8 * surface.row_bytes;
                for (size_t x = 0; x < surface.width; x++) {
                    const size_t part =
                        row / CMPR_PART_BYTES + x / 8 * 4 + y / 4 % 2 * 2 + x / 4 % 2;
                    all[part * CMPR_TEXELS + y % 4 * 4 + x % 4] = *aims++;
                }
            }
            arena_release(&job->arena, mark);
        }
    }
    shrinker->aims = all;
    return shrinker;
}

typedef struct parsing {
    const block_shrinker_t *shrinker;
    size_t piece_count;
    int32_t price;
    bool simd;
    uint8_t *texels;
} parsing_t;

static void parse_piece(void *context, size_t index, arena_t *scratch) {
    const parsing_t *parsing = context;
    const uint64_t count = parsing->shrinker->part_count;
    const size_t first = (size_t)(count * index / parsing->piece_count);
    const size_t end = (size_t)(count * (index + 1) / parsing->piece_count);
    blocks_parse(scratch, parsing->shrinker->aims + first * CMPR_TEXELS, end - first,
                 parsing->price, parsing->simd, parsing->texels + first * CMPR_PART_BYTES);
}

void blocks_shrink(job_t *job, const block_shrinker_t *shrinker, int32_t price, uint8_t *texels) {
    parsing_t parsing = {.shrinker = shrinker,
                         .piece_count = (shrinker->part_count + PIECE_PARTS - 1) / PIECE_PARTS,
                         .price = price,
                         .simd = job->simd};
    parsing.texels = texels;
    parallel_for(job, parsing.piece_count, parse_piece, &parsing);
}
