/* Expands macros by the rules of C, but for the names and types in declarations, which are literal.
 */
#include <string.h>

#include "level/schema/build.h"
#include "level/schema/c_names.h"

enum {
    MOST_NESTING = 64, /* of calls in the arguments of calls */
    MOST_ORIGINS = 4
};

typedef struct expansion {
    c_names_t *names;
    arena_t *arena;
    c_token_list_t pending;     /* last first. A C_END is where a macro's tokens stop */
    LIST(c_slot_t *) expanding; /* one for each such C_END */
    c_token_list_t result;
} expansion_t;

typedef LIST(c_token_list_t) arguments_t;

static bool expand(c_names_t *names, const c_token_t *tokens, size_t count, c_token_list_t *result);

static void add_all(arena_t *arena, c_token_list_t *list, const c_token_t *tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *LIST_PUSH(arena, list) = tokens[i];
    }
}

/* A C_END if there is no more. */
static c_token_t peek(expansion_t *expansion) {
    c_token_list_t *pending = &expansion->pending;
    for (; pending->count != 0 && pending->items[pending->count - 1].kind == C_END;
         pending->count--) {
        expansion->expanding.items[--expansion->expanding.count]->is_expanding = false;
    }
    return pending->count != 0 ? pending->items[pending->count - 1] : (c_token_t){.text = ""};
}

static c_token_t take(expansion_t *expansion) {
    const c_token_t token = peek(expansion);
    expansion->pending.count -= token.kind != C_END;
    return token;
}

static bool is_next(expansion_t *expansion, const char *mark) {
    const c_token_t token = peek(expansion);
    return c_is(&token, mark);
}

static const char *place_of(arena_t *arena, const c_macro_t *macro) {
    return schema_place_text(arena, (place_t){.file = macro->path, .line = macro->name->line});
}

static bool fail(const expansion_t *expansion, const c_token_t *use, const char *cause) {
    c_names_t *names = expansion->names;
    if (names->purpose == C_FOR_DECLARATION && !names->has_failed) {
        names->has_failed = true;
        job_error(names->job, c_place(names->file, use), "'%s' %s", use->text, cause);
    }
    return false;
}

/* Arguments */

/* SIZE_MAX if it is none. The rest are `__VA_ARGS__`, or the name before the dots. */
static size_t parameter_index(const c_macro_t *macro, const c_token_t *word) {
    size_t index = 0;
    const c_token_t *opening = macro->parameters;
    for (uint32_t i = 1; opening != NULL && word->kind == C_WORD && i < opening->span; i++) {
        if (c_is(opening + i, word->text) ||
            (c_is(opening + i, ".") && c_is(word, "__VA_ARGS__"))) {
            return index;
        }
        index += c_is(opening + i, ",");
    }
    return SIZE_MAX;
}

static bool take_arguments(expansion_t *expansion, const c_macro_t *macro, const c_token_t *use,
                           arguments_t *arguments) {
    const c_token_t *opening = macro->parameters;
    const bool takes_rest = opening->span != 0 && c_is(opening + opening->span - 1, ".");
    size_t count = 1;
    for (uint32_t i = 1; i < opening->span; i++) {
        count += c_is(opening + i, ",");
    }
    take(expansion);
    (void)LIST_PUSH(expansion->arena, arguments);
    for (size_t depth = 0; depth != 0 || !is_next(expansion, ")");) {
        const c_token_t token = take(expansion);
        if (token.kind == C_END) {
            return fail(expansion, use, "has a bracket that is never closed");
        }
        depth += c_is(&token, "(");
        depth -= c_is(&token, ")");
        if (depth == 0 && c_is(&token, ",") && !(takes_rest && arguments->count == count)) {
            (void)LIST_PUSH(expansion->arena, arguments);
        } else {
            *LIST_PUSH(expansion->arena, &arguments->items[arguments->count - 1]) = token;
        }
    }
    take(expansion);
    if (takes_rest && arguments->count + 1 == count) {
        (void)LIST_PUSH(expansion->arena, arguments);
    }
    return arguments->count == count ||
           fail(expansion, use,
                text_format(expansion->arena, "is given %zu arguments, but takes %zu (see %s)",
                            arguments->count, count, place_of(expansion->arena, macro)));
}

