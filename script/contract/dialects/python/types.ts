// Type hints as they are written.
import { isDefined, unique } from '../../../base/collections.ts';
import { argumentOf } from '../../../impact/languages/python/nodes.ts';
import { referentsOf } from '../../../impact/languages/python/scopes.ts';
import { SyntaxNode } from '../../../impact/syntax.ts';
import { alternativesIn, type TypeParameter } from '../dialect.ts';

export function typeOf(hint: string | undefined): string[] | undefined {
  return alternativesIn(
    hint
      ?.replace(/["']/g, '')
      .replace(/^(?:typing\.)?Optional\[(.*)\]$/s, '$1|None')
      .replace(/^(?:typing\.)?Union\[(.*)\]$/s, (_, listed) => alternativesIn(listed, ',')?.join('|') ?? listed)
      .replace(/\b(List|Dict|Set|Tuple)\b/g, (name) => name.toLowerCase()),
  );
}

/** Those in brackets after its name, or else the `TypeVar`s that its header uses. */
export function typeParametersOf(definition: SyntaxNode): TypeParameter[] {
  const declared = definition.field('type_parameters')?.children.map(({ text }) => {
    const [, name = text, bound] = /^\**(\w+)\s*(?::\s*(.*))?$/s.exec(text) ?? [];
    return { name, bound: typeOf(bound?.replace(/^\((.*)\)$/s, 'Union[$1]')) };
  });
  if (declared) return declared;
  const names = ['superclasses', 'parameters', 'return_type']
    .flatMap((role) => definition.field(role)?.descendants() ?? [])
    .filter(({ type }) => type === 'identifier');
  const inherited = definition.above(({ type }) => type === 'class_definition');
  const ofOwner = inherited ? typeParametersOf(inherited).map(({ name }) => name) : [];
  return unique(names, ({ text }) => text)
    .filter(({ text }) => /^_?[A-Z]/.test(text) && !ofOwner.includes(text))
    .map(typeVariableNamed)
    .filter(isDefined);
}

function typeVariableNamed(name: SyntaxNode): TypeParameter | undefined {
  const [referent] = referentsOf(name);
  const call = referent instanceof SyntaxNode ? referent.parent?.field('right') : undefined;
  if (!call?.field('function')?.text.endsWith('TypeVar')) return undefined;
  const choices = call
    .field('arguments')
    ?.children.slice(1)
    .filter(({ type }) => type !== 'keyword_argument');
  return {
    name: name.text,
    bound: typeOf(argumentOf(call, 'bound')?.text ?? (choices?.map(({ text }) => text).join('|') || undefined)),
    fallback: typeOf(argumentOf(call, 'default')?.text)?.join('|'),
  };
}
