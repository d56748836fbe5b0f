#ifndef FILES_H
#define FILES_H

#include <stddef.h>

/* One of the files that the host wrote, which are linked in as a pack; or NULL. */
const void *read_file(const char *name, size_t *size);

#endif
