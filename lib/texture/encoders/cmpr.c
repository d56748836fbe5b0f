/* Cuts a picture into parts, has cmpr_fit find their colours, and writes their bytes. */
#include "texture/encoders/cmpr.h"

#include <string.h>

#include "base/endian.h"
#include "base/parallel.h"

enum {
    PART_SIDE = 4,
    BLOCK_SIDE = 8,
    PARTS_PER_BLOCK = 4,
    PARTS_PER_TASK = 8 * CMPR_LANES,
    CLEAR_SELECTOR = 3,
};

typedef struct encoder {
    const image_t *image;
    effort_t effort;
    bool simd;
    size_t blocks_across;
    size_t parts;
    uint8_t *out;
} encoder_t;

typedef struct part {
    int16_t channels[CMPR_CHANNELS][CMPR_TEXELS];
    uint32_t opaque; /* a bit for each texel; one outside the picture is in neither set */
    uint32_t clear;
    uint8_t *out;
} part_t;

typedef struct colour {
    int16_t channels[CMPR_CHANNELS];
} colour_t;

/* The corner of a part in the picture. Parts in the padding of a block lie outside it. */
typedef struct corner {
    size_t x;
    size_t y;
} corner_t;

static uint16_t pack_colour(colour_t colour) {
    return (uint16_t)(colour.channels[0] >> 3 << 11 | colour.channels[1] >> 2 << 5 |
                      colour.channels[2] >> 3);
}

static void write_part(uint8_t *out, uint16_t c0, uint16_t c1, const uint8_t *selectors) {
    store_be16(out, c0);
    store_be16(out + 2, c1);
    for (size_t y = 0; y < PART_SIDE; y++) {
        const uint8_t *row = selectors + y * PART_SIDE;
        out[4 + y] = (uint8_t)(row[0] << 6 | row[1] << 4 | row[2] << 2 | row[3]);
    }
}

static corner_t find_corner(const encoder_t *encoder, size_t index) {
    const size_t block = index / PARTS_PER_BLOCK;
    return (corner_t){
        .x = block % encoder->blocks_across * BLOCK_SIDE + index % 2 * PART_SIDE,
        .y = block / encoder->blocks_across * BLOCK_SIDE + index / 2 % 2 * PART_SIDE,
    };
}

static void read_part(const image_t *image, corner_t corner, part_t *part) {
    memset(part, 0, sizeof *part);
    for (size_t y = 0; y < PART_SIDE && corner.y + y < image->height; y++) {
        for (size_t x = 0; x < PART_SIDE && corner.x + x < image->width; x++) {
            const rgba_t texel = image->pixels[(corner.y + y) * image->width + corner.x + x];
            const size_t t = y * PART_SIDE + x;
            if (texel.a == 0) {
                part->clear |= 1U << t;
                continue;
            }
            part->opaque |= 1U << t;
            part->channels[0][t] = texel.r;
            part->channels[1][t] = texel.g;
            part->channels[2][t] = texel.b;
        }
    }
}

/* The colour to hide in a part that shows nothing. Filtering mixes it into the opaque texels that
 * touch the part, so it is their mean; without any, it is the mean of what the picture hides there.
 */
static uint16_t find_hidden_colour(const image_t *image, corner_t corner) {
    uint32_t sums[2][CMPR_CHANNELS + 1] = {{0}};
    for (size_t y = corner.y - (corner.y > 0); y <= corner.y + PART_SIDE && y < image->height;
         y++) {
        for (size_t x = corner.x - (corner.x > 0); x <= corner.x + PART_SIDE && x < image->width;
             x++) {
            const rgba_t texel = image->pixels[y * image->width + x];
            uint32_t *sum = sums[texel.a != 0];
            sum[0] += texel.r;
            sum[1] += texel.g;
            sum[2] += texel.b;
            sum[CMPR_CHANNELS]++;
        }
    }
    const uint32_t *sum = sums[sums[1][CMPR_CHANNELS] > 0];
    const uint32_t count = sum[CMPR_CHANNELS];
    colour_t mean = {{0}};
    for (size_t c = 0; c < CMPR_CHANNELS && count > 0; c++) {
        mean.channels[c] = (int16_t)(sum[c] / count);
    }
    return pack_colour(mean);
}

static void write_uniform_part(const part_t *part, uint16_t colour) {
    uint8_t selectors[CMPR_TEXELS];
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        selectors[t] = part->clear >> t & 1 ? CLEAR_SELECTOR : 0;
    }
    write_part(part->out, colour, colour, selectors);
}

/* Gives each opaque texel its nearest entry, the first of equals. Returns the set of those used.
 * With three colours the last repeats the third, and never wins. */
