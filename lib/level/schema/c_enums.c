/* The values of an enum's constants. */
#include <inttypes.h>

#include "level/schema/c_names.h"
#include "level/schema/c_number.h"

/* A hexadecimal number keeps its digits, which tell 0xRRGGBB from 0xRRGGBBAA. */
static const c_token_t *spelled(arena_t *arena, const c_token_t *name, int64_t value) {
    if (c_is(name + 1, "=") && name[2].kind == C_NUMBER && c_argument_end(name + 2) == name + 3 &&
        value <= INT32_MAX) {
        return c_make_run(arena, name + 2, 1);
    }
    /* By its complement, since the size of INT32_MIN is no int. */
    const c_token_t tokens[] = {
        {.text = "(", .kind = C_MARK},
        {.text = "~", .kind = C_MARK},
        {.text = text_format(arena, "%" PRId64, value < 0 ? ~value : value), .kind = C_NUMBER},
        {.text = ")", .kind = C_MARK},
    };
    return value < 0 ? c_make_run(arena, tokens, 4) : c_make_run(arena, tokens + 2, 1);
}

/* Earlier constants of the same enum have a value only now, so it is expanded once more. */
static bool read_value(c_names_t *names, const c_token_t *start, int64_t *value) {
    const c_token_t *at =
        c_expand(names, C_FOR_ENUM, start, (size_t)(c_argument_end(start) - start));
    c_number_t number = {0};
    const bool ok = at != NULL && c_evaluate(&names->job->arena, &at, false, &number) &&
                    at->kind == C_END && number.unknown == NULL && number.type < C_FLOAT;
    *value = number.whole;
    return ok && c_number_real(number) >= INT32_MIN && c_number_real(number) <= UINT32_MAX;
}

static void define_constant(c_names_t *names, const c_token_t *name, bool is_known, int64_t value) {
    arena_t *arena = &names->job->arena;
    c_binding_t binding = {0};
    if (is_known) {
        const c_macro_t macro = {
            .name = name, .body = spelled(arena, name, value), .path = names->file->path};
        binding.macro = arena_copy(arena, &macro, sizeof macro);
    }
    c_define(names, c_make_slot(names, &names->constant_indices, name->text), binding);
}

void c_read_enum(c_names_t *names, const c_token_list_t *body) {
    /* The names stay, even where another scope has a constant of the same. */
    names->reads_enums = false;
    const c_token_t *at = c_expand(names, C_FOR_ENUM, body->items, body->count);
    names->reads_enums = true;
    int64_t value = 0;
    bool is_known = at != NULL;
    const bool is_expanded = at != NULL;
    at = at != NULL ? at : c_make_run(&names->job->arena, body->items, body->count);
    while (at->kind != C_END) {
        for (; c_is(at, C_DOUBT_MARK); at++) {
            is_known = false;
        }
        const c_token_t *end = c_argument_end(at);
        if (at->kind == C_WORD && c_is(at + 1, "=")) {
            is_known = is_expanded && read_value(names, at + 2, &value);
        } else if (end != at + 1) {
            is_known = false; /* such as a macro that is not known, which may add any number */
        }
        if (at->kind == C_WORD) {
            define_constant(names, at, is_known, value);
        }
        value = is_known ? value + 1 : 0;
        at = end + (end->kind != C_END);
    }
}
