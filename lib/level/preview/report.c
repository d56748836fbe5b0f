#include "level/preview/report.h"

#include <stdlib.h>

#include "base/parallel.h"
#include "base/text.h"
#include "level/preview/art.h"
#include "level/preview/tally.h"

enum {
    DEFAULT_DIRECTIONS = 32,
    TMEM_BYTES = 4096,
    VIEWPOINTS_A_TASK = 16,
    TASKS_A_ROUND = 64 /* between two steps of the progress line */
};

typedef LIST(kiln_sheet) sheet_list_t;

typedef struct survey {
    report_t *report;
    uploads_t uploads;
    uint32_t *measures[MEASURE_COUNT]; /* of every frame */
    size_t first_task;
} survey_t;

/* Sheets */

/* On the N64, RGBA16 if that fits TMEM. CI8 holds no more, since a palette takes half. */
static uint32_t default_texel_bits(target_t target, uint64_t texels) {
    if (target != TARGET_N64) {
        return target == TARGET_PC ? 32 : 16;
    }
    return texels * 2 <= TMEM_BYTES ? 16 : 4;
}

static kiln_sheet describe_sheet(uint32_t tile_width, uint32_t tile_height, uint32_t texel_bits,
                                 target_t target) {
    const uint64_t texels = (uint64_t)tile_width * tile_height;
    const uint32_t bits = texel_bits != 0 ? texel_bits : default_texel_bits(target, texels);
    const uint64_t palette_bytes = bits <= 8 ? 2U << bits : 0;
    const uint64_t bytes = (texels * bits + 7) / 8 + palette_bytes;
    return (kiln_sheet){.tile_count = LEVEL_MOST_TILE,
                        .upload_bytes = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX};
}

/* Layers that show one picture share its uploads. */
static void add_tileset(arena_t *arena, sheet_list_t *sheets, map_t *indices,
                        const level_tileset_t *tileset, kiln_sheet sheet) {
    const char *identity =
        text_format(arena, "%u %u %u %s", sheet.first_tile, sheet.tile_count, sheet.upload_bytes,
                    tileset->image != NULL ? tileset->image : "");
    const size_t index = map_add(arena, indices, identity, sheets->count);
    if (index < sheets->count) {
        sheets->items[index].planes |= sheet.planes;
    } else {
        *LIST_PUSH(arena, sheets) = sheet;
    }
}

static void add_sheets(arena_t *arena, const level_t *level, uint32_t texel_bits, target_t target,
                       kiln_scene *scene) {
    sheet_list_t sheets = {0};
    map_t indices = {0};
    for (uint32_t plane = KILN_PLANE_FLOOR; plane <= KILN_PLANE_CEILING; plane++) {
        const level_layer_t *layer = art_plane_layer(level, plane);
        for (uint32_t i = 0; layer != NULL && i < layer->tilesets.count; i++) {
            const level_tileset_t *tileset = &level->tilesets.items[layer->tilesets.first + i];
            kiln_sheet sheet =
                describe_sheet(tileset->tile_width, tileset->tile_height, texel_bits, target);
            sheet.first_tile = tileset->first_tile;
            sheet.planes = 1U << plane;
            if (i + 1 < layer->tilesets.count) {
                sheet.tile_count = tileset[1].first_tile - tileset->first_tile;
            }
            add_tileset(arena, &sheets, &indices, tileset, sheet);
        }
    }
    /* For tiles of no tileset. */
    *LIST_PUSH(arena, &sheets) =
        describe_sheet(scene->cell_width, scene->cell_height, texel_bits, target);
    scene->sheets = sheets.items;
    scene->sheet_count = (uint32_t)sheets.count;
}

/* Frames */

static bool is_worse(const frame_cost_t *a, const frame_cost_t *b) {
    for (uint32_t i = 0; i < MEASURE_COUNT; i++) {
        if (a->of[i] != b->of[i]) {
            return a->of[i] > b->of[i];
        }
    }
    return false;
}

typedef struct workbench {
    kiln_visibility visibility;
    tally_t tally;
} workbench_t;

static frame_cost_t measure_frame(workbench_t *bench, const kiln_scene *scene,
                                  const kiln_camera *camera) {
    kiln_look(&bench->visibility, scene, camera);
    const kiln_cost cost = tally_frame(&bench->tally, &bench->visibility, camera);
    return (frame_cost_t){{[MEASURE_UPLOADS] = cost.uploads,
                           [MEASURE_UPLOAD_BYTES] = cost.upload_bytes,
                           [MEASURE_DRAW_CALLS] = cost.draw_calls,
                           [MEASURE_QUADS] = cost.quads,
                           [MEASURE_VISIBLE_TILES] = bench->visibility.cell_count}};
}

static void look_round(const survey_t *survey, workbench_t *bench, size_t index) {
    const report_t *report = survey->report;
    viewpoint_t *viewpoint = &report->viewpoints[index];
    kiln_camera camera = {.x = (kiln_fixed)viewpoint->cell_x * KILN_ONE + KILN_ONE / 2,
                          .y = (kiln_fixed)viewpoint->cell_y * KILN_ONE + KILN_ONE / 2};
    for (uint32_t turn = 0; turn < report->directions; turn++) {
        const double degrees = 360.0 * turn / report->directions;
        camera.angle = sketch_angle(degrees);
        const frame_cost_t frame = measure_frame(bench, &report->scene, &camera);
        viewpoint->overflows |= frame.of[MEASURE_DRAW_CALLS] > KILN_MAX_BATCHES;
        for (uint32_t i = 0; i < MEASURE_COUNT; i++) {
            survey->measures[i][index * report->directions + turn] = frame.of[i];
        }
        if (is_worse(&frame, &viewpoint->cost)) {
            viewpoint->cost = frame;
            viewpoint->degrees = degrees;
        }
    }
}

