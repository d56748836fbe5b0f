/* One sprite: the frames of its pictures, and their runs. */
#ifndef PROJECT_SPRITE_H
#define PROJECT_SPRITE_H

#include "project/project.h"

typedef struct sprite {
    const char *name;
    uint32_t set;
    LIST(const painting_t *) paintings; /* several if its frames are loose */
} sprite_t;

/* Adds it to its set's album, and its animations to the project's. */
void sprite_add(project_t *project, const sprite_t *sprite);

#endif
