#include <inttypes.h>

#include "base/escape.h"
#include "base/kiln_file.h"
#include "dump/dump.h"
#include "pack/extract.h"
#include "pack/pack.h"
#include "syntax/json_writer.h"

static const char *method_name(const kiln_pack_entry *entry) {
    const char *name = pack_method_name(entry->method);
    return name != NULL ? name : "unknown";
}

static void write_json(const dump_t *dump, const kiln_pack *pack) {
    json_writer_t json = {.out = dump->out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_string(&json, "kind", "pack");
    json_put_integer(&json, "version", pack->info->header.version);
    json_put_string(&json, "byte_order", dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little");
    json_put_integer(&json, "size", pack->info->header.size);
    json_put_integer(&json, "index_size", pack->info->index_size);
    json_begin_array(&json, "entries", JSON_LINES);
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const kiln_pack_entry *entry = &pack->entries[i];
        json_begin_object(&json, NULL, JSON_FLAT);
        json_put_string(&json, "name", kiln_pack_name(pack, entry));
        json_put_integer(&json, "size", entry->size);
        json_put_string(&json, "compression", method_name(entry));
        json_put_integer(&json, "offset", entry->offset);
        json_put_integer(&json, "stored_size", entry->stored_size);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void write_summary(const dump_t *dump, const kiln_pack *pack) {
    buffer_format(dump->out,
                  "pack, %s-endian, %" PRIu32 " bytes, %" PRIu32 " entries\n"
                  "      size     stored     offset  compression  name\n",
                  dump->byte_order == KILN_BIG_ENDIAN ? "big" : "little", pack->info->header.size,
                  pack->entry_count);
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const kiln_pack_entry *entry = &pack->entries[i];
        buffer_format(dump->out, "%10" PRIu32 " %10" PRIu32 " %10" PRIu32 "  %-11s  ", entry->size,
                      entry->stored_size, entry->offset, method_name(entry));
        escape_for_terminal(dump->out, kiln_pack_name(pack, entry));
        buffer_add_u8(dump->out, '\n');
    }
}

static void run(job_t *job, const dump_t *dump) {
    kiln_pack pack;
    if (!kiln_file_check(job, dump->path,
                         kiln_pack_open(&pack, dump->file.data, dump->file.size))) {
        return;
    }
    (dump->settings->json ? write_json : write_summary)(dump, &pack);
    if (dump->settings->extract != NULL) {
        pack_extract(job, dump->path, &pack, dump->settings->extract);
    }
}

const dumper_t pack_dumper = {
    .noun = "a pack", .kind = KILN_KIND_PACK, .options = DUMP_EXTRACT, .run = run};
