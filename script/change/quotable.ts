import { remember } from '../base/collections.ts';
import { isSecretFile, maskCredentials } from '../base/masking.ts';
import type { Side } from '../base/results.ts';
import type { Change } from './change.ts';
import { isBinary } from './slices.ts';

/** A file's text with credentials masked; undefined for a secret, binary or absent file. */
export type QuotableSource = (side: Side, path: string, repo?: string) => string | undefined;

/** The only way in which analysed code gets into a prompt, a state file or a report. */
export function quotableSource(change: Change): QuotableSource {
  const texts = new Map<string, string | undefined>();
  const renamedSecrets = change.files.filter(({ path, oldPath }) => oldPath && [path, oldPath].some(isSecretFile));
  const secretPaths = new Set(renamedSecrets.flatMap(({ path, oldPath }) => [path, oldPath]));
  return (side, path, repo) =>
    remember(texts, JSON.stringify([side, path, repo]), () => {
      if (isSecretFile(path) || secretPaths.has(path)) return undefined;
      const snapshot = repo === undefined ? change[side] : change.others.get(repo);
      const bytes = snapshot?.bytes(path);
      return bytes && !isBinary(bytes) ? maskCredentials(snapshot?.text(path) ?? '', path) : undefined;
    });
}
