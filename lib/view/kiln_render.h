/* A scene in first person, drawn in software: nearest texels, multiplied by the light. Pixels are
 * square and the horizon is half way down, so with the default field of view a wall `d` cells away
 * is canvas.width / 2 / d pixels high.
 */
#ifndef KILN_RENDER_H
#define KILN_RENDER_H

#include "kiln_canvas.h"
#include "kiln_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sets every pixel and depth. The camera's z is held between the floor and the ceiling. */
void kiln_render_scene(const kiln_canvas *canvas, const kiln_scene *scene,
                       const kiln_camera *camera, const kiln_sky *sky);

/* A picture that stands in the scene and always faces the camera. */
typedef struct kiln_sprite {
    kiln_fixed x, y;
    kiln_fixed lift;          /* of its foot above the floor */
    kiln_fixed width, height; /* in cells */
    const uint8_t *rgba;      /* texel_width * texel_height pixels */
    uint32_t texel_width, texel_height;
} kiln_sprite;

/* Call after kiln_render_scene. The sprite takes the light of its cell. Texels that are at least
 * half opaque hide what is behind them; to blend rightly, draw distant sprites first. */
void kiln_render_sprite(const kiln_canvas *canvas, const kiln_scene *scene,
                        const kiln_camera *camera, const kiln_sprite *sprite);

/* The colour that stands for a tile which has no picture. */
uint32_t kiln_flat_colour(uint32_t tile);

#ifdef __cplusplus
}
#endif

#endif
