/* What each level and each set needs, and the one writer of formats/kiln_format_catalogue.h. */
#include <string.h>

#include "base/kiln_file.h"
#include "kiln_format_catalogue.h"
#include "level/scenery/attributes.h"
#include "project/pattern.h"
#include "project/project.h"
#include "project/rule_keys.h"
#include "project/tables.h"

/* Each list has, for an item, the number from 1 of the last bundle that took it. */
typedef struct bundler {
    project_t *project;
    bundle_t *bundle;
    size_t *texture_marks, *set_marks, *entry_marks;
    index_list_t *set_entries;
} bundler_t;

static bool is_new(const bundler_t *bundler, size_t *mark) {
    const bool was_new = *mark != bundler->project->bundles.count;
    *mark = bundler->project->bundles.count;
    return was_new;
}

static void add_need(bundler_t *bundler, pack_file_t file, uint32_t role, const album_t *album) {
    *LIST_PUSH(&bundler->project->job->arena, &bundler->bundle->needs) =
        (need_t){file, role, album};
    bundler->bundle->bytes += file.contents.size;
}

static pack_file_t file_of(const project_t *project, const char *name, const char *path,
                           bytes_t contents, uint32_t compress) {
    return (pack_file_t){name, path, contents, project_method(project, compress) + 1};
}

static void add_album(bundler_t *bundler, const album_t *album, const char *name, uint32_t role,
                      uint32_t compress) {
    const project_t *project = bundler->project;
    add_need(bundler, file_of(project, name, album->place.file, album->file, compress), role,
             album);
    for (size_t i = 0; i < album->textures.count; i++) {
        const art_texture_t *texture = &project->textures.items[album->textures.items[i]];
        if (is_new(bundler, &bundler->texture_marks[album->textures.items[i]])) {
            add_need(bundler, file_of(project, texture->name, project->output, texture->file, 0),
                     KILN_NEED_TEXTURE, NULL);
        }
    }
}

static void add_entry(bundler_t *bundler, size_t index) {
    if (is_new(bundler, &bundler->entry_marks[index])) {
        add_need(bundler, bundler->project->entries.items[index].file, KILN_NEED_FILE, NULL);
    }
}

static void add_set(bundler_t *bundler, size_t index) {
    const project_set_t *set = &bundler->project->sets.items[index];
    if (!is_new(bundler, &bundler->set_marks[index])) {
        return;
    }
    if (set->album != NULL) {
        add_album(bundler, set->album,
                  text_format(&bundler->project->job->arena, "kiln/%s.sprites", set->name),
                  KILN_NEED_SPRITES, 0);
    }
    for (size_t i = 0; i < bundler->set_entries[index].count; i++) {
        add_entry(bundler, bundler->set_entries[index].items[i]);
    }
}

static void add_named_set(bundler_t *bundler, const json_t *item) {
    const project_t *project = bundler->project;
    suggestion_t suggestion = {.word = json_text(project->job, item, "")};
    size_t index = 0;
    if (map_find(&project->set_indices, suggestion.word, &index)) {
        add_set(bundler, index);
        return;
    }
    for (size_t i = 0; i < project->sets.count; i++) {
        suggestion_offer(&suggestion, project->sets.items[i].name);
    }
    if (!text_equal(suggestion.word, COMMON_SET)) {
        json_error(project->job, item, "the level '%s' needs the set '%s', but no file is in it%s",
                   bundler->bundle->name, suggestion.word,
                   suggestion_hint(&project->job->arena, &suggestion));
    }
}

static void add_matching_entries(bundler_t *bundler, const json_t *item) {
    const project_t *project = bundler->project;
    const char *pattern = json_text(project->job, item, "");
    bool has_matched = false;
    for (size_t i = 0; i < project->entries.count; i++) {
        const project_entry_t *entry = &project->entries.items[i];
        if (pattern_matches(pattern, entry->source->name) ||
            pattern_matches(pattern, entry->file.name)) {
            add_entry(bundler, i);
            has_matched = true;
        }
    }
    if (!has_matched) {
        job_warning(project->job, WARNING_UNUSED_RULE, json_place(item),
                    "the level '%s' needs '%s', which matches no plain texture, terrain or other "
                    "file",
                    bundler->bundle->name, pattern);
    }
}

