/* The kinds of file that a texture can be written as. A new one is a source file here, declared
 * below, and a row in container.c. Each row says what the file can hold, so that the rest is
 * refused before any work.
 */
#ifndef TEXTURE_CONTAINERS_CONTAINER_H
#define TEXTURE_CONTAINERS_CONTAINER_H

#include "base/target.h"
#include "texture/containers/sprite.h"
#include "texture/containers/tpl.h"

typedef struct container_options {
    target_t target;
    sprite_options_t sprite;
    tpl_options_t tpl;
    uint32_t output_flags; /* for job_output() */
} container_options_t;

typedef enum container_palettes {
    CONTAINER_ONE_PALETTE,
    CONTAINER_PALETTE_EACH, /* or one a tile, in order */
    CONTAINER_ANY_PALETTES
} container_palettes_t;

typedef struct container {
    const char *name;  /* its extension, without the dot */
    uint32_t platform; /* the only one that it serves, or 0 */
    container_palettes_t palettes;
    uint32_t most_tiles; /* 0 if it has no limit of its own */
    bool keeps_delays;
    bool pads_rows; /* as LOAD_BLOCK needs */
    bool takes_sprite_options, takes_tpl_options;
    /* Queues the output, and any that go beside it. */
    bool (*write)(job_t *job, const texture_t *texture, const container_options_t *options,
                  const char *path);
} container_t;

/* Each gives NULL if there is none. The first is the default. */
const container_t *container_at(size_t index);
const container_t *container_for_path(const char *path);

/* ".tex, .sprite or ..." */
const char *container_extensions(arena_t *arena);

extern const container_t tex_container, sprite_container, tpl_container, bin_container;

#endif
