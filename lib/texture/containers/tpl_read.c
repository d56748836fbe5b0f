#include "gx_tpl.h"
#include "texture/containers/fields.h"
#include "texture/containers/tpl.h"

enum {
    MOST_LOD = 10,
    PALETTE_FORMATS = 3
};

bool tpl_recognised(bytes_t file) {
    return file.size >= sizeof(uint32_t) && load_be32(file.data) == TPL_MAGIC;
}

static tpl_sampling_t sampling_of(const uint8_t *header) {
    return (tpl_sampling_t){
        .wrap_s = load_be32(header + TPL_IMAGE_WRAP_S),
        .wrap_t = load_be32(header + TPL_IMAGE_WRAP_T),
        .minify = load_be32(header + TPL_IMAGE_MINIFY),
        .magnify = load_be32(header + TPL_IMAGE_MAGNIFY),
        .lod_bias = load_be_float(header + TPL_IMAGE_LOD_BIAS),
        .min_lod = header[TPL_IMAGE_MIN_LOD],
        .max_lod = header[TPL_IMAGE_MAX_LOD],
    };
}

/* These two return NULL, or what is wrong. */
static const char *read_image(bytes_t file, size_t offset, kiln_surface *surface,
                              tpl_sampling_t *sampling) {
    if (!file_holds(file, offset, TPL_IMAGE_BYTES)) {
        return "its header lies past the end of the file";
    }
    const uint8_t *header = file.data + offset;
    const texel_format_t *format =
        format_with_code(KILN_PLATFORM_GX, load_be32(header + TPL_IMAGE_FORMAT));
    const uint32_t width = load_be16(header + TPL_IMAGE_WIDTH);
    const uint32_t height = load_be16(header + TPL_IMAGE_HEIGHT);
    *sampling = sampling_of(header);
    if (format == NULL || width == 0 || height == 0 || sampling->min_lod > sampling->max_lod ||
        sampling->max_lod > MOST_LOD) {
        return "its format, size or levels are not ones that the GX has";
    }
    uint64_t bytes = 0;
    for (uint32_t level = 0; level + sampling->min_lod <= sampling->max_lod; level++) {
        bytes += stored_bytes(format->id, level_side(width, level), level_side(height, level));
    }
    const size_t texels = load_be32(header + TPL_IMAGE_TEXELS);
    if (!file_holds(file, texels, bytes)) {
        return "its texels lie past the end of the file";
    }
    *surface = (kiln_surface){.format = format->id,
                              .width = width,
                              .height = height,
                              .row_bytes = format_row_bytes(format->id, width),
                              .texels = file.data + texels};
    return NULL;
}

static const char *read_palette(bytes_t file, size_t offset, kiln_surface *surface) {
    if (offset == 0 || !file_holds(file, offset, TPL_PALETTE_BYTES)) {
        return "its palette's header is missing";
    }
    const uint8_t *header = file.data + offset;
    const uint32_t code = load_be32(header + TPL_PALETTE_FORMAT);
    const size_t entries = load_be32(header + TPL_PALETTE_ENTRIES);
    surface->palette_entries = load_be16(header + TPL_PALETTE_COUNT);
    if (code >= PALETTE_FORMATS) {
        return "its palette's format is not one that the GX has";
    }
    if (!file_holds(file, entries, surface->palette_entries * sizeof(uint16_t))) {
        return "its palette lies past the end of the file";
    }
    surface->palette_format = (kiln_format)(KILN_GX_IA8 + code);
    surface->palette = file.data + entries;
    return NULL;
}

bool tpl_read(job_t *job, const char *path, bytes_t file, tpl_file_t *tpl) {
    const bool has_header = tpl_recognised(file) && file.size >= TPL_HEADER_BYTES;
    const size_t table = has_header ? load_be32(file.data + TPL_TABLE) : 0;
    tpl->count = has_header ? load_be32(file.data + TPL_COUNT) : 0;
    if (tpl->count == 0 || tpl->count > file.size / (TPL_ENTRY_BYTES + TPL_IMAGE_BYTES) ||
        !file_holds(file, table, (uint64_t)tpl->count * TPL_ENTRY_BYTES)) {
        return job_error(job, IN_FILE(path),
                         "its table of images is empty or cut short; build it again from its "
                         "source");
    }
    tpl->surfaces = ARENA_NEW(&job->arena, kiln_surface, tpl->count);
    tpl->samplings = ARENA_NEW(&job->arena, tpl_sampling_t, tpl->count);
    for (size_t i = 0; i < tpl->count; i++) {
        const uint8_t *entry = file.data + table + i * TPL_ENTRY_BYTES;
        kiln_surface *surface = &tpl->surfaces[i];
        const char *fault =
            read_image(file, load_be32(entry + TPL_ENTRY_IMAGE), surface, &tpl->samplings[i]);
        if (fault == NULL && KILN_FORMAT_IS_INDEXED(surface->format)) {
            fault = read_palette(file, load_be32(entry + TPL_ENTRY_PALETTE), surface);
        }
        if (fault != NULL) {
            return job_error(job, IN_FILE(path), "image %zu: %s; build it again from its source", i,
                             fault);
        }
    }
    return true;
}
