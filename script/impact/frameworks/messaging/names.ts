// The names of topics, queues and exchanges, and how they compare.
import { unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { frameOf } from '../services/frames.ts';
import { factoriesNamed } from '../services/injected.ts';
import { returnedIn } from '../services/origins.ts';
import { textsOf, textsOfValue } from '../services/texts.ts';
import { resolvePlaceholders, settingValues } from '../spring-settings/values.ts';

/** Fills in placeholders, and the two common expressions: a list in a setting, and the name of a bean. */
export function namesIn(text: string, file: SourceFile): string[] {
  return resolvePlaceholders(text, file).flatMap((filled) => {
    const list = filled.match(/^#\{\s*'(.*)'(\.split\(.*\))?\s*\}$/)?.[1];
    if (list) return list.split(/\s*,\s*/);
    const bean = filled.match(/^#\{@?(\w+)(\.name|\.getName\(\))?\}$/)?.[1];
    const factories = bean ? ['Queue', 'Topic'].flatMap((sort) => factoriesNamed(bean, sort, file)) : [];
    const made = factories.flatMap((method) => returnedIn(frameOf(method)));
    return made.length > 0 ? made.flatMap(textsOfValue) : filled;
  });
}

/** The names in annotation values or arguments, each of which may be a list. */
export function namesAt(nodes: SyntaxNode[]): string[] {
  const items = nodes.flatMap((node) => {
    const isList = /^(Arrays\.asList|(List|Set)\.of|Collections\.singleton(List)?|Lists\.newArrayList)\(/.test(
      node.text,
    );
    return (isList && node.field('arguments')?.children) || node;
  });
  return unique(items.flatMap((node) => textsOf(node).flatMap((text) => namesIn(text, node.file))));
}

export function destinationsOf(binding: string, file: SourceFile): string[] {
  return settingValues(`spring.cloud.stream.bindings.${binding}.destination`, file).flatMap((names) =>
    names.split(/\s*,\s*/),
  );
}

/** A binding that no setting maps is its own destination. */
export function boundNames(bindings: string[], file: SourceFile): string[] {
  return bindings.flatMap((binding) =>
    destinationsOf(binding, file).length > 0 ? destinationsOf(binding, file) : binding,
  );
}

/** A name with a part that is known only at run time may be any that fits the rest. */
export function matchName(sent: string, heard: string): Confidence | undefined {
  if (![sent, heard].some((name) => name.includes(UNKNOWN_PART))) return sent === heard ? 'likely' : undefined;
  const fits = (name: string, pattern: string): boolean => {
    const pieces = pattern.split(UNKNOWN_PART).map((piece) => piece.replace(/\W/g, '\\$&'));
    return pieces.some(Boolean) && new RegExp(`^${pieces.join('.*')}$`).test(name);
  };
  return fits(heard, sent) || fits(sent, heard) ? 'possible' : undefined;
}
