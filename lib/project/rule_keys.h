/* The keys of a rule in kiln.json, and their values. */
#ifndef PROJECT_RULE_KEYS_H
#define PROJECT_RULE_KEYS_H

#include "project/rules.h"

typedef struct rule_key {
    const char *name;
    size_t offset, size; /* of its field in file_settings_t */
    void (*read)(job_t *job, const json_t *value, void *field);
    uint32_t uses; /* a bit for each use that it means something to */
} rule_key_t;

/* NULL past the last. */
const rule_key_t *rule_key_at(size_t index);

/* The index of one of `names`, which end in NULL; 0 after an error. */
uint32_t rule_read_choice(job_t *job, const json_t *value, const char *const *names);

/* A method of compression, as project_options_t has it. */
void rule_read_compress(job_t *job, const json_t *value, void *field);

/* A text, or an array of them, item by item. */
const json_t *rule_first_item(const json_t *value);
const json_t *rule_next_item(const json_t *value, const json_t *item);

/* An error for each member that is not among `names`, or a comment. */
void rule_check_members(job_t *job, const json_t *object, const text_list_t *names);

#endif
