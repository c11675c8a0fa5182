// Times our native build and, if compiled with WITH_LLAMA, llama.cpp's samplers.
//
// Usage: native ROWS VOCAB_SIZE, where ROWS holds float32 rows. Each line of standard input is a
// word, a count and that many numbers: `stage` (its type, then sieve_chain_add's parameters),
// `history` (tokens), `mask` (words), `logprobs` (how many), then any number of `sieve` and
// `llama`, which each time one step on every row and print a line of microseconds.
#include <sieve.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#ifdef WITH_LLAMA
#include "../tools/peers/llama-dry.h"
#endif

namespace {

using Numbers = std::vector<double>;
using Row = std::vector<float>;

constexpr uint32_t MAX_HISTORY = 8192;

std::vector<Row> rows;
std::vector<Numbers> stages;
std::vector<uint32_t> history, mask;
uint32_t logprobs = 0;

template <typename Prepare, typename Step> void time_rows(Prepare prepare, Step step) {
    Row logits;
    for (const Row &row : rows) {
        prepare();
        logits = row;
        const auto start = std::chrono::steady_clock::now();
        step(logits);
        const std::chrono::duration<double, std::micro> took =
            std::chrono::steady_clock::now() - start;
        std::cout << took.count() << ' ';
    }
    std::cout << '\n' << std::flush;
}

struct Sieve {
    std::vector<char> chain_memory, state_memory, work_memory;
    sieve_chain *chain;
    sieve_state *state;
    sieve_workspace *work;

    Sieve() : chain_memory(sieve_chain_size(0)), state_memory(sieve_state_size(MAX_HISTORY)) {
        chain = sieve_chain_init(chain_memory.data(), chain_memory.size());
        state = sieve_state_init(state_memory.data(), state_memory.size(), MAX_HISTORY, 1);
        for (const Numbers &stage : stages) {
            const auto type = sieve_stage_type(stage[0]);
            if (sieve_chain_add(chain, type, &stage[1], stage.size() - 1) != SIEVE_OK) std::abort();
        }
        work_memory.resize(sieve_workspace_size(rows[0].size(), chain, state, nullptr));
        work =
            sieve_workspace_init(work_memory.data(), work_memory.size(), rows[0].size(), nullptr);
    }
};

void time_sieve() {
    static const Sieve s;
    sieve_seed(s.state, 1);
    sieve_reset(s.state);
    time_rows(
        [] {
            if (!history.empty()) sieve_reset(s.state);
            sieve_feed(s.chain, s.state, history.data(), history.size());
        },
        [](const Row &logits) {
            const uint32_t *allowed = mask.empty() ? nullptr : mask.data();
            uint32_t token;
            if (sieve_sample(s.work, s.chain, s.state, logits.data(), allowed, &token) != SIEVE_OK)
                std::abort();
            if (logprobs == 0) return;
            double logprob;
            sieve_survivors top;
            sieve_drawn_logprobs(s.work, token, &logprob, logprobs, &top);
            sieve_model_logprobs(s.work, token, &logprob, logprobs, &top);
        });
}

#ifdef WITH_LLAMA
llama_sampler *llama_stage(const Numbers &s) {
    switch (sieve_stage_type(s[0])) {
    case SIEVE_TEMPERATURE:
        return llama_sampler_init_temp(float(s[1]));
    case SIEVE_TOP_K:
        return llama_sampler_init_top_k(int(s[1]));
    case SIEVE_TOP_P:
        return llama_sampler_init_top_p(float(s[1]), 1);
    case SIEVE_MIN_P:
        return llama_sampler_init_min_p(float(s[1]), 1);
    case SIEVE_TYPICAL:
        return llama_sampler_init_typical(float(s[1]), 1);
    case SIEVE_TOP_N_SIGMA:
        return llama_sampler_init_top_n_sigma(float(s[1]));
    case SIEVE_PENALTIES:
        return llama_sampler_init_penalties(int(s[4]), float(s[1]), float(s[2]), float(s[3]));
    case SIEVE_DRY:
        return llama_sampler_init_dry_testing(MAX_HISTORY, float(s[1]), float(s[2]), int(s[3]),
                                              int(s[4]), {{198}}); // it wants a breaker: a newline
    default:
        std::abort();
    }
}

llama_sampler *llama_chain() {
    if (stages[0] == Numbers{SIEVE_TEMPERATURE, 0}) return llama_sampler_init_greedy();
    if (stages[0][0] == SIEVE_MIROSTAT) {
        return llama_sampler_init_mirostat_v2(1, float(stages[0][1]), float(stages[0][2]));
    }
    llama_sampler_chain_params params = llama_sampler_chain_default_params();
    params.no_perf = true;
    llama_sampler *chain = llama_sampler_chain_init(params);
    for (const Numbers &stage : stages) llama_sampler_chain_add(chain, llama_stage(stage));
    llama_sampler_chain_add(chain, llama_sampler_init_dist(1));
    return chain;
}

llama_token_data_array llama_candidates(const Row &logits, bool masked) {
    static std::vector<llama_token_data> tokens(logits.size());
    for (size_t i = 0; i < logits.size(); i++) tokens[i] = {llama_token(i), logits[i], 0};
    for (size_t i = 0; masked && i < logits.size(); i++) {
        if (!(mask[i / 32] >> i % 32 & 1)) tokens[i].logit = -INFINITY;
    }
    return {tokens.data(), tokens.size(), -1, false};
}

// The draw's sampler is the one that takes a softmax of all the candidates.
void llama_logprobs(const Row &logits) {
    static llama_sampler *const softmax = llama_sampler_init_dist(1);
    static llama_sampler *const top = llama_sampler_init_top_k(int(logprobs));
    llama_token_data_array candidates = llama_candidates(logits, false);
    llama_sampler_apply(softmax, &candidates);
    llama_sampler_apply(top, &candidates);
}

// What llama_sampler_sample does for each token, reusing the candidates' memory as it does.
void time_llama() {
    static llama_sampler *const chain = llama_chain();
    llama_sampler_reset(chain);
    time_rows(
        [] {
            if (!history.empty()) llama_sampler_reset(chain);
            for (const uint32_t token : history) llama_sampler_accept(chain, llama_token(token));
        },
        [](const Row &logits) {
            llama_token_data_array candidates = llama_candidates(logits, !mask.empty());
            llama_sampler_apply(chain, &candidates);
            llama_sampler_accept(chain, candidates.data[candidates.selected].id);
            if (logprobs > 0) llama_logprobs(logits);
        });
}
#endif

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    std::ifstream file(argv[1], std::ios::binary);
    Row row(std::strtoul(argv[2], nullptr, 10));
    const auto bytes = std::streamsize(row.size() * sizeof(float));
    while (file.read(reinterpret_cast<char *>(row.data()), bytes)) rows.push_back(row);

    size_t count = 0;
    for (std::string word; std::cin >> word >> count;) {
        Numbers numbers(count);
        for (double &number : numbers) std::cin >> number;
        if (word == "stage") stages.push_back(numbers);
        if (word == "history") history.assign(numbers.begin(), numbers.end());
        if (word == "mask") mask.assign(numbers.begin(), numbers.end());
        if (word == "logprobs") logprobs = uint32_t(numbers[0]);
        if (word == "sieve") time_sieve();
#ifdef WITH_LLAMA
        if (word == "llama") time_llama();
#endif
    }
}
