/* Text files as people save them: UTF-8 or UTF-16 of either byte order, with or without a BOM.
 * Every reader of text starts here, and so sees UTF-8 alone. Line ends stay as they are.
 */
#ifndef SYNTAX_DECODE_H
#define SYNTAX_DECODE_H

#include "base/job.h"

/* Gives the text without its BOM and with a NUL after it. It is part of `file` where it can be, so
 * `file` must have a NUL after it too, as job_read() leaves. Refuses a NUL inside the text, and
 * broken UTF-16. Bytes that are not UTF-8 pass, since they do no harm in a comment. */
bool decode_text(job_t *job, const char *path, bytes_t file, bytes_t *text);

/* The line and column of a byte of such a text. It reads all that comes before, so is for errors.
 * Columns count bytes. */
place_t decode_place(const char *path, bytes_t text, size_t offset);

#endif
