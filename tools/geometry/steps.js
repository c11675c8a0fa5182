// Real decoding steps: the model's replies to a few messages, drawn by one fixed chain.
import { createSampler } from 'logit-sieve';
import { rowsAfter } from '../model/rows.js';

const MESSAGES = [
  'Tell me a story about a fox.',
  'Write a poem about the sea.',
  'Describe a city on another planet.',
  'Write the opening of a detective novel.',
  'What should I cook tonight?',
  'How can I sleep better?',
  'Suggest a name for a bakery and explain it.',
  'Write a short email asking for a day off.',
  'Why is the sky blue?',
  'Who was Marie Curie?',
  'How do vaccines work?',
  'What caused the French Revolution?',
  'Write a Python function that tests for a prime.',
  'Write a JavaScript function that reverses a string.',
  'Write an SQL query that counts orders by customer.',
  'Explain what a hash table is.',
  'What is 17 * 6? Show your work.',
  'A train goes 120 km in 2 hours. What is its speed?',
  'Show that the square root of 2 is irrational.',
  'Solve 3x + 5 = 20.',
];

/** @typedef {{ message: string, reply: string, logits: Float32Array }} Step */

/**
 * @param {import('../model/index.js').Model} model
 * @param {number} replyLength the most steps taken from one reply
 * @returns {Promise<Step[]>}
 */
export async function realSteps(model, replyLength) {
  const sampler = await createSampler({ chain: [{ type: 'minP', p: 0.05 }], seed: 1 });
  const steps = [];
  for (const message of MESSAGES) {
    const prompt = model.chatIds(message);
    /** @type {number[]} */
    const reply = [];
    while (reply.length < replyLength) {
      const [logits] = await rowsAfter(model, [...prompt, ...reply]);
      steps.push({ message, reply: reply.length ? model.tokenizer.decode(reply) : '', logits });
      const token = sampler.sample(logits);
      if (model.endTokens.includes(token)) break;
      reply.push(token);
    }
  }
  sampler.dispose();
  return steps;
}
