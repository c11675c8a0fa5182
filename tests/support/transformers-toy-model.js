// A model that is a function, for the real generate loop.
import { Reference } from '../reference/index.js';

export const VOCAB = 64;
export const LENGTH = 12;
export const PROMPT = [5, 9, 14];
export const CHAIN = [
  { type: 'penalties', presence: 2 },
  { type: 'topP', p: 0.95 },
];
export const NO_REPEATS = [
  { type: 'noRepeatNgram', n: 1 },
  { type: 'temperature', value: 0 },
];

/** The logits after a token: quarters from -4 to 4, which f16 holds exactly. */
export const rowAfter = (token) =>
  Float32Array.from({ length: VOCAB }, (_, id) => (((id * 7 + token * 11) % 33) - 16) / 4);
export const descending = () => Float32Array.from({ length: VOCAB }, (_, id) => -id);

function halfBits(value) {
  if (value === 0) return 0;
  const exponent = Math.floor(Math.log2(Math.abs(value)));
  const fraction = Math.abs(value) / 2 ** exponent - 1;
  return (value < 0 ? 0x8000 : 0) | ((exponent + 15) << 10) | (fraction * 1024);
}

export function expected({ chain = CHAIN, seed, prompt = PROMPT }) {
  const reference = new Reference({ chain, seed });
  reference.accept(prompt, { prompt: true });
  let token = prompt.at(-1);
  return Array.from({ length: LENGTH }, () => (token = reference.sample(rowAfter(token))));
}

export function toyModel({ LlamaForCausalLM, Tensor }, settings = {}) {
  const { next = rowAfter, half = false, generation_config = {} } = settings;
  const config = { model_type: 'llama' };
  const model = new LlamaForCausalLM(config, { model: { inputNames: [] } }, { generation_config });
  model.forward = async ({ input_ids }) => {
    const values = input_ids.tolist().flatMap((ids) => [...next(Number(ids.at(-1)))]);
    const dims = [input_ids.dims[0], 1, VOCAB];
    const logits = half
      ? new Tensor('float16', Uint16Array.from(values, halfBits), dims)
      : new Tensor('float32', Float32Array.from(values), dims);
    const cache = new Tensor('float32', new Float32Array(), [dims[0], 1, 0, 1]);
    return { logits, 'present.0.key': cache };
  };
  return model;
}

/** Returns `generate(options, prompts)`, which gives each row's reply. */
export function repliesOf({ Tensor, ones_like }, model) {
  return async (options, prompts = [PROMPT]) => {
    const { length } = prompts[0];
    const ids = BigInt64Array.from(prompts.flat(), BigInt);
    const input_ids = new Tensor('int64', ids, [prompts.length, length]);
    const attention_mask = ones_like(input_ids);
    const inputs = { input_ids, attention_mask, max_new_tokens: LENGTH };
    const output = await model.generate({ ...inputs, ...options });
    return output.tolist().map((row) => row.slice(length).map(Number));
  };
}

/** Token 0 is the end, and the others are letters, digits and the bytes of "é". */
export const TOKENS = [
  '<end>',
  ...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ012345678',
  Uint8Array.of(0xc3),
  Uint8Array.of(0xa9),
];

/** A grammar's bitmask. */
export function maskOf(ids) {
  const mask = new Uint32Array(VOCAB / 32);
  for (const id of ids) mask[id >> 5] |= 1 << id;
  return mask;
}
