#include "kiln_sdl.h"

/* What tells one build of a pack from the next: the header holds its checksum. */
typedef struct stamp {
    kiln_header header;
    Sint64 size;
} stamp;

typedef struct contents {
    union {
        kiln_catalogue catalogue;
        kiln_bundle bundle;
        kiln_file file;
        kiln_texture texture;
    } as;
    void *block; /* of the heap, which that points into; or NULL */
} contents;

/* A game is given the address of one of these, which is also that of what it holds. */
typedef struct holder {
    contents now;
    contents coming; /* during a reload */

    struct holder *pack; /* of a bundle */
    struct holder *next; /* a pack heads the list of its bundles */
    uint32_t id, coming_id;

    const char *path; /* of a pack that was read from a file; it follows the holder */
    stamp last_tried;
} holder;

static uint8_t *take(contents *owner, size_t size) {
    uint8_t *block = size < SIZE_MAX - KILN_ALIGNMENT ? SDL_malloc(size + KILN_ALIGNMENT) : NULL;
    owner->block = block;
    return block != NULL ? block + (KILN_ALIGNMENT - (uintptr_t)block % KILN_ALIGNMENT) : NULL;
}

/* The holder if all went well, and otherwise NULL. */
static void *settle(holder *held, kiln_status status) {
    if (status != KILN_OK) {
        kiln_sdl_free(held);
        return NULL;
    }
    return held;
}

/* Notes the stamp, and gives the file if that is a new one. */
static SDL_RWops *open_if_changed(holder *pack) {
    SDL_RWops *file = SDL_RWFromFile(pack->path, "rb");
    if (file == NULL) {
        return NULL;
    }
    stamp found;
    SDL_zero(found);
    found.size = SDL_RWsize(file);
    SDL_RWread(file, &found.header, 1, sizeof found.header);
    if (found.size == pack->last_tried.size &&
        SDL_memcmp(&found.header, &pack->last_tried.header, sizeof found.header) == 0) {
        SDL_RWclose(file);
        return NULL;
    }
    pack->last_tried = found;
    return file;
}

static kiln_status read_pack(contents *pack, SDL_RWops *file) {
    const Sint64 length = SDL_RWsize(file);
    if (length < 0 || length > UINT32_MAX || SDL_RWseek(file, 0, RW_SEEK_SET) != 0) {
        return KILN_MISSING;
    }
    const size_t size = (size_t)length;
    uint8_t *bytes = take(pack, size);
    if (bytes == NULL) {
        return KILN_NO_ROOM;
    }
    if (SDL_RWread(file, bytes, 1, size) != size) {
        return KILN_TRUNCATED;
    }
    const kiln_status status = kiln_catalogue_open(&pack->as.catalogue, bytes, size);
    return status == KILN_OK ? kiln_verify(bytes, size) : status;
}

kiln_status kiln_sdl_open(kiln_catalogue **catalogue, const char *path) {
    const size_t path_bytes = SDL_strlen(path) + 1;
    holder *pack = SDL_calloc(1, sizeof *pack + path_bytes);
    kiln_status status = KILN_NO_ROOM;
    if (pack != NULL) {
        pack->path = SDL_memcpy(pack + 1, path, path_bytes);
        pack->last_tried.size = -1;
        SDL_RWops *file = open_if_changed(pack);
        status = KILN_MISSING;
        if (file != NULL) {
            status = read_pack(&pack->now, file);
            SDL_RWclose(file);
        }
    }
    *catalogue = settle(pack, status);
    return status;
}

kiln_status kiln_sdl_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size) {
    holder *held = SDL_calloc(1, sizeof *held);
    const kiln_status status =
        held != NULL ? kiln_catalogue_open(&held->now.as.catalogue, pack, size) : KILN_NO_ROOM;
    *catalogue = settle(held, status);
    return status;
}

static kiln_status load_bundle(contents *bundle, const kiln_catalogue *catalogue, uint32_t id) {
    const size_t size = kiln_bundle_bytes(catalogue, id);
    return kiln_bundle_load(&bundle->as.bundle, catalogue, id, take(bundle, size), size);
}

