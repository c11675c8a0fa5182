"""Writes FLAN-T5 as the two ONNX files that Transformers.js loads, for the tests.

Usage: python export_t5.py FOLDER ENCODER DECODER

The model is written out, so that the trace does not depend on the internals of transformers.
"""

import json
import math
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch.nn import functional

folder, encoder_path, decoder_path = sys.argv[1:]
config = json.loads(Path(folder, "config.json").read_text())
weights = load_file(Path(folder, "model.safetensors"))
HEADS, HEAD_SIZE, LAYERS = config["num_heads"], config["d_kv"], config["num_layers"]
BUCKETS, FARTHEST = 32, 128
HIDDEN = -1e9


def linear(x, name):
    return functional.linear(x, weights[f"{name}.weight"])


def norm(x, name):
    return x * torch.rsqrt((x * x).mean(-1, keepdim=True) + 1e-6) * weights[f"{name}.weight"]


def heads(x, name):
    return linear(x, name).reshape(x.shape[0], -1, HEADS, HEAD_SIZE).transpose(1, 2)


def attend(x, keys, values, bias, name):
    mixed = (heads(x, f"{name}.q") @ keys.transpose(2, 3) + bias).softmax(-1) @ values
    return linear(mixed.transpose(1, 2).flatten(2), f"{name}.o")


def bucket(distance, count):
    exact = count // 2
    far = torch.log(distance.clamp(min=1).float() / exact) / math.log(FARTHEST / exact)
    coarse = (exact + (far * (count - exact)).long()).clamp(max=count - 1)
    return torch.where(distance < exact, distance, coarse)


def position_bias(stack, queries, keys):
    ahead = torch.arange(keys)[None] - torch.arange(keys - queries, keys)[:, None]
    table = weights[f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
    if stack == "encoder":
        buckets = bucket(ahead.abs(), BUCKETS // 2) + (ahead > 0) * (BUCKETS // 2)
        return table[buckets].permute(2, 0, 1)
    return table[bucket((-ahead).clamp(min=0), BUCKETS)].permute(2, 0, 1) + (ahead > 0) * HIDDEN


def padding_bias(mask):
    return (1 - mask.float())[:, None, None] * HIDDEN


def feed_forward(x, name):
    x, dense = norm(x, f"{name}.layer_norm"), f"{name}.DenseReluDense"
    gate = functional.gelu(linear(x, f"{dense}.wi_0"), approximate="tanh")
    return linear(gate * linear(x, f"{dense}.wi_1"), f"{dense}.wo")


class Encoder(torch.nn.Module):
    def forward(self, ids, mask):
        x = functional.embedding(ids, weights["shared.weight"])
        bias = position_bias("encoder", ids.shape[1], ids.shape[1]) + padding_bias(mask)
        for i in range(LAYERS):
            layer = f"encoder.block.{i}.layer"
            y, name = norm(x, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
            x = x + attend(y, heads(y, f"{name}.k"), heads(y, f"{name}.v"), bias, name)
            x = x + feed_forward(x, f"{layer}.1")
        return norm(x, "encoder.final_layer_norm")


class Decoder(torch.nn.Module):
    def forward(self, ids, encoded, mask, *past):
        x = functional.embedding(ids, weights["shared.weight"])
        bias = position_bias("decoder", ids.shape[1], past[0].shape[2] + ids.shape[1])
        present = []
        for i in range(LAYERS):
            layer = f"decoder.block.{i}.layer"
            y, name = norm(x, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
            keys = torch.cat([past[2 * i], heads(y, f"{name}.k")], 2)
            values = torch.cat([past[2 * i + 1], heads(y, f"{name}.v")], 2)
            present += [keys, values]
            x = x + attend(y, keys, values, bias, name)
            y, name = norm(x, f"{layer}.1.layer_norm"), f"{layer}.1.EncDecAttention"
            keys, values = heads(encoded, f"{name}.k"), heads(encoded, f"{name}.v")
            x = x + attend(y, keys, values, padding_bias(mask), name)
            x = x + feed_forward(x, f"{layer}.2")
        return linear(norm(x, "decoder.final_layer_norm"), "lm_head"), *present


def export(module, path, inputs, outputs):
    def axes(name):
        if name.startswith(("past", "present")):
            return {0: "batch_size", 2: f"{name[:4]}_sequence_length"}
        return {0: "batch_size", 1: f"{name}_length"}

    torch.onnx.export(
        module,
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: axes(name) for name in [*inputs, *outputs]},
        opset_version=17,
        dynamo=False,
    )


def ones(length):
    return torch.ones(2, length, dtype=torch.long)


torch.set_num_threads(1)
cache = [f"{i}.decoder.{part}" for i in range(LAYERS) for part in ("key", "value")]
export(
    Encoder(),
    encoder_path,
    {"input_ids": ones(3), "attention_mask": ones(3)},
    ["last_hidden_state"],
)
export(
    Decoder(),
    decoder_path,
    {
        "input_ids": ones(4),
        "encoder_hidden_states": torch.zeros(2, 3, config["d_model"]),
        "encoder_attention_mask": ones(3),
        **{f"past_key_values.{name}": torch.zeros(2, HEADS, 5, HEAD_SIZE) for name in cache},
    },
    ["logits", *(f"present.{name}" for name in cache)],
)
