/* texconv's options, and their way from the command line to a conversion. Every option is honoured
 * or refused: one that would have no effect is a usage error.
 */
#ifndef TEXCONV_SETTINGS_H
#define TEXCONV_SETTINGS_H

#include "common/tool.h"
#include "texture/convert.h"

/* 0 is "not given" in every field. Choices count from 1, unless their enum has a default at 0. */
typedef struct settings {
    conversion_t conversion; /* for the options that need no translating */
    const char *format;
    uint32_t palette_format;
    uint32_t container;
    bool mipmaps;
    uint32_t sprite_version;
    const char *preview;
    uint32_t compress;
    uint32_t stand_in; /* only if --as came too late for stand_in_run() */
} settings_t;

enum {
    COMPRESS_LZ4 = 1
};

extern const char *const palette_format_names[];

/* Completes the conversion that the command line asks for. Faults are usage errors. */
bool settings_resolve(job_t *job, const tool_call_t *call, conversion_t *conversion);

#endif
