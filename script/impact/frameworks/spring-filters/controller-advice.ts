// Exception handlers, binders, model attributes and body advice.
import type { Link } from '../../analyser.ts';
import { type Annotation, allAnnotationsOf, annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf, subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { asSupertype, isSameClass, rawType } from '../../languages/java/types.ts';
import { unitOf } from '../../languages/java/unit.ts';
import { isMarked, literalTypes } from '../spring-beans/code.ts';
import { type Handler, handlersAround, handlersOf } from '../spring-web/handlers.ts';
import { mappingOf } from '../spring-web/routes.ts';
import { isValidating } from './arguments.ts';
import { extendsLibrary } from './callbacks.ts';
import { linksToHandlers } from './scope.ts';

const ADVISING = ['ExceptionHandler', 'InitBinder', 'ModelAttribute'];
const OVERRIDE = /^(supports|beforeBody(Write|Read)\w*|afterBodyRead|handle[A-Z]\w+)$/;

function isSelected(controller: JavaClass, advice: Annotation): boolean {
  const classes = (attribute: string): ReturnType<typeof literalTypes> => literalTypes(advice.values(attribute));
  const packages = [
    ...advice.strings('value', 'basePackages'),
    ...classes('basePackageClasses').map(({ name }) => name.replace(/\.\w+$/, '')),
  ];
  const carried = hierarchyOf(controller).flatMap(allAnnotationsOf);
  const answers = [
    ...packages.map((name) => `${unitOf(controller.file).packageName}.`.startsWith(`${name}.`)),
    ...classes('assignableTypes').map((type) => !!asSupertype(rawType(controller), type)),
    ...classes('annotations').map((type) => carried.some((each) => isSameClass(each.type, type))),
  ];
  return answers.length === 0 || answers.includes(true);
}

function advisedBy(cls: JavaClass): Handler[] {
  const [advice] = annotationsCalled(cls, 'ControllerAdvice', 'RestControllerAdvice');
  if (!advice) return handlersOf(cls);
  return handlersAround(cls.file).filter(({ controller }) => controller && isSelected(controller, advice));
}

/** Only a handler that validates its argument can end in this exception. */
function handlesInvalidArgumentsOnly(method: JavaMethod): boolean {
  const listed = annotationsCalled(method, 'ExceptionHandler').flatMap((each) =>
    literalTypes(each.values('value', 'exception')),
  );
  const caught =
    listed.length > 0
      ? listed
      : method.parameters.map(({ type }) => type).filter(({ name }) => name.endsWith('Exception'));
  return caught.length > 0 && caught.every(({ name }) => name.endsWith('MethodArgumentNotValidException'));
}

export function adviceLinks(method: JavaMethod): Link[] {
  const { cls, name } = method;
  const isAnnotated = isMarked(method, ...ADVISING) && !mappingOf(method);
  if (
    !isAnnotated &&
    !(OVERRIDE.test(name) && extendsLibrary(cls, /BodyAdvice(Adapter)?$|ResponseEntityExceptionHandler$/))
  )
    return [];
  const handlers = [cls, ...subclassesOf(cls)].flatMap(advisedBy);
  return linksToHandlers(handlesInvalidArgumentsOnly(method) ? handlers.filter(isValidating) : handlers, cls.name);
}
