/* Bytes that grow at the end: the way every output is built, binary or text. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>

#include "base/arena.h"

#if defined(__MINGW32__) && !defined(__clang__) /* where `printf` means Microsoft's */
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* A view of bytes that something else owns. */
typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes_t;

/* Start one with `buffer_t buffer = {.arena = arena};`. Growing moves `data`. */
typedef struct buffer {
    arena_t *arena;
    uint8_t *data;
    size_t size, capacity;
} buffer_t;

/* Makes room for `size` more bytes at once, where the total is known. */
void buffer_reserve(buffer_t *buffer, size_t size);

/* Adds `size` zeros and gives their address, which holds until the buffer next grows. */
void *buffer_extend(buffer_t *buffer, size_t size);

void buffer_add(buffer_t *buffer, const void *data, size_t size);
void buffer_add_u8(buffer_t *buffer, uint8_t value);
void buffer_add_be16(buffer_t *buffer, uint16_t value);
void buffer_add_be32(buffer_t *buffer, uint32_t value);

/* Adds zeros up to a multiple of `alignment`, and returns the new size. */
size_t buffer_align(buffer_t *buffer, size_t alignment);

/* Neither adds a NUL to the size. */
void buffer_add_text(buffer_t *buffer, const char *text);
void buffer_format(buffer_t *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(buffer_t *buffer, const char *format, va_list arguments);

bytes_t buffer_bytes(const buffer_t *buffer);

/* The contents as a C string. */
const char *buffer_text(const buffer_t *buffer);

#endif
