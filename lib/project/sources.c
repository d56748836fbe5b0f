/* From the operands to the project's files: where its names start, and what each file is. */
#include <stdlib.h>
#include <string.h>

#include "base/kiln_file.h"
#include "base/own_file.h"
#include "base/path.h"
#include "kiln_format_catalogue.h"
#include "kiln_pack.h"
#include "level/file_kind.h"
#include "pack/embed.h"
#include "pack/gather.h"
#include "project/names.h"
#include "project/project.h"
#include "project/rule_keys.h"
#include "terrain/terrain.h"

bool project_is_settings_file(const char *path) {
    return text_equal_any_case(path_name(path), SETTINGS_NAME);
}

/* NULL if there is none. Letter case never counts, so a project builds alike on every disk. */
static const char *settings_file_in(arena_t *arena, const char *folder) {
    const char *path = path_join(arena, folder, SETTINGS_NAME);
    text_list_t names = {0};
    if (os_file_info(path).kind == OS_MISSING) {
        (void)os_list_folder(arena, folder, &names); /* the walk reports a failure */
    }
    for (size_t i = 0; i < names.count; i++) {
        if (project_is_settings_file(names.items[i])) {
            path = path_join(arena, folder, names.items[i]);
        }
    }
    return os_file_info(path).kind == OS_FILE ? path : NULL;
}

static const char *name_from_folder(const project_t *project, arena_t *arena,
                                    const char *real_path) {
    const char *name = path_within(project->real_folder, real_path);
    for (const char *folder = project->real_folder; name == NULL;) {
        const char *parent = path_folder(arena, folder);
        name = text_equal(parent, folder) ? path_name(real_path) : path_within(parent, real_path);
        folder = parent;
    }
    return name;
}

source_t *project_source_at(const project_t *project, const char *real_path) {
    size_t index = 0;
    return map_find(&project->source_indices, real_path, &index) ? &project->sources.items[index]
                                                                 : NULL;
}

const char *project_name_of(const project_t *project, arena_t *arena, const char *real_path) {
    const source_t *source = project_source_at(project, real_path);
    return source != NULL ? source->name : name_from_folder(project, arena, real_path);
}

static bool is_litter(const char *name) {
    static const char *const endings[] = {"~", ".bak", ".orig", ".swp", ".tmp", ".autosave"};
    static const char *const names[] = {"Thumbs.db", "desktop.ini", "__MACOSX"};
    const size_t length = strlen(name);
    bool is_it = length > 1 && name[0] == '#' && name[length - 1] == '#';
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t ending = strlen(endings[i]);
        is_it =
            is_it || (length > ending && text_equal_any_case(name + length - ending, endings[i]));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        is_it = is_it || text_equal_any_case(name, names[i]);
    }
    return is_it;
}

static bool is_built_pack(arena_t *arena, bytes_t file) {
    kiln_pack pack;
    bytes_t native;
    return kiln_file_to_host(arena, file, &native) == KILN_OK &&
           kiln_pack_open(&pack, native.data, native.size) == KILN_OK &&
           kiln_pack_find(&pack, KILN_CATALOGUE_NAME) != NULL;
}

static bool is_depfile_of_a_pack(arena_t *arena, const char *text) {
    const char *end = strstr(text, ": \\\n");
    const char *target = end != NULL ? arena_copy(arena, text, (size_t)(end - text)) : "\n";
    return strchr(target, '\n') == NULL &&
           (path_has_extension(target, ".pak") || embed_is_source(target));
}

/* Of this command or of one for another target. It is not read as an input, since an input may not
 * be written over. */
static bool is_earlier_output(const project_t *project, const char *path) {
    static const char *const extensions[] = {".pak", ".h", ".c", ".s", ".d"};
    const char *depfile = project->options.depfile;
    bool may_be = text_equal(path_name(path), path_name(project->output)) ||
                  (depfile != NULL && text_equal(path_name(path), path_name(depfile)));
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        may_be = may_be || path_has_extension(path, extensions[i]);
    }
    arena_t *arena = &project->job->arena;
    const arena_mark_t mark = arena_mark(arena);
    bytes_t file;
    const bool is_it = may_be && os_read_file(arena, path, KILN_FILE_MOST_BYTES, &file) == OS_OK &&
                       (own_file_is_pack_code(file) || is_built_pack(arena, file) ||
                        is_depfile_of_a_pack(arena, (const char *)file.data));
    arena_release(arena, mark);
    return is_it;
}

static void leave_out(project_t *project, const char *path, const char *name, const char *why) {
    job_note(project->job, IN_FILE(path), "left out, as %s", why);
    rules_note_use(&project->rules, name, USE_NOTHING);
}

static bool walk(project_t *project, const char *path, const char *name, uint32_t depth);

