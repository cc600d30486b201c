// Classes that no longer match what they implement.
import type { Seed } from '../../../analyser.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { isCalledByLibrary, OBJECT_METHOD } from '../../../languages/java/dispatch.ts';
import { hasSameSignature, hierarchyOf, isVirtual, overriddenBy } from '../../../languages/java/members.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { libraryAncestors, superclassOf } from '../../../languages/java/types.ts';
import { familyOf } from '../everywhere.ts';
import type { Lost } from './lost-members.ts';

export function brokenImplementations(seeds: Seed[], lost: Lost[]): DanglingUse[] {
  const newlyAbstract = seeds.flatMap(({ declaration, other }) => {
    const isInHead = declaration.file.codebase.side === 'head';
    const wasAbstract = other instanceof JavaMethod && other.isAbstract;
    return isInHead && declaration instanceof JavaMethod && declaration.isAbstract && !wasAbstract ? declaration : [];
  });
  const methods = lost.flatMap(({ member, heir }) =>
    member instanceof JavaMethod && isVirtual(member) && !heir.methods.some(({ key }) => key === member.key)
      ? { member, heir }
      : [],
  );
  return [
    ...newlyAbstract.flatMap((method) => unimplemented(method, method.cls)),
    ...methods.flatMap(({ member, heir }) =>
      hierarchyOf(heir)
        .flatMap((cls) => (cls.isLibrary ? [] : cls.methodsNamed(member.name)))
        .filter((method) => method.isAbstract)
        .flatMap((method) => unimplemented(method, heir)),
    ),
    ...methods.flatMap(({ member, heir }) => staleOverrides(member, heir)),
  ];
}

function unimplemented(method: JavaMethod, top: JavaClass): DanglingUse[] {
  if (method.cls.kind === 'annotation' || OBJECT_METHOD.test(method.key)) return [];
  // An enum's constants may each bring their own body.
  const isConcrete = (cls: JavaClass): boolean =>
    !cls.isAbstract && !cls.fields.some((field) => field.isEnumConstant && field.node.field('body'));
  return familyOf(top)
    .filter(isConcrete)
    .flatMap((cls): DanglingUse[] => {
      const namesakes = hierarchyOf(cls)
        .flatMap((each) => each.methodsNamed(method.name))
        .filter((other) => !other.isAbstract);
      if (namesakes.some((other) => hasSameSignature(other, method, cls))) return [];
      const stale = namesakes.find((other) => !other.cls.isLibrary && overriddenBy(other).length === 0);
      const mayInherit = hierarchyOf(cls).some((each) => {
        const parent = superclassOf(each);
        return each.file.text.includes('@Delegate') || (parent && (!parent.cls || parent.cls.isLibrary));
      });
      const { file, line } = stale ?? cls;
      return [
        {
          declaration: method,
          cause: 'unimplemented',
          file,
          line,
          confidence: mayInherit && !stale ? 'likely' : 'certain',
        },
      ];
    });
}

function staleOverrides(was: JavaMethod, heir: JavaClass): DanglingUse[] {
  if (isCalledByLibrary(was) || was.has('final') || was.generated) return [];
  return familyOf(heir)
    .slice(1)
    .flatMap((cls) => cls.methodsNamed(was.name))
    .filter((method) => method.arity === was.arity && annotationsOf(method).some(({ name }) => name === 'Override'))
    .filter((method) => overriddenBy(method).length === 0)
    .map(({ cls, file, line }) => ({
      declaration: was,
      cause: heir.methodsNamed(was.name).length > 0 ? 'signature' : 'deleted',
      file,
      line,
      confidence: libraryAncestors(cls).length > 0 ? 'likely' : 'certain',
    }));
}
