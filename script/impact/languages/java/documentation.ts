// Swagger's and OpenAPI's annotations describe an API and change nothing in it, unless the project reads them.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { tokensOf, withoutComments } from './skim.ts';
import { simpleName, unitOf } from './unit.ts';

export const DOCUMENTATION_PACKAGE =
  /\b(io\.swagger|org\.eclipse\.microprofile\.openapi|springfox\.documentation|com\.github\.xiaoymin)\.[\w.]*annotations\b/;
/** What a wildcard import of such a package is taken to bring. */
const WELL_KNOWN =
  /^(Api(Operation|Param|Model(Property)?|ImplicitParams?|Responses?|Ignore)?|Operation|(Array)?Schema|Tags?|Parameters?|Hidden)$/;

export function withoutDocumentation(fingerprint: string, file: SourceFile): string {
  const tokens = tokensOf(fingerprint);
  for (let start = tokens.indexOf('@'); start >= 0; start = tokens.indexOf('@', start)) {
    let end = start + 2;
    while (tokens[end] === '.') end += 2;
    const written = tokens.slice(start + 1, end).join('');
    if (isDocumentation(written, file) && !usageOf(simpleName(written), file.codebase).isRead) {
      tokens.splice(start, pastArguments(tokens, end) - start);
    } else start++;
  }
  return tokens.join(' ');
}

function pastArguments(tokens: string[], from: number): number {
  if (tokens[from] !== '(') return from;
  let [at, depth] = [from + 1, 1];
  for (; depth > 0 && at < tokens.length; at++) depth += Number(tokens[at] === '(') - Number(tokens[at] === ')');
  return at;
}

function isDocumentation(written: string, file: SourceFile): boolean {
  const { imports, wildcardImports } = unitOf(file);
  const qualified = written.includes('.') ? written : imports.get(written);
  if (qualified) return DOCUMENTATION_PACKAGE.test(qualified);
  if (!WELL_KNOWN.test(written) || !wildcardImports.some((each) => DOCUMENTATION_PACKAGE.test(each))) return false;
  return !usageOf(written, file.codebase).isDeclared;
}

interface Usage {
  /** The project has an annotation of its own by that name. */
  isDeclared: boolean;
  /** By reflection, as an advice's parameter, or in a pointcut. Choosing what to document does not count. */
  isRead: boolean;
}

const usages = oncePer((_: Codebase) => new Map<string, Usage>());

function usageOf(name: string, codebase: Codebase): Usage {
  return remember(usages(codebase), name, () => {
    const texts = codebase.search(/\.java$/, name).map(({ text }) => text);
    const declaring = new RegExp(String.raw`@interface\s+${name}\b`);
    const reading = new RegExp(
      String.raw`\b${name}(?<!with(Method|Class)Annotation\(\s*[\w.]*)(\.class|\s+\w+\s*[,)])|"[^"\n]*annotations\.[\w.]*\b${name}\b`,
    );
    const reads = (text: string): boolean => DOCUMENTATION_PACKAGE.test(text) && reading.test(withoutComments(text));
    return { isDeclared: texts.some((text) => declaring.test(text)), isRead: texts.some(reads) };
  });
}
