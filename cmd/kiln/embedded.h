/* Files that are inside the program, so that it needs no others beside it. embed.cmake makes the
 * tables, each of which ends in a NULL path.
 */
#ifndef KILN_EMBEDDED_H
#define KILN_EMBEDDED_H

#include "base/buffer.h"

typedef struct embedded_file {
    const char *path;
    bytes_t bytes;
} embedded_file_t;

extern const embedded_file_t starter_files[]; /* cmd/starter */
extern const embedded_file_t source_files[];  /* what a game compiles */

#endif
