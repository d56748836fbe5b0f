/* Compressing one entry. */
#ifndef PACK_COMPRESS_H
#define PACK_COMPRESS_H

#include "base/compress.h"

#define pack_compress compress_bytes

#endif
