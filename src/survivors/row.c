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
}

static uint64_t allowed_in(const sieve_row *row, uint32_t block) {
    if (!row->allowed) return UINT64_MAX;
    const uint32_t *words = row->allowed + (size_t)2 * block;
    const bool has_second_word = block * BLOCK + 32 < row->length;
    return words[0] | (has_second_word ? (uint64_t)words[1] << 32 : 0);
}

const float *sieve_row_copy(sieve_row *row, uint32_t block, uint64_t hidden) {
    const size_t first = (size_t)block * BLOCK;
    const float *logits = row->copy;
    if (block == row->length / BLOCK) {
        logits = row->tail;
    } else if (row->halves) {
        sieve_widen(row->copy, row->halves + first, BLOCK, row->dtype);
    } else {
        logits = row->logits + first;
    }
    if (!hidden) return logits;
    sieve_hide(row->copy, logits, hidden);
    return row->copy;
}

static bool rescan(sieve_row *row, uint32_t block) {
    if (row->hidden[block] == UINT64_MAX) {
        row->maxima[block] = -INFINITY;
        return false;
    }
    return sieve_scan(row_shown(row, block), 1, row->maxima + block);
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

bool sieve_row_read(sieve_row *row, const float *logits, const uint32_t *allowed, bool hide_nan) {
    row->logits = logits;
    row->allowed = allowed;
    if (row->hides_any) memset(row->hidden, 0, row->blocks * sizeof *row->hidden);
    row->hides_any = allowed != NULL;
    memset(row->stale, 0, row->groups * sizeof *row->stale);
    for (uint32_t b = row->blocks; b < row->groups * BLOCK; b++) row->maxima[b] = -INFINITY;

    const uint32_t whole_blocks = row->length / BLOCK;
    const uint32_t spare = row->length % BLOCK;
    for (uint32_t i = 0; i < BLOCK; i++) {
        row->tail[i] = i < spare ? row_logit(row, whole_blocks * BLOCK + i) : -INFINITY;
    }

    const uint32_t in_one_sweep = allowed ? 0 : whole_blocks;
    bool suspect = row->halves
                       ? sieve_scan_halves(row->halves, in_one_sweep, row->dtype, row->maxima)
                       : sieve_scan(logits, in_one_sweep, row->maxima);
    for (uint32_t b = in_one_sweep; b < row->blocks; b++) {
        row->hidden[b] = ~allowed_in(row, b);
        suspect |= rescan(row, b);
    }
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
    float top = -INFINITY;
    for (uint32_t g = 0; g < row->groups; g++) {
        for (; row->stale[g]; row->stale[g] &= row->stale[g] - 1) {
            rescan(row, g * BLOCK + lowest_bit(row->stale[g]));
        }
        float group_top;
        sieve_scan(row->maxima + (size_t)g * BLOCK, 1, &group_top);
        if (group_top > top) top = group_top;
    }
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
    uint32_t low = float_ordinal(LOWEST_LOGIT);
    uint32_t high = float_ordinal(INFINITY);
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t reached =
            sieve_count_at_least(row->maxima, row->groups, float_from_ordinal(middle));
        if (reached < count) {
            high = middle;
        } else {
            low = middle;
            if (reached - count <= count / 8) break;
        }
    }
    return float_from_ordinal(low);
}
