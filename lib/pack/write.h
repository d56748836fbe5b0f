/* The one writer of formats/kiln_format_pack.h. */
#ifndef PACK_WRITE_H
#define PACK_WRITE_H

#include "pack/pack.h"

/* `files` are sorted by name. `output` is only for messages. */
bool pack_write(job_t *job, const pack_options_t *options, const pack_file_list_t *files,
                const char *output, bytes_t *pack);

#endif
