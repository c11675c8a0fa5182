"""Writes a decoder of one layer with random weights, laid out as onnxruntime-genai's builder does.

Usage: python genai_graph.py OUTPUT {float32,float16}

Its attention is GroupQueryAttention, which takes each row's length from the sum of the mask, and
its cache has the symbol kv_cache_dim for the size of a head.
"""

import sys

import numpy as np
import onnx

VOCAB, HEADS, HEAD_SIZE, CONTEXT = 12, 2, 32, 512
WIDTH = HEADS * HEAD_SIZE

output, dtype = sys.argv[1:]
real = {"float32": "float", "float16": "float16"}[dtype]


def cache(name, length):
    shape = f"{real}[batch_size, {HEADS}, {length}, kv_cache_dim]"
    return f'{shape} "{name}.0.key", {shape} "{name}.0.value"'


model = onnx.parser.parse_model(f"""
<ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>
decoder (
    int64[batch_size, sequence_length] input_ids,
    int64[batch_size, total_sequence_length] attention_mask,
    {cache("past_key_values", "past_sequence_length")}
) => (
    {real}[batch_size, sequence_length, {VOCAB}] logits,
    {cache("present", "total_sequence_length")}
) {{
    lengths = ReduceSum<keepdims = 0>(attention_mask, axes)
    last_wide = Sub(lengths, one)
    last = Cast<to = 6>(last_wide)
    shape = Shape(attention_mask)
    total_wide = Gather(shape, one)
    total = Cast<to = 6>(total_wide)
    q = Gather(queries, input_ids)
    k = Gather(keys, input_ids)
    v = Gather(values, input_ids)
    mixed, "present.0.key", "present.0.value" = com.microsoft.GroupQueryAttention
        <num_heads = {HEADS}, kv_num_heads = {HEADS}, do_rotary = 1>
        (q, k, v, "past_key_values.0.key", "past_key_values.0.value", last, total, cos, sin)
    logits = MatMul(mixed, head)
}}""")

random = np.random.default_rng(1)
angles = np.outer(np.arange(CONTEXT), 100.0 ** (-np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE))
floats = {name: random.normal(size=(VOCAB, WIDTH)) for name in ("queries", "keys", "values")}
floats |= {"head": random.normal(size=(WIDTH, VOCAB)), "cos": np.cos(angles), "sin": np.sin(angles)}
arrays = {name: array.astype(dtype) for name, array in floats.items()}
arrays |= {"one": np.array(1, np.int64), "axes": np.array([1], np.int64)}
model.graph.initializer.extend(onnx.numpy_helper.from_array(a, n) for n, a in arrays.items())
onnx.save(model, output)
