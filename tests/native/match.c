/* sieve_find_match against a search that tries every place. */
#include "check.h"
#include "sieve.h"

static sieve_match plain_match(const uint32_t *tokens, uint32_t count, uint32_t around) {
    sieve_match best = {0, 0};
    for (uint32_t next = 1; next < count; next++) {
        uint32_t length = 0;
        while (length < next && tokens[next - 1 - length] == tokens[count - 1 - length]) length++;
        const bool is_as_near = abs((int)next - (int)around) <= abs((int)best.next - (int)around);
        if (length > best.length || (length > 0 && length == best.length && is_as_near)) {
            best = (sieve_match){length, next};
        }
    }
    return best;
}

/* Every text of this length over three tokens. */
static void check_all(uint32_t count, uint32_t texts) {
    uint32_t *tokens = allocate(count * sizeof *tokens);
    uint32_t *scratch = allocate(count * sizeof *scratch);
    for (uint32_t text = 0; text < texts; text++) {
        for (uint32_t i = 0, digits = text; i < count; i++, digits /= 3) tokens[i] = digits % 3;
        for (uint32_t around = 0; around <= count; around++) {
            sieve_match match;
            sieve_find_match(tokens, count, around, scratch, &match);
            const sieve_match expected = plain_match(tokens, count, around);
            CHECK(match.length == expected.length && match.next == expected.next);
        }
    }
    free(tokens);
    free(scratch);
}

/* A quadratic search would never finish this. */
static void check_one_token_repeated(void) {
    const uint32_t count = 1u << 22;
    uint32_t *tokens = allocate(count * sizeof *tokens);
    uint32_t *scratch = allocate(count * sizeof *scratch);
    sieve_match match;
    sieve_find_match(tokens, count, 0, scratch, &match);
    CHECK(match.length == count - 1 && match.next == count - 1);
    free(tokens);
    free(scratch);
}

int main(void) {
    sieve_match match = {1, 1};
    sieve_find_match(NULL, 0, 0, NULL, &match);
    CHECK(match.length == 0 && match.next == 0);
    for (uint32_t count = 1, texts = 3; count <= 9; count++, texts *= 3) check_all(count, texts);
    check_one_token_repeated();
    puts("ok");
}