static void add_level(bundler_t *bundler, const project_level_t *level) {
    project_t *project = bundler->project;
    arena_t *arena = &project->job->arena;
    const file_settings_t *settings = &level->settings;
    add_need(bundler,
             file_of(project, text_format(arena, "%s.lvl", level->name), level->model->place.file,
                     level->file, settings->compress),
             KILN_NEED_LEVEL, NULL);
    if (level->album != NULL) {
        add_album(bundler, level->album, text_format(arena, "%s.art", level->name),
                  KILN_NEED_LEVEL_ART, settings->compress);
    }
    size_t common = 0;
    if (settings->sets == NULL && map_find(&project->set_indices, COMMON_SET, &common)) {
        add_set(bundler, common);
    }
    for (const json_t *item = rule_first_item(settings->sets); item != NULL;
         item = rule_next_item(settings->sets, item)) {
        add_named_set(bundler, item);
    }
    for (size_t i = 0; i < level->sets.count; i++) {
        add_set(bundler, level->sets.items[i]);
    }
    for (const json_t *item = rule_first_item(settings->files); item != NULL;
         item = rule_next_item(settings->files, item)) {
        add_matching_entries(bundler, item);
    }
}

bool project_make_bundles(project_t *project) {
    arena_t *arena = &project->job->arena;
    bundler_t bundler = {.project = project,
                         .texture_marks = ARENA_NEW(arena, size_t, project->textures.count),
                         .set_marks = ARENA_NEW(arena, size_t, project->sets.count),
                         .entry_marks = ARENA_NEW(arena, size_t, project->entries.count),
                         .set_entries = ARENA_NEW(arena, index_list_t, project->sets.count)};
    for (uint32_t i = 0; i < project->entries.count; i++) {
        if (project->entries.items[i].set != KILN_NO_INDEX) {
            *LIST_PUSH(arena, &bundler.set_entries[project->entries.items[i].set]) = i;
        }
    }
    project->bundles.count = 0;
    for (size_t i = 0; i < project->levels.count; i++) {
        const project_level_t *level = &project->levels.items[i];
        bundler.bundle = LIST_PUSH(arena, &project->bundles);
        *bundler.bundle = (bundle_t){.name = level->name, .level = level};
        add_level(&bundler, level);
    }
    for (size_t i = 0; i < project->sets.count; i++) {
        bundler.bundle = LIST_PUSH(arena, &project->bundles);
        bundler.bundle->name = project->sets.items[i].name;
        add_set(&bundler, i);
    }
    return job_ok(project->job);
}

static int32_t world_position(const level_t *level, const char *name) {
    const double position = attribute_number(&level->attributes, name, 0);
    return position >= INT32_MIN && position <= INT32_MAX ? (int32_t)position : 0;
}

static void describe_level(const project_level_t *level, kiln_bundle_record *record) {
    record->world_x = world_position(level->model, "world_x");
    record->world_y = world_position(level->model, "world_y");
    if (level->album != NULL) {
        const kiln_box *bounds = &level->album->scenery.record.bounds;
        record->width = (uint32_t)(bounds->right - bounds->left);
        record->height = (uint32_t)(bounds->bottom - bounds->top);
    }
}

bool project_write_catalogue(const project_t *project, uint32_t ids_hash, bytes_t *file) {
    arena_t *arena = &project->job->arena;
    string_table_t strings = {.bytes.arena = arena};
    string_table_add(&strings, "");
    kiln_bundle_record *bundles = ARENA_NEW(arena, kiln_bundle_record, project->bundles.count);
    LIST(kiln_need) needs = {0};
    for (size_t i = 0; i < project->bundles.count; i++) {
        const bundle_t *bundle = &project->bundles.items[i];
        bundles[i].name = string_table_add(&strings, bundle->name);
        bundles[i].needs = (kiln_range){(uint32_t)needs.count, (uint32_t)bundle->needs.count};
        if (bundle->level != NULL) {
            describe_level(bundle->level, &bundles[i]);
        }
        for (size_t j = 0; j < bundle->needs.count; j++) {
            const need_t *need = &bundle->needs.items[j];
            const kiln_text name = string_table_add(&strings, need->file.name);
            *LIST_PUSH(arena, &needs) =
                (kiln_need){name, need->role, need->album != NULL ? need->album->page_count : 0};
        }
    }
    kiln_catalogue_record record = {.level_count = (uint32_t)project->levels.count,
                                    .ids_hash = ids_hash};
    buffer_t out = {.arena = arena};
    buffer_extend(&out, sizeof record);
    record.bundles = file_add_table(&out, bundles, project->bundles.count, sizeof *bundles);
    record.needs = file_add_table(&out, needs.items, needs.count, sizeof(kiln_need));
    record.strings = file_add_table(&out, strings.bytes.data, strings.bytes.size, 1);
    memcpy(out.data, &record, sizeof record);
    const kiln_file_layout_t layout = {KILN_KIND_CATALOGUE, KILN_CATALOGUE_VERSION,
                                       record.strings.offset, record.strings.offset};
    const bool sealed = kiln_file_seal(project->job, IN_FILE(project->output), &out, layout,
                                       project->options.target);
    *file = buffer_bytes(&out);
    return sealed;
}
