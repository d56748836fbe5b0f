/* One level of a pack for any target, loaded on the host and ready to draw. */
#ifndef DUMP_SHOW_STAGE_H
#define DUMP_SHOW_STAGE_H

#include "base/extent.h"
#include "base/job.h"
#include "kiln_flat.h"

typedef struct stage {
    job_t *job;
    const char *path, *name; /* of the pack, and of the level */
    kiln_bundle bundle;
    kiln_flat_list list;
    void *memory; /* the list's */
    size_t size;
    bool has_warned;
} stage_t;

/* `name` may be NULL if the pack has one level. */
bool stage_open(job_t *job, const char *path, const char *name, stage_t *stage);

/* Makes stage->list, in as much memory as it takes. */
bool stage_list(stage_t *stage, extent_t screen, const kiln_flat_view *view);

#endif
