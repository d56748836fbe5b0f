/* A pack as source to link into a game: an aligned array in C or GNU assembly, and its header. */
#ifndef PACK_EMBED_H
#define PACK_EMBED_H

#include "base/job.h"

/* Whether `output` ends in .c or .s. */
bool embed_is_source(const char *output);

/* Whether it is named as code that we do not write, where a binary pack would be a surprise. */
bool embed_is_other_code(const char *output);

/* `given` if it can name an array; without it, "assets.c" gives "assets_pak". NULL after an error.
 */
const char *embed_symbol(job_t *job, const char *given, const char *output);

/* Queues the source, and the header beside it. */
void embed_output(job_t *job, const char *output, const char *symbol, bytes_t pack);

#endif
