import { exportsOf, followImports, importAt, specifierOf } from '../../../impact/languages/typescript/exports.ts';
import { resolveModule } from '../../../impact/languages/typescript/modules.ts';
import {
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
import { rootOf } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Offer } from '../dialect.ts';
import { literalTypes } from '../literals.ts';
import { isAsync } from './syntax.ts';
import { alternativesOf, parameterOf, resultsOf, supertypesOf, typeIn, typeParametersOf } from './types.ts';

/** The exports, wherever they are defined, and then the file's private declarations. */
export function offersOf(file: SourceFile): Offer[] {
  const own = rootOf(file)
    .children.flatMap(declaredBy)
    .filter((name) => !importAt(name));
  const exported = exportedBy(file, [file]);
  const statements = rootOf(file).children.filter(({ type }) => type === 'export_statement');
  const exposed = typesNamedIn(statements, own).filter((name) => !exported.some(({ node }) => node === name));
  const offers = own.flatMap((name) =>
    exposed.includes(name) ? offersAt(name.text, name, 2) : offersAt(`local ${name.text}`, name, 0),
  );
  return [...exported, ...offers];
}

/** Callers depend on a type that an exported signature names, even if the type itself is not exported. */
function typesNamedIn(declarations: SyntaxNode[], candidates: SyntaxNode[]): SyntaxNode[] {
  const mentions = declarations
    .flatMap((node) => node.descendants((inner) => inner.type !== 'statement_block' && !hasModifier(inner, 'private')))
    .filter(({ type }) => type === 'type_identifier');
  const named = candidates.filter(
    (name) => name.type === 'type_identifier' && mentions.some(({ text }) => text === name.text),
  );
  if (named.length === 0) return [];
  const rest = candidates.filter((name) => !named.includes(name));
  return [
    ...named,
    ...typesNamedIn(
      named.map(({ parent }) => parent as SyntaxNode),
      rest,
    ),
  ];
}

function exportedBy(file: SourceFile, seen: SourceFile[]): Offer[] {
  const { named, stars } = exportsOf(file);
  const passedOn = stars.flatMap((node): Offer[] => {
    const module = specifierOf(node) ?? '';
    const target = resolveModule(file, module);
    if (!target) return [{ name: `* from ${module}`, node, visibility: 2 }];
    return seen.includes(target) ? [] : exportedBy(target, [...seen, target]);
  });
  const definitionsOf = (nodes: SyntaxNode[]): SyntaxNode[] => [
    ...new Set(nodes.flatMap((node) => followImports(node))),
  ];
  return [
    ...[...named].flatMap(([name, nodes]) => definitionsOf(nodes).flatMap((node) => offersAt(name, node, 2))),
    ...passedOn,
  ];
}

/** `node` is a name, or what stands for one: an `export default` or an assignment. */
function offersAt(name: string, node: SyntaxNode, visibility: number): Offer[] {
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
  const given = partOf(declaration, 'value') ?? partOf(declaration, 'right') ?? declaration.field('type')?.children[0];
  const value = given && !isFunction(declaration) ? unwrap(given) : declaration;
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
    const accessor = ['get', 'set'].find((word) => value.type === 'method_definition' && hasModifier(value, word));
    if (accessor) return [{ ...offer, type: accessor === 'get' ? type : undefined }];
    const givesPromise = isAsync(value) || type?.[0]?.startsWith('Promise<');
    const mayGivePromise = !type && /\.then\(|Promise|\bfetch\(/.test(value.text);
    const manner = givesPromise ? `${offer.manner} async` : mayGivePromise ? undefined : offer.manner;
    return [
      {
        ...offer,
        manner,
        parameters: parametersOf(value).map(parameterOf),
        type,
        inferred: type ? undefined : literalTypes(resultsOf(value)),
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
  const node = memberName(member);
  if (!node) return [];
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
  return own ? [{ ...own, isDemanded }, ...inner] : [];
}
