// The string formats of JSON Schema, as patterns. Each allows the forms in ordinary use and leaves
// out the rare ones, such as leap seconds and quoted mailboxes, on which validators disagree.

const HEX = '[\\dA-Fa-f]';
const ALPHANUMERIC = '[A-Za-z\\d]';

const LEAP_YEAR = '(\\d\\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)';
const MONTH_AND_DAY =
  '((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';
const DATE = `(\\d{4}-${MONTH_AND_DAY}|${LEAP_YEAR}-02-29)`;
const CLOCK = '([01]\\d|2[0-3]):[0-5]\\d';
const TIME = `${CLOCK}:[0-5]\\d(\\.\\d{1,9})?(Z|[+-]${CLOCK})`;
const HOURS = 'T(\\d+H(\\d+M(\\d+S)?)?|\\d+M(\\d+S)?|\\d+S)';
const DURATION = `P((\\d+Y(\\d+M(\\d+D)?)?|\\d+M(\\d+D)?|\\d+D)(${HOURS})?|${HOURS}|\\d+W)`;

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = `(${OCTET}\\.){3}${OCTET}`;
const GROUP = `${HEX}{1,4}`;
const groups = (/** @type {number} */ most) =>
  most ? `(${GROUP}(:${GROUP}){0,${most - 1}})?` : '';
const IPV6 = [
  `(${GROUP}:){7}${GROUP}`,
  `::(ffff:)?${IPV4}`,
  ...Array.from({ length: 8 }, (_, before) => `${groups(before)}::${groups(7 - before)}`),
].join('|');

// A label with two hyphens in a row may be Punycode, which has rules that no pattern can hold.
const LABEL = `${ALPHANUMERIC}+(-${ALPHANUMERIC}+)*`;
const HOSTNAME = `${LABEL}(\\.${LABEL})*`;
const ATOM = "[\\w!#$%&'*+/=?^`{|}~-]+";
const EMAIL = `${ATOM}(\\.${ATOM})*@(${LABEL}\\.)+${LABEL}`;

const uriCharacter = (/** @type {string} */ more) => `([\\w.~!$&'()*+,;=${more}-]|%${HEX}{2})`;
const PATH = `(/${uriCharacter(':@/')}*)?`;
const AUTHORITY = `//(${uriCharacter(':')}*@)?${uriCharacter('')}*(:\\d*)?`;
const QUERY = `(\\?${uriCharacter(':@/?')}*)?(#${uriCharacter(':@/?')}*)?`;
const URI = `[A-Za-z][A-Za-z\\d+.-]*:(${AUTHORITY}|/?${uriCharacter(':@')}+)${PATH}${QUERY}`;
const URI_REFERENCE = `${URI}|((${AUTHORITY}|/${uriCharacter(':@')}+|${uriCharacter('@')}+)${PATH}|/)?${QUERY}`;
const VARIABLE = '\\w+(\\*|:[1-9]\\d{0,3})?';
const URI_TEMPLATE = `([\\w!#$&()*+,./:;=?@[\\]~-]|%${HEX}{2}|\\{[+#./;?&]?${VARIABLE}(,${VARIABLE})*\\})*`;
const POINTER = '(/([^~]|~[01])*)?';

// Regular expressions nest, which no pattern can follow: groups here are one deep.
const REGEX_ATOM =
  '[\\w ,:;@#%&=<>!\'"/~.-]|\\\\[dDwWsS.*+?()[\\]{}|^$/\\\\]|\\[\\^?(a-z|A-Z|0-9|[\\w .]|\\\\[dws])+-?\\]';
const repeated = (/** @type {string} */ atom) => `((${atom})([*+?]|\\{\\d,?\\})?|[|^$])*`;
const REGEX = repeated(`${REGEX_ATOM}|\\(${repeated(REGEX_ATOM)}\\)`);

/**
 * @typedef {object} Format
 * @property {string} pattern every string that matches it whole has the format
 * @property {string} [sign] every string with the format has a match of this. It tells what surely
 *   lacks the format, for `not` and `oneOf`
 * @property {number} [maxLength]
 * @property {import('./strings.js').Pattern[]} [read] the two patterns, once they have been read
 */

const email = { pattern: EMAIL, sign: '@' };
// The limit for one label stands for the whole name, which spares a count for each label.
const hostname = { pattern: HOSTNAME, sign: '^[^:/@ ]+$', maxLength: 63 };
const uri = { pattern: URI, sign: '^[A-Za-z][A-Za-z\\d+.-]*:' };

/** @type {Map<unknown, Format>} */
export const FORMATS = new Map(
  Object.entries({
    date: { pattern: DATE, sign: '^\\d{4}-\\d\\d-\\d\\d$' },
    time: { pattern: TIME, sign: '^\\d\\d:' },
    'date-time': { pattern: `${DATE}T${TIME}`, sign: '^\\d{4}-\\d\\d-\\d\\d.' },
    duration: { pattern: DURATION, sign: '^[Pp]' },
    email,
    'idn-email': email,
    hostname,
    'idn-hostname': hostname,
    ipv4: { pattern: IPV4, sign: '^\\d+(\\.\\d+){3}$' },
    ipv6: { pattern: IPV6, sign: '^[\\dA-Fa-f]*:[\\dA-Fa-f:.]+$' },
    uri,
    iri: uri,
    'uri-reference': { pattern: URI_REFERENCE },
    'iri-reference': { pattern: URI_REFERENCE },
    'uri-template': { pattern: URI_TEMPLATE },
    uuid: { pattern: `${HEX}{8}(-${HEX}{4}){3}-${HEX}{12}`, sign: `${HEX}{8}-` },
    'json-pointer': { pattern: POINTER, sign: '^(/|$)' },
    'relative-json-pointer': { pattern: `(0|[1-9]\\d*)(#|${POINTER})`, sign: '^\\d' },
    regex: { pattern: REGEX },
  }),
);
