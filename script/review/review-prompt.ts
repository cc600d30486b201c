import { basename } from 'node:path';
import { DIRECTIONS, RISK_DIRECTIONS } from '../../constants/directions.ts';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { splitLines } from '../base/lines.ts';
import type { Run } from '../workflow/run.ts';
import { copyCode } from './code-copy.ts';
import { type Batch, codeOf, hunkAt, planOf, requestOf } from './context.ts';
import { oneLine } from './rows.ts';
import type { Unit } from './types.ts';

/** What every prompt of the review needs. */
export async function commonView(run: Run, { intent }: Pick<Batch, 'intent'> = planOf(run)): Promise<object> {
  return {
    codeFolder: await copyCode(run),
    hasOthers: (await codeOf(run)).change.others.size > 0,
    inChinese: requestOf(run).language === 'zh',
    intent: intent && { lines: splitLines(intent.text).map(oneLine), fromUser: intent.source === 'user' },
  };
}

export async function reviewView(run: Run, { intent, units, others }: Batch): Promise<object> {
  const shown = new Set<string>();
  const isNew = (text: string): boolean => !shown.has(text) && Boolean(shown.add(text));
  return {
    ...(await commonView(run, { intent })),
    others,
    directions: DIRECTIONS.map((name) => ({ name, hint: RISK_DIRECTIONS[name].hint })),
    files: units.map((unit, index) => ({
      ...fileView(unit),
      id: `F${index + 1}`,
      callers: unit.callers
        .filter((caller) => !units.some((other) => hunkAt(other, caller)))
        .map(({ title, text }) => ({ title, code: isNew(title + text) && text })),
      groups: unit.groups.map(({ id, via, routes }) => ({
        group: id ?? false,
        key: id ?? routes[0]?.id,
        via,
        routes: routes.filter((route) => route.id),
        unlisted: routes.filter((route) => !route.id).length,
        isRepeat: routes.filter((route) => isNew(route.entry)).length === 0,
      })),
    })),
  };
}

// Mustache looks a missing name up in the enclosing section, so each item has all of its own.
function fileView({ file, part, twins, hunks, flagged, known, earlier }: Unit): object {
  return {
    path: oneLine(file.path),
    status: file.oldPath ? `renamed from ${oneLine(file.oldPath)}` : file.status,
    part,
    twins: twins.length > 0 && {
      count: twins.length,
      some: oneLine(twins.slice(0, REVIEW_LIMITS.listedTwins).join(', ')),
    },
    hunks: hunks.map(({ id, text }) => ({ slice: id ?? false, text })),
    slices: hunks.flatMap((hunk) => hunk.id ?? []),
    known: known.map(({ rule, file: at, line, message }) => oneLine(`${rule}, ${basename(at)}:${line}: ${message}`)),
    earlier: earlier.map(({ file: at, line, message }, index) => ({
      key: `P${index + 1}`,
      text: oneLine(`${at}:${line}: ${message}`),
    })),
    flagged,
    unflagged: DIRECTIONS.filter((name) => !flagged.includes(name)).join(', '),
  };
}
