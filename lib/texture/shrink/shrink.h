/* Trading a little of a texture's accuracy for a smaller compressed file.
 *
 * Texels are chosen again so that more of them repeat earlier ones, which LZ4 and deflate then
 * store as short references. The format and the layout stay, and so does every texel's alpha.
 *
 *     shrink.c        tries amounts, and keeps the sizes in order
 *     units.h         indices and direct colours: parse.c chooses them, patches.c finds likenesses
 *     blocks.h        CMPR
 */
#ifndef TEXTURE_SHRINK_SHRINK_H
#define TEXTURE_SHRINK_SHRINK_H

#include "texture/texture.h"

enum {
    SHRINK_MOST = 100
};

/* Says what file a texture would become, so that the real bytes are measured. It may be called on
 * several textures in turn; the result is in the job's arena. */
typedef struct shrink_wrapper {
    bytes_t (*wrap)(job_t *job, const texture_t *texture, const void *context);
    const void *context;
    bool compresses; /* the file is compressed already, and only its own size counts */
} shrink_wrapper_t;

typedef struct shrink_options {
    /* 0 is off. With a greater amount, neither LZ4 nor deflate gives more bytes. */
    uint32_t amount;
    bool keeps_palettes;      /* as when they are fixed, or other textures share them */
    shrink_wrapper_t wrapper; /* zeroed: the palettes and then the texels, as they are */
} shrink_options_t;

/* Not formats of 32 bits; and where grey doubles as alpha, only for a picture without alpha. */
bool shrink_suits(const texel_format_t *format, bool has_alpha);

/* Points `texture`, whose format must suit, at new texels and palettes in the job's arena. The old
 * ones are left as they were, so a copy of the struct can be shrunk again by another amount.
 * `sources` are the pictures to stay close to: each level of the first tile, then of the next. If
 * it is NULL they are what the texture shows now. */
void texture_shrink(job_t *job, texture_t *texture, const image_t *sources,
                    const shrink_options_t *options);

#endif
