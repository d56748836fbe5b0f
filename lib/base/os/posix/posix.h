/* What the files of this folder share. */
#ifndef BASE_OS_POSIX_POSIX_H
#define BASE_OS_POSIX_POSIX_H

#include "base/os/os.h"

/* As os_read_file(), from where an open file stands. */
os_error_t posix_read(arena_t *arena, int file, size_t limit, bytes_t *contents);

/* For mkstemp() or mkdtemp() to fill in. */
char *posix_temporary_pattern(arena_t *arena);

#endif
