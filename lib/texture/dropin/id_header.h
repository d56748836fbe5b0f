/* The header that goes beside a .tpl: `#define ID INDEX` for each entry that has an id. */
#ifndef TEXTURE_DROPIN_ID_HEADER_H
#define TEXTURE_DROPIN_ID_HEADER_H

#include "texture/dropin/scf.h"

/* An id that can name a macro stays as it is. Fails if two give one name. */
bool id_header_write(job_t *job, const scf_entries_t *entries, bytes_t *header);

#endif
