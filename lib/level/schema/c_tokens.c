#include "level/schema/c_tokens.h"

#include <string.h>

#include "level/schema/c_scanner.h"
#include "syntax/decode.h"

typedef enum truth {
    NEVER,
    MAYBE,
    ALWAYS
} truth_t;

/* An #if that has not ended yet. */
typedef struct condition {
    bool hides;
    bool is_settled; /* none of its later branches can count */
} condition_t;

/* A directive, while its tokens may still move. */
typedef struct line {
    size_t name; /* an index into the directives' tokens */
    size_t position;
} line_t;

typedef struct tokenizer {
    arena_t *arena;
    c_scanner_t scanner;
    c_token_t next;
    c_token_list_t code, directives;
    LIST(line_t) lines;
    LIST(condition_t) conditions;
    size_t open_calls; /* round brackets of the code that have not closed yet */
} tokenizer_t;

bool c_is(const c_token_t *token, const char *text) {
    return (token->kind == C_WORD || token->kind == C_MARK) && token->text[0] == text[0] &&
           text_equal(token->text, text);
}

bool c_is_any(const c_token_t *token, const char *texts) {
    if (token->kind != C_WORD && token->kind != C_MARK) {
        return false;
    }
    while (*texts != '\0') {
        const size_t length = strcspn(texts, " ");
        if (strncmp(token->text, texts, length) == 0 && token->text[length] == '\0') {
            return true;
        }
        texts += length + (texts[length] == ' ');
    }
    return false;
}

bool c_is_call(const c_token_t *token) {
    return token->kind == C_WORD && token[1].span != 0 && c_is(token + 1, "(");
}

const c_token_t *c_skip(const c_token_t *token) {
    return token + token->span + 1;
}

const c_token_t *c_argument_end(const c_token_t *token) {
    while (token->kind != C_END && !c_is_any(token, ", ) }")) {
        token = c_skip(token);
    }
    return token;
}

place_t c_place(const c_file_t *file, const c_token_t *token) {
    return (place_t){.file = file->path, .line = token->line, .column = token->column};
}

static void add_end(arena_t *arena, c_token_list_t *tokens) {
    LIST_PUSH(arena, tokens)->text = "";
}

static void advance(tokenizer_t *tokenizer) {
    tokenizer->next = c_scan(&tokenizer->scanner);
}

/* Moves the next token to `tokens`, with any strings that C would join to it. */
static void keep_next(tokenizer_t *tokenizer, c_token_list_t *tokens) {
    c_token_t token = tokenizer->next;
    token.text = text_copy(tokenizer->arena, token.text);
    advance(tokenizer);
    buffer_t joined = {.arena = tokenizer->arena};
    while (token.kind == C_STRING && tokenizer->next.kind == C_STRING &&
           (tokens == &tokenizer->code || !tokenizer->scanner.starts_line)) {
        buffer_add_text(&joined, joined.size == 0 ? token.text : "");
        buffer_add_text(&joined, tokenizer->next.text);
        token.text = buffer_text(&joined);
        advance(tokenizer);
    }
    *LIST_PUSH(tokenizer->arena, tokens) = token;
}

static bool is_hidden(const tokenizer_t *tokenizer) {
    const size_t depth = tokenizer->conditions.count;
    return depth != 0 && tokenizer->conditions.items[depth - 1].hides;
}

static bool is_full(const tokenizer_t *tokenizer) {
    return tokenizer->code.count + tokenizer->directives.count + tokenizer->conditions.count >
           C_MOST_TOKENS;
}

static truth_t truth_of(const c_token_t *directive) {
    if (!c_is_any(directive, "if elif")) {
        return c_is(directive, "else") ? ALWAYS : MAYBE;
    }
    const bool is_bracketed = c_is(directive + 1, "(");
    const c_token_t *number = directive + 1 + is_bracketed;
    if (number->kind != C_NUMBER || (is_bracketed && !c_is(number + 1, ")")) ||
        number[1 + is_bracketed].kind != C_END) {
        return MAYBE;
    }
    if (text_equal(number->text, "0")) {
        return NEVER;
    }
    return text_equal(number->text, "1") ? ALWAYS : MAYBE;
}

