#include "texture/convert.h"

#include <math.h>

#include "base/output.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "image/png_write.h"
#include "texture/make.h"
#include "texture/palette_file.h"
#include "texture/preview.h"
#include "texture/tmem.h"
#include "texture/two_planes.h"

static void warn_of_losses(job_t *job, const conversion_t *conversion, const texture_t *texture) {
    const container_t *container = conversion->container;
    const place_t place = IN_FILE(texture->path);
    if (conversion->texture.platform == KILN_PLATFORM_N64 &&
        conversion->texture.sheet.tile.width != 0 && texture->planes == PLANES_NONE) {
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
    buffer_format(&text, "%s, %ux%u",
                  texture->planes != PLANES_NONE ? two_planes_name(texture->planes)
                                                 : texture->format->name,
                  sheet->width, sheet->height);
    add_count(&text, texture->tile_count, "tile");
    add_count(&text, texture->level_count, "level");
    if (texture->palettes != NULL) {
        add_count(&text, texture->palette_count, "palette");
        buffer_format(&text, " of %u %s colours", texture->palette_colours,
                      texture->palette_format->name);
    }
    buffer_format(&text, ", %zu bytes", bytes);
    if (KILN_FORMAT_PLATFORM(id) == KILN_PLATFORM_N64) {
        const uint32_t used =
            texture->tile_bytes + (texture->second != NULL ? texture->second->tile_bytes : 0);
        buffer_format(&text, ", TMEM %u of %u bytes%s", used, tmem_limit(id),
                      used > tmem_limit(id) && texture->planes == PLANES_NONE ? " (drawn in pieces)"
                                                                              : "");
    }
    const double psnr = preview_psnr(&job->arena, texture, sheet);
    if (isinf(psnr)) {
        buffer_add_text(&text, ", PSNR inf dB (exact)");
    } else {
        buffer_format(&text, ", PSNR %.2f dB", psnr);
    }
    if (sheet->originals != NULL) {
        buffer_format(&text, " when stretched to %ux%u", sheet->originals->width,
                      sheet->originals->height);
    }
    job_note(job, IN_FILE(path), "%s", buffer_text(&text));
}

static bool draw_preview(job_t *job, preview_kind_t kind, const texture_t *texture,
                         const sheet_t *sheet, image_t *preview) {
    if (kind == PREVIEW_FILTERED) {
        return preview_filtered(job, texture, sheet, preview);
    }
    return (kind == PREVIEW_LEVELS ? preview_levels : preview_texture)(job, texture, preview);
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
    if (task->preview != NULL &&
        draw_preview(job, conversion->preview_kind, texture, sheet, &preview)) {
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
                     "it makes %zu tiles, over the %u that a .%s can count; write a .tex, or split "
                     "the sheet",
                     count, container->most_tiles, container->name);
}

static bool admits(void *context, const picture_t *picture) {
    admission_t *admission = context;
    const texture_options_t *options = &admission->conversion->texture;
    return sheet_admit(admission->job, picture, &options->sheet, &admission->tally) &&
           texture_make_admits(admission->job, picture->path, &admission->tally, options) &&
           check_tile_count(admission->job, picture->path, admission->tally.tiles,
                            admission->conversion->container);
}

typedef struct glance {
    const char *path;
    picture_t header; /* its width stays 0 if the file is bad, which reading it will report */
} glance_t;

static bool stop_at_header(void *context, const picture_t *picture) {
    glance_t *glance = context;
    glance->header = (picture_t){.path = glance->path,
                                 .width = picture->width,
                                 .height = picture->height,
                                 .frame_count = picture->frame_count};
    return false;
}

static void read_header(job_t *aside, void *context) {
    glance_t *glance = context;
    picture_t unread;
    picture_read_gated(aside, glance->path, NOWHERE, 0, (picture_gate_t){stop_at_header, glance},
                       &unread);
}

/* So that the last of many pictures is not refused after the rest were decoded. A pipe can be read
 * only once, and waits for its turn. */
static bool admits_headers(job_t *job, const texture_task_t *task, const conversion_t *conversion) {
    admission_t admission = {.job = job, .conversion = conversion};
    for (size_t i = 0; i < task->input_count; i++) {
        glance_t glance = {.path = task->inputs[i]};
        if (!text_equal(glance.path, "-") && os_file_info(glance.path).kind == OS_FILE) {
            job_t aside = {0};
            job_depend(job, glance.path);
            job_run(&aside, read_header, &glance);
            job_free(&aside);
        }
        if (glance.header.width != 0 && !admits(&admission, &glance.header)) {
            return false;
        }
    }
    return true;
}

static bool read_sheet(job_t *job, const texture_task_t *task, const conversion_t *conversion,
                       sheet_t *sheet) {
    picture_t *pictures = ARENA_NEW(&job->arena, picture_t, task->input_count);
    admission_t admission = {.job = job, .conversion = conversion};
    if (task->input_count > 1 && !admits_headers(job, task, conversion)) {
        return false;
    }
    for (size_t i = 0; i < task->input_count; i++) {
        if (!picture_read_gated(job, task->inputs[i], NOWHERE, 0,
                                (picture_gate_t){admits, &admission}, &pictures[i])) {
            return false;
        }
    }
    return sheet_arrange(job, pictures, task->input_count, &conversion->texture.sheet, sheet);
}

typedef struct trial {
    const conversion_t *conversion;
    const texture_t *texture;
} trial_t;

static void write_aside(job_t *aside, void *context) {
    const trial_t *trial = context;
    trial->conversion->container->write(aside, trial->texture, &trial->conversion->wrapping,
                                        "trial");
}

/* The file that a texture would become, for shrinking to measure. A fault is reported later. */
static bytes_t try_wrapping(job_t *job, const texture_t *texture, const void *conversion) {
    job_t aside = {0};
    job_run(&aside, write_aside, &(trial_t){conversion, texture});
    const bytes_t file = aside.outputs.count != 0 ? aside.outputs.items[0].bytes : (bytes_t){0};
    arena_adopt(&job->arena, &aside.results);
    arena_free(&aside.arena);
    if (aside.out_of_memory) {
        arena_exhausted(&job->arena);
    }
    return file;
}

/* Makes the textures with one format and the same palettes. */
static void convert_together(job_t *job, const conversion_t *conversion,
                             const texture_task_t *tasks, size_t count) {
    sheet_t *sheets = ARENA_NEW(&job->arena, sheet_t, count);
    texture_t *textures = ARENA_NEW(&job->arena, texture_t, count);
    for (size_t i = 0; i < count; i++) {
        read_sheet(job, &tasks[i], conversion, &sheets[i]);
    }
    texture_options_t options = conversion->texture;
    options.shrink.wrapper =
        (shrink_wrapper_t){try_wrapping, conversion, conversion->wrapping.sprite.compressed};
    if (!job_ok(job) || !check_palette_count(job, &options, sheets, count) ||
        !texture_make(job, sheets, count, &options, textures)) {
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
    for (uint32_t i = 0; i < palette->count; i++) {
        const rgba_t entry = palette->colours[i];
        options->sheet.key_names_entry |=
            colour_key((rgba_t){entry.r, entry.g, entry.b, 255}) == colour_key(options->sheet.key);
    }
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

/* `given` itself, or if it is a folder the file there that is named after `input`. */
static const char *output_path(arena_t *arena, const char *given, const char *input,
                               const char *extension) {
    if (!output_is_folder(given)) {
        return given;
    }
    return path_join(arena, given, text_format(arena, "%s.%s", path_stem(arena, input), extension));
}

bool texture_convert_all(job_t *job, const conversion_t *conversion, const texture_task_t *all) {
    const size_t count = output_is_folder(all->output) ? all->input_count : 1;
    if (count > 1 && all->preview != NULL && !output_is_folder(all->preview)) {
        return job_usage_error(job, "%zu textures need as many previews; give --preview DIR/",
                               count);
    }
    texture_task_t *tasks = ARENA_NEW(&job->arena, texture_task_t, count);
    for (size_t i = 0; i < count; i++) {
        const char *const *inputs = &all->inputs[i];
        tasks[i] = (texture_task_t){
            .inputs = inputs,
            .input_count = all->input_count / count,
            .output = output_path(&job->arena, all->output, *inputs, conversion->container->name),
            .preview = output_path(&job->arena, all->preview, *inputs, "png"),
        };
    }
    return texture_convert(job, conversion, tasks, count);
}
