#include "screenshot.h"

#include <stdio.h>

#define ADLER_MODULUS 65521

typedef struct png {
    FILE *file;
    uint32_t crc;                   /* of the chunk so far */
    uint32_t adler_low, adler_high; /* of the pixels so far */
} png;

/* The low `size` bytes, most significant first. */
static void put(png *out, uint32_t value, uint32_t size) {
    while (size-- > 0) {
        const uint8_t byte = (uint8_t)(value >> 8 * size);
        fputc(byte, out->file);
        out->crc ^= byte;
        for (uint32_t bit = 0; bit < 8; bit++) {
            out->crc = out->crc >> 1 ^ (out->crc & 1) * 0xEDB88320;
        }
    }
}

static void begin_chunk(png *out, const char *type, uint32_t size) {
    put(out, size, 4);
    out->crc = 0xFFFFFFFF;
    for (; *type != '\0'; type++) {
        put(out, (uint8_t)*type, 1);
    }
}

static void end_chunk(png *out) {
    put(out, ~out->crc, 4);
}

/* One stored deflate block: a filter byte of 0, and the pixels. */
static void put_row(png *out, const uint8_t *pixels, uint32_t size, bool is_last) {
    put(out, is_last, 1);
    put(out, size, 1);
    put(out, size >> 8, 1);
    put(out, ~size, 1);
    put(out, ~size >> 8, 1);
    for (uint32_t i = 0; i < size; i++) {
        const uint8_t byte = i == 0 ? 0 : pixels[i - 1];
        put(out, byte, 1);
        out->adler_low = (out->adler_low + byte) % ADLER_MODULUS;
        out->adler_high = (out->adler_high + out->adler_low) % ADLER_MODULUS;
    }
}

bool screenshot_write(const kiln_canvas *canvas, const char *path) {
    png out = {.file = fopen(path, "wb"), .adler_low = 1};
    if (out.file == NULL) {
        return false;
    }
    fputs("\x89PNG\r\n\x1A\n", out.file);
    begin_chunk(&out, "IHDR", 13);
    put(&out, canvas->width, 4);
    put(&out, canvas->height, 4);
    put(&out, 0x0806, 2); /* 8-bit RGBA */
    put(&out, 0, 3);
    end_chunk(&out);

    const uint32_t pitch = canvas->width * 4;
    begin_chunk(&out, "IDAT", 2 + canvas->height * (6 + pitch) + 4);
    put(&out, 0x7801, 2); /* zlib's header */
    for (uint32_t y = 0; y < canvas->height; y++) {
        put_row(&out, canvas->rgba + (size_t)y * pitch, 1 + pitch, y + 1 == canvas->height);
    }
    put(&out, out.adler_high << 16 | out.adler_low, 4);
    end_chunk(&out);

    begin_chunk(&out, "IEND", 0);
    end_chunk(&out);
    const bool written = ferror(out.file) == 0;
    return fclose(out.file) == 0 && written;
}
