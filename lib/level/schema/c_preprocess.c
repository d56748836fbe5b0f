#include "level/schema/c_preprocess.h"

#include <stdlib.h>

#include "level/schema/c_marks.h"
#include "level/schema/c_number.h"

enum {
    MOST_INCLUDE_DEPTH = 200
};

typedef struct walk {
    c_names_t names;
    arena_t *arena;
    const c_file_list_t *files;
    size_t named_count;
    c_marks_t *marks; /* by file */
    bool *was_read;
    c_declaration_list_t *declarations;

    /* Of the translation unit */
    const char *unread;
    const c_token_t *latest_entity;
    size_t doubts;        /* counts what makes the code that is being gathered uncertain */
    size_t open_doubtful; /* conditions */
} walk_t;

/* One reading of one file. */
typedef struct frame {
    const struct frame *outer;
    const c_file_t *file;
    size_t directive, position; /* the next of each that counts */
    size_t depth;
    c_site_t includer, home; /* `home` is zeroed in a file that --entities names */
    const c_token_t *entity;
    const c_macro_t *guarded;
    LIST(c_condition_t) conditions;
} frame_t;

static void read_file(walk_t *walk, frame_t *frame);

static bool is_stopped(const walk_t *walk) {
    return walk->names.has_failed || walk->names.needs_enums;
}

/* Directives */

static c_truth_t truth_of_expression(walk_t *walk, const c_token_t *tokens) {
    const arena_mark_t mark = arena_mark(walk->arena);
    const size_t expanded = walk->names.expanded;
    const size_t count = c_run_length(tokens);
    const c_token_t *at = c_expand(&walk->names, C_FOR_CONDITION, tokens, count);
    c_number_t number = {0};
    const bool is_known = at != NULL && c_evaluate(walk->arena, &at, true, &number) &&
                          at->kind == C_END && number.unknown == NULL;
    arena_release(walk->arena, mark);
    walk->names.steps += count + 4 * (walk->names.expanded - expanded);
    walk->names.expanded = expanded;
    if (!is_known) {
        return C_PERHAPS;
    }
    return c_number_real(number) != 0 ? C_ALWAYS : C_NEVER;
}

static c_truth_t truth_of(walk_t *walk, const c_token_t *name) {
    if (c_is(name, "else")) {
        return C_ALWAYS;
    }
    if (c_is_any(name, "if elif")) {
        return truth_of_expression(walk, name + 1);
    }
    const c_truth_t truth = c_is_defined(&walk->names, name[1].text);
    return c_is_any(name, "ifdef elifdef") ? truth : (c_truth_t)(C_ALWAYS - truth);
}

static bool mentions(const c_token_t *at, const char *name) {
    while (at->kind != C_END && !c_is(at, name)) {
        at++;
    }
    return at->kind != C_END;
}

static void begin_branch(walk_t *walk, frame_t *frame, const c_directive_t *directive) {
    const c_file_t *file = frame->file;
    c_condition_t *condition = &frame->conditions.items[frame->conditions.count - 1];
    const c_macro_t *next = frame->directive < file->directives.count ? directive[1].macro : NULL;
    frame->guarded = next != NULL && mentions(directive->name + 1, next->name->text) ? next : NULL;
    walk->names.assumed_undefined = frame->guarded != NULL ? next->name->text : NULL;
    const c_truth_t truth = condition->is_settled ? C_NEVER : truth_of(walk, directive->name);
    walk->names.assumed_undefined = NULL;
    walk->open_doubtful += truth == C_PERHAPS && !condition->is_doubtful;
    c_begin_branch(&walk->names, condition, truth);
    walk->doubts += condition->is_doubtful;
    if (truth == C_NEVER) {
        frame->directive = directive->next_branch;
        frame->position = frame->directive < file->directives.count
                              ? file->directives.items[frame->directive].position
                              : file->code_count;
    }
}

static void end_condition(walk_t *walk, frame_t *frame) {
    c_condition_t *condition = &frame->conditions.items[--frame->conditions.count];
    c_end_condition(&walk->names, condition);
    walk->open_doubtful -= condition->is_doubtful;
    walk->doubts += condition->is_doubtful;
}

static c_slot_t *once_slot(walk_t *walk, const c_file_t *file) {
    return walk->marks[file - walk->files->items].once;
}

static void include(walk_t *walk, const frame_t *frame, const c_directive_t *directive) {
    const c_token_t *name = directive->name + 1;
    walk->doubts++;
    if (directive->included == 0) {
        walk->unread = directive->unread != NULL ? directive->unread : walk->unread;
        return;
    }
    const c_file_t *file = &walk->files->items[directive->included - 1];
    size_t repeats = frame->file == file;
    for (const frame_t *outer = frame->outer; outer != NULL; outer = outer->outer) {
        repeats += outer->file == file;
    }
    /* A file that is open twice already has a guard that is not known. */
    if (repeats >= 2 || once_slot(walk, file)->binding.presence == C_DEFINED) {
        return;
    }
    if (frame->depth == MOST_INCLUDE_DEPTH) {
        walk->names.has_failed = true;
        job_error(walk->names.job, c_place(frame->file, name),
                  "files include each other past the limit of %d deep", MOST_INCLUDE_DEPTH);
        return;
    }
    frame_t inner = {.outer = frame,
                     .file = file,
                     .depth = frame->depth + 1,
                     .includer = {frame->file, frame->file->code + directive->position}};
    if (directive->included > walk->named_count) {
        inner.home = frame->home.file != NULL ? frame->home : inner.includer;
    }
    read_file(walk, &inner);
    walk->names.file = frame->file;
}

