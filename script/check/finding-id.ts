import { createHash } from 'node:crypto';

const ID_LENGTH = 10;

/** Made of no line number and no layout, so it holds while lines move and lapses when the code changes. */
export function findingId(rule: string, file: string, code: string): string {
  const parts = JSON.stringify([rule, file, code.replace(/\s+/g, '')]);
  return createHash('sha256').update(parts).digest('hex').slice(0, ID_LENGTH);
}
