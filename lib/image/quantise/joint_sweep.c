/* The loops over texels. */
#include "image/quantise/joint_model.h"

enum {
    LANES = 8,
    BUSY_LEEWAY = 27, /* of hue; it falls with salience, to its least in a flat area */
    LEEWAY_FALL = 10,
    BARRED = INT32_MAX - (JOINT_MOST_ENTRIES - 1)
};

STEP shade_t shade_of_value(const model_t *model, uint32_t value) {
    return model->entry_count != 0 ? model->entries[value] : shade_of(colour_of_key(value));
}

STEP shade_t difference(shade_t from, shade_t taken) {
    for (size_t axis = 0; axis < SHADE_AXES; axis++) {
        from.axis[axis] -= taken.axis[axis];
    }
    return from;
}

STEP shade_t times(shade_t shade, float factor) {
    for (size_t axis = 0; axis < SHADE_AXES; axis++) {
        shade.axis[axis] *= factor;
    }
    return shade;
}

/* Each of `count` shades is the blur of those from it onwards, `stride` apart. `count` is even. */
STEP void blur(const model_t *model, const shade_t *shades, size_t stride, size_t count,
               shade_t *blurred) {
    const float *restrict in = shades->axis;
    float *restrict out = blurred->axis;
    float taps[JOINT_REACH + 1][LANES];
    for (size_t tap = 0; tap <= JOINT_REACH; tap++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            taps[tap][lane] = model->blur[tap].axis[lane % SHADE_AXES];
        }
    }
    const size_t step = stride * SHADE_AXES;
    for (size_t at = 0; at < count * SHADE_AXES; at += LANES) {
        KEEP_ROLLED for (size_t lane = 0; lane < LANES; lane++) {
            const float *first = in + at + lane;
            out[at + lane] = (first[0] + first[8 * step]) * taps[0][lane] +
                             (first[step] + first[7 * step]) * taps[1][lane] +
                             (first[2 * step] + first[6 * step]) * taps[2][lane] +
                             (first[3 * step] + first[5 * step]) * taps[3][lane] +
                             first[4 * step] * taps[4][lane];
        }
    }
}

STEP void measure(arena_t *scratch, const model_t *model, band_t band, const shade_t *steps,
                  shade_t *sums) {
    const canvas_t *canvas = band.canvas;
    const size_t width = canvas->tile->width;
    const size_t even = width + width % 2;
    const size_t stride = even + 2 * (size_t)JOINT_REACH;
    const size_t rows = band.bottom - band.top + 2 * JOINT_REACH;
    shade_t *errors = ARENA_NEW(scratch, shade_t, (rows + 2) * stride);
    shade_t *down = errors + rows * stride, *across = down + stride;
    for (size_t y = band.top > JOINT_REACH ? band.top - JOINT_REACH : 0;
         y < band.bottom + JOINT_REACH && y < canvas->tile->height; y++) {
        shade_t *row = errors + (y + JOINT_REACH - band.top) * stride + JOINT_REACH;
        for (size_t x = 0, at = y * width; x < width; x++, at++) {
            const uint32_t value = canvas->values[at];
            row[x] = times(steps != NULL ? steps[value]
                                         : difference(shade_of_value(model, value),
                                                      shade_of(canvas->wanted[at])),
                           canvas->salience[at]);
        }
    }
    for (size_t y = band.top; y < band.bottom; y++) {
        const shade_t *window = errors + (y - band.top) * stride;
        const shade_t *raw = window + JOINT_REACH * stride + JOINT_REACH;
        blur(model, window, stride, stride, down);
        blur(model, down, 1, even, across);
        shade_t *restrict field = field_at(canvas, 0, y);
        const shade_t blurred_weight = model->blurred, raw_weight = model->raw;
        for (size_t x = 0; x < width; x++) {
            for (size_t axis = 0; axis < SHADE_AXES; axis++) {
                field[x].axis[axis] = across[x].axis[axis] * blurred_weight.axis[axis] +
                                      raw[x].axis[axis] * raw_weight.axis[axis];
            }
        }
        for (size_t x = 0, at = y * width; x < width && sums != NULL; x++, at++) {
            shade_t *sum = &sums[canvas->values[at]];
            shade_t part = times(field[x], canvas->salience[at]);
            part.axis[SHADE_CHANNELS] = field[x].axis[0] * raw[x].axis[0] +
                                        field[x].axis[1] * raw[x].axis[1] +
                                        field[x].axis[2] * raw[x].axis[2];
            for (size_t axis = 0; axis < SHADE_AXES; axis++) {
                sum->axis[axis] += part.axis[axis];
            }
        }
    }
}

