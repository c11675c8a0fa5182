#include "chain.h"

#include "../kernels/hash.h"
#include "settings.h"

size_t sieve_chain_size(size_t list_values) {
    if (list_values > SIEVE_MAX_LIST_VALUES) return 0;
    enum { SPARE_VALUES = 192 }; /* programs rely on short lists fitting uncounted */
    return sizeof(sieve_chain) + sizeof(double) * (SPARE_VALUES + list_values);
}

sieve_chain *sieve_chain_init(void *memory, size_t size) {
    if (!block_holds(memory, size, sieve_chain_size(0))) return NULL;
    const size_t most = sieve_chain_size(SIEVE_MAX_LIST_VALUES);
    sieve_chain *chain = memset(memory, 0, sizeof *chain);
    chain->capacity = (uint32_t)((size < most ? size : most) - sizeof *chain);
    return chain;
}

/* A stage reads text if its row in the table says so, or if it is given a list of strings. */
static bool reads_text(const sieve_spec *spec, const sieve_params *params) {
    for (uint32_t i = 0; i < spec->param_count; i++) {
        const sieve_param *param = spec->params + i;
        const sieve_list *list = (const sieve_list *)((const char *)params + param->offset);
        if (param->kind == PARAM_TEXTS && list->length > 0) return true;
    }
    return spec->reads_text;
}

sieve_status sieve_chain_set_vocabulary(sieve_chain *chain, const sieve_vocabulary *vocabulary) {
    SIEVE_ASSERT(chain);
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_link *link = chain->links + i;
        if (reads_text(sieve_specs + link->type, &link->params)) return SIEVE_INVALID_OPTION;
    }
    chain->vocabulary = vocabulary;
    return SIEVE_OK;
}

typedef struct {
    sieve_settings settings;
    uint64_t list_bytes, prepared_bytes;
} stage_plan;

/* Gives each parameter that is the vocabulary's by default, and was not set, that value. */
static sieve_status ask_vocabulary(sieve_settings *settings, const sieve_vocabulary *vocabulary) {
    for (uint32_t i = 0; i < settings->spec->param_count; i++) {
        const uint8_t fact = settings->spec->params[i].from_vocabulary;
        sieve_setting *s = settings->of + i;
        if (fact == FROM_END_TOKENS && !s->name) {
            if (!vocabulary || vocabulary->end_count == 0) return SIEVE_NO_END_TOKENS;
            *s = (sieve_setting){.tokens = vocabulary->end_tokens, .count = vocabulary->end_count};
        } else if (fact >= FROM_THINKING_START && !s->text[0]) {
            if (!vocabulary) return SIEVE_NO_VOCABULARY;
            if (!vocabulary->thinking_tags) return SIEVE_NO_THINKING_TAGS;
            s->text = vocabulary->thinking_tags[fact == FROM_THINKING_END];
        }
    }
    return SIEVE_OK;
}

/* Checks all that can be checked before a list is copied, and sizes the stage. */
static sieve_status plan_stage(stage_plan *plan, sieve_stage_type type,
                               const sieve_setting *settings, size_t count,
                               const sieve_vocabulary *vocabulary) {
    if ((size_t)type >= SIEVE_STAGE_TYPES || (count > 0 && !settings)) return SIEVE_INVALID_OPTION;
    if (!sieve_match_settings(&plan->settings, sieve_specs + type, settings, count)) {
        return SIEVE_INVALID_OPTION;
    }
    const sieve_status status = ask_vocabulary(&plan->settings, vocabulary);
    if (status != SIEVE_OK) return status;
    sieve_params params;
    if (!sieve_measure_settings(&plan->settings, &params, &plan->list_bytes)) {
        return SIEVE_INVALID_OPTION;
    }
    const sieve_method *method = sieve_specs[type].method;
    if (reads_text(sieve_specs + type, &params) && !vocabulary) return SIEVE_NO_VOCABULARY;
    const sieve_stage stage = {.params = &params, .vocabulary = vocabulary};
    plan->prepared_bytes = method->prepared_size ? padded(method->prepared_size(&stage)) : 0;
    return SIEVE_OK;
}

size_t sieve_stage_size(sieve_stage_type type, const sieve_setting *settings, size_t count,
                        const sieve_vocabulary *vocabulary) {
    stage_plan plan;
    if (plan_stage(&plan, type, settings, count, vocabulary) != SIEVE_OK) return 0;
    return (size_t)(plan.list_bytes + plan.prepared_bytes);
}