static bool walk_folder(project_t *project, const char *path, const char *name, uint32_t depth) {
    job_t *job = project->job;
    text_list_t children;
    if (!pack_list_folder(job, path, depth, &children)) {
        return false;
    }
    for (size_t i = 0; i < children.count; i++) {
        const char *child = children.items[i];
        const char *child_path = path_join(&job->arena, path, child);
        const char *child_name = *name != '\0' ? path_join(&job->arena, name, child) : child;
        if (*child == '.') {
            leave_out(project, child_path, child_name, "it is hidden");
        } else if (is_litter(child)) {
            leave_out(project, child_path, child_name, "it is a backup or the system's");
        } else if (!project_is_settings_file(child) &&
                   !walk(project, child_path, child_name, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool walk(project_t *project, const char *path, const char *name, uint32_t depth) {
    const file_settings_t settings = rules_for(&project->rules, name);
    const os_file_kind_t kind = os_file_info(path).kind;
    if (kind == OS_FOLDER) {
        return walk_folder(project, path, name, depth);
    }
    if (settings.use == USE_NOTHING) {
        leave_out(project, path, name, "kiln.json says");
    } else if (kind == OS_STREAM) {
        return job_error(project->job, IN_FILE(path), "it is not an ordinary file; move it away");
    } else if (depth != 0 && is_earlier_output(project, path)) {
        leave_out(project, path, name, "Kiln wrote it");
    } else {
        *LIST_PUSH(&project->job->arena, &project->sources) =
            (source_t){.path = path, .name = name, .settings = settings};
    }
    return true;
}

static int compare_sources(const void *a, const void *b) {
    const source_t *first = a;
    const source_t *second = b;
    const int order = names_compare(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

static void sort_and_index(project_t *project) {
    job_t *job = project->job;
    source_t *sources = project->sources.items;
    if (project->sources.count > 1) {
        qsort(sources, project->sources.count, sizeof *sources, compare_sources);
    }
    size_t kept = 0;
    for (size_t i = 0; i < project->sources.count; i++) {
        const char *real = os_real_path(&job->arena, sources[i].path);
        const bool is_new = map_add(&job->arena, &project->source_indices, real, kept) == kept;
        if (!pack_name_is_valid(sources[i].name)) {
            job_error(job, IN_FILE(sources[i].path),
                      "'%s' cannot be a name in a pack, which has no backslash; rename the file",
                      sources[i].name);
        } else if (kept == 0 || !text_equal(sources[kept - 1].name, sources[i].name)) {
            sources[kept++] = sources[i];
        } else if (is_new) {
            job_error(job, IN_FILE(sources[i].path), "it and '%s' would both be named '%s'",
                      sources[kept - 1].path, sources[i].name);
        }
    }
    project->sources.count = job_ok(job) ? kept : 0;
}

static file_use_t use_asked_for(const file_settings_t *settings) {
    if (settings->use != USE_AUTOMATIC) {
        return settings->use;
    }
    if (settings->terrain != NULL || settings->texture != NULL) {
        return settings->terrain != NULL ? USE_TERRAIN : USE_TEXTURE;
    }
    const bool is_sprite =
        settings->sprite != NULL || settings->grid.width != 0 || settings->animations.count != 0;
    return is_sprite ? USE_SPRITE : USE_AUTOMATIC;
}

static bool is_picture_source(const source_t *source) {
    return picture_has_extension(source->path) ||
           (terrain_is_named_raw(source->path) && use_asked_for(&source->settings) == USE_TERRAIN);
}

static void tell_use(project_t *project, source_t *source) {
    job_t *job = project->job;
    const bool is_picture = is_picture_source(source);
    source->use = is_picture ? use_asked_for(&source->settings) : source->settings.use;
    if (source->use != USE_FILE && (is_picture || source->use != USE_AUTOMATIC)) {
        source->is_world = path_has_extension(source->path, ".world");
        return;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    if (!job_read(job, source->path, NOWHERE, KILN_FILE_MOST_BYTES, &source->contents)) {
        source->use = USE_NOTHING;
        return;
    }
    const level_file_kind_t kind = source->use == USE_FILE
                                       ? LEVEL_FILE_OTHER
                                       : level_file_kind(source->path, source->contents);
    source->use = USE_FILE;
    if (kind != LEVEL_FILE_OTHER) {
        arena_release(&job->arena, mark);
        source->contents = (bytes_t){0};
        source->use = kind == LEVEL_FILE_PART ? USE_NOTHING : USE_LEVEL;
        source->is_world = kind == LEVEL_FILE_WORLD;
    }
    if (kind == LEVEL_FILE_PART) {
        leave_out(project, source->path, source->name, "only the editor and its levels read it");
    }
}

/* Pictures aside, which may shrink. */
static bool check_total_size(project_t *project) {
    pack_file_list_t files = {0};
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        if (source->settings.use == USE_FILE || !is_picture_source(source)) {
            LIST_PUSH(&project->job->arena, &files)->path = source->path;
        }
    }
    return pack_check_total_size(project->job, &files);
}

static const char *folder_of(arena_t *arena, const char *path) {
    return os_real_path(arena,
                        os_file_info(path).kind == OS_FOLDER ? path : path_folder(arena, path));
}

static const char *common_folder(arena_t *arena, const text_list_t *paths) {
    const char *common = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const char *folder = folder_of(arena, paths->items[i]);
        common = i == 0 ? folder : common;
        while (!text_equal(common, folder) && path_within(common, folder) == NULL &&
               !text_equal(common, path_folder(arena, common))) {
            common = path_folder(arena, common);
        }
    }
    return common;
}

/* A folder that has a kiln.json stands for it, and a Tiled project for its folder. */
static bool sort_operands(project_t *project, const text_list_t *operands, text_list_t *paths) {
    job_t *job = project->job;
    const char *settings = NULL;
    for (size_t i = 0; i < operands->count; i++) {
        const char *path = path_tidy(&job->arena, operands->items[i]);
        if (text_equal(path, "-")) {
            return job_usage_error(job, "standard input has no name or folder, which a project's "
                                        "files need; name the file");
        }
        if (path_has_extension(path, ".tiled-project") && os_file_info(path).kind == OS_FILE) {
            path = path_folder(&job->arena, path);
        }
        const char *inner = settings_file_in(&job->arena, path);
        path = inner != NULL ? inner : path;
        if (!project_is_settings_file(path)) {
            *LIST_PUSH(&job->arena, paths) = path;
        } else if (settings != NULL) {
            return job_error(job, IN_FILE(path), "a project has one kiln.json, and '%s' is another",
                             settings);
        } else {
            settings = path;
        }
    }
    if (settings == NULL) {
        project->real_folder = common_folder(&job->arena, paths);
        return true;
    }
    rules_t *rules = &project->rules;
    if (!rules_read(job, settings, json_read(job, settings, NOWHERE), &project->options, rules)) {
        return false;
    }
    project->real_folder = os_real_path(&job->arena, rules->folder);
    for (const json_t *item = rule_first_item(rules->inputs); item != NULL;
         item = rule_next_item(rules->inputs, item)) {
        const char *path = rules_path(job, rules, item);
        if (os_file_info(path).kind == OS_MISSING) {
            job_look_for(job, path);
            json_error(job, item, "there is no file or folder '%s'", path);
        }
        *LIST_PUSH(&job->arena, paths) = path;
    }
    if (rules->inputs == NULL) {
        *LIST_PUSH(&job->arena, paths) = rules->folder;
    }
    return job_ok(job);
}

static const char *name_of_operand(const project_t *project, const char *path) {
    arena_t *arena = &project->job->arena;
    const char *folder = folder_of(arena, path);
    if (os_file_info(path).kind != OS_FOLDER) {
        return name_from_folder(project, arena, path_join(arena, folder, path_name(path)));
    }
    const bool holds_project = text_equal(folder, project->real_folder) ||
                               path_within(folder, project->real_folder) != NULL;
    return holds_project ? "" : name_from_folder(project, arena, folder);
}

/* The game's code, which is read for its entities, is no asset. */
static void leave_out_entities(project_t *project) {
    arena_t *arena = &project->job->arena;
    const text_list_t *entities = &project->options.entities;
    for (size_t i = 0; i < entities->count; i++) {
        const char *real = os_real_path(arena, entities->items[i]);
        const source_t *named = project_source_at(project, real);
        for (size_t j = 0; j < project->sources.count; j++) {
            source_t *source = &project->sources.items[j];
            if (source->use == USE_FILE && source->settings.use == USE_AUTOMATIC &&
                (source == named ||
                 ((path_has_extension(source->path, ".c") ||
                   path_has_extension(source->path, ".h")) &&
                  path_within(real, os_real_path(arena, source->path)) != NULL))) {
                source->use = USE_NOTHING;
                leave_out(project, source->path, source->name, "it declares entities");
            }
        }
    }
}

bool project_find_sources(project_t *project, const text_list_t *operands) {
    job_t *job = project->job;
    const char *here = operands->count == 0 ? settings_file_in(&job->arena, ".") : NULL;
    if (operands->count == 0 && here == NULL) {
        return job_usage_error(job, "no input; name the project's folder, or put a " SETTINGS_NAME
                                    " here");
    }
    text_list_t paths = {0};
    if (!sort_operands(project, operands->count != 0 ? operands : &(text_list_t){&here, 1, 1},
                       &paths)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        walk(project, paths.items[i], name_of_operand(project, paths.items[i]), 0);
    }
    sort_and_index(project);
    if (!check_total_size(project)) {
        return false;
    }
    for (size_t i = 0; i < project->sources.count; i++) {
        tell_use(project, &project->sources.items[i]);
    }
    leave_out_entities(project);
    return job_ok(job);
}
