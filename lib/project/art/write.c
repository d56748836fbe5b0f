/* The one writer of formats/kiln_format_art.h. */
#include <stdlib.h>
#include <string.h>

#include "base/kiln_file.h"
#include "project/art/gallery.h"
#include "project/tables.h"

/* What was last written of a motif. */
typedef struct note {
    size_t album; /* from 1 */
    uint32_t first_piece;
} note_t;

typedef struct writer {
    gallery_t *gallery;
    const art_texture_list_t *textures;
    note_t *motif_notes;
    size_t number; /* of the album, from 1 */
    album_t *album;
    string_table_t strings;
    LIST(const part_t *) parts;
    LIST(kiln_text) texture_names;
    LIST(kiln_page_record) pages;
    kiln_piece *pieces;
    kiln_picture *pictures;
} writer_t;

static const stamp_t *stamp_of(const writer_t *writer, const part_t *part) {
    return &writer->gallery->stamps.items[part->stamp];
}

static void add_parts(writer_t *writer, kiln_range parts) {
    gallery_t *gallery = writer->gallery;
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        const part_t *part = &gallery->parts.items[i];
        *LIST_PUSH(&gallery->scratch, &writer->parts) = part;
    }
}

static void add_pictures(writer_t *writer) {
    gallery_t *gallery = writer->gallery;
    const scenery_t *scenery = &writer->album->scenery;
    writer->pictures = ARENA_NEW(&gallery->scratch, kiln_picture, scenery->looks.count);
    for (size_t i = 0; i < scenery->looks.count; i++) {
        const uint32_t index = gallery->look_motifs[writer->number - 1][i];
        kiln_picture *picture = &writer->pictures[i];
        *picture = scenery->looks.items[i].picture;
        if (index == NO_MOTIF) {
            continue;
        }
        const motif_t *motif = &gallery->motifs.items[index];
        note_t *note = &writer->motif_notes[index];
        if (note->album != writer->number) {
            *note = (note_t){writer->number, (uint32_t)writer->parts.count};
            add_parts(writer, motif->parts);
        }
        picture->first = motif->parts.count != 0 ? (uint16_t)note->first_piece : 0;
        picture->count = (uint16_t)motif->parts.count;
        picture->flags |= motif->is_opaque ? KILN_PICTURE_OPAQUE : 0;
    }
}

typedef struct piece_key {
    uint32_t texture;
    uint32_t piece;
    uint64_t page; /* tile, palette and alpha */
} piece_key_t;

static int compare_pieces(const void *a, const void *b) {
    const piece_key_t *first = a;
    const piece_key_t *second = b;
    if (first->texture != second->texture) {
        return first->texture < second->texture ? -1 : 1;
    }
    if (first->page != second->page) {
        return first->page < second->page ? -1 : 1;
    }
    return first->piece < second->piece ? -1 : 1;
}

static void add_page(writer_t *writer, const part_t *part) {
    gallery_t *gallery = writer->gallery;
    const stamp_t *stamp = stamp_of(writer, part);
    index_list_t *textures = &writer->album->textures;
    if (textures->count == 0 || textures->items[textures->count - 1] != stamp->texture) {
        *LIST_PUSH(&gallery->job->arena, textures) = stamp->texture;
        const kiln_text name =
            string_table_add(&writer->strings, writer->textures->items[stamp->texture].name);
        *LIST_PUSH(&gallery->scratch, &writer->texture_names) = name;
    }
    const page_t *page = gallery->books.items[stamp->texture].pages.items[stamp->tile];
    *LIST_PUSH(&gallery->scratch, &writer->pages) =
        (kiln_page_record){.texture = (uint16_t)(textures->count - 1),
                           .tile = (uint16_t)stamp->tile,
                           .palette = (uint16_t)stamp->palette,
                           .rows = (uint16_t)page->size.height,
                           .alpha = part->alpha};
}

static void add_pieces(writer_t *writer) {
    arena_t *scratch = &writer->gallery->scratch;
    const size_t count = writer->parts.count;
    piece_key_t *keys = ARENA_NEW(scratch, piece_key_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const part_t *part = writer->parts.items[i];
        const stamp_t *stamp = stamp_of(writer, part);
        keys[i] = (piece_key_t){stamp->texture, i,
                                (uint64_t)stamp->tile << 32 | (255U - part->alpha) << 16 |
                                    stamp->palette};
    }
    qsort(keys, count, sizeof *keys, compare_pieces);
    writer->pieces = ARENA_NEW(scratch, kiln_piece, count);
    for (size_t i = 0; i < count; i++) {
        const part_t *part = writer->parts.items[keys[i].piece];
        const stamp_t *stamp = stamp_of(writer, part);
        if (i == 0 || keys[i].texture != keys[i - 1].texture || keys[i].page != keys[i - 1].page) {
            add_page(writer, part);
        }
        writer->pages.items[writer->pages.count - 1].flags |= (uint16_t)stamp->flags;
        writer->pieces[keys[i].piece] = (kiln_piece){part->x,
                                                     part->y,
                                                     part->width,
                                                     part->height,
                                                     (uint16_t)stamp->u,
                                                     (uint16_t)stamp->v,
                                                     (uint16_t)(writer->pages.count - 1),
                                                     part->flips};
    }
}