static void run_task(void *context, size_t task, arena_t *scratch) {
    const survey_t *survey = context;
    const report_t *report = survey->report;
    workbench_t bench = {.tally = tally_new(scratch, &survey->uploads)};
    const size_t size = kiln_visibility_bytes(&report->scene);
    kiln_visibility_init(&bench.visibility, &report->scene, arena_alloc(scratch, size, 1), size);
    const size_t first = (survey->first_task + task) * VIEWPOINTS_A_TASK;
    for (size_t i = first; i < first + VIEWPOINTS_A_TASK && i < report->viewpoint_count; i++) {
        look_round(survey, &bench, i);
    }
}

/* Counts the walkable cells, and lists them too unless `viewpoints` is NULL. */
static size_t find_viewpoints(const kiln_scene *scene, viewpoint_t *viewpoints) {
    size_t count = 0;
    for (uint32_t y = 0; y < scene->height; y++) {
        for (uint32_t x = 0; x < scene->width; x++) {
            if (!kiln_scene_walkable(scene, (int32_t)x, (int32_t)y)) {
                continue;
            }
            if (viewpoints != NULL) {
                viewpoints[count] = (viewpoint_t){.cell_x = x,
                                                  .cell_y = y,
                                                  .x = scene->left + (x + 0.5) * scene->cell_width,
                                                  .y = scene->top + (y + 0.5) * scene->cell_height};
            }
            count++;
        }
    }
    return count;
}

static bool run_survey(job_t *job, const level_t *level, survey_t *survey) {
    report_t *report = survey->report;
    const size_t tasks = (report->viewpoint_count + VIEWPOINTS_A_TASK - 1) / VIEWPOINTS_A_TASK;
    report->worst = report->viewpoints;
    for (size_t seen = 0; survey->first_task < tasks;) {
        const size_t left = tasks - survey->first_task;
        const size_t round = left < TASKS_A_ROUND ? left : TASKS_A_ROUND;
        parallel_for(job, round, run_task, survey);
        survey->first_task += round;
        job_progress(job, survey->first_task, tasks);
        for (; seen < survey->first_task * VIEWPOINTS_A_TASK && seen < report->viewpoint_count;
             seen++) {
            const viewpoint_t *viewpoint = &report->viewpoints[seen];
            if (viewpoint->overflows) {
                return job_error(job, level->place,
                                 "a frame from cell %u, %u has more than the %d draw calls that "
                                 "keys can number; break up the view with walls",
                                 viewpoint->cell_x, viewpoint->cell_y, KILN_MAX_BATCHES);
            }
            report->worst =
                is_worse(&viewpoint->cost, &report->worst->cost) ? viewpoint : report->worst;
        }
    }
    return true;
}

static int compare_measures(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

bool report_make(job_t *job, const level_t *level, const kiln_scene *scene,
                 const preview_options_t *options, target_t target, report_t *report) {
    *report = (report_t){.scene = *scene,
                         .directions =
                             options->directions != 0 ? options->directions : DEFAULT_DIRECTIONS,
                         .viewpoint_count = find_viewpoints(scene, NULL)};
    if (report->viewpoint_count == 0) {
        return job_error(job, level->place,
                         "there is no cell to look from: none has a floor and is free of walls and "
                         "collision");
    }
    if (report->viewpoint_count > REPORT_MOST_FRAMES / report->directions) {
        return job_error(job, level->place,
                         "%zu walkable cells in %u directions are more than the %zu frames that a "
                         "report takes; give fewer --directions, or split the level",
                         report->viewpoint_count, report->directions, REPORT_MOST_FRAMES);
    }
    add_sheets(&job->arena, level, options->texel_bits, target, &report->scene);
    report->viewpoints = ARENA_NEW(&job->arena, viewpoint_t, report->viewpoint_count);
    find_viewpoints(scene, report->viewpoints);

    const size_t frames = report->viewpoint_count * report->directions;
    const arena_mark_t mark = arena_mark(&job->arena);
    survey_t survey = {.report = report};
    if (!uploads_find(&job->arena, &report->scene, &survey.uploads)) {
        return job_error(job, level->place,
                         "the level has more than the %d sheets that keys can number; join some",
                         KILN_KEY_MAX_TEXTURE + 1);
    }
    for (uint32_t i = 0; i < MEASURE_COUNT; i++) {
        survey.measures[i] = ARENA_NEW(&job->arena, uint32_t, frames);
    }
    if (!run_survey(job, level, &survey)) {
        return false;
    }
    for (uint32_t i = 0; i < MEASURE_COUNT; i++) {
        qsort(survey.measures[i], frames, sizeof(uint32_t), compare_measures);
        report->typical.of[i] = survey.measures[i][frames / 2];
        report->most.of[i] = survey.measures[i][frames - 1];
    }
    arena_release(&job->arena, mark);
    return true;
}
