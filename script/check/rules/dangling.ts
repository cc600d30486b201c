// dangling-caller and setting-removed.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { groupBy, unique } from '../../base/collections.ts';
import type { Analysis } from '../../impact/analysis.ts';
import { codeOnLines, type Draft, nameOf, severityOf } from '../draft.ts';
import { entryPointsBehind } from '../graph.ts';

export function danglingUses(analysis: Analysis, say: CheckMessages): Draft[] {
  const { seeds, sides } = analysis;
  const uses = sides.head.analysers.flatMap((analyser) => analyser.danglingUses?.(seeds, sides) ?? []);
  const distinct = unique(
    uses,
    ({ file, line, declaration }) => `${file.repo} ${file.path} ${line} ${declaration.name}`,
  );
  // What a file that does not parse seems to have lost may well be there.
  const unread = analysis.impact.blindSpots.filter(({ kind }) => kind === 'not-analysed').map(({ file }) => file);
  return [...groupBy(distinct, (use) => use.declaration)].flatMap(([declaration, same]) => {
    const entryPoints = entryPointsBehind([declaration], analysis);
    return same.map(
      ({ cause, confidence, file, line }): Draft => ({
        rule: cause === 'setting' ? 'setting-removed' : 'dangling-caller',
        severity: severityOf(unread.includes(declaration.file.path) ? 'possible' : confidence),
        repo: file.repo,
        file: file.path,
        line,
        message: say.dangling[cause](cause === 'setting' ? declaration.name : nameOf(declaration)),
        entryPoints,
        subject: `${declaration.key} ${codeOnLines(file, line, line)}`,
        code: declaration.fingerprint,
      }),
    );
  });
}
