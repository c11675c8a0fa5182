"""Reads [[reply, answer], ...] as JSON, and prints Math-Verify's mark for each pair."""

import json
import sys

from math_verify import parse, verify


def mark(reply, answer):
    key = answer if "\\boxed" in answer or answer.startswith("$") and answer.endswith("$") else None
    return verify(parse(key or f"${answer}$"), parse(reply))


json.dump([mark(reply, answer) for reply, answer in json.load(sys.stdin)], sys.stdout)
