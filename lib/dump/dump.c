#include "dump/dump.h"

#include "base/kiln_file.h"
#include "dump/sections.h"

/* Those that guess from the content come last. */
static const dumper_t *const dumpers[] = {
    /* Levels */
    &level_dumper,
    &classic_dumper,

    /* Terrain */
    &terrain_dumper,

    /* Packs */
    &pack_dumper,
    &art_dumper,
    &catalogue_dumper,

    /* Textures */
    &texture_dumper,
    &tpl_dumper,
    &sprite_dumper,

    NULL,
};

static const dumper_t *find_dumper(job_t *job, dump_t *dump) {
    uint8_t kind = 0;
    if (kiln_file_has_magic(dump->file)) {
        const bytes_t stored = dump->file;
        if (!kiln_file_check(job, dump->path,
                             kiln_file_to_host(&job->arena, stored, &dump->file))) {
            return NULL;
        }
        kind = stored.data[offsetof(kiln_header, kind)];
        dump->byte_order = stored.data[offsetof(kiln_header, byte_order)];
    }
    for (const dumper_t *const *row = dumpers; *row != NULL; row++) {
        if ((*row)->kind == kind && (kind != 0 || (*row)->recognises(dump->path, dump->file))) {
            return *row;
        }
    }
    job_error(job, IN_FILE(dump->path),
              "this is not a level, texture, terrain or pack that this version of Kiln writes");
    return NULL;
}

static bool options_suit(job_t *job, const dump_t *dump, const dumper_t *dumper) {
    const struct {
        bool given;
        uint32_t flag;
        const char *name;
    } uses[] = {
        {dump->settings->png != NULL, DUMP_PNG, "--png"},
        {dump->settings->heights != NULL, DUMP_HEIGHTS, "--heights"},
        {dump->settings->extract != NULL, DUMP_EXTRACT, "--extract"},
        {dump->settings->entities.count != 0, DUMP_ENTITIES, "--entities"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (uses[i].given && (dumper->options & uses[i].flag) == 0) {
            job_error(job, IN_FILE(dump->path), "this is %s, to which %s does not apply",
                      dumper->noun, uses[i].name);
        }
    }
    return job_ok(job);
}

bool dump_file(job_t *job, const char *path, const dump_settings_t *settings, buffer_t *out) {
    dump_t dump = {.path = path, .settings = settings, .out = out};
    if (!job_read(job, path, NOWHERE, KILN_FILE_MOST_BYTES, &dump.file)) {
        return false;
    }
    const dumper_t *dumper = find_dumper(job, &dump);
    if (dumper != NULL && options_suit(job, &dump, dumper)) {
        dumper->run(job, &dump);
        if (job_ok(job) && dump.byte_order != 0) {
            dump_sections(job, &dump);
        }
    }
    return job_ok(job);
}
