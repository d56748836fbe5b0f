#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/endian.h"

/* Everything past `size` is zero, and there is always one such byte, so the text has its NUL. */
void buffer_reserve(buffer_t *buffer, size_t size) {
    if (size < buffer->capacity - buffer->size) {
        return;
    }
    if (size > SIZE_MAX / 4 - buffer->size) {
        arena_exhausted(buffer->arena);
    }
    const size_t needed = buffer->size + size + 1;
    const size_t doubled = buffer->capacity < 32 ? 64 : buffer->capacity * 2;
    const size_t capacity = needed > doubled ? needed : doubled;
    uint8_t *data = arena_alloc(buffer->arena, capacity, 1);
    if (buffer->size != 0) {
        memcpy(data, buffer->data, buffer->size);
    }
    buffer->data = data;
    buffer->capacity = capacity;
}

void *buffer_extend(buffer_t *buffer, size_t size) {
    buffer_reserve(buffer, size);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_add(buffer_t *buffer, const void *data, size_t size) {
    if (size != 0) {
        memcpy(buffer_extend(buffer, size), data, size);
    }
}

void buffer_add_u8(buffer_t *buffer, uint8_t value) {
    *(uint8_t *)buffer_extend(buffer, 1) = value;
}

void buffer_add_be16(buffer_t *buffer, uint16_t value) {
    store_be16(buffer_extend(buffer, sizeof value), value);
}

void buffer_add_be32(buffer_t *buffer, uint32_t value) {
    store_be32(buffer_extend(buffer, sizeof value), value);
}

size_t buffer_align(buffer_t *buffer, size_t alignment) {
    buffer_extend(buffer, (alignment - buffer->size % alignment) % alignment);
    return buffer->size;
}

void buffer_add_text(buffer_t *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_format_list(buffer_t *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0) {
        arena_exhausted(buffer->arena);
    }
    (void)vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
}

void buffer_format(buffer_t *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

bytes_t buffer_bytes(const buffer_t *buffer) {
    return (bytes_t){(const uint8_t *)buffer_text(buffer), buffer->size};
}

const char *buffer_text(const buffer_t *buffer) {
    return buffer->data != NULL ? (const char *)buffer->data : "";
}
