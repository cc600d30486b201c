import { groupBy, oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { fingerprintOf, JavaDeclaration } from './declaration.ts';
import { extensionsOf } from './extension.ts';
import { JavaField, JavaInitialiser } from './field.ts';
import { implicitMethods } from './implicit-members.ts';
import { isLibraryFile } from './libraries.ts';
import { CONSTRUCTOR, JavaMethod } from './method.ts';
import { classAt, isClassNode } from './places.ts';
import { unitOf } from './unit.ts';

export const CLASS_KINDS: Record<string, JavaClass['kind']> = {
  class_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  record_declaration: 'record',
  annotation_type_declaration: 'annotation',
};
const METHOD_NODE = /^(method|constructor|compact_constructor|annotation_type_element)_declaration$/;

export type JavaMember = JavaMethod | JavaField | JavaInitialiser;

/** A class, interface, enum, record or annotation type. For an anonymous class, `node` is its body. */
export class JavaClass extends JavaDeclaration {
  readonly kind: 'class' | 'interface' | 'enum' | 'record' | 'annotation';
  /** Local or anonymous: its code counts as part of the member that holds it. */
  readonly isLocal: boolean;
  /** Such as `Outer.Inner`. */
  readonly nestedName: string;
  readonly qualifiedName: string;
  private readonly memberNodes: SyntaxNode[];

  /** With `generatedName`, a class that a framework nests in `cls`. */
  constructor(
    node: SyntaxNode,
    readonly cls: JavaClass | undefined,
    readonly generatedName?: string,
  ) {
    super(node, generatedName ?? node.field('name')?.text ?? '');
    this.kind = (generatedName ? undefined : CLASS_KINDS[node.type]) ?? 'class';
    this.isLocal = !!cls && (cls.isLocal || !(generatedName || cls.memberNodes.includes(node)));
    this.nestedName = cls ? `${cls.nestedName}.${this.name || node.start}` : this.name;
    const { packageName } = unitOf(node.file);
    this.qualifiedName = packageName ? `${packageName}.${this.nestedName}` : this.nestedName;
    const members = generatedName ? [] : (node.field('body') ?? node).children;
    this.memberNodes = members.flatMap((member) =>
      member.type === 'enum_body_declarations' ? member.children : member,
    );
  }

  get key(): string {
    return this.nestedName;
  }

  /** Only the header counts: the members speak for themselves. */
  override get fingerprint(): string {
    const [components, body] = [this.node.field('parameters'), this.node.field('body')];
    const { text } = this.file;
    const header =
      text.slice(this.node.start, (components ?? body)?.start) +
      text.slice(components?.end ?? 0, components ? body?.start : 0);
    return `${unitOf(this.file).packageName} ${fingerprintOf(header)}`;
  }

  get isLibrary(): boolean {
    return isLibraryFile(this.file);
  }

  get isInterface(): boolean {
    return this.kind === 'interface' || this.kind === 'annotation';
  }

  get isAbstract(): boolean {
    return this.isInterface || this.has('abstract');
  }

  get typeParameters(): SyntaxNode[] {
    return this.node.field('type_parameters')?.children ?? [];
  }

  get nested(): JavaClass[] {
    return nestedOf(this);
  }

  get fields(): JavaField[] {
    return fieldsOf(this);
  }

  /** The methods and constructors that stand in the source. */
  get writtenMethods(): JavaMethod[] {
    return writtenMethodsOf(this);
  }

  /** Written, implicit and generated ones, but not inherited ones. */
  get methods(): JavaMethod[] {
    return methodsOf(this);
  }

  get initialisers(): JavaInitialiser[] {
    return initialisersOf(this);
  }

  get members(): JavaMember[] {
    return [...this.fields, ...this.initialisers, ...this.methods];
  }

  /** Constructors go by the name `CONSTRUCTOR`. */
  methodsNamed(name: string): JavaMethod[] {
    return methodsByName(this).get(name) ?? [];
  }

  nodesOfType(type: RegExp): SyntaxNode[] {
    return this.memberNodes.filter((member) => type.test(member.type));
  }
}

const nestedOf = oncePer((cls: JavaClass): JavaClass[] => {
  const written = cls
    .nodesOfType(/_declaration$/)
    .filter(isClassNode)
    .map(classAt);
  if (cls.generatedName || cls.isLibrary) return written;
  const generated = extensionsOf(cls.file.codebase).flatMap((extension) => extension.generatedClasses?.(cls) ?? []);
  const missing = generated.filter((name) => !written.some((other) => other.name === name));
  return [...written, ...missing.map((name) => new JavaClass(cls.node, cls, name))];
});

const fieldsOf = oncePer((cls: JavaClass): JavaField[] => {
  const components = cls.kind === 'record' ? (cls.node.field('parameters')?.children ?? []) : [];
  return [...components, ...cls.nodesOfType(/^(field_declaration|constant_declaration|enum_constant)$/)].flatMap(
    (node) => {
      const declarators = node.children.filter((child) => child.type === 'variable_declarator');
      return (declarators.length > 0 ? declarators : [node]).map((declarator) => new JavaField(node, cls, declarator));
    },
  );
});

const writtenMethodsOf = oncePer((cls: JavaClass) =>
  cls.nodesOfType(METHOD_NODE).map((node) => new JavaMethod(node, cls)),
);

const initialisersOf = oncePer((cls: JavaClass) =>
  cls.nodesOfType(/^(block|static_initializer)$/).map((node) => new JavaInitialiser(node, cls)),
);

const methodsOf = oncePer((cls: JavaClass): JavaMethod[] => {
  const extensions = cls.isLibrary ? [] : extensionsOf(cls.file.codebase);
  const generated = extensions.flatMap((extension) => extension.generatedMethods?.(cls) ?? []);
  const unwritten = [...generated, ...implicitMethods(cls, generated)];
  return [...cls.writtenMethods, ...unwritten.map((method) => new JavaMethod(method.source.node, cls, method))];
});

const methodsByName = oncePer((cls: JavaClass) =>
  groupBy(cls.methods, (method) => (method.isConstructor ? CONSTRUCTOR : method.name)),
);
