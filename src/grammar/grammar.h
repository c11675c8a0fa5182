/* A grammar runs its program as a deterministic automaton, which it builds as the text needs it.
 *
 * A thread is one way of reading the text so far, and a state is the set of all that can still be
 * finished. A thread in a called rule names the set of threads that wait for it. Threads that call
 * one rule at one point share a thread in it, so an ambiguous program takes polynomial time.
 *
 * Sets never change, and the same threads in the same order are stored once. So a state that comes
 * again has the same id, and whatever is worked out about it is kept with it. */
#ifndef SIEVE_GRAMMAR_GRAMMAR_H
#define SIEVE_GRAMMAR_GRAMMAR_H

#include "program.h"

/* A set's offset in the store. The empty set is 0: as a state, it is a text that cannot match. */
typedef uint32_t set_id;
enum { NONE = 0 };

/* Values of a thread's `text` that are not sets. See texts.h. */
enum {
    TEXT_EMPTY = 1,
    TEXT_FORGOTTEN,
    AFTER_FORGOTTEN /* the thread is past the DISTINCT node, and `taken` lacks that text */
};

typedef struct {
    uint32_t node;
    set_id callers;
    set_id taken; /* the texts that a DISTINCT node may not match; in one, what is left of them */
    set_id text;  /* what has been read of a DISTINCT node's rule */
    uint32_t ticks_left;
} grammar_thread;

/* The other kinds keep their own data in the fields of a thread. */
typedef enum {
    THREADS,
    UNSURE_THREADS,  /* it took a forgotten text to tell whether they all go on */
    INSIDE_CHAR,     /* a state, and the bytes of a character begun after it: see bytes.c */
    INSIDE_ANY_CHAR, /* the state after a character whose remaining bytes make no difference */
    TEXTS            /* see texts.h */
} set_kind;

/* Beside READS_ALL_PLAIN and READS_SOME_PLAIN, these say that some thread of a state does so. */
enum {
    IS_COMPLETE = 4,
    IS_UNSURE = 8,
    IN_DISTINCT = 16,
    AVOIDS_TEXTS = 32, /* in a DISTINCT node, it may yet run into a text that is taken */
    KNOWS_TEXTS = 64   /* it or one of its callers has met a DISTINCT node */
};

/* A row has a word for each byte: the state after it plus 1, or 0 if that is not known yet. */
enum { ROW_WORDS = 256 };

/* What has been worked out about a state. All zero, nothing has. */
typedef struct {
    uint32_t row;  /* its offset */
    uint32_t mask; /* the offset of its mask: see mask.c */
    uint32_t nodes_walked;
    set_id after_plain; /* the result of sieve_read_plain */
    /* The rest belong to endings.c. */
    uint32_t planned_tokens, searched_tokens; /* each plus 1 */
    uint32_t search;                          /* the last that found this state */
    set_id after_ending_byte, before_in_ending, next_found;
    uint8_t ending_byte;
} state_notes;

typedef struct {
    uint32_t enough_tokens; /* the lowest count yet found for it, or UINT32_MAX: see endings.h */
    state_notes notes;
    uint32_t bytes;          /* that finish the text, unless a text that is taken gets in the way */
    uint32_t sure_bytes;     /* that finish it by a way that no such text can block, or NEVER */
    uint32_t distinct_texts; /* the most that a thread's best way must match */
    set_id same_hash, previous;
    uint8_t kind, flags;
    uint32_t count;
    grammar_thread threads[];
} thread_set;

/* Threads that wait to be followed, each listed once. */
typedef struct {
    grammar_thread thread;
    uint32_t bucket, same_bucket, same_call;
    bool is_outdone; /* by a later one with more ticks left */
} listed_thread;

typedef struct {
    listed_thread *entries;
    uint32_t *buckets;
    uint32_t count, capacity;
} thread_list;

typedef struct {
    set_id texts;       /* its list of texts, once it has been needed */
    uint32_t last_call; /* in the list of threads, plus 1 */
} rule_notes;

struct sieve_grammar {
    const sieve_token_index *index;
    grammar_program program;
    rule_notes *rules;
    thread_list followed, searched;
    set_id *mask_path, *ending_path, *search_path; /* a state for each depth of the trie */

    /* The store begins with a row of zeros, which is also the empty set. Other sets follow, and
     * rows and masks fill it from its end. */
    char *store;
    uint32_t store_size, sets_end, notes_start;
    set_id newest, *buckets;
    uint32_t bucket_count, new_count;
    /* Something did not fit. Every result since is wrong, and nothing may use it. */
    bool is_full;
    uint32_t clearings, searches;
};

static inline thread_set *set_at(const sieve_grammar *grammar, set_id id) {
    return (thread_set *)(grammar->store + id);
}

static inline uint32_t *words_at(const sieve_grammar *grammar, uint32_t offset) {
    return (uint32_t *)(grammar->store + offset);
}

/* Each byte is a token at worst, unless the vocabulary is sparse. */
static inline void set_sure_bytes(const sieve_grammar *grammar, thread_set *set, uint32_t bytes) {
    set->sure_bytes = least(bytes, NEVER);
    if (bytes < NEVER && !grammar->index->is_sparse) set->enough_tokens = bytes;
}

static inline bool is_in_distinct(const grammar_thread *thread) {
    return thread->text != NONE && thread->text != AFTER_FORGOTTEN;
}

#endif
