// How an edit and its faults are shown. Credentials are masked, and key files are never quoted.
import { CONTRACT_LIMITS } from '../../constants/contract.ts';
import type { ContractMessages } from '../../constants/messages/contract.ts';
import { clip } from '../base/clip.ts';
import { splitLines } from '../base/lines.ts';
import { isSecretFile, maskCredentials } from '../base/masking.ts';
import type { Change } from '../change/change.ts';
import type { Snapshot } from '../change/snapshot.ts';
import type { Verdict } from './apply.ts';
import type { Fault } from './fault.ts';

export function shownLines(snapshot: Snapshot, path: string): string[] {
  return isSecretFile(path) ? [] : splitLines(maskCredentials(snapshot.text(path) ?? '', path));
}

export function diffOf({ files, base, head }: Change): string {
  const lines = files
    .filter(({ content }) => content === 'text')
    .flatMap(({ path, oldPath = path, slices }) => {
      const [before, after] = [shownLines(base, oldPath), shownLines(head, path)];
      const hunks = slices.flatMap(({ startLine, added, baseStartLine, removed }) => [
        `@@ -${baseStartLine},${removed} +${startLine},${added} @@`,
        ...before.slice(baseStartLine - 1, baseStartLine - 1 + removed).map((line) => `-${line}`),
        ...after.slice(startLine - 1, startLine - 1 + added).map((line) => `+${line}`),
      ]);
      return [`--- ${oldPath}`, `+++ ${path}`, ...hunks];
    });
  return lines.join('\n');
}

export function describeFault({ file, line, column, check, constraint, error }: Fault): string {
  return `${file}:${line}:${column} [${constraint ?? check}] ${error}`;
}

/** Each error, over its line of code and a mark at its column. */
export function describeErrors(errors: Verdict['errors']): string[] {
  return errors.map(({ code, ...fault }, at) => {
    if (code === undefined || at >= CONTRACT_LIMITS.shownErrors) return describeFault(fault);
    const lead = [...code].slice(0, fault.column).join('').replace(/[^\t]/gu, ' ');
    return `${describeFault(fault)}\n    ${clip(code, fault.column + 160)}\n    ${lead}^`;
  });
}

export function headline({ status, errors, written, files }: Verdict, say: ContractMessages): string {
  return status === 'rejected' ? say.rejected(errors.length) : (written ? say.applied : say.dryRun)(files.join(', '));
}
