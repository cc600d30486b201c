// `@ConfigurationProperties`: from a key to the field that it is bound to.
import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { type JavaType, rawType } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import { propertyCalled } from '../spring-beans/properties.ts';
import { canonical, isWithin } from './keys.ts';

const bindingsOf = oncePer((codebase: Codebase) =>
  classesMentioning(codebase, 'ConfigurationProperties')
    .flatMap((cls) => [cls, ...cls.writtenMethods])
    .flatMap((member) =>
      annotationsCalled(member, 'ConfigurationProperties').map((annotation) => ({
        member,
        prefix: canonical(annotation.strings('prefix', 'value')[0] ?? ''),
      })),
    ),
);

const isProjectClass = ({ cls }: JavaType): boolean => !!cls && !cls.isLibrary && cls.kind !== 'enum';

/** The innermost property that the path names. */
function bind(type: JavaType, [first, ...rest]: string[]): Declaration[] {
  if (first === undefined) return [];
  // One part of the path is the index in a list, or the key in a map.
  if (type.dimensions > 0) return bind({ ...type, dimensions: type.dimensions - 1 }, rest);
  if (!type.cls || !isProjectClass(type)) return type.args.slice(-1).flatMap((element) => bind(element, rest));
  const property = propertyCalled(type.cls, (name) => canonical(name) === first);
  if (!property) return [];
  const inner = bind(property.type, rest);
  return inner.length > 0 || (rest.length > 0 && isProjectClass(property.type)) ? inner : property.destinations;
}

export function boundTo(
  canonicalName: string,
  codebase: Codebase,
  canSee: (file: SourceFile) => boolean,
): Declaration[] {
  return bindingsOf(codebase)
    .filter(({ member, prefix }) => isWithin(canonicalName, prefix) && canSee(member.file))
    .flatMap(({ member, prefix }): Declaration[] => {
      const path = canonicalName.slice(prefix.length).split('.').filter(Boolean);
      if (!(member instanceof JavaMethod)) return bind(rawType(member), path);
      return isProjectClass(member.returnType) ? bind(member.returnType, path) : [member];
    });
}
