#include <inttypes.h>
#include <string.h>

#include "base/escape.h"
#include "base/kiln_file.h"
#include "dump/dump.h"
#include "kiln_art.h"
#include "syntax/json_writer.h"

typedef enum field_kind {
    FIELD_U16,
    FIELD_I16,
    FIELD_U32,
    FIELD_I32,
    FIELD_TEXT
} field_kind_t;

/* A member of a record. One of several numbers is printed as an array. */
typedef struct field {
    const char *name;
    size_t offset, size;
    field_kind_t kind;
} field_t;

#define NAMED(name, member, kind)                                                                  \
    { name, offsetof(RECORD, member), sizeof(((RECORD *)NULL)->member), FIELD_##kind }
#define FIELD(member, kind) NAMED(#member, member, kind)

#define RECORD kiln_art_record
static const field_t record_fields[] = {FIELD(flags, U32),
                                        FIELD(first_id, U32),
                                        FIELD(bounds, I32),
                                        FIELD(background, U32),
                                        FIELD(anchor_x, I32),
                                        FIELD(anchor_y, I32),
                                        {0}};
#undef RECORD

#define RECORD kiln_stratum
static const field_t stratum_fields[] = {FIELD(layer, U32),
                                         FIELD(flags, U32),
                                         FIELD(colour, U32),
                                         FIELD(parallax_x, I32),
                                         FIELD(parallax_y, I32),
                                         FIELD(period_x, I32),
                                         FIELD(period_y, I32),
                                         FIELD(grid, I32),
                                         FIELD(reach, I32),
                                         FIELD(first_tile, U32),
                                         FIELD(tiles, U32),
                                         FIELD(decals, U32),
                                         {0}};
#undef RECORD

#define RECORD kiln_decal
static const field_t decal_fields[] = {FIELD(picture, U32),
                                       FIELD(animation, U32),
                                       FIELD(entity, U32),
                                       FIELD(colour, U32),
                                       FIELD(placing, I32),
                                       FIELD(box, I32),
                                       {0}};
#undef RECORD

#define RECORD kiln_animation
static const field_t animation_fields[] = {
    FIELD(name, TEXT), FIELD(frames, U32), FIELD(plays, U32), {0}};
#undef RECORD

#define RECORD kiln_frame
static const field_t frame_fields[] = {
    FIELD(picture, U32), FIELD(end_ms, U32), FIELD(slices, U32), {0}};
#undef RECORD

#define RECORD kiln_slice
static const field_t slice_fields[] = {FIELD(name, TEXT),   FIELD(box, I32),     FIELD(centre, I32),
                                       FIELD(pivot_x, I32), FIELD(pivot_y, I32), {0}};
#undef RECORD

#define RECORD kiln_page_record
static const field_t page_fields[] = {FIELD(texture, U16),
                                      FIELD(tile, U16),
                                      FIELD(palette, U16),
                                      FIELD(rows, U16),
                                      FIELD(alpha, U16),
                                      FIELD(flags, U16),
                                      {0}};
#undef RECORD

#define RECORD kiln_piece
static const field_t piece_fields[] = {FIELD(x, U16),      FIELD(y, U16),     FIELD(width, U16),
                                       FIELD(height, U16), FIELD(u, U16),     FIELD(v, U16),
                                       FIELD(page, U16),   FIELD(flips, U16), {0}};
#undef RECORD

#define RECORD kiln_picture
static const field_t picture_fields[] = {
    FIELD(first, U16), FIELD(count, U16), FIELD(width, U16), FIELD(height, U16),
    FIELD(x, I16),     FIELD(y, I16),     FIELD(flags, U16), {0}};
#undef RECORD

static const field_t text_item[] = {{NULL, 0, sizeof(kiln_text), FIELD_TEXT}};
static const field_t tile_item[] = {{NULL, 0, sizeof(uint16_t), FIELD_U16}};

static const struct {
    const char *name;
    size_t size;
    const field_t *fields; /* end in one with no name; or else only one, for a plain value */
} tables[] = {
    [KILN_ART_TEXTURES] = {"textures", sizeof(kiln_text), text_item},
    [KILN_ART_STRATA] = {"strata", sizeof(kiln_stratum), stratum_fields},
    [KILN_ART_DECALS] = {"decals", sizeof(kiln_decal), decal_fields},
    [KILN_ART_ANIMATIONS] = {"animations", sizeof(kiln_animation), animation_fields},
    [KILN_ART_FRAMES] = {"frames", sizeof(kiln_frame), frame_fields},
    [KILN_ART_SLICES] = {"slices", sizeof(kiln_slice), slice_fields},
    [KILN_ART_PAGES] = {"pages", sizeof(kiln_page_record), page_fields},
    [KILN_ART_PIECES] = {"pieces", sizeof(kiln_piece), piece_fields},
    [KILN_ART_PICTURES] = {"pictures", sizeof(kiln_picture), picture_fields},
    [KILN_ART_TILES] = {"tiles", sizeof(uint16_t), tile_item},
};

static int64_t number_at(const uint8_t *at, field_kind_t kind) {
    if (kind == FIELD_U16 || kind == FIELD_I16) {
        uint16_t half = 0;
        memcpy(&half, at, sizeof half);
        return kind == FIELD_I16 ? (int16_t)half : half;
    }
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    return kind == FIELD_I32 ? (int64_t)(int32_t)word : (int64_t)word;
}

static void put_field(json_writer_t *json, const kiln_art *art, const field_t *field,
                      const uint8_t *record) {
    const uint8_t *at = record + field->offset;
    if (field->kind == FIELD_TEXT) {
        json_put_string(json, field->name, art->strings + number_at(at, FIELD_U32));
    } else if (field->size <= sizeof(uint32_t)) {
        json_put_integer(json, field->name, number_at(at, field->kind));
    } else {
        json_begin_array(json, field->name, JSON_FLAT);
        for (size_t i = 0; i < field->size; i += sizeof(uint32_t)) {
            json_put_integer(json, NULL, number_at(at + i, field->kind));
        }
        json_end_array(json);
    }
}

static void put_fields(json_writer_t *json, const kiln_art *art, const field_t *fields,
                       const uint8_t *record) {
    for (const field_t *field = fields; field->name != NULL; field++) {
        put_field(json, art, field, record);
    }
}

static void write_json(const dump_t *dump, const kiln_art *art) {
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "art");
    json_put_integer(&json, "version", art->info->header.version);
    json_put_string(&json, "byte_order", dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_put_integer(&json, "size", art->info->header.size);
    put_fields(&json, art, record_fields, dump->file.data);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const field_t *fields = tables[i].fields;
        const uint8_t *record = dump->file.data + art->info->tables[i].offset;
        json_begin_array(&json, tables[i].name, fields->name != NULL ? JSON_LINES : JSON_FLAT);
        for (uint32_t j = 0; j < art->info->tables[i].count; j++, record += tables[i].size) {
            if (fields->name == NULL) {
                put_field(&json, art, fields, record);
                continue;
            }
            json_begin_object(&json, NULL, JSON_FLAT);
            put_fields(&json, art, fields, record);
            json_end_object(&json);
        }
        json_end_array(&json);
    }
    json_end_object(&json);
}

