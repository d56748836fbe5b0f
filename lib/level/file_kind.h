/* Sorting the files of a folder: which are levels, and which only belong to one. */
#ifndef LEVEL_FILE_KIND_H
#define LEVEL_FILE_KIND_H

#include "base/buffer.h"

typedef enum level_file_kind {
    LEVEL_FILE_OTHER,
    LEVEL_FILE_LEVEL, /* level_import() takes it, or says what is wrong with it */
    LEVEL_FILE_WORLD, /* the same, but its levels are maps in files of their own */
    LEVEL_FILE_PART   /* a tileset, template, .ldtkl, editor's project or session, or a backup */
} level_file_kind_t;

/* It builds no tree and reports nothing, and a level that is damaged or cut short is still a level.
 * `file` has a NUL after it. */
level_file_kind_t level_file_kind(const char *path, bytes_t file);

#endif
