// Whether a test's call gets as far as the change, or ends in one of its mocks.
import { oncePer } from '../base/collections.ts';
import type { Analysis } from '../impact/analysis.ts';
import type { SourceFile } from '../impact/source-file.ts';
import type { Reach } from '../impact/walk.ts';
import { sourcesOf } from './graph.ts';

/** Gives a test for the declarations from which some way leads to the change past the file's mocks. */
export function pastMocksOf(testFile: SourceFile, analysis: Analysis): (reach: Reach) => boolean {
  const analysers = testFile.codebase.analysers.filter((analyser) => analyser.isMockedIn);
  const isReal = oncePer(
    ({ declaration }: Reach) => !analysers.some((each) => each.isMockedIn?.(testFile, declaration)),
  );
  const settled = new Map<Reach, boolean>();
  // The shortest way is most often open, which spares the search.
  const hasOpenShortestWay = (start: Reach): boolean => {
    let step = start;
    while (step.from && !settled.has(step) && isReal(step)) step = step.from.reach;
    return settled.get(step) ?? isReal(step);
  };
  return (reach) => {
    const tried: Reach[] = [];
    for (const source of sourcesOf(reach, analysis, (each) => settled.get(each) ?? isReal(each))) {
      if (hasOpenShortestWay(source)) {
        settled.set(reach, true);
        return true;
      }
      tried.push(source);
    }
    for (const source of tried) settled.set(source, false);
    return false;
  };
}
