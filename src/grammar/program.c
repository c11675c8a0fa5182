#include "program.h"
#include <string.h>

enum { HEADER_WORDS = 3, MAX_PROGRAM_WORDS = 1 << 26, MAX_SHORTEST_BYTES = 1 << 20 };

static bool is_list(size_t count, const uint32_t *words, uint32_t list) {
    return list < count && words[list] < count - list;
}

static bool is_sound(const grammar_program *program, size_t count, const program_node *node) {
    if (node->next >= program->node_count) return false;
    switch (node->kind) {
    case SIEVE_NODE_END:
    case SIEVE_NODE_TICK:
        return true;
    case SIEVE_NODE_CHAR:
        return node->argument <= LAST_CODE;
    case SIEVE_NODE_SET:
        return is_list(count, program->words, node->argument);
    case SIEVE_NODE_FORK:
        return node->argument < program->node_count;
    default:
        return node->kind <= SIEVE_NODE_IF_ANY_LEFT && node->argument < program->rule_count;
    }
}

bool sieve_open_program(grammar_program *program, const uint32_t *words, size_t count) {
    if (count < HEADER_WORDS || count > MAX_PROGRAM_WORDS) return false;
    const uint32_t node_count = words[1], rule_count = words[2];
    if (words[0] != SIEVE_PROGRAM_VERSION || node_count > SIEVE_MAX_NODES) return false;
    if (rule_count == 0 || rule_count > SIEVE_MAX_NODES) return false;
    if (count < HEADER_WORDS + 3 * (node_count + rule_count)) return false;
    const program_node *nodes = (const program_node *)(words + HEADER_WORDS);
    const program_rule *rules = (const program_rule *)(nodes + node_count);
    *program = (grammar_program){words, nodes, rules, node_count, rule_count, NULL, false};
    for (uint32_t i = 0; i < node_count; i++) {
        if (!is_sound(program, count, nodes + i)) return false;
        program->has_distinct |= nodes[i].kind == SIEVE_NODE_DISTINCT;
    }
    for (uint32_t i = 0; i < rule_count; i++) {
        if (rules[i].start >= node_count || !is_list(count, words, rules[i].texts)) return false;
    }
    return true;
}

code_run sieve_run_at(const grammar_program *program, const program_node *node, uint32_t code) {
    uint32_t first = node->argument, last = first;
    if (node->kind == SIEVE_NODE_SET) {
        /* Whatever order the ranges are in, this ends at one that reaches `code`, or at none. */
        const uint32_t *ranges = program->words + node->argument + 1;
        const uint32_t count = ranges[-1] / 2;
        uint32_t low = 0, high = count;
        while (low < high) {
            const uint32_t middle = (low + high) / 2;
            if (ranges[2 * middle + 1] < code) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low == count) return (code_run){0, LAST_CODE, false};
        first = least(ranges[2 * low], NO_CODE);
        last = least(ranges[2 * low + 1], LAST_CODE);
    }
    if (code > last) return (code_run){0, LAST_CODE, false};
    return code < first ? (code_run){0, first - 1, false} : (code_run){first, last, true};
}

uint32_t sieve_next_readable(const grammar_program *program, const sieve_token_index *index,
                             const program_node *node, uint32_t code) {
    while (code <= LAST_CODE) {
        const code_run run = sieve_run_at(program, node, code);
        if (!run.is_read) {
            code = run.last + 1;
            continue;
        }
        if (is_surrogate(code)) code = LAST_SURROGATE + 1;
        if (!index->is_sparse) code = sieve_next_spellable(index, code);
        if (code <= run.last) return code;
    }
    return NO_CODE;
}

static uint8_t plain_reading(const grammar_program *program, const program_node *node) {
    bool reads_all = true, reads_some = false;
    for (uint32_t i = 0; i < PLAIN_RANGE_WORDS && (reads_all || !reads_some); i += 2) {
        const code_run run = sieve_run_at(program, node, sieve_plain_ranges[i]);
        const bool is_uniform = run.last >= sieve_plain_ranges[i + 1];
        reads_all &= run.is_read && is_uniform;
        reads_some |= run.is_read || !is_uniform;
    }
    return reads_all ? READS_ALL_PLAIN : reads_some ? READS_SOME_PLAIN : 0;
}

/* The node other than `next` that this one's facts depend on, if there is one. */
static uint32_t other_node(const grammar_program *program, const program_node *node) {
    if (node->kind == SIEVE_NODE_FORK) return node->argument;
    return node->kind >= SIEVE_NODE_CALL ? program->rules[node->argument].start : node->next;
}

