// Finds the places that refer to a definition: a word search, then name resolution at each hit.

import { oncePer, unique } from '../../../base/collections.ts';
import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { holds } from '../shared/source.ts';
import type { Use } from '../shared/uses.ts';
import { familyOf, isProperty } from './classes.ts';
import { constructions } from './constructions.ts';
import { type Match, matchMember, narrowed, selfMayHave } from './dispatch.ts';
import { referentsOfExpression } from './members.ts';
import { moduleOf, PYTHON_FILES } from './module.ts';
import { argumentsOf, callOf, lastName } from './nodes.ts';
import { mayComeFrom } from './provenance.ts';
import { qualifierBefore, referenceAt } from './references.ts';
import { importedBy, referentsOfPath } from './scopes.ts';

const CONSTRUCTOR = /^__(init|new|post_init)__$/;
/** As in an import, and unlike in `with` or `except`. */
const ALIAS = /\sas[\s\\]+\w+(?![\w:])/;

/** A test of the text, given the end of a name in it. */
export type TextTest = (file: SourceFile, end: number) => boolean;

/** `isWanted` spares resolving the uses that are of no interest. */
export function usesOf(used: Definition, set: SourceSet = 'main', isWanted?: TextTest): Use[] {
  if (used.kind === 'statement') return [];
  const isMember = used.parent?.kind === 'type' && used.kind !== 'type';
  if (!isMember) return usesByName(used, set, isWanted);
  return [
    ...usesOfMember(used, set, isWanted),
    ...(CONSTRUCTOR.test(used.name) ? constructions(used, set, isWanted) : []),
  ];
}

/** Uses outside tests. */
export const callersOf: (used: Definition) => Use[] = oncePer((used) => usesOf(used));

const spells = oncePer((pattern: RegExp) => oncePer(({ text }: SourceFile) => pattern.test(text)));

/** The uses outside tests that may hand it on as a value, in files that spell `taker`. Far cheaper to find than all. */
export function handoversOf(used: Definition, taker?: RegExp): Use[] {
  return usesOf(
    used,
    'main',
    (file, end) => file.text[end] !== '(' && file.text[end] !== '.' && (!taker || spells(taker)(file)),
  );
}

export function usesAt(node: SyntaxNode, used: Definition, { confidence, via, receivers, injection }: Match): Use[] {
  const isData = used.kind === 'field' || used.kind === 'variable';
  const isDecorator = (callOf(node) ?? node).parent?.type === 'decorator';
  const isOnlyNamed = !isData && used.kind !== 'type' && !callOf(node) && !isDecorator && !isProperty(used);
  return moduleOf(node.file)
    .definitionsAt(node)
    .map((user) => ({
      node,
      to: user.kind === 'method' ? narrowed(user, receivers, injection) : user,
      link: via ? 'override' : isData || used.kind === 'type' ? 'field' : isDecorator ? 'aspect' : 'call',
      confidence: isOnlyNamed && confidence === 'certain' ? 'likely' : confidence,
      via,
    }));
}

function usesByName(used: Definition, set: SourceSet, isWanted: TextTest = () => true): Use[] {
  const { file: home, nameNode, parent } = used;
  const isLocal = parent?.kind === 'function' || parent?.kind === 'method';
  const words = new Set([used.name]);
  const uses: Use[] = [];
  for (const word of words) {
    // A module that passes a name on under an alias may be main code, though the use is in a test.
    const searched = unique([set, 'main' as const]).flatMap((each) => home.codebase.search(PYTHON_FILES, word, each));
    for (const file of isLocal ? [home] : searched) {
      const module = moduleOf(file);
      for (const each of spells(ALIAS)(file) ? module.imports : []) {
        const isAlias = each.member === word && each.name !== word;
        if (isAlias && importedBy(each, file).includes(nameNode)) words.add(each.name);
      }
      if (file.isTest !== (set === 'test')) continue;
      for (const offset of module.offsetsOf(word)) {
        if (!isWanted(file, offset + word.length)) continue;
        const qualifier = qualifierBefore(file.text, offset);
        const isPath = qualifier && /['"]/.test(file.text.charAt(offset - qualifier.length - 1));
        if (isPath && referentsOfPath(qualifier + word, file).includes(nameNode)) {
          uses.push(...usesAt(module.root.at(offset).parent ?? module.root, used, { confidence: 'likely' }));
        }
        const isInner = qualifier && parent?.kind === 'type';
        if (file !== home && !isInner && !mayComeFrom(home, qualifier + word, file)) continue;
        const node = referenceAt(file, offset, word);
        if (node && referentsOfExpression(node).includes(nameNode))
          uses.push(...usesAt(node, used, { confidence: 'certain' }));
      }
    }
  }
  return uses;
}

function usesOfMember(used: Definition, set: SourceSet, isWanted: TextTest = () => true): Use[] {
  const { file: home, name } = used;
  const owner = used.parent as Definition;
  const isSpecial = /^__\w+__$/.test(name) && set === 'main';
  const files = isSpecial
    ? unique(familyOf(owner).map(({ file }) => file))
    : home.codebase.search(PYTHON_FILES, name, set);
  return files.flatMap((file) =>
    moduleOf(file)
      .offsetsOf(name)
      .filter((offset) => isWanted(file, offset + name.length))
      .flatMap((offset) => {
        const before = file.text.charAt(offset - 1);
        const isInClass = file === home && owner.node.start <= offset && offset < owner.node.end;
        if (/['"]/.test(before)) return namedByString(file, offset, used);
        const around = qualifierBefore(file.text, offset) === 'self.' ? moduleOf(file).classAt(offset) : undefined;
        if (around && !selfMayHave(around, used)) return [];
        const node = before === '.' || isInClass ? referenceAt(file, offset, name) : undefined;
        if (!node || (holds(used.node, node) && node.type === 'identifier')) return [];
        if (node.type === 'identifier') {
          return referentsOfExpression(node).includes(used.nameNode)
            ? usesAt(node, used, { confidence: 'certain' })
            : [];
        }
        const match = matchMember(node.children[0] as SyntaxNode, used);
        return match ? usesAt(node, used, match) : [];
      }),
  );
}

/** `getattr(order, "total")`. */
function namedByString(file: SourceFile, offset: number, used: Definition): Use[] {
  if (!file.text.slice(Math.max(offset - 80, 0), offset).includes('getattr(')) return [];
  const call = moduleOf(file)
    .root.at(offset)
    .above(({ type }) => type === 'call');
  const [receiver, name] = call && lastName(call) === 'getattr' ? argumentsOf(call) : [];
  const match = receiver && name?.text.slice(1, -1) === used.name && matchMember(receiver, used);
  return call && match ? usesAt(call, used, match) : [];
}
