/* What a level's frames cost, as schemas/frames.schema.json describes it or in words. */
#ifndef DUMP_SHOW_COST_H
#define DUMP_SHOW_COST_H

#include "dump/show/stage.h"

/* Of the view's frame or, if `sweeps`, of frames all over the level. */
bool cost_report(stage_t *stage, extent_t screen, kiln_flat_view view, bool sweeps, bool as_json,
                 buffer_t *out);

#endif
