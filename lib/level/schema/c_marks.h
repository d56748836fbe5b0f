/* The few places in a file's code that the preprocessor has to look at. A header may be included
 * from every file, so they are found once.
 */
#ifndef LEVEL_SCHEMA_C_MARKS_H
#define LEVEL_SCHEMA_C_MARKS_H

#include "level/schema/c_names.h"

typedef enum c_mark_kind {
    C_MARK_USE,     /* a declaration, or a macro that may make one */
    C_MARK_ENUM,    /* its opening brace */
    C_MARK_VARIABLE /* whose name is a macro's in some other file */
} c_mark_kind_t;

typedef struct c_mark {
    c_mark_kind_t kind;
    size_t position;
} c_mark_t;

typedef struct c_marks {
    LIST(c_mark_t) list;
    c_slot_t *once; /* defined by the file's `#pragma once` */
    bool is_included;
} c_marks_t;

/* One for each file. It also gives every macro its slot. */
c_marks_t *c_find_marks(c_names_t *names, const c_file_list_t *files, size_t named_count);

#endif
