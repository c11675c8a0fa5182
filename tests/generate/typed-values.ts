import { choose, complete, type Model } from 'logit-sieve/generate';
import { z } from 'zod';

type Same<A, B> = 0 extends 1 & A ? false : [A, B] extends [B, A] ? true : false;
declare function expectType<Expected>(): <Actual>(
  value: Actual,
  same: Same<Actual, Expected>,
) => void;
declare const model: Model;

const card = await complete(model, {
  prompt: 'Who?',
  min_p: 0.1,
  schema: {
    type: 'object',
    properties: {
      name: { type: 'string' },
      tags: { type: 'array', items: { enum: ['a', 'b'] } },
      age: { type: ['integer', 'null'] },
      id: { anyOf: [{ type: 'boolean' }, { const: 1 }] },
    },
    required: ['name', 'tags'],
  },
});
type Card = { name: string; tags: ('a' | 'b')[]; age?: number | null; id?: boolean | 1 };
expectType<Card>()(card.value, true);
expectType<string>()(card.replies[0].value.name, true);

const checked = await complete(model, {
  prompt: [{ role: 'user', content: 'How old?' }],
  schema: z.object({ age: z.int() }),
  n: 4,
  check: ({ value }) => expectType<number>()(value.age, true),
});
expectType<{ age: number }>()(checked.value, true);

const [{ choice }] = await choose(model, { prompt: 'Well?', choices: ['yes', 'no'] });
expectType<'yes' | 'no'>()(choice, true);

// @ts-expect-error
await complete(model, { prompt: 'Hi', tries: 'many' });
