/* Looks round from a report's viewpoints, and chooses which of them to look from. */
#ifndef LEVEL_PREVIEW_REPORT_SURVEY_H
#define LEVEL_PREVIEW_REPORT_SURVEY_H

#include "level/preview/report.h"
#include "level/preview/tally.h"

typedef LIST(size_t) viewpoint_list_t; /* indices into the report's */

typedef struct survey {
    job_t *job;
    report_t *report;
    uploads_t uploads;
    frame_cost_t *frames; /* by viewpoint, and then by direction */
    viewpoint_list_t pending;
    size_t first_pending; /* of the round at hand */
} survey_t;

/* report_survey.c */

/* Measures those that have not been, and keeps the report's worst and most up to date. It stops
 * soon after a frame that overflows. */
void survey_measure(survey_t *survey, const viewpoint_list_t *viewpoints);

viewpoint_list_t survey_all(const survey_t *survey);

/* report_sample.c. Measures every viewpoint if that is quick, and otherwise a sample. Gives those
 * that stand for the level as a whole. */
viewpoint_list_t survey_sample(survey_t *survey);

#endif
