#include "level/preview/report.h"

#include "base/text.h"
#include "syntax/json_writer.h"

static void put_measures(json_writer_t *json, const frame_cost_t *cost) {
    json_put_integer(json, "visible_tiles", cost->of[MEASURE_VISIBLE_TILES]);
    json_put_integer(json, "quads", cost->of[MEASURE_QUADS]);
    json_put_integer(json, "draw_calls", cost->of[MEASURE_DRAW_CALLS]);
    json_put_integer(json, "uploads", cost->of[MEASURE_UPLOADS]);
    json_put_integer(json, "upload_bytes", cost->of[MEASURE_UPLOAD_BYTES]);
}

static void put_cost(json_writer_t *json, const char *key, const frame_cost_t *cost) {
    json_begin_object(json, key, JSON_LINES);
    put_measures(json, cost);
    json_end_object(json);
}

static void put_worst(json_writer_t *json, const viewpoint_t *worst) {
    json_begin_object(json, "worst", JSON_LINES);
    put_measures(json, &worst->cost);
    json_put_float(json, "x", (float)worst->x);
    json_put_float(json, "y", (float)worst->y);
    json_put_float(json, "degrees", (float)worst->degrees);
    json_put_integer(json, "cell_x", worst->cell_x);
    json_put_integer(json, "cell_y", worst->cell_y);
    json_end_object(json);
}

static void put_cells(json_writer_t *json, const report_t *report) {
    json_begin_array(json, "cells", JSON_LINES);
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const viewpoint_t *viewpoint = &report->viewpoints[i];
        if (!viewpoint->is_measured) {
            continue;
        }
        json_begin_object(json, NULL, JSON_FLAT);
        json_put_integer(json, "cell_x", viewpoint->cell_x);
        json_put_integer(json, "cell_y", viewpoint->cell_y);
        json_put_float(json, "degrees", (float)viewpoint->degrees);
        json_put_integer(json, "uploads", viewpoint->cost.of[MEASURE_UPLOADS]);
        json_end_object(json);
    }
    json_end_array(json);
}

bytes_t report_json(arena_t *arena, const level_t *level, const report_t *report) {
    buffer_t buffer = {.arena = arena};
    json_writer_t json = {.out = &buffer};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "report");
    json_put_string(&json, "name", level->name != NULL ? level->name : "");
    json_put_integer(&json, "width", report->scene.width);
    json_put_integer(&json, "height", report->scene.height);
    json_put_integer(&json, "directions", report->directions);
    json_put_integer(&json, "frames", (int64_t)(report->measured_count * report->directions));
    if (report->measured_count != report->viewpoint_count) {
        json_put_bool(&json, "sampled", true);
        json_put_integer(&json, "walkable_cells", (int64_t)report->viewpoint_count);
    }
    put_worst(&json, report->worst);
    put_cost(&json, "typical", &report->typical);
    put_cost(&json, "most", &report->most);
    put_cells(&json, report);
    json_end_object(&json);
    return buffer_bytes(&buffer);
}

static const char *cost_text(arena_t *arena, const frame_cost_t *cost) {
    return text_format(arena, "%u visible tiles, %u draw calls, %u uploads of %u bytes in all",
                       cost->of[MEASURE_VISIBLE_TILES], cost->of[MEASURE_DRAW_CALLS],
                       cost->of[MEASURE_UPLOADS], cost->of[MEASURE_UPLOAD_BYTES]);
}

bool report_judge(job_t *job, const level_t *level, const report_t *report, uint32_t max_uploads) {
    const viewpoint_t *worst = report->worst;
    const char *view =
        text_format(&job->arena, "--view %.10g,%.10g,%.10g", worst->x, worst->y, worst->degrees);
    const bool is_sample = report->measured_count != report->viewpoint_count;
    if (is_sample) {
        job_note(job, level->place, "frames are from a sample of %zu of %zu cells",
                 report->measured_count, report->viewpoint_count);
    }
    job_note(job, level->place, "typical frame: %s", cost_text(&job->arena, &report->typical));
    job_note(job, level->place, "worst frame: %s, at %s", cost_text(&job->arena, &worst->cost),
             view);
    if (worst->cost.of[MEASURE_UPLOADS] <= max_uploads) {
        return true;
    }
    size_t over = 0;
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const viewpoint_t *viewpoint = &report->viewpoints[i];
        over += viewpoint->is_measured && viewpoint->cost.of[MEASURE_UPLOADS] > max_uploads;
    }
    return job_error(
        job, level->place,
        "a frame from cell %u, %u needs %u texture uploads and --max-uploads is %u, "
        "which %zu of %zu%s cells exceed; use fewer different tiles there, or block the "
        "view (see it with %s)",
        worst->cell_x, worst->cell_y, worst->cost.of[MEASURE_UPLOADS], max_uploads, over,
        report->measured_count, is_sample ? " sampled" : "", view);
}
