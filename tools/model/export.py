"""Writes a Llama-architecture model as ONNX, with the interface of the hub's own exports.

Usage: python export.py FOLDER OUTPUT {fp32,q8,int8}

The graph is written out, not traced, so it does not depend on the internals of transformers.
`npm run test:model` checks it against PyTorch.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from safetensors.torch import load_file

# Old enough for the ONNX Runtime inside Transformers.js 3.
HEADER = '<ir_version: 8, opset_import: ["" : 17]>'

# The rotary angles, and a mask that hides padding and later positions.
PROLOGUE = """
    h0 = Gather(model_embed_tokens, input_ids)
    position_column = Unsqueeze(position_ids, axes_1_3)
    position = Cast<to = 1>(position_column)
    angle = Mul(position, frequencies)
    cos = Cos(angle)
    sin = Sin(angle)
    new_shape = Shape(input_ids)
    new_length = Gather(new_shape, one)
    total_shape = Shape(attention_mask)
    total_length = Gather(total_shape, one)
    past_length = Sub(total_length, new_length)
    key_index = Range(zero, total_length, one)
    query_index = Range(past_length, total_length, one)
    query_column = Unsqueeze(query_index, axes_1)
    causal = LessOrEqual(key_index, query_column)
    padding = Unsqueeze(attention_mask, axes_1_2)
    attended = Cast<to = 9>(padding)
    visible = And(causal, attended)
    mask = Where(visible, open, closed)
"""


def rms_norm(out, x, weight):
    return f"""
    {out}_square = Mul({x}, {x})
    {out}_mean = ReduceMean<axes = [-1]>({out}_square)
    {out}_floored = Add({out}_mean, epsilon)
    {out}_rms = Sqrt({out}_floored)
    {out}_unit = Div({x}, {out}_rms)
    {out} = Mul({out}_unit, {weight})
    """


def float_linear(out, x, weight):
    return f"""
    {out}_weight = Transpose({weight})
    {out} = MatMul({x}, {out}_weight)
    """


def integer_linear(out, x, weight):
    """What ONNX Runtime's quantize_dynamic makes of a MatMul: all of a pass shares one scale."""
    return f"""
    {out}_input, {out}_input_scale, {out}_zero = DynamicQuantizeLinear({x})
    {out}_weight = Transpose({weight}_int8)
    {out}_sums = MatMulInteger({out}_input, {out}_weight, {out}_zero, int8_zero)
    {out}_floats = Cast<to = 1>({out}_sums)
    {out}_scale = Mul({out}_input_scale, {weight}_scale)
    {out} = Mul({out}_floats, {out}_scale)
    """


def heads(out, x, weight, linear):
    return f"""
    {linear(f"{out}_flat", x, weight)}
    {out}_split = Reshape({out}_flat, split_heads)
    {out} = Transpose<perm = [0, 2, 1, 3]>({out}_split)
    """


def rotate(out, x):
    return f"""
    {out}_low, {out}_high = Split<axis = -1>({x})
    {out}_negated = Neg({out}_high)
    {out}_turned = Concat<axis = -1>({out}_negated, {out}_low)
    {out}_cos = Mul({x}, cos)
    {out}_sin = Mul({out}_turned, sin)
    {out} = Add({out}_cos, {out}_sin)
    """


def layer(n, linear):
    """Takes h{n} to h{n + 1}. Query heads that share a key head are stacked as extra rows."""
    w = f"model_layers_{n}"
    return f"""
    {rms_norm(f"x{n}", f"h{n}", f"{w}_input_layernorm")}
    {heads(f"q{n}", f"x{n}", f"{w}_self_attn_q_proj", linear)}
    {heads(f"k{n}", f"x{n}", f"{w}_self_attn_k_proj", linear)}
    {heads(f"v{n}", f"x{n}", f"{w}_self_attn_v_proj", linear)}
    {rotate(f"query{n}", f"q{n}")}
    {rotate(f"key{n}", f"k{n}")}
    "present.{n}.key" = Concat<axis = 2>("past_key_values.{n}.key", key{n})
    "present.{n}.value" = Concat<axis = 2>("past_key_values.{n}.value", v{n})
    scaled{n} = Mul(query{n}, score_scale)
    stacked{n} = Reshape(scaled{n}, stack_heads)
    keys{n} = Transpose<perm = [0, 1, 3, 2]>("present.{n}.key")
    scores{n} = MatMul(stacked{n}, keys{n})
    masked{n} = Add(scores{n}, stacked_mask)
    attention{n} = Softmax<axis = -1>(masked{n})
    mixed{n} = MatMul(attention{n}, "present.{n}.value")
    unstacked{n} = Reshape(mixed{n}, unstack_heads)
    by_position{n} = Transpose<perm = [0, 2, 1, 3]>(unstacked{n})
    joined{n} = Reshape(by_position{n}, join_heads)
    {linear(f"attended{n}", f"joined{n}", f"{w}_self_attn_o_proj")}
    middle{n} = Add(h{n}, attended{n})
    {rms_norm(f"y{n}", f"middle{n}", f"{w}_post_attention_layernorm")}
    {linear(f"gate{n}", f"y{n}", f"{w}_mlp_gate_proj")}
    {linear(f"up{n}", f"y{n}", f"{w}_mlp_up_proj")}
    sigmoid{n} = Sigmoid(gate{n})
    silu{n} = Mul(gate{n}, sigmoid{n})
    gated{n} = Mul(silu{n}, up{n})
    {linear(f"down{n}", f"gated{n}", f"{w}_mlp_down_proj")}
    h{n + 1} = Add(middle{n}, down{n})
    """


