import { JAVA_WIDER } from '../../../../constants/contract.ts';
import type { JavaClass } from '../../../impact/languages/java/class.ts';
import type { JavaDeclaration } from '../../../impact/languages/java/declaration.ts';
import { hierarchyOf } from '../../../impact/languages/java/members.ts';
import type { JavaMethod } from '../../../impact/languages/java/method.ts';
import { classesIn } from '../../../impact/languages/java/places.ts';
import type { JavaType } from '../../../impact/languages/java/types.ts';
import { simpleName } from '../../../impact/languages/java/unit.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { Offer } from '../dialect.ts';

const UNCHECKED = /^(Runtime|Illegal(Argument|State)|UnsupportedOperation|NullPointer)Exception$/;

function written({ name, args, dimensions }: JavaType): string {
  return `${simpleName(name)}${args.length > 0 ? `<${args.map(written).join()}>` : ''}${'[]'.repeat(dimensions)}`;
}

function offerOf(member: JavaDeclaration, owner: JavaClass): Offer {
  const isOpen = member.has('public') || owner.isInterface || member.node.type === 'enum_constant';
  const visibility = member.has('private') ? 0 : isOpen ? 3 : member.has('protected') ? 2 : 1;
  const node = member.node.field('name') ?? member.node;
  return { name: `${owner.name}.${member.name}`, node, visibility, manner: member.has('static') ? 'static' : '' };
}

function methodOffer(method: JavaMethod, owner: JavaClass): Offer {
  const parameters = method.parameters.map(({ type }, at) => {
    const isRest = method.isVarargs && at === method.arity - 1;
    return { name: `${at}`, type: [written(type)], isRest, isOptional: isRest };
  });
  return {
    ...offerOf(method, owner),
    parameters,
    type: method.isConstructor ? undefined : [written(method.returnType)],
    throws: method.node
      .child('throws')
      ?.children.map(({ text }) => text)
      .filter((name) => !UNCHECKED.test(name)),
    isDemanded: method.cls === owner && method.isAbstract,
  };
}

/** Inherited members count, so that a method can move up. */
export function offersOf(file: SourceFile): Offer[] {
  return classesIn(file).flatMap((cls) => {
    const own = { ...offerOf(cls, cls), name: cls.name };
    const lineage = hierarchyOf(cls).filter((each) => !each.isLibrary);
    const isOwn = (member: JavaMethod): boolean => member.cls === cls;
    const methods = [
      ...lineage
        .flatMap((each) => each.methods)
        .filter((method) => isOwn(method) || !(method.isConstructor || method.has('private'))),
    ];
    const implicit = methods.some(({ isConstructor }) => isConstructor)
      ? []
      : [{ ...own, manner: '', name: `${cls.name}.${cls.name}`, parameters: [] }];
    const fields = lineage
      .flatMap((each) => each.fields)
      .map((field) => ({ ...offerOf(field, cls), type: [written(field.type)] }));
    const members = [...implicit, ...methods.map((method) => methodOffer(method, cls)), ...fields];
    return [own, ...members.map((member) => ({ ...member, visibility: Math.min(member.visibility, own.visibility) }))];
  });
}

export function accepts(wider: string, type: string): boolean {
  const [, name = '', rest = ''] = /^(\w*)(.*)/.exec(type) ?? [];
  return (
    wider === 'Object' || (Object.hasOwn(JAVA_WIDER, name) && !!JAVA_WIDER[name]?.some((each) => each + rest === wider))
  );
}
