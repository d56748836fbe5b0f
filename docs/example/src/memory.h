/* One block of memory, as on a console: taken from the front, and never given back. */
#ifndef MEMORY_H
#define MEMORY_H

#include <stddef.h>

/* Aligned for the loader. Ends the game if there is no more. */
void *memory_take(size_t size);

#endif
