#include "console.h"
#include "kiln_unpack.h"
#include "report.h"

/* For the test that a program which never finishes is a failure. */
static kiln_status hang(const void *data, size_t size) {
    (void)data;
    (void)size;
    for (;;) {
    }
    return KILN_OK;
}

static const struct action {
    const char *folder;
    kiln_status (*run)(const void *data, size_t size);
} actions[] = {
    {"texture/", show_texture},
    {"misaligned/", show_misaligned_texture},
    {"frame/", show_frame},
    {"level/", show_level},
    {"classic/", show_classic},
    {"terrain/", show_terrain},
    {"wait/", hang},
};

static bool starts_with(const char *text, const char *start) {
    while (*start != '\0' && *start == *text) {
        start++;
        text++;
    }
    return *start == '\0';
}

static kiln_status run_entry(const kiln_pack *pack, const char *name) {
    static _Alignas(KILN_ALIGNMENT) uint8_t unpacked[64 * 1024];
    const kiln_pack_entry *entry = kiln_pack_find(pack, name);
    if (entry == NULL) {
        return KILN_CORRUPT;
    }
    report("method");
    report_number(entry->method);

    const void *data = kiln_pack_data(pack, entry);
    if (entry->method != KILN_STORED) {
        const kiln_status status = kiln_unpack(entry, data, unpacked, sizeof unpacked);
        if (status != KILN_OK) {
            return status;
        }
        console_flush(unpacked, entry->size);
        data = unpacked;
    }
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (starts_with(name, actions[i].folder)) {
            return actions[i].run(data, entry->size);
        }
    }
    return KILN_UNSUPPORTED;
}

int main(void) {
    console_start();
    kiln_pack pack;
    report("pack");
    report_number(kiln_pack_open(&pack, game.pack, game.pack_size));
    report_number(kiln_verify(game.pack, game.pack_size));

    for (uint32_t i = 0; i < pack.entry_count; i++) {
        const char *name = kiln_pack_name(&pack, &pack.entries[i]);
        report("entry");
        report_text(name);
        const kiln_status status = run_entry(&pack, name);
        report("status");
        report_number(status);
    }
    report("finished;");
    return 0;
}
