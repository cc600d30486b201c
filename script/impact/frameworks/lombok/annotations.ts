import { type Annotation, annotationsOf } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { unitOf } from '../../languages/java/unit.ts';

/** Decided by imports alone: resolving a name would ask for the very members that are being generated. */
export function lombokAnnotation(declaration: JavaDeclaration, ...names: string[]): Annotation | undefined {
  const { imports, wildcardImports } = unitOf(declaration.file);
  return annotationsOf(declaration).find(({ name, node }) => {
    if (!names.includes(name)) return false;
    const written = node.field('name')?.text ?? '';
    const origins = written.includes('.') ? [written] : imports.has(name) ? [imports.get(name)] : wildcardImports;
    return origins.some((origin) => origin?.startsWith('lombok'));
  });
}

/** An attribute as written, without quotes. */
export function optionOf(annotation: Annotation | undefined, attribute: string): string | undefined {
  return annotation?.written(attribute)?.text.replaceAll('"', '');
}

export function instanceFieldsOf(cls: JavaClass): JavaField[] {
  return cls.fields.filter((field) => !field.isStatic);
}