/* Substitution */

/* Texts that double would soon outgrow any count of tokens. */
static const char *counted_text(const expansion_t *expansion, const buffer_t *text) {
    expansion->names->expanded += text->size / 16;
    return buffer_text(text);
}

static c_token_t quoted(const expansion_t *expansion, c_token_t mark,
                        const c_token_list_t *tokens) {
    buffer_t text = {.arena = expansion->arena};
    for (size_t i = 0; i < tokens->count && text.size <= C_MOST_EXPANDED * 16; i++) {
        const c_token_t *token = &tokens->items[i];
        const char *quote = token->kind == C_STRING ? "\"" : "";
        quote = token->kind == C_CHARACTER ? "'" : quote;
        buffer_format(&text, "%s%s%s%s", i != 0 && token->follows_space ? " " : "", quote,
                      token->text, quote);
    }
    mark.kind = C_STRING;
    mark.text = counted_text(expansion, &text);
    return mark;
}

static void paste(const expansion_t *expansion, c_token_t *left, const c_token_t *right) {
    buffer_t text = {.arena = expansion->arena};
    buffer_add_text(&text, left->text);
    buffer_add_text(&text, right->text);
    left->kind = c_is(left, ".") && right->kind == C_NUMBER ? C_NUMBER : left->kind;
    left->text = counted_text(expansion, &text);
    left->is_inert = false;
}

/* What the token at `*at` of the body becomes. It passes the operand of a `#` too. */
static bool replace(expansion_t *expansion, const c_macro_t *macro, const arguments_t *arguments,
                    const c_token_t *use, const c_token_t **at, c_token_list_t *tokens) {
    c_token_t token = **at;
    token.line = use->line;
    token.column = use->column;
    const size_t operand = c_is(&token, "#") ? parameter_index(macro, *at + 1) : SIZE_MAX;
    const size_t index = parameter_index(macro, &token);
    if (operand < arguments->count) {
        token = quoted(expansion, token, &arguments->items[operand]);
        ++*at;
    }
    if (index >= arguments->count) {
        *LIST_PUSH(expansion->arena, tokens) = token;
        return true;
    }
    const c_token_list_t *argument = &arguments->items[index];
    if (c_is(*at - 1, "##") || c_is(*at + 1, "##")) {
        add_all(expansion->arena, tokens, argument->items, argument->count);
    } else if (expansion->names->depth == MOST_NESTING) {
        return fail(expansion, use, "is in the arguments of too many macros");
    } else if (!expand(expansion->names, argument->items, argument->count, tokens)) {
        return false;
    }
    return true;
}

static bool substitute(expansion_t *expansion, const c_macro_t *macro, const arguments_t *arguments,
                       const c_token_t *use, c_token_list_t *body) {
    c_token_list_t part = {0};
    bool has_left = false; /* whether what comes before a `##` is more than nothing */
    for (const c_token_t *at = macro->body; at->kind != C_END; at++) {
        const bool is_pasted = c_is(at, "##") && at[1].kind != C_END;
        at += is_pasted;
        part.count = 0;
        if (!replace(expansion, macro, arguments, use, &at, &part)) {
            return false;
        }
        expansion->names->expanded += part.count + 1;
        if (!c_take_steps(expansion->names,
                          macro->parameters != NULL ? macro->parameters->span : 1)) {
            return false;
        }
        size_t first = 0;
        if (is_pasted && has_left && c_is(&body->items[body->count - 1], ",")) {
            body->count -= part.count == 0; /* GNU's `, ## __VA_ARGS__` */
            has_left = false;
        } else if (is_pasted && has_left && part.count != 0) {
            paste(expansion, &body->items[body->count - 1], &part.items[first++]);
        }
        for (; first < part.count; first++) {
            *LIST_PUSH(expansion->arena, body) = part.items[first];
        }
        has_left = part.count != 0 || (is_pasted && has_left);
    }
    return true;
}

