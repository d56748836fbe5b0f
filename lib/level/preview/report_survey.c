#include "level/preview/report_survey.h"

#include "base/parallel.h"
#include "level/preview/sketch.h"

enum {
    VIEWPOINTS_A_TASK = 8,
    VIEWPOINTS_A_ROUND = 1024 /* between two steps of the progress line */
};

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
    viewpoint->cost = (frame_cost_t){0};
    kiln_camera camera = {.x = (kiln_fixed)viewpoint->cell_x * KILN_ONE + KILN_ONE / 2,
                          .y = (kiln_fixed)viewpoint->cell_y * KILN_ONE + KILN_ONE / 2};
    for (uint32_t turn = 0; turn < report->directions; turn++) {
        const double degrees = 360.0 * turn / report->directions;
        camera.angle = angle_of_degrees(degrees);
        const frame_cost_t frame = measure_frame(bench, &report->scene, &camera);
        viewpoint->overflows |= frame.of[MEASURE_DRAW_CALLS] > KILN_MAX_BATCHES;
        survey->frames[index * report->directions + turn] = frame;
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
    const size_t first = survey->first_pending + task * VIEWPOINTS_A_TASK;
    for (size_t i = first; i < first + VIEWPOINTS_A_TASK && i < survey->pending.count; i++) {
        look_round(survey, &bench, survey->pending.items[i]);
    }
}

static void take_in(report_t *report, viewpoint_t *viewpoint, const frame_cost_t *frames) {
    viewpoint->is_measured = true;
    report->measured_count++;
    const viewpoint_t *worst = report->worst;
    if (worst == NULL || is_worse(&viewpoint->cost, &worst->cost) ||
        (viewpoint < worst && !is_worse(&worst->cost, &viewpoint->cost))) {
        report->worst = viewpoint;
    }
    for (uint32_t turn = 0; turn < report->directions; turn++) {
        for (uint32_t i = 0; i < MEASURE_COUNT; i++) {
            const uint32_t figure = frames[turn].of[i];
            report->most.of[i] = figure > report->most.of[i] ? figure : report->most.of[i];
        }
    }
}

void survey_measure(survey_t *survey, const viewpoint_list_t *viewpoints) {
    report_t *report = survey->report;
    viewpoint_list_t *pending = &survey->pending;
    pending->count = 0;
    for (size_t i = 0; i < viewpoints->count; i++) {
        if (!report->viewpoints[viewpoints->items[i]].is_measured) {
            *LIST_PUSH(&survey->job->arena, pending) = viewpoints->items[i];
        }
    }
    size_t done = 0;
    while (done < pending->count && report->most.of[MEASURE_DRAW_CALLS] <= KILN_MAX_BATCHES) {
        const size_t left = pending->count - done;
        const size_t round = left < VIEWPOINTS_A_ROUND ? left : VIEWPOINTS_A_ROUND;
        survey->first_pending = done;
        parallel_for(survey->job, (round + VIEWPOINTS_A_TASK - 1) / VIEWPOINTS_A_TASK, run_task,
                     survey);
        for (const size_t end = done + round; done < end; done++) {
            const size_t index = pending->items[done];
            take_in(report, &report->viewpoints[index],
                    &survey->frames[index * report->directions]);
        }
        if (pending->count > VIEWPOINTS_A_ROUND) {
            job_progress(survey->job, done, pending->count);
        }
    }
}

viewpoint_list_t survey_all(const survey_t *survey) {
    viewpoint_list_t all = {0};
    for (size_t i = 0; i < survey->report->viewpoint_count; i++) {
        *LIST_PUSH(&survey->job->arena, &all) = i;
    }
    return all;
}