static uint32_t choose_selectors(const part_t *part, const rgba_t *palette, uint8_t *selectors) {
    /* The selector rides in the low bits of the error, so that one minimum finds both. */
    int32_t least[CMPR_TEXELS];
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        least[t] = INT32_MAX;
    }
    for (int32_t entry = 0; entry < 4; entry++) {
        for (size_t t = 0; t < CMPR_TEXELS; t++) {
            const int16_t r = (int16_t)(part->channels[0][t] - palette[entry].r);
            const int16_t g = (int16_t)(part->channels[1][t] - palette[entry].g);
            const int16_t b = (int16_t)(part->channels[2][t] - palette[entry].b);
            const int32_t ranked = (r * r + g * g + b * b) * 4 + entry;
            least[t] = ranked < least[t] ? ranked : least[t];
        }
    }
    uint32_t used = 0;
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        if (part->opaque >> t & 1) {
            selectors[t] = (uint8_t)(least[t] & 3);
            used |= 1U << selectors[t];
        } else {
            selectors[t] = part->clear >> t & 1 ? CLEAR_SELECTOR : 0;
        }
    }
    return used;
}

static uint16_t fitted_end(const cmpr_fit_t *fit, size_t end, size_t lane) {
    const cmpr_lanes_t *channels = fit->ends[end];
    return pack_colour((colour_t){{channels[0][lane], channels[1][lane], channels[2][lane]}});
}

static void write_fitted_part(const part_t *part, const cmpr_fit_t *fit, size_t lane) {
    const uint16_t a = fitted_end(fit, 0, lane);
    const uint16_t b = fitted_end(fit, 1, lane);
    const bool in_order = (a > b) == (fit->eighths[lane] == CMPR_FOUR_COLOURS);
    const uint16_t c0 = in_order ? a : b;
    const uint16_t c1 = in_order ? b : a;
    rgba_t palette[4];
    uint8_t selectors[CMPR_TEXELS];
    cmpr_palette(c0, c1, palette);
    const uint32_t used = choose_selectors(part, palette, selectors);

    /* Where one RGB565 colour is all that shows, holes can have it too, and leave no fringe. */
    for (size_t entry = 0; entry < 4; entry++) {
        if (used == 1U << entry) {
            const rgba_t only = palette[entry];
            const uint16_t packed = pack_colour((colour_t){{only.r, only.g, only.b}});
            if (colour_key(cmpr_end(packed)) == colour_key(only)) {
                write_uniform_part(part, packed);
                return;
            }
        }
    }
    write_part(part->out, c0, c1, selectors);
}

static void encode_batch(const encoder_t *encoder, const part_t *parts, size_t count) {
    cmpr_batch_t batch = {0};
    for (size_t lane = 0; lane < count; lane++) {
        const part_t *part = &parts[lane];
        for (size_t t = 0; t < CMPR_TEXELS; t++) {
            batch.planes[0][t][lane] = part->channels[0][t];
            batch.planes[1][t][lane] = part->channels[1][t];
            batch.planes[2][t][lane] = part->channels[2][t];
            batch.planes[CMPR_CHANNELS][t][lane] = (int16_t)(part->opaque >> t & 1);
        }
        batch.has_hole[lane] = (int16_t)(part->clear != 0);
    }
    cmpr_fit_t fit;
    cmpr_fit(&batch, encoder->effort, encoder->simd, &fit);
    for (size_t lane = 0; lane < count; lane++) {
        write_fitted_part(&parts[lane], &fit, lane);
    }
}

static void encode_task(void *context, size_t task, arena_t *scratch) {
    (void)scratch;
    const encoder_t *encoder = context;
    const size_t first = task * PARTS_PER_TASK;
    part_t waiting[CMPR_LANES];
    size_t count = 0;
    for (size_t index = first; index < first + PARTS_PER_TASK && index < encoder->parts; index++) {
        const corner_t corner = find_corner(encoder, index);
        part_t *part = &waiting[count];
        read_part(encoder->image, corner, part);
        part->out = encoder->out + index * CMPR_PART_BYTES;
        if (part->opaque == 0) {
            write_uniform_part(part, find_hidden_colour(encoder->image, corner));
        } else if (++count == CMPR_LANES) {
            encode_batch(encoder, waiting, count);
            count = 0;
        }
    }
    if (count > 0) {
        encode_batch(encoder, waiting, count);
    }
}

void cmpr_encode(job_t *job, const image_t *image, effort_t effort, uint8_t *out) {
    const size_t across = ((size_t)image->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const size_t down = ((size_t)image->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    encoder_t encoder = {
        .image = image,
        .effort = effort,
        .simd = job->simd,
        .blocks_across = across,
        .parts = across * down * PARTS_PER_BLOCK,
    };
    encoder.out = out;
    parallel_for(job, (encoder.parts + PARTS_PER_TASK - 1) / PARTS_PER_TASK, encode_task, &encoder);
}
