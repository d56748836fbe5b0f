#include <inttypes.h>

#include "image/colour.h"
#include "image/readers/aseprite/fields.h"

enum {
    HEADER_BYTES = 128,
    FRAME_HEADER_BYTES = 16,
    CHUNK_HEADER_BYTES = 6,
    FRAME_MAGIC = 0xF1FA
};

enum {
    FILE_HAS_OPACITIES = 1,
    FILE_COMPOSES_GROUPS = 2,
    FILE_HAS_UUIDS = 4,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    TILESET_LINKED = 1,
    TILESET_EMBEDDED = 2,
    TILESET_ZERO_IS_EMPTY = 4,
    COLOUR_HAS_NAME = 1
};

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_MASK = 0x2016,
    CHUNK_PATH = 0x2017,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

enum {
    CEL_RAW,
    CEL_LINKED,
    CEL_PACKED,
    CEL_TILEMAP
};

typedef struct parser {
    const reading_t *reading;
    ase_document_t *document;
    uint32_t flags, usual_delay;
    uint32_t frame;
    ase_palette_t palette;
    bool has_new_palette; /* after which the old kinds only repeat it */
    bool has_profile;
    bool group_is_shown[ASE_MOST_NESTING + 1];
} parser_t;

static bool too_many(const parser_t *parser, const char *what, int limit, const char *remedy) {
    return job_error(parser->reading->job, IN_FILE(parser->reading->picture->path),
                     "this Aseprite file has more %s than the limit of %d; %s", what, limit,
                     remedy);
}

static void resize_palette(ase_palette_t *palette, uint32_t count) {
    count = count < PICTURE_MOST_COLOURS ? count : PICTURE_MOST_COLOURS;
    for (uint32_t i = palette->count; i < count; i++) {
        palette->colours[i] = (rgba_t){.a = 255};
    }
    for (uint32_t i = count; i < palette->count; i++) {
        palette->colours[i] = (rgba_t){0};
    }
    palette->count = count;
}

static rgba_t read_colour(ase_fields_t *fields, bool has_six_bits) {
    uint8_t levels[3];
    for (size_t c = 0; c < COUNT_OF(levels); c++) {
        const uint8_t level = ase_u8(fields);
        levels[c] = has_six_bits ? colour_widen(level & 63U, 6) : level;
    }
    return (rgba_t){levels[0], levels[1], levels[2], 255};
}

static void read_old_palette(ase_palette_t *palette, ase_fields_t *fields, bool has_six_bits) {
    uint32_t first = 0;
    for (uint32_t packets = ase_u16(fields); packets != 0 && !fields->overran; packets--) {
        first += ase_u8(fields);
        const uint8_t stored = ase_u8(fields);
        const uint32_t end = first + (stored != 0 ? stored : PICTURE_MOST_COLOURS);
        for (uint32_t index = first; index < end; index++) {
            const rgba_t colour = read_colour(fields, has_six_bits);
            if (index < palette->count) {
                palette->colours[index] = colour;
            }
        }
    }
}

/* Entries past 256 are swatches that no pixel can name. */
static void read_palette(ase_palette_t *palette, ase_fields_t *fields) {
    const uint32_t count = ase_u32(fields);
    const uint32_t first = ase_u32(fields);
    const uint32_t last = ase_u32(fields);
    ase_take(fields, 8);
    resize_palette(palette, count != 0 ? count : palette->count);
    for (uint32_t index = first; index <= last && index < palette->count; index++) {
        const uint32_t flags = ase_u16(fields);
        palette->colours[index] = read_colour(fields, false);
        palette->colours[index].a = ase_u8(fields);
        if ((flags & COLOUR_HAS_NAME) != 0) {
            ase_string(fields);
        }
    }
}

