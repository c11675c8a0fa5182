#include "sieve.h"

const char *sieve_status_text(sieve_status status) {
    switch (status) {
    case SIEVE_OK:
        return "ok";
    case SIEVE_INVALID_OPTION:
        return "a parameter is out of range, or Top-W has no embeddings";
    case SIEVE_NAN_LOGIT:
        return "a logit is NaN";
    case SIEVE_NO_CANDIDATES:
        return "every token is masked or banned";
    case SIEVE_BAD_TOKEN:
        return "a token id is out of range";
    case SIEVE_OUT_OF_MEMORY:
        return "a block of memory is too small";
    case SIEVE_BAD_EMBEDDINGS:
        return "an embedding could not be read, or is not finite";
    }
    return "unknown status";
}
