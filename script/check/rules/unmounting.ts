import { MOUNTED_LIST, MOUNTING_LINE } from '../../../constants/guards.ts';
import { oncePer } from '../../base/collections.ts';
import { splitLines, squeezed } from '../../base/lines.ts';
import type { Analysis } from '../../impact/analysis.ts';
import type { SourceFile } from '../../impact/source-file.ts';

function mountsIn(file: SourceFile | undefined): string[] {
  const text = file && !file.isTest ? file.text : '';
  const listed = [...text.matchAll(MOUNTED_LIST)].flatMap(([, names = '']) => squeezed(names).split(','));
  return [
    ...splitLines(text).flatMap((line) => (MOUNTING_LINE.test(line) ? squeezed(line) : [])),
    ...listed.filter(Boolean),
  ];
}

/** The change takes a mount away and writes none, so no router can have moved to a mount that is not understood. */
export const onlyUnmounts = oncePer(({ impact, sides }: Analysis): boolean => {
  const versions = impact.files.filter(({ filtered }) => !filtered).map((file) => sides.versionsOf(file));
  const old = new Set(versions.flatMap(({ before }) => mountsIn(before)));
  const current = new Set(versions.flatMap(({ after }) => mountsIn(after)));
  return current.size < old.size && [...current].every((line) => old.has(line));
});
