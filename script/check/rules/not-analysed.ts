import type { CheckMessages } from '../../../constants/messages/check.ts';
import type { Change } from '../../change/change.ts';
import type { Analysis } from '../../impact/analysis.ts';
import type { Draft } from '../draft.ts';

export function notAnalysed({ impact }: Analysis, change: Change, say: CheckMessages): Draft[] {
  return impact.blindSpots
    .filter(({ kind }) => kind === 'not-analysed')
    .map(({ file, line, reason }) => ({
      rule: 'not-analysed',
      severity: 'high',
      file,
      line: line ?? 1,
      message: say.notAnalysed(reason),
      subject: '',
      // Nothing is known about the file, so any edit to it ends a dismissal.
      code: change.head.blobs.get(file) ?? change.pin.head,
      isUnquoted: !line,
    }));
}
