/* The texel formats, as the tools know them. The loader has their shapes (kiln_shape_of); this
 * table adds their names, their colours and their encoders. A new format is one row of each.
 */
#ifndef TEXTURE_FORMAT_H
#define TEXTURE_FORMAT_H

#include "base/job.h"
#include "image/colour.h"
#include "kiln_texture.h"

struct encoding;

typedef struct texel_format {
    kiln_format id;
    const char *name;
    /* The colours that it shows. For an indexed format, see its palette's format instead. */
    colour_grid_t grid;
    bool compressed; /* chooses colours block by block, so it shows only some of the grid */
    void (*encode)(job_t *job, const struct encoding *encoding, uint8_t *out);
} texel_format_t;

/* Each gives NULL if there is none. Names are in any letter case. */
const texel_format_t *format_at(size_t index);
const texel_format_t *format_of(kiln_format id);
const texel_format_t *format_named(uint32_t platform, const char *name);

/* "rgba32 rgba16 ..." */
const char *format_names(arena_t *arena, uint32_t platform);

uint32_t format_bits(const texel_format_t *format);
bool format_is_indexed(const texel_format_t *format);

/* The most entries that its indices reach; 0 if it is not indexed. */
uint32_t format_entries(const texel_format_t *format);

/* Whether it stores alpha apart from its colour. */
bool format_has_alpha(const texel_format_t *format);

/* The format of a palette's entries, unless the user chooses. */
const texel_format_t *format_for_palette(uint32_t platform, bool has_alpha);

/* The bits of a colour that the format shows, as the hardware wants them. */
uint32_t format_pack(const texel_format_t *format, rgba_t shown);

/* A row of texels, padded to a whole byte; on GX, a row of blocks. */
uint32_t format_row_bytes(kiln_format id, uint32_t width);
uint32_t format_row_count(kiln_format id, uint32_t height);

#endif
