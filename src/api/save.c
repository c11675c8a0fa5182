/* docs/saving.md has the format. Every field is written on its own, so nothing that a state's
 * unused bytes happen to hold gets out. */
#include "../kernels/hash.h"
#include "tries.h"

enum { SAVE_MAGIC = 'S' | 'I' << 8 | 'E' << 16 | 'V' << 24, SAVE_VERSION = 1 };

/* Then the stages' states, the record's feedback and ids, the history, and a checksum. */
typedef struct {
    uint32_t magic, version;
    uint64_t fingerprint;
    uint64_t seed, step;
    sieve_interval interval, next_interval;
    uint32_t forks, reply_length;
    uint32_t try_token;
    uint32_t state_size, record_count, history_length;
} saved_header;

_Static_assert(sizeof(saved_header) == 88, "a saved header has no padding");

static uint64_t saved_size(const saved_header *h) {
    return sizeof *h + (uint64_t)h->state_size +
           (uint64_t)h->record_count * (sizeof(double) + sizeof(uint32_t)) +
           (uint64_t)h->history_length * sizeof(uint32_t) + sizeof(uint64_t);
}

static saved_header header_for(const sieve_chain *chain, const sieve_state *state,
                               const sieve_step_record *record) {
    const bool has_try = record && record->try_token != SIEVE_NO_TOKEN;
    return (saved_header){
        .magic = SAVE_MAGIC,
        .version = SAVE_VERSION,
        .fingerprint = chain->fingerprint,
        .seed = state->seed,
        .step = state->step,
        .interval = state->interval,
        .next_interval =
            has_try ? (sieve_interval){record->try_low, record->try_high} : WHOLE_INTERVAL,
        .forks = state->forks,
        .reply_length = state->reply_length,
        .try_token = has_try ? record->try_token : SIEVE_NO_TOKEN,
        .state_size = chain->state_size,
        .record_count = record ? record->count : 0,
        .history_length = history_of(state).length,
    };
}

size_t sieve_save_size(const sieve_chain *chain, const sieve_state *state,
                       const sieve_step_record *record) {
    SIEVE_ASSERT(chain && state);
    const saved_header header = header_for(chain, state, record);
    return (size_t)saved_size(&header);
}

static char *put(char *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

sieve_status sieve_save(const sieve_chain *chain, const sieve_state *state,
                        const sieve_step_record *record, void *bytes, size_t size) {
    SIEVE_ASSERT(chain && state && bytes);
    const saved_header h = header_for(chain, state, record);
    if (size < saved_size(&h)) return SIEVE_OUT_OF_MEMORY;
    char *end = put(bytes, &h, sizeof h);
    end = put(end, state->stage_states, h.state_size);
    if (record && record->count > 0) {
        end = put(end, record->feedback, record->count * sizeof *record->feedback);
        end = put(end, record->ids, record->count * sizeof *record->ids);
    }
    end = put(end, history_of(state).tokens, h.history_length * sizeof(uint32_t));
    const uint64_t checksum = sieve_hash(0, bytes, (size_t)(end - (char *)bytes));
    put(end, &checksum, sizeof checksum);
    return SIEVE_OK;
}

/* Every version begins with the magic and its number, and ends with the checksum. */
static sieve_status read_header(saved_header *h, const char *bytes, size_t size) {
    uint64_t checksum;
    if (size < offsetof(saved_header, fingerprint) + sizeof checksum) return SIEVE_BAD_SAVE;
    const size_t checked = size - sizeof checksum;
    memcpy(&checksum, bytes + checked, sizeof checksum);
    *h = (saved_header){0};
    memcpy(h, bytes, checked < sizeof *h ? checked : sizeof *h);
    if (h->magic != SAVE_MAGIC || checksum != sieve_hash(0, bytes, checked)) return SIEVE_BAD_SAVE;
    if (h->version > SAVE_VERSION) return SIEVE_NEWER_SAVE;
    const bool is_sound = h->version == SAVE_VERSION && size == saved_size(h) &&
                          interval_is_valid(h->interval) && interval_is_valid(h->next_interval);
    return is_sound ? SIEVE_OK : SIEVE_BAD_SAVE;
}

/* Copies the stages' states out of a save, and returns whether they are sound. Those that an
 * earlier release wrote with another meaning become zeros, and are added to `outdated`. */
static bool read_stage_states(const sieve_chain *chain, const char *bytes, char *states,
                              sieve_stage_set *outdated) {
    memcpy(states, bytes, chain->state_size);
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        const sieve_stage stage = stage_at(chain, i);
        char *own = states + chain->links[i].state_offset;
        if (method->state_is_outdated && method->state_is_outdated(&stage, own)) {
            memset(own, 0, method->state_size);
            *outdated |= 1u << i;
        }
        if (!stage_state_is_valid(chain, i, own)) return false;
    }
    return true;
}

static bool saved_ids_are_valid(const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        memcpy(&id, bytes + i * sizeof id, sizeof id);
        if (id >= SIEVE_MAX_VOCAB) return false;
    }
    return true;
}

sieve_status sieve_restore(const sieve_chain *chain, sieve_state *state, sieve_step_record *record,
                           const void *bytes, size_t size) {
    SIEVE_ASSERT(chain && state && (bytes || size == 0));
    if (record && (uintptr_t)bytes % 8 != 0) return SIEVE_INVALID_OPTION;
    saved_header h;
    const sieve_status status = read_header(&h, bytes, size);
    if (status != SIEVE_OK) return status;
    if (h.fingerprint != chain->fingerprint) return SIEVE_OTHER_CHAIN;

    const char *saved_states = (const char *)bytes + sizeof h;
    const char *feedback = saved_states + h.state_size;
    const char *ids = feedback + h.record_count * sizeof(double);
    const char *history = ids + h.record_count * sizeof(uint32_t);
    _Alignas(8) char states[MAX_CHAIN_STATE];
    sieve_stage_set outdated = 0;
    if (h.state_size != chain->state_size ||
        !read_stage_states(chain, saved_states, states, &outdated) ||
        !saved_ids_are_valid(ids, (size_t)h.record_count + h.history_length)) {
        return SIEVE_BAD_SAVE;
    }
    if (h.history_length > state->capacity) return SIEVE_OUT_OF_MEMORY;

    sieve_reset(state);
    state->seed = h.seed;
    state->step = h.step;
    state->interval = h.interval;
    state->forks = h.forks;
    state->end = h.history_length;
    state->reply_length = h.reply_length;
    memcpy(state->stage_states, states, h.state_size);
    memcpy(state->tokens, history, h.history_length * sizeof(uint32_t));
    sieve_reread_history(chain, state, outdated);
    if (record) {
        *record =
            (sieve_step_record){h.record_count, (const uint32_t *)ids, (const double *)feedback,
                                h.try_token,    h.next_interval.low,   h.next_interval.high};
    }
    return SIEVE_OK;
}
