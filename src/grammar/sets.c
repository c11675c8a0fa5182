#include "sets.h"
#include <string.h>

static uint32_t set_size(uint32_t count) {
    return (uint32_t)(sizeof(thread_set) + count * sizeof(grammar_thread));
}

static uint32_t mix(uint32_t hash, uint32_t word) {
    return (hash ^ hash >> 15 ^ word) * 0x9e3779b1u;
}

static uint32_t hash_place(uint32_t hash, const grammar_thread *thread) {
    return mix(mix(hash, thread->node), thread->callers + 3 * thread->taken + 5 * thread->text);
}

static uint32_t bucket_of(uint32_t hash, uint32_t count) {
    return (uint32_t)((uint64_t)hash * count >> 32);
}

/* Whether two threads differ in nothing but their ticks. The one with more can do all that the
 * other can. */
static bool is_same_place(const grammar_thread *a, const grammar_thread *b) {
    return a->node == b->node && a->callers == b->callers && a->taken == b->taken &&
           a->text == b->text;
}

static set_id *bucket_for(const sieve_grammar *grammar, const thread_set *set) {
    uint32_t hash = set->kind;
    for (uint32_t i = 0; i < set->count; i++) {
        hash = hash_place(hash + set->threads[i].ticks_left, set->threads + i);
    }
    return grammar->buckets + bucket_of(hash, grammar->bucket_count);
}

static bool is_same_set(const thread_set *a, const thread_set *b) {
    if (a->kind != b->kind || a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++) {
        const grammar_thread *x = a->threads + i, *y = b->threads + i;
        if (!is_same_place(x, y) || x->ticks_left != y->ticks_left) return false;
    }
    return true;
}

static void sum_up(const sieve_grammar *grammar, thread_set *set) {
    uint32_t sure_bytes = NEVER;
    set->bytes = NEVER;
    set->flags = set->kind == UNSURE_THREADS ? IS_UNSURE : 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const grammar_thread *thread = set->threads + i;
        const node_facts *facts = grammar->program.facts + thread->node;
        const thread_set *callers = set_at(grammar, thread->callers);
        const bool avoids_texts = is_in_distinct(thread) && thread->taken;
        const bool knows_texts = thread->text || thread->taken;
        /* Nothing can be in the way of a rule's first distinct text. */
        const bool may_be_blocked =
            avoids_texts || facts->may_be_blocked || facts->distinct_texts + knows_texts > 1;
        set->bytes = least(set->bytes, facts->bytes + callers->bytes);
        set->distinct_texts = most(set->distinct_texts, facts->distinct_texts);
        if (!may_be_blocked) sure_bytes = least(sure_bytes, facts->bytes + callers->sure_bytes);
        set->flags |= facts->reads | (callers->flags & KNOWS_TEXTS);
        if (grammar->program.nodes[thread->node].kind == SIEVE_NODE_END) set->flags |= IS_COMPLETE;
        if (knows_texts) set->flags |= KNOWS_TEXTS;
        if (is_in_distinct(thread)) set->flags |= IN_DISTINCT;
        if (avoids_texts) set->flags |= AVOIDS_TEXTS;
    }
    set_sure_bytes(grammar, set, sure_bytes);
}

/* Takes in the set that lies at the end of the others. */
static set_id keep_set(sieve_grammar *grammar, thread_set *set, set_id *bucket) {
    const set_id id = grammar->sets_end;
    set->notes = (state_notes){0};
    set->same_hash = *bucket;
    set->previous = grammar->newest;
    *bucket = grammar->newest = id;
    grammar->sets_end += set_size(set->count);
    return id;
}

void sieve_add_to_set(sieve_grammar *grammar, grammar_thread thread) {
    grammar->is_full |= set_size(grammar->new_count + 1) > grammar->notes_start - grammar->sets_end;
    if (!grammar->is_full)
        set_at(grammar, grammar->sets_end)->threads[grammar->new_count++] = thread;
}

set_id sieve_end_set(sieve_grammar *grammar, set_kind kind) {
    const uint32_t count = grammar->new_count;
    grammar->new_count = 0;
    if (count == 0 || grammar->is_full) return NONE;
    thread_set *set = set_at(grammar, grammar->sets_end);
    set->kind = (uint8_t)kind;
    set->count = count;
    set_id *bucket = bucket_for(grammar, set);
    for (set_id id = *bucket; id; id = set_at(grammar, id)->same_hash) {
        if (is_same_set(set, set_at(grammar, id))) return id;
    }
    set->enough_tokens = UINT32_MAX;
    set->bytes = set->sure_bytes = set->distinct_texts = set->flags = 0;
    if (kind == THREADS || kind == UNSURE_THREADS) sum_up(grammar, set);
    return keep_set(grammar, set, bucket);
}

