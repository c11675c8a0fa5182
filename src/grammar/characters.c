#include "characters.h"
#include "texts.h"

static void follow(sieve_grammar *grammar, grammar_thread thread) {
    sieve_list_thread(grammar, &grammar->followed, thread);
}

static grammar_thread thread_at_start(const sieve_grammar *grammar, uint32_t rule, set_id callers) {
    const program_rule *called = grammar->program.rules + rule;
    return (grammar_thread){
        .node = called->start, .callers = callers, .ticks_left = called->max_ticks};
}

static void return_to_callers(sieve_grammar *grammar, const grammar_thread *thread) {
    const bool was_read = is_in_distinct(thread) && thread->text != TEXT_FORGOTTEN;
    if (is_in_distinct(thread) && sieve_text_is_taken(grammar, thread)) return;
    const thread_set *callers = set_at(grammar, thread->callers);
    for (uint32_t i = 0; i < callers->count; i++) {
        grammar_thread caller = callers->threads[i];
        if (was_read) {
            caller.taken = sieve_take_text(grammar, thread);
            caller.text = NONE;
        }
        follow(grammar, caller);
    }
}

static void meet_distinct(sieve_grammar *grammar, grammar_thread thread, const program_node *node) {
    grammar_thread reader = thread_at_start(grammar, node->argument, NONE);
    reader.taken = thread.taken ? thread.taken : sieve_listed_texts(grammar, node->argument);
    reader.text = TEXT_EMPTY;
    thread.node = node->next;
    if (node->kind == SIEVE_NODE_DISTINCT) {
        thread.text = AFTER_FORGOTTEN; /* unless the reader comes back with its text */
        reader.callers = sieve_set_of(grammar, THREADS, thread);
        follow(grammar, reader);
    } else if (sieve_has_text_left(grammar, reader)) {
        follow(grammar, thread);
    }
}

/* Starts one thread in each rule that the listed threads from `first` on have called. */
static void start_calls(sieve_grammar *grammar, uint32_t first) {
    const listed_thread *entries = grammar->followed.entries;
    const program_node *nodes = grammar->program.nodes;
    for (uint32_t i = first, end = grammar->followed.count; i < end; i++) {
        const program_node *node = nodes + entries[i].thread.node;
        if (node->kind != SIEVE_NODE_CALL) continue;
        uint32_t *call = &grammar->rules[node->argument].last_call;
        if (!*call) continue;
        for (; *call; *call = entries[*call - 1].same_call) {
            grammar_thread caller = entries[*call - 1].thread;
            caller.node = nodes[caller.node].next;
            if (!entries[*call - 1].is_outdone) sieve_add_to_set(grammar, caller);
        }
        follow(grammar, thread_at_start(grammar, node->argument, sieve_end_set(grammar, THREADS)));
    }
}

/* Follows the listed threads until each must read a character, or has matched the whole program.
 * If they have lost the texts that are taken, any end of a distinct text is unsure. */
static set_id state_of_followed(sieve_grammar *grammar, bool lost_taken) {
    thread_list *list = &grammar->followed;
    const grammar_program *program = &grammar->program;
    set_kind kind = THREADS;
    /* Each round goes one call deeper. Only a rule that calls itself at once needs more rounds. */
    for (uint32_t i = 0, round = 0; i < list->count && round <= program->rule_count; round++) {
        const uint32_t first = i;
        for (; i < list->count; i++) {
            const grammar_thread thread = list->entries[i].thread;
            const program_node *node = program->nodes + thread.node;
            if (node->kind == SIEVE_NODE_END) {
                if (lost_taken && is_in_distinct(&thread)) kind = UNSURE_THREADS;
                return_to_callers(grammar, &thread);
            } else if (node->kind == SIEVE_NODE_CALL) {
                list->entries[i].same_call = grammar->rules[node->argument].last_call;
                grammar->rules[node->argument].last_call = i + 1;
            } else if (node->kind >= SIEVE_NODE_DISTINCT) {
                if (thread.text == AFTER_FORGOTTEN) kind = UNSURE_THREADS;
                meet_distinct(grammar, thread, node);
            } else if (!reads_char(node)) {
                pass_node(grammar, list, thread);
            }
        }
        start_calls(grammar, first);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const grammar_thread *thread = &list->entries[i].thread;
        const program_node *node = program->nodes + thread->node;
        if (list->entries[i].is_outdone) continue;
        if (node->kind == SIEVE_NODE_END ? thread->callers != NONE : !reads_char(node)) continue;
        if (is_in_distinct(thread) && thread->taken && !sieve_has_text_left(grammar, *thread))
            continue;
        sieve_add_to_set(grammar, *thread);
    }
    list->count = 0;
    return sieve_end_set(grammar, kind);
}

set_id sieve_start_state(sieve_grammar *grammar) {
    follow(grammar, thread_at_start(grammar, 0, NONE));
    return state_of_followed(grammar, false);
}

set_id sieve_ended_state(sieve_grammar *grammar, set_id state) {
    const grammar_thread *thread = set_at(grammar, state)->threads;
    while (grammar->program.nodes[thread->node].kind != SIEVE_NODE_END) thread++;
    return sieve_set_of(grammar, THREADS, *thread);
}

state_move sieve_read_char(sieve_grammar *grammar, set_id state, uint32_t code, bool may_forget) {
    if (is_surrogate(code)) return (state_move){NONE, LAST_SURROGATE};
    const thread_set *set = set_at(grammar, state);
    uint32_t last = code < FIRST_SURROGATE ? FIRST_SURROGATE - 1 : LAST_CODE;
    for (uint32_t i = 0; i < set->count; i++) {
        const program_node *node = grammar->program.nodes + set->threads[i].node;
        if (!reads_char(node)) continue;
        const code_run run = sieve_run_at(&grammar->program, node, code);
        last = least(last, run.last);
        if (!run.is_read) continue;
        grammar_thread thread = set->threads[i];
        if (is_in_distinct(&thread)) {
            last = least(last, sieve_extend_text(grammar, &thread, code, run, may_forget));
        }
        thread.node = node->next;
        follow(grammar, thread);
    }
    return (state_move){grammar->followed.count ? state_of_followed(grammar, false) : NONE, last};
}

set_id sieve_read_plain(sieve_grammar *grammar, set_id state) {
    thread_set *set = set_at(grammar, state);
    if (set->notes.after_plain) return set->notes.after_plain;
    for (uint32_t i = 0; i < set->count; i++) {
        grammar_thread thread = set->threads[i];
        if (grammar->program.facts[thread.node].reads != READS_ALL_PLAIN) continue;
        if (is_in_distinct(&thread)) {
            thread.text = TEXT_FORGOTTEN;
            thread.taken = NONE;
        }
        thread.node = grammar->program.nodes[thread.node].next;
        follow(grammar, thread);
    }
    return set->notes.after_plain = state_of_followed(grammar, true);
}