FOR_AVX2 static void measure_avx2(arena_t *scratch, const model_t *model, band_t band,
                                  const shade_t *steps, shade_t *sums) {
    measure(scratch, model, band, steps, sums);
}

void joint_measure(arena_t *scratch, const model_t *model, band_t band, const shade_t *steps,
                   shade_t *sums) {
    const arena_mark_t mark = arena_mark(scratch);
    if (model->simd) {
        measure_avx2(scratch, model, band, steps, sums);
    } else {
        measure(scratch, model, band, steps, sums);
    }
    arena_release(scratch, mark);
}

STEP void change(const model_t *model, const canvas_t *canvas, size_t x, size_t y, uint32_t value) {
    const size_t at = y * canvas->tile->width + x;
    const shade_t step =
        times(difference(shade_of_value(model, value), shade_of_value(model, canvas->values[at])),
              canvas->salience[at]);
    canvas->values[at] = value;
    for (size_t row = 0; row < JOINT_TAPS; row++) {
        shade_t *restrict field = canvas->field + (y + row) * canvas->stride + x;
        const shade_t *restrict kernel = model->kernel[row];
        KEEP_ROLLED for (size_t tap = 0; tap < JOINT_TAPS; tap++) {
            for (size_t axis = 0; axis < SHADE_AXES; axis++) {
                field[tap].axis[axis] += kernel[tap].axis[axis] * step.axis[axis];
            }
        }
    }
}

STEP float hue_error(float redness, float blueness, shade_t wanted) {
    redness -= wanted.axis[1];
    blueness -= wanted.axis[2];
    return redness * redness + blueness * blueness;
}

/* What a texel may take: a colour with its alpha, and a hue not too far from the one wanted. */
typedef struct bounds {
    float alpha;
    shade_t wanted;
    float most_hue_error; /* 0 for any */
} bounds_t;

/* Of `count` colours, the one within bounds that is nearest to `aim`; the first of equals. */
STEP uint32_t nearest(const float *const planes[SHADE_AXES], uint32_t count, shade_t weights,
                      shade_t aim, bounds_t bounds) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const float light = planes[0][i] - aim.axis[0], redness = planes[1][i] - aim.axis[1];
        const float blueness = planes[2][i] - aim.axis[2];
        const float cost = light * light * weights.axis[0] + redness * redness * weights.axis[1] +
                           blueness * blueness * weights.axis[2];
        const bool is_barred =
            (planes[3][i] != bounds.alpha) |
            (bounds.most_hue_error > 0 &&
             hue_error(planes[1][i], planes[2][i], bounds.wanted) > bounds.most_hue_error);
        /* Positive floats are in the order of their bits, and the last few can carry the index. */
        int32_t key;
        memcpy(&key, &cost, sizeof key);
        key = (key & -JOINT_MOST_ENTRIES) | i | (-(int32_t)is_barred & BARRED);
        least = key < least ? key : least;
    }
    return (uint32_t)least % JOINT_MOST_ENTRIES;
}