set_id sieve_set_of(sieve_grammar *grammar, set_kind kind, grammar_thread thread) {
    sieve_add_to_set(grammar, thread);
    return sieve_end_set(grammar, kind);
}

uint32_t sieve_take_words(sieve_grammar *grammar, uint32_t count) {
    const uint32_t size = count * sizeof(uint32_t);
    grammar->is_full |= size > grammar->notes_start - grammar->sets_end;
    if (grammar->is_full) return 0;
    grammar->notes_start -= size;
    memset(words_at(grammar, grammar->notes_start), 0, size);
    return grammar->notes_start;
}

/* While the store is being cleared, a set's `same_hash` is its new id, or NONE if it is not kept.
 */
static void mark(const sieve_grammar *grammar, set_id id) {
    if (id > AFTER_FORGOTTEN) set_at(grammar, id)->same_hash = id;
}

static void renumber(const sieve_grammar *grammar, set_id *id) {
    if (*id > AFTER_FORGOTTEN) *id = set_at(grammar, *id)->same_hash;
}

set_id sieve_clear_store(sieve_grammar *grammar, set_id kept) {
    const set_id first = ROW_WORDS * sizeof(uint32_t), end = grammar->sets_end;
    for (set_id id = grammar->newest; id; id = set_at(grammar, id)->previous) {
        set_at(grammar, id)->same_hash = NONE;
    }
    /* A set names only older ones, so one pass in each direction is enough. */
    mark(grammar, kept);
    for (set_id id = kept; id; id = set_at(grammar, id)->previous) {
        const thread_set *set = set_at(grammar, id);
        for (uint32_t i = 0; set->same_hash && i < set->count; i++) {
            mark(grammar, set->threads[i].callers);
            mark(grammar, set->threads[i].taken);
            mark(grammar, set->threads[i].text);
        }
    }
    for (set_id id = first, to = first; id < end; id += set_size(set_at(grammar, id)->count)) {
        thread_set *set = set_at(grammar, id);
        if (!set->same_hash) continue;
        set->same_hash = to;
        to += set_size(set->count);
        for (uint32_t i = 0; i < set->count; i++) {
            renumber(grammar, &set->threads[i].callers);
            renumber(grammar, &set->threads[i].taken);
            renumber(grammar, &set->threads[i].text);
        }
    }
    renumber(grammar, &kept);

    memset(grammar->buckets, 0, grammar->bucket_count * sizeof *grammar->buckets);
    memset(grammar->rules, 0, grammar->program.rule_count * sizeof *grammar->rules);
    memset(grammar->store, 0, first);
    grammar->sets_end = first;
    grammar->notes_start = grammar->store_size;
    grammar->newest = NONE;
    grammar->is_full = false;
    grammar->searches = 0;
    for (set_id id = first; id < end;) {
        const thread_set *set = set_at(grammar, id);
        const uint32_t size = set_size(set->count);
        id += size;
        if (!set->same_hash) continue;
        thread_set *moved = memmove(set_at(grammar, grammar->sets_end), set, size);
        keep_set(grammar, moved, bucket_for(grammar, moved));
    }
    grammar->clearings++;
    return kept;
}

void sieve_list_thread(sieve_grammar *grammar, thread_list *list, grammar_thread thread) {
    const node_facts *facts = grammar->program.facts + thread.node;
    if (facts->bytes == NEVER || facts->ticks > thread.ticks_left) return;
    /* The buckets are not cleared with the list. One is in use only if its entry points back. */
    const uint32_t bucket = bucket_of(hash_place(0, &thread), list->capacity);
    uint32_t head = list->buckets[bucket];
    if (head >= list->count || list->entries[head].bucket != bucket) head = UINT32_MAX;
    for (uint32_t i = head; i != UINT32_MAX; i = list->entries[i].same_bucket) {
        listed_thread *listed = list->entries + i;
        if (!is_same_place(&listed->thread, &thread)) continue;
        if (listed->thread.ticks_left >= thread.ticks_left) return;
        listed->is_outdone = true;
    }
    grammar->is_full |= list->count == list->capacity;
    if (grammar->is_full) return;
    list->buckets[bucket] = list->count;
    list->entries[list->count++] = (listed_thread){thread, bucket, head, 0, false};
}
