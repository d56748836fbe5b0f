#include "texture/dropin/gxtexconv.h"

#include <string.h>

#include "base/kiln_file.h"
#include "base/path.h"
#include "texture/containers/tpl.h"
#include "texture/dropin/id_header.h"
#include "texture/dropin/source.h"
#include "texture/encode.h"

const char *gxtexconv_stem(arena_t *arena, const char *path) {
    const char *name = path_name(path);
    const size_t leading_dots = strspn(name, ".");
    return arena_copy(arena, name, leading_dots + strcspn(name + leading_dots, "."));
}

static place_t place_of(const scf_entry_t *entry) {
    return entry->place.file != NULL ? entry->place : IN_FILE(entry->path);
}

static const texel_format_t *format_of_entry(const scf_entry_t *entry) {
    return entry->format != NULL ? entry->format : format_of(KILN_GX_RGBA8);
}

typedef struct admission {
    job_t *job;
    const scf_entry_t *entry;
} admission_t;

static bool admits(void *context, const picture_t *picture) {
    const admission_t *admission = context;
    const bool is_resized = admission->entry->width.given && admission->entry->height.given;
    return is_resized || (picture->width <= SCF_MOST_SIDE && picture->height <= SCF_MOST_SIDE) ||
           job_error(admission->job, place_of(admission->entry),
                     "a texture of %ux%u is over the GX's limit of %d texels a side; scale it down "
                     "with xsize and ysize",
                     picture->width, picture->height, SCF_MOST_SIDE);
}

static bool read_source(job_t *job, const scf_entry_t *entry, sheet_t *sheet) {
    picture_t picture;
    admission_t admission = {job, entry};
    if (!picture_read_gated(job, entry->path, entry->place, 0, (picture_gate_t){admits, &admission},
                            &picture)) {
        return false;
    }
    source_keep_first_frame(job, &picture);
    if (entry->width.given && entry->height.given) {
        source_resize(&job->arena, &picture, entry->width.value, entry->height.value);
    } else if (entry->width.given || entry->height.given) {
        job_warning(job, WARNING_NO_EFFECT, place_of(entry),
                    "one side alone resizes nothing; give both xsize and ysize");
    }
    source_settle_intensity(job, &picture, format_of_entry(entry));
    return sheet_arrange(job, &picture, 1, &(sheet_options_t){0}, sheet);
}

/* The levels of the source that are stored. */
typedef struct level_range {
    uint32_t first, last;
    uint32_t first_lod; /* what the GX is to call the first */
} level_range_t;

static uint32_t smallest_level(const sheet_t *sheet) {
    uint32_t level = 0;
    while ((sheet->width | sheet->height) >> level > 1) {
        level++;
    }
    return level;
}

static bool choose_levels(job_t *job, const scf_entry_t *entry, const sheet_t *sheet,
                          level_range_t *range) {
    const place_t place = place_of(entry);
    const bool names_levels = entry->min_lod.value + entry->max_lod.value != 0;
    *range = (level_range_t){0};
    if (!entry->mipmap) {
        if (names_levels || entry->remap_lod.value != 0) {
            job_warning(job, WARNING_NO_EFFECT, place,
                        "minlod, maxlod and remaplod do nothing without mipmap=yes");
        }
        return true;
    }
    if (!is_power_of_two(sheet->width) || !is_power_of_two(sheet->height)) {
        if (names_levels) {
            return job_error(
                job, place,
                "a texture of %ux%u cannot have mipmaps on the GX, which needs each side "
                "to be a power of two; resize it with xsize and ysize",
                sheet->width, sheet->height);
        }
        job_warning(
            job, WARNING_NO_EFFECT, place,
            "a texture of %ux%u gets no mipmaps, since the GX needs each side to be a power "
            "of two; resize it with xsize and ysize",
            sheet->width, sheet->height);
        return true;
    }
    const uint32_t smallest = smallest_level(sheet);
    *range = (level_range_t){entry->min_lod.value,
                             entry->max_lod.given ? entry->max_lod.value : smallest,
                             entry->remap_lod.value};
    if (range->first > range->last || range->last > smallest) {
        return job_error(job, place,
                         "minlod is %u and maxlod %u, but they must be in order, and a %ux%u "
                         "texture has levels 0 to %u",
                         range->first, range->last, sheet->width, sheet->height, smallest);
    }
    const uint32_t last_lod = range->first_lod + range->last - range->first;
    return last_lod <= SCF_MOST_LOD ||
           job_error(job, place, "remaplod makes the last level %u, over the GX's limit of %d",
                     last_lod, SCF_MOST_LOD);
}

