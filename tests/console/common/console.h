/* A test program is the files of this folder and those of one console.
 *
 * It goes through the pack that is linked into it. The folder of an entry's name says what to do
 * with it, such as "texture/" to draw it. The program judges nothing: it reports what it read and
 * drew, and the host compares.
 */
#ifndef CONSOLE_H
#define CONSOLE_H

#include "kiln.h"

/* Drawing shows a picture's colour at the top left of the screen, and its alpha beside it as grey.
 */
enum {
    SCREEN_WIDTH = 512,
    SCREEN_HEIGHT = 512
};

/* Each console supplies these. */

void console_start(void);
void console_print(char character);
/* Makes what the CPU wrote visible to the graphics hardware. */
void console_flush(const void *data, size_t size);
/* Returns when the pixels are on the screen. */
void console_draw(const kiln_texture *texture, uint32_t tile, uint32_t level);
/* The same for plain pixels. False on a console that has no such conversion. */
bool console_draw_frame(const void *rgba, uint32_t width, uint32_t height, size_t pitch);
/* 0xRRGGBB. */
uint32_t console_pixel(uint32_t x, uint32_t y);

/* What kilnpak and `levelc --header` wrote; the host defines it from their headers. */
typedef struct game {
    const void *pack;
    size_t pack_size;
    const char *const *setting_names;
    const uint8_t *setting_types;
    uint32_t setting_count;
} game_t;

extern const game_t game;

/* What can be done with an entry. Each returns the status of opening it. */

kiln_status show_texture(const void *data, size_t size);
kiln_status show_misaligned_texture(const void *data, size_t size);
kiln_status show_frame(const void *data, size_t size);
kiln_status show_level(const void *data, size_t size);
kiln_status show_classic(const void *data, size_t size);
kiln_status show_terrain(const void *data, size_t size);

#endif
