#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "kiln_format_catalogue.h"
#include "kiln_format_pack.h"
#include "pack/embed.h"
#include "pack/write.h"
#include "project/project.h"

static int compare_files(const void *a, const void *b) {
    return strcmp(((const pack_file_t *)a)->name, ((const pack_file_t *)b)->name);
}

typedef struct gatherer {
    job_t *job;
    pack_file_list_t files;
    map_t indices;
} gatherer_t;

/* Bundles list what they share again and again. */
static void gather(gatherer_t *gatherer, const pack_file_t *file) {
    job_t *job = gatherer->job;
    const size_t index =
        map_add(&job->arena, &gatherer->indices, file->name, gatherer->files.count);
    if (index == gatherer->files.count) {
        *LIST_PUSH(&job->arena, &gatherer->files) = *file;
    } else if (gatherer->files.items[index].contents.data != file->contents.data) {
        job_error(job, IN_FILE(file->path),
                  "it and '%s' would both give the entry '%s'; rename one, or leave it out in "
                  "kiln.json",
                  gatherer->files.items[index].path, file->name);
    }
}

bool project_make_pack(project_t *project) {
    gatherer_t gatherer = {.job = project->job};
    uint32_t ids_hash = 0;
    project->ids = project_ids(project, &ids_hash);
    pack_file_t catalogue = {KILN_CATALOGUE_NAME, project->output, {0}, KILN_STORED + 1};
    if (!project_write_catalogue(project, ids_hash, &catalogue.contents)) {
        return false;
    }
    gather(&gatherer, &catalogue);
    for (size_t i = 0; i < project->bundles.count; i++) {
        for (size_t j = 0; j < project->bundles.items[i].needs.count; j++) {
            gather(&gatherer, &project->bundles.items[i].needs.items[j].file);
        }
    }
    for (size_t i = 0; i < project->entries.count; i++) {
        gather(&gatherer, &project->entries.items[i].file);
    }
    qsort(gatherer.files.items, gatherer.files.count, sizeof(pack_file_t), compare_files);
    return job_ok(project->job) &&
           pack_write(project->job, &(pack_options_t){.target = project->options.target},
                      &gatherer.files, project->output, &project->pack);
}

static bool output_all(const project_t *project) {
    job_t *job = project->job;
    const bytes_t pack = project->pack;
    const char *declaration = "";
    if (embed_is_source(project->output)) {
        embed_output(job, project->output, embed_symbol(job, NULL, project->output), pack);
        declaration = project_take_header(job);
    } else {
        job_output(job, project->output, pack, 0);
    }
    project_output_header(project, declaration);
    return job_ok(job);
}

static bool check_output(job_t *job, const char *output) {
    if (path_names_folder(output) || text_equal(output, "-") || embed_is_other_code(output)) {
        return job_usage_error(
            job,
            "a pack cannot be written as '%s'; name a file that ends in .pak, or "
            "in .c or .S to link it in, and its header is written beside it",
            output);
    }
    return true;
}

static bool has_anything(const project_t *project, const text_list_t *operands) {
    return project->levels.count + project->sets.count + project->entries.count != 0 ||
           job_error(
               project->job,
               IN_FILE(operands->count != 0 ? operands->items[0] : project->rules.path),
               "there is no level, picture or other file to build; -v says what was left out");
}

bool project_build(job_t *job, const project_options_t *options, const text_list_t *operands,
                   const char *output) {
    project_t project = {.job = job,
                         .options = *options,
                         .output = output,
                         .header = path_with_extension(&job->arena, output, ".h")};
    if (!check_output(job, output) || !project_find_sources(&project, operands)) {
        return false;
    }
    project.options.scale = project.options.scale != 0 ? project.options.scale : 1;
    if (!project_read_levels(&project) || !project_sort_pictures(&project)) {
        return false;
    }
    /* These go on after each other's faults, so that one run names every picture that is amiss. */
    project_make_sprites(&project);
    project_make_sceneries(&project);
    if (!job_ok(job) || !project_fit_budgets(&project) || !has_anything(&project, operands)) {
        return false;
    }
    rules_report_unused(job, &project.rules);
    return job_ok(job) && output_all(&project);
}
