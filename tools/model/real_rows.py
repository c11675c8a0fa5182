"""Records rows of logits for the benchmark.

Usage: python real_rows.py masked|replies FOLDER TEXTS_JSON ROWS_FILE > steps.json
Writes float32 rows, and prints the tokens of each text and the place in them of each row.
"""

import json
import sys

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

MASK_EVERY = 3
LONGEST_REPLY = 256


def masked(folder, tokenizer, paragraphs):
    """Every third token of each paragraph, guessed from those before it and a full stop. With the
    rest of the paragraph in view, the rows would be more confident than a writer's are."""
    model = AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32)
    for paragraph in paragraphs:
        ids = tokenizer.encode(paragraph)
        rows = {}
        for place in range(1, len(ids) - 1, MASK_EVERY):
            hidden = [*ids[:place], tokenizer.mask_token_id, *ids[-2:]]
            states = model.base_model(torch.tensor([hidden])).last_hidden_state
            rows[place - 1] = model.lm_head(states[0, place])
        yield ids[1:-1], rows


def replies(folder, tokenizer, messages):
    """Every step of a reply to each message, drawn with min-p 0.05."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    chats = tokenizer.apply_chat_template(
        [[{"role": "user", "content": message}] for message in messages],
        add_generation_prompt=True,
        tokenize=False,
    )
    prompts = tokenizer(chats, padding=True, padding_side="left", return_tensors="pt")
    output = model.generate(
        **prompts,
        do_sample=True,
        min_p=0.05,
        top_k=0,
        max_new_tokens=LONGEST_REPLY,
        output_logits=True,
        return_dict_in_generate=True,
    )
    for index, ids in enumerate(output.sequences[:, prompts.input_ids.shape[1] :].tolist()):
        length = (
            ids.index(tokenizer.eos_token_id) + 1 if tokenizer.eos_token_id in ids else len(ids)
        )
        yield ids[:length], {place: output.logits[place][index] for place in range(length)}


def main(kind, folder, texts, rows_path):
    torch.set_num_threads(1)
    torch.manual_seed(1)
    record = {"masked": masked, "replies": replies}[kind]
    steps = []
    with torch.no_grad(), open(rows_path, "wb") as rows_file:
        for tokens, rows in record(
            folder, AutoTokenizer.from_pretrained(folder), json.loads(texts)
        ):
            steps.append({"tokens": tokens, "places": list(rows)})
            for row in rows.values():
                rows_file.write(row.numpy().astype("<f4").tobytes())
    json.dump(steps, sys.stdout)


main(*sys.argv[1:])
