// The stages that read text or count the reply, and the user's own.
import { bytesOf, decode, occurrences } from './decode.js';
import { range, sum } from './math.js';

const replyIn = ({ heard, replyLength }) => heard.slice(Math.max(heard.length - replyLength, 0));

export function banPhrases(list, { phrases, exempt = [], ignoreCase = true, ...stage }, context) {
  const { vocabulary } = context;
  const rules = { ...stage, ignoreCase };
  const countIn = (ids, next) =>
    sum(phrases.map((phrase) => occurrences(decode(vocabulary, ids), phrase, rules, next)));
  const whole = replyIn(context);
  const reply = whole.slice(whole.findLastIndex(vocabulary.isControl) + 1);
  // A whole word at the very end of the reply may yet go on.
  const before = countIn(reply, 'a');
  const isBanned = (id) => {
    if (!vocabulary.isControl(id)) {
      return vocabulary.bytes(id).length > 0 && countIn([...reply, id]) > before;
    }
    const text = decode(vocabulary, [id]);
    return phrases.some((one) => one.length === text.length && occurrences(text, one, rules) > 0);
  };
  list.ban(list.ids().filter((id) => !exempt.includes(id) && isBanned(id)));
}

export function minTokens(list, { count, endTokens }, { replyLength, vocabulary }) {
  if (replyLength < count) list.ban(endTokens ?? vocabulary.endTokens);
}

/** Whether the thinking is open after these bytes, and where the last marker ended. */
function thinkingAfter(bytes, start, end) {
  let [isOpen, from] = [false, 0];
  for (;;) {
    const marker = isOpen ? end : start;
    const found = bytes.indexOf(marker, from);
    if (found < 0) return { isOpen, from };
    [isOpen, from] = [!isOpen, found + Buffer.byteLength(marker)];
  }
}

const endsInsideCharacter = (bytes) =>
  /([\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})$/.test(bytes.toString('latin1'));

const startsWith = (bytes, start) => bytes.subarray(0, start.length).equals(start);

/** For markers that are plain text. tests/text/thinking.test.js has the rules for tags. */
export function forcedToken(stage, context) {
  const { tokens, start, end, closing = '' } = stage;
  const { heard, vocabulary } = context;
  const forced = Buffer.from(closing + end);
  let [spent, written] = [0, 0];
  for (let i = heard.length - replyIn(context).length; ; i++) {
    const before = bytesOf(vocabulary, heard.slice(0, i));
    const { isOpen, from } = thinkingAfter(before, start, end);
    const isDue = isOpen && spent >= tokens && (written > 0 || !endsInsideCharacter(before));
    if (i === heard.length) {
      if (!isDue) return;
      break;
    }
    const own = bytesOf(vocabulary, [heard[i]]);
    const passesMarker = thinkingAfter(Buffer.concat([before, own]), start, end).from !== from;
    const obeys = isDue && !passesMarker && startsWith(forced.subarray(written), own);
    written = obeys ? written + own.length : 0;
    if (isOpen) spent++;
  }
  const lengthOf = (id) => vocabulary.bytes(id).length;
  const [token] = range(vocabulary.size)
    .filter((id) => lengthOf(id) > 0 && startsWith(forced.subarray(written), vocabulary.bytes(id)))
    .sort((a, b) => lengthOf(b) - lengthOf(a) || b - a);
  return token;
}

export function thinkingBudget(list, stage, context) {
  const token = forcedToken(stage, context);
  if (list.ids().includes(token)) list.keepRanks([list.ids().indexOf(token)]);
}

export function custom(list, { apply }, { history, replyLength }) {
  const { tokens, temperature } = list;
  const shown = tokens.map(({ logit }) => (list.infinite ? Infinity : logit / temperature));
  const logits = Float64Array.from(shown);
  list.mayRunAgain = false;
  list.doubtIf(Math.abs(Math.log10(temperature)) > 99, 'the temperature is past its limit');
  list.doubtIf(list.closeOrder, 'the function sees an order that rounding decides');
  apply({ ids: Uint32Array.from(list.ids()), logits, history, replyLength });

  list.infinite = logits.includes(Infinity);
  const edited = tokens.map((token, rank) => {
    if (list.infinite) return { id: token.id, logit: 0, noise: 0, path: 0 };
    if (logits[rank] === shown[rank]) return token;
    const logit = logits[rank] * temperature;
    const noise = token.noise + (temperature === 1 ? 0 : 1e-14 * Math.abs(logit));
    return { id: token.id, logit, noise, path: `custom ${logits[rank]}` };
  });
  list.replace(
    edited.filter((_, rank) => logits[rank] >= (list.infinite ? Infinity : -Number.MAX_VALUE)),
  );
}
