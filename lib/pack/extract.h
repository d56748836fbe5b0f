/* A pack's entries as files again. */
#ifndef PACK_EXTRACT_H
#define PACK_EXTRACT_H

#include "base/job.h"
#include "kiln_pack.h"

/* One entry, in the job's arena. `path` is the pack's, for messages. */
bool pack_unpack(job_t *job, const char *path, const kiln_pack *pack, const kiln_pack_entry *entry,
                 bytes_t *contents);

/* Queues every entry under `folder`. A name that would lead outside it, by its own parts or through
 * a link that is there, is an error. */
bool pack_extract(job_t *job, const char *path, const kiln_pack *pack, const char *folder);

#endif
