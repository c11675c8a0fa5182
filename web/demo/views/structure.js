// A schema, and the model filling it in.
import { DOWNLOAD_NOTE } from '../data/model.js';
import { modelLexicon, modelVocabulary } from '../data/scenes.js';
import { forgetTree, hasEnded, replyTo } from '../generate/replies.js';
import { replyTree } from '../generate/reply-tree.js';
import { sampleOf } from '../generate/samples.js';
import { SCHEMAS, schemaText, structureOf } from '../generate/showcases.js';
import { tokenRun } from '../generate/token-run.js';
import { writerBar } from '../generate/writer-bar.js';
import { replyName } from '../state/names.js';
import { numberControl, textControl } from '../ui/controls.js';
import {
  alertLine,
  button,
  div,
  h,
  messageOf,
  meter,
  note,
  setText,
  table,
  tableRow,
} from '../ui/dom.js';
import { costOf, percent } from '../ui/format.js';
import { presetRow } from '../ui/presets.js';

/** @import { Recipe, Run } from '../generate/replies.js' */

const TITLES = ['With the schema', 'With no schema', 'With a short limit'];

const ruledOut = () => h('span', { class: 'problem' }, 'ruled\u00a0out');

/** @param {Run} run */
function verdictOf({ tokens, passes, finish }) {
  if (!finish) return '';
  const cost = costOf(tokens.length, passes);
  try {
    JSON.parse(modelLexicon.text(tokens.map(({ id }) => id)));
    return `✓ Whole JSON. ${cost}`;
  } catch {
    return `✗ ${finish === 'length' ? 'Cut off by the limit' : 'Not JSON'}. ${cost}`;
  }
}

/** @type {(token: Run['tokens'][number], title: string) => HTMLElement[]} */
function choiceAt({ id: taken, forced, favourites }, title) {
  const rows = favourites.map(({ id, p, allowed }) =>
    tableRow(h('code', {}, modelLexicon.label(id)), [
      h('div', {}, percent(p), meter(p, allowed ? 'after' : 'before')),
      id === taken ? h('b', {}, forced ? 'forced' : 'taken') : allowed ? 'allowed' : ruledOut(),
    ]),
  );
  return [table(title, [title, 'The model’s chance', 'Grammar'], h('tbody', {}, ...rows))];
}

/** @type {import('./index.js').View} */
export const structureView = {
  tab: 'Structure',
  title: 'Get JSON that always fits',
  summary:
    'Pick or type a schema, and watch the model fill it in. A grammar rules out each token that would break it.',
  takeAway: () => ({ program: 'schema' }),

  create(store, writer) {
    const { shelf } = store;
    const controls = [
      textControl(store, 'schemaPrompt', 'Prompt', { rows: 2 }),
      textControl(store, 'schema', 'JSON Schema', { rows: 8, class: 'code', spellcheck: 'false' }),
      numberControl(store, 'schemaLimit', 'Short limit'),
    ];
    const problem = alertLine();
    const origin = h('p', { class: 'note origin' });
    const inspector = h('div');
    /** @type {Recipe | null} */
    let recipe = null;
    /** @type {Run[]} */
    let runs = [];

    /** A schema that cannot be held is refused here, before anything is downloaded. */
    async function fill() {
      try {
        const wanted = structureOf(store.state);
        const { schema, limit } = wanted.structure;
        const { createGrammar } = await import('logit-sieve/grammar');
        const { minTokens } = await createGrammar({ vocabulary: modelVocabulary, schema });
        if (limit < minTokens) throw new Error(`it needs a short limit of ${minTokens} or more`);
        writer.write(wanted, Infinity);
      } catch (error) {
        problem.textContent = `This schema cannot be filled in: ${messageOf(error)}.`;
      }
    }
    const start = button('Fill it in', fill, { class: 'primary' });
    const bar = writerBar(writer, start);

    /** @type {(run: number, index: number) => void} */
    function choose(run, index) {
      columns.forEach(({ text }, i) => text.mark(i === run ? index : -1));
      const title = `Its favourites for token ${index + 1}`;
      inspector.replaceChildren(...choiceAt(runs[run].tokens[index], title));
    }
    const columns = TITLES.map((title, run) => {
      const text = tokenRun(`${title}: its tokens`, (index) => choose(run, index));
      const verdict = h('p', { class: 'note tally' });
      const parts = [h('h3', {}, title), h('p', { class: 'code' }, text), verdict];
      return { text, verdict, element: h('section', { 'aria-label': title }, ...parts) };
    });
    const key = note(
      h('span', { class: 'forced' }, 'Marked'),
      ' tokens were forced. Guessing such tokens ahead saves passes, which are runs of the model. Choose any token to see what the model wanted there.',
    );
    const results = div('content', div('runs', ...columns), key, inspector);

    const tree = replyTree({
      onOpen: ({ prompt, structure }) =>
        store.replace(
          {
            schemaPrompt: prompt,
            schema: schemaText(structure?.schema),
            schemaLimit: structure?.limit,
          },
          'Took the reply’s settings.',
        ),
      onDelete(recipe) {
        writer.stopIfWriting(recipe);
        forgetTree(shelf, recipe);
        store.refresh();
        start.focus();
      },
    });
    const form = [...bar.elements, problem, ...controls, note(DOWNLOAD_NOTE)];

    return {
      element: div(
        'content',
        presetRow(store, SCHEMAS),
        div(
          'split',
          div('content', div('content card', results, origin), tree.element),
          div('content card', ...form),
        ),
      ),
      render(state) {
        for (const control of controls) control.render(state);
        try {
          recipe = structureOf(state);
          setText(problem, '');
        } catch (error) {
          recipe = null;
          setText(problem, `The schema is not JSON yet: ${messageOf(error)}.`);
        }
        const isBeingWritten = bar.render(recipe) && writer.isBusy;
        const stored = recipe && replyTo(shelf, recipe);
        const reply = stored ?? (recipe && sampleOf(recipe));
        const name = recipe ? replyName(recipe) : undefined;
        runs = reply?.runs ?? [];
        results.hidden = runs.length === 0;
        const [isNew] = columns.map(({ text, verdict }, i) => {
          setText(verdict, runs[i] ? verdictOf(runs[i]) : '');
          return text.render(`${name} ${!!stored}`, runs[i]?.tokens ?? []);
        });
        // It opens where the grammar ruled out a word, which says more than white space.
        const overruled = runs[0]?.tokens.findIndex(
          ({ favourites: [{ id, allowed }] }) => !allowed && /\w/.test(modelLexicon.text([id])),
        );
        if (isNew && runs[0]?.tokens.length) choose(0, Math.max(overruled, 0));

        const whyNot = reply?.notSpeculating;
        const isWanting = !isBeingWritten && !(reply && hasEnded(reply));
        setText(
          origin,
          (isWanting ? 'Press “Fill it in” to run the model on this prompt and schema. ' : '') +
            (reply
              ? `${stored ? 'Written here' : 'Recorded with our own export of the model'}, taking the likeliest token each time. `
              : '') +
            (whyNot ? `Nothing was guessed ahead: ${whyNot}.` : ''),
        );
        tree.render(
          shelf.list('reply:').filter((one) => one.recipe.structure),
          name,
        );
      },
    };
  },
};