static void follow_directive(walk_t *walk, frame_t *frame, const c_directive_t *directive) {
    c_names_t *names = &walk->names;
    const c_token_t *name = directive->name;
    const bool is_in_condition = frame->conditions.count != 0;
    if (directive->macro != NULL) {
        directive->macro->is_reached = true;
        c_define(names, c_make_slot(names, &names->macro_indices, name[1].text),
                 (c_binding_t){.macro = directive->macro,
                               .is_default = directive->macro == frame->guarded,
                               .unread = walk->unread});
    } else if (c_is(name, "undef")) {
        c_bind(names, c_make_slot(names, &names->macro_indices, name[1].text),
               (c_binding_t){.presence = C_UNDEFINED});
    } else if (c_is(name, "include")) {
        include(walk, frame, directive);
    } else if (c_is(name, "pragma") && c_is(name + 1, "once")) {
        c_bind(names, once_slot(walk, frame->file), (c_binding_t){.presence = C_DEFINED});
    } else if (c_is_any(name, C_OPENINGS)) {
        (void)LIST_PUSH(walk->arena, &frame->conditions);
        begin_branch(walk, frame, directive);
    } else if (is_in_condition && c_is_any(name, C_BRANCHES)) {
        c_end_branch(names, &frame->conditions.items[frame->conditions.count - 1]);
        begin_branch(walk, frame, directive);
    } else if (is_in_condition && c_is(name, "endif")) {
        end_condition(walk, frame);
    }
}

/* Follows the directives before that token of code. Gives whether the token counts. */
static bool reach(walk_t *walk, frame_t *frame, size_t position) {
    const c_file_t *file = frame->file;
    while (c_take_steps(&walk->names, 1) && !is_stopped(walk) &&
           frame->directive < file->directives.count &&
           file->directives.items[frame->directive].position <= position) {
        follow_directive(walk, frame, &file->directives.items[frame->directive++]);
    }
    return position >= frame->position && !is_stopped(walk);
}

/* Code */

/* The tokens that count, from `first` up to `end`. */
static c_token_list_t gather(walk_t *walk, frame_t *frame, const c_token_t *first,
                             const c_token_t *end) {
    c_token_list_t tokens = {0};
    size_t doubts = walk->doubts;
    for (const c_token_t *at = first; at < end; at++) {
        if (!reach(walk, frame, (size_t)(at - frame->file->code))) {
            continue;
        }
        if (doubts != walk->doubts) {
            doubts = walk->doubts;
            *LIST_PUSH(walk->arena, &tokens) = (c_token_t){
                .text = C_DOUBT_MARK, .kind = C_MARK, .line = at->line, .column = at->column};
        }
        *LIST_PUSH(walk->arena, &tokens) = *at;
    }
    walk->names.expanded += tokens.count;
    const size_t position = (size_t)(end - frame->file->code);
    frame->position = position > frame->position ? position : frame->position;
    return tokens;
}

static void add_declaration(walk_t *walk, frame_t *frame, c_site_t site, const c_token_t *call) {
    const c_token_t *run = c_make_run(walk->arena, call, (size_t)(c_skip(call + 1) - call));
    if (c_is(call, "KILN_ENTITY")) {
        frame->entity = walk->latest_entity = run;
    }
    const frame_t *outer = frame->outer;
    while (outer != NULL && outer->entity == NULL) {
        outer = outer->outer;
    }
    buffer_t origins = {.arena = walk->arena};
    for (size_t i = 0; i < walk->names.origins.count; i++) {
        buffer_format(&origins, "%s%s", i != 0 ? ", " : "", walk->names.origins.items[i]);
    }
    const c_declaration_t declaration = {.call = run,
                                         .site = site,
                                         .home = frame->home.file != NULL ? frame->home : site,
                                         .includer = frame->includer,
                                         .own_entity = frame->entity,
                                         .outer_entity = outer != NULL ? outer->entity : NULL,
                                         .latest_entity = walk->latest_entity,
                                         .is_conditional = walk->open_doubtful != 0,
                                         .origins = origins.size != 0 ? buffer_text(&origins) : "",
                                         .doubt = walk->names.doubt,
                                         .sequence = walk->declarations->count};
    *LIST_PUSH(walk->arena, walk->declarations) = declaration;
    walk->names.doubt = NULL;
}

