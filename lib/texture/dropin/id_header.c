#include "texture/dropin/id_header.h"

#include "base/c_name.h"

bool id_header_write(job_t *job, const scf_entries_t *entries, bytes_t *header) {
    buffer_t text = {.arena = &job->arena};
    map_t indices = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const scf_entry_t *entry = &entries->items[i];
        if (entry->id == NULL) {
            continue;
        }
        const char *name = c_name_from(&job->arena, entry->id, C_NAME_MACRO, "tex");
        const size_t first = map_add(&job->arena, &indices, name, i);
        if (first != i) {
            return job_error(
                job, entry->place,
                "the id '%s' gives the macro %s, as does the id on line %u; rename one", entry->id,
                name, entries->items[first].place.line);
        }
        /* Only a script's id was chosen to be a name; any other is a file's. */
        if (!text_equal(name, entry->id) && entry->place.file != NULL) {
            job_warning(job, WARNING_RENAMED_ID, entry->place,
                        "the id '%s' cannot name a macro in C, so the header calls it %s",
                        entry->id, name);
        }
        buffer_format(&text, "#define %s %zu\n", name, i);
    }
    *header = (bytes_t){(const uint8_t *)buffer_text(&text), text.size};
    return true;
}
