import { CONSTRUCTS } from '../../../constants/contract.ts';
import { squeezed } from '../../base/lines.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { SyntaxNode } from '../../impact/syntax.ts';
import { dialectOf, functionName, functionsAround, nodesIn } from '../dialects/index.ts';
import type { Edit, Occurrence } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';
import type { Ban } from '../plan.ts';
import { newViolations, occurrenceOf } from './style.ts';

const globOf = (pattern: string): string =>
  pattern
    .replace(/\(\)$/, '')
    .replace(/[^\w*]/g, '\\$&')
    .replaceAll('*', '.*');

/** A dotted pattern may leave out the start of the name; a bare one names no method. */
const isCallOf = (pattern: string, name: string): boolean =>
  new RegExp(`${pattern.includes('.') ? '(^|[./])' : '^'}${globOf(pattern)}$`).test(name);

const isImportOf = (pattern: string, module: string): boolean =>
  new RegExp(`^${globOf(pattern.replace(/^node:/, ''))}($|[./])`).test(module.replace(/^node:/, ''));

/** `wanted` is `name` or `Owner.name`. */
function isCalled(node: SyntaxNode, wanted: string): boolean {
  const [name, owner] = wanted.replace(/\(\)$/, '').split(/[.#]/).reverse();
  if (functionName(node)?.text !== name) return false;
  const receiver = node
    .field('receiver')
    ?.descendants()
    .find(({ type }) => type === 'type_identifier');
  return !owner || receiver?.text === owner || !!node.above((outer) => outer.field('name')?.text === owner);
}

function occurrencesIn(file: SourceFile, ban: Ban): Occurrence[] {
  const dialect = dialectOf(file.path);
  if (!dialect) return [];
  const error = (what: string): string => messagesFor(file).forbidden(what, ban.in);
  const calls = (ban.calls.length > 0 ? dialect.referencesIn(file) : []).flatMap((reference) => {
    const pattern = reference.call && ban.calls.find((each) => reference.names.some((name) => isCallOf(each, name)));
    return pattern ? [occurrenceOf(reference, error(pattern))] : [];
  });
  const imports = dialect.importsIn(file).flatMap(({ node, module, names }) => {
    if (!ban.imports.some((pattern) => isImportOf(pattern, module))) return [];
    // Imports mostly stand at the top of a file, so within a function it is their use that counts.
    const isUse = (each: SyntaxNode): boolean =>
      /^((type|package)_)?identifier$/.test(each.type) &&
      names.includes(each.text) &&
      !/^(attribute|field)$/.test(each.role ?? '');
    const uses = ban.in ? nodesIn(file).filter(isUse) : [];
    return [node, ...uses].map((each) => ({ node: each, code: module, error: error(module) }));
  });
  const constructs = ban.constructs.flatMap((construct) =>
    nodesIn(file)
      .filter((node) => CONSTRUCTS[construct].test(node.type) && !(ban.in && isCalled(node, ban.in)))
      .map((node) => ({
        node: firstCharacterOf(node),
        code: squeezed(node.text.replace(/\n.*/s, '')),
        error: error(construct),
      })),
  );
  const isInside = ({ node }: Occurrence): boolean =>
    !ban.in || functionsAround(node).some((each) => isCalled(each, ban.in as string));
  return [...calls, ...imports, ...constructs].filter(isInside);
}

/** An edit inside an old loop does not make the loop new. */
function firstCharacterOf({ file, type, start, parent }: SyntaxNode): SyntaxNode {
  return new SyntaxNode(file, type, start, start + 1, parent);
}

/** `scope` holds the files in which a named function may lie. */
export function forbiddenCode(edits: Edit[], bans: Ban[], scope: () => SourceFile[]): Violation[] {
  return bans.flatMap((ban) => {
    const [wanted, first] = [ban.in, edits[0]?.after];
    const holdsIt = (file?: SourceFile): boolean =>
      !wanted ||
      (!!file?.text.includes(wanted.replace(/.*[.#]|\(\)$/g, '')) &&
        nodesIn(file).some((node) => isCalled(node, wanted)));
    if (
      wanted &&
      first &&
      !edits.some(({ before, after }) => holdsIt(after) || holdsIt(before)) &&
      !scope().some(holdsIt)
    ) {
      return [violationAt({ file: first, start: 0 }, messagesFor(first).noSuchFunction(wanted))];
    }
    return newViolations(edits, (file) => occurrencesIn(file, ban));
  });
}
