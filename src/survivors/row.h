/* The caller's logits, read in place and summarised by the maximum of each block. */
#ifndef SIEVE_ROW_H
#define SIEVE_ROW_H

#include "../kernels/arena.h"
#include "../kernels/dtype.h"
#include "../kernels/scan.h"

/* The float just above -1e30. Logits below it are masked. */
#define LOWEST_LOGIT (-0x1.93e592p99f)

/* Arrays with an entry for each block are padded to whole groups of 64 blocks, so that the same
 * kernel finds blocks in a group as finds tokens in a block. */
typedef struct {
    const float *logits;
    const uint16_t *halves; /* if not NULL, these are the row, and are widened as they are needed */
    sieve_dtype dtype;
    const uint32_t *allowed;
    uint32_t length, blocks, groups;
    uint32_t allowed_blocks; /* how many hold a token that is allowed */
    uint32_t nan_index;
    float *maxima;     /* of the tokens that are not hidden */
    uint64_t *hidden;  /* a bit a token: disallowed, NaN, banned, or moved out to be edited */
    uint64_t *stale;   /* a bit a block: its maximum has been hidden since it was taken */
    bool hides_any;    /* if not, `hidden` is all zeros and needs no clearing */
    float tail[BLOCK]; /* the last block if it is short, padded with -INFINITY */
    float *copies;     /* room for a batch of blocks that cannot be read in place */
    sieve_batch batch;
} sieve_row;

void sieve_row_layout(sieve_row *row, sieve_arena *arena, uint32_t length);

/* The one pass that every step makes. Returns false at a NaN, unless it may hide them. */
bool sieve_row_read(sieve_row *row, const float *logits, const uint32_t *allowed, bool hide_nan);

/* Hides every +INFINITY. */
void sieve_row_hide_infinities(sieve_row *row);

/* No maximum may be stale. */
void sieve_row_hide_below(sieve_row *row, float threshold);

/* Brings stale maxima up to date, and returns the largest. */
float sieve_row_top(sieve_row *row);

/* How many allowed logits are at least `threshold`, hidden or not. */
uint32_t sieve_row_count(sieve_row *row, float threshold);

/* A threshold that lets in the row's first `count` tokens, and not many more: at least `count`
 * block maxima reach it. LOWEST_LOGIT if fewer blocks than that hold a token. */
float sieve_row_bar(const sieve_row *row, uint32_t count);

/* Copies a block that cannot be read in place, as it is short or of halves, to `room`. */
const float *sieve_row_copy(const sieve_row *row, uint32_t block, float *room);

static ALWAYS_INLINE const float *row_block_in(const sieve_row *row, uint32_t block, float *room) {
    const bool is_in_place = block < row->length / BLOCK && !row->halves;
    return is_in_place ? row->logits + (size_t)block * BLOCK : sieve_row_copy(row, block, room);
}

/* A block's logits, hidden or not. They are valid until another block or a batch is read. */
static ALWAYS_INLINE const float *row_block(sieve_row *row, uint32_t block) {
    return row_block_in(row, block, row->copies);
}

/* The blocks that have a bit in `blocks`, of the 64 from `first`, with NaN for each hidden token.
 */
const sieve_batch *sieve_row_batch(sieve_row *row, uint32_t first, uint64_t blocks);

static ALWAYS_INLINE float row_logit(const sieve_row *row, uint32_t token) {
    return row->halves ? sieve_widen_one(row->halves[token], row->dtype) : row->logits[token];
}

static inline bool row_hides(const sieve_row *row, uint32_t token) {
    return row->hidden[token / BLOCK] >> token % BLOCK & 1;
}

static inline bool row_shows(const sieve_row *row, uint32_t token) {
    return !row_hides(row, token) && row_logit(row, token) >= LOWEST_LOGIT;
}

static ALWAYS_INLINE void row_note_hidden(sieve_row *row, uint32_t token) {
    const uint32_t block = token / BLOCK;
    if (row_logit(row, token) == row->maxima[block]) {
        row->stale[block / BLOCK] |= UINT64_C(1) << block % BLOCK;
    }
}

/* Runs the statement that follows for each `block` whose entry in `array` reaches `threshold`. */
#define FOR_BLOCKS_REACHING(block, row, array, threshold)                                          \
    for (uint32_t first_ = 0, block = 0; first_ < (row)->blocks; first_ += BLOCK)                  \
        for (uint64_t rest_ = sieve_at_least((array) + first_, threshold);                         \
             rest_ && ((block) = first_ + lowest_bit(rest_), true); rest_ &= rest_ - 1)

#endif
