/* One CMPR part while it is being shrunk: its aims, and what given halves would miss them by. */
#ifndef TEXTURE_SHRINK_PART_H
#define TEXTURE_SHRINK_PART_H

#include "base/vectorise.h"
#include "texture/encoders/cmpr.h"
#include "texture/shrink/aim.h"

enum {
    PART_ENTRIES = 4,
    HALF_BYTES = 4
};

/* The aims, a channel at a time. A texel that is padding or transparent has the mean colour. */
typedef struct part {
    int32_t channels[CMPR_CHANNELS][CMPR_TEXELS];
    int32_t weights[CMPR_TEXELS];   /* 0 unless it is opaque */
    int32_t if_opaque[CMPR_TEXELS]; /* the error of showing it so: 0 or AIM_FORBIDDEN */
    int32_t if_clear[CMPR_TEXELS];
    int32_t sums[CMPR_CHANNELS];
    int32_t tint_weight; /* of an error in the mean; 0 unless every texel is opaque */
    bool is_seen;
} part_t;

/* A pair of ends, and the error of each texel under each selector. */
typedef struct ends {
    uint32_t bits;
    rgba_t palette[PART_ENTRIES];
    int32_t errors[PART_ENTRIES][CMPR_TEXELS];
    int32_t least; /* in all, with the best selectors */
} ends_t;

typedef struct selectors {
    uint32_t bits;
    int32_t values[CMPR_TEXELS];
    int32_t counts[PART_ENTRIES];
} selectors_t;

STEP void part_load(const aim_t *aims, part_t *part) {
    int32_t count = 0, weight = 0;
    *part = (part_t){0};
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const bool is_opaque = aims[t].colour.a != 0;
        const uint8_t levels[CMPR_CHANNELS] = {aims[t].colour.r, aims[t].colour.g,
                                               aims[t].colour.b};
        part->weights[t] = is_opaque ? aims[t].weight : 0;
        part->if_opaque[t] = !is_opaque && aims[t].weight != 0 ? AIM_FORBIDDEN : 0;
        part->if_clear[t] = is_opaque ? AIM_FORBIDDEN : 0;
        for (size_t c = 0; c < CMPR_CHANNELS && is_opaque; c++) {
            part->channels[c][t] = levels[c];
            part->sums[c] += levels[c];
        }
        count += is_opaque;
        weight += part->weights[t];
    }
    for (size_t t = 0; t < CMPR_TEXELS && count != 0; t++) {
        for (size_t c = 0; c < CMPR_CHANNELS && part->weights[t] == 0; c++) {
            part->channels[c][t] = part->sums[c] / count;
        }
    }
    part->tint_weight = count == CMPR_TEXELS ? weight / CMPR_TEXELS : 0;
    part->is_seen = count != 0;
}

STEP void ends_load(const part_t *restrict part, uint32_t bits, ends_t *restrict ends) {
    ends->bits = bits;
    cmpr_palette((uint16_t)(bits >> 16), (uint16_t)bits, ends->palette);
    int32_t least[CMPR_TEXELS];
    for (size_t entry = 0; entry < PART_ENTRIES; entry++) {
        const rgba_t colour = ends->palette[entry];
        const int32_t *alpha_errors = colour.a != 0 ? part->if_opaque : part->if_clear;
        for (size_t t = 0; t < CMPR_TEXELS; t++) {
            const int32_t distance =
                aim_distance(part->channels[0][t] - colour.r, part->channels[1][t] - colour.g,
                             part->channels[2][t] - colour.b);
            const int32_t error =
                (distance * part->weights[t] >> AIM_WEIGHT_BITS) + alpha_errors[t];
            ends->errors[entry][t] = error;
            least[t] = entry == 0 || error < least[t] ? error : least[t];
        }
    }
    int32_t sum = 0;
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        sum += least[t];
    }
    ends->least = sum;
}

STEP void selectors_load(uint32_t bits, selectors_t *selectors) {
    static const uint32_t shifts[CMPR_TEXELS] = {30, 28, 26, 24, 22, 20, 18, 16,
                                                 14, 12, 10, 8,  6,  4,  2,  0};
    uint32_t counts = 0; /* a byte each */
    selectors->bits = bits;
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const uint32_t value = bits >> shifts[t] & 3;
        selectors->values[t] = (int32_t)value;
        counts += 1U << 8 * value;
    }
    for (size_t entry = 0; entry < PART_ENTRIES; entry++) {
        selectors->counts[entry] = (int32_t)(counts >> 8 * entry & 255);
    }
}

STEP int32_t part_error(const ends_t *ends, const selectors_t *selectors) {
    int32_t sum = 0;
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const int32_t value = selectors->values[t];
        sum += (ends->errors[0][t] & -(value == 0)) | (ends->errors[1][t] & -(value == 1)) |
               (ends->errors[2][t] & -(value == 2)) | (ends->errors[3][t] & -(value == 3));
    }
    return sum;
}

/* A part whose mean is off shows as a square, so that error counts again. */
STEP int32_t part_tint(const part_t *part, const ends_t *ends, const selectors_t *selectors) {
    int32_t red = -part->sums[0], green = -part->sums[1], blue = -part->sums[2];
    for (size_t entry = 0; entry < PART_ENTRIES; entry++) {
        red += selectors->counts[entry] * ends->palette[entry].r;
        green += selectors->counts[entry] * ends->palette[entry].g;
        blue += selectors->counts[entry] * ends->palette[entry].b;
    }
    return aim_distance(red, green, blue) / CMPR_TEXELS * part->tint_weight >> AIM_WEIGHT_BITS;
}

/* How many eighths of the way from the first end to the second a selector's colour lies. */
STEP int32_t selector_eighths(int32_t value) {
    return (8 & -(value == 1)) | (3 & -(value == 2)) | (5 & -(value == 3));
}

/* The ends that suit these selectors best in four colours, by least squares. False if the selectors
 * are all alike. */
STEP bool part_fit_ends(const part_t *part, const selectors_t *selectors, uint32_t *bits) {
    int32_t count = 0, sum = 0, squares = 0;
    int32_t plain[CMPR_CHANNELS] = {0}, along[CMPR_CHANNELS] = {0};
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const int32_t weight = part->weights[t];
        const int32_t eighths = selector_eighths(selectors->values[t]);
        count += weight;
        sum += weight * eighths;
        squares += weight * eighths * eighths;
        for (size_t c = 0; c < CMPR_CHANNELS; c++) {
            plain[c] += weight * part->channels[c][t];
            along[c] += weight * eighths * part->channels[c][t];
        }
    }
    const int64_t spread = (int64_t)count * squares - (int64_t)sum * sum;
    if (spread == 0) {
        return false;
    }
    uint32_t packed[2] = {0};
    for (size_t c = 0; c < CMPR_CHANNELS; c++) {
        const uint32_t depth = c == 1 ? 6 : 5;
        const int64_t top = (1 << depth) - 1;
        const int64_t first = (int64_t)plain[c] * squares - (int64_t)along[c] * sum;
        const int64_t step = (int64_t)along[c] * count - (int64_t)plain[c] * sum;
        for (size_t end = 0; end < 2; end++) {
            const int64_t level =
                ((first + 8 * (int64_t)end * step) * top + 128 * spread) / (255 * spread);
            packed[end] = packed[end] << depth | (uint32_t)(level < 0     ? 0
                                                            : level > top ? top
                                                                          : level);
        }
    }
    *bits = packed[0] << 16 | packed[1];
    return true;
}

#endif
