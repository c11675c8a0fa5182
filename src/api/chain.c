#include "chain.h"

static const sieve_method *const methods[] = {
    [SIEVE_TEMPERATURE] = &sieve_temperature,
    [SIEVE_TOP_K] = &sieve_top_k,
    [SIEVE_TOP_P] = &sieve_top_p,
    [SIEVE_MIN_P] = &sieve_min_p,
    [SIEVE_ENTRO_P] = &sieve_entro_p,
    [SIEVE_TOP_H] = &sieve_top_h,
    [SIEVE_TOP_W] = &sieve_top_w,
    [SIEVE_TOP_W_EXACT] = &sieve_top_w_exact,
    [SIEVE_TYPICAL] = &sieve_typical,
    [SIEVE_EPSILON] = &sieve_epsilon,
    [SIEVE_ETA] = &sieve_eta,
    [SIEVE_TOP_A] = &sieve_top_a,
    [SIEVE_TOP_N_SIGMA] = &sieve_top_n_sigma,
    [SIEVE_P_LESS] = &sieve_p_less,
    [SIEVE_XTC] = &sieve_xtc,
    [SIEVE_DYNAMIC_TEMPERATURE] = &sieve_dynamic_temperature,
    [SIEVE_LOGIT_BIAS] = &sieve_logit_bias,
    [SIEVE_PENALTIES] = &sieve_penalties,
    [SIEVE_NO_REPEAT_NGRAM] = &sieve_no_repeat_ngram,
    [SIEVE_DRY] = &sieve_dry,
    [SIEVE_MIROSTAT] = &sieve_mirostat,
    [SIEVE_ADAPTIVE_P] = &sieve_adaptive_p,
};

const sieve_method *sieve_method_at(const sieve_chain *chain, uint32_t index) {
    return methods[chain->stages[index].type];
}

const sieve_method *sieve_learner(const sieve_chain *chain) {
    if (chain->length == 0) return NULL;
    const sieve_method *last = sieve_method_at(chain, chain->length - 1);
    return last->learn ? last : NULL;
}

bool sieve_tail_is_doomed(const sieve_stage *stage) {
    for (uint32_t i = stage->index; i < stage->chain->length; i++) {
        const sieve_method *method = sieve_method_at(stage->chain, i);
        const sieve_tail_use use =
            method->tail_use ? method->tail_use(params_at(stage->chain, i)) : READS_TAIL;
        if (use != LEAVES_TAIL) return use == DROPS_TAIL;
    }
    return false;
}

size_t sieve_chain_size(size_t list_values) {
    if (list_values > SIEVE_MAX_LIST_VALUES) return 0;
    return sizeof(sieve_chain) +
           sizeof(double) * ((size_t)SIEVE_MAX_STAGES * MAX_PARAMS + list_values);
}

sieve_chain *sieve_chain_init(void *memory, size_t size) {
    if (!block_holds(memory, size, sieve_chain_size(0))) return NULL;
    const size_t most = sieve_chain_size(SIEVE_MAX_LIST_VALUES);
    sieve_chain *chain = memory;
    chain->length = chain->used = 0;
    chain->capacity = (uint32_t)(((size < most ? size : most) - sizeof *chain) / sizeof(double));
    return chain;
}

static bool in_range(double x, sieve_range range) {
    static const struct {
        double low, high;
        bool whole;
    } ranges[] = {
        [ANY_REAL] = {-DBL_MAX, DBL_MAX, false},
        [NON_NEGATIVE] = {0, DBL_MAX, false},
        [POSITIVE] = {DBL_TRUE_MIN, DBL_MAX, false},
        [UNIT] = {0, 1, false},
        [COUNT] = {0, DBL_MAX, true},
        [ORDINAL] = {1, DBL_MAX, true},
        [WINDOW] = {-1, DBL_MAX, true},
        [SWITCH] = {0, 1, true},
    };
    return x >= ranges[range].low && x <= ranges[range].high &&
           (!ranges[range].whole || is_whole(x));
}

sieve_status sieve_chain_add(sieve_chain *chain, sieve_stage_type type, const double *params,
                             size_t count) {
    if ((size_t)type >= sizeof methods / sizeof methods[0] || (count > 0 && !params) ||
        chain->length == SIEVE_MAX_STAGES || sieve_learner(chain)) {
        return SIEVE_INVALID_OPTION;
    }
    const sieve_method *method = methods[type];
    uint32_t fixed = 0;
    while (fixed < MAX_PARAMS && method->params[fixed].range != NO_PARAM) fixed++;
    if (count > fixed && !method->takes_list) return SIEVE_INVALID_OPTION;

    const size_t total = count > fixed ? count : fixed;
    if (total > chain->capacity - chain->used) return SIEVE_OUT_OF_MEMORY;
    double *numbers = chain->numbers + chain->used;
    for (size_t i = 0; i < total; i++) {
        numbers[i] = i < count ? params[i] : method->params[i].fallback;
        if (i < fixed && !in_range(numbers[i], method->params[i].range))
            return SIEVE_INVALID_OPTION;
    }
    const uint32_t list_length = (uint32_t)total - fixed;
    if (method->is_valid && !method->is_valid(numbers, list_length)) return SIEVE_INVALID_OPTION;

    chain->stages[chain->length].type = type;
    chain->stages[chain->length].first_number = chain->used;
    chain->stages[chain->length].list_length = list_length;
    chain->length++;
    chain->used += (uint32_t)total;
    return SIEVE_OK;
}

uint64_t sieve_chain_scratch(const sieve_chain *chain, sieve_shape shape) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = sieve_method_at(chain, i);
        const uint64_t size =
            method->scratch_size ? method->scratch_size(params_at(chain, i), shape) : 0;
        if (size > most) most = size;
    }
    return most;
}
