// Inputs that defeat a simple implementation of a stage. The `search` suite looks for more.
import { recordedRows } from '../recorded/index.js';
import { ensureModel, modelEmbeddings } from '../tools/model/index.js';
import { realSteps } from '../tools/model/real-rows.js';
import { MIN_P, temperature } from './cases.js';
import { sieveContender, timeSteps } from './measure.js';
import { hardSteps, loop, nearMisses } from './rows.js';

/** @import { Case } from './cases.js' */
/** @import { Contender, Library } from './measure.js' */
/** @import { Step } from './rows.js' */
/** @typedef {{ name: string, steps: Step[], start: (library: Library) => Promise<Contender> }} Cliff */

const LONGEST_HISTORY = 2 ** 20;

/** The input embeddings of the model that wrote the rows in recorded/. */
export const realEmbeddings = async () => modelEmbeddings(await ensureModel({ dtypes: ['fp32'] }));

/**
 * @param {Library} library
 * @param {Step[]} steps
 */
async function forksInTurn(library, steps) {
  const vocabSize = steps[0].logits.length;
  const settings = { vocabSize, chain: [MIN_P], maxHistory: LONGEST_HISTORY, seed: 1 };
  const parent = await library.createSampler(settings);
  parent.accept(loop(LONGEST_HISTORY, 1000));
  const forks = [parent.fork(), parent.fork()];
  let turn = 0;
  const prepare = (/** @type {Step} */ { logits }) => forks[++turn % 2].logits.set(logits);
  return () => timeSteps(steps, prepare, () => forks[turn % 2].sample());
}

/** @returns {Promise<Cliff[]>} */
export async function loadCliffs() {
  const embeddings = await realEmbeddings();
  const small = recordedRows();
  const large = (await realSteps('masked')).filter((_, i) => i % 8 === 0);
  const flat = hardSteps('flat', large[0].logits.length);

  /** @type {(name: string, steps: Step[], chain: Case['chain'], history?: number[]) => Cliff} */
  const cliff = (name, steps, chain, history) => ({
    name,
    steps,
    start: (library) =>
      sieveContender(library, { name, chain, history: history && (() => history) }, steps, {
        settings: steps === small || steps === flatSmall ? { embeddings } : {},
      }),
  });
  /** @type {(breakers: number[][]) => Case['chain']} */
  const dry = (breakers) => [{ type: 'dry', multiplier: 0.8, breakers }, MIN_P];
  const looping = loop(8192, 4);
  const flatSmall = hardSteps('flat', small[0].logits.length).slice(0, 1);
  const exact = /** @type {const} */ ({ type: 'topWExact', pool: 16 });

  return [
    {
      name: 'min-p, two forks in turn with 2²⁰ tokens each',
      steps: large,
      start: (library) => forksInTurn(library, large),
    },
    cliff('DRY in a loop, 4,000 breakers of 2', large, dry(nearMisses(4000, 2, 4)), looping),
    cliff('DRY in a loop, 100 breakers of 1,000', large, dry(nearMisses(100, 1000, 4)), looping),
    cliff('Mirostat, keeping nearly all', large, [{ type: 'mirostat', tau: 20 }]),
    cliff('top-p 0.9, a flat row', flat, [{ type: 'topP', p: 0.9 }]),
    cliff('Top-W, beta 1.5', small, [{ type: 'topW', beta: 1.5 }]),
    cliff('Top-W, warmP 0.9', small, [{ type: 'topW', warmP: 0.9 }]),
    cliff('Top-W, lambda 0', small, [{ type: 'topW', lambda: 0 }]),
    cliff('Top-W, pool 4,096, a flat row', flatSmall, [{ type: 'topW', pool: 4096, warmP: 0.5 }]),
    cliff('exact Top-W', small, [exact]),
    cliff('exact Top-W, geometry 3', small, [{ ...exact, geometry: 3 }]),
    cliff('exact Top-W, after temperature 0.2', small, [
      temperature(0.2),
      { ...exact, geometry: 3 },
    ]),
  ];
}
