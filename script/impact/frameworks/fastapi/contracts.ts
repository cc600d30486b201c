// What a FastAPI route takes and gives, read from its hints and their Pydantic models.
import { unique } from '../../../base/collections.ts';
import type { RouteContract, Shape, WireField } from '../../gate-facts.ts';
import { lineageOf, membersNamed } from '../../languages/python/classes.ts';
import { hinted } from '../../languages/python/hints.ts';
import { isManaged } from '../../languages/python/implicit.ts';
import { argumentOf, decoratorsOf, definitionNode, lastName, parameterName } from '../../languages/python/nodes.ts';
import { textOf } from '../../languages/python/origins.ts';
import type { Value } from '../../languages/python/values.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { dependenciesIn } from '../routing/python-guards.ts';

const TYPES = new Map([
  ['str()', 'string'],
  ['int()', 'integer'],
  ['float()', 'number'],
  ['bool()', 'boolean'],
]);
const MARKER = /^(Field|Query|Header|Cookie|Form|File|Body)$/;
/** The framework fills in parameters of these types. */
const SUPPLIED = /\b(Request|Response|BackgroundTasks|WebSocket|HTTPConnection|SecurityScopes)\b/;

function shapeOf(values: Value[]): Shape {
  const [value, other] = values;
  if (!value || other) return {};
  if (value.kind === 'library') return { type: TYPES.get(value.name) };
  if (value.kind === 'items') return value.keys ? {} : { ...shapeOf(value.items()), type: 'list' };
  if (value.kind !== 'instance' || !isManaged(value.definition)) return {};
  const model = value.definition;
  return { type: 'object', id: model.key, fields: () => fieldsOf(model) };
}

/** `holder` is a parameter or an annotated assignment. */
function wireField(name: string, holder: SyntaxNode): WireField {
  const [hint, given] = [holder.field('type'), holder.field('value') ?? holder.field('right')];
  const marker = [given, ...(hint?.descendants() ?? [])].find(
    (node) => node?.type === 'call' && MARKER.test(lastName(node)),
  );
  const fallback =
    marker && marker === given ? (argumentOf(marker, 'default', 0) ?? argumentOf(marker, 'default_factory')) : given;
  const alias = marker && textOf(argumentOf(marker, 'alias'));
  return { name: alias ?? name, shape: shapeOf(hinted(hint)), required: !fallback || fallback.text === '...' };
}

function fieldsOf(model: Definition): WireField[] {
  const names = unique(lineageOf(model).flatMap(({ inner }) => inner.map(({ name }) => name)));
  return names
    .flatMap((name) => membersNamed(name, model).slice(-1))
    .flatMap((declaration) => {
      const {
        kind,
        name,
        nameNode: { parent: holder },
      } = declaration;
      const isSent =
        kind === 'field' &&
        !!holder &&
        !!holder.field('type') &&
        !/^(_|model_config$)/.test(name) &&
        !/\b(ClassVar|Relationship)\b/.test(holder.text);
      return isSent ? [{ ...wireField(name, holder), declaration }] : [];
    });
}

export function contractOf({ node }: Definition, paths: string[]): RouteContract {
  const definition = definitionNode(node);
  const sent = (definition.field('parameters')?.children ?? []).flatMap((parameter) => {
    const name = parameterName(parameter)?.text ?? 'self';
    const isSupplied =
      name === 'self' || SUPPLIED.test(parameter.field('type')?.text ?? '') || dependenciesIn(parameter).length > 0;
    const isInPath = paths.some((path) => path.includes(`{${name}}`) || path.includes(`{${name}:`));
    return isSupplied || isInPath || parameter.text.startsWith('*') ? [] : [wireField(name, parameter)];
  });
  const bodies = sent.filter(({ shape }) => shape.fields);
  const response = decoratorsOf(node)
    .map((decorator) => argumentOf(decorator, 'response_model'))
    .find(Boolean);
  return {
    parameters: sent.filter(({ shape }) => !shape.fields),
    body: bodies.length === 1 ? bodies[0]?.shape : { type: 'object', fields: () => bodies },
    response: shapeOf(hinted(response ?? definition.field('return_type'))),
  };
}
