/* gxtexconv's scripts. Each entry becomes one image of a .tpl:
 *
 *     # a comment
 *     <filepath="art/wall.png" id="wall" colfmt=14 mipmap=yes />
 *
 * An entry may span lines. Keys are in any letter case and the last of a name wins; spaces may
 * surround '=', and double quotes protect spaces, with no escapes. Text outside entries is skipped.
 * The same keys follow `gxtexconv -i`, so a command line makes an entry too.
 */
#ifndef TEXTURE_DROPIN_SCF_H
#define TEXTURE_DROPIN_SCF_H

#include "texture/format.h"

enum {
    SCF_MOST_BYTES = 16 << 20,
    SCF_MOST_ENTRIES = 65535,
    SCF_MOST_SIDE = 1024,
    SCF_MOST_LOD = 10
};

typedef struct scf_number {
    bool given;
    uint32_t value;
} scf_number_t;

/* Zeroed, no key has been given. */
typedef struct scf_entry {
    place_t place;    /* NOWHERE on the command line */
    const char *path; /* from the current folder, once the script has been read */
    const char *id;
    const texel_format_t *format, *palette_format;
    bool mipmap;
    scf_number_t min_lod, max_lod, remap_lod;
    scf_number_t width, height;
} scf_entry_t;

typedef LIST(scf_entry_t) scf_entries_t;

/* A bad value is an error at `place`, or a usage error if that is NOWHERE. */
bool scf_set(job_t *job, place_t place, const char *key, const char *value, scf_entry_t *entry);

/* There is at least one entry, and each has a path. `file` has a NUL after it. */
bool scf_decode(job_t *job, const char *path, bytes_t file, scf_entries_t *entries);

#endif
