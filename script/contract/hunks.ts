import { type StructuredPatchHunk, structuredPatch } from 'diff';

/** The lines that differ, whatever their ends. As in git, a side with no lines gives the line before the gap. */
export function hunksBetween(before: string, after: string): StructuredPatchHunk[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 0, stripTrailingCr: true });
  return hunks.map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart - Number(hunk.oldLines === 0),
    newStart: hunk.newStart - Number(hunk.newLines === 0),
  }));
}