static bool check_count(const writer_t *writer, size_t count, const char *what) {
    return count <= KILN_ART_MAX_ITEMS ||
           job_error(writer->gallery->job, writer->album->place,
                     "its art has %zu %s, over the limit of %u; %s", count, what,
                     KILN_ART_MAX_ITEMS,
                     writer->album->level != NULL ? "divide the level, or use --scale"
                                                  : "divide the sprites into sets");
}

#define ADD_LIST(file, list) file_add_table(file, (list).items, (list).count, sizeof *(list).items)

static bool write_file(writer_t *writer) {
    gallery_t *gallery = writer->gallery;
    album_t *album = writer->album;
    const scenery_t *scenery = &album->scenery;
    kiln_animation *animations = arena_copy(&gallery->scratch, scenery->animations.items,
                                            scenery->animations.count * sizeof *animations);
    for (size_t i = 0; i < album->animation_names.count; i++) {
        animations[i].name = string_table_add(&writer->strings, album->animation_names.items[i]);
    }
    kiln_slice *slices = ARENA_NEW(&gallery->scratch, kiln_slice, album->slices.count);
    for (size_t i = 0; i < album->slices.count; i++) {
        slices[i] = album->slices.items[i].record;
        slices[i].name = string_table_add(&writer->strings, album->slices.items[i].name);
    }
    kiln_art_record record = scenery->record;
    kiln_table *tables = record.tables;
    buffer_t file = {.arena = &gallery->scratch};
    buffer_extend(&file, sizeof record);
    tables[KILN_ART_TEXTURES] = ADD_LIST(&file, writer->texture_names);
    tables[KILN_ART_STRATA] = ADD_LIST(&file, scenery->strata);
    tables[KILN_ART_DECALS] = ADD_LIST(&file, scenery->decals);
    tables[KILN_ART_ANIMATIONS] =
        file_add_table(&file, animations, scenery->animations.count, sizeof *animations);
    tables[KILN_ART_FRAMES] = ADD_LIST(&file, scenery->frames);
    tables[KILN_ART_SLICES] = file_add_table(&file, slices, album->slices.count, sizeof *slices);
    tables[KILN_ART_PAGES] = ADD_LIST(&file, writer->pages);
    tables[KILN_ART_PIECES] =
        file_add_table(&file, writer->pieces, writer->parts.count, sizeof(kiln_piece));
    tables[KILN_ART_PICTURES] =
        file_add_table(&file, writer->pictures, scenery->looks.count, sizeof(kiln_picture));
    tables[KILN_ART_TILES] = ADD_LIST(&file, scenery->tiles);
    tables[KILN_ART_STRINGS] =
        file_add_table(&file, writer->strings.bytes.data, writer->strings.bytes.size, 1);
    memcpy(file.data, &record, sizeof record);
    const kiln_file_layout_t layout = {KILN_KIND_ART, KILN_ART_VERSION,
                                       tables[KILN_ART_PAGES].offset,
                                       tables[KILN_ART_STRINGS].offset};
    if (!kiln_file_seal(gallery->job, album->place, &file, layout, gallery->request->target)) {
        return false;
    }
    album->file = (bytes_t){arena_copy(&gallery->job->arena, file.data, file.size), file.size};
    album->page_count = (uint32_t)writer->pages.count;
    return true;
}

static bool write_album(writer_t *writer) {
    album_t *album = writer->album;
    album->textures = (index_list_t){0};
    string_table_add(&writer->strings, "");
    add_pictures(writer);
    if (!check_count(writer, album->scenery.looks.count, "pictures") ||
        !check_count(writer, album->scenery.animations.count, "animations") ||
        !check_count(writer, writer->parts.count, "pieces")) {
        return false;
    }
    add_pieces(writer);
    return write_file(writer);
}

bool gallery_write(gallery_t *gallery, const art_texture_list_t *textures) {
    arena_t *scratch = &gallery->scratch;
    const writer_t start = {.gallery = gallery,
                            .textures = textures,
                            .motif_notes = ARENA_NEW(scratch, note_t, gallery->motifs.count),
                            .strings.bytes.arena = scratch};
    bool succeeded = true;
    for (size_t i = 0; i < gallery->request->album_count; i++) {
        const arena_mark_t mark = arena_mark(scratch);
        writer_t writer = start;
        writer.number = i + 1;
        writer.album = gallery->request->albums[i];
        succeeded = write_album(&writer) && succeeded;
        arena_release(scratch, mark);
    }
    return succeeded;
}
