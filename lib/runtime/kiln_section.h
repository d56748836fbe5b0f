/* Optional: the sections that a Kiln file of any kind may carry (formats/kiln_format.h). */
#ifndef KILN_SECTION_H
#define KILN_SECTION_H

#include "kiln_core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_sections {
    const kiln_header *header;
    const kiln_section_record *records;
    uint32_t count;
    uint32_t size; /* how much of the file is in the buffer */
} kiln_sections;

/* It points into the buffer. */
typedef struct kiln_section {
    const uint32_t *words;
    uint32_t word_count;
    const uint8_t *bytes;  /* NULL if they lie past the buffer, as with a pack's index alone */
    uint32_t bytes_offset; /* in the file, to read them from */
    uint32_t byte_count;
} kiln_section;

/* Checks the list of sections. The buffer holds a whole file, or a pack's index. A file that has no
 * sections opens, with a count of 0; so is the count after a failure. */
kiln_status kiln_sections_open(kiln_sections *sections, const void *data, size_t size);

/* Returns false, and zeroes `section`, if the file has none with that KILN_SECTION_TAG(). */
bool kiln_section_find(const kiln_sections *sections, uint32_t tag, kiln_section *section);

#ifdef __cplusplus
}
#endif

#endif
