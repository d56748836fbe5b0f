#include "kiln_bundle.h"

#include "kiln_loading.h"

struct kiln_named_file {
    const char *name;
    kiln_file file;
    const kiln_texture *texture; /* if it is one of the art's */
};

/* A bundle's memory holds these four tables, and then its entries. */
typedef struct plan {
    const kiln_need *needs;
    uint32_t need_count;
    uint64_t textures_at, sprite_sets_at, pages_at, entries_at, size;
} plan;

static plan plan_of(const kiln_catalogue *catalogue, uint32_t id) {
    const kiln_bundle_record *record = &catalogue->bundles[id];
    plan made = {.needs = kiln_catalogue_needs(catalogue, record),
                 .need_count = record->needs.count};
    uint64_t textures = 0;
    uint64_t sprite_sets = 0;
    uint64_t pages = 0;
    uint64_t kept = 0;
    uint64_t most = 0;
    for (const kiln_need *need = made.needs; need < made.needs + made.need_count; need++) {
        const char *name = kiln_catalogue_text(catalogue, need->name);
        const kiln_demand demand =
            kiln_entry_demand(catalogue, kiln_pack_find(&catalogue->pack, name));
        textures += need->role == KILN_NEED_TEXTURE;
        sprite_sets += need->role == KILN_NEED_SPRITES;
        pages += need->page_count;
        kept += demand.kept;
        most = kept + demand.passing > most ? kept + demand.passing : most;
    }
    /* One byte more, so that a size of 0 always means that there is no such bundle. */
    made.textures_at = kiln_aligned((uint64_t)made.need_count * sizeof(struct kiln_named_file) + 1);
    made.sprite_sets_at = made.textures_at + kiln_aligned(textures * sizeof(kiln_texture));
    made.pages_at = made.sprite_sets_at + kiln_aligned(sprite_sets * sizeof(kiln_art));
    made.entries_at = made.pages_at + kiln_aligned(pages * sizeof(kiln_page));
    made.size = made.entries_at + most;
    return made;
}

size_t kiln_bundle_bytes(const kiln_catalogue *catalogue, uint32_t id) {
    return id < catalogue->bundle_count ? kiln_size_of(plan_of(catalogue, id).size) : 0;
}

static const struct kiln_named_file *find_file(const kiln_bundle *bundle, const char *name) {
    for (uint32_t i = 0; i < bundle->file_count; i++) {
        if (kiln_same_text(bundle->files[i].name, name)) {
            return &bundle->files[i];
        }
    }
    return NULL;
}

kiln_file kiln_bundle_file(const kiln_bundle *bundle, const char *name) {
    const struct kiln_named_file *found = find_file(bundle, name);
    return found != NULL ? found->file : (kiln_file){NULL, 0};
}

static const kiln_texture *find_texture(void *bundle, const char *name) {
    const struct kiln_named_file *found = find_file(bundle, name);
    return found != NULL ? found->texture : NULL;
}

static kiln_status load_entries(kiln_bundle *bundle, const kiln_catalogue *catalogue,
                                const plan *planned, uint8_t *memory) {
    struct kiln_named_file *files = (void *)memory;
    kiln_texture *textures = (void *)(memory + planned->textures_at);
    bundle->files = files;
    bundle->textures = textures;
    size_t used = (size_t)planned->entries_at;
    kiln_status status = KILN_OK;
    for (uint32_t i = 0; i < planned->need_count && status == KILN_OK; i++) {
        struct kiln_named_file *named = &files[bundle->file_count++];
        named->name = kiln_catalogue_text(catalogue, planned->needs[i].name);
        named->texture = NULL;
        status = kiln_file_load(&named->file, catalogue, named->name, memory + used,
                                (size_t)planned->size - used);
        if (named->file.data == memory + used) {
            used += (size_t)kiln_aligned(named->file.size);
        }
        if (status == KILN_OK && planned->needs[i].role == KILN_NEED_TEXTURE) {
            kiln_texture *texture = &textures[bundle->texture_count++];
            named->texture = texture;
            status = kiln_texture_open(texture, named->file.data, named->file.size);
        }
    }
    return status;
}

static kiln_status open_art(kiln_bundle *bundle, kiln_art *art, const kiln_need *need,
                            kiln_file file) {
    const kiln_status status = kiln_art_open(art, file.data, file.size);
    if (status != KILN_OK) {
        return status;
    }
    if (art->page_count != need->page_count) {
        return KILN_CORRUPT;
    }
    kiln_page *pages = bundle->pages + bundle->page_count;
    bundle->page_count += art->page_count;
    return kiln_art_bind(art, pages, find_texture, bundle);
}

static kiln_status open_entries(kiln_bundle *bundle, const plan *planned, uint8_t *memory) {
    kiln_art *sprite_sets = (void *)(memory + planned->sprite_sets_at);
    bundle->sprite_sets = sprite_sets;
    bundle->pages = (void *)(memory + planned->pages_at);
    kiln_status status = KILN_OK;
    for (uint32_t i = 0; i < planned->need_count && status == KILN_OK; i++) {
        const kiln_need *need = &planned->needs[i];
        const kiln_file file = bundle->files[i].file;
        if (need->role == KILN_NEED_LEVEL) {
            status = kiln_level_open(&bundle->level, file.data, file.size);
        } else if (need->role == KILN_NEED_LEVEL_ART) {
            status = open_art(bundle, &bundle->art, need, file);
        } else if (need->role == KILN_NEED_SPRITES) {
            status = open_art(bundle, &sprite_sets[bundle->sprite_set_count++], need, file);
        }
    }
    return status;
}

static bool art_suits_level(const kiln_art *art, const kiln_level *level) {
    bool suits = true;
    for (uint32_t i = 0; i < art->stratum_count; i++) {
        suits &= art->strata[i].layer < level->layer_count || art->strata[i].layer == KILN_NO_INDEX;
    }
    for (uint32_t i = 0; art->info != NULL && i < art->info->tables[KILN_ART_DECALS].count; i++) {
        suits &=
            art->decals[i].entity < level->entity_count || art->decals[i].entity == KILN_NO_INDEX;
    }
    return suits;
}

kiln_status kiln_bundle_load(kiln_bundle *bundle, const kiln_catalogue *catalogue, uint32_t id,
                             void *memory, size_t size) {
    memset(bundle, 0, sizeof *bundle);
    if (id >= catalogue->bundle_count) {
        return KILN_MISSING;
    }
    const plan planned = plan_of(catalogue, id);
    if (memory == NULL || planned.size > size) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % KILN_ALIGNMENT != 0) {
        return KILN_MISALIGNED;
    }
    kiln_status status = load_entries(bundle, catalogue, &planned, memory);
    if (status == KILN_OK) {
        status = open_entries(bundle, &planned, memory);
    }
    if (status == KILN_OK && !art_suits_level(&bundle->art, &bundle->level)) {
        status = KILN_CORRUPT;
    }
    if (status != KILN_OK) {
        memset(bundle, 0, sizeof *bundle);
    }
    return status;
}
