import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  parseFile as positionsInFile,
  parseText as positionsIn,
  rescalingOf,
} from '../../web/demo/input/logits.js';
import { npy } from './fuzz-cases.js';

const parseText = (text) => positionsIn(text)[0];
const parseFile = (name, bytes) => positionsInFile(name, bytes)[0];

const ROW = [2.5, -1, 0.125, -Infinity];
const valuesOf = ({ row }) => [...row.logits];

test('a row is read as people and programs write it', () => {
  for (const text of [
    '2.5,-1,0.125,-inf',
    '2.5, -1, .125, -Infinity,',
    '+2.5 −1 1.25e-1 -∞',
    '2.5;-1;0.125;-INF',
    '```csv\nlogit,\n2.5,\n-1,\n0.125,\n-inf,\n```',
    '{"note": "-Infinity", "logits": [2.5, -1, 0.125, -Infinity]}',
    '\uFEFF2.5\r\n-1\r\n\r\n0.125\r\n-inf\r\n',
    '2.5\r-1\r0.125\r-inf',
    'logit\n"2.5"\n"-1"\n"0.125"\n"-inf"',
    '# saved by savetxt [4]\n2.5\n-1\n0.125\n-inf',
    '2.5, -1,\n0.125, -inf',
    '[2.5,-1, 0.125,-Infinity]',
    '[[[2.5, -1, 0.125, -1e999]]]',
    '[ 2.5   -1.\n  0.125  -inf]',
    'logits = [2.5, -1, 0.125, -inf]',
    'const row = [2.5, -1, 0.125, -Infinity];',
    'logits: tensor([2.5, -1, 0.125, -inf])',
    '>>> out.logits[0, -1]\ntensor([2.5, -1, 0.125, -inf])\n>>>',
    '>>> row = torch.tensor([2.5, -1, 0.125, -inf])',
    'In [3]: row\nOut[3]: array([2.5, -1, 0.125, -inf])',
    'x = np.array([2.5, -1, 0.125, -inf])',
    '[np.float32(2.5), np.float32(-1.0), np.float64(0.125), np.float32(-inf)]',
    "[tensor(2.5), tensor(-1., device='cuda:0'), tensor(0.125, grad_fn=<Select>), tensor(-inf)]",
    '0,2.5,\n1,-1,\n2,0.125,\n3,-inf,',
    '0,2.5,\n1,-1,\n2,0.125,\n3,-inf',
    '0\t2.5\n1\t-1\n2\t0.125\n3\t-inf\n',
    ',logit\n0,2.5\n1,-1\n2,0.125\n3,-inf',
    'array([ 2.5, -1.,  0.125, -inf], dtype=float32)',
    'tensor([[ 2.5000, -1.0000,\n  0.1250, -inf]], grad_fn=<SliceBackward0>)',
  ]) {
    assert.deepEqual(valuesOf(parseText(text)), ROW, text);
    assert.deepEqual(valuesOf(parseFile('row.csv', Buffer.from(text))), ROW, text);
  }
});

test('an object can name its tokens', () => {
  const { row } = parseText('{"tokens": ["<img>", "-Infinity"], "logits": [3, 1]}');
  assert.deepEqual(row, { logits: Float32Array.of(3, 1), tokens: ['<img>', '-Infinity'] });
});

const NAMED = { logits: Float32Array.of(-0.5, -1.25, -3), tokens: [' the', ',', '7'] };
const candidates = NAMED.tokens.map((token, i) => ({
  token,
  logprob: NAMED.logits[i],
  bytes: [9],
}));
const position = { ...candidates[0], top_logprobs: candidates };
const choice = { index: 0, message: { content: ' the' }, logprobs: { content: [position] } };

