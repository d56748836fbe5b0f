#include "dump/sections.h"

#include <inttypes.h>

#include "base/kiln_file.h"
#include "kiln_section.h"
#include "syntax/json_writer.h"

static const char *tag_text(arena_t *arena, uint32_t tag) {
    buffer_t text = {.arena = arena};
    for (uint32_t shift = 32; shift > 0; shift -= 8) {
        const uint8_t code = (uint8_t)(tag >> (shift - 8));
        if (code < ' ' || code > '~') {
            return text_format(arena, "0x%08" PRIX32, tag);
        }
        buffer_add_u8(&text, code);
    }
    return buffer_text(&text);
}

static void write_json(arena_t *arena, buffer_t *out, const kiln_sections *sections) {
    json_writer_t json = {.out = out, .depth = 1, .has_member = true};
    out->size -= sizeof "\n}\n" - 1; /* opens the object again */
    json_begin_array(&json, "sections", JSON_LINES);
    for (uint32_t i = 0; i < sections->count; i++) {
        const kiln_section_record *record = &sections->records[i];
        json_begin_object(&json, NULL, JSON_FLAT);
        json_put_string(&json, "tag", tag_text(arena, record->tag));
        json_put_integer(&json, "words", record->word_count);
        json_put_integer(&json, "bytes", record->byte_count);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

void dump_sections(job_t *job, const dump_t *dump) {
    kiln_sections sections;
    const kiln_status status = kiln_sections_open(&sections, dump->file.data, dump->file.size);
    if (!kiln_file_check(job, dump->path, status) || sections.count == 0) {
        return;
    }
    if (dump->settings->json) {
        write_json(&job->arena, dump->out, &sections);
        return;
    }
    for (uint32_t i = 0; i < sections.count; i++) {
        const kiln_section_record *record = &sections.records[i];
        buffer_format(dump->out, "section %s: %" PRIu32 " words, %" PRIu32 " bytes\n",
                      tag_text(&job->arena, record->tag), record->word_count, record->byte_count);
    }
}
