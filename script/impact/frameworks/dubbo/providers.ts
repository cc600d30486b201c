// The classes and methods that Dubbo exports.

import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, classNamed, filesMentioning } from '../../languages/java/class-search.ts';
import {
  hasSameSignature,
  hierarchyOf,
  isVirtual,
  subclassesOf,
  visibleMethods,
} from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { directSupertypes, type JavaType, libraryAncestors } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { classesRunning } from '../services/library-types.ts';
import { usesOfLocal } from '../services/locals.ts';
import { refersTo } from '../services/spring-xml.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { annotatedContract, type Contract, contractOfTag, dubboAnnotation, dubboTags } from './contracts.ts';

export interface Procedure {
  cls: JavaClass;
  contract: Contract;
}

const PACKAGE = /\b(apache|alibaba)\.dubbo\./;

const usesDubbo = oncePer(
  (codebase: Codebase): boolean =>
    filesMentioning(codebase, 'DubboService').length > 0 ||
    filesMentioning(codebase, 'dubbo').some(({ text }) => PACKAGE.test(text)) ||
    dubboTags(codebase).length > 0,
);

function interfacesOf(cls: JavaClass): JavaType[] {
  return hierarchyOf(cls)
    .filter(({ isInterface }) => !isInterface)
    .flatMap((each) => directSupertypes(each).slice(each.node.field('superclass') ? 1 : 0));
}

function isHandedOver(creation: SyntaxNode): boolean {
  const local = creation.parent?.type === 'variable_declarator' ? creation.parent.field('name') : undefined;
  return (local ? usesOfLocal(local) : [creation]).some((use) => /^(setRef|ref)$/.test(calledName(use.parent?.parent)));
}

/** `service.setRef(new Impl())`, or a `@Bean` method that is marked as a service. */
function exportsInCode(cls: JavaClass, name: string): Contract[] {
  if (
    !filesMentioning(cls.file.codebase, cls.name).some(({ text }) =>
      /ServiceConfig|ServiceBuilder|DubboService/.test(text),
    )
  )
    return [];
  return mentionsOfClass(cls).flatMap(({ holder, node }) => {
    const annotation = holder.cls && dubboAnnotation(holder, 'Service');
    const isExported = annotation || isHandedOver(node.parent as SyntaxNode);
    return isExported && node.parent?.type === 'object_creation_expression' ? annotatedContract(name, annotation) : [];
  });
}

export const exportsOf = oncePer((cls: JavaClass): Contract[] => {
  const [first] = cls.isAbstract || !usesDubbo(cls.file.codebase) ? [] : interfacesOf(cls);
  if (!first) return [];
  const annotation = hierarchyOf(cls).flatMap((each) => dubboAnnotation(each, 'Service') ?? [])[0];
  if (annotation) {
    const literal = annotation.values('interfaceClass')[0]?.children[0];
    const name = literal ? typeFrom(literal).name : (annotation.strings('interfaceName')[0] ?? first.name);
    return [annotatedContract(name, annotation)];
  }
  const names = [...interfacesOf(cls).map(({ name }) => name), ...hierarchyOf(cls).map((each) => each.qualifiedName)];
  const tags = dubboTags(cls.file.codebase)
    .filter(({ attributes, file }) => names.includes(attributes.interface ?? '') && shareContext(file, cls.file))
    .filter((tag) => refersTo(tag, tag.attributes.ref ?? tag.attributes.class, cls));
  return tags.length > 0 ? tags.map(contractOfTag) : exportsInCode(cls, first.name);
});

export function providersOf(interfaceName: string, from: SourceFile): JavaClass[] {
  const named = classesMentioning(from.codebase, simpleName(interfaceName));
  const declared = classNamed(interfaceName, from);
  return unique([...named, ...(declared ? subclassesOf(declared) : [])]).filter((cls) =>
    exportsOf(cls).some(({ name }) => name === interfaceName),
  );
}

function isPartOf(method: JavaMethod, { cls, contract }: Procedure): boolean {
  const declared = classNamed(contract.name, cls.file);
  if (declared && visibleMethods(declared, method.name).some((each) => hasSameSignature(each, method, cls)))
    return true;
  if (declared && libraryAncestors(declared).length === 0) return false;
  // The interface is in a jar, so only the implementation can tell.
  return hasAnnotation(method, 'Override') || (!declared && !method.file.text.includes('@Override'));
}

export const proceduresAt = oncePer((method: JavaMethod): Procedure[] => {
  if (!usesDubbo(method.file.codebase) || !isVirtual(method) || !method.has('public')) return [];
  return classesRunning(method)
    .flatMap((cls) => exportsOf(cls).map((contract) => ({ cls, contract })))
    .filter((procedure) => isPartOf(method, procedure));
});
