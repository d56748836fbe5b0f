/* Patterns of names, with forward slashes. `*` and `?` stay within one part of a name, and `**`
 * takes any number of parts. A pattern with no slash matches in any folder, and one that matches a
 * folder matches all that is under it.
 */
#ifndef PROJECT_PATTERN_H
#define PROJECT_PATTERN_H

#include <stdbool.h>

#define PATTERN_MOST_BYTES 1024

bool pattern_matches(const char *pattern, const char *name);

#endif
