/* Drawing one cel, of pixels or of tiles. */
#ifndef IMAGE_READERS_ASEPRITE_CEL_H
#define IMAGE_READERS_ASEPRITE_CEL_H

#include "image/readers/aseprite/document.h"

typedef struct ase_canvas {
    uint32_t frame;
    image_t image;
    uint8_t *indices; /* of what was last drawn at each pixel; may be NULL */
} ase_canvas_t;

/* The part of the picture that a cel covers; it may be empty. */
picture_box_t ase_cel_box(const ase_document_t *document, const ase_layer_t *layer,
                          const ase_cel_t *cel);

/* Unpacks the tile set of a layer, if it has one, as drawing its cels needs. */
bool ase_unpack_tileset(const ase_document_t *document, const ase_layer_t *layer);

/* The layer has a cel in the canvas's frame. */
bool ase_draw_cel(const ase_document_t *document, const ase_layer_t *layer,
                  const ase_canvas_t *canvas);

#endif
