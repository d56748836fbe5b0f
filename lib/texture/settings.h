/* A texture's settings as a user gives them, and their way to a conversion. Every one is honoured
 * or refused: one that would have no effect is a usage error, which names it as texconv does.
 */
#ifndef TEXTURE_SETTINGS_H
#define TEXTURE_SETTINGS_H

#include "texture/convert.h"

/* 0 is "not given" in every field. Choices count from 1, unless their enum has a default at 0. */
typedef struct texture_settings {
    conversion_t conversion; /* for the options that need no translating */
    const char *format;
    uint32_t palette_format;
    uint32_t container;
    bool mipmaps;
    libdragon_branch_t libdragon;
    uint32_t sprite_version;
    const char *preview;
    uint32_t compress;
} texture_settings_t;

enum {
    COMPRESS_LZ4 = 1
};

extern const char *const palette_format_names[];

/* Completes the conversion. `output` is a file, whose name may choose the container, "-", or a
 * folder ending in '/'. */
bool texture_settings_resolve(job_t *job, const texture_settings_t *settings, target_t target,
                              const char *output, conversion_t *conversion);

/* The platform's format that a part of the file's name gives, as in wall.ci4.png, or NULL. It suits
 * the field `format`. */
const char *texture_format_in_name(arena_t *arena, uint32_t platform, const char *path);

#endif
