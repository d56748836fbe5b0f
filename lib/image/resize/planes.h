/* libdragon's two-plane textures. The eye sees detail in brightness more than in colour, so each
 * has a grey plane of 4 bits at full size, and a smaller one of 16-bit colour. The RDP filters both
 * and combines them:
 *
 *     SHQ   grey - colour                    colour is half as wide and half as high
 *     IHQ   grey + (colour - grey) * blend   colour is a half one way and a quarter the other
 *
 * Both planes are solved as one system, through the filter. IHQ is the RDP's detail texture: as it
 * nears one texel a pixel the grey fades out, and from there on the colour plane is shown alone.
 */
#ifndef IMAGE_RESIZE_PLANES_H
#define IMAGE_RESIZE_PLANES_H

#include "base/job.h"
#include "image/resize/sampler.h"

typedef enum planes_kind {
    PLANES_NONE,
    PLANES_IHQ,
    PLANES_SHQ
} planes_kind_t;

enum {
    PLANES_WHOLE_BLEND = 32
};

typedef struct planes {
    planes_kind_t kind;
    image_t grey, colour; /* as shown */
    uint32_t blend;       /* IHQ: the colour's least share, out of PLANES_WHOLE_BLEND */
    bool grey_has_alpha;  /* IHQ: the grey plane is IA4 */
} planes_t;

/* Each side is even, and for IHQ one is a multiple of 4. */
bool planes_suit_size(planes_kind_t kind, extent_t size);

/* In the job's arena, and opaque: the source's alpha is ignored. Each side of the source is the
 * size's, or at least twice that. `grey_bits` is 4, or 3 for IA4. */
planes_t planes_solve(job_t *job, const image_t *source, planes_kind_t kind, extent_t size,
                      uint32_t grey_bits, const sampler_t *sampler);

/* What the RDP shows at that size. An IHQ that is not magnified is shown as it is close up. Alpha
 * is the colour plane's, blended with the grey's only if that has one of its own. */
image_t planes_show(arena_t *arena, const planes_t *planes, extent_t size,
                    const sampler_t *sampler);

#endif
