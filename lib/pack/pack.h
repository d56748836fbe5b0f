/* Making a pack (formats/kiln_format_pack.h): files are gathered and named, equal ones are found,
 * the rest are compressed, and the whole is written as a file or as source to link in.
 */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "base/job.h"
#include "base/target.h"

typedef struct pack_options {
    target_t target;
    uint32_t method;       /* KILN_STORED and so on; used where it makes an entry smaller */
    text_list_t stored;    /* names or extensions of entries to store as they are, even so */
    uint64_t budget;       /* for the unpacked entries; 0 for none */
    const char *root;      /* that names are relative to; may be NULL */
    const char *symbol;    /* for source; NULL to make one from the output's name */
    const char *depfile;   /* which is left out if it lies in a packed folder; may be NULL */
    uint32_t output_flags; /* for job_output(), of a .pak */
} pack_options_t;

typedef struct pack_file {
    const char *name, *path;
    bytes_t contents;
    uint32_t own_method; /* unless 0, one more than the method that it takes for the pack's */
} pack_file_t;

typedef LIST(pack_file_t) pack_file_list_t;

/* Packs files and folders into `output`: a pack, or with .c, .s or .S, source and its header. */
bool pack_compile(job_t *job, const pack_options_t *options, const text_list_t *paths,
                  const char *output);

/* "none", "deflate" and "lz4" by method, and then NULL. */
const char *pack_method_name(size_t method);

#endif
