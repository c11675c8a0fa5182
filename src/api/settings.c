#include "settings.h"

#include "../kernels/hash.h"

static bool is_number(const sieve_param *param) { return param->kind <= PARAM_INTEGER; }
static bool is_integer(double x) { return fabs(x) < 0x1p53 && x == (double)(int64_t)x; }
static bool is_token(double x) { return x >= 0 && x < SIEVE_MAX_VOCAB && is_integer(x); }

static size_t item_size(const sieve_param *param) {
    if (param->kind == PARAM_BIASES) return sizeof(double);
    return param->kind <= PARAM_TOKENS ? sizeof(uint32_t) : 1;
}

static double item_of(const sieve_setting *s, size_t i) {
    return s->tokens ? s->tokens[i] : s->numbers[i];
}

/* Whether a setting fills no field but those that the parameter reads. */
static bool suits(const sieve_setting *s, const sieve_param *param) {
    const int lists = !!s->tokens + !!s->numbers + !!s->texts;
    if (lists > 1 || (s->count > 0 && lists == 0)) return false;
    if (s->number != 0 && !is_number(param)) return false;
    if (!!s->text != (param->kind == PARAM_TEXT)) return false;
    if (!!s->callback != (param->kind == PARAM_CALLBACK)) return false;
    if (s->texts) return param->kind == PARAM_TEXTS;
    return lists == 0 || (param->kind >= PARAM_BIASES && param->kind <= PARAM_TOKENS);
}

static bool same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a++) b++;
    return *a == *b;
}

bool sieve_match_settings(sieve_settings *matched, const sieve_spec *spec,
                          const sieve_setting *settings, size_t count) {
    *matched = (sieve_settings){.spec = spec};
    for (size_t given = 0; given < count; given++) {
        const sieve_setting *s = settings + given;
        if (!s->name) return false;
        uint32_t i = 0;
        for (; i < spec->param_count; i++) {
            if (same_name(s->name, spec->params[i].name) && suits(s, spec->params + i)) break;
        }
        if (i == spec->param_count || matched->of[i].name) return false;
        matched->of[i] = *s;
    }
    for (uint32_t i = 0; i < spec->param_count; i++) {
        const sieve_param *param = spec->params + i;
        if (matched->of[i].name) continue;
        if (param->required) return false;
        matched->of[i] = (sieve_setting){.number = param->number, .text = param->text};
    }
    return true;
}

static bool numbers_are_valid(const sieve_setting *s, sieve_param_kind kind) {
    if (kind == PARAM_BIASES && s->count % 2 != 0) return false;
    size_t sequence_end = 0;
    for (size_t i = 0; i < s->count; i++) {
        const double x = item_of(s, i);
        if (kind == PARAM_BIASES && i % 2 == 1) {
            if (!(x < INFINITY)) return false;
        } else if (kind == PARAM_SEQUENCES && i == sequence_end) {
            if (!is_integer(x) || x < 1 || x >= (double)(s->count - i)) return false;
            sequence_end = i + 1 + (size_t)x;
        } else if (!is_token(x)) {
            return false;
        }
    }
    return true;
}

static bool text_is_valid(sieve_text text, double least) {
    return text.length >= least && text.length <= SIEVE_MAX_TEXT && sieve_is_utf8(text);
}

static bool measure_list(const sieve_setting *s, const sieve_param *param, uint32_t *length) {
    if (param->kind == PARAM_TEXT) {
        *length = sieve_text_of(s->text).length;
        return text_is_valid(sieve_text_of(s->text), param->low);
    }
    if (param->kind != PARAM_TEXTS) {
        *length = (uint32_t)s->count;
        return s->count <= SIEVE_MAX_LIST_VALUES && numbers_are_valid(s, param->kind);
    }
    *length = 0;
    for (size_t i = 0; i < s->count; i++) {
        if (!s->texts[i] || !text_is_valid(sieve_text_of(s->texts[i]), 1)) return false;
        *length += sieve_text_of(s->texts[i]).length + 1;
        if (*length > SIEVE_MAX_TEXTS) return false;
    }
    return true;
}

