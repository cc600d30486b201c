import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on the PATH. Without it, the test is skipped, or fails in CI. */
export function requireProgram({ skip }, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found && process.env.CI) throw new Error(`${names[0]} is not on the PATH`);
  return found ?? skip(`${names[0]} is not on the PATH`);
}
