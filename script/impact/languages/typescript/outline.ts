import type { Outline } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { reboundSince } from './rebound.ts';
import { isOwnScript, parsed, SCRIPT } from './tree.ts';
import { unitAt, unitsIn } from './units.ts';

/** An error that the parser kept within one declaration leaves the others sound. */
function errorNear(file: SourceFile, lines: number[]): number | undefined {
  const { root, errorOffset } = parsed(file);
  if (errorOffset === undefined) return undefined;
  const error = root.at(errorOffset);
  const holder = error.above(({ type }) => type === 'ERROR') ? undefined : unitAt(error);
  const isApart =
    holder && holder.endLine < root.endLine && lines.every((line) => line < holder.startLine || line > holder.endLine);
  return isApart ? undefined : file.lineAt(errorOffset);
}

export function outline(file: SourceFile): Outline | undefined {
  if (!SCRIPT.test(file.path) || !isOwnScript(file)) return undefined;
  return {
    declarations: unitsIn(file),
    reboundSince: (before) => reboundSince(file, before),
    errorNear: (lines) => errorNear(file, lines),
  };
}
