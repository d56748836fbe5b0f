/* The entries that are neither levels nor art: plain textures, terrain, and files as they are. */
#include <inttypes.h>

#include "base/parallel.h"
#include "base/path.h"
#include "kiln_format_pack.h"
#include "project/names.h"
#include "project/project.h"
#include "project/rule_keys.h"
#include "texture/settings.h"
#include "texture/shrink/shrink.h"
#include "texture/two_planes.h"

typedef struct conversion_task {
    const source_t *source;
    project_tool_t tool;
    text_list_t arguments;
    const json_t *options; /* for the place of the tool's complaints; may be NULL */
    job_output_t *outputs;
    size_t output_count;
} conversion_task_t;

static void add_argument(project_t *project, conversion_task_t *task, const char *name,
                         const char *value) {
    arena_t *arena = &project->job->arena;
    *LIST_PUSH(arena, &task->arguments) =
        text_format(arena, "--%s%s%s", name, value != NULL ? "=" : "", value != NULL ? value : "");
}

/* "alpha_threshold": 64 is --alpha-threshold=64, and "mipmaps": true is --mipmaps. */
static void add_option(project_t *project, conversion_task_t *task, const json_t *member) {
    job_t *job = project->job;
    buffer_t name = {.arena = &job->arena};
    for (const char *at = json_key(member); *at != '\0'; at++) {
        buffer_add(&name, *at == '_' ? "-" : at, 1);
    }
    const char *key = buffer_text(&name);
    if (text_starts_with(key, "preview") || text_equal(key, "height")) {
        json_error(job, member, "kiln build does not take this option; run the tool itself for it");
    } else if (text_equal(key, "palette") || text_equal(key, "colour")) {
        add_argument(project, task, key, rules_path(job, &project->rules, member));
    } else if (json_kind(member) == JSON_BOOL) {
        if (json_bool(job, member, false)) {
            add_argument(project, task, key, NULL);
        }
    } else if (json_kind(member) != JSON_NULL && !text_equal(key, "$comment")) {
        buffer_t value = {.arena = &job->arena};
        for (const json_t *item = rule_first_item(member); item != NULL;
             item = rule_next_item(member, item)) {
            buffer_format(&value, "%s%s", value.size != 0 ? "," : "", json_text(job, item, ""));
        }
        add_argument(project, task, key, buffer_text(&value));
    }
}

/* NULL if texconv is to choose. */
static const texel_format_t *format_asked_for(const project_t *project, const source_t *source) {
    const uint32_t platform = target_info(project->options.target)->platform;
    const json_t *own = json_member(source->settings.texture, "format");
    const json_t *given = own != NULL ? own : source->settings.format;
    const char *name = given != NULL
                           ? json_text(project->job, given, "auto")
                           : texture_format_in_name(&project->job->arena, platform, source->name);
    return name != NULL ? format_named(platform, name) : NULL;
}

/* What the rule's own "texture" gives that option, or "". */
static const char *own_option(const project_t *project, const source_t *source, const char *name) {
    const json_t *value = json_member(source->settings.texture, name);
    return value != NULL && json_kind(value) != JSON_BOOL ? json_text(project->job, value, "") : "";
}

bool project_shrinks_texture(const project_t *project, const source_t *source) {
    if (project->shrink == 0 || source->use != USE_TEXTURE || !source->settings.may_shrink) {
        return false;
    }
    const texel_format_t *format = format_asked_for(project, source);
    int64_t own_amount = 0;
    text_to_integer(own_option(project, source, "shrink"), &own_amount);
    return project->shrink > own_amount &&
           two_planes_named(own_option(project, source, "format")) == PLANES_NONE &&
           (format == NULL || shrink_suits(format, false));
}

static void add_texture_settings(project_t *project, conversion_task_t *task) {
    const file_settings_t *settings = &task->source->settings;
    const texel_format_t *format = format_asked_for(project, task->source);
    if (format != NULL) {
        add_argument(project, task, "format", format->name);
    }
    if (settings->dither != DITHER_NONE) {
        add_argument(project, task, "dither", dither_names[settings->dither]);
    }
}

