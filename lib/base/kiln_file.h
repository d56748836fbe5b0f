/* Kiln's own files on the host, whatever their kind (formats/kiln_format.h).
 *
 * A writer fills a buffer in the host's byte order, with the structs of formats/, and seals it. A
 * reader asks for a file in the host's order, and opens that with the loader.
 */
#ifndef BASE_KILN_FILE_H
#define BASE_KILN_FILE_H

#include "base/job.h"
#include "base/target.h"
#include "kiln_core.h"

/* Offsets are 32 bits; this leaves room to spare, and is far past any console's memory. */
#define KILN_FILE_MOST_BYTES ((size_t)1 << 30)

typedef struct kiln_file_layout {
    uint8_t kind, version;
    size_t halves_offset, bytes_offset;
} kiln_file_layout_t;

/* Pads the file to the target's alignment, fills in the header that it begins with, and turns it to
 * the target's byte order. Fails, blaming `source`, if it is too large. */
bool kiln_file_seal(job_t *job, place_t source, buffer_t *file, kiln_file_layout_t layout,
                    target_t target);

/* An optional section. Its words are in the host's order. */
typedef struct kiln_file_section {
    uint32_t tag; /* KILN_SECTION_TAG(...) */
    const uint32_t *words;
    size_t word_count;
    bytes_t bytes;
} kiln_file_section_t;

typedef LIST(kiln_file_section_t) kiln_file_sections_t;

/* Ends the words of a file with those of its sections and their list. A writer calls it just before
 * it takes halves_offset, and seals with kiln_file_seal_sections(). With none, nothing is added. */
void kiln_file_add_sections(buffer_t *file, const kiln_file_sections_t *sections);

/* Adds the bytes of the same sections, and then does as kiln_file_seal(). */
bool kiln_file_seal_sections(job_t *job, place_t source, buffer_t *file, kiln_file_layout_t layout,
                             target_t target, const kiln_file_sections_t *sections);

bool kiln_file_has_magic(bytes_t file);

/* Checks the header and the CRC, and gives the file in the host's order: `file` itself if it is
 * so and aligned, or else a copy. */
kiln_status kiln_file_to_host(arena_t *arena, bytes_t file, bytes_t *native);

/* Reports a status of the loader as an error, unless it is KILN_OK. Returns whether it was. */
bool kiln_file_check(job_t *job, const char *path, kiln_status status);

#endif
