/* A 2.5D level as a player sees it, at 320x240. */
#ifndef LEVEL_PREVIEW_FIRST_PERSON_H
#define LEVEL_PREVIEW_FIRST_PERSON_H

#include "level/preview/art.h"
#include "level/preview/preview.h"

/* Gives the scene its sheets and its light's colours from `art`. */
bool first_person_draw(art_t *art, kiln_scene *scene, preview_view_t view, image_t *picture);

#endif
