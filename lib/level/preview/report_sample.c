/* Which cells a report looks from.
 *
 * In an open room every cell sees most of the others, so the work grows with the square of the
 * cells. A few cells show how much there would be. If it is too much, the level is cut into square
 * blocks, and one cell stands for each. A search then climbs from the worst of those towards worse.
 *
 * Work is counted in visible tiles and never timed, so every machine takes the same sample.
 */
#include "level/preview/report_survey.h"

enum {
    WORK_A_FRAME = 100,        /* that one takes however little it sees */
    MOST_FULL_WORK = 16000000, /* about half a second */
    SAMPLE_WORK = 5000000,
    TRIAL_CELLS = 12,
    LEAST_SAMPLE_CELLS = 16,
    MOST_CLIMBS = 8
};

#define NONE SIZE_MAX

static uint64_t estimate_work_a_cell(survey_t *survey) {
    const report_t *report = survey->report;
    /* Steps of the golden ratio fall in line with no rows. */
    viewpoint_list_t trial = {0};
    for (uint32_t i = 1; i <= TRIAL_CELLS; i++) {
        const uint64_t part = (uint32_t)(i * 0x9E3779B9U);
        *LIST_PUSH(&survey->job->arena, &trial) = (size_t)(part * report->viewpoint_count >> 32);
    }
    survey_measure(survey, &trial);
    uint64_t work = 0;
    for (size_t i = 0; i < trial.count; i++) {
        const frame_cost_t *frames = &survey->frames[trial.items[i] * report->directions];
        for (uint32_t turn = 0; turn < report->directions; turn++) {
            work += WORK_A_FRAME + frames[turn].of[MEASURE_VISIBLE_TILES];
        }
    }
    return work / TRIAL_CELLS;
}

static uint64_t block_of(const report_t *report, const viewpoint_t *viewpoint, uint32_t side) {
    return (uint64_t)(viewpoint->cell_y / side) * (report->scene.width / side + 1) +
           viewpoint->cell_x / side;
}

static uint32_t off_centre(const viewpoint_t *viewpoint, uint32_t side) {
    const uint32_t x = viewpoint->cell_x % side;
    const uint32_t y = viewpoint->cell_y % side;
    const uint32_t half = side / 2;
    return (x > half ? x - half : half - x) + (y > half ? y - half : half - y);
}

/* For each block, 1 more than the index of the viewpoint nearest its centre; 0 if it has none. */
static size_t *choose_by_block(const survey_t *survey, uint32_t side, viewpoint_list_t *chosen) {
    const report_t *report = survey->report;
    const size_t count =
        (size_t)(report->scene.width / side + 1) * (report->scene.height / side + 1);
    size_t *blocks = ARENA_NEW(&survey->job->arena, size_t, count);
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const viewpoint_t *viewpoint = &report->viewpoints[i];
        size_t *block = &blocks[block_of(report, viewpoint, side)];
        if (*block == 0 ||
            off_centre(viewpoint, side) < off_centre(&report->viewpoints[*block - 1], side)) {
            *block = i + 1;
        }
    }
    chosen->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (blocks[i] != 0) {
            *LIST_PUSH(&survey->job->arena, chosen) = blocks[i] - 1;
        }
    }
    return blocks;
}

static size_t viewpoint_at(const report_t *report, int64_t x, int64_t y) {
    size_t low = 0;
    size_t high = report->viewpoint_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const viewpoint_t *at = &report->viewpoints[middle];
        if (at->cell_y == y && at->cell_x == x) {
            return middle;
        }
        if (at->cell_y < y || (at->cell_y == y && at->cell_x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NONE;
}

/* Tries the cells at a step from the worst, and halves the step when none of them is worse. */
static void climb(survey_t *survey, uint32_t side) {
    static const int8_t ways[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const report_t *report = survey->report;
    viewpoint_list_t round = {0};
    int64_t step = side / 2;
    for (uint32_t i = 0; i < MOST_CLIMBS && step != 0; i++) {
        const viewpoint_t *from = report->worst;
        round.count = 0;
        for (size_t j = 0; j < COUNT_OF(ways); j++) {
            const size_t index = viewpoint_at(report, from->cell_x + ways[j][0] * step,
                                              from->cell_y + ways[j][1] * step);
            if (index != NONE) {
                *LIST_PUSH(&survey->job->arena, &round) = index;
            }
        }
        survey_measure(survey, &round);
        step /= report->worst == from ? 2 : 1;
    }
}

/* The most of a room is seen from its corners, where no block has its centre. */
static void measure_corners(survey_t *survey) {
    const report_t *report = survey->report;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const int64_t across = corner % 2 != 0 ? 1 : -1;
        const int64_t down = corner / 2 != 0 ? 1 : -1;
        const viewpoint_t *best = report->viewpoints;
        for (const viewpoint_t *at = best; at != report->viewpoints + report->viewpoint_count;
             at++) {
            if (across * at->cell_x + down * at->cell_y >
                across * best->cell_x + down * best->cell_y) {
                best = at;
            }
        }
        size_t index = (size_t)(best - report->viewpoints);
        survey_measure(survey, &(viewpoint_list_t){&index, 1, 1});
    }
}

viewpoint_list_t survey_sample(survey_t *survey) {
    const report_t *report = survey->report;
    const uint64_t work =
        report->viewpoint_count > 4 * (size_t)LEAST_SAMPLE_CELLS ? estimate_work_a_cell(survey) : 0;
    viewpoint_list_t chosen = {0};
    if (work * report->viewpoint_count <= MOST_FULL_WORK) {
        chosen = survey_all(survey);
        survey_measure(survey, &chosen);
        return chosen;
    }
    const uint64_t affordable = SAMPLE_WORK / work;
    const uint64_t wanted = affordable > LEAST_SAMPLE_CELLS ? affordable : LEAST_SAMPLE_CELLS;
    uint32_t side = 1;
    const size_t *blocks = NULL;
    do {
        side += 1 + side / 8;
        blocks = choose_by_block(survey, side, &chosen);
    } while (chosen.count > wanted);
    survey_measure(survey, &chosen);
    measure_corners(survey);
    climb(survey, side);
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        viewpoint_t *viewpoint = &report->viewpoints[i];
        if (!viewpoint->is_measured) {
            viewpoint->cost =
                report->viewpoints[blocks[block_of(report, viewpoint, side)] - 1].cost;
        }
    }
    return chosen;
}
