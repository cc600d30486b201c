// A provider puts a class behind a token, whether or not the class declares the token's type.
import { oncePer } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import { classOf } from '../../languages/typescript/classes.ts';
import { definitionsOf } from '../../languages/typescript/definitions.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { stringsOf } from '../../languages/typescript/evaluate.ts';
import { functionReturning } from '../../languages/typescript/holders.ts';
import {
  calledName,
  callTaking,
  isClass,
  isParameter,
  lastName,
  propertyIn,
} from '../../languages/typescript/nodes.ts';
import { occurrencesIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { usesOf } from '../../languages/typescript/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';

/** The parameters and fields that are injected with a token. */
export function injectionsOf(token: SyntaxNode): SyntaxNode[] {
  const [text] = stringsOf(token);
  const literals = text ? scriptsWith(token.file.codebase, text).flatMap((file) => occurrencesIn(file, text)) : [];
  const named = token.type === 'identifier' ? definitionsOf(token).flatMap((definition) => usesOf(definition)) : [];
  return [...literals.flatMap((literal) => literal.parent ?? []), ...named.map(({ node }) => node)].filter((node) => {
    const call = callTaking(node);
    return call ? calledName(call) === 'Inject' : node.parent?.parent?.child('accessibility_modifier');
  });
}

const PROVIDED = /(?<=(?:use(?:Class|Existing)\s*:|\bnew)\s*)/y;

const tokensOf = oncePer((className: SyntaxNode): SyntaxNode[] => {
  return scriptsWith(className.file.codebase, className.text, PROVIDED)
    .filter(({ text }) => text.includes('provide'))
    .flatMap((file) => occurrencesIn(file, className.text))
    .filter((name) => definitionsOf(name).includes(className))
    .flatMap((name) => {
      const provider = name.above((node) => node.type === 'object');
      const isGiven = name.role === 'value' || (name.parent && functionReturning(name.parent));
      return (isGiven && propertyIn(provider, 'provide')) || [];
    });
});

/** The `this.mailer.send` of each class that is injected with a token of the member's class. */
export function providedLinks(member: Unit): Link[] {
  const className = classOf(member)?.field('name');
  return (className ? tokensOf(className) : []).flatMap(injectionsOf).flatMap((site) => {
    const holder = site.above((node) => isParameter(node) || node.type === 'public_field_definition');
    const field = (holder?.field('pattern') ?? holder?.field('name'))?.text;
    return occurrencesIn(site.file, member.name)
      .filter((name) => name.above(isClass) === site.above(isClass) && lastName(name.parent?.field('object')) === field)
      .flatMap((name) => linkTo(name, { link: 'override', confidence: 'likely' }));
  });
}
