#include "level/schema/c_names.h"

/* What the branches of a condition have left a name as. */
struct c_outcome {
    c_slot_t *slot;
    c_binding_t binding;
    size_t branch_count, latest_branch; /* of those that changed it */
};

c_slot_t *c_find_slot(const c_names_t *names, const map_t *indices, const char *name) {
    size_t index = 0;
    return map_find(indices, name, &index) ? names->slots.items[index] : NULL;
}

c_slot_t *c_make_slot(c_names_t *names, map_t *indices, const char *name) {
    arena_t *arena = &names->job->arena;
    const size_t index = map_add(arena, indices, name, names->slots.count);
    if (index == names->slots.count) {
        c_slot_t *slot = ARENA_NEW(arena, c_slot_t, 1);
        slot->key = indices == &names->macro_indices ? name : text_format(arena, " %s", name);
        *LIST_PUSH(arena, &names->slots) = slot;
    }
    return names->slots.items[index];
}

void c_bind(c_names_t *names, c_slot_t *slot, c_binding_t binding) {
    *LIST_PUSH(&names->job->arena, &names->changes) = (c_change_t){slot, slot->binding};
    slot->binding = binding;
}

void c_define(c_names_t *names, c_slot_t *slot, c_binding_t binding) {
    binding.presence = C_DEFINED;
    c_bind(names, slot,
           slot->binding.presence == C_DEFINED ? c_either(slot->binding, binding) : binding);
}

void c_undo(c_names_t *names, size_t count) {
    while (names->changes.count > count) {
        const c_change_t change = names->changes.items[--names->changes.count];
        change.slot->binding = change.before;
    }
}

static bool are_same(const c_macro_t *a, const c_macro_t *b) {
    return a == b || ((a->parameters == NULL) == (b->parameters == NULL) &&
                      c_runs_equal(a->parameters != NULL ? a->parameters : a->body,
                                   b->parameters != NULL ? b->parameters : b->body));
}

static bool has_unknown_value(c_binding_t binding) {
    return binding.presence == C_DEFINED && binding.macro == NULL;
}

c_binding_t c_either(c_binding_t a, c_binding_t b) {
    if (has_unknown_value(a) || has_unknown_value(b)) {
        return (c_binding_t){.presence = C_DEFINED};
    }
    c_binding_t both = a.macro != NULL ? a : b;
    both.presence = a.presence == b.presence ? a.presence : C_PERHAPS_DEFINED;
    if (both.other == NULL && a.macro != NULL && b.macro != NULL) {
        both.other = are_same(a.macro, b.macro) ? b.other : b.macro;
    }
    return both;
}

bool c_take_steps(c_names_t *names, size_t count) {
    names->steps += count;
    if (!names->has_failed && (names->steps > C_MOST_STEPS || names->expanded > C_MOST_EXPANDED)) {
        names->has_failed = true;
        job_error(names->job, IN_FILE(names->file->path),
                  "its includes and macros come to over the limit of %zu steps or %zu tokens; look "
                  "for one that repeats itself, or give --entities only the entities' source",
                  C_MOST_STEPS, C_MOST_EXPANDED);
    }
    return !names->has_failed;
}

c_truth_t c_is_defined(const c_names_t *names, const char *name) {
    const c_slot_t *slot = c_find_slot(names, &names->macro_indices, name);
    const c_presence_t presence = slot != NULL ? slot->binding.presence : C_UNSEEN;
    const bool is_assumed = presence == C_UNSEEN && names->assumed_undefined != NULL &&
                            text_equal(name, names->assumed_undefined);
    if (presence == C_UNDEFINED || is_assumed) {
        return C_NEVER;
    }
    return presence == C_DEFINED ? C_ALWAYS : C_PERHAPS;
}

void c_begin_branch(c_names_t *names, c_condition_t *condition, c_truth_t truth) {
    condition->is_followed = truth != C_NEVER;
    condition->is_doubtful |= truth == C_PERHAPS;
    condition->is_settled |= truth == C_ALWAYS;
    condition->first_change = names->changes.count;
    condition->branch_count += condition->is_followed;
}

/* A branch that may not be taken leaves the names as it found them, for the next. */
void c_end_branch(c_names_t *names, c_condition_t *condition) {
    if (!condition->is_followed || !condition->is_doubtful) {
        return;
    }
    arena_t *arena = &names->job->arena;
    names->expanded += names->changes.count - condition->first_change;
    for (size_t i = condition->first_change; i < names->changes.count; i++) {
        c_slot_t *slot = names->changes.items[i].slot;
        const size_t count = condition->outcomes.count;
        const size_t index = map_add(arena, &condition->outcome_indices, slot->key, count);
        if (index == count) {
            *LIST_PUSH(arena, &condition->outcomes) = (struct c_outcome){slot, slot->binding, 0, 0};
        }
        struct c_outcome *outcome = &condition->outcomes.items[index];
        outcome->binding = c_either(outcome->binding, slot->binding);
        outcome->branch_count += outcome->latest_branch != condition->branch_count;
        outcome->latest_branch = condition->branch_count;
    }
    c_undo(names, condition->first_change);
}

void c_end_condition(c_names_t *names, c_condition_t *condition) {
    c_end_branch(names, condition);
    const size_t ways = condition->branch_count + !condition->is_settled;
    for (size_t i = 0; i < condition->outcomes.count; i++) {
        const struct c_outcome *outcome = &condition->outcomes.items[i];
        c_bind(names, outcome->slot,
               outcome->branch_count < ways ? c_either(outcome->slot->binding, outcome->binding)
                                            : outcome->binding);
    }
}