static bool read_tileset(parser_t *parser, ase_fields_t *fields) {
    if (parser->document->tilesets.count == ASE_MOST_TILESETS) {
        return too_many(parser, "tile sets", ASE_MOST_TILESETS, "delete the unused ones");
    }
    ase_tileset_t *tileset = ARENA_NEW(parser->reading->scratch, ase_tileset_t, 1);
    *LIST_PUSH(parser->reading->scratch, &parser->document->tilesets) = tileset;
    tileset->id = ase_u32(fields);
    const uint32_t flags = ase_u32(fields);
    tileset->zero_is_empty = (flags & TILESET_ZERO_IS_EMPTY) != 0;
    tileset->tile_count = ase_u32(fields);
    tileset->tile_width = ase_u16(fields);
    tileset->tile_height = ase_u16(fields);
    ase_take(fields, 16);
    ase_string(fields);
    ase_take(fields, (flags & TILESET_LINKED) != 0 ? 8 : 0);
    if ((flags & TILESET_EMBEDDED) != 0 && tileset->tile_count != 0) {
        tileset->packed = ase_take(fields, ase_u32(fields));
    }
    return fields->overran || (tileset->tile_width != 0 && tileset->tile_height != 0) ||
           reading_damaged(parser->reading, "a tile set has tiles of no size");
}

static bool find_tileset(const parser_t *parser, ase_layer_t *layer, uint32_t id) {
    for (size_t i = 0; i < parser->document->tilesets.count; i++) {
        if (parser->document->tilesets.items[i]->id == id) {
            layer->tileset = parser->document->tilesets.items[i];
            return true;
        }
    }
    return reading_damaged(parser->reading, "the layer '%.60s' has no tile set", layer->name);
}

static bool add_layer(parser_t *parser, ase_layer_t layer) {
    ase_document_t *document = parser->document;
    const size_t count = document->layers.count;
    const ase_layer_t *before = count != 0 ? &document->layers.items[count - 1] : NULL;
    if (layer.depth > (before != NULL ? before->depth + (before->type == ASE_LAYER_GROUP) : 0)) {
        return reading_damaged(parser->reading, "the group of the layer '%.60s' is missing",
                               layer.name);
    }
    if (layer.depth > ASE_MOST_NESTING) {
        return too_many(parser, "groups within groups", ASE_MOST_NESTING, "flatten some");
    }
    if (count == ASE_MOST_LAYERS) {
        return too_many(parser, "layers", ASE_MOST_LAYERS, "merge some");
    }
    layer.is_shown &= layer.depth == 0 || parser->group_is_shown[layer.depth - 1];
    parser->group_is_shown[layer.depth] = layer.is_shown;
    layer.cels = ARENA_NEW(parser->reading->scratch, const ase_cel_t *, document->frame_count);
    *LIST_PUSH(parser->reading->scratch, &document->layers) = layer;
    return true;
}

static bool read_layer(parser_t *parser, ase_fields_t *fields) {
    const uint32_t flags = ase_u16(fields);
    ase_layer_t layer = {.is_shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE,
                         .is_background = (flags & LAYER_BACKGROUND) != 0 &&
                                          parser->document->layers.count == 0};
    layer.type = ase_u16(fields);
    layer.is_background &= layer.type != ASE_LAYER_GROUP;
    layer.depth = ase_u16(fields);
    ase_take(fields, 4);
    const uint32_t blend_mode = ase_u16(fields);
    const uint8_t opacity = ase_u8(fields);
    ase_take(fields, 3);
    layer.name = ase_name(parser->reading, parser->reading->scratch, fields);
    const bool blends = !layer.is_background &&
                        (layer.type != ASE_LAYER_GROUP || parser->document->composes_groups);
    layer.blend_mode = blends ? blend_mode : 0;
    layer.opacity = blends && (parser->flags & FILE_HAS_OPACITIES) != 0 ? opacity : 255;
    const uint32_t tileset = layer.type == ASE_LAYER_TILEMAP ? ase_u32(fields) : 0;
    return fields->overran ||
           ((layer.type != ASE_LAYER_TILEMAP || find_tileset(parser, &layer, tileset)) &&
            add_layer(parser, layer));
}

