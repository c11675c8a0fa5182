import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './browser.js';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...['docs', 'studies'].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${folder}/${name}`),
  ),
];

export const readPage = (page) => readFileSync(join(ROOT, page), 'utf8');

/** A page's links within the repository. `target` is a path from its root. */
export const linksOf = (page) =>
  [...readPage(page).matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)].map(
    ([link, file, anchor]) => ({ link, anchor, target: file ? join(dirname(page), file) : page }),
  );

/** The code blocks of one language in the README and the docs, each with a `place` to name it by. */
export const snippets = (language) =>
  PAGES.flatMap((page) =>
    [...readPage(page).matchAll(/^```(\w+)\n(.*?)^```/gms)]
      .filter((match) => match[1] === language)
      .map((match) => ({
        place: `${page}:${match.input.slice(0, match.index).split('\n').length}`,
        code: match[2],
      })),
  );
