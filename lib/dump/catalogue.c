#include <inttypes.h>

#include "base/escape.h"
#include "base/kiln_file.h"
#include "dump/dump.h"
#include "kiln_catalogue.h"
#include "pack/write.h"
#include "syntax/json_writer.h"

static const char *role_name(const kiln_need *need) {
    static const char *const names[] = {[KILN_NEED_FILE] = "file",
                                        [KILN_NEED_LEVEL] = "level",
                                        [KILN_NEED_LEVEL_ART] = "art",
                                        [KILN_NEED_SPRITES] = "sprites",
                                        [KILN_NEED_TEXTURE] = "texture"};
    return names[need->role < COUNT_OF(names) ? need->role : KILN_NEED_FILE];
}

static void put_bundle(json_writer_t *json, const kiln_catalogue *catalogue, uint32_t id) {
    const kiln_bundle_record *bundle = &catalogue->bundles[id];
    const kiln_need *needs = kiln_catalogue_needs(catalogue, bundle);
    json_begin_object(json, NULL, JSON_LINES);
    json_put_string(json, "name", kiln_catalogue_text(catalogue, bundle->name));
    json_put_string(json, "kind", id < catalogue->level_count ? "level" : "set");
    json_put_integer(json, "world_x", bundle->world_x);
    json_put_integer(json, "world_y", bundle->world_y);
    json_put_integer(json, "width", bundle->width);
    json_put_integer(json, "height", bundle->height);
    json_begin_array(json, "needs", JSON_LINES);
    for (uint32_t i = 0; i < bundle->needs.count; i++) {
        json_begin_object(json, NULL, JSON_FLAT);
        json_put_string(json, "name", kiln_catalogue_text(catalogue, needs[i].name));
        json_put_string(json, "role", role_name(&needs[i]));
        json_put_integer(json, "page_count", needs[i].page_count);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_json(const dump_t *dump, const kiln_catalogue *catalogue) {
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "catalogue");
    json_put_integer(&json, "version", catalogue->info->header.version);
    json_put_string(&json, "byte_order", dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_put_integer(&json, "size", catalogue->info->header.size);
    json_put_integer(&json, "ids_hash", catalogue->info->ids_hash);
    json_begin_array(&json, "bundles", JSON_LINES);
    for (uint32_t i = 0; i < catalogue->bundle_count; i++) {
        put_bundle(&json, catalogue, i);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void write_summary(const dump_t *dump, const kiln_catalogue *catalogue) {
    buffer_format(dump->out, "catalogue, %s-endian, %" PRIu32 " bytes, ids hash 0x%08" PRIX32 "\n",
                  dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little",
                  catalogue->info->header.size, catalogue->info->ids_hash);
    for (uint32_t id = 0; id < catalogue->bundle_count; id++) {
        const kiln_bundle_record *bundle = &catalogue->bundles[id];
        const kiln_need *needs = kiln_catalogue_needs(catalogue, bundle);
        buffer_format(dump->out, "%s %" PRIu32 ", ", id < catalogue->level_count ? "level" : "set",
                      id);
        escape_for_terminal(dump->out, kiln_catalogue_text(catalogue, bundle->name));
        if (id < catalogue->level_count) {
            buffer_format(dump->out, ": %" PRIu32 "x%" PRIu32 " at %" PRId32 ",%" PRId32,
                          bundle->width, bundle->height, bundle->world_x, bundle->world_y);
        }
        for (uint32_t i = 0; i < bundle->needs.count; i++) {
            buffer_format(dump->out, "\n  %-8s ", role_name(&needs[i]));
            escape_for_terminal(dump->out, kiln_catalogue_text(catalogue, needs[i].name));
        }
        buffer_add_u8(dump->out, '\n');
    }
}

/* The loader only opens a catalogue that is in a pack, so it is given one. */
static void run(job_t *job, const dump_t *dump) {
    pack_file_t file = {.name = KILN_CATALOGUE_NAME, .path = dump->path, .contents = dump->file};
    bytes_t pack;
    kiln_catalogue catalogue;
    if (pack_write(job, &(pack_options_t){.target = TARGET_PC}, &(pack_file_list_t){&file, 1, 1},
                   dump->path, &pack) &&
        kiln_file_check(job, dump->path, kiln_file_to_host(&job->arena, pack, &pack)) &&
        kiln_file_check(job, dump->path, kiln_catalogue_open(&catalogue, pack.data, pack.size))) {
        (dump->settings->json ? write_json : write_summary)(dump, &catalogue);
    }
}

const dumper_t catalogue_dumper = {.noun = "a catalogue", .kind = KILN_KIND_CATALOGUE, .run = run};