static bool bad_cel(const parser_t *parser, const ase_layer_t *layer, const char *fault) {
    return reading_damaged(parser->reading, "frame %" PRIu32 " of the layer '%.60s' %s",
                           parser->frame + 1, layer->name, fault);
}

static bool read_cel_contents(const parser_t *parser, const ase_layer_t *layer, uint32_t type,
                              ase_fields_t *fields, ase_cel_t *cel) {
    if (type > CEL_TILEMAP) {
        return reading_unsupported(parser->reading, "a cel of the unknown type %" PRIu32, type);
    }
    if (layer->type != (type == CEL_TILEMAP ? ASE_LAYER_TILEMAP : ASE_LAYER_IMAGE)) {
        return bad_cel(parser, layer, "is for another kind of layer");
    }
    cel->width = ase_u16(fields);
    cel->height = ase_u16(fields);
    if (type == CEL_TILEMAP) {
        const uint32_t bits = ase_u16(fields);
        if (bits != 8 * ASE_TILE_BYTES && !fields->overran) {
            return reading_unsupported(parser->reading, "tile numbers of %" PRIu32 " bits", bits);
        }
        cel->masks.id = ase_u32(fields);
        cel->masks.flip_x = ase_u32(fields);
        cel->masks.flip_y = ase_u32(fields);
        cel->masks.transpose = ase_u32(fields);
        ase_take(fields, 10);
    }
    cel->is_packed = type != CEL_RAW;
    cel->data = fields->left;
    return true;
}

static bool read_cel(parser_t *parser, ase_fields_t *fields) {
    const uint32_t number = ase_u16(fields);
    const int32_t x = (int16_t)ase_u16(fields);
    const int32_t y = (int16_t)ase_u16(fields);
    const uint8_t opacity = ase_u8(fields);
    const uint32_t type = ase_u16(fields);
    const int32_t z_index = (int16_t)ase_u16(fields);
    ase_take(fields, 5);
    if (number >= parser->document->layers.count) {
        return reading_damaged(parser->reading,
                               "frame %" PRIu32 " draws on a layer that is missing",
                               parser->frame + 1);
    }
    const ase_layer_t *layer = &parser->document->layers.items[number];
    if (fields->overran || !layer->is_shown || layer->type > ASE_LAYER_TILEMAP) {
        return true;
    }
    if (layer->cels[parser->frame] != NULL) {
        return bad_cel(parser, layer, "is there twice");
    }
    ase_cel_t *cel = ARENA_NEW(parser->reading->scratch, ase_cel_t, 1);
    if (type == CEL_LINKED) {
        const uint32_t frame = ase_u16(fields);
        if (frame >= parser->frame || layer->cels[frame] == NULL) {
            return bad_cel(parser, layer, "is linked to a cel that is missing");
        }
        *cel = *layer->cels[frame];
    } else if (!read_cel_contents(parser, layer, type, fields, cel)) {
        return false;
    }
    cel->x = x;
    cel->y = y;
    cel->opacity = opacity;
    cel->z_index = z_index;
    layer->cels[parser->frame] = cel;
    return true;
}

static bool read_chunk(parser_t *parser, uint32_t type, ase_fields_t *fields) {
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        if (!parser->has_new_palette) {
            read_old_palette(&parser->palette, fields, type == CHUNK_SIX_BIT_PALETTE);
        }
        return true;
    case CHUNK_PALETTE:
        parser->has_new_palette = true;
        read_palette(&parser->palette, fields);
        return true;
    case CHUNK_TILESET:
        return read_tileset(parser, fields);
    case CHUNK_LAYER:
        return read_layer(parser, fields);
    case CHUNK_CEL:
        return read_cel(parser, fields);
    case CHUNK_TAGS:
        ase_read_tags(parser->document, fields);
        return true;
    case CHUNK_SLICE:
        return ase_read_slice(parser->document, fields);
    case CHUNK_PROFILE:
        parser->has_profile = true;
        return true;
    case CHUNK_CEL_EXTRA:
    case CHUNK_EXTERNAL_FILES:
    case CHUNK_MASK:
    case CHUNK_PATH:
    case CHUNK_USER_DATA:
        return true;
    default:
        reading_pass_over(parser->reading,
                          "frame %" PRIu32 " has a chunk of the unknown type 0x%04" PRIX32
                          ", which is left out",
                          parser->frame + 1, type);
        return true;
    }
}

