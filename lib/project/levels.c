/* Reads, names and compiles the project's levels. */
#include "base/output.h"
#include "base/parallel.h"
#include "base/path.h"
#include "level/batch.h"
#include "level/copy.h"
#include "project/names.h"
#include "project/project.h"

/* A file of levels. */
typedef struct reading {
    const source_t *source;
    project_level_t *levels;
    size_t count;
} reading_t;

typedef struct reader {
    project_t *project;
    LIST(reading_t) readings;
    size_t first;     /* that is being read now */
    map_t maps_taken; /* by real path */
} reader_t;

/* With several, ids would mean one thing to one level and another to the next. */
static void find_own_schema(project_t *project) {
    const source_t *found = NULL;
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        if (!path_has_extension(source->path, ".tiled-project") &&
            !(path_has_extension(source->path, ".ldtk") && source->use == USE_LEVEL)) {
            continue;
        }
        if (found != NULL) {
            job_note(project->job, IN_FILE(source->path),
                     "'%s' is an editor's project too, so neither gives the entities their ids; "
                     "choose one with --entities",
                     found->path);
            return;
        }
        found = source;
    }
    if (found != NULL) {
        job_note(project->job, IN_FILE(found->path), "taken as the schema of the entities");
        *LIST_PUSH(&project->job->arena, &project->options.entities) = found->path;
        project->schema_editor = path_has_extension(found->path, ".ldtk") ? "LDtk" : "Tiled";
    }
}

/* Until they are shortened, levels are named by their whole paths. */
static project_level_t name_level(const project_t *project, arena_t *arena, const source_t *source,
                                  const level_list_t *levels, size_t index) {
    project_level_t level = {.source_name = source->name};
    if (source->is_world) {
        level.source_name =
            project_name_of(project, arena, os_real_path(arena, levels->items[index].place.file));
        level.name = path_with_extension(arena, level.source_name, "");
    } else {
        const char *folder = levels->count > 1 ? path_with_extension(arena, source->name, "")
                                               : path_folder(arena, source->name);
        const char *own =
            level_output_name(arena, source->path, &project->level_options, levels, index);
        level.name = path_tidy(arena, path_join(arena, folder, own));
    }
    level.settings = rules_for_either(&project->rules, level.source_name,
                                      source->is_world ? source->name : NULL);
    return level;
}

static void compile_level(job_t *part, const project_t *project, level_t *model,
                          project_level_t *level) {
    level_options_t options = project->level_options;
    options.light_colours = level->settings.light_colours;
    if (project->schema_editor != NULL && !text_equal(project->schema_editor, model->editor)) {
        options.schema = NULL;
    }
    const arena_mark_t mark = arena_mark(&part->arena);
    bytes_t file;
    if (level_compile(part, model, &options, &file)) {
        level->file = (bytes_t){arena_copy(&part->results, file.data, file.size), file.size};
        level->model = level_copy(&part->results, model);
    }
    arena_release(&part->arena, mark);
}

/* Only what is among the part's results outlives it. */
static void read_file(job_t *part, size_t index, void *context) {
    const reader_t *reader = context;
    const project_t *project = reader->project;
    reading_t *reading = &reader->readings.items[reader->first + index];
    level_list_t levels;
    if (!level_read(part, reading->source->path, &project->level_options, &levels)) {
        return;
    }
    reading->levels = ARENA_NEW(&part->results, project_level_t, levels.count);
    reading->count = levels.count;
    for (size_t i = 0; i < levels.count; i++) {
        reading->levels[i] = name_level(project, &part->results, reading->source, &levels, i);
        if (reading->levels[i].settings.use != USE_NOTHING) {
            compile_level(part, project, &levels.items[i], &reading->levels[i]);
        }
    }
}

/* A map that two worlds have is placed by the first. */
static void add_levels(reader_t *reader, const reading_t *reading) {
    project_t *project = reader->project;
    arena_t *arena = &project->job->arena;
    rules_note_use(&project->rules, reading->source->name, USE_LEVEL);
    for (size_t i = 0; i < reading->count; i++) {
        const project_level_t *level = &reading->levels[i];
        const size_t count = reader->maps_taken.count;
        if (reading->source->is_world) {
            rules_note_use(&project->rules, level->source_name, USE_LEVEL);
        }
        if (level->model != NULL &&
            (!reading->source->is_world ||
             map_add(arena, &reader->maps_taken, os_real_path(arena, level->model->place.file),
                     count) == count)) {
            *LIST_PUSH(arena, &project->levels) = *level;
        }
    }
}

/* Worlds come first, since they give positions to maps that the folder has too. */
static bool read_files(reader_t *reader, bool worlds) {
    project_t *project = reader->project;
    arena_t *arena = &project->job->arena;
    reader->first = reader->readings.count;
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        size_t index = 0;
        if (source->use == USE_LEVEL && source->is_world == worlds &&
            (reader->maps_taken.count == 0 ||
             !map_find(&reader->maps_taken, os_real_path(arena, source->path), &index))) {
            LIST_PUSH(arena, &reader->readings)->source = source;
        }
    }
    if (!parallel_jobs(project->job, reader->readings.count - reader->first, read_file, reader)) {
        return false;
    }
    for (size_t i = reader->first; i < reader->readings.count; i++) {
        add_levels(reader, &reader->readings.items[i]);
    }
    return true;
}

/* A map and its export differ only by their extensions, and so keep them. */
static void name_levels(project_t *project) {
    arena_t *arena = &project->job->arena;
    project_level_t *levels = project->levels.items;
    const char **names = ARENA_NEW(arena, const char *, project->levels.count);
    map_t firsts = {0};
    for (size_t i = 0; i < project->levels.count; i++) {
        names[i] = levels[i].name;
        const size_t first = map_add(arena, &firsts, levels[i].name, i);
        if (!text_equal(levels[first].source_name, levels[i].source_name)) {
            names[i] = text_format(arena, "%s%s", names[i], path_extension(levels[i].source_name));
            names[first] = text_format(arena, "%s%s", levels[first].name,
                                       path_extension(levels[first].source_name));
        }
    }
    names_shorten(arena, names, project->levels.count, false);
    map_t taken = {0};
    for (size_t i = 0; i < project->levels.count; i++) {
        const char *name = names_unique(arena, &taken, names[i], "-");
        if (!text_equal(name, path_name(levels[i].name))) {
            job_note(project->job, levels[i].model->place,
                     "named '%s', as another level is '%s' too", name, path_name(levels[i].name));
        }
        levels[i].name = name;
    }
}

bool project_read_levels(project_t *project) {
    job_t *job = project->job;
    if (project->options.entities.count == 0 && !project->rules.names_entities) {
        find_own_schema(project);
    }
    project->level_options =
        (level_options_t){.target = project->options.target, .root = project->options.root};
    reader_t reader = {.project = project};
    if (!level_prepare(job, &project->level_options, &project->options.entities) ||
        !read_files(&reader, true) || !read_files(&reader, false)) {
        return false;
    }
    name_levels(project);
    return true;
}
