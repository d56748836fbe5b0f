#include "project/rules.h"

#include <string.h>

#include "base/path.h"
#include "project/pattern.h"
#include "project/rule_keys.h"

const char *project_parse_scale(arena_t *arena, const char *text, void *scale) {
    const char *slash = strchr(text, '/');
    double over = 0, under = 1;
    if (text_to_real(slash != NULL ? arena_copy(arena, text, (size_t)(slash - text)) : text,
                     &over) &&
        (slash == NULL || text_to_real(slash + 1, &under)) && under > 0 && over * 64 >= under &&
        over <= under * 16) {
        *(double *)scale = over / under;
        return NULL;
    }
    return "a fraction or a number from 1/64 to 16, such as 1/2";
}

const char *rules_path(job_t *job, const rules_t *rules, const json_t *value) {
    arena_t *arena = &job->arena;
    const char *path = path_with_slashes(arena, json_text(job, value, "."));
    return path_tidy(arena, path_join(arena, rules->folder, path));
}

static void read_as_option(job_t *job, const json_t *value,
                           const char *(*parse)(arena_t *arena, const char *text, void *field),
                           void *field) {
    const char *text = json_text(job, value, NULL);
    const char *expected = text != NULL ? parse(&job->arena, text, field) : NULL;
    if (expected != NULL) {
        json_error(job, value, "it takes %s, not '%s'", expected, text);
    }
}

static target_t target_named(job_t *job, const json_t *at, const char *name) {
    for (target_t target = TARGET_N64; target_info(target) != NULL; target++) {
        if (text_equal_any_case(target_info(target)->name, name)) {
            return target;
        }
    }
    json_error(job, at, "there is no target '%s'; there are n64, gc, wii and pc", name);
    return TARGET_NONE;
}

/* What the root may say for all targets, and "targets" for one. */
typedef struct totals {
    double scale;
    uint64_t budget, pack_budget;
    uint32_t compress;
} totals_t;

static void read_totals(job_t *job, const json_t *object, totals_t *totals) {
    read_as_option(job, json_member(object, "scale"), project_parse_scale, &totals->scale);
    read_as_option(job, json_member(object, "budget"), text_parse_size, &totals->budget);
    read_as_option(job, json_member(object, "pack_budget"), text_parse_size, &totals->pack_budget);
    if (json_member(object, "compress") != NULL) {
        rule_read_compress(job, json_member(object, "compress"), &totals->compress);
    }
}

static void read_options(job_t *job, const json_t *root, project_options_t *options,
                         rules_t *rules) {
    static const char *keys[] = {"scale",    "budget", "pack_budget", "compress", "inputs",
                                 "entities", "root",   "targets",     "files"};
    enum {
        TOTALS_KEYS = 4
    };
    rule_check_members(job, root, &(text_list_t){keys, COUNT_OF(keys), 0});
    totals_t totals = {0};
    read_totals(job, root, &totals);
    JSON_EACH(member, json_object(job, json_member(root, "targets"))) {
        totals_t ignored = {0};
        const bool applies = target_named(job, member, json_key(member)) == options->target;
        rule_check_members(job, json_object(job, member), &(text_list_t){keys, TOTALS_KEYS, 0});
        read_totals(job, member, applies ? &totals : &ignored);
    }
    options->scale = options->scale != 0 ? options->scale : totals.scale;
    options->budget = options->budget != 0 ? options->budget : totals.budget;
    options->compress = options->compress != 0 ? options->compress : totals.compress;
    rules->pack_budget = totals.pack_budget;
    if (options->root == NULL && json_member(root, "root") != NULL) {
        options->root = rules_path(job, rules, json_member(root, "root"));
    }
    const json_t *entities = options->entities.count == 0 ? json_member(root, "entities") : NULL;
    for (const json_t *item = rule_first_item(entities); item != NULL;
         item = rule_next_item(entities, item)) {
        *LIST_PUSH(&job->arena, &options->entities) = rules_path(job, rules, item);
    }
    rules->names_entities = entities != NULL;
    rules->inputs = json_member(root, "inputs");
}

/* The options of texconv that are most likely to be tried as keys of a rule. */
static bool check_texture_options(job_t *job, const json_t *rule) {
    static const char *const names[] = {"crop",   "size",    "fit",  "pad",      "wrap",   "filter",
                                        "shrink", "colours", "tile", "palettes", "mipmaps"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *member = json_member(rule, names[i]);
        if (member != NULL) {
            json_error(job, member,
                       "unknown key; for a plain texture, texconv's options go inside \"texture\", "
                       "as in \"texture\": {\"%s\": ...}",
                       names[i]);
            return false;
        }
    }
    return true;
}

