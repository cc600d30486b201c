// Injection points that are left without a bean. The code compiles, and the application does not start.
import { BEANS } from '../../../../../constants/java-gate.ts';
import { unique } from '../../../../base/collections.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { classesMentioning, classNamed, filesMentioning } from '../../../languages/java/class-search.ts';
import { subclassesOf } from '../../../languages/java/members.ts';
import { JavaMethod } from '../../../languages/java/method.ts';
import { ancestorsOf, type JavaType, rawType } from '../../../languages/java/types.ts';
import { simpleName } from '../../../languages/java/unit.ts';
import type { Sides } from '../../../sides.ts';
import type { SourceFile } from '../../../source-file.ts';
import { shareContext } from '../../spring-beans/applications.ts';
import {
  type Bean,
  beansMadeBy,
  beansOf,
  beansOfType,
  isBean,
  isBeanMethod,
  isComponent,
  runsInBean,
} from '../../spring-beans/beans.ts';
import { type InjectionPoint, injectionPointsOf } from '../../spring-beans/injection.ts';
import { xmlDefinitionsOf } from '../../spring-beans/xml.ts';
import { beansDefinedBy, beansNamed, namesOfTypes } from './lost-beans.ts';
import { withoutComments } from './resources.ts';

/** One for each place, however many beans could fill it before. */
export function unfilledInjections(lost: Bean[], sides: Sides): DanglingUse[] {
  const uses = lost.flatMap((bean) => namesOfTypes(bean).flatMap((type) => unfilledFor(bean, type, sides)));
  return unique(uses, ({ file, line }) => `${file.repo} ${file.path} ${line}`);
}

/** A `ref` in XML to a name that nothing has. Auto-configuration may give a library's bean the same name. */
export function unfilledReferences({ declaration, names, type }: Bean, sides: Sides): DanglingUse[] {
  const isTaken = (name: string, user: SourceFile): boolean =>
    beansNamed(name, user).length > 0 || isNamedInXml(name, sides);
  return xmlDefinitionsOf(sides.head)
    .filter(({ file, references }) => references.some((name) => names.includes(name) && !isTaken(name, file)))
    .filter(({ file }) => shareContext(declaration.file, sides.base.file(file.path, file.repo) ?? declaration.file))
    .map(({ file, line }) => {
      const cls = ownClassOf(type) && classNamed(type.name, file);
      const isSure = ownClassOf(type) && !(cls && mayBeSupplied(rawType(cls), sides));
      return { declaration, cause: 'bean', file, line, confidence: isSure ? 'certain' : 'likely' };
    });
}

/** Whatever has the name may give a bean of any type, as a factory or a remote reference does. */
function isNamedInXml(name: string, { head }: Sides): boolean {
  return xmlDefinitionsOf(head).some((each) => each.beanNames.includes(name) || each.element.attributes.alias === name);
}

function unfilledFor({ declaration, names }: Bean, type: string, sides: Sides): DanglingUse[] {
  const couldTakeIt = ({ file, qualifier }: InjectionPoint): boolean =>
    (!qualifier || names.includes(qualifier)) &&
    shareContext(declaration.file, sides.base.file(file.path, file.repo) ?? declaration.file);
  const mayLiveOn = names.some((name) => isNamedInXml(name, sides));
  return classesMentioning(sides.head, simpleName(type)).flatMap((host) =>
    injectionPointsOf(host)
      .filter((point) => point.type.name === type && isRequired(point) && couldTakeIt(point))
      .filter((point) => runsInBean(host) && !isFilled(point))
      .map((point) => ({
        declaration,
        cause: 'bean',
        file: point.file,
        line: (point.destinations[0] ?? host).line,
        confidence: mayLiveOn || mayBeSupplied(point.type, sides) || mayNotAsk(host) ? 'likely' : 'certain',
      })),
  );
}

function isRequired({ file, type }: InjectionPoint): boolean {
  return !new RegExp(`${BEANS.optional.source}[^;{]*\\b${simpleName(type.name)}\\b`).test(file.text);
}

const ownClassOf = ({ cls }: JavaType): JavaClass | undefined => (cls?.isLibrary ? undefined : cls);

function isFilled({ file, type, qualifier }: InjectionPoint): boolean {
  const [cls, name] = [ownClassOf(type), simpleName(type.name)];
  const classes = classesMentioning(file.codebase, name);
  const beans = [
    ...(cls
      ? beansOfType(cls)
      : classes.filter((each) => isComponent(each) && isNamedLike(each, name)).flatMap(beansOf)),
    ...classes
      .flatMap((each) => each.writtenMethods)
      .filter((method) => method.node.text.includes(name) && isBeanMethod(method))
      .flatMap(beansMadeBy)
      .concat(xmlDefinitionsOf(file.codebase).flatMap(beansDefinedBy))
      .filter((bean) => namesOfTypes(bean).some((each) => (cls ? each === type.name : each.endsWith(name)))),
  ];
  const isMade = ({ declaration }: Bean): boolean =>
    !(declaration instanceof JavaMethod) || runsInBean(declaration.cls);
  const isImported = (each: JavaClass): boolean => isBean(each) && beansOf(each).length === 0;
  return (
    beans
      .filter(isMade)
      .some(
        ({ declaration, names }) => shareContext(declaration.file, file) && (!qualifier || names.includes(qualifier)),
      ) ||
    (!!cls && [cls, ...subclassesOf(cls)].some((each) => isImported(each) || isProxied(each)))
  );
}

function isProxied(cls: JavaClass): boolean {
  return cls.isInterface && ancestorsOf(cls).some((type) => !ownClassOf(type) && BEANS.proxied.test(type.name));
}

function isNamedLike(cls: JavaClass, name: string): boolean {
  return ancestorsOf(cls).some((type) => type.name.endsWith(name));
}

/** By a library, a generator, or a registration that is not understood. */
function mayBeSupplied(type: JavaType, { base, head }: Sides): boolean {
  const [cls, name] = [ownClassOf(type), simpleName(type.name)];
  if (!cls && !BEANS.neverSupplied.test(name)) return true;
  const family = cls ? [cls, ...subclassesOf(cls)] : [];
  const isMarked = (each: JavaClass): boolean =>
    annotationsOf(each).some((annotation) => !BEANS.inert.test(annotation.name) && !isComponent(each));
  const isRegistered = (each: string): boolean =>
    head.search(BEANS.otherSources, each).some((file) => !file.isTest && withoutComments(file).includes(each)) ||
    filesMentioning(head, each).some(
      ({ path, repo, text }) => BEANS.registration.test(text) && base.file(path, repo)?.text !== text,
    );
  return family.some(isMarked) || unique([name, ...family.map((each) => each.name)]).some(isRegistered);
}

/** It exists only under a condition, or another of its constructors may be the one that is called. */
function mayNotAsk(host: JavaClass): boolean {
  const beans = beansOf(host);
  return (
    (beans.length > 0 && beans.every((bean) => bean.isConditional)) ||
    host.writtenMethods.filter((method) => method.isConstructor).length > 1
  );
}
