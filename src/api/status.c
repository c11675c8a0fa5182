#include "sieve.h"

uint32_t sieve_version(void) { return SIEVE_VERSION; }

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
    case SIEVE_NO_VOCABULARY:
        return "a stage that reads text needs a vocabulary";
    case SIEVE_UNSPELLABLE:
        return "the vocabulary's tokens cannot spell the text to be forced";
    case SIEVE_CALLBACK_FAILED:
        return "a custom stage failed";
    case SIEVE_BAD_SAVE:
        return "the saved bytes are cut short or damaged, or are no saved state";
    case SIEVE_NEWER_SAVE:
        return "the bytes were saved by a newer version of the library";
    case SIEVE_OTHER_CHAIN:
        return "the bytes were saved with another chain or vocabulary";
    case SIEVE_NO_THINKING_TAGS:
        return "the vocabulary has no tags for thinking: give start and end";
    case SIEVE_NO_END_TOKENS:
        return "no end tokens are known: give endTokens, to the stage or to its vocabulary";
    }
    return "unknown status";
}
