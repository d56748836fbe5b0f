/* Makes the pack, and makes it again with less while it is over a budget and kiln.json lets some
 * picture lose more. Shrinking only helps compression, so memory is won by colours alone.
 */
#include "kiln_format_pack.h"
#include "project/report.h"
#include "texture/shrink/shrink.h"

enum {
    SHRINK_STEP = 5
};

typedef struct fitter {
    project_t *project;
    size_t diagnostic_count; /* before the first attempt */
} fitter_t;

/* Only the last attempt's messages are kept. */
static bool attempt(const fitter_t *fitter, uint32_t shrink) {
    project_t *project = fitter->project;
    project->job->diagnostics.count = fitter->diagnostic_count;
    project->shrink = shrink;
    return project_make_entries(project) && project_make_art(project) &&
           project_make_bundles(project) && project_make_pack(project);
}

/* A palette would lose its translucency, and a format that the user chose is theirs. */
static uint64_t saving_of(const project_t *project, size_t index, const texel_format_t *format) {
    const painting_t *painting = project->paintings.items[index];
    const art_usage_t *usage = &project->usages[index];
    const uint64_t bytes = usage->texels * format_bits(format) / 8;
    const bool may_change =
        painting->style.format == NULL ||
        (painting->has_lost_colours && format_bits(painting->style.format) > format_bits(format));
    return painting->settings.may_shrink && may_change && !usage->is_translucent &&
                   usage->bytes > bytes
               ? usage->bytes - bytes
               : 0;
}

/* Takes the pictures that save most, until they seem to make up `excess`. */
static bool give_up_to(project_t *project, const bundle_t *bundle, const texel_format_t *format,
                       uint64_t excess) {
    uint64_t *savings = ARENA_NEW(&project->job->arena, uint64_t, project->paintings.count);
    for (size_t i = 0; i < project->paintings.count; i++) {
        savings[i] = saving_of(project, i, format);
        if (savings[i] != 0 && bundle != NULL &&
            !bundle_shows(bundle, project->paintings.items[i])) {
            savings[i] = 0;
        }
    }
    uint64_t saved = 0;
    while (saved < excess && project->paintings.count != 0) {
        size_t best = 0;
        for (size_t i = 1; i < project->paintings.count; i++) {
            best = savings[i] > savings[best] ? i : best;
        }
        if (savings[best] == 0) {
            break;
        }
        project->paintings.items[best]->style.format = format;
        project->paintings.items[best]->has_lost_colours = true;
        saved += savings[best];
        savings[best] = 0;
    }
    return saved != 0;
}

/* With no bundle, of all the pack. Returns whether there was anything to give up. */
static bool give_up_colours(project_t *project, const bundle_t *bundle, uint64_t excess) {
    const uint32_t platform = target_info(project->options.target)->platform;
    return give_up_to(project, bundle, format_named(platform, "ci8"), excess) ||
           give_up_to(project, bundle, format_named(platform, "ci4"), excess);
}

static bool is_over(const project_t *project, const bundle_t *bundle) {
    return project->options.budget != 0 && bundle->bytes > project->options.budget;
}

static const bundle_t *largest_bundle(const project_t *project) {
    static const bundle_t none = {0};
    const bundle_t *largest = &none;
    for (size_t i = 0; i < project->bundles.count; i++) {
        const bundle_t *bundle = &project->bundles.items[i];
        largest = bundle->bytes > largest->bytes ? bundle : largest;
    }
    return largest;
}

static bool pack_is_over(const project_t *project) {
    return project->rules.pack_budget != 0 && project->pack.size > project->rules.pack_budget;
}

static bool shrinking_may_help(const project_t *project) {
    bool may_help = false;
    for (size_t i = 0; i < project->paintings.count; i++) {
        may_help |= project->paintings.items[i]->settings.may_shrink &&
                    project_method(project, 0) != KILN_STORED;
    }
    for (size_t i = 0; i < project->entries.count; i++) {
        const source_t *source = project->entries.items[i].source;
        may_help |= source->use == USE_TEXTURE && source->settings.may_shrink &&
                    project_method(project, source->settings.compress) != KILN_STORED;
    }
    return may_help;
}

/* Leaves the pack made with the least amount that fits, or else with the most. */
static bool shrink_to_fit(const fitter_t *fitter) {
    const project_t *project = fitter->project;
    uint32_t too_little = 0, enough = SHRINK_MOST;
    if (!attempt(fitter, enough) || pack_is_over(project)) {
        return job_ok(project->job);
    }
    while (enough - too_little > SHRINK_STEP) {
        const uint32_t middle = (too_little + enough) / (2 * SHRINK_STEP) * SHRINK_STEP;
        if (!attempt(fitter, middle)) {
            return false;
        }
        *(pack_is_over(project) ? &too_little : &enough) = middle;
    }
    return project->shrink == enough || attempt(fitter, enough);
}

/* Returns whether another attempt may do better. */
static bool try_to_fit(const fitter_t *fitter) {
    project_t *project = fitter->project;
    if (!attempt(fitter, 0) ||
        (!is_over(project, largest_bundle(project)) && pack_is_over(project) &&
         shrinking_may_help(project) && !shrink_to_fit(fitter))) {
        return false;
    }
    const bundle_t *largest = largest_bundle(project);
    if (is_over(project, largest)) {
        return give_up_colours(project, largest, largest->bytes - project->options.budget);
    }
    return pack_is_over(project) &&
           give_up_colours(project, NULL, project->pack.size - project->rules.pack_budget);
}

bool project_fit_budgets(project_t *project) {
    const fitter_t fitter = {project, project->job->diagnostics.count};
    while (try_to_fit(&fitter)) {
    }
    if (!job_ok(project->job)) {
        return false;
    }
    report_bytes(project);
    if (is_over(project, largest_bundle(project))) {
        return report_bundle_over(project, largest_bundle(project));
    }
    if (pack_is_over(project)) {
        return report_pack_over(project);
    }
    report_losses(project);
    return job_ok(project->job);
}
