#include "syntax/xml.h"

#include <expat.h>
#include <string.h>

#include "base/text.h"

/* An element whose end tag is still to come. */
typedef struct open_element {
    xml_element_t *element, *last_child;
    size_t text_start; /* in the reader's text */
} open_element_t;

typedef struct reader {
    job_t *job;
    const char *path;
    bytes_t bytes;
    XML_Parser parser;
    open_element_t open[XML_MOST_DEPTH];
    size_t depth;
    buffer_t text;     /* of the open elements, outermost first */
    text_list_t names; /* each spelling once */
    map_t name_indices;
    const xml_element_t *root;
    bool refused;
} reader_t;

/* Expat 2.9 deprecates the calls that earlier versions have alone. */
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION < 209
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentColumnNumber64 XML_GetCurrentColumnNumber
#endif

static place_t current_place(const reader_t *reader) {
    return (place_t){.file = reader->path,
                     .line = (uint32_t)XML_GetCurrentLineNumber64(reader->parser),
                     .column = (uint32_t)XML_GetCurrentColumnNumber64(reader->parser) + 1};
}

static void refuse(reader_t *reader, const char *why) {
    if (!reader->refused) {
        job_error(reader->job, current_place(reader), "%s", why);
        XML_StopParser(reader->parser, XML_FALSE);
    }
    reader->refused = true;
}

static const char *shared_name(reader_t *reader, const char *name) {
    arena_t *arena = &reader->job->arena;
    size_t index = reader->names.count;
    if (!map_find(&reader->name_indices, name, &index)) {
        const char *copy = text_copy(arena, name);
        *LIST_PUSH(arena, &reader->names) = copy;
        map_add(arena, &reader->name_indices, copy, index);
    }
    return reader->names.items[index];
}

static bool has_room(reader_t *reader, size_t attribute_count) {
    arena_t *arena = &reader->job->arena;
    if (reader->depth == XML_MOST_DEPTH) {
        refuse(reader,
               text_format(arena, "elements are nested past the limit of %u deep", XML_MOST_DEPTH));
    } else if (attribute_count > XML_MOST_ATTRIBUTES) {
        refuse(reader, text_format(arena, "the element has more than the limit of %u attributes",
                                   XML_MOST_ATTRIBUTES));
    }
    return !reader->refused;
}

static void add_to_parent(reader_t *reader, xml_element_t *element) {
    if (reader->depth == 0) {
        reader->root = element;
        return;
    }
    open_element_t *parent = &reader->open[reader->depth - 1];
    if (parent->last_child == NULL) {
        parent->element->first_child = element;
    } else {
        parent->last_child->next = element;
    }
    parent->last_child = element;
}

static void XMLCALL on_start(void *context, const char *name, const char **pairs) {
    reader_t *reader = context;
    arena_t *arena = &reader->job->arena;
    size_t count = 0;
    while (pairs[2 * count] != NULL) {
        count++;
    }
    if (!has_room(reader, count)) {
        return;
    }
    xml_attribute_t *attributes = ARENA_NEW(arena, xml_attribute_t, count);
    for (size_t i = 0; i < count; i++) {
        attributes[i].name = shared_name(reader, pairs[2 * i]);
        attributes[i].value = text_copy(arena, pairs[2 * i + 1]);
    }
    const place_t place = current_place(reader);
    xml_element_t *element = ARENA_NEW(arena, xml_element_t, 1);
    *element = (xml_element_t){.name = shared_name(reader, name),
                               .text = "",
                               .attributes = attributes,
                               .attribute_count = (uint32_t)count,
                               .line = place.line,
                               .column = place.column};
    add_to_parent(reader, element);
    reader->open[reader->depth++] = (open_element_t){element, NULL, reader->text.size};
}

static void XMLCALL on_end(void *context, const char *name) {
    (void)name;
    reader_t *reader = context;
    if (reader->refused) {
        return; /* expat still ends the empty element that it was stopped in */
    }
    const open_element_t *open = &reader->open[--reader->depth];
    if (reader->text.size > open->text_start) {
        open->element->text = arena_copy(&reader->job->arena, reader->text.data + open->text_start,
                                         reader->text.size - open->text_start);
        reader->text.size = open->text_start;
    }
}

static void XMLCALL on_text(void *context, const char *text, int length) {
    reader_t *reader = context;
    buffer_add(&reader->text, text, (size_t)length);
}

/* Entities and default attributes can only be declared in a DOCTYPE's internal subset. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_internal_subset) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_internal_subset) {
        refuse(context, "the DOCTYPE has declarations of its own, such as entities, which are not "
                        "read; save the file again from its editor");
    }
}

static void XMLCALL on_skipped_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    reader_t *reader = context;
    refuse(reader, text_format(&reader->job->arena, "the entity '&%s;' is not defined", name));
}

static void parse_guarded(void *context) {
    reader_t *reader = context;
    if (reader->bytes.size > INT32_MAX) {
        refuse(reader, "the XML is over the limit of 2 GiB");
        return;
    }
    const enum XML_Status status = XML_Parse(reader->parser, (const char *)reader->bytes.data,
                                             (int)reader->bytes.size, XML_TRUE);
    if (status == XML_STATUS_OK || reader->refused) {
        return;
    }
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        arena_exhausted(&reader->job->arena);
    }
    const bool cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                           error == XML_ERROR_PARTIAL_CHAR;
    refuse(reader, cut_short ? "the XML ends early; the file may be cut short or half saved"
                             : text_format(&reader->job->arena, "the XML is damaged: %s",
                                           XML_ErrorString(error)));
}

static bool is_utf8(bytes_t text) {
    size_t length = 1;
    for (size_t at = 0; at < text.size && length != 0; at += length) {
        length = text.data[at] < 0x80 ? 1 : text_utf8_length((const char *)text.data + at);
    }
    return length != 0;
}

/* At most this many elements and attributes: comments and text can only add to the count. */
static size_t count_nodes(bytes_t text) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++) {
        count += (text.data[at] == '<' && text.data[at + 1] != '/') || text.data[at] == '=';
    }
    return count;
}

const xml_element_t *xml_parse(job_t *job, const char *path, bytes_t text) {
    if (count_nodes(text) > XML_MOST_NODES) {
        job_error(job, IN_FILE(path),
                  "there are more elements and attributes than the limit of %u; split the map, or "
                  "save its cells as CSV or base64",
                  XML_MOST_NODES);
        return NULL;
    }
    reader_t reader = {.job = job, .path = path, .bytes = text, .text = {.arena = &job->arena}};
    /* Decoded text may still declare UTF-16, so a declaration counts only for other bytes. */
    reader.parser = XML_ParserCreate(is_utf8(text) ? "UTF-8" : NULL);
    if (reader.parser == NULL) {
        arena_exhausted(&job->arena);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_skipped_entity);
    /* The parser is not arena memory, so it must be freed before the job's guard is reached. */
    const bool had_memory = arena_guard(&job->arena, parse_guarded, &reader);
    XML_ParserFree(reader.parser);
    if (!had_memory) {
        arena_exhausted(&job->arena);
    }
    return reader.refused ? NULL : reader.root;
}

bool xml_looks_like(bytes_t text) {
    return text.data[strspn((const char *)text.data, " \t\r\n")] == '<';
}

const char *xml_attribute(const xml_element_t *element, const char *name) {
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        if (text_equal(element->attributes[i].name, name)) {
            return element->attributes[i].value;
        }
    }
    return NULL;
}
