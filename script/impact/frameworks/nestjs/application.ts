import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { loads } from '../../languages/typescript/modules.ts';
import { methodCallsIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';

const startersIn = oncePer((codebase: Codebase) => scriptsWith(codebase, 'NestFactory'));

/** True unless the two files are known to be loaded by different applications only. */
export function shareApplication(one: SourceFile, other: SourceFile): boolean {
  if (one.repo === other.repo && startersIn(one.codebase).length < 2) return true;
  const [first = [], second = []] = [one, other].map((file) =>
    startersIn(file.codebase).filter((starter) => loads(starter, file)),
  );
  if (first.length === 0 || second.length === 0) return one.repo === other.repo;
  return first.some((starter) => second.includes(starter));
}

/** The calls of a method, such as `setGlobalPrefix`, in the application that a file belongs to. */
export function settingsFor(file: SourceFile, method: string): SyntaxNode[] {
  return scriptsWith(file.codebase, method)
    .filter((other) => shareApplication(file, other))
    .flatMap((other) => methodCallsIn(other, method));
}
