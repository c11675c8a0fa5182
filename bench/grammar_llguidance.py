"""llguidance's part of bench/grammar.js, which sends a job as JSON and reads the answer."""

import ctypes
import json
import sys
from time import perf_counter

from llguidance import LLMatcher, LLTokenizer


def time_reply(tokenizer, schema, tokens, mask):
    """Milliseconds to the first mask and then for each later one, or None if it is refused."""
    address, size = ctypes.addressof(mask), ctypes.sizeof(mask)
    start = perf_counter()
    matcher = LLMatcher(tokenizer, LLMatcher.grammar_from_json_schema(schema), log_level=0)
    matcher.unsafe_compute_mask_ptr(address, size)
    times = [perf_counter() - start]
    for token in tokens:
        start = perf_counter()
        is_allowed = matcher.consume_token(token)
        matcher.unsafe_compute_mask_ptr(address, size)
        times.append(perf_counter() - start)
        if not is_allowed or matcher.is_error():
            return None
    return [1000 * time for time in times]


def main():
    job = json.load(sys.stdin)
    start = perf_counter()
    tokenizer = LLTokenizer(json.dumps(job["tokenizer"]), eos_token=job["endToken"])
    set_up = 1000 * (perf_counter() - start)
    mask = (ctypes.c_uint32 * ((tokenizer.vocab_size + 31) // 32))()
    tokens = [tokenizer.tokenize_str(case["text"]) for case in job["cases"]]
    schemas = [json.dumps(case["schema"]) for case in job["cases"]]
    rounds = [
        [time_reply(tokenizer, *reply, mask) for reply in zip(schemas, tokens, strict=True)]
        for _ in range(job["rounds"])
    ]
    json.dump({"setUp": set_up, "tokens": tokens, "rounds": rounds}, sys.stdout)


main()