/* A new last stage changes how much of the row comes to be read after each earlier one. */
static void look_ahead(sieve_chain *chain) {
    sieve_lookahead later = WHOLE_ROW;
    for (uint32_t i = chain->length; i-- > 0;) {
        const sieve_method *method = method_at(chain, i);
        chain->links[i].later = later;
        later = method->lookahead ? method->lookahead(&chain->links[i].params, later) : WHOLE_ROW;
    }
}

sieve_status sieve_chain_add_named(sieve_chain *chain, sieve_stage_type type,
                                   const sieve_setting *settings, size_t count) {
    SIEVE_ASSERT(chain);
    const uint32_t index = chain->length;
    if (index == SIEVE_MAX_STAGES ||
        (index > 0 && sieve_specs[chain->links[index - 1].type].last)) {
        return SIEVE_INVALID_OPTION;
    }
    stage_plan plan;
    sieve_status status = plan_stage(&plan, type, settings, count, chain->vocabulary);
    if (status != SIEVE_OK) return status;
    const uint64_t prepared = chain->used + plan.list_bytes;
    if (prepared + plan.prepared_bytes > chain->capacity) return SIEVE_OUT_OF_MEMORY;

    /* The new link counts only once `length` takes it in. */
    sieve_link *link = chain->links + index;
    link->type = type;
    link->prepared = (uint32_t)prepared;
    link->state_offset = chain->state_size;
    sieve_store_settings(&plan.settings, &link->params, chain->data + chain->used);
    const sieve_method *method = method_at(chain, index);
    const sieve_stage stage = stage_at(chain, index);
    status = method->prepare ? method->prepare(&stage, chain->data + prepared) : SIEVE_OK;
    if (status != SIEVE_OK) return status;

    uint64_t hash = hash_word(chain->fingerprint, type + 1);
    const bool has_text = reads_text(sieve_specs + type, &link->params);
    if (has_text) hash = hash_word(hash, chain->vocabulary->fingerprint);
    chain->fingerprint = sieve_hash_params(hash, sieve_specs + type, &link->params);
    SIEVE_ASSERT(method->state_size <= MAX_STAGE_STATE);
    link->has_state = method->state_size > 0 && (has_text || !method->read_token);
    if (link->has_state) chain->state_size += (uint32_t)padded(method->state_size);
    chain->used = (uint32_t)(prepared + plan.prepared_bytes);
    chain->length++;
    look_ahead(chain);
    return SIEVE_OK;
}

sieve_status sieve_chain_add(sieve_chain *chain, sieve_stage_type type, const double *params,
                             size_t count) {
    if ((size_t)type >= SIEVE_STAGE_TYPES || (count > 0 && !params)) return SIEVE_INVALID_OPTION;
    const sieve_spec *spec = sieve_specs + type;
    sieve_setting settings[MAX_PARAMS];
    size_t named = 0;
    for (size_t taken = 0; taken < count; named++) {
        if (named == spec->param_count) return SIEVE_INVALID_OPTION;
        const sieve_param *param = spec->params + named;
        settings[named] = (sieve_setting){.name = param->name};
        if (param->kind == PARAM_REAL || param->kind == PARAM_INTEGER) {
            settings[named].number = params[taken++];
        } else if (param->kind == PARAM_BIASES || param->kind == PARAM_SEQUENCES) {
            settings[named].numbers = params + taken;
            settings[named].count = count - taken;
            taken = count;
        } else {
            return SIEVE_INVALID_OPTION;
        }
    }
    return sieve_chain_add_named(chain, type, settings, named);
}

const sieve_method *sieve_learner(const sieve_chain *chain) {
    if (chain->length == 0) return NULL;
    const sieve_method *last = method_at(chain, chain->length - 1);
    return last->learn ? last : NULL;
}

uint64_t sieve_chain_scratch(const sieve_chain *chain, sieve_shape shape) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        const uint64_t size =
            method->scratch_size ? method->scratch_size(&chain->links[i].params, shape) : 0;
        if (size > most) most = size;
    }
    return most;
}

uint32_t sieve_chain_window(const sieve_chain *chain) {
    double most = 0;
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        const double window = method->window ? method->window(&chain->links[i].params) : 0;
        most = greater(most, window < 0 ? SIEVE_MAX_HISTORY : window);
    }
    return (uint32_t)lesser(most, SIEVE_MAX_HISTORY);
}
