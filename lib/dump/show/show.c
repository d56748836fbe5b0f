#include "dump/show/show.h"

#include "base/output.h"
#include "dump/show/cost.h"
#include "image/png_write.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    WINDOW_SIDE = 1024, /* a whole level is drawn in parts of this size */
    MOST_PIXELS = 16384 * 16384
};

static image_t new_picture(const stage_t *stage, extent_t size, bool has_background) {
    const image_t image = image_new(&stage->job->arena, size.width, size.height);
    const uint32_t colour = stage->bundle.art.info->background;
    const rgba_t paper = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                          255};
    for (size_t i = 0; has_background && i < image_area(&image); i++) {
        image.pixels[i] = paper;
    }
    return image;
}

static bool draw_part(stage_t *stage, const kiln_flat_view *view, extent_t size,
                      const image_t *image, uint32_t x, uint32_t y) {
    if (!stage_list(stage, size, view)) {
        return false;
    }
    kiln_flat_render(&stage->list, (uint8_t *)(image_row(image, y) + x),
                     image->width * sizeof(rgba_t));
    return true;
}

static uint32_t window_side(uint32_t left) {
    return left < WINDOW_SIDE ? left : WINDOW_SIDE;
}

static bool draw_whole(stage_t *stage, const show_options_t *options, image_t *image) {
    const kiln_box *bounds = &stage->bundle.art.info->bounds;
    const extent_t size = {
        bounds->right > bounds->left ? (uint32_t)(bounds->right - bounds->left) : 1,
        bounds->bottom > bounds->top ? (uint32_t)(bounds->bottom - bounds->top) : 1};
    if ((uint64_t)size.width * size.height > MOST_PIXELS) {
        return job_error(stage->job, IN_FILE(stage->path),
                         "the level '%s' is %ux%u pixels, over the limit of %d for one picture; "
                         "draw a part with --camera and --size",
                         stage->name, size.width, size.height, MOST_PIXELS);
    }
    *image = new_picture(stage, size, options->background);
    for (uint32_t y = 0; y < size.height; y += WINDOW_SIDE) {
        for (uint32_t x = 0; x < size.width; x += WINDOW_SIDE) {
            const kiln_flat_view view = {.x = bounds->left + (int32_t)x,
                                         .y = bounds->top + (int32_t)y,
                                         .time_ms = options->time_ms,
                                         .without_parallax = true};
            const extent_t part = {window_side(size.width - x), window_side(size.height - y)};
            if (!draw_part(stage, &view, part, image, x, y)) {
                return false;
            }
        }
    }
    return true;
}

static void output(const stage_t *stage, const char *given, const char *extension, bytes_t bytes) {
    const output_place_t place = output_place(&stage->job->arena, given, stage->name, extension);
    job_output(stage->job, place.path, bytes, place.flags | OUTPUT_COMPANION);
}

bool show_level(job_t *job, const char *path, const show_options_t *options) {
    stage_t stage;
    if (!stage_open(job, path, options->level, &stage)) {
        return false;
    }
    const kiln_box *bounds = &stage.bundle.art.info->bounds;
    const show_camera_t *camera = &options->camera;
    const bool has_size = options->size.width != 0;
    const extent_t screen = has_size ? options->size : (extent_t){SCREEN_WIDTH, SCREEN_HEIGHT};
    const kiln_flat_view view = {.x = camera->given ? camera->x : bounds->left,
                                 .y = camera->given ? camera->y : bounds->top,
                                 .time_ms = options->time_ms};
    if (options->png != NULL) {
        const bool is_whole = !camera->given && !has_size;
        image_t image = is_whole ? (image_t){0} : new_picture(&stage, screen, options->background);
        if (!(is_whole ? draw_whole(&stage, options, &image)
                       : draw_part(&stage, &view, screen, &image, 0, 0))) {
            return false;
        }
        output(&stage, options->png, ".png", png_write(&job->arena, &image));
    }
    if (options->report != NULL || options->png == NULL) {
        buffer_t text = {.arena = &job->arena};
        if (!cost_report(&stage, screen, view, !camera->given, options->report != NULL, &text)) {
            return false;
        }
        output(&stage, options->report != NULL ? options->report : "-", ".report.json",
               buffer_bytes(&text));
    }
    return true;
}
