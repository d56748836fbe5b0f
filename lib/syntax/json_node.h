/* The inside of a json_t, for json*.c alone. */
#ifndef SYNTAX_JSON_NODE_H
#define SYNTAX_JSON_NODE_H

#include "syntax/json.h"

/* A container points at its last item, and the items form a ring, so both ends are at hand. The
 * root's parent stands for the file: it has no parent, and its key is the file's path. */
struct json {
    json_t *parent, *next;
    const char *key;
    union {
        json_t *last;
        const char *text;
        double number;
        bool truth;
    } as;
    uint32_t line, column;
    uint32_t count;
    json_kind_t kind;
};

static inline void json_append(json_t *parent, json_t *item) {
    json_t *last = parent->as.last;
    item->parent = parent;
    item->next = last != NULL ? last->next : item;
    if (last != NULL) {
        last->next = item;
    }
    parent->as.last = item;
    parent->count++;
}

#endif
