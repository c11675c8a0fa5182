import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { STAGES } from 'logit-sieve';
import { ROOT } from '../support/browser.js';
import { PAGES, linksOf, readPage } from '../support/snippets.js';

const anchorsOf = (page) =>
  [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the docs leads somewhere', () => {
  for (const page of PAGES) {
    for (const { link, target, anchor } of linksOf(page)) {
      assert.ok(
        existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor)),
        `${page}: ${link}`,
      );
    }
  }
});

test('methods.md gives every stage with its defaults', () => {
  const page = readPage('docs/methods.md');
  for (const [type, { params }] of Object.entries(STAGES)) {
    const shown = Object.entries(params)
      .filter(([key]) => key !== 'minKeep')
      .map(([key, info]) => ('default' in info ? `${key}=${JSON.stringify(info.default)}` : key));
    const signature = `${type} {${shown.join(', ').replaceAll('"', "'")}}`;
    assert.ok(page.includes(signature), signature);
  }
});
