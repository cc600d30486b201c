// What a handler of Spring MVC or JAX-RS takes and gives.
import { WIRE_WRAPPER } from '../../../../../constants/java-gate.ts';
import { unique } from '../../../../base/collections.ts';
import { entryFactsOf } from '../../../entry-points.ts';
import type { RouteContract, Shape, WireField } from '../../../gate-facts.ts';
import { type Annotation, annotationsOf, hasAnnotation } from '../../../languages/java/annotations.ts';
import { typeOf } from '../../../languages/java/expressions.ts';
import { hierarchyOf, overriddenBy } from '../../../languages/java/members.ts';
import type { JavaMethod, Parameter } from '../../../languages/java/method.ts';
import { type JavaType, projectTypesIn } from '../../../languages/java/types.ts';
import { simpleName } from '../../../languages/java/unit.ts';
import { returnedBy } from '../../spring-beans/code.ts';
import { mappingOf } from '../../spring-web/routes.ts';
import { idOf, shapeOf } from './shapes.ts';

/** What stands before the name, for each annotation that binds one value. */
const NAMED_VALUES: Record<string, string> = {
  RequestParam: '',
  RequestPart: '',
  RequestHeader: 'header ',
  CookieValue: 'cookie ',
  QueryParam: '',
  FormParam: '',
  HeaderParam: 'header ',
  CookieParam: 'cookie ',
};
const NOT_FROM_THE_QUERY =
  /^(Path(Variable|Param)|(Request|Session)Attribute|AuthenticationPrincipal|Context|Value|Suspended)$/;
const WHOLE_REQUEST = /(Servlet|Web|ServerHttp)Request$|ServerWebExchange$|UriInfo$|Map$|Pageable$/;

interface Input extends Parameter {
  /** Its own, and those in the interface that maps it. */
  annotations: Annotation[];
}

const called = ({ annotations }: Input, names: RegExp): Annotation | undefined =>
  annotations.find(({ name }) => names.test(name));
const isValidated = (input: Input): boolean => !!called(input, /^Valid(ated)?$/);

export function contractOf(handler: JavaMethod): RouteContract | undefined {
  const versions = [handler, ...overriddenBy(handler)];
  const isJaxRs = versions.some((method) => hasAnnotation(method, 'GET', 'POST', 'PUT', 'PATCH', 'DELETE'));
  if (!isJaxRs && !mappingOf(handler)) return undefined;
  const declared = handler.parameters.map((parameter, at): Input => {
    const nodes = versions.flatMap((method) => method.parameterNodes[at] ?? []);
    return { ...parameter, annotations: nodes.flatMap((node) => annotationsOf(node)) };
  });
  // A project's own annotation most often has a resolver of its own, as for the current user.
  const inputs = declared.filter(
    (input) =>
      !called(input, NOT_FROM_THE_QUERY) && (isNamed(input) || !input.annotations.some((each) => each.declaration)),
  );
  const body = inputs.find((input) =>
    isJaxRs ? !isNamed(input) && !called(input, /^BeanParam$/) : called(input, /^RequestBody$/),
  );
  const rest = inputs.filter((input) => input !== body);
  const unseen = rest.filter(({ type }) => WHOLE_REQUEST.test(type.name));
  return {
    parameters: [
      ...rest.filter((input) => !unseen.includes(input)).flatMap(parametersIn),
      ...unfilledVariables(handler, declared),
    ],
    hasUnseenParameters: unseen.length > 0,
    body: body && shapeOf(body.type, { as: 'body', isValidated: isValidated(body) }),
    needsBody: !!body && !isOptional(body, called(body, /^RequestBody$/)),
    response: isJaxRs || answersWithData(handler, versions) ? responseOf(handler) : viewOf(handler),
  };
}

function isNamed({ annotations }: Input): boolean {
  return annotations.some(({ name }) => Object.hasOwn(NAMED_VALUES, name));
}

function isOptional(input: Input, binding: Annotation | undefined): boolean {
  if (!binding || !/^(Request|CookieValue)/.test(binding.name)) return true;
  const isWaived = binding.strings('required')[0] === 'false' || !!binding.written('defaultValue');
  return isWaived || simpleName(input.type.name) === 'Optional' || !!called(input, /^Nullable$/);
}

function parametersIn(input: Input): WireField[] {
  const shape = shapeOf(input.type, { as: 'form', isValidated: isValidated(input) });
  const binding = input.annotations.find(({ name }) => Object.hasOwn(NAMED_VALUES, name));
  if (binding) {
    const [given, prefix] = [binding.strings('value', 'name')[0] || input.name, NAMED_VALUES[binding.name]];
    return [
      {
        name: prefix + (prefix === 'header ' ? given.toLowerCase() : given),
        shape,
        required: !isOptional(input, binding),
      },
    ];
  }
  const isEnum = input.type.cls?.kind === 'enum';
  if (shape.fields && shape.type !== 'list' && !isEnum) return shape.fields();
  const isValue = shape.type || isEnum || /(Date|Time|MultipartFile)$/.test(input.type.name);
  return isValue ? [{ name: input.name, shape }] : [];
}

/** A raw `Result` or a `Result<?>` shows its content only in what is returned, if that is always the same. */
function filledIn(handler: JavaMethod): JavaType | undefined {
  const holdsOwn = ({ args }: JavaType): boolean => args.flatMap(projectTypesIn).length > 0;
  const { returnType } = handler;
  if (holdsOwn(returnType) || !returnType.cls?.typeParameters.length) return undefined;
  const returned = returnedBy(handler)
    .map(typeOf)
    .filter((type) => type.cls === returnType.cls && holdsOwn(type));
  return unique(returned, idOf).length === 1 ? returned[0] : undefined;
}

/** Otherwise the result names a view. */
function answersWithData(handler: JavaMethod, versions: JavaMethod[]): boolean {
  const isMarked = [...versions, ...hierarchyOf(handler.cls)].some((each) =>
    hasAnnotation(each, 'ResponseBody', 'RestController'),
  );
  return isMarked || handler.returnType.name.endsWith('ResponseEntity');
}

function viewOf({ returnType }: JavaMethod): Shape | undefined {
  return /^void$|Entity$|Emitter$|ResponseBody$|^Object$/.test(simpleName(returnType.name)) ||
    WIRE_WRAPPER.test(simpleName(returnType.name))
    ? undefined
    : { type: 'view' };
}

/** A path variable that no route of the handler has, so that every request fails. */
function unfilledVariables(handler: JavaMethod, inputs: Input[]): WireField[] {
  const routes = entryFactsOf(handler).flatMap(({ labels }) => labels);
  if (routes.length === 0 || routes.some((route) => /\$\{|\{\w+\.|\{[A-Z]/.test(route))) return [];
  const offered = routes.flatMap((route) => [...route.matchAll(/\{\*?([\w-]+)/g)].map(([, name]) => name));
  return inputs.flatMap((input) => {
    const binding = called(input, /^PathVariable$/);
    if (!binding || binding.strings('required')[0] === 'false' || /(Map|Optional)$/.test(input.type.name)) return [];
    const name = binding.written('value') || binding.written('name') ? binding.strings('value', 'name')[0] : input.name;
    return name && !offered.includes(name) ? [{ name: `{${name}}`, shape: {}, required: true }] : [];
  });
}

function responseOf(handler: JavaMethod): Shape {
  const { returnType, parameters } = handler;
  if (returnType.name !== 'void') return shapeOf(filledIn(handler) ?? returnType, { as: 'response' });
  return parameters.some(({ type }) => /(Response|OutputStream|Writer)$/.test(type.name)) ? {} : { type: 'nothing' };
}
