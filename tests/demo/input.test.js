import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseFile, parseText } from '../../web/demo/input/logits.js';
import { npy } from '../support/demo-fuzz.js';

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
    ['{"a": 1}', /a list named "logits"/],
    ['{"logits": [1, "2"]}', /Item 2/],
    ['{"logits": [1, 2], "tokens": ["a"]}', /2 strings/],
    ['{"logits": [1', /not valid JSON/],
  ]) {
    assert.throws(() => parseText(text), { name: 'InputError', message }, text);
  }
});

test('numbers that may not be logits are read, with a doubt', () => {
  assert.match(parseText('0.7 0.2 0.1').doubt, /like probabilities/);
  assert.match(parseText('464 20186 318').doubt, /token ids/);
  assert.equal(parseText('0.7 0.2 -0.1').doubt, undefined);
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
