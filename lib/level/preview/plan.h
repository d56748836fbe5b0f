/* Any level from above, as its editor shows it: the layers, then a heat map if there is a report,
 * and then the entities' outlines and names.
 */
#ifndef LEVEL_PREVIEW_PLAN_H
#define LEVEL_PREVIEW_PLAN_H

#include "level/preview/grid.h"
#include "level/preview/report.h"

/* `report` may be NULL. */
bool plan_draw(art_t *art, const report_t *report, image_t *picture);

/* The rest is shared by the files that draw it. */

typedef struct plan {
    art_t *art;
    const level_t *level;
    sketch_t sketch;
} plan_t;

/* LDtk's picture behind a level. */
void plan_draw_backdrop(plan_t *plan);

/* A layer of cells, placed tiles or one picture. */
void plan_draw_layer(plan_t *plan, const level_layer_t *layer);

/* The tile or sprite that an entity shows, if it has one. */
void plan_draw_entity(plan_t *plan, const level_entity_t *entity);
void plan_mark_entity(plan_t *plan, const level_entity_t *entity);

void plan_draw_heat(plan_t *plan, const report_t *report);

#endif