static void read_rule(job_t *job, const json_t *json, target_t target, const text_list_t *keys,
                      rule_t *rule) {
    *rule = (rule_t){.json = json};
    if (check_texture_options(job, json)) {
        rule_check_members(job, json, keys);
    }
    const json_t *match = json_require(job, json, "match");
    rule->patterns = ARENA_NEW(&job->arena, const json_t *, json_count(match) + 1);
    rule->texts = ARENA_NEW(&job->arena, const char *, json_count(match) + 1);
    rule->have_matched = ARENA_NEW(&job->arena, bool, json_count(match) + 1);
    for (const json_t *item = rule_first_item(match); item != NULL;
         item = rule_next_item(match, item)) {
        rule->texts[rule->pattern_count] = json_text(job, item, "");
        rule->patterns[rule->pattern_count++] = item;
    }
    const json_t *targets = json_member(json, "targets");
    rule->is_for_target = targets == NULL;
    for (const json_t *item = rule_first_item(targets); item != NULL;
         item = rule_next_item(targets, item)) {
        rule->is_for_target |= target_named(job, item, json_text(job, item, "")) == target;
    }
    for (size_t i = 0; rule_key_at(i) != NULL; i++) {
        const rule_key_t *key = rule_key_at(i);
        const json_t *value = json_member(json, key->name);
        if (value != NULL) {
            key->read(job, value, (uint8_t *)&rule->settings + key->offset);
            rule->keys |= (uint64_t)1 << i;
        }
    }
}

bool rules_read(job_t *job, const char *path, const json_t *file, project_options_t *options,
                rules_t *rules) {
    *rules = (rules_t){.path = path, .folder = path_folder(&job->arena, path)};
    const json_t *root = json_object(job, file);
    if (root == NULL) {
        return job_ok(job) && job_error(job, IN_FILE(path), "it must be a JSON object, such as {}");
    }
    read_options(job, root, options, rules);
    text_list_t keys = {0};
    *LIST_PUSH(&job->arena, &keys) = "match";
    *LIST_PUSH(&job->arena, &keys) = "targets";
    for (size_t i = 0; rule_key_at(i) != NULL; i++) {
        *LIST_PUSH(&job->arena, &keys) = rule_key_at(i)->name;
    }
    JSON_EACH(item, json_array(job, json_member(root, "files"))) {
        if (json_object(job, item) != NULL) {
            read_rule(job, item, options->target, &keys, LIST_PUSH(&job->arena, &rules->list));
        }
    }
    return job_ok(job);
}

static bool rule_matches(const rule_t *rule, const char *name) {
    for (size_t i = 0; i < rule->pattern_count && rule->is_for_target; i++) {
        if (pattern_matches(rule->texts[i], name)) {
            return true;
        }
    }
    return false;
}

file_settings_t rules_for_either(const rules_t *rules, const char *name, const char *other) {
    file_settings_t settings = {0};
    for (size_t i = 0; i < rules->list.count; i++) {
        const rule_t *rule = &rules->list.items[i];
        if (!rule_matches(rule, name) && (other == NULL || !rule_matches(rule, other))) {
            continue;
        }
        for (size_t j = 0; rule_key_at(j) != NULL; j++) {
            const rule_key_t *key = rule_key_at(j);
            if ((rule->keys >> j & 1) != 0) {
                memcpy((uint8_t *)&settings + key->offset,
                       (const uint8_t *)&rule->settings + key->offset, key->size);
            }
        }
    }
    return settings;
}

file_settings_t rules_for(const rules_t *rules, const char *name) {
    return rules_for_either(rules, name, NULL);
}

void rules_note_use(rules_t *rules, const char *name, file_use_t use) {
    for (size_t i = 0; i < rules->list.count; i++) {
        rule_t *rule = &rules->list.items[i];
        for (size_t j = 0; j < rule->pattern_count && rule->is_for_target; j++) {
            if (pattern_matches(rule->texts[j], name)) {
                rule->have_matched[j] = true;
                rule->uses |= 1U << use;
            }
        }
    }
}

void rules_report_unused(job_t *job, const rules_t *rules) {
    for (size_t i = 0; i < rules->list.count; i++) {
        const rule_t *rule = &rules->list.items[i];
        for (size_t j = 0; j < rule->pattern_count && rule->is_for_target; j++) {
            if (!rule->have_matched[j]) {
                job_warning(job, WARNING_UNUSED_RULE, json_place(rule->patterns[j]),
                            "'%s' matches no file of the project; a pattern with a slash starts "
                            "at this file's folder",
                            rule->texts[j]);
            }
        }
        /* Another rule may well have left its files out for this target. */
        const bool is_in_use = (rule->uses & ~(1U << USE_NOTHING)) != 0;
        for (size_t j = 0; rule_key_at(j) != NULL && is_in_use; j++) {
            const rule_key_t *key = rule_key_at(j);
            if ((rule->keys >> j & 1) != 0 && (key->uses & rule->uses) == 0) {
                job_warning(job, WARNING_UNUSED_RULE,
                            json_place(json_member(rule->json, key->name)),
                            "'%s' does not apply to any file that this rule matches", key->name);
            }
        }
    }
}
