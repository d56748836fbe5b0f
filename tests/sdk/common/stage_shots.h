/* The 2.5D frames that a port is tested on, on any console. The console draws each with the port
 * and in software, and the host compares the two. stages.py writes the files.
 */
#ifndef STAGE_SHOTS_H
#define STAGE_SHOTS_H

#include "kiln_stage.h"

/* A shot's flags. */
enum {
    SHOT_FOG = 1,
    SHOT_SMOOTH = 2,
    SHOT_FLIPS = 4,   /* cells take all eight flips in turn */
    SHOT_MIPMAPS = 8, /* the level takes mipmaps.tex */
    SHOT_LITTLE_MEMORY = 16,
    SHOT_OWN_MODELS = 32, /* the game draws the billboards, as models of its own */

    /* Controls, which change only what the port is given */
    SHOT_MIRRORED = 64,
    SHOT_WRONGLY_LIT = 128
};

/* An item of shots.bin. */
typedef struct stage_shot {
    kiln_fixed x, y, z;
    uint32_t angle, fov;
    uint32_t flags;
} stage_shot_t;

/* The test program supplies this: a whole file, aligned and visible to the graphics hardware. */
const void *read_file(const char *name, size_t *size);

/* Returns the shots, or NULL if a file is not as it should be. */
const stage_shot_t *stage_shots_open(uint32_t *count);

/* Whether a player could stand at the middle of a cell. False outside the level. */
bool stage_is_walkable(int32_t x, int32_t y);

/* Sets the level up for a shot. */
void stage_dress(const stage_shot_t *shot, bool is_for_port);

/* What a game does each frame before it calls the port. */
const kiln_stage *stage_make(const stage_shot_t *shot);

#endif
