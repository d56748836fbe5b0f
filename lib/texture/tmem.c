#include "texture/tmem.h"

#include "base/text.h"
#include "texture/texture.h"

enum {
    WORD_BYTES = 8,
    DXT_ONE = 2048, /* a whole row, in LOAD_BLOCK's fixed point */
    MOST_COLUMNS = 1024,
    MOST_ROWS = 256
};

/* The bytes that one step of a tile's address or pitch stands for. */
static uint32_t step_bytes(kiln_format id) {
    return id == KILN_N64_RGBA32 ? 2 * WORD_BYTES : WORD_BYTES;
}

uint32_t tmem_row_bytes(kiln_format id, uint32_t width) {
    return (uint32_t)round_up(format_row_bytes(id, width), step_bytes(id));
}

uint32_t tmem_limit(kiln_format id) {
    return KILN_FORMAT_IS_INDEXED(id) ? TMEM_BYTES / 2 : TMEM_BYTES;
}

uint64_t tmem_use(kiln_format id, uint32_t width, uint32_t height, uint32_t level_count) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < level_count; i++) {
        bytes += (uint64_t)tmem_row_bytes(id, level_side(width, i)) * level_side(height, i);
    }
    return bytes;
}

static uint32_t dxt_of(uint32_t row_words) {
    return (DXT_ONE + row_words - 1) / row_words;
}

uint32_t tmem_block_rows(uint32_t row_words) {
    const uint32_t dxt = dxt_of(row_words);
    uint32_t word = 0;
    while (word < TMEM_BYTES / WORD_BYTES && word * dxt / DXT_ONE == word / row_words) {
        word++;
    }
    return word / row_words;
}

void tmem_place_levels(kiln_format id, kiln_mip *levels, uint32_t level_count) {
    uint32_t used = 0;
    for (kiln_mip *level = levels; level < levels + level_count; level++) {
        const uint32_t row_words = level->row_bytes / WORD_BYTES;
        level->n64_line = level->row_bytes / step_bytes(id);
        level->n64_dxt = dxt_of(row_words);
        if (level->width > MOST_COLUMNS || level->height > MOST_ROWS ||
            level->bytes > tmem_limit(id) - used) {
            continue; /* part of a large sprite, which is drawn in pieces */
        }
        level->n64_tmem = used / step_bytes(id);
        used += level->bytes;
        if (level->height <= tmem_block_rows(row_words)) {
            level->n64_block = level->bytes / (id == KILN_N64_RGBA32 ? 4 : 2);
        }
    }
}

bool tmem_holds(kiln_format id, uint32_t width, uint32_t height) {
    return width <= MOST_COLUMNS && height <= MOST_ROWS &&
           tmem_use(id, width, height, 1) <= tmem_limit(id);
}

static const char *what_fits(arena_t *arena, kiln_format id, uint32_t width, uint32_t height) {
    const char *other_format = "";
    for (size_t i = 0; format_at(i) != NULL && *other_format == '\0'; i++) {
        const texel_format_t *format = format_at(i);
        if (KILN_FORMAT_PLATFORM(format->id) == KILN_PLATFORM_N64 &&
            tmem_holds(format->id, width, height)) {
            other_format = text_format(arena, ", or use -f %s%s", format->name,
                                       colour_grid_info(format->grid)->grey ? " (grey)" : "");
        }
    }
    while (!tmem_holds(id, width, height)) {
        if (width > height) {
            width /= 2;
        } else {
            height /= 2;
        }
    }
    return text_format(arena, "reduce each tile with --size %ux%u or --fit%s", width, height,
                       other_format);
}

bool tmem_check_tile(job_t *job, place_t place, const texel_format_t *format, uint32_t width,
                     uint32_t height) {
    if (tmem_holds(format->id, width, height)) {
        return true;
    }
    const char *fix = what_fits(&job->arena, format->id, width, height);
    const uint64_t bytes = tmem_use(format->id, width, height, 1);
    if (bytes <= tmem_limit(format->id)) {
        return job_error(job, place,
                         "a tile of %ux%u is over the %dx%d texels that the RDP reaches; %s", width,
                         height, MOST_COLUMNS, MOST_ROWS, fix);
    }
    return job_error(job, place,
                     "a tile of %ux%u in %s takes %zu bytes of TMEM, over the limit of %u%s; %s",
                     width, height, format->name, (size_t)bytes, tmem_limit(format->id),
                     format_is_indexed(format) ? " beside a palette" : "", fix);
}

void tmem_check_block(job_t *job, place_t place, const texel_format_t *format,
                      const kiln_mip *level, bool padded) {
    const uint32_t row_bytes = format_row_bytes(format->id, level->width);
    if (!padded && row_bytes != level->row_bytes) {
        job_warning(
            job, WARNING_LOAD_BLOCK, place,
            "a tile of %ux%u in %s has %u-byte rows, and LOAD_BLOCK needs a multiple of %u; "
            "load it with LOAD_TILE, or write a .tex, which pads its rows",
            level->width, level->height, format->name, row_bytes, step_bytes(format->id));
    } else if (level->n64_block == 0) {
        job_warning(
            job, WARNING_LOAD_BLOCK, place,
            "LOAD_BLOCK scrambles all but the first %u rows of a tile of %ux%u in %s; load it with "
            "LOAD_TILE, or use --size for a width that is a power of two",
            tmem_block_rows(level->row_bytes / WORD_BYTES), level->width, level->height,
            format->name);
    }
}