test('named tokens are read from tables, dicts, pairs and any part of a response', () => {
  const response = { id: 'x', choices: [choice], usage: { prompt_tokens: 5, total_tokens: 6 } };
  const legacy = { tokens: [' the'], top_logprobs: [{ ' the': -0.5, ',': -1.25, ' 7': -3 }] };
  const printed =
    "TopLogprob(token=' the', bytes=[9], logprob=-0.5), TopLogprob(token=',', bytes=None, logprob=-1.25), TopLogprob(token='7', bytes=[], logprob=-3)";
  for (const text of [
    'token,logit\n the,-0.5\n",",-1.25\n7,-3',
    ' the,-0.5\r\n",",-1.25\r\n7,-3\r\n',
    ' the\t-0.5\n,\t-1.25\n7\t-3',
    '\uFEFFsep=;\nMy export;;\n;;\nToken;Log prob;\n" the";-0,5;\n,;-1,25;\n7;-3;\n;;',
    'rank,logprob,id,token\n1,-0.5,260," the"\n2,-1.25,28,","\n3,-3,39,7',
    'token,score,logit\n the,9,-0.5\n",",8,-1.25\n7,7,-3',
    'Token String,Logit\n the,-0.5\n",",-1.25\n7,-3',
    'Token,Candidate,Token String,Logit\n260,x, the,-0.5\n28,y,",",-1.25\n39,z,7,-3',
    'rank; token; logit\n1;  the; -0.5\n2; ,; -1.25\n3; 7; -3',
    'Candidate,Logit\n the,-0.5\n",",-1.25\n7,-3',
    'token,logit\n the,-0.5\n",",-1.25\n7,-3\nTotal,-4.75',
    'token,logit\n the,-0.5\n",",-1.25\n7,-3\n,-4.75',
    "[(' the', -0.5), (',', np.float32(-1.25)), ('7', -3)]",
    '[[" the", -0.5], [",", -1.25], ["7", -3]]',
    ...[response, response.choices, choice, choice.logprobs, [position], position, candidates].map(
      (part) => JSON.stringify(part, null, 2),
    ),
    `"top_logprobs": ${JSON.stringify(candidates)},`,
    JSON.stringify(candidates).slice(1, -1),
    `data: ${JSON.stringify({ choices: [choice] })}\n\ndata: {"choices": []}\n\ndata: [DONE]`,
    `[${printed}]`,
    `ChoiceLogprobs(content=[ChatCompletionTokenLogprob(token=' the', logprob=-0.5, top_logprobs=[${printed}])], refusal=None)`,
  ]) {
    assert.deepEqual(
      positionsIn(text).map(({ row }) => row),
      [NAMED],
      text,
    );
  }
  const spaced = { ...NAMED, tokens: [' the', ',', ' 7'] };
  for (const text of [
    '{" the": -0.5, ",": -1.25, " 7": -3}',
    "top = {' the': -0.5, ',': tensor(-1.25), ' 7': -3,}  # the top three",
    JSON.stringify({ choices: [{ logprobs: legacy }] }),
  ]) {
    assert.deepEqual(parseText(text).row, spaced, text);
  }
  assert.deepEqual(parseText("{'\\U0001f600(': 1, 'None': 2}").row.tokens, ['😀(', 'None']);
});

test('each position is a row of its own, named by the token that was written', () => {
  const second = { token: 'b', logprob: -2, top_logprobs: [{ token: 'a', logprob: 0 }] };
  const last = { logits: Float32Array.of(0), tokens: ['a'] };
  const legacy = { tokens: [' the', 'b'], top_logprobs: [candidates, { a: 0 }] };
  for (const reply of [{ content: [position, second] }, legacy]) {
    assert.deepEqual(
      positionsIn(JSON.stringify(reply)).map(({ row, written }) => [row, written]),
      [
        [NAMED, ' the'],
        [last, 'b'],
      ],
    );
  }
  for (const text of [
    'position,token,logit\n0, the,-0.5\n0,",",-1.25\n1,a,0\n0,7,-3',
    'rank,token,logit\n1, the,-0.5\n2,",",-1.25\n3,7,-3\n1,a,0',
    JSON.stringify([
      ...candidates.map((x) => ({ ...x, step: 0 })),
      { token: 'a', logprob: 0, step: 1 },
    ]),
  ]) {
    assert.deepEqual(
      positionsIn(text).map(({ row }) => row),
      [NAMED, last],
      text,
    );
  }
});

test('“Total” is a token unless it sums up the others', () => {
  assert.deepEqual(parseText('token,logit\na,1\nb,2\nTotal,0.5').row.tokens, ['a', 'b', 'Total']);
  assert.match(parseText('token,logit\na,1\nb,2\nTotal,3').note, /left out/);
  assert.match(parseText('token,logit\na,1\nb,2\n,3').note, /left out/);
  assert.deepEqual(parseText('token,logit\na,9.1\nb,9\n,9').row.tokens, ['a', 'b', '']);
  assert.deepEqual(parseText('token,logit\na,2\nb,0\n,2').row.tokens, ['a', 'b', '']);
});

test('probabilities are taken as such under their heading, and are offered as such elsewhere', () => {
  const logged = { logits: Float32Array.of(0.5, 0.125).map(Math.log), tokens: ['a', 'b'] };
  for (const text of [
    'token,prob\na,0.5\nb,0.125',
    'Token;Probability\na;50%\nb;12,5%',
    '[{"token": "a", "prob": 0.5}, {"token": "b", "prob": 0.125}]',
  ]) {
    assert.deepEqual(parseText(text).row, logged, text);
  }
  assert.deepEqual(parseText('{"a": 0.5, "b": 0.125}').ifProbabilities, logged);
  for (const text of ['0.7 0.2 -0.1', '0.7 0.9']) assert.ok(!parseText(text).ifProbabilities);
});

test('a partial list of log-probabilities is said to be rescaled', () => {
  // e^-0.5 + e^-1.25 + e^-3 = 0.6065 + 0.2865 + 0.0498
  assert.match(rescalingOf(NAMED), /add up to 94\.3%.*rescaled/);
  const whole = Float32Array.of(0.5, 0.25, 0.25).map(Math.log);
  assert.equal(rescalingOf({ ...NAMED, logits: whole }), '');
  assert.equal(rescalingOf({ ...NAMED, logits: Float32Array.of(1, -5, -9) }), '');
});

