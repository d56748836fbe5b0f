/* A sprite has no magic number, so it is known by parts whose sizes add up. */
#ifndef DUMP_SPRITE_SHAPE_H
#define DUMP_SPRITE_SHAPE_H

#include "base/buffer.h"

/* Of one that is not compressed. */
bool sprite_shape_recognised(bytes_t file);

#endif