def graph_text(config, head_dim, prelude, linear):
    layers = config["num_hidden_layers"]

    def cache(name, length):
        shape = f"batch_size, {config['num_key_value_heads']}, {length}, {head_dim}"
        parts = [f"{n}.{part}" for n in range(layers) for part in ("key", "value")]
        return ", ".join(f'float[{shape}] "{name}.{part}"' for part in parts)

    head = "model_embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
    return f"""{HEADER}
    decoder (
        int64[batch_size, sequence_length] input_ids,
        int64[batch_size, total_sequence_length] attention_mask,
        int64[batch_size, sequence_length] position_ids,
        {cache("past_key_values", "past_sequence_length")}
    ) => (
        float[batch_size, sequence_length, {config["vocab_size"]}] logits,
        {cache("present", "total_sequence_length")}
    ) {{
        {prelude}
        {PROLOGUE}
        stacked_mask = Tile(mask, mask_repeats)
        {"".join(layer(n, linear) for n in range(layers))}
        {rms_norm("final", f"h{layers}", "model_norm")}
        {linear("logits", "final", head)}
    }}"""


def constants(config, head_dim):
    query_heads, key_heads = config["num_attention_heads"], config["num_key_value_heads"]
    theta = rope(config).get("rope_theta") or config.get("rope_theta", 10000)
    frequencies = theta ** (-np.arange(0, head_dim, 2) / head_dim)
    integers = {
        "zero": 0,
        "one": 1,
        "axes_1": [1],
        "axes_1_2": [1, 2],
        "axes_1_3": [1, 3],
        "mask_repeats": [1, 1, query_heads // key_heads, 1],
        "split_heads": [0, 0, -1, head_dim],
        "stack_heads": [0, key_heads, -1, head_dim],
        "unstack_heads": [0, query_heads, -1, head_dim],
        "join_heads": [0, 0, -1],
    }
    floats = {
        "open": 0,
        "closed": -1e30,
        "epsilon": config["rms_norm_eps"],
        "score_scale": head_dim**-0.5,
        "frequencies": np.tile(frequencies, 2),
    }
    return {name: np.array(value, np.int64) for name, value in integers.items()} | {
        name: np.array(value, np.float32) for name, value in floats.items()
    }


def rope(config):
    return config.get("rope_parameters") or config.get("rope_scaling") or {}


def check_supported(config):
    plain_rope = rope(config).get("rope_type", rope(config).get("type", "default")) == "default"
    biased = config.get("attention_bias") or config.get("mlp_bias")
    silu = config.get("hidden_act") == "silu"
    if config.get("model_type") != "llama" or biased or not (plain_rope and silu):
        sys.exit(
            f"Cannot export this {config.get('model_type')} model: only the Llama architecture"
            " with SiLU, no biases and no rotary scaling. Choose one that has onnx/model.onnx."
        )


def export(folder, output, dtype):
    config = json.loads((folder / "config.json").read_text(encoding="utf-8-sig"))
    check_supported(config)
    config.setdefault("num_key_value_heads", config["num_attention_heads"])
    head_dim = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    arrays = constants(config, head_dim)
    prelude = ""
    for key, tensor in load_file(folder / "model.safetensors").items():
        name = key.removesuffix(".weight").replace(".", "_")
        weight = tensor.float().numpy()
        if dtype == "fp32" or weight.ndim != 2:
            arrays[name] = weight
            continue
        # q8 has a scale for each row, and int8 one for the matrix.
        largest = (
            np.abs(weight).max(axis=1, keepdims=True) if dtype == "q8" else np.abs(weight).max()
        )
        scale = np.asarray(np.maximum(largest / 127, 1e-30), np.float32)
        arrays[f"{name}_int8"] = np.rint(weight / scale).astype(np.int8)
        arrays[f"{name}_scale"] = scale
        if dtype == "q8" or name == "model_embed_tokens":
            # The runtime expands these as it loads the graph.
            prelude += f"{name}_whole = Cast<to = 1>({name}_int8)\n"
            prelude += f"{name} = Mul({name}_whole, {name}_scale)\n"
    if dtype == "int8":
        arrays["int8_zero"] = np.array(0, np.int8)
    linear = integer_linear if dtype == "int8" else float_linear
    if sum(array.nbytes for array in arrays.values()) > onnx.checker.MAXIMUM_PROTOBUF:
        sys.exit("Cannot export a model of more than 2 GB. Choose one that has onnx/model.onnx.")
    model = onnx.parser.parse_model(graph_text(config, head_dim, prelude, linear))
    model.graph.initializer.extend(onnx.numpy_helper.from_array(a, n) for n, a in arrays.items())
    onnx.save(model, output, format="protobuf")
    onnx.checker.check_model(output)


if __name__ == "__main__":
    export(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
