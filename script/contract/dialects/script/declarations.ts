// What one declaration offers, with its members.
import { followImports, importAt } from '../../../impact/languages/typescript/exports.ts';
import {
  argumentsOf,
  calledName,
  hasModifier,
  isClass,
  isFunction,
  isSignature,
  memberName,
  nameText,
  parametersOf,
  partOf,
  unwrap,
} from '../../../impact/languages/typescript/nodes.ts';
import { declaredBy, lookUp } from '../../../impact/languages/typescript/scopes.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Offer } from '../dialect.ts';
import { inferredFrom, literalTypes } from '../literals.ts';
import { isAsync } from './syntax.ts';
import { alternativesOf, parameterOf, resultsOf, supertypesOf, typeIn, typeParametersOf } from './types.ts';

/** What these give is called as the function that they are handed. */
const WRAPPER = /^(memo|forwardRef|observer|cache|memoize|once)$/;

function valueIn(declaration: SyntaxNode): SyntaxNode {
  if (isFunction(declaration)) return declaration;
  const annotation = declaration.field('type')?.children[0];
  if (annotation?.type === 'function_type') return annotation;
  let value = unwrap(partOf(declaration, 'value') ?? partOf(declaration, 'right') ?? annotation ?? declaration);
  while (WRAPPER.test(calledName(value)) && argumentsOf(value)[0]) value = argumentsOf(value)[0] as SyntaxNode;
  return value;
}

function accessorOffers(method: SyntaxNode, offer: Offer): Offer[] {
  const isSettable = method.parent?.children.some(
    (each) => hasModifier(each, 'set') && each.field('name')?.text === offer.node.text,
  );
  return [{ ...offer, type: typeIn(method, 'return_type'), restrictions: isSettable ? [] : ['readonly'] }];
}

/** `node` is a name, or what stands for one: an `export default` or an assignment. */
export function offersAt(name: string, node: SyntaxNode, visibility: number): Offer[] {
  if (importAt(node)) return [{ name, node, visibility, isOpaque: true }];
  if (node.type === 'shorthand_property_identifier') {
    const [definition] = lookUp(node).flatMap((binding) => followImports(binding));
    return definition ? offersAt(name, definition, visibility) : [{ name, node, visibility }];
  }
  const holder =
    node.role === 'property'
      ? node.parent?.parent
      : node.children.length > 0 && node.type !== 'string'
        ? node
        : node.parent;
  const declaration = holder as SyntaxNode;
  const value = valueIn(declaration);
  const isStatic = hasModifier(declaration, 'static');
  const isCallable = isFunction(value) || isSignature(value);
  const offer: Offer = {
    name,
    node,
    visibility,
    manner: `${isStatic ? 'static' : ''}${value.type.startsWith('generator') ? '*' : ''}`,
    typeParameters: typeParametersOf(declaration) ?? typeParametersOf(value),
    infersTypeArguments: isCallable,
    restrictions: ['readonly', 'abstract'].filter((word) => hasModifier(declaration, word)),
  };
  if (isCallable) {
    const type = typeIn(value, 'return_type');
    if (value.type === 'method_definition' && ['get', 'set'].some((word) => hasModifier(value, word)))
      return accessorOffers(value, offer);
    const givesPromise = isAsync(value) || type?.[0]?.startsWith('Promise<');
    const mayGivePromise = !type && /\.then\(|Promise|\bfetch\(/.test(value.text);
    const manner = givesPromise ? `${offer.manner} async` : mayGivePromise ? undefined : offer.manner;
    return [
      {
        ...offer,
        manner,
        parameters: parametersOf(value).map(parameterOf),
        type,
        ...inferredFrom(value.field('body'), resultsOf(value)),
        ...(type && { inferred: undefined }),
      },
    ];
  }
  const body = /^object(_type)?$/.test(value.type) ? value : value.field('body');
  if (body)
    return [
      offer,
      ...implicitConstructor(value, offer),
      ...supertypesOf(value, offer),
      ...body.children.flatMap((member) => memberOffers(member, offer)),
    ];
  if (declaration.type === 'type_alias_declaration') {
    return [{ ...offer, parameters: [{ name, type: alternativesOf(value) }] }];
  }
  return [
    {
      ...offer,
      type: typeIn(declaration, 'type'),
      inferred: declaration.field('type') ? undefined : literalTypes([value]),
      isOpaque: /^(call_expression|identifier|member_expression)$/.test(value.type),
    },
  ];
}

function implicitConstructor(node: SyntaxNode, { name, ...owner }: Offer): Offer[] {
  const hasOwn = node.field('body')?.children.some((member) => member.field('name')?.text === 'constructor');
  if (!isClass(node) || hasOwn) return [];
  return [
    {
      node: owner.node,
      visibility: owner.visibility,
      name: `${name}.constructor`,
      parameters: [],
      isOpaque: !!node.child('class_heritage')?.child('extends_clause'),
    },
  ];
}

function memberOffers(member: SyntaxNode, owner: Offer): Offer[] {
  if (member.type === 'export_statement')
    return declaredBy(member).flatMap((inner) => offersAt(`${owner.name}.${inner.text}`, inner, owner.visibility));
  if (member.type === 'call_signature') return offersAt(`${owner.name}.()`, member, owner.visibility);
  const node = member.type.endsWith('_parameter') ? member.field('pattern') : memberName(member);
  if (!node) return [];
  const isProperty = (parameter: SyntaxNode): boolean =>
    ['public', 'protected', 'readonly'].some((word) => hasModifier(parameter, word));
  const properties = node.text === 'constructor' ? parametersOf(member).filter(isProperty) : [];
  const isPrivate = hasModifier(member, 'private') || node.text.startsWith('#');
  const visibility = Math.min(owner.visibility, isPrivate ? 0 : hasModifier(member, 'protected') ? 1 : 2);
  const isSigned =
    /^(property|abstract_method)_signature$/.test(member.type) ||
    (member.type === 'method_signature' && member.parent?.type !== 'class_body');
  const isDemanded = isSigned && member.file.text[node.end] !== '?';
  const name = `${owner.name}.${nameText(node)}`;
  const [own, ...inner] =
    node === member && member.parent?.type === 'enum_body'
      ? [{ name, node, visibility }]
      : offersAt(name, node, visibility);
  return own ? [{ ...own, isDemanded }, ...inner, ...properties.flatMap((each) => memberOffers(each, owner))] : [];
}
