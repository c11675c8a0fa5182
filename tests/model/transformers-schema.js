// A JSON schema for the real model's replies.
import assert from 'node:assert/strict';
import { END_OF_TURN, byteLevelTokens } from '../support/byte-level.js';
import { xgrammar } from '../support/xgrammar.js';

const COLOURS = ['red', 'green', 'blue'];

export const SCHEMA = {
  type: 'object',
  properties: { colour: { enum: COLOURS } },
  required: ['colour'],
  additionalProperties: false,
};

export const assertColour = (text) => assert.ok(COLOURS.includes(JSON.parse(text).colour), text);

export async function colourMatcher() {
  const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = xgrammar;
  const tokens = byteLevelTokens();
  const info = await TokenizerInfo.createTokenizerInfo(tokens, 'byte_level', false, tokens.length, [
    END_OF_TURN,
  ]);
  const compiler = await GrammarCompiler.createGrammarCompiler(info);
  const anyWhitespace = false;
  return GrammarMatcher.createGrammarMatcher(
    await compiler.compileJSONSchema(JSON.stringify(SCHEMA), anyWhitespace),
  );
}
