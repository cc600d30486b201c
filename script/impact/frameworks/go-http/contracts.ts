// What a Go handler takes and gives, read from the structs that it decodes and encodes as JSON.
import type { RouteContract, Shape, WireField } from '../../gate-facts.ts';
import { memberDrafts } from '../../languages/go/drafts.ts';
import { typeOf } from '../../languages/go/expressions.ts';
import { definitionNamedBy } from '../../languages/go/file.ts';
import { memberOf, withEmbedded } from '../../languages/go/members.ts';
import { argumentsOf, isExported, methodCalled } from '../../languages/go/nodes.ts';
import { type Type, typeFrom, underlying } from '../../languages/go/types.ts';
import type { Definition } from '../../languages/shared/definition.ts';

const PLAIN_TYPES: [RegExp, string][] = [
  [/^string$/, 'string'],
  [/^u?int\d*$/, 'integer'],
  [/^float\d+$/, 'number'],
  [/^bool$/, 'boolean'],
];

function shapeOf(type: Type | undefined): Shape {
  const shape = underlying(type);
  if (!type || !shape || memberOf(type, 'MarshalJSON') || memberOf(type, 'UnmarshalJSON')) return {};
  if (shape.kind === 'library') return { type: PLAIN_TYPES.find(([names]) => names.test(shape.name))?.[1] };
  if (shape.kind === 'items') return shape.key ? {} : { ...shapeOf(shape.item), type: 'list' };
  if (shape.kind !== 'literal' || shape.node.type !== 'struct_type') return {};
  return {
    type: 'object',
    id: type.kind === 'named' ? type.definition.key : undefined,
    fields: () => withEmbedded(type).flatMap(ownFields),
  };
}

function ownFields(type: Type): WireField[] {
  const struct = underlying(type);
  if (struct?.kind !== 'literal') return [];
  return memberDrafts(struct.node).flatMap(({ kind, name, nameNode, node }) => {
    const tag = node.field('tag')?.text ?? '';
    const sentAs = tag.match(/\bjson:"([^",]+)/)?.[1] ?? name;
    if (kind !== 'field' || !node.field('name') || !isExported(name) || sentAs === '-') return [];
    const required = /\b(binding|validate):"([^"]*,)?required[,"]/.test(tag);
    return [
      {
        name: sentAs,
        shape: shapeOf(typeFrom(node.field('type'), struct.variables)),
        required,
        declaration: definitionNamedBy(nameNode),
      },
    ];
  });
}

export function contractOf({ node }: Definition): RouteContract {
  const calls = node.descendants().filter(({ type }) => type === 'call_expression');
  const shapeGivenTo = (methods: RegExp): Shape | undefined =>
    calls
      .filter((call) => methods.test(methodCalled(call).name))
      .map((call) => shapeOf(typeOf(argumentsOf(call).at(-1))))
      .findLast(({ fields }) => fields);
  return {
    body: shapeGivenTo(/^((Should)?Bind(JSON)?|Decode(JSON)?)$/),
    response: shapeGivenTo(/^(\w*JSON|Encode)$(?<!(Bind|Decode)JSON)/),
  };
}
