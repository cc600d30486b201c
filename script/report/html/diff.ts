import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import type { Slice } from '../../base/results.ts';

export interface DiffRow {
  kind: 'same' | 'removed' | 'added' | 'gap';
  baseLine?: number;
  headLine?: number;
  text: string;
}

/** A unified diff from the slices and both sides' lines, which are masked and so cannot come from git's patch. */
export function diffRows(slices: Slice[], before: string[], after: string[]): DiffRow[] {
  const rows: DiffRow[] = [];
  // How many lines of each side lie behind.
  let [base, head] = [0, 0];
  const take = (kind: DiffRow['kind'], lines: number): void => {
    for (let left = lines; left > 0; left--) {
      const text = (kind === 'removed' ? before[base] : after[head]) ?? '';
      rows.push({
        kind,
        text,
        baseLine: kind === 'added' ? undefined : ++base,
        headLine: kind === 'removed' ? undefined : ++head,
      });
    }
  };
  const takeUnchanged = (lines: number, leading: number, trailing: number): void => {
    const skipped = Math.max(lines - leading - trailing, 0);
    const first = Math.min(leading, lines);
    take('same', first);
    if (skipped > 0 && leading > 0 && trailing > 0) rows.push({ kind: 'gap', text: '' });
    [base, head] = [base + skipped, head + skipped];
    take('same', lines - first - skipped);
  };
  const context = REPORT_LIMITS.diffContext;
  for (const [index, slice] of slices.entries()) {
    const unchanged = slice.added > 0 ? slice.startLine - 1 - head : slice.baseStartLine - 1 - base;
    takeUnchanged(unchanged, index > 0 ? context : 0, context);
    take('removed', slice.removed);
    take('added', slice.added);
  }
  if (slices.length > 0) takeUnchanged(after.length - head, context, 0);
  return rows;
}
