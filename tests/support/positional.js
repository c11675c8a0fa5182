// A stage as the arguments of sieve_chain_add, for the native programs. Lists and strings that only
// sieve_chain_add_named takes are left out.
import { STAGES } from 'logit-sieve';
import { settingsOf } from '../../web/core/build-chain.js';

/**
 * @param {import('logit-sieve').Stage} stage with every default filled in
 * @returns {{ code: number, numbers: number[] }}
 */
export function encodeStage(stage) {
  const settings = settingsOf(stage);
  const list = settings.findIndex(({ number }) => number === undefined);
  const numbers = settings
    .slice(0, list < 0 ? undefined : list)
    .map(({ number }) => Number(number));
  if (stage.type === 'logitBias' || stage.type === 'dry') {
    const bans = stage.type === 'logitBias' ? (stage.ban ?? []) : [];
    const rest = [...(settings[list].numbers ?? []), ...bans.flatMap((id) => [id, -Infinity])];
    return { code: STAGES[stage.type].code, numbers: numbers.concat(rest) };
  }
  return { code: STAGES[stage.type].code, numbers };
}
