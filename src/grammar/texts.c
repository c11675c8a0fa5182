#include "texts.h"

/* The index of the first entry whose character is `code` or later. */
static uint32_t entry_from(const thread_set *trie, uint32_t code) {
    uint32_t i = 0;
    while (i < trie->count && trie->threads[i].node < code) i++;
    return i;
}

static const grammar_thread *entry_for(const sieve_grammar *grammar, set_id id, uint32_t code) {
    const thread_set *trie = set_at(grammar, id);
    const uint32_t i = entry_from(trie, code);
    return i < trie->count && trie->threads[i].node == code ? trie->threads + i : NULL;
}

static set_id with_entry(sieve_grammar *grammar, set_id id, uint32_t code, set_id rest) {
    const thread_set *trie = set_at(grammar, id);
    const uint32_t at = entry_from(trie, code);
    for (uint32_t i = 0; i <= trie->count; i++) {
        if (i == at) sieve_add_to_set(grammar, (grammar_thread){.node = code, .taken = rest});
        if (i < trie->count && trie->threads[i].node != code)
            sieve_add_to_set(grammar, trie->threads[i]);
    }
    return sieve_end_set(grammar, TEXTS);
}

static void append_char(sieve_grammar *grammar, grammar_thread *thread, uint32_t code) {
    const grammar_thread *entry = entry_for(grammar, thread->taken, code);
    const grammar_thread step = {.node = code, .taken = thread->taken, .text = thread->text};
    thread->text = sieve_set_of(grammar, TEXTS, step);
    thread->taken = entry ? entry->taken : NONE;
}

set_id sieve_take_text(sieve_grammar *grammar, const grammar_thread *thread) {
    set_id trie = with_entry(grammar, thread->taken, SIEVE_TEXT_END, NONE);
    for (set_id text = thread->text; text > AFTER_FORGOTTEN;) {
        const grammar_thread *step = set_at(grammar, text)->threads;
        trie = with_entry(grammar, step->taken, step->node, trie);
        text = step->text;
    }
    return trie;
}

set_id sieve_listed_texts(sieve_grammar *grammar, uint32_t rule) {
    set_id *texts = &grammar->rules[rule].texts;
    if (*texts) return *texts;
    const uint32_t *list = grammar->program.words + grammar->program.rules[rule].texts;
    grammar_thread reader = {.text = TEXT_EMPTY};
    for (uint32_t i = 1; i <= list[0]; i++) {
        if (list[i] < SIEVE_TEXT_END) {
            append_char(grammar, &reader, list[i]);
        } else {
            *texts = sieve_take_text(grammar, &reader);
            reader = (grammar_thread){.taken = *texts, .text = TEXT_EMPTY};
        }
    }
    return *texts;
}

uint32_t sieve_extend_text(sieve_grammar *grammar, grammar_thread *thread, uint32_t code,
                           code_run run, bool may_forget) {
    const thread_set *trie = set_at(grammar, thread->taken);
    const uint32_t i = entry_from(trie, code);
    const uint32_t next_taken = i < trie->count ? trie->threads[i].node : NO_CODE;
    const uint32_t first_free = i > 0 ? most(run.first, trie->threads[i - 1].node + 1) : run.first;
    /* An ending that needs more texts takes the lowest characters that are free. If there are
     * enough of those below this one, it never comes to this text, and need not know of it. */
    const uint32_t needed = set_at(grammar, thread->callers)->distinct_texts;
    const bool may_matter = needed > 0 && (code == next_taken || code - first_free <= needed);
    if (thread->text != TEXT_FORGOTTEN && (!may_forget || may_matter)) {
        append_char(grammar, thread, code);
        return code;
    }
    thread->text = TEXT_FORGOTTEN;
    thread->taken = code == next_taken ? trie->threads[i].taken : NONE;
    return code == next_taken ? code : next_taken - 1;
}

bool sieve_text_is_taken(const sieve_grammar *grammar, const grammar_thread *thread) {
    return entry_for(grammar, thread->taken, SIEVE_TEXT_END) != NULL;
}

bool sieve_has_text_left(sieve_grammar *grammar, grammar_thread thread) {
    const grammar_program *program = &grammar->program;
    thread_list *list = &grammar->searched;
    list->count = 0;
    sieve_list_thread(grammar, list, thread);
    for (uint32_t i = 0; i < list->count; i++) {
        thread = list->entries[i].thread;
        const program_node *node = program->nodes + thread.node;
        if (node->kind == SIEVE_NODE_END) {
            if (!sieve_text_is_taken(grammar, &thread)) return true;
        } else if (!reads_char(node)) {
            pass_node(grammar, list, thread);
        } else {
            const set_id trie = thread.taken;
            thread.node = node->next;
            for (uint32_t code = 0;; code++) {
                code = sieve_next_readable(program, grammar->index, node, code);
                if (code == NO_CODE) break;
                const grammar_thread *entry = entry_for(grammar, trie, code);
                if (!entry) return true;
                thread.taken = entry->taken;
                sieve_list_thread(grammar, list, thread);
            }
        }
    }
    return false;
}
