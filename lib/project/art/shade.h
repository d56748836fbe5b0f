/* A motif's pixels as the console will show them: at their size, and in its colours. Transparent
 * pixels become transparent black.
 */
#ifndef PROJECT_ART_SHADE_H
#define PROJECT_ART_SHADE_H

#include "project/art/gallery.h"

typedef struct shader {
    bool is_exact;
    uint8_t levels[256]; /* the nearest that five bits show */
} shader_t;

shader_t shader_for(uint32_t platform);

/* The source's pixels, resized if need be. */
image_t shade_cut_out(job_t *job, arena_t *arena, const motif_t *motif);

/* Rounds opaque pixels to 16-bit colour. Those of every page are, whatever its format, so that a
 * plain colour shows no seam between two pieces. */
void shade_losslessly(const shader_t *shader, const image_t *image);

/* Gives the motifs of one picture the style's format, with one palette if it is indexed. */
void shade_in_style(job_t *job, const art_style_t *style, const image_t *images, size_t count);

#endif
