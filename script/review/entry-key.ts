import { oncePer } from '../base/collections.ts';
import type { EntryPoint } from '../base/results.ts';
import { digest } from '../workflow/state-file.ts';

/** Names an entry point across runs, so it holds no line. */
export const entryKey = oncePer(({ kind, repo, file, handler, labels }: EntryPoint): string =>
  digest([kind, repo, file, handler, labels]).slice(0, 12),
);