#define FIELD(type, params, offset) ((type *)((char *)(params) + (offset)))

bool sieve_measure_settings(const sieve_settings *settings, sieve_params *params,
                            uint64_t *list_bytes) {
    const sieve_spec *spec = settings->spec;
    *list_bytes = 0;
    for (uint32_t i = 0; i < spec->param_count; i++) {
        const sieve_param *param = spec->params + i;
        const sieve_setting *s = settings->of + i;
        if (is_number(param)) {
            if (!(s->number >= param->low && s->number <= param->high)) return false;
            if (param->kind == PARAM_INTEGER && !is_integer(s->number)) return false;
            *FIELD(double, params, param->offset) = s->number;
        } else if (param->kind == PARAM_CALLBACK) {
            *FIELD(sieve_closure, params, param->offset) = (sieve_closure){s->callback, s->user};
        } else {
            sieve_list *list = FIELD(sieve_list, params, param->offset);
            if (!measure_list(s, param, &list->length)) return false;
            *list_bytes += padded(list->length * item_size(param));
        }
    }
    for (uint32_t i = 0; i < spec->param_count; i++) {
        const sieve_param *param = spec->params + i;
        if (param->has_ceiling && settings->of[i].number > *FIELD(double, params, param->ceiling)) {
            return false;
        }
    }
    return true;
}

/* Shell's sort, which needs no memory. */
static void sort_ids(uint32_t *ids, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        for (uint32_t i = gap; i < count; i++) {
            const uint32_t id = ids[i];
            uint32_t j = i;
            for (; j >= gap && ids[j - gap] > id; j -= gap) ids[j] = ids[j - gap];
            ids[j] = id;
        }
    }
}

static void copy_items(char *items, const sieve_setting *s, const sieve_param *param) {
    if (param->kind == PARAM_TEXT) memcpy(items, s->text, sieve_text_of(s->text).length);
    for (size_t i = 0; i < s->count; i++) {
        if (param->kind == PARAM_TEXTS) {
            const uint32_t size = sieve_text_of(s->texts[i]).length + 1;
            items = (char *)memcpy(items, s->texts[i], size) + size;
        } else if (param->kind == PARAM_BIASES) {
            FIELD(double, items, 0)[i] = item_of(s, i);
        } else {
            FIELD(uint32_t, items, 0)[i] = (uint32_t)item_of(s, i);
        }
    }
    if (param->kind == PARAM_TOKENS) sort_ids(FIELD(uint32_t, items, 0), (uint32_t)s->count);
}

void sieve_store_settings(const sieve_settings *settings, sieve_params *params, char *lists) {
    uint64_t list_bytes;
    sieve_measure_settings(settings, params, &list_bytes);
    for (uint32_t i = 0; i < settings->spec->param_count; i++) {
        const sieve_param *param = settings->spec->params + i;
        if (is_number(param) || param->kind == PARAM_CALLBACK) continue;
        sieve_list *list = FIELD(sieve_list, params, param->offset);
        list->distance = (uint32_t)(lists - (char *)list);
        copy_items(lists, settings->of + i, param);
        lists += padded(list->length * item_size(param));
    }
}

uint64_t sieve_hash_params(uint64_t hash, const sieve_spec *spec, const sieve_params *params) {
    for (uint32_t i = 0; i < spec->param_count; i++) {
        const sieve_param *param = spec->params + i;
        if (is_number(param)) {
            const double x = *FIELD(const double, params, param->offset) + 0.0; /* never -0 */
            if (x != param->number) hash = hash_word(hash_word(hash, i), double_bits(x));
        } else if (param->kind != PARAM_CALLBACK) {
            const sieve_list *list = FIELD(const sieve_list, params, param->offset);
            const size_t size = list->length * item_size(param);
            if (size > 0) hash = sieve_hash(hash_word(hash, i), list_items(list), size);
        }
    }
    return hash;
}
