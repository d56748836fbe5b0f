/* Memory for as long as the game runs. */
#ifndef MEMORY_H
#define MEMORY_H

#include <stddef.h>

/* Aligned for the loader and for the consoles' hardware. Ends the game if there is no more. */
void *memory_take(size_t size);

#endif