static void write_summary(const dump_t *dump, const kiln_art *art) {
    const kiln_art_record *info = art->info;
    buffer_format(dump->out, "%s, %s-endian, %" PRIu32 " bytes\n",
                  info->first_id != 0 ? "a set of sprites" : "a level's art",
                  dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little", info->header.size);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        buffer_format(dump->out, "%10" PRIu32 " %-10s %10zu bytes\n", info->tables[i].count,
                      tables[i].name, info->tables[i].count * tables[i].size);
    }
    for (uint32_t i = 0; i < art->texture_count; i++) {
        buffer_add_text(dump->out, "texture ");
        escape_for_terminal(dump->out, art->strings + art->texture_names[i]);
        buffer_add_u8(dump->out, '\n');
    }
    for (uint32_t i = 0; i < art->animation_count && info->first_id != 0; i++) {
        const kiln_animation *animation = &art->animations[i];
        const kiln_frame *first = &art->frames[animation->frames.first];
        const kiln_picture *picture = &art->pictures[first->picture];
        buffer_format(dump->out, "animation %" PRIu32 ", ", info->first_id + i);
        escape_for_terminal(dump->out, art->strings + animation->name);
        buffer_format(dump->out, ": %" PRIu32 " frame%s from %ux%u, %" PRIu32 " ms\n",
                      animation->frames.count, animation->frames.count != 1 ? "s" : "",
                      picture->width, picture->height, first[animation->frames.count - 1].end_ms);
    }
}

static void run(job_t *job, const dump_t *dump) {
    kiln_art art;
    if (kiln_file_check(job, dump->path, kiln_art_open(&art, dump->file.data, dump->file.size))) {
        (dump->settings->json ? write_json : write_summary)(dump, &art);
    }
}

const dumper_t art_dumper = {.noun = "an art file", .kind = KILN_KIND_ART, .run = run};
