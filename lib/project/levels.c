/* Reads, names and compiles the project's levels. */
#include "base/output.h"
#include "base/parallel.h"
#include "base/path.h"
#include "level/batch.h"
#include "project/names.h"
#include "project/project.h"

/* A file of levels, and which of the project's they became. */
typedef struct reading {
    const source_t *source;
    level_list_t levels;
    size_t first, count;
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

static void read_file(job_t *part, size_t index, void *context) {
    const reader_t *reader = context;
    reading_t *reading = &reader->readings.items[reader->first + index];
    level_read(part, reading->source->path, &reader->project->level_options, &reading->levels);
    arena_adopt(&part->results, &part->arena);
}

static void add_level(project_t *project, level_t *model, const char *source_name,
                      const char *path) {
    const file_settings_t settings = rules_for(&project->rules, source_name);
    rules_note_use(&project->rules, source_name, USE_LEVEL);
    if (settings.use != USE_NOTHING) {
        *LIST_PUSH(&project->job->arena, &project->levels) = (project_level_t){
            .name = path, .source_name = source_name, .model = model, .settings = settings};
    }
}

static const char *without_extension(arena_t *arena, const char *name) {
    return path_with_extension(arena, name, "");
}

/* Until they are shortened, levels are named by their whole paths. */
static void add_levels(reader_t *reader, reading_t *reading) {
    project_t *project = reader->project;
    arena_t *arena = &project->job->arena;
    const source_t *source = reading->source;
    reading->first = project->levels.count;
    for (size_t i = 0; i < reading->levels.count; i++) {
        level_t *model = &reading->levels.items[i];
        if (source->is_world) {
            const char *real = os_real_path(arena, model->place.file);
            const source_t *map = project_source_at(project, real);
            const char *name = map != NULL ? map->name : project_name_of(project, real);
            const size_t count = reader->maps_taken.count;
            if (map_add(arena, &reader->maps_taken, real, count) == count) {
                add_level(project, model, name, without_extension(arena, name));
            }
            continue;
        }
        const char *own =
            level_output_name(arena, source->path, &project->level_options, &reading->levels, i);
        const char *folder = reading->levels.count > 1 ? without_extension(arena, source->name)
                                                       : path_folder(arena, source->name);
        add_level(project, model, source->name, path_tidy(arena, path_join(arena, folder, own)));
    }
    reading->count = project->levels.count - reading->first;
    rules_note_use(&project->rules, source->name, USE_LEVEL);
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

static void compile_file(job_t *part, size_t index, void *context) {
    const reader_t *reader = context;
    const project_t *project = reader->project;
    const reading_t *reading = &reader->readings.items[index];
    for (size_t i = reading->first; i < reading->first + reading->count; i++) {
        project_level_t *level = &project->levels.items[i];
        level_options_t options = project->level_options;
        options.light_colours = level->settings.light_colours;
        if (project->schema_editor != NULL &&
            !text_equal(project->schema_editor, level->model->editor)) {
            options.schema = NULL;
        }
        level_compile(part, level->model, &options, &level->file);
    }
    arena_adopt(&part->results, &part->arena);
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
    return parallel_jobs(job, reader.readings.count, compile_file, &reader);
}
