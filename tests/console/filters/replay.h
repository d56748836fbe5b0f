/* A program that sends the graphics hardware the commands that the host wrote, and reports the
 * pixels. It is this folder's main.c and one console's file, with that console's console.c. */
#ifndef REPLAY_H
#define REPLAY_H

#include <stdint.h>

/* One picture to draw. Texture addresses in its commands count from the start of `texels`. */
typedef struct scene {
    uint32_t *commands;
    uint32_t word_count;
    const uint8_t *texels;
    uint32_t width, height;
} scene_t;

/* The host defines these. */
extern const scene_t scenes[];
extern const uint32_t scene_count;

/* Returns when the pixels are on the screen. */
void replay(const scene_t *scene);

/* 0xRRGGBB. */
uint32_t replayed_pixel(uint32_t x, uint32_t y);

#endif
