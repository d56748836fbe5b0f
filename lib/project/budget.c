/* Where the bytes went, and whether a level loads more of them than it may. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "kiln_format_catalogue.h"
#include "project/project.h"

#define LARGEST_LISTED 6

static const char *kind_of(const bundle_t *bundle) {
    return bundle->level != NULL ? "level" : "set";
}

static void describe_bundle(const project_t *project, const bundle_t *bundle) {
    uint64_t bytes[KILN_NEED_TEXTURE + 1] = {0};
    for (size_t i = 0; i < bundle->needs.count; i++) {
        bytes[bundle->needs.items[i].role] += bundle->needs.items[i].file.contents.size;
    }
    job_note(project->job, IN_FILE(project->output),
             "the %s '%s' loads %" PRIu64 " bytes: level %" PRIu64 ", art %" PRIu64
             ", sprites %" PRIu64 ", pages %" PRIu64 ", files %" PRIu64,
             kind_of(bundle), bundle->name, bundle->bytes, bytes[KILN_NEED_LEVEL],
             bytes[KILN_NEED_LEVEL_ART], bytes[KILN_NEED_SPRITES], bytes[KILN_NEED_TEXTURE],
             bytes[KILN_NEED_FILE]);
}

static void describe(const project_t *project) {
    job_t *job = project->job;
    for (size_t i = 0; i < project->textures.count; i++) {
        const art_texture_t *texture = &project->textures.items[i];
        job_note(job, IN_FILE(project->output), "'%s': %u page%s of %ux%u in %s, with %u palette%s",
                 texture->name, texture->page_count, texture->page_count != 1 ? "s" : "",
                 texture->width, texture->height, texture->format->name, texture->palette_count,
                 texture->palette_count != 1 ? "s" : "");
    }
    for (size_t i = 0; i < project->bundles.count; i++) {
        describe_bundle(project, &project->bundles.items[i]);
    }
}

static int compare_largest_first(const void *a, const void *b) {
    const pack_file_t *first = &((const need_t *)a)->file;
    const pack_file_t *second = &((const need_t *)b)->file;
    if (first->contents.size != second->contents.size) {
        return first->contents.size > second->contents.size ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

static void refuse(const project_t *project, const bundle_t *bundle) {
    job_t *job = project->job;
    need_t *sorted =
        arena_copy(&job->arena, bundle->needs.items, bundle->needs.count * sizeof *sorted);
    qsort(sorted, bundle->needs.count, sizeof *sorted, compare_largest_first);
    buffer_t largest = {.arena = &job->arena};
    for (size_t i = 0; i < bundle->needs.count && i < LARGEST_LISTED; i++) {
        buffer_format(&largest, "%s'%s' (%zu)", i != 0 ? ", " : "", sorted[i].file.name,
                      sorted[i].file.contents.size);
    }
    job_error(job, bundle->level != NULL ? bundle->level->model->place : IN_FILE(project->output),
              "the %s '%s' loads %" PRIu64 " bytes, %" PRIu64 " over the budget of %" PRIu64
              "; the largest entries are %s",
              kind_of(bundle), bundle->name, bundle->bytes, bundle->bytes - project->options.budget,
              project->options.budget, buffer_text(&largest));
}

bool project_check_budget(project_t *project) {
    describe(project);
    for (size_t i = 0; i < project->bundles.count && project->options.budget != 0; i++) {
        if (project->bundles.items[i].bytes > project->options.budget) {
            refuse(project, &project->bundles.items[i]);
        }
    }
    return job_ok(project->job);
}
