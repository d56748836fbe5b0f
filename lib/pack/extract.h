/* A pack's entries as files again. */
#ifndef PACK_EXTRACT_H
#define PACK_EXTRACT_H

#include "base/job.h"
#include "kiln_pack.h"

/* Queues every entry under `folder`. A name that would lead outside it, by its own parts or through
 * a link that is there, is an error. `path` is the pack's, for messages. */
bool pack_extract(job_t *job, const char *path, const kiln_pack *pack, const char *folder);

#endif
