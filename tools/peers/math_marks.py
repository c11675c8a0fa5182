"""Reads [[reply, answer], ...] as JSON, and prints Math-Verify's mark for each pair."""

import json
import sys

from math_verify import parse, verify

marks = [verify(parse(f"${answer}$"), parse(reply)) for reply, answer in json.load(sys.stdin)]
json.dump(marks, sys.stdout)