test('text that is ambiguous or wrong gets a message that names the cause', () => {
  for (const [text, message] of [
    [' \n', /no numbers/],
    ['[]', /no numbers/],
    ['1,5 2,5', /Line 1: the comma in “1,5”/],
    ['3\n2,5', /Line 2: the comma in “2,5”/],
    ['1,5;2,5', /the comma in “1,5”/],
    ['[1,5 2,5]', /the comma in “1,5”/],
    ['1,234.5, 7', /the comma in “1,234.5,”/],
    ['0 1.5\n1 2.5', /2 lines, and line 1 has 2 numbers/],
    ['1,,2', /separator with no number/],
    ['[1,\n,\n2]', /Line 2 has a separator with no number/],
    ['1\n\ntwo', /Line 3: “two” is not a number/],
    ['1\n#DIV/0!\n2', /Line 2: “#DIV\/0!” is not a number/],
    ['0x10', /“0x10” is not a number/],
    ['[1, null]', /“null” is not a number/],
    ['tensor([1., 2., ..., 3.])', /shortened/],
    ['[1, 2', /cut short/],
    ['[[1, 2], [3, 4]]', /several lists/],
    ['[1, [2]]', /several lists/],
    ['[[1], 2]', /“2” stands outside/],
    ['[1] 2', /“2” stands outside/],
    ['1 nan', /Number 2 is NaN/],
    ['1 inf', /Number 2 is Infinity/],
    ['1e39', /Number 1 is 1e\+39/],
    ['-inf -1e30', /Every token is masked/],
    ['{"a": "b"}', /a list named "logits"/],
    ['{"choices": [{"logprobs": null}], "usage": {"total_tokens": 9}}', /logprobs: true/],
    ['[{"token": "a", "logprob": -1, "top_logprobs": []}]', /top_logprobs: 20/],
    ['{" a": -1, " b": null}', /Item 2/],
    ['5,2,\n7,1,', /could be a table/],
    ['token,prob\na,62\nb,11', /Probabilities must be from 0 to 1/],
    ['token,logit,logits\na,1,2', /Columns 2 and 3 could both/],
    ['token,logit\na,1\ntoken,logit\nb,2', /Line 3 starts a second table/],
    ['token,logit\na,1\nb,', /Line 3 has no logit/],
    ['token,logit\na,1\n,,2', /Line 3 has 3 cells, not 2/],
    ['token,logit\na,1,5', /Line 2 has 3 cells/],
    ['token\tlogit\na\t1\n"\t2', /Line 3 has a stray quote/],
    ['token;logit\na;1,234', /“1,234” is not a number/],
    ['{"logits": [1, "2"]}', /Item 2/],
    ['{"logits": [1, 2], "tokens": ["a"]}', /2 strings/],
    ['{"logits": [1', /not valid JSON/],
  ]) {
    assert.throws(() => parseText(text), { name: 'InputError', message }, text);
  }
});

test('numbers that may not be logits are read, with a doubt', () => {
  assert.match(parseText('464 20186 318').note, /token ids/);
  assert.match(parseText('a,1\nb,2\na,3').note, /“a” comes twice/);
  assert.equal(parseText('0.7 0.2 -0.1').note, '');
});

test('raw and .npy files are read', () => {
  for (const [name, bytes] of [
    ['row.F32', Buffer.from(Float32Array.from(ROW).buffer)],
    ['row.npy', npy('<f4', '(4,)', Float32Array.from(ROW))],
    ['row.bin', npy('<f8', '(1, 1, 4)', Float64Array.from(ROW))],
    ['row', npy('<f2', '(4, 1)', Uint16Array.of(0x4100, 0xbc00, 0x3000, 0xfc00))],
  ]) {
    assert.deepEqual(valuesOf(parseFile(name, bytes)), ROW, name);
  }
  assert.deepEqual(
    valuesOf(parseFile('a.npy', npy('<i8', '(2,)', BigInt64Array.of(3n, -1n)))),
    [3, -1],
  );
});

test('a file that is ambiguous or wrong gets a message that names the cause', () => {
  const floats = Float32Array.from(ROW);
  for (const [name, bytes, message] of [
    ['a.npy', npy('<f4', '(2, 2)', floats), /shape is \(2, 2\)/],
    ['a.npy', npy('>f4', '(4,)', floats), /dtype is “>f4”/],
    ['a.npy', npy('<c8', '(2,)', floats), /dtype is “<c8”/],
    ['a.npy', npy('<f4', '(5,)', floats), /cut short/],
    ['a.npy', npy('<f4', '(4,)', floats).subarray(0, -1), /cut short/],
    ['a.npy', Buffer.from('1 2'), /does not begin/],
    ['a.f32', Buffer.alloc(6), /6 bytes/],
    ['a.f32', Buffer.alloc(0), /no numbers/],
    ['a.f32', Buffer.alloc(4 * 2 ** 21 + 4), /at most 2097152/],
    ['a.bin', Buffer.from('1.5 2.5\n'), /holds text/],
    ['a.dat', Buffer.from(floats.buffer), /name it \.f32/],
    ['a.txt', Buffer.from('\uFEFF1 2', 'utf16le'), /not UTF-8/],
  ]) {
    assert.throws(() => parseFile(name, bytes), { name: 'InputError', message }, String(message));
  }
});
