#include "texture/convert.h"

#include <math.h>

#include "base/parallel.h"
#include "image/png_write.h"
#include "texture/palette_file.h"
#include "texture/preview.h"
#include "texture/tmem.h"

static void warn_of_losses(job_t *job, const conversion_t *conversion, const texture_t *texture) {
    const container_t *container = conversion->container;
    const place_t place = IN_FILE(texture->path);
    if (conversion->texture.platform == KILN_PLATFORM_N64 &&
        conversion->texture.sheet.tile.width != 0) {
        tmem_check_block(job, place, texture->format, texture->levels, container->pads_rows);
        for (uint32_t i = 1; i < texture->level_count && texture->levels[i - 1].n64_block != 0;
             i++) {
            tmem_check_block(job, place, texture->format, &texture->levels[i], true);
        }
    }
    for (uint32_t i = 0; i < texture->tile_count && !container->keeps_delays; i++) {
        if (texture->tiles[i].delay_ms != 0) {
            job_warning(job, WARNING_DELAYS_LOST, place,
                        "its frames have delays, which a .%s cannot hold; a .tex keeps them",
                        container->name);
            break;
        }
    }
}

static void add_count(buffer_t *text, uint32_t count, const char *noun) {
    buffer_format(text, ", %u %s%s", count, noun, count != 1 ? "s" : "");
}

static void describe(job_t *job, const char *path, size_t bytes, const texture_t *texture,
                     const sheet_t *sheet) {
    const kiln_format id = texture->format->id;
    buffer_t text = {.arena = &job->arena};
    buffer_format(&text, "%s, %ux%u", texture->format->name, sheet->width, sheet->height);
    add_count(&text, texture->tile_count, "tile");
    add_count(&text, texture->level_count, "level");
    if (texture->palettes != NULL) {
        add_count(&text, texture->palette_count, "palette");
        buffer_format(&text, " of %u %s colours", texture->palette_colours,
                      texture->palette_format->name);
    }
    buffer_format(&text, ", %zu bytes", bytes);
    if (KILN_FORMAT_PLATFORM(id) == KILN_PLATFORM_N64) {
        buffer_format(&text, ", TMEM %u of %u bytes%s", texture->tile_bytes, tmem_limit(id),
                      texture->tile_bytes > tmem_limit(id) ? " (drawn in pieces)" : "");
    }
    const double psnr = preview_psnr(&job->arena, texture, sheet);
    if (isinf(psnr)) {
        buffer_add_text(&text, ", PSNR inf dB (exact)");
    } else {
        buffer_format(&text, ", PSNR %.2f dB", psnr);
    }
    job_note(job, IN_FILE(path), "%s", buffer_text(&text));
}

static void wrap(job_t *job, const conversion_t *conversion, const texture_task_t *task,
                 const texture_t *texture, const sheet_t *sheet) {
    const size_t first_output = job->outputs.count;
    if (!conversion->container->write(job, texture, &conversion->wrapping, task->output)) {
        return;
    }
    warn_of_losses(job, conversion, texture);
    if (job->settings.verbose) {
        size_t bytes = 0;
        for (size_t i = first_output; i < job->outputs.count; i++) {
            bytes += job->outputs.items[i].bytes.size;
        }
        describe(job, task->output, bytes, texture, sheet);
    }
    image_t preview;
    if (task->preview != NULL && preview_texture(job, texture, &preview)) {
        job_output(job, task->preview, png_write(&job->arena, &preview),
                   OUTPUT_COMPANION | conversion->preview_flags);
    }
}

static bool check_palette_count(job_t *job, const texture_options_t *options, const sheet_t *sheets,
                                size_t count) {
    const bool is_whole = count == 1 && sheets->tile_count == 1 && options->sheet.tile.width == 0;
    return !is_whole || options->palettes <= 1 || options->palettes == PALETTES_EACH ||
           job_usage_error(job,
                           "--palettes %u chooses a palette for each tile, and %s is one picture; "
                           "cut it with --tile",
                           options->palettes, sheets->path);
}

typedef struct admission {
    job_t *job;
    const conversion_t *conversion;
    sheet_tally_t tally;
} admission_t;

static bool check_tile_count(job_t *job, const char *path, size_t count,
                             const container_t *container) {
    return container->most_tiles == 0 || count <= container->most_tiles ||
           job_error(job, IN_FILE(path),
                     "it makes %zu tiles, over the %u that a .%s can count; use larger tiles, or "
                     "write a .tex",
                     count, container->most_tiles, container->name);
}

static bool admits(void *context, const picture_t *picture) {
    admission_t *admission = context;
    const texture_options_t *options = &admission->conversion->texture;
    return sheet_admit(admission->job, picture, &options->sheet, &admission->tally) &&
           texture_check_size(admission->job, picture->path, admission->tally.tile, options) &&
           check_tile_count(admission->job, picture->path, admission->tally.tiles,
                            admission->conversion->container);
}

static bool read_sheet(job_t *job, const texture_task_t *task, const conversion_t *conversion,
                       sheet_t *sheet) {
    picture_t *pictures = ARENA_NEW(&job->arena, picture_t, task->input_count);
    admission_t admission = {.job = job, .conversion = conversion};
    for (size_t i = 0; i < task->input_count; i++) {
        if (!picture_read_gated(job, task->inputs[i], NOWHERE, 0,
                                (picture_gate_t){admits, &admission}, &pictures[i])) {
            return false;
        }
    }
    return sheet_arrange(job, pictures, task->input_count, &conversion->texture.sheet, sheet);
}

/* Makes the textures with one format and the same palettes. */
static void convert_together(job_t *job, const conversion_t *conversion,
                             const texture_task_t *tasks, size_t count) {
    sheet_t *sheets = ARENA_NEW(&job->arena, sheet_t, count);
    texture_t *textures = ARENA_NEW(&job->arena, texture_t, count);
    for (size_t i = 0; i < count; i++) {
        read_sheet(job, &tasks[i], conversion, &sheets[i]);
    }
    if (!job_ok(job) || !check_palette_count(job, &conversion->texture, sheets, count) ||
        !texture_encode(job, sheets, count, &conversion->texture, textures)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        wrap(job, conversion, &tasks[i], &textures[i], &sheets[i]);
    }
}

typedef struct batch {
    conversion_t conversion;
    const texture_task_t *tasks;
} batch_t;

static void convert_alone(job_t *part, size_t index, void *context) {
    const batch_t *batch = context;
    convert_together(part, &batch->conversion, &batch->tasks[index], 1);
}

static bool read_fixed_palette(job_t *job, const char *path, texture_options_t *options) {
    const texel_format_t *format =
        options->format != NULL ? options->format : format_named(options->platform, "ci8");
    palette_t *palette = &options->fixed_palette;
    if (!palette_file_read(job, path, format_entries(format), palette)) {
        return false;
    }
    options->fixed_palette_path = path;
    sheet_apply_alpha(&options->sheet, palette->colours, palette->count);
    return true;
}

bool texture_convert(job_t *job, const conversion_t *conversion, const texture_task_t *tasks,
                     size_t task_count) {
    batch_t batch = {*conversion, tasks};
    if (conversion->palette_path != NULL &&
        !read_fixed_palette(job, conversion->palette_path, &batch.conversion.texture)) {
        return false;
    }
    if (task_count > 1 && !conversion->shared_palette) {
        return parallel_jobs(job, task_count, convert_alone, &batch);
    }
    convert_together(job, &batch.conversion, tasks, task_count);
    return job_ok(job);
}
