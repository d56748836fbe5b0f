/* From the paths of a command line to named contents.
 *
 * An entry's name is its path from the root. Without a root it is the path as given, as in a tar
 * file; one that is absolute or leads out of the current folder gives only its last part. A folder
 * stands for every file under it, but for hidden ones and what the same command wrote last time.
 */
#ifndef PACK_GATHER_H
#define PACK_GATHER_H

#include "pack/pack.h"

/* The files come sorted by name, and no two have the same. */
bool pack_gather(job_t *job, const text_list_t *paths, const pack_options_t *options,
                 const char *output, pack_file_list_t *files);

/* One step of a walk that is `depth` folders down. The output then depends on the folder. */
bool pack_list_folder(job_t *job, const char *path, uint32_t depth, text_list_t *children);

/* Refuses files that pass a pack's limit, by their paths alone and so before any is read. */
bool pack_check_total_size(job_t *job, const pack_file_list_t *files);

/* Whether a name is one that the format allows, and so cannot lead out of a folder. */
bool pack_name_is_valid(const char *name);

#endif
