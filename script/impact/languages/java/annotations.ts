import { oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { constantOf } from './constants.ts';
import { JavaDeclaration } from './declaration.ts';
import { JavaMethod } from './method.ts';
import { argumentsOf } from './nodes.ts';
import { typeFrom } from './type-names.ts';
import type { JavaType } from './types.ts';
import { simpleName } from './unit.ts';

export class Annotation {
  /** The simple name. */
  readonly name: string;

  constructor(
    readonly node: SyntaxNode,
    /** For a meta-annotation, the use of the project's own annotation that carries it. */
    readonly carrier?: Annotation,
  ) {
    this.name = simpleName(node.field('name')?.text ?? '');
  }

  get type(): JavaType {
    return typeFrom(this.node.field('name'));
  }

  /** The project's own declaration of it. */
  get declaration(): JavaClass | undefined {
    return this.type.cls?.kind === 'annotation' ? this.type.cls : undefined;
  }

  /** The elements of the first of these attributes that is set; a single value counts as one element. */
  values(...attributes: string[]): SyntaxNode[] {
    const passedDown = this.carrier?.declaration?.writtenMethods
      .filter((element) => attributes.some((attribute) => standsFor(element, this.name, attribute)))
      .map((element) => element.name);
    const candidates = [
      passedDown ? (this.carrier?.values(...passedDown) ?? []) : [],
      ...attributes.map((attribute) => elementsOf(this.written(attribute))),
      ...attributes.map((attribute) => elementsOf(this.declaration?.methodsNamed(attribute)[0]?.node.field('value'))),
    ];
    return candidates.find((elements) => elements.length > 0) ?? [];
  }

  /** Like `values`, with constants folded. One that the source does not declare is given as `{Owner.NAME}`. */
  strings(...attributes: string[]): string[] {
    return this.values(...attributes).map((value) => constantOf(value) ?? `{${value.text}}`);
  }

  /** The expression given for the attribute at this very use. */
  written(attribute: string): SyntaxNode | undefined {
    const given = argumentsOf(this.node);
    const pair = given.find((node) => node.field('key')?.text === attribute);
    return pair
      ? pair.field('value')
      : given.find((node) => attribute === 'value' && node.type !== 'element_value_pair');
  }
}

function elementsOf(value: SyntaxNode | undefined): SyntaxNode[] {
  return value?.type === 'element_value_array_initializer' ? value.children : value ? [value] : [];
}

/** Whether an element of a composed annotation overrides an attribute of the one that it carries. */
function standsFor(element: JavaMethod, carried: string, attribute: string): boolean {
  const alias = annotationsOf(element).find(({ name }) => name === 'AliasFor');
  const target = alias?.values('annotation')[0]?.children[0]?.text;
  if (!alias || !target) return element.name === attribute && attribute !== 'value';
  return simpleName(target) === carried && (alias.strings('attribute', 'value')[0] ?? element.name) === attribute;
}

/** A declaration, or the node of a parameter. */
export type Annotated = JavaDeclaration | SyntaxNode;

const annotationsAt = oncePer((node: SyntaxNode): Annotation[] => {
  const nodes = node.child('modifiers')?.children.filter((child) => child.type.endsWith('annotation')) ?? [];
  return nodes.map((each) => new Annotation(each));
});

/** The annotations as written. */
export function annotationsOf(annotated: Annotated): Annotation[] {
  if (!(annotated instanceof JavaDeclaration)) return annotationsAt(annotated);
  const isGenerated = annotated instanceof JavaMethod ? annotated.generated : (annotated as JavaClass).generatedName;
  return isGenerated ? [] : annotationsAt(annotated.node);
}

const withMetaAnnotations = oncePer((written: Annotation[]): Annotation[] => {
  const found = [...written];
  const opened = new Set<JavaClass>();
  for (const carrier of found) {
    const { declaration } = carrier;
    if (!declaration || opened.has(declaration)) continue;
    opened.add(declaration);
    found.push(...annotationsOf(declaration).map(({ node }) => new Annotation(node, carrier)));
  }
  return found;
});

/** The annotations as written, and then those that the project's own annotations carry. */
export function allAnnotationsOf(annotated: Annotated): Annotation[] {
  return withMetaAnnotations(annotationsOf(annotated));
}

/** A library's annotations with these simple names, written or carried. A project's namesake does not count. */
export function annotationsCalled(annotated: Annotated, ...names: string[]): Annotation[] {
  return allAnnotationsOf(annotated).filter((annotation) => names.includes(annotation.name) && !annotation.declaration);
}

export function hasAnnotation(annotated: Annotated, ...names: string[]): boolean {
  return annotationsCalled(annotated, ...names).length > 0;
}