static void follow_condition(tokenizer_t *tokenizer, const c_token_t *directive) {
    if (c_is_any(directive, C_OPENINGS)) {
        const condition_t inner = {.is_settled = is_hidden(tokenizer)};
        *LIST_PUSH(tokenizer->arena, &tokenizer->conditions) = inner;
    } else if (tokenizer->conditions.count == 0) {
        return;
    } else if (!c_is_any(directive, C_BRANCHES)) {
        tokenizer->conditions.count -= c_is(directive, "endif");
        return;
    }
    condition_t *condition = &tokenizer->conditions.items[tokenizer->conditions.count - 1];
    const truth_t truth = truth_of(directive);
    condition->hides = condition->is_settled || truth == NEVER;
    condition->is_settled |= truth == ALWAYS;
}

static void read_directive(tokenizer_t *tokenizer) {
    c_token_list_t *tokens = &tokenizer->directives;
    const size_t start = tokens->count;
    advance(tokenizer);
    while (tokenizer->next.kind != C_END && !tokenizer->scanner.starts_line &&
           !is_full(tokenizer)) {
        keep_next(tokenizer, tokens);
    }
    add_end(tokenizer->arena, tokens);
    const c_token_t *directive = &tokens->items[start];
    if (is_full(tokenizer)) {
        return;
    }
    follow_condition(tokenizer, directive);
    if (c_is_any(directive, C_OPENINGS " " C_BRANCHES " endif") ||
        (c_is_any(directive, "define undef include pragma") && !is_hidden(tokenizer))) {
        *LIST_PUSH(tokenizer->arena, &tokenizer->lines) =
            (line_t){start, tokenizer->code.count - 1};
    } else {
        tokens->count = start;
    }
}

/* An embedded asset is millions of numbers, and declares nothing. */
static bool is_in_table(const tokenizer_t *tokenizer) {
    const c_token_t *last = &tokenizer->code.items[tokenizer->code.count - 1];
    return tokenizer->open_calls == 0 && c_is(last, "{") && c_is(last - 1, "=") &&
           (tokenizer->next.kind == C_NUMBER || c_is_any(&tokenizer->next, ", -"));
}

static void read_tokens(tokenizer_t *tokenizer) {
    add_end(tokenizer->arena, &tokenizer->code);
    add_end(tokenizer->arena, &tokenizer->directives);
    advance(tokenizer);
    while (tokenizer->next.kind != C_END && !is_full(tokenizer)) {
        if (tokenizer->scanner.starts_line && c_is(&tokenizer->next, "#")) {
            read_directive(tokenizer);
        } else if (is_hidden(tokenizer) || is_in_table(tokenizer)) {
            advance(tokenizer);
        } else {
            tokenizer->open_calls += c_is(&tokenizer->next, "(");
            tokenizer->open_calls -= c_is(&tokenizer->next, ")") && tokenizer->open_calls != 0;
            keep_next(tokenizer, &tokenizer->code);
        }
    }
    add_end(tokenizer->arena, &tokenizer->code);
}

/* Each kind is paired apart, so that a brace doubled by an #ifdef spoils no round bracket. */
static void pair_brackets(arena_t *arena, c_token_list_t *tokens, const char *opening,
                          const char *closing) {
    LIST(size_t) open = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].kind == C_END) {
            open.count = 0;
        } else if (c_is(&tokens->items[i], opening)) {
            *LIST_PUSH(arena, &open) = i;
        } else if (c_is(&tokens->items[i], closing) && open.count != 0) {
            const size_t partner = open.items[--open.count];
            tokens->items[partner].span = (uint32_t)(i - partner);
        }
    }
}

static void pair_all_brackets(arena_t *arena, c_token_list_t *tokens) {
    const arena_mark_t mark = arena_mark(arena);
    pair_brackets(arena, tokens, "(", ")");
    pair_brackets(arena, tokens, "[", "]");
    pair_brackets(arena, tokens, "{", "}");
    arena_release(arena, mark);
}

