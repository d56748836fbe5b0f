/* The GameCube's and Wii's .tpl (formats/gx_tpl.h): a list of images, each with its own palette and
 * its own way of being sampled. A texture becomes one image a tile.
 */
#ifndef TEXTURE_CONTAINERS_TPL_H
#define TEXTURE_CONTAINERS_TPL_H

#include "texture/texture.h"

/* With the GX's own numbers. */
typedef struct tpl_sampling {
    uint32_t wrap_s, wrap_t;
    uint32_t minify, magnify;
    float lod_bias;
    uint8_t min_lod, max_lod; /* levels first_level to first_level + max_lod - min_lod are stored */
} tpl_sampling_t;

typedef enum tpl_filter {
    TPL_FILTER_AUTO, /* the smoothest that the texture allows */
    TPL_FILTER_NEAREST,
    TPL_FILTER_BILINEAR,
    TPL_FILTER_TRILINEAR
} tpl_filter_t;

typedef struct tpl_options {
    wrap_t wrap[2]; /* S and T; by default, texture_usual_wrap() */
    tpl_filter_t filter;
} tpl_options_t;

/* The fields for all of a texture's levels. Fails if the GX cannot sample it so. */
bool tpl_choose_sampling(job_t *job, const texture_t *texture, const tpl_options_t *options,
                         tpl_sampling_t *sampling);

typedef struct tpl_image {
    const texture_t *texture; /* neighbours that have the same one share its palettes */
    uint32_t tile, first_level;
    tpl_sampling_t sampling;
} tpl_image_t;

/* `count` is at least 1. The file is in the job's arena. */
bool tpl_write(job_t *job, const tpl_image_t *images, size_t count, bytes_t *file);

typedef struct tpl_file {
    uint32_t count;
    kiln_surface *surfaces; /* each image's first level */
    tpl_sampling_t *samplings;
} tpl_file_t;

bool tpl_recognised(bytes_t file);

/* Checks every offset, so that the surfaces, which point into `file`, are safe to decode. */
bool tpl_read(job_t *job, const char *path, bytes_t file, tpl_file_t *tpl);

#endif
