#include "level/preview/sketch.h"

#include <math.h>
#include <string.h>

#include "kiln_format_level.h"

enum {
    MOST_SAMPLES = 4, /* each way, for one pixel of a shrunken picture */
    MOST_LETTERS = 24,
    WORK_A_STAMP = 16
};

/* Decides pixels whose centre is exactly on an edge, the same way for both its neighbours. */
#define NUDGE (1.0 / 4096)

rgba_t sketch_colour(uint32_t packed) {
    return (rgba_t){(uint8_t)(packed >> 24), (uint8_t)(packed >> 16), (uint8_t)(packed >> 8),
                    (uint8_t)packed};
}

static uint8_t times(uint32_t a, uint32_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

rgba_t sketch_tinted(rgba_t colour, rgba_t tint) {
    return (rgba_t){times(colour.r, tint.r), times(colour.g, tint.g), times(colour.b, tint.b),
                    times(colour.a, tint.a)};
}

rgba_t sketch_faded(rgba_t colour, double opacity) {
    colour.a = (uint8_t)(colour.a * fmin(fmax(opacity, 0), 1) + 0.5);
    return colour;
}

static void blend(rgba_t *under, rgba_t over) {
    if (over.a == 255) {
        *under = over;
    } else if (over.a != 0) {
        const uint32_t top = over.a * 255U;
        const uint32_t rest = under->a * (255U - over.a);
        const uint32_t all = top + rest;
        *under = (rgba_t){(uint8_t)((over.r * top + under->r * rest + all / 2) / all),
                          (uint8_t)((over.g * top + under->g * rest + all / 2) / all),
                          (uint8_t)((over.b * top + under->b * rest + all / 2) / all),
                          (uint8_t)((all + 127) / 255)};
    }
}

/* The whole part, held to 0 to `most`. */
static uint32_t held(double value, uint32_t most) {
    if (value >= most) {
        return most;
    }
    return value > 0 ? (uint32_t)value : 0;
}

static rgba_t texel_at(const stamp_t *stamp, double u, double v) {
    const rgba_t *row =
        image_row(stamp->image, stamp->y + held(v * stamp->height, stamp->height - 1));
    return row[stamp->x + held(u * stamp->width, stamp->width - 1)];
}

/* `pixel` is one of the picture's, as it lies on the stamp. */
static rgba_t average(const stamp_t *stamp, patch_t pixel, uint32_t samples) {
    uint32_t r = 0;
    uint32_t g = 0;
    uint32_t b = 0;
    uint32_t a = 0;
    for (uint32_t y = 0; y < samples; y++) {
        for (uint32_t x = 0; x < samples; x++) {
            const spot_t at =
                patch_spot(pixel, (x + 0.5) / samples - 0.5, (y + 0.5) / samples - 0.5);
            const rgba_t texel = texel_at(stamp, at.x, at.y);
            r += (uint32_t)texel.r * texel.a;
            g += (uint32_t)texel.g * texel.a;
            b += (uint32_t)texel.b * texel.a;
            a += texel.a;
        }
    }
    if (a == 0) {
        return (rgba_t){0};
    }
    return (rgba_t){(uint8_t)(r / a), (uint8_t)(g / a), (uint8_t)(b / a),
                    (uint8_t)(a / (samples * samples))};
}

static rgba_t colour_at(const stamp_t *stamp, patch_t pixel, uint32_t samples) {
    if (stamp->image == NULL) {
        return stamp->colour;
    }
    const rgba_t texel = samples > 1 ? average(stamp, pixel, samples)
                                     : texel_at(stamp, pixel.corner.x, pixel.corner.y);
    return sketch_tinted(texel, stamp->colour);
}

/* The pixels along one axis whose centres a parallelogram may cover. */
static kiln_range reach(double corner, double a, double b, uint32_t size) {
    const uint32_t first = held(corner + fmin(a, 0) + fmin(b, 0) + 0.49, size);
    const uint32_t past = held(corner + fmax(a, 0) + fmax(b, 0) + 0.51, size);
    return (kiln_range){first, past > first ? past - first : 0};
}

void sketch_stamp(sketch_t *sketch, const stamp_t *stamp, patch_t patch) {
    const double zoom = 1 / sketch->shrink;
    const spot_t corner = {(patch.corner.x - sketch->origin.x) * zoom,
                           (patch.corner.y - sketch->origin.y) * zoom};
    const spot_t a = {patch.across.x * zoom, patch.across.y * zoom};
    const spot_t b = {patch.down.x * zoom, patch.down.y * zoom};
    const kiln_range columns = reach(corner.x, a.x, b.x, sketch->image.width);
    const kiln_range rows = reach(corner.y, a.y, b.y, sketch->image.height);
    const double area = a.x * b.y - a.y * b.x;
    sketch->work -= (int64_t)columns.count * rows.count + WORK_A_STAMP;
    if (area == 0 || sketch->work < 0) {
        return;
    }
    const patch_t inverse = {{0, 0}, {b.y / area, -a.y / area}, {-b.x / area, a.x / area}};
    const uint32_t samples = held(sketch->shrink, MOST_SAMPLES);
    for (uint32_t y = rows.first; y < rows.first + rows.count; y++) {
        rgba_t *row = image_row(&sketch->image, y);
        for (uint32_t x = columns.first; x < columns.first + columns.count; x++) {
            const spot_t at =
                patch_spot(inverse, x + 0.5 + NUDGE - corner.x, y + 0.5 + NUDGE / 3 - corner.y);
            if (at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1) {
                blend(&row[x],
                      colour_at(stamp, (patch_t){at, inverse.across, inverse.down}, samples));
            }
        }
    }
}

void sketch_fill(sketch_t *sketch, rgba_t colour, patch_t patch) {
    sketch_stamp(sketch, &(stamp_t){.colour = colour}, patch);
}

double sketch_pen(const sketch_t *sketch) {
    const uint32_t narrower =
        sketch->image.width < sketch->image.height ? sketch->image.width : sketch->image.height;
    const uint32_t pixels = 1 + narrower / 1000;
    return pixels * sketch->shrink;
}

void sketch_line(sketch_t *sketch, rgba_t colour, spot_t from, spot_t to) {
    const spot_t along = {to.x - from.x, to.y - from.y};
    const double pen = sketch_pen(sketch);
    const spot_t nib = fabs(along.x) >= fabs(along.y) ? (spot_t){0, pen} : (spot_t){pen, 0};
    sketch_fill(sketch, colour, (patch_t){{from.x - nib.x / 2, from.y - nib.y / 2}, along, nib});
}

void sketch_outline(sketch_t *sketch, rgba_t colour, patch_t patch) {
    for (uint32_t edge = 0; edge < 2; edge++) {
        sketch_line(sketch, colour, patch_spot(patch, 0, edge), patch_spot(patch, 1, edge));
        sketch_line(sketch, colour, patch_spot(patch, edge, 0), patch_spot(patch, edge, 1));
    }
}

/* Three dots by five: an octal digit for each row, from the top. */
static uint32_t glyph_of(uint8_t letter) {
    static const uint16_t glyphs[] = {
        075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757,
        075717, 025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
        072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563,
        065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    if (letter >= '0' && letter <= '9') {
        return glyphs[letter - '0'];
    }
    const uint8_t small = letter | 0x20;
    if (small >= 'a' && small <= 'z') {
        return glyphs[10 + small - 'a'];
    }
    return letter == ' ' || letter == '_' ? 0 : 02;
}

static size_t letters_of(const char *text) {
    return strlen(text) < MOST_LETTERS ? strlen(text) : MOST_LETTERS;
}

spot_t sketch_label_size(const sketch_t *sketch, const char *text) {
    const double pen = sketch_pen(sketch);
    return (spot_t){(double)(4 * letters_of(text) + 1) * pen, 7 * pen};
}

void sketch_label(sketch_t *sketch, rgba_t colour, spot_t middle, const char *text) {
    const size_t length = letters_of(text);
    const double pen = sketch_pen(sketch);
    const spot_t size = sketch_label_size(sketch, text);
    const spot_t end = {sketch->origin.x + sketch->image.width * sketch->shrink,
                        sketch->origin.y + sketch->image.height * sketch->shrink};
    const double x = fmax(fmin(middle.x - size.x / 2, end.x - size.x), sketch->origin.x);
    const double y = fmax(fmin(middle.y - size.y / 2, end.y - size.y), sketch->origin.y);
    sketch_fill(sketch, (rgba_t){0, 0, 0, 160}, patch_of(x, y, size.x, size.y));
    for (size_t i = 0; i < length; i++) {
        const uint32_t glyph = glyph_of((uint8_t)text[i]);
        for (uint32_t dot = 0; dot < 15; dot++) {
            const size_t column = 4 * i + 1 + dot % 3;
            const uint32_t row = 1 + dot / 3;
            if ((glyph >> (14 - dot) & 1) != 0) {
                sketch_fill(sketch, colour,
                            patch_of(x + (double)column * pen, y + row * pen, pen, pen));
            }
        }
    }
}
