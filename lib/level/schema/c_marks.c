#include "level/schema/c_marks.h"

enum {
    MOST_START_BYTES = 64
};

static c_slot_t *macro_slot(const c_names_t *names, const c_token_t *token) {
    return token->kind == C_WORD ? c_find_slot(names, &names->macro_indices, token->text) : NULL;
}

static bool may_declare(const c_names_t *names, const c_token_t *token) {
    const c_slot_t *slot = macro_slot(names, token);
    return (slot != NULL && slot->may_declare) || c_is_any(token, C_DECLARATIONS);
}

/* `starts` has the beginnings of the names that may declare, since pasting may finish one. */
static bool body_may_declare(c_names_t *names, const c_macro_t *macro, const map_t *starts) {
    size_t unused = 0;
    for (const c_token_t *at = macro->body; at->kind != C_END; at++, names->steps++) {
        if (may_declare(names, at) || (c_is(at + 1, "##") && map_find(starts, at->text, &unused))) {
            return true;
        }
    }
    return false;
}

static void add_starts(arena_t *arena, map_t *starts, const char *name) {
    for (size_t length = 1; name[length - 1] != '\0' && length < MOST_START_BYTES; length++) {
        map_add(arena, starts, arena_copy(arena, name, length), 0);
    }
}

static void find_declaring_macros(c_names_t *names, const c_file_list_t *files) {
    arena_t *arena = &names->job->arena;
    map_t starts = {0};
    add_starts(arena, &starts, "KILN_COMMON_");
    for (bool has_grown = true; has_grown && files->count != 0 && c_take_steps(names, 1);) {
        has_grown = false;
        for (size_t i = 0; i < files->count; i++) {
            for (size_t j = 0; j < files->items[i].macros.count; j++, names->steps++) {
                const c_macro_t *macro = &files->items[i].macros.items[j];
                c_slot_t *slot = macro_slot(names, macro->name);
                if (!slot->may_declare && body_may_declare(names, macro, &starts)) {
                    slot->may_declare = has_grown = true;
                    add_starts(arena, &starts, slot->key);
                }
            }
        }
    }
}

/* The brace of `enum {`, `enum name {` or `enum name : type {`; otherwise NULL. The constants of
 * C++'s `enum class` are not known by their names alone. */
static const c_token_t *enum_brace(const c_token_t *at) {
    if (!c_is(at, "enum") || c_is_any(at + 1, "class struct")) {
        return NULL;
    }
    at += 1 + (at[1].kind == C_WORD);
    if (c_is(at, ":")) {
        for (at++; at->kind == C_WORD && !c_is(at, "enum");) {
            at++;
        }
    }
    return c_is(at, "{") && at->span != 0 ? at : NULL;
}

static void mark_file(c_names_t *names, const c_file_t *file, c_marks_t *marks) {
    const c_token_t *declaring = file->code - 1; /* the next such token, once it is looked for */
    for (const c_token_t *at = file->code; at->kind != C_END; at++) {
        while (declaring < at || (declaring->kind != C_END && !may_declare(names, declaring))) {
            declaring++;
        }
        const bool is_macro = macro_slot(names, at) != NULL;
        const c_token_t *brace = enum_brace(at);
        c_mark_t mark = {C_MARK_USE, (size_t)(at - file->code)};
        if (brace != NULL) {
            mark = (c_mark_t){C_MARK_ENUM, (size_t)(brace - file->code)};
        } else if (is_macro && at != declaring && at[-1].kind == C_WORD && c_is(at + 1, "=")) {
            mark.kind = C_MARK_VARIABLE;
        } else if (at != declaring && !(is_macro && c_is_call(at) && declaring < c_skip(at + 1))) {
            continue;
        }
        *LIST_PUSH(&names->job->arena, &marks->list) = mark;
    }
}

c_marks_t *c_find_marks(c_names_t *names, const c_file_list_t *files, size_t named_count) {
    arena_t *arena = &names->job->arena;
    c_marks_t *marks = ARENA_NEW(arena, c_marks_t, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const c_file_t *file = &files->items[i];
        marks[i].once = c_make_slot(names, &names->macro_indices, text_format(arena, "#%zu", i));
        for (size_t j = 0; j < file->directives.count; j++) {
            const c_directive_t *directive = &file->directives.items[j];
            if (directive->included != 0) {
                marks[directive->included - 1].is_included = true;
            }
            if (directive->macro == NULL) {
                continue;
            }
            c_slot_t *slot =
                c_make_slot(names, &names->macro_indices, directive->macro->name->text);
            if (i < named_count) {
                slot->elsewhere =
                    c_either(slot->elsewhere,
                             (c_binding_t){.presence = C_DEFINED, .macro = directive->macro});
            }
        }
    }
    find_declaring_macros(names, files);
    for (size_t i = 0; i < files->count; i++) {
        mark_file(names, &files->items[i], &marks[i]);
    }
    return marks;
}
