// The tags that models use for thinking and for tool calls, as [start, end]. A vocabulary's pair is
// the first that it has whole tokens for. build.sh copies the thinking tags into the C library.

export const THINKING_TAGS = [
  ['<think>', '</think>'],
  ['[THINK]', '[/THINK]'],
  ['<seed:think>', '</seed:think>'],
  ['<thought>', '</thought>'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|channel>', '<channel|>'],
];

export const TOOL_CALL_TAGS = [
  ['<tool_call>', '</tool_call>'],
  ['<|tool_call>', '<tool_call|>'],
  ['<|tool_call|>', '<|/tool_call|>'],
  ['<|tool_call_start|>', '<|tool_call_end|>'],
];

const TAG = /^(<[^\s<>]+>|\[[^\s[\]]+\])$/;

/** Gemma has added tokens for HTML, which a reply writes as text. */
const HTML =
  /^<\/?([abisu]|h\d|t[dhr]|t(able|head|body|foot)|caption|blockquote|strong|em|su[bp]|code|html|body|img|span|ul|li|div|iframe|footer)>$/;

/** @param {string} text of a token that was added to a tokenizer */
export const isTag = (text) => TAG.test(text) && !HTML.test(text);