static bool choose_sampling(job_t *job, const texture_t *texture, level_range_t range,
                            tpl_image_t *image) {
    /* gxtexconv's filters take no notice of levels unless they can be blended. */
    texture_t sampled = *texture;
    if (texture->palettes != NULL || range.first == range.last) {
        sampled.level_count = 1;
    }
    if (!tpl_choose_sampling(job, &sampled, &(tpl_options_t){0}, &image->sampling)) {
        return false;
    }
    image->first_level = range.first;
    image->sampling.min_lod = (uint8_t)range.first_lod;
    image->sampling.max_lod = (uint8_t)(range.first_lod + range.last - range.first);
    return true;
}

/* A copy among the job's results, so that the picture and the encoder's memory can be released. */
static const texture_t *keep(job_t *job, const texture_t *texture) {
    arena_t *arena = &job->results;
    texture_t *kept = arena_copy(arena, texture, sizeof *texture);
    kept->tiles = arena_copy(arena, texture->tiles, sizeof *texture->tiles);
    kept->texels = arena_copy(arena, texture->texels, texture->tile_bytes);
    if (texture->palettes != NULL) {
        kept->palettes = arena_copy(arena, texture->palettes, texture->palette_bytes);
    }
    return kept;
}

static bool convert_entry(job_t *job, const scf_entry_t *entry, tpl_image_t *image) {
    sheet_t sheet;
    level_range_t range;
    if (!read_source(job, entry, &sheet) || !choose_levels(job, entry, &sheet, &range)) {
        return false;
    }
    const texture_options_t options = {
        .platform = KILN_PLATFORM_GX,
        .format = format_of_entry(entry),
        .palette_format = entry->palette_format,
        .bleed = BLEED_OFF,
        .most_levels = range.last + 1,
    };
    texture_t texture;
    if (!texture_encode(job, &sheet, 1, &options, &texture) ||
        !choose_sampling(job, &texture, range, image)) {
        return false;
    }
    texture.path = entry->path;
    image->texture = keep(job, &texture);
    job_note(job, IN_FILE(entry->path), "%s, %ux%u, levels %u to %u", options.format->name,
             sheet.width, sheet.height, range.first, range.last);
    return true;
}

bool gxtexconv_convert(job_t *job, const scf_entries_t *entries, const char *output) {
    bytes_t header;
    if (!id_header_write(job, entries, &header)) {
        return false;
    }
    tpl_image_t *images = ARENA_NEW(&job->arena, tpl_image_t, entries->count);
    size_t texel_bytes = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        if (convert_entry(job, &entries->items[i], &images[i])) {
            texel_bytes += images[i].texture->tile_bytes;
        }
        arena_release(&job->arena, mark);
        if (texel_bytes > KILN_FILE_MOST_BYTES) {
            return job_error(
                job, place_of(&entries->items[i]),
                "this entry takes the .tpl over the limit of %zu MiB; split the script",
                KILN_FILE_MOST_BYTES >> 20);
        }
    }
    bytes_t file;
    if (!job_ok(job) || !tpl_write(job, images, entries->count, &file)) {
        return false;
    }
    job_output(job, output, file, 0);
    job_output(job, path_with_extension(&job->arena, output, ".h"), header,
               OUTPUT_COMPANION | OUTPUT_UNNAMED);
    return true;
}
