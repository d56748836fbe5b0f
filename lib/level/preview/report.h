/* What a 2.5D level costs to draw: every frame that lib/view would make of it, looking round from
 * the middle of each walkable cell. Where that would take long, it looks from a sample of them.
 */
#ifndef LEVEL_PREVIEW_REPORT_H
#define LEVEL_PREVIEW_REPORT_H

#include "kiln_view.h"
#include "level/preview/preview.h"

#define REPORT_MOST_FRAMES ((size_t)1 << 22)

/* What is counted in a frame, in the order that decides which of two is worse. */
typedef enum measure {
    MEASURE_UPLOADS,
    MEASURE_UPLOAD_BYTES,
    MEASURE_DRAW_CALLS,
    MEASURE_QUADS,
    MEASURE_VISIBLE_TILES,
    MEASURE_COUNT
} measure_t;

typedef struct frame_cost {
    uint32_t of[MEASURE_COUNT];
} frame_cost_t;

/* A walkable cell, and the worst frame that is seen from it. */
typedef struct viewpoint {
    uint32_t cell_x, cell_y;
    double x, y; /* its middle, in the level's pixels */
    double degrees;
    frame_cost_t cost;
    bool overflows;   /* whether any frame from it has too many draw calls for a list */
    bool is_measured; /* if not, `cost` is that of a cell nearby */
} viewpoint_t;

typedef struct report {
    kiln_scene scene;
    uint32_t directions;
    viewpoint_t *viewpoints; /* row by row */
    size_t viewpoint_count;  /* at least 1 */
    size_t measured_count;   /* fewer than that in a sample */
    const viewpoint_t *worst;
    frame_cost_t typical; /* each measure's median over the frames */
    frame_cost_t most;    /* and its maximum */
} report_t;

/* `scene` needs no sheets: they are taken from the level's tilesets. */
bool report_make(job_t *job, const level_t *level, const kiln_scene *scene,
                 const preview_options_t *options, target_t target, report_t *report);

/* As schemas/report.schema.json describes it. */
bytes_t report_json(arena_t *arena, const level_t *level, const report_t *report);

/* Gives the summary as notes, and an error if a frame needs more than `max_uploads`. A sample never
 * passes a budget that another cell would break. */
bool report_judge(job_t *job, const level_t *level, const report_t *report, uint32_t max_uploads);

#endif