static bool read_chunks(parser_t *parser, ase_fields_t *frame, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const size_t offset = (size_t)(frame->left.data - parser->reading->file.data);
        const uint32_t size = ase_u32(frame);
        const uint32_t type = ase_u16(frame);
        ase_fields_t chunk = {.left = ase_take(frame, size - CHUNK_HEADER_BYTES)};
        if (size < CHUNK_HEADER_BYTES || frame->overran) {
            return reading_damaged(parser->reading, "there is no chunk at byte %zu", offset);
        }
        if (!read_chunk(parser, type, &chunk)) {
            return false;
        }
        if (chunk.overran) {
            return reading_damaged(parser->reading, "the chunk at byte %zu is too short", offset);
        }
    }
    return true;
}

static bool read_frame(parser_t *parser, ase_fields_t *file) {
    const bytes_t header = ase_take(file, FRAME_HEADER_BYTES);
    if (file->overran) {
        return reading_cut_short(parser->reading);
    }
    const uint32_t size = load_le32(header.data), delay = load_le16(header.data + 8);
    if (load_le16(header.data + 4) != FRAME_MAGIC || size < FRAME_HEADER_BYTES) {
        return reading_damaged(parser->reading, "frame %" PRIu32 " has no header",
                               parser->frame + 1);
    }
    ase_fields_t chunks = {.left = ase_take(file, size - FRAME_HEADER_BYTES)};
    if (file->overran) {
        return reading_cut_short(parser->reading);
    }
    const uint32_t few = load_le16(header.data + 6), many = load_le32(header.data + 12);
    if (!read_chunks(parser, &chunks, many != 0 ? many : few)) {
        return false;
    }
    parser->document->frames[parser->frame] = (ase_frame_t){
        delay != 0 ? delay : parser->usual_delay,
        arena_copy(parser->reading->scratch, &parser->palette, sizeof parser->palette)};
    return true;
}

bool ase_parse(ase_document_t *document) {
    const reading_t *reading = document->reading;
    ase_fields_t file = {.left = reading->file};
    const uint8_t *header = ase_take(&file, HEADER_BYTES).data;
    if (file.overran) {
        return reading_cut_short(reading);
    }
    parser_t parser = {reading, document, .flags = load_le32(header + 14),
                       .usual_delay = load_le16(header + 18)};
    document->frame_count = load_le16(header + 6);
    document->width = load_le16(header + 8);
    document->height = load_le16(header + 10);
    document->pixel_bytes = load_le16(header + 12) / 8U;
    document->transparent_index = header[28];
    document->composes_groups = (parser.flags & FILE_COMPOSES_GROUPS) != 0;
    const uint32_t colour_count = load_le16(header + 32);
    resize_palette(&parser.palette, colour_count != 0 ? colour_count : PICTURE_MOST_COLOURS);
    if (document->frame_count == 0) {
        return reading_damaged(reading, "it has no frames");
    }
    if (!reading_check_limits(reading, document->width, document->height, document->frame_count)) {
        return false;
    }
    document->frames = ARENA_NEW(reading->scratch, ase_frame_t, document->frame_count);
    for (; parser.frame < document->frame_count; parser.frame++) {
        if (!read_frame(&parser, &file)) {
            return false;
        }
    }
    document->is_recent = (parser.flags & (FILE_COMPOSES_GROUPS | FILE_HAS_UUIDS)) != 0 ||
                          (parser.has_profile && !parser.has_new_palette);
    return true;
}
