import { JAVA_WIDER } from '../../../../constants/contract.ts';
import { squeezed } from '../../../base/lines.ts';
import type { JavaClass } from '../../../impact/languages/java/class.ts';
import type { JavaDeclaration } from '../../../impact/languages/java/declaration.ts';
import { hierarchyOf } from '../../../impact/languages/java/members.ts';
import type { JavaMethod } from '../../../impact/languages/java/method.ts';
import { classesIn } from '../../../impact/languages/java/places.ts';
import { ancestorsOf, type JavaType } from '../../../impact/languages/java/types.ts';
import { simpleName, unitOf } from '../../../impact/languages/java/unit.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { type Offer, packageOffer, supertypeOffer } from '../dialect.ts';

const UNCHECKED = /^(Runtime|Illegal(Argument|State)|UnsupportedOperation|NullPointer)Exception$/;

function written({ name, args, dimensions }: JavaType): string {
  return `${simpleName(name)}${args.length > 0 ? `<${args.map(written).join()}>` : ''}${'[]'.repeat(dimensions)}`;
}

/** A resolved type keeps only the bound of a wildcard. */
function wildcardsIn(parameter?: SyntaxNode): string {
  return (
    parameter
      ?.field('type')
      ?.text.match(/\?\s*(extends|super)/g)
      ?.map(squeezed)
      .join('') ?? ''
  );
}

function offerOf(member: JavaDeclaration, owner: JavaClass): Offer {
  const isOpen = member.has('public') || owner.isInterface || member.node.type === 'enum_constant';
  const visibility = member.has('private') ? 0 : isOpen ? 3 : member.has('protected') ? 2 : 1;
  const node = member.node.field('name') ?? member.node;
  const manner = member.has('static') ? 'static' : '';
  const restrictions = ['final', 'sealed', 'abstract'].filter((word) => !owner.isInterface && member.has(word));
  return { name: `${owner.name}.${member.name}`, node, visibility, manner, restrictions };
}

/** Raw types and inference keep old code valid when a declaration first becomes generic. */
function generics(typeParameters: SyntaxNode[]): Pick<Offer, 'typeParameters' | 'infersTypeArguments'> {
  return {
    infersTypeArguments: true,
    typeParameters: typeParameters.map((node) => {
      const bounds = node.child('type_bound')?.children.map(({ text }) => squeezed(text));
      return { name: node.child('type_identifier')?.text ?? '', bound: bounds && [bounds.sort().join('&')] };
    }),
  };
}

function methodOffer(method: JavaMethod, owner: JavaClass): Offer {
  const parameters = method.parameters.map(({ type, node }, at) => {
    const isRest = method.isVarargs && at === method.arity - 1;
    return { name: `${at}`, type: [written(type) + wildcardsIn(node)], isRest, isOptional: isRest };
  });
  return {
    ...offerOf(method, owner),
    ...generics(method.typeParameters),
    parameters,
    type: method.isConstructor ? undefined : [written(method.returnType)],
    throws: method.node
      .child('throws')
      ?.children.map(({ text }) => text)
      .filter((name) => !UNCHECKED.test(name)),
    isDemanded: method.cls === owner && method.isAbstract && !method.node.field('value'),
    isExact: method.isAbstract,
  };
}

/** Inherited members count, so that a method can move up. */
export function offersOf(file: SourceFile): Offer[] {
  const { packageName, root } = unitOf(file);
  return [packageOffer(packageName, root), ...classesIn(file).flatMap(offersOfClass)];
}

function offersOfClass(cls: JavaClass): Offer[] {
  const own = { ...offerOf(cls, cls), ...generics(cls.typeParameters), name: cls.name };
  if (cls.isInterface) own.manner = cls.kind;
  const constructors = cls.methods.filter(({ isConstructor }) => isConstructor);
  // Nobody could extend it before either.
  if (constructors.length > 0 && constructors.every((each) => each.has('private'))) own.restrictions = [];
  const lineage = hierarchyOf(cls).filter((each) => !each.isLibrary);
  const isOwn = (member: JavaMethod): boolean => member.cls === cls;
  const methods = [
    ...lineage
      .flatMap((each) => each.methods)
      .filter((method) => isOwn(method) || !(method.isConstructor || method.has('private'))),
  ];
  const implicit = methods.some(({ isConstructor }) => isConstructor)
    ? []
    : [{ node: own.node, visibility: own.visibility, name: `${cls.name}.${cls.name}`, parameters: [] }];
  const fields = lineage
    .flatMap((each) => each.fields)
    .map((field) => ({ ...offerOf(field, cls), type: [written(field.type)] }));
  const supertypes = ancestorsOf(cls)
    .slice(1)
    .map((type) => supertypeOffer(own, written(type)));
  const members = [...supertypes, ...implicit, ...methods.map((method) => methodOffer(method, cls)), ...fields];
  return [own, ...members.map((member) => ({ ...member, visibility: Math.min(member.visibility, own.visibility) }))];
}

export function accepts(wider: string, type: string): boolean {
  if (wider.startsWith(`${type}?`)) return true;
  if (type.includes('&')) return wider.split('&').every((bound) => type.split('&').includes(bound));
  const [, name = '', rest = ''] = /^(\w*)(.*)/.exec(type) ?? [];
  return (
    wider === 'Object' || (Object.hasOwn(JAVA_WIDER, name) && !!JAVA_WIDER[name]?.some((each) => each + rest === wider))
  );
}
