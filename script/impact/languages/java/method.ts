import { oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { JavaDeclaration } from './declaration.ts';
import type { JavaField } from './field.ts';
import { declaredType, typeFrom } from './type-names.ts';
import { type JavaType, typeOfClass, VOID } from './types.ts';

export const CONSTRUCTOR = '<init>';

export interface Parameter {
  name: string;
  /** For varargs, the array type. */
  type: JavaType;
  /** Absent if generated. */
  node?: SyntaxNode;
}

export interface GeneratedMethod {
  /** `CONSTRUCTOR` for a constructor. */
  name: string;
  /** The declaration that it comes from, and at whose line it is shown. */
  source: JavaDeclaration;
  /** The fields that its parameters mirror, or other parameters. */
  parameters?: Parameter[];
  returns?: () => JavaType;
  isStatic?: boolean;
  reads?: JavaField[];
  writes?: JavaField[];
  /** What its behaviour depends on besides those fields. */
  fingerprint?: string;
}

export class JavaMethod extends JavaDeclaration {
  readonly isConstructor: boolean;

  constructor(
    node: SyntaxNode,
    readonly cls: JavaClass,
    readonly generated?: GeneratedMethod,
  ) {
    const isConstructor = generated ? generated.name === CONSTRUCTOR : node.type.includes('constructor');
    super(node, isConstructor ? cls.name : (generated?.name ?? node.field('name')?.text ?? ''));
    this.isConstructor = isConstructor;
  }

  get key(): string {
    return keyOfMethod(this);
  }

  override get line(): number {
    return this.generated?.source.line ?? super.line;
  }

  override get fingerprint(): string {
    return this.generated ? (this.generated.fingerprint ?? '') : super.fingerprint;
  }

  override has(modifier: string): boolean {
    if (!this.generated) return super.has(modifier);
    return modifier === 'public' || (modifier === 'static' && !!this.generated.isStatic);
  }

  get body(): SyntaxNode | undefined {
    return this.generated ? undefined : this.node.field('body');
  }

  get isAbstract(): boolean {
    return !this.generated && !this.body && !this.has('native');
  }

  get parameterNodes(): SyntaxNode[] {
    const list = (this.node.type.startsWith('compact') ? this.cls.node : this.node).field('parameters');
    return this.generated ? [] : (list?.children.filter((node) => node.type !== 'receiver_parameter') ?? []);
  }

  get arity(): number {
    return (this.generated?.parameters ?? this.parameterNodes).length;
  }

  get parameters(): Parameter[] {
    return parametersOf(this);
  }

  get isVarargs(): boolean {
    return (this.generated?.parameters?.at(-1)?.node ?? this.parameterNodes.at(-1))?.type === 'spread_parameter';
  }

  get returnType(): JavaType {
    if (this.isConstructor) return typeOfClass(this.cls);
    return this.generated ? (this.generated.returns?.() ?? VOID) : typeFrom(this.node.field('type'));
  }

  get typeParameters(): SyntaxNode[] {
    return this.generated ? [] : (this.node.field('type_parameters')?.children ?? []);
  }
}

const parametersOf = oncePer(
  (method: JavaMethod): Parameter[] =>
    method.generated?.parameters ??
    method.parameterNodes.map((node) => {
      const declarator = node.child('variable_declarator') ?? node;
      return { name: declarator.field('name')?.text ?? '', type: declaredType(declarator), node };
    }),
);

/** Made from the types as written, so that comparing two versions of a file reads no other file. */
const keyOfMethod = oncePer((method: JavaMethod): string => {
  const written = (node: SyntaxNode): string => {
    const type = node.field('type') ?? node.children.find((child) => child.type !== 'modifiers');
    const suffix = node.type === 'spread_parameter' ? '[]' : (node.field('dimensions')?.text ?? '');
    return `${type?.text.replace(/<.*>|\s/gs, '')}${suffix}`;
  };
  const types = method.generated?.parameters?.map((parameter) => parameter.name) ?? method.parameterNodes.map(written);
  return `${method.cls.key}#${method.name}(${types})`;
});
