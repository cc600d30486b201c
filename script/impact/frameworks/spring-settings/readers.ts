// Where Java code and Spring's XML name a setting.

import { groupBy, isDefined, oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { classesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { constantOf } from '../../languages/java/constants.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import { unitOf } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { isBeanMethod } from '../spring-beans/beans.ts';
import { destinationsOf } from '../spring-beans/filling.ts';
import { xmlDefinitionsOf } from '../spring-beans/xml.ts';
import { allPlaceholdersIn, canonical, isWithin, lastPart } from './keys.ts';
import { settingsIn } from './setting.ts';
import { isSettingsFile, settingsCandidatesOf } from './sources.ts';

const LOOKUP = /^(get|contains)\w*(Property|Config|Value|String|Int|Integer|Long|Boolean)$/;

export interface Reader {
  /** Canonical. */
  key: string;
  /** What gets the value. */
  destinations: Declaration[];
  line: number;
  confidence: Confidence;
  /** Has a default, or copes in some other way if the key is missing. */
  isOptional: boolean;
}

/** String literals by the words at which a key could end. One pass serves any number of changed keys. */
const literalsByLastPart = oncePer((codebase: Codebase) => {
  const places = codebase.read(JAVA_FILE).flatMap((file) =>
    [...file.text.matchAll(/"(?:[^"\\\n]|\\.)*"/g)].flatMap(({ 0: literal, index }) => {
      const isKeyLike = literal.includes('${') || /^"[\w.:}[\]-]+"$/.test(literal);
      const words = isKeyLike ? (literal.match(/[\w-]+(?=["}:[])/g) ?? []) : [];
      return words.map((word) => ({ word, file, index }));
    }),
  );
  return groupBy(places, ({ word }) => canonical(word));
});

function destinationsAt(node: SyntaxNode): Declaration[] {
  const holder = holderOf(node);
  const annotation = node.above(({ type }) => type === 'annotation');
  const isInjected = annotation?.field('name')?.text.endsWith('Value');
  if (!(holder instanceof JavaMethod) || !isInjected || isBeanMethod(holder)) return [holder].filter(isDefined);
  const annotated = annotation?.parent?.parent;
  const parameters = holder.parameters.filter((each) => annotated === holder.node || annotated === each.node);
  return parameters.flatMap((parameter) => destinationsOf(holder, parameter));
}

function placeholderReaders(text: string, line: number, destinations: Declaration[]): Reader[] {
  return allPlaceholdersIn(text).map(({ key, fallback }) => {
    return { key: canonical(key), destinations, line, confidence: 'certain', isOptional: fallback !== undefined };
  });
}

function readersAt(literal: SyntaxNode): Reader[] {
  let whole = literal;
  while (whole.parent?.type === 'binary_expression' && constantOf(whole.parent) !== undefined) whole = whole.parent;
  const text = constantOf(whole) ?? '';
  const { line } = literal;
  if (text.includes('${')) return placeholderReaders(text, line, destinationsAt(whole));
  const call = whole.parent?.type === 'argument_list' ? whole.parent.parent : undefined;
  const name = call && argumentsOf(call)[0] === whole ? calledName(call) : '';
  // A dotted key is telling wherever it stands, as in a constant. A single word is not.
  if (!text.includes('.') && !name.endsWith('Property')) return [];
  const confidence = LOOKUP.test(name) ? 'certain' : 'likely';
  return [
    {
      key: canonical(text),
      destinations: destinationsAt(whole),
      line,
      confidence,
      isOptional: name !== 'getRequiredProperty',
    },
  ];
}

/** Conditions, and the placeholders outside Java. */
const otherReaders = oncePer((codebase: Codebase): Reader[] => {
  const names = ['ConditionalOnProperty', 'ConditionalOnBooleanProperty'];
  const members = classesMentioning(codebase, ...names).flatMap((cls) => [cls, ...cls.writtenMethods]);
  const conditions = members.flatMap((member) =>
    annotationsCalled(member, ...names).flatMap((annotation) => {
      const prefix = annotation
        .strings('prefix')
        .map((text) => text.replace(/\.$/, ''))
        .filter(Boolean);
      return annotation.strings('name', 'value').map((name): Reader => {
        const key = canonical([...prefix, name].join('.'));
        return { key, destinations: [member], line: member.startLine, confidence: 'certain', isOptional: true };
      });
    }),
  );
  const texts = [
    ...settingsCandidatesOf(codebase).filter(isSettingsFile).flatMap(settingsIn),
    ...xmlDefinitionsOf(codebase),
  ];
  return [...conditions, ...texts.flatMap((each) => placeholderReaders(each.fingerprint, each.line, [each]))];
});

/** The readers of a canonical key in the files that `canSee` it. */
export function readersOf(canonicalName: string, codebase: Codebase, canSee: (file: SourceFile) => boolean): Reader[] {
  const literals = (literalsByLastPart(codebase).get(lastPart(canonicalName)) ?? [])
    .filter((place) => !unitOf(place.file).isOutsideCode(place.index) && canSee(place.file))
    .map((place) => unitOf(place.file).root.at(place.index))
    .filter((node) => node.type === 'string_literal');
  // An element of a list is read with the list.
  const isRead = (key: string): boolean =>
    isWithin(canonicalName, key) && /^(\.\d+)*$/.test(canonicalName.slice(key.length));
  return [...literals.flatMap(readersAt), ...otherReaders(codebase)].filter(
    ({ key, destinations }) => isRead(key) && destinations.some((each) => canSee(each.file)),
  );
}
