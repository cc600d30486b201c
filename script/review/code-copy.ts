// Reviewers search and read with the host's own tools, so the pinned code is laid out for them as masked files.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { INSTRUCTION_FILE, REVIEW_LIMITS } from '../../constants/review.ts';
import { filterReason } from '../change/filters.ts';
import type { Snapshot } from '../change/snapshot.ts';
import type { Run } from '../workflow/run.ts';
import { codeOf } from './context.ts';

/** Returns the folder that holds `head/`, `base/` for the changed files, and `with/NAME/` for other repositories. */
export async function copyCode(run: Run): Promise<string> {
  const [folder, draft] = [run.path('code'), run.path('code-draft')];
  if (existsSync(folder)) return folder;
  const { change, source } = await codeOf(run);
  const changed = new Set(change.files.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const copy = async (name: string, snapshot: Snapshot, read: (path: string) => string | undefined): Promise<void> => {
    const paths = [...(await snapshot.sizes())]
      .filter(([path, size]) => size <= REVIEW_LIMITS[changed.has(path) ? 'fileBytes' : 'copiedFileBytes'])
      .map(([path]) => path)
      .filter((path) => changed.has(path) || (snapshot !== change.base && !filterReason(path, change.settings)));
    await snapshot.prefetch(paths);
    for (const path of paths) {
      const target = join(draft, name, path.replace(INSTRUCTION_FILE, '$&.txt'));
      const text = target.startsWith(join(draft, name) + sep) ? read(path) : undefined;
      if (text === undefined) continue;
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text);
    }
  };
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  // The store ignores itself in git, which would also hide the copy from the host's search.
  writeFileSync(join(draft, '.ignore'), '!*\n');
  for (const side of ['head', 'base'] as const) await copy(side, change[side], (path) => source(side, path));
  for (const [repo, other] of change.others)
    await copy(`with/${basename(repo)}`, other, (path) => source('head', path, repo));
  renameSync(draft, folder);
  return folder;
}

export function removeCodeCopy(run: Run): void {
  rmSync(run.path('code'), { recursive: true, force: true });
}