/* Each of the two returns whether it found a better value. */
static bool improve_ticks(const grammar_program *program, const program_node *node,
                          node_facts *facts) {
    const uint32_t other = program->facts[other_node(program, node)].ticks;
    uint32_t ticks = program->facts[node->next].ticks + (node->kind == SIEVE_NODE_TICK);
    if (node->kind == SIEVE_NODE_END) ticks = 0;
    if (node->kind == SIEVE_NODE_FORK) ticks = least(ticks, other);
    if (reads_char(node) && !facts->char_bytes) return false;
    if (node->kind >= SIEVE_NODE_CALL) {
        if (other == NEVER || other > program->rules[node->argument].max_ticks) return false;
    }
    if (ticks >= facts->ticks) return false;
    facts->ticks = ticks;
    return true;
}

/* Takes the way that reads `bytes` and then goes on as `rest`, if it is no worse than the node's.
 */
static bool take_way(node_facts *facts, uint32_t bytes, node_facts rest) {
    bytes += rest.bytes;
    if (rest.bytes == NEVER || bytes > least(facts->bytes, MAX_SHORTEST_BYTES)) return false;
    if (bytes == facts->bytes) {
        if (rest.distinct_texts <= facts->distinct_texts &&
            rest.may_be_blocked <= facts->may_be_blocked)
            return false;
        rest.distinct_texts = most(rest.distinct_texts, facts->distinct_texts);
        rest.may_be_blocked |= facts->may_be_blocked;
    }
    facts->bytes = bytes;
    facts->distinct_texts = least(rest.distinct_texts, bytes);
    facts->may_be_blocked = rest.may_be_blocked;
    return true;
}

static bool improve_bytes(const grammar_program *program, const program_node *node,
                          node_facts *facts) {
    node_facts next = program->facts[node->next];
    const node_facts other = program->facts[other_node(program, node)];
    if (facts->ticks == NEVER) return false;
    switch (node->kind) {
    case SIEVE_NODE_END:
        return take_way(facts, 0, (node_facts){0});
    case SIEVE_NODE_FORK: {
        const bool by_next = next.ticks == facts->ticks && take_way(facts, 0, next);
        return (other.ticks == facts->ticks && take_way(facts, 0, other)) || by_next;
    }
    case SIEVE_NODE_CALL:
        next.may_be_blocked |= other.may_be_blocked || other.distinct_texts > 1;
        return take_way(facts, other.bytes, next);
    case SIEVE_NODE_DISTINCT:
        next.may_be_blocked |= program->words[program->rules[node->argument].texts] > 0;
        next.distinct_texts++;
        return take_way(facts, other.bytes, next);
    default:
        return take_way(facts, facts->char_bytes, next);
    }
}

/* Improves nodes until none changes, working back from the rules' ends. */
static void settle(const grammar_program *program, uint32_t *scratch,
                   bool (*improve)(const grammar_program *, const program_node *, node_facts *)) {
    const uint32_t count = program->node_count, none = UINT32_MAX, unqueued = none - 1;
    /* Node n has the edges 2n and 2n + 1. Those that lead to one node are a linked list. */
    uint32_t *first_edge = scratch, *next_edge = scratch + count, *queue = scratch + 3 * count;
    uint32_t head = none, *tail = &head;
    memset(first_edge, 0xff, count * sizeof *first_edge);
    for (uint32_t n = 0; n < count; n++) {
        const program_node *node = program->nodes + n;
        queue[n] = unqueued;
        if (node->kind == SIEVE_NODE_END) {
            improve(program, node, program->facts + n);
            *tail = n;
            tail = queue + n;
            continue;
        }
        const uint32_t targets[2] = {node->next, other_node(program, node)};
        for (uint32_t i = 0; i < 1u + (targets[0] != targets[1]); i++) {
            next_edge[2 * n + i] = first_edge[targets[i]];
            first_edge[targets[i]] = 2 * n + i;
        }
    }
    *tail = none;
    while (head != none) {
        const uint32_t changed = head;
        head = queue[changed];
        queue[changed] = unqueued;
        if (head == none) tail = &head;
        for (uint32_t edge = first_edge[changed]; edge != none; edge = next_edge[edge]) {
            const uint32_t n = edge / 2;
            if (!improve(program, program->nodes + n, program->facts + n)) continue;
            if (queue[n] != unqueued) continue;
            *tail = n;
            tail = queue + n;
            *tail = none;
        }
    }
}

void sieve_study_program(grammar_program *program, const sieve_token_index *index,
                         uint32_t *scratch) {
    for (uint32_t n = 0; n < program->node_count; n++) {
        const program_node *node = program->nodes + n;
        node_facts *facts = program->facts + n;
        *facts = (node_facts){.ticks = NEVER, .bytes = NEVER};
        if (!reads_char(node)) continue;
        const uint32_t code = sieve_next_readable(program, index, node, 0);
        facts->char_bytes = (uint8_t)(code == NO_CODE ? 0 : utf8_length(code));
        facts->reads = plain_reading(program, node);
    }
    settle(program, scratch, improve_ticks);
    settle(program, scratch, improve_bytes);
}
