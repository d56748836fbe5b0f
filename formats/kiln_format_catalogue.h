/* The catalogue of a pack that `kiln build` made: its bundles, and the entries that each needs.
 *
 * A bundle is what a game loads at one time. Each level is one, and so is each set of sprites, for
 * a screen that has no level. The catalogue is the pack's entry KILN_CATALOGUE_NAME, and is never
 * compressed.
 *
 *     words   kiln_catalogue_record, then the bundles and the needs
 *     bytes   the strings, as in a level
 */
#ifndef KILN_FORMAT_CATALOGUE_H
#define KILN_FORMAT_CATALOGUE_H

#include "kiln_format_level.h"

#define KILN_KIND_CATALOGUE 6
#define KILN_CATALOGUE_VERSION 1
#define KILN_CATALOGUE_NAME "kiln.catalogue"

typedef struct kiln_catalogue_record {
    kiln_header header;
    kiln_table bundles;   /* kiln_bundle_record: the levels, and then the sets of sprites */
    kiln_table needs;     /* kiln_need */
    kiln_table strings;   /* char */
    uint32_t level_count; /* a level's id is its bundle's index */
    uint32_t ids_hash;    /* of all the ids in the pack's header, which has it too */
} kiln_catalogue_record;
KILN_ASSERT_SIZE(kiln_catalogue_record, 56);

typedef struct kiln_bundle_record {
    kiln_text name;
    kiln_range needs;
    int32_t world_x, world_y; /* where a level is in its world, in pixels; otherwise 0 */
    uint32_t width, height;   /* of its art's bounds; otherwise 0 */
} kiln_bundle_record;
KILN_ASSERT_SIZE(kiln_bundle_record, 28);

/* What an entry is to its bundle. A loader takes a role that it does not know for a file. */
enum {
    KILN_NEED_FILE = 0,      /* any that the project gives the bundle; loaded, and not opened */
    KILN_NEED_LEVEL = 1,     /* at most one */
    KILN_NEED_LEVEL_ART = 2, /* at most one, and only with a level */
    KILN_NEED_SPRITES = 3,   /* an art file */
    KILN_NEED_TEXTURE = 4    /* all that its art files name are listed */
};

typedef struct kiln_need {
    kiln_text name; /* of an entry of the pack */
    uint32_t role;
    uint32_t page_count; /* of an art file, so that memory can be reckoned unread; otherwise 0 */
} kiln_need;
KILN_ASSERT_SIZE(kiln_need, 12);

#endif
