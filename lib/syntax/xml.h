/* An XML document as a tree of elements, each of which knows its line and column.
 *
 * It is for files that programs write: comments are skipped, and text has no place among child
 * elements. A document may have a DOCTYPE, which is never fetched, but may declare no entities or
 * default attributes, since those let a small file grow without bound.
 */
#ifndef SYNTAX_XML_H
#define SYNTAX_XML_H

#include "base/job.h"

#define XML_MOST_DEPTH 128U
#define XML_MOST_ATTRIBUTES 256U /* of one element */
#define XML_MOST_NODES 3000000U  /* elements and attributes together */

typedef struct xml_attribute {
    const char *name, *value;
} xml_attribute_t;

typedef struct xml_element {
    const char *name;
    const char *text; /* all the character data directly inside it */
    const xml_attribute_t *attributes;
    const struct xml_element *first_child, *next;
    uint32_t attribute_count;
    uint32_t line, column; /* of its '<', from 1 */
} xml_element_t;

/* Both take text from decode_text(). */

/* Whether its first character after any white space is '<'. */
bool xml_looks_like(bytes_t text);

/* The root element, in the job's arena and in UTF-8; or NULL after an error. */
const xml_element_t *xml_parse(job_t *job, const char *path, bytes_t text);

/* NULL if there is none of that name. */
const char *xml_attribute(const xml_element_t *element, const char *name);

#endif
