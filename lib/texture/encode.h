/* From sheets to textures: chooses the format, makes the mipmaps, fits the palettes and runs the
 * encoders. It checks the console's limits, but knows nothing of containers.
 */
#ifndef TEXTURE_ENCODE_H
#define TEXTURE_ENCODE_H

#include "image/quantise/dither.h"
#include "texture/sheet.h"
#include "texture/shrink/shrink.h"

#define PALETTES_EACH UINT32_MAX

enum {
    GX_MOST_SIDE = 1024
};

typedef enum bleed_mode {
    BLEED_AUTO, /* except where the hidden colours may be meant */
    BLEED_ON,
    BLEED_OFF
} bleed_mode_t;

/* The size of a tile, and how the game will draw it. Zeroed, tiles stay as they are. */
typedef struct sizing {
    extent_t size;
    bool fits;       /* choose the size, and any format that is not given, to fit TMEM */
    uint64_t budget; /* the same, for a file of at most so many bytes */
    bool is_nearest; /* drawn without a filter, or one texel a pixel */
    wrap_t wrap[2];
    bool repeats_by_default; /* WRAP_AUTO is texture_usual_wrap(), as in a .tpl */
    bool may_choose_shq;
} sizing_t;

static inline bool sizing_is_open(const sizing_t *sizing) {
    return sizing->fits || sizing->budget != 0;
}

/* All but `platform` may be left 0. */
typedef struct texture_options {
    uint32_t platform;            /* KILN_PLATFORM_... */
    const texel_format_t *format; /* NULL: see choose.h */
    sheet_options_t sheet;        /* that the sheets were arranged with */

    const texel_format_t *palette_format;
    uint32_t palettes;       /* the most to fit, or PALETTES_EACH; 0 is 1 */
    uint32_t most_colours;   /* in each, from 2 to what the format holds; 0 is all of those */
    palette_t fixed_palette; /* to use in place of fitting one; any colours, in order */
    const char *fixed_palette_path;

    dither_method_t dither;
    uint32_t dither_strength; /* per cent; 0 is full */
    effort_t effort;
    bleed_mode_t bleed;
    bool ignores_tmem;    /* in counting the levels */
    uint32_t most_levels; /* level 0 included, so 0 and 1 are no mipmaps */

    /* Only texture_make() (make.h) honours these. */
    shrink_options_t shrink;
    sizing_t sizing;
    planes_kind_t planes; /* in place of `format` */
} texture_options_t;

/* The smallest indexed format with that many entries, or failing that the largest. */
const texel_format_t *texture_format_for_colours(uint32_t platform, uint32_t colours);

/* How the options dither onto that grid. */
dither_options_t texture_dither(const texture_options_t *options, colour_grid_t grid);

/* An error if the console cannot take tiles of this size: in the format, or with none yet, in any.
 * texture_encode() checks this too, but by then the pictures have been read. */
bool texture_check_size(job_t *job, const char *path, extent_t tile,
                        const texture_options_t *options);

/* Makes a texture of each sheet, in the job's arena, and adds the mipmaps to the sheets. Several
 * sheets get one format and the same palettes. */
bool texture_encode(job_t *job, sheet_t *sheets, size_t sheet_count,
                    const texture_options_t *options, texture_t *textures);

#endif
