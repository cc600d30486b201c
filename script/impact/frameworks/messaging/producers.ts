// From a declaration to the sends whose message it decides.

import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Link, Seed } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { callAt } from '../../languages/java/calls.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { dispatchOf } from '../../languages/java/dispatch.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { isSubclass, projectTypesIn } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Feed, feedsOf, sendsIn } from './sends.ts';

const USES = /^(method_invocation|method_reference|object_creation_expression|identifier|field_access)$/;

const allFeeds = oncePer((codebase: Codebase): Feed[] => sendsIn(codebase).flatMap(feedsOf));
const feedsByHolder = oncePer((codebase: Codebase) => groupBy(allFeeds(codebase), ({ holder }) => holder));

export function feedsAt(holder: JavaDeclaration): Feed[] {
  return feedsByHolder(holder.file.codebase).get(holder) ?? [];
}

function nameUsedAt(node: SyntaxNode): string {
  return calledName(node) || simpleName((node.field('type') ?? node).text.replace(/<.*|.*::/s, ''));
}

const ingredientsByName = oncePer((codebase: Codebase) => {
  const uses = allFeeds(codebase).flatMap((feed) =>
    feed.ingredients.filter(({ type, role }) => USES.test(type) && role !== 'name').map((node) => ({ feed, node })),
  );
  return groupBy(uses, ({ node }) => nameUsedAt(node));
});

function confidenceOfUse(node: SyntaxNode, used: JavaDeclaration): Confidence | undefined {
  const isVariable = node.type === 'identifier' || node.type === 'field_access';
  if (isVariable) return meaningOf(node).field === used ? 'certain' : undefined;
  if (!(used instanceof JavaMethod)) return undefined;
  const call = callAt(node);
  return call.targets.includes(used) ? call.confidence : dispatchOf(call, used);
}

/** A changed member of a payload's class changes what is written out, though no code of the project reads it. */
function payloadLinks(member: JavaDeclaration): Link[] {
  const { cls } = member;
  const isProperty = member instanceof JavaField ? !member.isStatic : /^(get|is)[A-Z]/.test(member.name);
  if (!cls || !isProperty) return [];
  const isPayload = (argument: SyntaxNode): boolean =>
    [argument, ...argument.descendants().filter(({ parent }) => parent?.type === 'argument_list')]
      .flatMap((node) => projectTypesIn(typeOf(node)))
      .some((type) => type.cls && isSubclass(type.cls, cls));
  return sendsIn(member.file.codebase)
    .filter(({ site }) => site.call.args.some(isPayload))
    .map((send) => ({ to: send, link: 'field', confidence: 'likely', line: send.site.call.node.line }));
}

/** The method that sends is the producer, whatever changes in it. One that calls it is so only on the lines that count. */
function decidesMessage({ send, holder, call, ingredients }: Feed, seed: Seed): boolean {
  if (send.steps.some((step) => step.holder === holder)) return true;
  const leaves = [call.node, ...ingredients.filter(({ type }) => type !== 'formal_parameter')];
  return seed.lines.some((line) => leaves.some((node) => node.line <= line && line <= node.endLine));
}

export function linksToSends(declaration: JavaDeclaration, seed?: Seed): Link[] {
  const used = (ingredientsByName(declaration.file.codebase).get(declaration.name) ?? []).flatMap(
    ({ feed, node }): Link[] => {
      const confidence = confidenceOfUse(node, declaration);
      const link = declaration instanceof JavaField ? 'field' : 'call';
      const via = feed.holder.key === feed.send.site.holder.key ? undefined : feed.holder;
      return confidence ? [{ to: feed.send, link, confidence, line: via ? undefined : node.line, via }] : [];
    },
  );
  const own = feedsAt(declaration).map(
    (feed): Link => ({
      to: feed.send,
      link: 'call',
      confidence: seed && decidesMessage(feed, seed) ? 'certain' : 'possible',
    }),
  );
  return [...used, ...own, ...(seed ? payloadLinks(declaration) : [])];
}
