import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { fingerprintOf, JavaDeclaration } from './declaration.ts';
import { declaredType } from './type-names.ts';
import { type JavaType, typeOfClass } from './types.ts';

/** A field, an enum constant or a record component. */
export class JavaField extends JavaDeclaration {
  constructor(
    node: SyntaxNode,
    readonly cls: JavaClass,
    /** The part that holds the name; one declaration can have several. */
    readonly declarator: SyntaxNode,
  ) {
    super(node, declarator.field('name')?.text ?? '', declarator.field('name'));
  }

  get key(): string {
    return `${this.cls.key}#${this.name}`;
  }

  override get fingerprint(): string {
    if (this.isEnumConstant) return super.fingerprint;
    if (this.cls.kind === 'record' && !this.isStatic) return `${this.cls.fields.indexOf(this)} ${super.fingerprint}`;
    const shared = this.file.text.slice(this.node.start, this.node.field('declarator')?.start ?? this.node.start);
    return fingerprintOf(`${shared} ${this.declarator.text}`);
  }

  get isEnumConstant(): boolean {
    return this.node.type === 'enum_constant';
  }

  get isStatic(): boolean {
    return this.isEnumConstant || this.cls.isInterface || this.has('static');
  }

  get type(): JavaType {
    return this.isEnumConstant ? typeOfClass(this.cls) : declaredType(this.declarator);
  }

  get initialiser(): SyntaxNode | undefined {
    return this.declarator.field('value');
  }
}

export class JavaInitialiser extends JavaDeclaration {
  readonly isStatic: boolean;

  constructor(
    node: SyntaxNode,
    readonly cls: JavaClass,
  ) {
    super(node, node.type === 'block' ? 'initialiser' : 'static initialiser');
    this.isStatic = node.type !== 'block';
  }

  get key(): string {
    return `${this.cls.key}#{${this.cls.initialisers.indexOf(this)}}`;
  }
}
