import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotation, annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, seenThrough, visibleMethods } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { classesIn } from '../../languages/java/places.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { type JavaType, typeOfClass } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';

/** A method as one mapper, or one class that it uses, has it: with the type variables filled in. */
export interface Conversion {
  owner: JavaClass;
  method: JavaMethod;
  sources: { name: string; type: JavaType }[];
  /** The result, or the parameter marked `@MappingTarget`. */
  target: JavaType;
}

export const mapstructFiles = oncePer((codebase: Codebase): SourceFile[] => filesMentioning(codebase, 'mapstruct'));

export function mappersIn(file: SourceFile): JavaClass[] {
  return classesIn(file).filter((cls) => hasAnnotation(cls, 'Mapper'));
}

function classesGiven(annotations: Annotation[], attribute: string): JavaClass[] {
  return annotations
    .flatMap((each) => each.values(attribute))
    .flatMap((value) => typeFrom(value.children[0]).cls ?? []);
}

export const conversionsOf = oncePer((owner: JavaClass): Conversion[] => {
  const written = hierarchyOf(owner).flatMap((cls) => (cls.isLibrary ? [] : cls.writtenMethods));
  const visible = unique(written.map(({ name }) => name)).flatMap((name) => visibleMethods(owner, name));
  return visible
    .filter((method) => !method.has('private') && !method.isConstructor && !method.generated)
    .map((method) => {
      const seen = (type: JavaType): JavaType => seenThrough(typeOfClass(owner), method.cls, type);
      const marked = (...names: string[]): JavaMethod['parameters'] =>
        method.parameters.filter(({ node }) => node && hasAnnotation(node, ...names));
      const others = marked('MappingTarget', 'Context', 'TargetType');
      const sources = method.parameters.filter((parameter) => !others.includes(parameter));
      const target = seen(marked('MappingTarget')[0]?.type ?? method.returnType);
      return { owner, method, target, sources: sources.map(({ name, type }) => ({ name, type: seen(type) })) };
    });
});

/** The methods that the mapper's generated code may call: its own, and those of the classes in `uses`. */
export const helpersOf = oncePer((mapper: JavaClass): Conversion[] => {
  const own = annotationsCalled(mapper, 'Mapper');
  const shared = classesGiven(own, 'config').flatMap((config) => annotationsCalled(config, 'MapperConfig'));
  return [mapper, ...classesGiven([...own, ...shared], 'uses')].flatMap(conversionsOf);
});
