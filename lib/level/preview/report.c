#include "level/preview/report.h"

#include <stdlib.h>

#include "base/text.h"
#include "level/preview/art.h"
#include "level/preview/report_survey.h"

enum {
    DEFAULT_DIRECTIONS = 32,
    TMEM_BYTES = 4096
};

typedef LIST(kiln_sheet) sheet_list_t;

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

static bool check_overflow(job_t *job, const level_t *level, const report_t *report) {
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const viewpoint_t *viewpoint = &report->viewpoints[i];
        if (viewpoint->overflows) {
            return job_error(job, level->place,
                             "a frame from cell %u, %u has more than the %d draw calls that keys "
                             "can number; break up the view with walls",
                             viewpoint->cell_x, viewpoint->cell_y, KILN_MAX_BATCHES);
        }
    }
    return true;
}

static int compare_measures(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void find_medians(const survey_t *survey, const viewpoint_list_t *viewpoints) {
    report_t *report = survey->report;
    const size_t count = viewpoints->count * report->directions;
    uint32_t *figures = ARENA_NEW(&survey->job->arena, uint32_t, count);
    for (uint32_t measure = 0; measure < MEASURE_COUNT; measure++) {
        uint32_t *figure = figures;
        for (size_t i = 0; i < viewpoints->count; i++) {
            const frame_cost_t *frames = &survey->frames[viewpoints->items[i] * report->directions];
            for (uint32_t turn = 0; turn < report->directions; turn++) {
                *figure++ = frames[turn].of[measure];
            }
        }
        qsort(figures, count, sizeof *figures, compare_measures);
        report->typical.of[measure] = figures[count / 2];
    }
}

/* A sample can show that a budget is broken. That it is kept, only every cell can, unless the whole
 * level has no more uploads than that. */
static bool leaves_budget_open(const survey_t *survey, uint32_t max_uploads) {
    return survey->uploads.bytes.count - 1 > max_uploads &&
           survey->report->most.of[MEASURE_UPLOADS] <= max_uploads;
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
    survey_t survey = {.job = job, .report = report};
    if (!uploads_find(&job->arena, &report->scene, &survey.uploads)) {
        return job_error(
            job, level->place,
            "the level has more than the %d sheets that keys can number; join some of its tilesets",
            KILN_KEY_MAX_TEXTURE + 1);
    }
    survey.frames = ARENA_NEW(&job->arena, frame_cost_t, frames);
    viewpoint_list_t typical = options->every_cell ? (viewpoint_list_t){0} : survey_sample(&survey);
    if (options->every_cell || leaves_budget_open(&survey, options->max_uploads)) {
        typical = survey_all(&survey);
        survey_measure(&survey, &typical);
    }
    if (!check_overflow(job, level, report)) {
        return false;
    }
    find_medians(&survey, &typical);
    if (report->measured_count != report->viewpoint_count && options->report_path != NULL) {
        job_warning(
            job, WARNING_SAMPLED_REPORT, level->place,
            "the report is of a sample, %zu of %zu walkable cells, so another may see more; "
            "give --every-cell to wait for them all",
            report->measured_count, report->viewpoint_count);
    }
    arena_release(&job->arena, mark);
    return true;
}