/* Whether the run holds just the source's tokens from `first` up to `end`. */
static bool is_as_written(const c_token_t *run, const c_token_t *first, const c_token_t *end) {
    for (; first < end && run->text == first->text; first++) {
        run++;
    }
    return first == end && run->kind == C_END;
}

static void read_use(walk_t *walk, frame_t *frame, const c_token_t *word) {
    const c_token_t *end = word + 1;
    while (c_is(end, "(")) {
        end = c_skip(end);
    }
    const arena_mark_t mark = arena_mark(walk->arena);
    const size_t directive = frame->directive;
    const c_token_list_t tokens = gather(walk, frame, word, end);
    walk->names.origins.count = 0;
    walk->names.doubt = NULL;
    const c_token_t *at = c_expand(&walk->names, C_FOR_DECLARATION, tokens.items, tokens.count);
    const c_token_t *stop = NULL;
    /* Most declarations have no macro, and the memory of finding that out need not be kept. */
    if (at != NULL && frame->directive == directive && walk->names.origins.count == 0 &&
        is_as_written(at, word, end)) {
        arena_release(walk->arena, mark);
        at = word;
        stop = end;
    }
    for (; at != NULL && at != stop && at->kind != C_END && !is_stopped(walk); at++) {
        if (c_is_any(at, C_DECLARATIONS) && c_is_call(at)) {
            add_declaration(walk, frame, (c_site_t){frame->file, word}, at);
            at += at[1].span;
        } else if (c_is_any(at, C_DECLARATIONS) && c_is(at + 1, "(")) {
            walk->names.has_failed = true;
            job_error(walk->names.job, c_place(frame->file, at),
                      "the bracket of this %s is never closed", at->text);
        }
    }
}

static void read_mark(walk_t *walk, frame_t *frame, c_mark_t mark) {
    c_names_t *names = &walk->names;
    const c_token_t *token = frame->file->code + mark.position;
    if (mark.kind == C_MARK_USE) {
        read_use(walk, frame, token);
    } else if (mark.kind == C_MARK_VARIABLE) {
        c_define(names, c_make_slot(names, &names->constant_indices, token->text),
                 (c_binding_t){0});
    } else {
        const c_token_list_t body = gather(walk, frame, token + 1, token + token->span);
        c_read_enum(names, &body);
    }
}

static void read_file(walk_t *walk, frame_t *frame) {
    const size_t index = (size_t)(frame->file - walk->files->items);
    const c_marks_t *marks = &walk->marks[index];
    walk->was_read[index] = true;
    walk->names.file = frame->file;
    /* Most of a header that is included again is passed over at once. */
    for (size_t i = 0; i < marks->list.count && frame->position < frame->file->code_count &&
                       c_take_steps(&walk->names, 1) && !is_stopped(walk);
         i++) {
        const c_mark_t mark = marks->list.items[i];
        if ((mark.kind == C_MARK_USE || walk->names.reads_enums) &&
            reach(walk, frame, mark.position)) {
            read_mark(walk, frame, mark);
        }
    }
    reach(walk, frame, SIZE_MAX);
    while (frame->conditions.count != 0) {
        end_condition(walk, frame);
    }
}

static void read_unit(walk_t *walk, const c_file_t *file, bool reads_enums) {
    const size_t count = walk->declarations->count;
    walk->names.reads_enums = reads_enums;
    walk->names.needs_enums = false;
    walk->unread = NULL;
    walk->latest_entity = NULL;
    read_file(walk, &(frame_t){.file = file});
    c_undo(&walk->names, 0);
    if (walk->names.needs_enums && !walk->names.has_failed) {
        walk->declarations->count = count;
        read_unit(walk, file, true);
    }
}

static int compare_declarations(const void *left, const void *right) {
    const c_declaration_t *a = left;
    const c_declaration_t *b = right;
    if (a->home.file != b->home.file) {
        return a->home.file < b->home.file ? -1 : 1;
    }
    if (a->home.token != b->home.token) {
        return a->home.token < b->home.token ? -1 : 1;
    }
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

bool c_preprocess(job_t *job, const c_file_list_t *files, size_t named_count,
                  c_declaration_list_t *declarations) {
    walk_t walk = {.names = {.job = job, .file = files->items},
                   .arena = &job->arena,
                   .files = files,
                   .named_count = named_count,
                   .was_read = ARENA_NEW(&job->arena, bool, files->count),
                   .declarations = declarations};
    walk.marks = c_find_marks(&walk.names, files, named_count);
    /* A header is read as it is included, and by itself only if it never was. */
    for (uint32_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < named_count && !walk.names.has_failed; i++) {
            if (round == 0 ? !walk.marks[i].is_included : !walk.was_read[i]) {
                read_unit(&walk, &files->items[i], false);
            }
        }
    }
    if (declarations->count != 0) {
        qsort(declarations->items, declarations->count, sizeof *declarations->items,
              compare_declarations);
    }
    return !walk.names.has_failed;
}
