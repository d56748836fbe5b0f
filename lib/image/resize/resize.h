/* Changing a picture's size for a console. (resample.h does it for maps, which no filter shows.)
 *
 * Under a smooth filter, a smaller picture is solved for: its texels are those that the filter,
 * when it stretches them back, shows closest to the source. That is sharper than any fixed kernel
 * gives, and too sharp to draw one texel a pixel. Under SAMPLER_NEAREST the closest texel is the
 * mean of the area that it covers. Either way a pixel's colour counts as much as it is opaque, and
 * the result is the same on any CPU and any number of threads.
 */
#ifndef IMAGE_RESIZE_RESIZE_H
#define IMAGE_RESIZE_RESIZE_H

#include "base/job.h"
#include "image/resize/sampler.h"

/* In the job's arena. A picture that already has the size comes back as it is, uncopied. */
image_t resize_image(job_t *job, const image_t *source, extent_t size, const sampler_t *sampler);

/* For pixel art, which must gain no colour: the place in `source` of the pixel that each texel
 * takes. Of those that it covers, that is the nearest to their mean. */
const uint32_t *resize_by_choice(job_t *job, const image_t *source, extent_t size);

#endif