static conversion_task_t plan(project_t *project, const source_t *source) {
    job_t *job = project->job;
    const bool is_terrain = source->use == USE_TERRAIN;
    conversion_task_t task = {.source = source,
                              .tool = is_terrain ? PROJECT_TERRAINC : PROJECT_TEXCONV,
                              .options =
                                  is_terrain ? source->settings.terrain : source->settings.texture};
    const char *extension =
        is_terrain ? "terrain" : json_text(job, json_member(task.options, "container"), "tex");
    const char *stem = source->settings.name != NULL
                           ? source->settings.name
                           : path_without_extensions(&job->arena, source->name);
    add_argument(project, &task, "target", target_info(project->options.target)->name);
    add_argument(project, &task, "output", text_format(&job->arena, "%s.%s", stem, extension));
    if (is_terrain) {
        add_argument(project, &task, "height", source->path);
        if (json_member(task.options, "colour") == NULL) {
            job_error(job, task.options != NULL ? json_place(task.options) : IN_FILE(source->path),
                      "the terrain of '%s' has no colour map; give \"terrain\": {\"colour\": PATH}",
                      source->name);
        }
    } else {
        add_texture_settings(project, &task);
    }
    JSON_EACH(member, task.options) {
        add_option(project, &task, member);
    }
    /* After the rule's own amount, which it replaces. */
    if (project_shrinks_texture(project, source)) {
        add_argument(project, &task, "shrink", text_format(&job->arena, "%u", project->shrink));
    }
    if (!is_terrain) {
        *LIST_PUSH(&job->arena, &task.arguments) = "--";
        *LIST_PUSH(&job->arena, &task.arguments) = source->path;
    }
    return task;
}

typedef struct converter {
    const project_t *project;
    conversion_task_t *tasks;
} converter_t;

/* What would be a fault of the tool's command line is one of kiln.json. */
static void convert(job_t *part, size_t index, void *context) {
    const converter_t *converter = context;
    conversion_task_t *task = &converter->tasks[index];
    converter->project->options.run_tool(part, task->tool, &task->arguments);
    const place_t place =
        task->options != NULL ? json_place(task->options) : IN_FILE(task->source->path);
    for (size_t i = 0; i < part->diagnostics.count; i++) {
        diagnostic_t *diagnostic = &part->diagnostics.items[i];
        if (*diagnostic->place == '\0') {
            diagnostic->place = place.line != 0
                                    ? text_format(&part->results, "%s:%" PRIu32 ":%" PRIu32,
                                                  place.file, place.line, place.column)
                                    : place.file;
        }
    }
    part->bad_usage = false;
    task->outputs = part->outputs.items;
    task->output_count = part->outputs.count;
    part->outputs.count = 0;
}

uint32_t project_method(const project_t *project, uint32_t compress) {
    const uint32_t chosen = compress != 0 ? compress : project->options.compress;
    return chosen != 0 ? chosen - 1 : KILN_STORED;
}

static void add_entry(project_t *project, const source_t *source, const char *name,
                      bytes_t contents) {
    const file_settings_t *settings = &source->settings;
    const uint32_t set =
        settings->set != NULL ? project_set_named(project, settings->set) : KILN_NO_INDEX;
    *LIST_PUSH(&project->job->arena, &project->entries) = (project_entry_t){
        {name, source->path, contents, project_method(project, settings->compress) + 1},
        source,
        set};
    rules_note_use(&project->rules, source->name, source->use);
}

bool project_make_entries(project_t *project) {
    job_t *job = project->job;
    LIST(conversion_task_t) tasks = {0};
    project->entries.count = 0;
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        if (source->use == USE_FILE) {
            add_entry(project, source,
                      source->settings.name != NULL ? source->settings.name : source->name,
                      source->contents);
        } else if (source->use == USE_TEXTURE || source->use == USE_TERRAIN) {
            *LIST_PUSH(&job->arena, &tasks) = plan(project, source);
        }
    }
    if (!job_ok(job) ||
        !parallel_jobs(job, tasks.count, convert, &(converter_t){project, tasks.items})) {
        return false;
    }
    for (size_t i = 0; i < tasks.count; i++) {
        const conversion_task_t *task = &tasks.items[i];
        for (size_t j = 0; j < task->output_count; j++) {
            add_entry(project, task->source, task->outputs[j].path, task->outputs[j].bytes);
        }
    }
    return true;
}