static void push_pending(expansion_t *expansion, const c_token_t *tokens, size_t count) {
    while (count != 0) {
        *LIST_PUSH(expansion->arena, &expansion->pending) = tokens[--count];
    }
}

static bool expand_macro(expansion_t *expansion, c_slot_t *slot, const c_macro_t *macro,
                         const c_token_t *use) {
    arguments_t arguments = {0};
    c_token_list_t body = {0};
    if ((macro->parameters != NULL && !take_arguments(expansion, macro, use, &arguments)) ||
        !substitute(expansion, macro, &arguments, use, &body)) {
        return false;
    }
    if (body.count != 0) {
        body.items[0].follows_space = use->follows_space;
    }
    slot->is_expanding = true;
    *LIST_PUSH(expansion->arena, &expansion->expanding) = slot;
    LIST_PUSH(expansion->arena, &expansion->pending)->text = "";
    push_pending(expansion, body.items, body.count);
    return true;
}

/* Names */

/* A declaration means nothing to the compiler, so it may use a macro that its file never includes,
 * or defines further down. */
static c_binding_t binding_elsewhere(const c_names_t *names, const c_slot_t *slot) {
    c_binding_t own = {0};
    for (size_t i = 0; i < names->file->macros.count; i++) {
        const c_macro_t *macro = &names->file->macros.items[i];
        if (text_equal(macro->name->text, slot->key)) {
            own = c_either(own, (c_binding_t){.presence = C_DEFINED, .macro = macro});
        }
    }
    return own.macro != NULL ? own : slot->elsewhere;
}

/* Sets `*slot` too, if there is a macro in the result. */
static c_binding_t look_up(c_names_t *names, const c_token_t *word, c_slot_t **slot) {
    c_slot_t *macro = c_find_slot(names, &names->macro_indices, word->text);
    *slot = macro;
    if (macro != NULL && macro->binding.macro != NULL && !macro->is_expanding) {
        return macro->binding;
    }
    if (names->purpose == C_FOR_CONDITION || !names->reads_enums) {
        names->needs_enums |= names->purpose == C_FOR_DECLARATION && !c_is_any(word, "true false");
        return (c_binding_t){0};
    }
    c_slot_t *constant = c_find_slot(names, &names->constant_indices, word->text);
    if (constant != NULL && constant->binding.presence != C_UNSEEN) {
        *slot = constant;
        return constant->binding;
    }
    if (names->purpose != C_FOR_DECLARATION || macro == NULL ||
        macro->binding.presence != C_UNSEEN) {
        return (c_binding_t){0};
    }
    names->steps += names->file->macros.count;
    return binding_elsewhere(names, macro);
}

static void note_use(c_names_t *names, c_binding_t binding) {
    arena_t *arena = &names->job->arena;
    const c_macro_t *macro = binding.macro;
    if (macro->parameters == NULL && names->origins.count < MOST_ORIGINS) {
        *LIST_PUSH(arena, &names->origins) =
            text_format(arena, "%s at %s", macro->name->text, place_of(arena, macro));
    }
    if (binding.unread != NULL && (binding.is_default || binding.presence != C_DEFINED) &&
        names->doubt == NULL) {
        names->doubt =
            text_format(arena,
                        "'%s' is taken from %s, but \"%s\" was not found, and may define "
                        "it first; give --entities that header too",
                        macro->name->text, place_of(arena, macro), binding.unread);
    }
}

static void add_truth(expansion_t *expansion, c_token_t token, c_truth_t truth) {
    if (truth != C_PERHAPS) {
        token.kind = C_NUMBER;
        token.text = truth == C_ALWAYS ? "1" : "0";
    }
    token.is_inert = true;
    *LIST_PUSH(expansion->arena, &expansion->result) = token;
}

static bool read_defined(expansion_t *expansion, c_token_t token) {
    const bool is_bracketed = is_next(expansion, "(");
    if (is_bracketed) {
        take(expansion);
    }
    const c_token_t name = take(expansion);
    add_truth(expansion, token, c_is_defined(expansion->names, name.text));
    return name.kind == C_WORD && (!is_bracketed || text_equal(take(expansion).text, ")"));
}

