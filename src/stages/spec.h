/* The rows of table.js, as C reads them. */
#ifndef SIEVE_SPEC_H
#define SIEVE_SPEC_H

#include "stage.h"

typedef enum {
    PARAM_REAL,      /* a double */
    PARAM_INTEGER,   /* a double too: a count, a flag or the index of a choice */
    PARAM_BIASES,    /* a list of doubles, in pairs: token, bias */
    PARAM_SEQUENCES, /* a list of uint32_t: each sequence's length, then its tokens */
    PARAM_TOKENS,    /* a list of uint32_t, sorted */
    PARAM_TEXT,      /* a list of bytes */
    PARAM_TEXTS,     /* a list of bytes, with a zero after each string */
    PARAM_CALLBACK   /* a sieve_closure */
} sieve_param_kind;

/* What the vocabulary knows that can be a parameter's default. */
enum { FROM_END_TOKENS = 1, FROM_THINKING_START, FROM_THINKING_END };

typedef struct {
    const char *name;
    uint8_t kind;
    uint8_t offset; /* in the stage's struct */
    bool required;
    uint8_t from_vocabulary;
    bool has_ceiling;
    uint8_t ceiling;  /* the offset of a parameter that this one must not exceed */
    const char *text; /* the default of a string */
    double number;    /* the default of a number */
    double low, high; /* for a string, `low` is its least length */
} sieve_param;

typedef struct {
    const sieve_method *method;
    const sieve_param *params;
    uint8_t param_count;
    bool reads_text, bans, last, random;
} sieve_spec;

extern const sieve_spec sieve_specs[SIEVE_STAGE_TYPES];

#endif
