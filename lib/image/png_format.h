/* What reading and writing PNG have in common (W3C, Portable Network Graphics, third edition).
 *
 * A file is the signature and then chunks: a length, four letters, that many bytes, and a CRC-32
 * of the letters and the bytes. The IDAT chunks, joined, are a zlib stream of rows, each of which
 * begins with the number of the filter that predicted it. Integers are big-endian.
 */
#ifndef IMAGE_PNG_FORMAT_H
#define IMAGE_PNG_FORMAT_H

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    PNG_SIGNATURE_BYTES = 8,
    PNG_HEADER_BYTES = 13
};

typedef enum png_colour_type {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_INDEXED = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6
} png_colour_type_t;

typedef enum png_filter {
    PNG_FILTER_NONE,
    PNG_FILTER_LEFT,
    PNG_FILTER_UP,
    PNG_FILTER_AVERAGE,
    PNG_FILTER_PAETH
} png_filter_t;

#endif
