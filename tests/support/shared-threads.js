// Both ends of a shared sampler, for any thread of Node or a browser.
import { connect, createSharedSampler } from '../../web/shared/index.js';
import { createSampler } from '../../web/index.js';

export const OPTIONS = {
  vocabSize: 5003,
  seed: 7,
  chain: [
    { type: 'penalties', repeat: 1.3 },
    { type: 'topP', p: 0.9 },
  ],
};

/** A made-up model. Every logit depends on the last token, so a stale or torn row shows. */
export function writeRow(row, last) {
  for (let i = 0; i < row.length; i++) row[i] = (((i + 1) * (last + 17)) % 1009) / 100;
  return row;
}

/** The tokens of an ordinary sampler on one thread. */
export async function expectedTokens(steps) {
  const sampler = await createSampler(OPTIONS);
  const row = new Float32Array(OPTIONS.vocabSize);
  let last = 0;
  return Array.from({ length: steps }, () => (last = sampler.sample(writeRow(row, last))));
}

/** Collects tokens until the connection ends, and the error that ended it. */
async function collect(nextToken) {
  const tokens = [];
  try {
    for (let token; (token = await nextToken(tokens)) !== null;) tokens.push(token);
    return { tokens };
  } catch ({ code, message }) {
    return { tokens, error: `${code}: ${message}` };
  }
}

export function runModel({ handle, method, steps = Infinity, failAt, nanAt }) {
  const connection = connect(handle);
  return collect((tokens) => {
    if (tokens.length === steps) connection.close();
    return connection[method]((row) => {
      if (tokens.length === failAt) throw new Error('device lost');
      writeRow(row, tokens.at(-1) ?? 0);
      if (tokens.length === nanAt) row[3] = NaN;
    });
  });
}

export async function runSampler({ method, steps = Infinity }, send) {
  const sampler = await createSharedSampler(OPTIONS);
  send(sampler.handle);
  return collect((tokens) => {
    if (tokens.length === steps) sampler.close();
    return sampler[method]();
  });
}

/** What a worker does with a job. A sampler posts its handle first. */
export const work = async (job, post) =>
  post(await (job.handle ? runModel : runSampler)(job, post));
