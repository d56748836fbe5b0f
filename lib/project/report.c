#include "project/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/kiln_file.h"
#include "kiln_catalogue.h"

#define LARGEST_LISTED 5

typedef struct sized {
    const char *name;
    size_t bytes;
} sized_t;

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

void report_bytes(const project_t *project) {
    job_t *job = project->job;
    for (size_t i = 0; i < project->paintings.count; i++) {
        const picture_t *picture = &project->paintings.items[i]->picture;
        job_note(job, IN_FILE(picture->path),
                 "%" PRIu64 " of its %" PRIu64 " pixels are kept, in %" PRIu64 " bytes",
                 project->usages[i].texels,
                 (uint64_t)picture->width * picture->height * picture->frame_count,
                 project->usages[i].bytes);
    }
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
    const size_t first = ((const sized_t *)a)->bytes, second = ((const sized_t *)b)->bytes;
    if (first != second) {
        return first > second ? -1 : 1;
    }
    return strcmp(((const sized_t *)a)->name, ((const sized_t *)b)->name);
}

static const char *largest_of(arena_t *arena, sized_t *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare_largest_first);
    buffer_t text = {.arena = arena};
    for (size_t i = 0; i < count && i < LARGEST_LISTED; i++) {
        buffer_format(&text, "%s'%s' (%zu)", i != 0 ? ", " : "", entries[i].name, entries[i].bytes);
    }
    return buffer_text(&text);
}

/* The textures of pages have only numbers, so these say what is in them. */
static const char *largest_pictures(const project_t *project, const bundle_t *bundle) {
    arena_t *arena = &project->job->arena;
    sized_t *pictures = ARENA_NEW(arena, sized_t, project->paintings.count);
    size_t count = 0;
    for (size_t i = 0; i < project->paintings.count; i++) {
        const painting_t *painting = project->paintings.items[i];
        if (project->usages[i].bytes != 0 && (bundle == NULL || bundle_shows(bundle, painting))) {
            pictures[count++] = (sized_t){painting->name, (size_t)project->usages[i].bytes};
        }
    }
    return count != 0 ? text_format(arena, ", and the largest pictures %s",
                                    largest_of(arena, pictures, count))
                      : "";
}

bool bundle_shows(const bundle_t *bundle, const painting_t *painting) {
    const picture_t *picture = &painting->picture;
    for (size_t i = 0; i < bundle->needs.count; i++) {
        const album_t *album = bundle->needs.items[i].album;
        for (size_t j = 0; album != NULL && j < album->scenery.looks.count; j++) {
            const image_t *image = album->scenery.looks.items[j].cutting.image;
            if ((uintptr_t)image - (uintptr_t)picture->frames <
                picture->frame_count * sizeof *image) {
                return true;
            }
        }
    }
    return false;
}

bool report_bundle_over(const project_t *project, const bundle_t *bundle) {
    job_t *job = project->job;
    sized_t *entries = ARENA_NEW(&job->arena, sized_t, bundle->needs.count);
    for (size_t i = 0; i < bundle->needs.count; i++) {
        const pack_file_t *file = &bundle->needs.items[i].file;
        entries[i] = (sized_t){file->name, file->contents.size};
    }
    return job_error(
        job, bundle->level != NULL ? bundle->level->model->place : IN_FILE(project->output),
        "the %s '%s' loads %" PRIu64 " bytes, %" PRIu64 " over the budget of %" PRIu64
        "; the largest entries are %s%s",
        kind_of(bundle), bundle->name, bundle->bytes, bundle->bytes - project->options.budget,
        project->options.budget, largest_of(&job->arena, entries, bundle->needs.count),
        largest_pictures(project, bundle));
}

bool report_pack_over(const project_t *project) {
    job_t *job = project->job;
    bytes_t native;
    kiln_pack pack;
    if (!kiln_file_check(job, project->output,
                         kiln_file_to_host(&job->arena, project->pack, &native)) ||
        !kiln_file_check(job, project->output, kiln_pack_open(&pack, native.data, native.size))) {
        return false;
    }
    sized_t *entries = ARENA_NEW(&job->arena, sized_t, pack.entry_count);
    for (uint32_t i = 0; i < pack.entry_count; i++) {
        entries[i] =
            (sized_t){kiln_pack_name(&pack, &pack.entries[i]), pack.entries[i].stored_size};
    }
    return job_error(job, IN_FILE(project->rules.path),
                     "the pack takes %zu bytes, %" PRIu64 " over the pack_budget of %" PRIu64
                     "; the largest entries are %s%s",
                     project->pack.size, project->pack.size - project->rules.pack_budget,
                     project->rules.pack_budget, largest_of(&job->arena, entries, pack.entry_count),
                     largest_pictures(project, NULL));
}

void report_losses(const project_t *project) {
    job_t *job = project->job;
    for (size_t i = 0; i < project->paintings.count; i++) {
        const painting_t *painting = project->paintings.items[i];
        const place_t place = IN_FILE(painting->picture.path);
        if (painting->has_lost_colours) {
            job_warning(job, WARNING_SHRUNK, place, "to meet the budget, it has at most %u colours",
                        format_entries(painting->style.format));
        }
        if (painting->settings.may_shrink && project->shrink != 0 &&
            project->usages[i].can_shrink) {
            job_warning(job, WARNING_SHRUNK, place, "to meet the budget, it is shrunk by %u of 100",
                        project->shrink);
        }
    }
    for (size_t i = 0; i < project->sources.count; i++) {
        const source_t *source = &project->sources.items[i];
        if (project_shrinks_texture(project, source)) {
            job_warning(job, WARNING_SHRUNK, IN_FILE(source->path),
                        "to meet the budget, its texture is shrunk by %u of 100", project->shrink);
        }
    }
}
