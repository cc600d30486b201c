import type { DanglingUse } from '../../gate-facts.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { danglingAt, sureUses } from '../shared/dangling.ts';
import type { Definition } from '../shared/definition.ts';
import { takesSelf } from './bindings.ts';
import { hasDecorator, isProperty } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { argumentsOf, callOf, decoratorsOf, definitionNode, lastName, parameterName, receiverOf } from './nodes.ts';
import { usesOf } from './uses.ts';

const KEEPS_SIGNATURE = /^((static|class|abstract)method|override|\w*cache|\w*contextmanager|atomic)$/;

export function misfitCalls(before: Definition, after: Definition): DanglingUse[] {
  if (!/function|method/.test(after.kind) || isProperty(after)) return [];
  const printOf = ({ node, source }: Definition): string =>
    source.fingerprint(definitionNode(node).field('parameters') ?? node);
  if (printOf(before) === printOf(after)) return [];
  const isPlain = decoratorsOf(after.node).every((decorator) => KEEPS_SIGNATURE.test(lastName(decorator)));
  return sureUses(after, usesOf).flatMap(({ node, confidence }) => {
    const call = callOf(node);
    const isBroken = call && accepts(before, call) && !accepts(after, call);
    return isBroken ? [danglingAt(call, after, 'signature', isPlain ? confidence : 'likely')] : [];
  });
}

function accepts(definition: Definition, call: SyntaxNode): boolean {
  const given = call.field('arguments')?.children ?? [];
  if (given.some(({ type }) => type.endsWith('_splat'))) return true;
  const isOnClass =
    lastName(call) === definition.name && valuesOf(receiverOf(call)).some(({ kind }) => kind === 'class');
  const isBound = takesSelf(definition) && (!isOnClass || hasDecorator(definition, /^classmethod$/));
  const parameters = (definitionNode(definition.node).field('parameters')?.children ?? []).slice(Number(isBound));
  const keywords = new Set(given.flatMap((each) => (each.type === 'keyword_argument' ? [each.children[0]?.text] : [])));
  let positional = argumentsOf(call).length;
  let isKeywordOnly = false;
  for (const parameter of parameters) {
    const { text, type } = parameter;
    if (text.startsWith('**')) keywords.clear();
    else if (text.startsWith('*')) [isKeywordOnly, positional] = [true, type === 'keyword_separator' ? positional : 0];
    else if (type === 'positional_separator') continue;
    else if (positional > 0 && !isKeywordOnly) positional--;
    else if (!keywords.delete(parameterName(parameter)?.text) && !parameter.field('value')) return false;
  }
  return positional === 0 && keywords.size === 0;
}