const c_token_t *c_make_run(arena_t *arena, const c_token_t *tokens, size_t count) {
    c_token_list_t run = {ARENA_NEW(arena, c_token_t, count + 2), 0, count + 2};
    add_end(arena, &run);
    for (size_t i = 0; i < count;) {
        c_token_t token = tokens[i++];
        if (token.kind == C_STRING && i < count && tokens[i].kind == C_STRING) {
            buffer_t joined = {.arena = arena};
            for (i--; i < count && tokens[i].kind == C_STRING; i++) {
                buffer_add_text(&joined, tokens[i].text);
            }
            token.text = buffer_text(&joined);
        }
        token.span = 0;
        *LIST_PUSH(arena, &run) = token;
    }
    add_end(arena, &run);
    pair_all_brackets(arena, &run);
    return run.items + 1;
}

size_t c_run_length(const c_token_t *run) {
    size_t count = 0;
    while (run[count].kind != C_END) {
        count++;
    }
    return count;
}

bool c_runs_equal(const c_token_t *a, const c_token_t *b) {
    while (a->kind != C_END && a->kind == b->kind && text_equal(a->text, b->text)) {
        a++;
        b++;
    }
    return a->kind == C_END && b->kind == C_END;
}

static void add_directives(const tokenizer_t *tokenizer, c_file_t *file) {
    arena_t *arena = tokenizer->arena;
    file->macros.capacity = tokenizer->lines.count; /* so that they never move */
    file->macros.items = ARENA_NEW(arena, c_macro_t, file->macros.capacity);
    for (size_t i = 0; i < tokenizer->lines.count; i++) {
        const line_t line = tokenizer->lines.items[i];
        c_directive_t *directive = LIST_PUSH(arena, &file->directives);
        *directive = (c_directive_t){.name = &tokenizer->directives.items[line.name],
                                     .position = line.position,
                                     .next_branch = tokenizer->lines.count};
        const c_token_t *name = directive->name + 1;
        if (c_is(directive->name, "define") && name->kind == C_WORD) {
            const bool has_parameters = c_is(name + 1, "(") && !name[1].follows_space;
            directive->macro = LIST_PUSH(arena, &file->macros);
            *directive->macro = (c_macro_t){.name = name,
                                            .parameters = has_parameters ? name + 1 : NULL,
                                            .body = has_parameters ? c_skip(name + 1) : name + 1,
                                            .path = file->path};
        }
    }
}

static void link_branches(arena_t *arena, c_file_t *file) {
    LIST(size_t) open = {0};
    for (size_t i = 0; i < file->directives.count; i++) {
        const c_token_t *name = file->directives.items[i].name;
        if (c_is_any(name, C_OPENINGS)) {
            *LIST_PUSH(arena, &open) = i;
        } else if (open.count != 0 && c_is_any(name, C_BRANCHES " endif")) {
            file->directives.items[open.items[open.count - 1]].next_branch = i;
            open.items[open.count - 1] = i;
            open.count -= c_is(name, "endif");
        }
    }
}

bool c_tokenize(job_t *job, const char *path, bytes_t source, c_file_t *file) {
    *file = (c_file_t){.path = path};
    bytes_t text = {0};
    if (!decode_text(job, path, source, &text)) {
        return false;
    }
    tokenizer_t tokenizer = {.arena = &job->arena, .scanner = c_scanner(&job->arena, text)};
    read_tokens(&tokenizer);
    if (is_full(&tokenizer)) {
        return job_error(job, IN_FILE(path),
                         "it is over the limit of %u tokens; give --entities only the entities' "
                         "source",
                         C_MOST_TOKENS);
    }
    if (tokenizer.scanner.ends_in_comment) {
        return job_error(job, c_place(file, &tokenizer.next), "this comment is never closed");
    }
    pair_all_brackets(&job->arena, &tokenizer.code);
    pair_all_brackets(&job->arena, &tokenizer.directives);
    file->code = tokenizer.code.items + 1;
    file->code_count = tokenizer.code.count - 2;
    add_directives(&tokenizer, file);
    link_branches(&job->arena, file);
    return true;
}
