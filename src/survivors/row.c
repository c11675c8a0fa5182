#include "row.h"

void sieve_row_layout(sieve_row *row, sieve_arena *arena, uint32_t length) {
    row->halves = NULL;
    row->length = length;
    row->hides_any = true;
    row->blocks = (length + BLOCK - 1) / BLOCK;
    row->groups = (row->blocks + BLOCK - 1) / BLOCK;
    row->maxima = arena_take(arena, row->groups, BLOCK * sizeof *row->maxima);
    row->hidden = arena_take(arena, row->blocks, sizeof *row->hidden);
    row->stale = arena_take(arena, row->groups, sizeof *row->stale);
    row->copies =
        arena_take(arena, row->groups > 1 ? BLOCK : row->blocks, BLOCK * sizeof *row->copies);
}

static uint64_t allowed_in(const sieve_row *row, uint32_t block) {
    if (!row->allowed) return UINT64_MAX;
    const uint32_t *words = row->allowed + (size_t)2 * block;
    const bool has_second_word = block * BLOCK + 32 < row->length;
    return words[0] | (has_second_word ? (uint64_t)words[1] << 32 : 0);
}

const float *sieve_row_copy(const sieve_row *row, uint32_t block, float *room) {
    if (!row->halves || block == row->length / BLOCK) return row->tail;
    sieve_widen(room, row->halves + (size_t)block * BLOCK, BLOCK, row->dtype);
    return room;
}

const sieve_batch *sieve_row_batch(sieve_row *row, uint32_t first, uint64_t blocks) {
    sieve_batch *batch = &row->batch;
    const uint32_t count = batch->count = count_bits(blocks);
    for (uint32_t i = 0; i < count; i++, blocks &= blocks - 1)
        batch->blocks[i] = first + lowest_bit(blocks);

    if (!row->hides_any && !row->halves && first + BLOCK < row->blocks) {
        const float *logits = row->logits; /* all in place, as is usual */
        for (uint32_t i = 0; i < count; i++)
            batch->logits[i] = logits + (size_t)batch->blocks[i] * BLOCK;
        return batch;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t block = batch->blocks[i];
        float *room = row->copies + (size_t)i * BLOCK;
        const float *logits = row_block_in(row, block, room);
        if (row->hidden[block]) sieve_hide(room, logits, row->hidden[block]);
        batch->logits[i] = row->hidden[block] ? room : logits;
    }
    return batch;
}

static bool rescan(sieve_row *row, uint32_t block) {
    return sieve_scan_shown(row_block(row, block), row->hidden + block, 1, row->maxima + block);
}

static bool handle_nans(sieve_row *row, bool hide) {
    for (uint32_t b = 0; b < row->blocks; b++) {
        const uint64_t nans = ~sieve_at_least(row_block(row, b), -INFINITY) & ~row->hidden[b];
        if (!nans) continue;
        if (!hide) {
            row->nan_index = b * BLOCK + lowest_bit(nans);
            return false;
        }
        row->hides_any = true;
        row->hidden[b] |= nans;
        rescan(row, b);
    }
    return true;
}

static void hide_disallowed(sieve_row *row) {
    const uint32_t last = row->blocks - 1;
    const uint32_t *words = row->allowed;
    uint64_t *hidden = row->hidden;
    uint32_t allowed_blocks = 1;
    for (uint32_t b = 0; b < last; b++, words += 2) {
        const uint64_t allowed = words[0] | (uint64_t)words[1] << 32;
        hidden[b] = ~allowed;
        allowed_blocks += allowed != 0;
    }
    hidden[last] = ~allowed_in(row, last);
    row->allowed_blocks = allowed_blocks;
}

/* These take the maxima of the first `blocks`, and return true if there may be a NaN. */
static bool scan_unmasked(sieve_row *row, uint32_t blocks) {
    return row->halves ? sieve_scan_halves(row->halves, blocks, row->dtype, row->maxima)
                       : sieve_scan(row->logits, blocks, row->maxima);
}

