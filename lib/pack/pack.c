#include "pack/pack.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/endian.h"
#include "base/kiln_file.h"
#include "kiln_format_pack.h"
#include "kiln_format_texture.h"
#include "pack/embed.h"
#include "pack/gather.h"
#include "pack/write.h"

#define LARGEST_LISTED 10

const char *pack_method_name(size_t method) {
    static const char *const names[] = {
        [KILN_STORED] = "none", [KILN_DEFLATE] = "deflate", [KILN_LZ4] = "lz4"};
    return method < COUNT_OF(names) ? names[method] : NULL;
}

static int compare_largest_first(const void *a, const void *b) {
    const pack_file_t *first = a;
    const pack_file_t *second = b;
    if (first->contents.size != second->contents.size) {
        return first->contents.size > second->contents.size ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

static bool check_budget(job_t *job, const pack_file_list_t *files, uint64_t budget,
                         const char *output) {
    uint64_t total = 0;
    for (size_t i = 0; i < files->count; i++) {
        total += files->items[i].contents.size;
    }
    job_note(job, IN_FILE(output), "%zu entries, %" PRIu64 " bytes unpacked", files->count, total);
    if (budget == 0 || total <= budget) {
        return true;
    }
    pack_file_t *sorted = arena_copy(&job->arena, files->items, files->count * sizeof *sorted);
    qsort(sorted, files->count, sizeof *sorted, compare_largest_first);
    buffer_t largest = {.arena = &job->arena};
    for (size_t i = 0; i < files->count && i < LARGEST_LISTED; i++) {
        buffer_format(&largest, "%s'%s' (%zu)", i != 0 ? ", " : "", sorted[i].name,
                      sorted[i].contents.size);
    }
    return job_error(job, IN_FILE(output),
                     "the assets take %" PRIu64 " bytes unpacked, %" PRIu64
                     " over the budget of %" PRIu64 "; the largest are %s",
                     total, total - budget, budget, buffer_text(&largest));
}

static bool suits_target(bytes_t file, const target_info_t *target) {
    if (!kiln_file_has_magic(file) || file.size < sizeof(kiln_header) + sizeof(uint32_t)) {
        return true;
    }
    const uint8_t order = file.data[offsetof(kiln_header, byte_order)];
    if (order != target->byte_order) {
        return order != KILN_BIG_ENDIAN && order != KILN_LITTLE_ENDIAN;
    }
    const uint8_t *format = file.data + offsetof(kiln_texture_record, format);
    return file.data[offsetof(kiln_header, kind)] != KILN_KIND_TEXTURE ||
           KILN_FORMAT_PLATFORM(order == KILN_BIG_ENDIAN ? load_be32(format) : load_le32(format)) ==
               target->platform;
}

static void check_targets(job_t *job, const pack_file_list_t *files, const target_info_t *target) {
    for (size_t i = 0; i < files->count; i++) {
        if (!suits_target(files->items[i].contents, target)) {
            job_warning(
                job, WARNING_OTHER_TARGET, IN_FILE(files->items[i].path),
                "it was built for another target; build it with -t %s, or give the pack its target",
                target->name);
        }
    }
}

bool pack_compile(job_t *job, const pack_options_t *options, const text_list_t *paths,
                  const char *output) {
    const bool is_source = embed_is_source(output);
    if (!is_source && options->symbol != NULL) {
        return job_usage_error(job, "--symbol applies only to an output that ends in .c or .S");
    }
    if (embed_is_other_code(output)) {
        return job_usage_error(job,
                               "a pack cannot be written as '%s'; to link one in, end the "
                               "output in .c or .S, and its header is written beside it",
                               output);
    }
    const char *symbol = is_source ? embed_symbol(job, options->symbol, output) : NULL;
    pack_file_list_t files = {0};
    if (!job_ok(job) || !pack_gather(job, paths, options, output, &files)) {
        return false;
    }
    check_targets(job, &files, target_info(options->target));
    bytes_t pack;
    if (!check_budget(job, &files, options->budget, output) ||
        !pack_write(job, options, &files, output, &pack)) {
        return false;
    }
    if (is_source) {
        embed_output(job, output, symbol, pack);
    } else {
        job_output(job, output, pack, options->output_flags);
    }
    return job_ok(job);
}
