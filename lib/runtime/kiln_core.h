/* What all kinds of file share: statuses, the header and its checksum. */
#ifndef KILN_CORE_H
#define KILN_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kiln_format.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_ALIGNMENT 32

typedef enum kiln_status {
    KILN_OK = 0,
    KILN_NOT_KILN = 1,         /* the magic number is missing */
    KILN_WRONG_BYTE_ORDER = 2, /* built for another target */
    KILN_WRONG_KIND = 3,       /* a texture opened as a level, say */
    KILN_WRONG_VERSION = 4,    /* written by newer tools than this loader */
    KILN_TRUNCATED = 5,        /* the buffer is shorter than the file */
    KILN_MISALIGNED = 6,       /* the buffer's address does not suit the CPU or the DMA */
    KILN_CORRUPT = 7,          /* an offset, length or value is impossible */
    KILN_BAD_CRC = 8,
    KILN_NO_ROOM = 9,      /* the caller's memory is too small */
    KILN_UNSUPPORTED = 10, /* it needs a newer loader, or the call of an optional file */
    KILN_MISSING = 11      /* the pack has no such entry, tile or sprite */
} kiln_status;

/* A few words for a log. Never NULL. */
const char *kiln_status_text(kiln_status status);

/* Checks the CRC-32 of a Kiln file of any kind. It reads every byte, which opening does not. */
kiln_status kiln_verify(const void *data, size_t size);

/* KILN_BIG_ENDIAN or KILN_LITTLE_ENDIAN: the order of the files that this CPU opens. */
static inline uint8_t kiln_native_order(void) {
    const uint16_t probe = KILN_BIG_ENDIAN << 8 | KILN_LITTLE_ENDIAN;
    return *(const uint8_t *)&probe;
}

#ifdef __cplusplus
}
#endif

#endif