/* Passes on a declaration's name as it is, and a setting's type. */
static void keep_literal_part(expansion_t *expansion, const c_token_t *declaration) {
    const bool is_setting = c_is_any(declaration, "KILN_SETTING KILN_COMMON_SETTING");
    uint32_t commas = 0;
    c_token_t next = peek(expansion);
    while ((is_setting || c_is(declaration, "KILN_ENTITY")) && next.kind != C_END &&
           !c_is_any(&next, ") =") && (commas += c_is(&next, ",")) <= is_setting) {
        next.is_inert = true;
        *LIST_PUSH(expansion->arena, &expansion->result) = next;
        take(expansion);
        next = peek(expansion);
    }
}

static bool expand_word(expansion_t *expansion, c_token_t word) {
    c_names_t *names = expansion->names;
    const bool is_condition = names->purpose == C_FOR_CONDITION;
    if (is_condition && c_is(&word, "defined")) {
        return read_defined(expansion, word);
    }
    if (c_is_any(&word, C_DECLARATIONS)) {
        *LIST_PUSH(expansion->arena, &expansion->result) = word;
        if (is_next(expansion, "(")) {
            keep_literal_part(expansion, &word);
        }
        return true;
    }
    c_slot_t *slot = NULL;
    const c_binding_t binding = look_up(names, &word, &slot);
    word.is_inert = slot != NULL && slot->is_expanding;
    const bool is_doubtful = binding.other != NULL || binding.presence != C_DEFINED;
    if (is_condition && is_doubtful) {
        add_truth(expansion, word, c_is_defined(names, word.text) == C_NEVER ? C_NEVER : C_PERHAPS);
        return true;
    }
    if (binding.macro == NULL || word.is_inert ||
        (binding.macro->parameters != NULL && !is_next(expansion, "("))) {
        *LIST_PUSH(expansion->arena, &expansion->result) = word;
        return true;
    }
    if (binding.other != NULL && names->purpose == C_FOR_ENUM) {
        *LIST_PUSH(expansion->arena, &expansion->result) =
            (c_token_t){.text = C_DOUBT_MARK, .kind = C_MARK};
        return true;
    }
    if (binding.other != NULL) {
        return fail(
            expansion, &word,
            text_format(expansion->arena,
                        "has two values, at %s and at %s, and levelc cannot tell which the "
                        "compiler takes; keep one, or settle it with a #define or #undef in "
                        "the source",
                        place_of(expansion->arena, binding.macro),
                        place_of(expansion->arena, binding.other)));
    }
    if (names->purpose == C_FOR_DECLARATION) {
        note_use(names, binding);
    }
    return expand_macro(expansion, slot, binding.macro, &word);
}

static bool expand(c_names_t *names, const c_token_t *tokens, size_t count,
                   c_token_list_t *result) {
    expansion_t expansion = {.names = names, .arena = &names->job->arena, .result = *result};
    names->expanded += names->depth != 0 ? count : 0;
    push_pending(&expansion, tokens, count);
    names->depth++;
    bool ok = true;
    for (c_token_t token = take(&expansion); ok && token.kind != C_END; token = take(&expansion)) {
        if (token.kind == C_WORD && !token.is_inert) {
            ok = c_take_steps(names, 1) && expand_word(&expansion, token);
        } else {
            *LIST_PUSH(expansion.arena, &expansion.result) = token;
        }
    }
    names->depth--;
    for (size_t i = 0; i < expansion.expanding.count; i++) {
        expansion.expanding.items[i]->is_expanding = false;
    }
    *result = expansion.result;
    return ok;
}

const c_token_t *c_expand(c_names_t *names, c_purpose_t purpose, const c_token_t *tokens,
                          size_t count) {
    names->purpose = purpose;
    c_token_list_t result = {0};
    return expand(names, tokens, count, &result)
               ? c_make_run(&names->job->arena, result.items, result.count)
               : NULL;
}
