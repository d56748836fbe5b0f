#include <stdlib.h>
#include <string.h>

#include "base/output.h"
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

static bool output_all(const project_t *project, uint32_t flags) {
    job_t *job = project->job;
    const bytes_t pack = project->pack;
    const size_t first = job->outputs.count;
    const char *declaration = "";
    if (embed_is_source(project->output)) {
        embed_output(job, project->output, embed_symbol(job, NULL, project->output), pack);
        declaration = project_take_header(job);
    } else {
        job_output(job, project->output, pack, 0);
    }
    project_output_header(project, declaration);
    for (size_t i = first; i < job->outputs.count; i++) {
        job->outputs.items[i].flags |= flags;
    }
    return job_ok(job);
}

static bool check_output(job_t *job, const char *output) {
    if (text_equal(output, "-") || embed_is_other_code(output) ||
        os_file_info(output).kind == OS_STREAM ||
        os_descriptor_named(&job->arena, output) != OS_NO_DESCRIPTOR) {
        return job_usage_error(
            job,
            "a pack cannot be written as '%s'; name a file that ends in .pak, or "
            "in .c or .S to link it in, and its header is written beside it",
            output);
    }
    return true;
}

/* A kiln.json gives its folder's name. */
static bool place_output(job_t *job, const text_list_t *operands, const char *given,
                         output_place_t *place) {
    if (output_is_folder(given) && operands->count > 1) {
        return job_usage_error(job,
                               "a pack of %zu files or folders needs a name; give -o %sNAME.pak",
                               operands->count, given);
    }
    const char *input = operands->count != 0 ? operands->items[0] : ".";
    input = project_is_settings_file(input) ? path_folder(&job->arena, input) : input;
    *place = output_place(&job->arena, given, output_name_after(&job->arena, input), ".pak");
    return check_output(job, place->path);
}

static bool has_anything(const project_t *project, const text_list_t *operands) {
    return project->levels.count + project->sets.count + project->entries.count != 0 ||
           job_error(
               project->job,
               IN_FILE(operands->count != 0 ? operands->items[0] : project->rules.path),
               "there is no level, picture or other file to build; -v says what was left out");
}

bool project_build(job_t *job, const project_options_t *options, const text_list_t *operands,
                   const char *given) {
    output_place_t place = {0};
    if (!place_output(job, operands, given, &place)) {
        return false;
    }
    const char *output = place.path;
    project_t project = {.job = job,
                         .options = *options,
                         .output = output,
                         .header = options->header != NULL
                                       ? options->header
                                       : path_with_extension(&job->arena, output, ".h")};
    if (!project_find_sources(&project, operands)) {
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
    return job_ok(job) && output_all(&project, place.flags);
}