static bool scan_masked(sieve_row *row, uint32_t blocks) {
    if (!row->halves) return sieve_scan_shown(row->logits, row->hidden, blocks, row->maxima);
    bool suspect = false;
    for (uint32_t b = 0; b < blocks; b++) {
        row->maxima[b] = -INFINITY;
        if (row->hidden[b] != UINT64_MAX) suspect |= rescan(row, b);
    }
    return suspect;
}

bool sieve_row_read(sieve_row *row, const float *logits, const uint32_t *allowed, bool hide_nan) {
    row->logits = logits;
    row->allowed = allowed;
    row->allowed_blocks = row->blocks;
    if (allowed) {
        hide_disallowed(row);
    } else if (row->hides_any) {
        memset(row->hidden, 0, row->blocks * sizeof *row->hidden);
    }
    row->hides_any = allowed != NULL;
    memset(row->stale, 0, row->groups * sizeof *row->stale);
    for (uint32_t b = row->blocks; b < row->groups * BLOCK; b++) row->maxima[b] = -INFINITY;

    const uint32_t whole_blocks = row->length / BLOCK;
    const uint32_t spare = row->length % BLOCK;
    for (uint32_t i = 0; i < BLOCK; i++) {
        row->tail[i] = i < spare ? row_logit(row, whole_blocks * BLOCK + i) : -INFINITY;
    }

    bool suspect = allowed ? scan_masked(row, whole_blocks) : scan_unmasked(row, whole_blocks);
    if (spare > 0) suspect |= rescan(row, whole_blocks);
    return !suspect || handle_nans(row, hide_nan);
}

void sieve_row_hide_infinities(sieve_row *row) {
    row->hides_any = true;
    FOR_BLOCKS_REACHING(b, row, row->maxima, INFINITY) {
        row->hidden[b] |= sieve_at_least(row_block(row, b), INFINITY);
        rescan(row, b);
    }
}

void sieve_row_hide_below(sieve_row *row, float threshold) {
    row->hides_any = true;
    for (uint32_t b = 0; b < row->blocks; b++) {
        row->hidden[b] |= ~sieve_at_least(row_block(row, b), threshold);
        if (row->maxima[b] < threshold) row->maxima[b] = -INFINITY;
    }
}

float sieve_row_top(sieve_row *row) {
    for (uint32_t g = 0; g < row->groups; g++) {
        for (; row->stale[g]; row->stale[g] &= row->stale[g] - 1) {
            rescan(row, g * BLOCK + lowest_bit(row->stale[g]));
        }
    }
    const float top = sieve_largest(row->maxima, row->groups);
    return top >= LOWEST_LOGIT ? top : -INFINITY;
}

uint32_t sieve_row_count(sieve_row *row, float threshold) {
    uint32_t count = 0;
    for (uint32_t b = 0; b < row->blocks; b++) {
        count += count_bits(sieve_at_least(row_block(row, b), threshold) & allowed_in(row, b));
    }
    return count;
}

float sieve_row_bar(const sieve_row *row, uint32_t count) {
    /* Where there are many more blocks than that, a fold of their maxima is as good and far
     * shorter. */
    enum { FOLDED = 4 };
    float folded[FOLDED * BLOCK];
    const bool folds = row->groups > FOLDED && count <= FOLDED * BLOCK / 2;
    if (folds) sieve_fold_blocks(folded, FOLDED, row->maxima, row->groups);
    const float *maxima = folds ? folded : row->maxima;
    const uint32_t groups = folds ? FOLDED : row->groups;

    uint32_t low = float_ordinal(LOWEST_LOGIT);
    uint32_t high = float_ordinal(INFINITY);
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t reached = sieve_count_at_least(maxima, groups, float_from_ordinal(middle));
        if (reached < count) {
            high = middle;
        } else {
            low = middle;
            if (reached - count <= count / 8) break;
        }
    }
    return float_from_ordinal(low);
}
