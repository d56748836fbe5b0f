/* The colours that hardware can show.
 *
 * A console stores a few bits a channel and widens them to eight by repeating the bits. The
 * colours that result form a grid inside 32-bit RGBA. Kiln passes colours around as they will be
 * shown, so an error measured here is the error on screen; bits appear only in colour_pack.
 */
#ifndef IMAGE_COLOUR_H
#define IMAGE_COLOUR_H

#include "image/image.h"

/* Names count bits a channel, since the consoles disagree on what "IA8" means. */
typedef enum colour_grid {
    GRID_RGBA8888,
    GRID_RGB888,
    GRID_RGBA5551,
    GRID_RGB565,
    GRID_RGB5A3, /* opaque 555, or 444 with three bits of alpha */
    GRID_IA88,
    GRID_IA44,
    GRID_IA31,
    GRID_I8, /* shown as I, I, I, I */
    GRID_I4,
    GRID_COUNT
} colour_grid_t;

typedef struct colour_grid_info {
    uint8_t bits[3];     /* of red, green and blue; on a grey grid, all of the intensity */
    uint8_t alpha_bits;  /* 0: none is stored, and every texel is opaque unless alpha_is_grey */
    uint8_t opaque_bits; /* a finer form that only opaque colours can take, or 0 */
    bool grey;
    bool alpha_is_grey;
} colour_grid_info_t;

enum {
    COLOUR_DEFAULT_THRESHOLD = 128
};

const colour_grid_info_t *colour_grid_info(colour_grid_t grid);

/* The shown colour nearest to `colour`; a tie goes to the lower level. One-bit alpha is opaque
 * from `alpha_threshold` up, where 0 means the default. Transparent colours keep their RGB, which
 * filtering shows. Intensity is the mean of R, G and B, times alpha where it doubles as alpha. */
rgba_t colour_snap(colour_grid_t grid, rgba_t colour, uint8_t alpha_threshold);

/* The alpha that colour_snap gives, on any grid whose alpha is not its grey. */
uint8_t colour_snap_alpha(colour_grid_t grid, uint8_t alpha, uint8_t alpha_threshold);

/* The bits of a shown colour, in the order of the grid's name from the top bit down. RGB5A3 takes
 * the GX's two layouts. */
uint32_t colour_pack(colour_grid_t grid, rgba_t shown);

/* The eight bits that hardware makes of a `bits`-bit level. */
static inline uint8_t colour_widen(uint32_t level, uint32_t bits) {
    static const uint16_t repeat[9] = {0,     0xFF00, 0x5500, 0x2480, 0x1100,
                                       0x840, 0x410,  0x204,  0x100};
    return (uint8_t)((level * repeat[bits]) >> 8);
}

/* The shown values of that many bits on either side of `value`; both are `value` if it is one. */
static inline void colour_bracket(uint8_t value, uint32_t bits, uint8_t levels[2]) {
    uint32_t level = (uint32_t)value >> (8 - bits);
    level -= colour_widen(level, bits) > value;
    levels[0] = colour_widen(level, bits);
    levels[1] = levels[0] == value ? value : colour_widen(level + 1, bits);
}

/* A colour as one number, for hashing and comparing. */
static inline uint32_t colour_key(rgba_t colour) {
    return colour.r | (uint32_t)colour.g << 8 | (uint32_t)colour.b << 16 | (uint32_t)colour.a << 24;
}

/* The top `bits` bits of a hash of that number. */
static inline uint32_t colour_hash(rgba_t colour, uint32_t bits) {
    return (colour_key(colour) * 0x9E3779B1U) >> (32 - bits);
}

#endif
