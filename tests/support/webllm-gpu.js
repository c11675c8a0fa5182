// Stands in for WebLLM's GPU runtime (tvmjs and a compiled model library): tensors are plain arrays,
// the kernels are loops, and the model is a function that returns a row.
import { uniformAt } from '../reference/philox.js';

const FLT_MAX = 3.4028234663852886e38;
const ARRAYS = { float32: Float32Array, int32: Int32Array };

const disposable = (value) => Object.assign(value, { dispose() {} });

class Tensor {
  constructor(shape, dtype, data = new ARRAYS[dtype](shape.reduce((a, b) => a * b, 1))) {
    Object.assign(this, { shape, dtype, data });
  }
  copyFrom(source) {
    this.data.set(source instanceof Tensor ? source.data : source);
    return this;
  }
  view(shape) {
    return new Tensor(shape, this.dtype, this.data);
  }
  toArray() {
    return this.data.slice();
  }
  dispose() {}
}

const tuple = (...items) => ({ get: (i) => items[i] });

/** When its uniform rounds to 1, the real kernel emits a token of probability zero. Here, this one. */
export const STRAY_TOKEN = 1000;

/** Uniforms for the kernel to draw with, before any of its own. */
export const nextUniforms = [];

/** The ids that the models have read, oldest first. */
export const tokensRead = [];

const SAMPLING_KERNELS = {
  apply_bitmask_inplace({ data }, _, mask) {
    for (let t = 0; t < data.length; t++) {
      if (!((mask.data[t >> 5] >>> (t & 31)) & 1)) data[t] = -FLT_MAX;
    }
  },
  apply_logit_bias_inplace({ data }, _, ids, biases) {
    ids.data.forEach((id, i) => (data[id] += biases.data[i]));
  },
  apply_penalty_inplace({ data }, _, __, ids, counts, penalties) {
    const [presence, frequency, repetition] = penalties.data;
    ids.data.forEach((id, i) => {
      const logit = data[id] - presence - counts.data[i] * frequency;
      data[id] = logit < 0 ? logit * repetition : logit / repetition;
    });
  },
  softmax_with_temperature({ data, shape }, temperatures, activeSize) {
    const scaled = data.map((logit, id) =>
      id < activeSize ? logit / temperatures.data[0] : -Infinity,
    );
    const top = scaled.reduce((a, b) => Math.max(a, b));
    const weights = scaled.map((logit) => Math.exp(logit - top));
    const total = weights.reduce((a, b) => a + b);
    return new Tensor(
      shape,
      'float32',
      weights.map((weight) => weight / total),
    );
  },
  argsort_probs({ data }) {
    const ids = Int32Array.from(data.keys())
      .filter((id) => data[id] > 0)
      .sort((a, b) => data[b] - data[a]);
    return tuple(
      Float32Array.from(ids, (id) => data[id]),
      ids,
    );
  },
  sample_with_top_p(probs, ids, uniform, _, topP) {
    const masses = [];
    let total = 0;
    for (const p of probs) if (total < topP.data[0]) masses.push((total += p));
    const rank = masses.findIndex((mass) => mass > uniform * total);
    return new Tensor([1], 'int32', Int32Array.of(rank < 0 ? STRAY_TOKEN : ids[rank]));
  },
};

/**
 * A seed gives it the uniforms that it gives logit-sieve, so the two can be compared token for token.
 * @param {(position: number) => Float32Array} rowAt the model's output at a position of its reply
 * @param {number} [activeSize] its config's `active_vocab_size`, which is compiled into the softmax
 */
function gpuRuntime(rowAt, activeSize = Infinity) {
  let position = 0;
  let [seed, step] = [Date.now(), 0];
  const forward = () => {
    const row = rowAt(position++);
    return tuple(new Tensor([1, 1, row.length], 'float32', row.slice()));
  };
  const functions = {
    ...SAMPLING_KERNELS,
    softmax_with_temperature: (logits, temperatures) =>
      SAMPLING_KERNELS.softmax_with_temperature(logits, temperatures, activeSize),
    _metadata: () => JSON.stringify({ params: [], prefill_chunk_size: 4096 }),
    create_tir_paged_kv_cache: () => disposable({}),
    embed({ data }) {
      tokensRead.push(...data);
      return new Tensor([data.length, 1], 'float32');
    },
    prefill() {
      position = 0;
      return forward();
    },
    decode: forward,
  };
  const device = { async sync() {} };
  const same = (value) => value;
  const nothing = () => {};
  return disposable({
    createVirtualMachine: () =>
      disposable({
        getFunction: (name) => functions[name] && disposable(functions[name]),
        getInternalModule: nothing,
      }),
    empty: (shape, dtype) => new Tensor(shape, dtype),
    uniform: () => nextUniforms.shift() ?? uniformAt(seed, step++, 0),
    setSeed: (value) => ([seed, step] = [value, 0]),
    webgpu: () => device,
    cpu: () => device,
    getGlobalFunc: () => disposable(() => {}),
    getParamsFromCacheByName: () => disposable({}),
    makeShapeTuple: same,
    attachToCurrentScope: same,
    detachFromCurrentScope: same,
    asyncLoadWebGPUPipelines: nothing,
    beginScope: nothing,
    endScope: nothing,
    fetchTensorCache: nothing,
    initWebGPU: nothing,
    registerInitProgressCallback: nothing,
  });
}

const GPU_DEVICE = {
  adapterInfo: { description: 'stand-in' },
  device: { features: new Set(['shader-f16']), limits: {}, lost: new Promise(() => {}) },
};

/**
 * Replaces the GPU and the downloads of a WebLLM that exports its `tvmjs`.
 * @param {(url: string) => { config: object, tokenizer: object, rowAt: Function }} modelAt
 */
export function standIn(tvmjs, modelAt) {
  /** A model library's bytes are its own address, which tells `instantiate` the model. */
  async function fetchWithCache(url) {
    if (url.endsWith('/tokenizer.model')) return Uint8Array.from(modelAt(url).tokenizer).buffer;
    let text = url;
    if (url.endsWith('/mlc-chat-config.json')) text = JSON.stringify(modelAt(url).config);
    if (url.endsWith('/tokenizer.json')) text = JSON.stringify(modelAt(url).tokenizer);
    return new TextEncoder().encode(text).buffer;
  }
  const parts = {
    createArtifactCache: () => ({ fetchWithCache }),
    createPolyfillWASI() {},
    detectGPUDevice: async () => GPU_DEVICE,
    async instantiate(library) {
      const { config, rowAt } = modelAt(new TextDecoder().decode(library));
      return gpuRuntime(rowAt, config.active_vocab_size);
    },
  };
  for (const [name, value] of Object.entries(parts)) Object.defineProperty(tvmjs, name, { value });
}
