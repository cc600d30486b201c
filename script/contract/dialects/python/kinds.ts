// Whether a name resolves, and to what.
import { PYTHON_BUILTINS } from '../../../../constants/contract.ts';
import { fileOf, findModule } from '../../../impact/languages/python/imports.ts';
import { moduleOf } from '../../../impact/languages/python/module.ts';
import { assignedValue } from '../../../impact/languages/python/nodes.ts';
import { moduleMembers, referentsOf } from '../../../impact/languages/python/scopes.ts';
import { SyntaxNode } from '../../../impact/syntax.ts';
import { isLiteral, type Kind } from '../dialect.ts';

export function kindOf({ file, start }: SyntaxNode): Kind | undefined {
  const module = moduleOf(file);
  const name = module.root.at(start);
  if (name.role === 'name' || /^(parameters|typed_parameter|\w+_splat_pattern)$/.test(name.parent?.type ?? ''))
    return 'unknown';
  if (name.role === 'attribute') return memberKind(name);
  // A comprehension's first iterable is looked up outside it.
  const isIterable =
    name.role === 'right' &&
    name.parent?.type === 'for_in_clause' &&
    name.parent.parent?.child('for_in_clause') === name.parent;
  const referents = referentsOf(isIterable ? (name.parent?.parent as SyntaxNode) : name, name.text);
  if (referents.length > 0 && referents.every((each) => each instanceof SyntaxNode && isAssignedLater(each, name)))
    return undefined;
  const [referent, other] = referents;
  if (referent instanceof SyntaxNode) {
    const { parent } = referent;
    return !other && parent?.type === 'assignment' && isLiteral(assignedValue(parent)) ? 'constant' : 'unknown';
  }
  if (referent?.kind !== 'library' || PYTHON_BUILTINS.has(name.text) || name.text.startsWith('__')) return 'unknown';
  const isInReach = ({ within }: (typeof module.imports)[number]): boolean =>
    !within || (within.start <= start && start < within.end);
  const sources = module.imports.filter((each) => [name.text, '*'].includes(each.name) && isInReach(each));
  // A folder without an `__init__.py`, such as `alembic/`, may only share its name with a library.
  const isLibrary = (dotted: string): boolean => {
    const top = findModule(dotted.replace(/\..*/, ''), file);
    const own = findModule(dotted, file);
    return !dotted.startsWith('.') && !(top && fileOf(top)) && !(own && fileOf(own));
  };
  return (referent.name !== name.text && !referent.name.startsWith('.')) ||
    sources.some((each) => isLibrary(each.module))
    ? 'unknown'
    : undefined;
}

/** Only a member of one of the project's modules is known to be missing. */
function memberKind(name: SyntaxNode): Kind | undefined {
  const object = name.parent?.field('object');
  const [owner] = object?.type === 'identifier' ? referentsOf(object) : [];
  if (owner instanceof SyntaxNode || owner?.kind !== 'module' || fileOf(owner)?.text.includes('__getattr__'))
    return 'unknown';
  return moduleMembers(owner, name.text).length > 0 ? 'unknown' : undefined;
}

function isAssignedLater(target: SyntaxNode, use: SyntaxNode): boolean {
  const runOf = (node: SyntaxNode): SyntaxNode | undefined =>
    node.above(({ type }) => /^(function_definition|lambda|generator_expression|(for|while)_statement)$/.test(type));
  const run = runOf(use);
  const isStraight = run?.type === 'function_definition' && !/\b(global|nonlocal)\b/.test(run.text);
  return isStraight && run === runOf(target) && target.parent?.type === 'assignment' && use.start < target.start;
}