STEP uint32_t nearest_entry(const model_t *model, shade_t wanted, float salience, uint32_t held,
                            shade_t aim) {
    const float *const planes[] = {model->planes[0], model->planes[1], model->planes[2],
                                   model->planes[3]};
    const uint32_t count = (model->entry_count + LANES - 1) / LANES * LANES;
    const shade_t weights = model->kernel[JOINT_REACH][JOINT_REACH];
    const float leeway = BUSY_LEEWAY - LEEWAY_FALL * salience, alpha = planes[3][held];
    const uint32_t best = nearest(planes, count, weights, aim, (bounds_t){.alpha = alpha});
    if (hue_error(planes[1][best], planes[2][best], wanted) <= hue_limit(0, leeway)) {
        return best;
    }
    const uint32_t plain =
        nearest(planes, count, (shade_t){{1, 1, 1}}, wanted, (bounds_t){.alpha = alpha});
    const float most = hue_limit(hue_error(planes[1][plain], planes[2][plain], wanted), leeway);
    return nearest(planes, count, weights, aim, (bounds_t){alpha, wanted, most});
}

/* With no palette, a texel chooses among the corners of the grid's cell that holds its colour. */
STEP uint32_t nearest_corner(const model_t *model, const colour_grid_info_t *grid, rgba_t wanted,
                             uint8_t alpha, shade_t aim) {
    const uint8_t channels[SHADE_CHANNELS] = {wanted.r, wanted.g, wanted.b};
    uint8_t levels[SHADE_CHANNELS][2];
    for (size_t c = 0; c < SHADE_CHANNELS; c++) {
        const bool is_fine = alpha == 255 && grid->opaque_bits != 0;
        colour_bracket(channels[c], is_fine ? grid->opaque_bits : grid->bits[c], levels[c]);
    }
    rgba_t corners[LANES];
    float planes[SHADE_AXES][LANES] = {{0}};
    for (size_t i = 0; i < LANES; i++) {
        corners[i] = (rgba_t){levels[0][i & 1], levels[1][(grid->grey ? i : i >> 1) & 1],
                              levels[2][(grid->grey ? i : i >> 2) & 1], alpha};
        const shade_t shade = shade_of(corners[i]);
        for (size_t c = 0; c < SHADE_CHANNELS; c++) {
            planes[c][i] = shade.axis[c];
        }
    }
    return colour_key(
        corners[nearest((const float *const[]){planes[0], planes[1], planes[2], planes[3]}, LANES,
                        model->kernel[JOINT_REACH][JOINT_REACH], aim, (bounds_t){0})]);
}

STEP void improve(const model_t *model, const colour_grid_info_t *grid, const canvas_t *canvas,
                  size_t x, size_t y) {
    const size_t at = y * canvas->tile->width + x;
    const uint32_t held = canvas->values[at];
    const shade_t weights = model->kernel[JOINT_REACH][JOINT_REACH];
    const shade_t *field = field_at(canvas, x, y);
    shade_t aim = shade_of_value(model, held);
    for (size_t axis = 0; axis < SHADE_AXES; axis++) {
        aim.axis[axis] -= field->axis[axis] / (weights.axis[axis] * canvas->salience[at]);
    }
    const uint32_t value =
        model->entry_count == 0
            ? nearest_corner(model, grid, canvas->wanted[at], (uint8_t)(held >> 24), aim)
            : nearest_entry(model, shade_of(canvas->wanted[at]), canvas->salience[at], held, aim);
    if (value != held) {
        change(model, canvas, x, y, value);
    }
}

STEP void sweep(const model_t *model, band_t band) {
    const canvas_t *canvas = band.canvas;
    const colour_grid_info_t *grid = colour_grid_info(model->grid);
    for (size_t y = band.top; y < band.bottom; y++) {
        for (size_t x = 0; x < canvas->tile->width; x++) {
            if (canvas->salience[y * canvas->tile->width + x] > 0) {
                improve(model, grid, canvas, x, y);
            }
        }
    }
}

FOR_AVX2 static void sweep_avx2(const model_t *model, band_t band) {
    sweep(model, band);
}

void joint_sweep(const model_t *model, band_t band) {
    if (model->simd) {
        sweep_avx2(model, band);
    } else {
        sweep(model, band);
    }
}
