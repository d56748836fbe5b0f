/* A width and a height. */
#ifndef BASE_EXTENT_H
#define BASE_EXTENT_H

#include <stdint.h>

typedef struct extent {
    uint32_t width, height;
} extent_t;

#endif