kiln_status kiln_sdl_load(kiln_bundle **bundle, kiln_catalogue *catalogue, uint32_t id) {
    holder *held = SDL_calloc(1, sizeof *held);
    const kiln_status status = held != NULL ? load_bundle(&held->now, catalogue, id) : KILN_NO_ROOM;
    if (status == KILN_OK) {
        held->id = id;
        held->pack = (void *)catalogue;
        held->next = held->pack->next;
        held->pack->next = held;
    }
    *bundle = settle(held, status);
    return status;
}

/* An entry is never used where it is, since a reload takes the pack away. */
static kiln_status copy_entry(contents *owner, kiln_file *file, const kiln_catalogue *catalogue,
                              const char *name) {
    const size_t size = kiln_file_bytes(catalogue, name);
    const kiln_status status =
        kiln_file_load(file, catalogue, name, size != 0 ? take(owner, size) : NULL, size);
    if (status != KILN_OK || size != 0) {
        return status;
    }
    uint8_t *copy = take(owner, file->size);
    if (copy == NULL) {
        return KILN_NO_ROOM;
    }
    file->data = SDL_memcpy(copy, file->data, file->size);
    return KILN_OK;
}

kiln_status kiln_sdl_load_file(kiln_file **file, const kiln_catalogue *catalogue,
                               const char *name) {
    holder *held = SDL_calloc(1, sizeof *held);
    const kiln_status status =
        held != NULL ? copy_entry(&held->now, &held->now.as.file, catalogue, name) : KILN_NO_ROOM;
    *file = settle(held, status);
    return status;
}

kiln_status kiln_sdl_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                  const char *name) {
    holder *held = SDL_calloc(1, sizeof *held);
    kiln_file file;
    kiln_status status =
        held != NULL ? copy_entry(&held->now, &file, catalogue, name) : KILN_NO_ROOM;
    if (status == KILN_OK) {
        status = kiln_texture_open(&held->now.as.texture, file.data, file.size);
    }
    *texture = settle(held, status);
    return status;
}

void kiln_sdl_free(void *loaded) {
    holder *held = loaded;
    if (held == NULL) {
        return;
    }
    if (held->pack != NULL) {
        kiln_sdl_forget(&held->now.as.bundle);
        holder *before = held->pack;
        while (before->next != held) {
            before = before->next;
        }
        before->next = held->next;
    }
    SDL_free(held->now.block);
    SDL_free(held);
}

/* A level and a set of sprites may have one name. */
static uint32_t same_bundle(const kiln_catalogue *old, uint32_t id, const kiln_catalogue *fresh) {
    const char *name = kiln_catalogue_text(old, old->bundles[id].name);
    for (uint32_t i = 0; i < fresh->bundle_count; i++) {
        if ((i < fresh->level_count) == (id < old->level_count) &&
            SDL_strcmp(kiln_catalogue_text(fresh, fresh->bundles[i].name), name) == 0) {
            return i;
        }
    }
    return KILN_NO_INDEX;
}

static kiln_status load_coming(holder *pack, SDL_RWops *file) {
    const kiln_catalogue *old = &pack->now.as.catalogue;
    kiln_catalogue *fresh = &pack->coming.as.catalogue;
    kiln_status status = read_pack(&pack->coming, file);
    fresh->inflate = old->inflate;
    fresh->workspace = old->workspace;
    fresh->workspace_size = old->workspace_size;
    for (holder *held = pack->next; held != NULL && status == KILN_OK; held = held->next) {
        held->coming_id = same_bundle(old, held->id, fresh);
        status = load_bundle(&held->coming, fresh, held->coming_id);
    }
    return status;
}

bool kiln_sdl_reload(kiln_catalogue *catalogue, kiln_status *status) {
    holder *pack = (void *)catalogue;
    SDL_RWops *file = pack->path != NULL ? open_if_changed(pack) : NULL;
    const kiln_status result = file != NULL ? load_coming(pack, file) : KILN_OK;
    if (status != NULL) {
        *status = result;
    }
    if (file == NULL) {
        return false;
    }
    SDL_RWclose(file);
    for (holder *held = pack; held != NULL; held = held->next) {
        if (result != KILN_OK) {
            SDL_free(held->coming.block);
        } else {
            if (held != pack) {
                kiln_sdl_forget(&held->now.as.bundle);
            }
            SDL_free(held->now.block);
            held->now = held->coming;
            held->id = held->coming_id;
        }
        held->coming.block = NULL;
    }
    return result == KILN_OK;
}
