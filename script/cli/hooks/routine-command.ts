import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { isInside, realPath } from '../../base/real-path.ts';
import { LAUNCHER } from '../../workflow/commands.ts';
import { isInputFile } from '../../workflow/store.ts';

/** A word that no shell expands, splits or runs. */
const WORD = /"(?:[^"$`\\!\n]|\\(?=\w))*"|'[^'\n]*'|[\w./-][\w./@~^-]*/g;
const WORDS = new RegExp(`^(?:(?:${WORD.source})(?: +|$))+$`);
const COMMANDS = ['start', 'next', 'status'];
const [text, toggle] = [{ type: 'string' }, { type: 'boolean' }] as const;
/** `--expect`, `--dismiss` and `--fresh` are missing on purpose: they take a person's approval. */
const FLAGS = {
  repo: text,
  input: text,
  format: text,
  base: text,
  head: text,
  lang: text,
  rounds: text,
  ended: toggle,
};

/** True for a plain call of the launcher that only moves a run of this project on. */
export function isRoutineCommand(command: string, cwd: string, project: string): boolean {
  if (!WORDS.test(command.trim())) return false;
  const words = (command.match(WORD) ?? []).map((word) => (/^["']/.test(word) ? word.slice(1, -1) : word));
  // The system follows a link before a `..`, and `resolve` does not.
  if (words.some((word) => word.split(/[\\/]/).includes('..'))) return false;
  const [program, script = '', name = '', ...args] = words;
  const place = (path: string): string => realPath(resolve(cwd, path));
  if (program !== 'node' || place(script) !== realPath(LAUNCHER) || !COMMANDS.includes(name)) return false;
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    const { repo = '.', input } = values;
    const hasOwnInput = input === undefined || (isInside(project, place(input)) && isInputFile(place(input)));
    return positionals.length <= 1 && isInside(project, place(repo)) && hasOwnInput;
  } catch {
    return false;
  }
}
