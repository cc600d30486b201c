import { dirname, join, relative, resolve, sep } from 'node:path';
import { realPath } from '../../base/real-path.ts';
import type { EntryPoint } from '../../base/results.ts';
import { openChange } from '../../change/change.ts';
import { Repository } from '../../change/repository.ts';
import { nameOf } from '../../check/draft.ts';
import { judgeEntryPoints } from '../../check/intent.ts';
import { analyseChange } from '../../impact/analysis.ts';
import { entryKey } from '../../review/entry-key.ts';
import { oneLine } from '../../review/rows.ts';
import { digest, readState, writeState } from '../../workflow/state-file.ts';
import { createStore, STORE_NAME, trustedStore } from '../../workflow/store.ts';
import { cacheTreesIn } from '../cache.ts';
import type { HookEvent } from './event.ts';

const SHOWN = 5;

/** Tells the model of each protected entry point that the edited file reaches, once in a conversation. */
export async function warnOfProtected(event: HookEvent): Promise<object | undefined> {
  const file = realPath(resolve(event.cwd, event.tool_input?.file_path ?? ''));
  if (file.split(sep).includes(STORE_NAME)) return undefined;
  const repository = await Repository.open(dirname(file));
  const change = await openChange(repository, {});
  const path = relative(repository.root, file).replaceAll(sep, '/');
  const isAnalysed = change.files.some((changed) => changed.path === path && !changed.filtered);
  if (!isAnalysed || change.settings.list('protected').length === 0) return undefined;

  const store = await trustedStore(repository);
  cacheTreesIn(store);
  const toldFile = join(store, 'told', `${digest(event.session_id ?? '')}.yaml`);
  const told = readState<string[]>(toldFile) ?? [];
  const news = judgeEntryPoints(await analyseChange(change), [])
    .map(({ entry }) => entry)
    .filter((entry) => entry.protected && entry.changedFiles.includes(path) && !told.includes(entryKey(entry)));
  if (news.length === 0) return undefined;
  createStore(store);
  writeState(toldFile, [...told, ...news.map(entryKey)]);
  const lines = [
    'Ripplegate: this edit reaches entry points that .ripplegate.yaml protects.',
    ...news.slice(0, SHOWN).map(describe),
    ...(news.length > SHOWN ? [`- and ${news.length - SHOWN} more`] : []),
    'Unless the user asked to change them, narrow the edit. Otherwise tell the user: only they can release one, with --expect.',
  ];
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: lines.join('\n') } };
}

function describe({ labels, handler, confidence, path }: EntryPoint): string {
  const steps = path.map((step) => `${nameOf(step)} (${step.file}:${step.line})`);
  return oneLine(`- ${labels[0] ?? handler} (${confidence}): ${steps.join(' → ')}`);
}
