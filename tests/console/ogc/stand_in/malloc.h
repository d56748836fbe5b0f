#ifndef MALLOC_H
#define MALLOC_H

#include "stdlib.h"

void *memalign(size_t alignment, size_t size);

#endif
