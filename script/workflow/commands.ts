import { sep } from 'node:path';
import { pluginFile } from '../base/paths.ts';
import type { Run } from './run.ts';

export const LAUNCHER = pluginFile('script', 'ripplegate.mjs');

/** Double quotes and forward slashes work in sh, cmd and PowerShell alike. */
function quoted(path: string): string {
  const portable = path.replaceAll(sep, '/');
  return /["$`\\!]/.test(portable) ? `'${portable.replaceAll("'", `'\\''`)}'` : `"${portable}"`;
}

/** A command line for this run that works from any folder. */
export function commandFor(run: Run, command: string, rest = ''): string {
  return `node ${quoted(LAUNCHER)} ${command} ${run.rootId} --repo ${quoted(run.repository.root)} ${rest}`.trimEnd();
}
