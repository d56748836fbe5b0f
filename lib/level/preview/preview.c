#include "level/preview/preview.h"

#include "base/kiln_file.h"
#include "image/png_write.h"
#include "level/classic_order.h"
#include "level/preview/first_person.h"
#include "level/preview/plan.h"

static kiln_status open_kiln(arena_t *arena, bytes_t file, kiln_scene *scene) {
    bytes_t native;
    kiln_level opened;
    kiln_status status = kiln_file_to_host(arena, file, &native);
    if (status == KILN_OK) {
        status = kiln_level_open(&opened, native.data, native.size);
    }
    return status == KILN_OK ? kiln_scene_from_level(scene, &opened) : status;
}

/* What this layout leaves for the game to know comes from the model. */
static kiln_status open_classic(arena_t *arena, const level_t *level, const schema_t *schema,
                                bytes_t file, kiln_scene *scene) {
    const level_layer_t *grid = art_scene_layer(level, NULL);
    if (grid == NULL) {
        return KILN_WRONG_KIND;
    }
    uint8_t *native = arena_copy(arena, file.data, file.size);
    classic_set_byte_order(native, file.size, schema, kiln_native_order());
    kiln_classic opened;
    kiln_status status = kiln_classic_open(&opened, native, file.size, schema->setting_types,
                                           schema->setting_names.count + 1);
    if (status == KILN_OK) {
        status = kiln_scene_from_classic(scene, &opened, grid->tile_width);
        const level_layer_t *light = art_plane_layer(level, KILN_PLANE_LIGHT);
        scene->light_is_rgba5551 = light != NULL && light->kind == KILN_LAYER_COLOURS;
        scene->cell_height = grid->tile_height;
    }
    return status;
}

static bool open_scene(job_t *job, const level_t *level, const level_options_t *options,
                       bytes_t file, kiln_scene *scene) {
    const kiln_status status = options->layout == LAYOUT_CLASSIC
                                   ? open_classic(&job->arena, level, options->schema, file, scene)
                                   : open_kiln(&job->arena, file, scene);
    if (status == KILN_WRONG_KIND) {
        return job_error(job, level->place,
                         "--view, --report and --max-uploads need a 2.5D level, and this has no "
                         "tile layer named 'floor', 'walls' or 'ceiling'");
    }
    if (status == KILN_UNSUPPORTED) {
        return job_error(job, level->place,
                         "the layers 'collision', 'floor', 'walls', 'ceiling' and 'light' of a "
                         "2.5D level must have one tile size, be offset by whole tiles and span at "
                         "most %d of them each way",
                         KILN_SCENE_MAX_SIDE);
    }
    return kiln_file_check(job, level->place.file, status);
}

bool level_preview(job_t *job, const level_t *level, const level_options_t *compiled_with,
                   bytes_t file, const preview_options_t *options) {
    const bool measures = preview_measures(options);
    kiln_scene scene = {0};
    report_t report;
    if ((measures || options->view.given) && !open_scene(job, level, compiled_with, file, &scene)) {
        return false;
    }
    if (measures && (!report_make(job, level, &scene, options, compiled_with->target, &report) ||
                     !report_judge(job, level, &report, options->max_uploads))) {
        return false;
    }
    if (options->report_path != NULL) {
        job_output(job, options->report_path, report_json(&job->arena, level, &report),
                   options->report_flags | OUTPUT_COMPANION);
    }
    if (options->picture_path == NULL) {
        return true;
    }
    art_t art;
    art_start(&art, job, level, compiled_with);
    image_t picture;
    const bool drawn =
        options->view.given
            ? first_person_draw(&art, &scene, options->view, &picture)
            : plan_draw(&art, options->report_path != NULL ? &report : NULL, &picture);
    if (drawn) {
        job_output(job, options->picture_path, png_write(&job->arena, &picture),
                   options->picture_flags | OUTPUT_COMPANION);
    }
    return drawn;
}
