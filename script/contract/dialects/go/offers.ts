import { squeezed } from '../../../base/lines.ts';
import { goFileOf } from '../../../impact/languages/go/file.ts';
import { isExported, slotsOf, sourceOf } from '../../../impact/languages/go/nodes.ts';
import { headerOf, packageFilesOf } from '../../../impact/languages/go/packages.ts';
import type { Definition } from '../../../impact/languages/shared/definition.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { alternativesIn, type Offer, packageOffer, supertypeOffer, type TypeParameter } from '../dialect.ts';
import { literalTypes } from '../literals.ts';

/** A method gives its type's parameters names of its own. */
function typeParametersOf(node: SyntaxNode): TypeParameter[] | undefined {
  const named = node
    .field('receiver')
    ?.descendants()
    .find(({ type }) => type === 'type_arguments');
  if (named) return named.children.map(({ text }) => ({ name: text }));
  return node.field('type_parameters')?.children.flatMap((declaration) => {
    const bound = alternativesIn(declaration.field('type')?.text);
    return declaration.children.filter(({ role }) => role === 'name').map(({ text }) => ({ name: text, bound }));
  });
}

/** The members of a struct or an interface speak for themselves. */
function underlyingType(node: SyntaxNode): string[] {
  return [squeezed(node.field('type')?.text ?? '').replace(/^(struct|interface)\{.*/s, '$1')];
}

function offersAt(definition: Definition, prefix = ''): Offer[] {
  const { node, nameNode, kind, source, owner } = definition;
  const name = `${prefix || (kind === 'method' ? `${owner}.` : '')}${definition.name}`;
  const typeParameters = typeParametersOf(node);
  const offer = { name, node: nameNode, visibility: Number(name.split('.').every(isExported)), typeParameters };
  if (kind === 'type') {
    const embedded = node.field('type')?.children.filter(({ type }) => type === 'type_elem') ?? [];
    return [
      { ...offer, type: underlyingType(node) },
      ...embedded.map(({ text }) => ({ ...supertypeOffer(offer, text), isDemanded: true })),
      ...source.definitionsIn(definition).flatMap((member) => offersAt(member, `${name}.`)),
    ];
  }
  const list = node.field('parameters');
  const typesOf = (types: (SyntaxNode | undefined)[]): string[] => [
    types.map((type) => squeezed(type?.text ?? '').replaceAll('interface{}', 'any')).join(),
  ];
  const inferred = literalTypes([sourceOf(nameNode)?.value]);
  if (!list)
    return [
      {
        ...offer,
        inferred,
        restrictions: node.type === 'const_spec' ? ['const'] : [],
        type: node.field('type') && typesOf([node.field('type')]),
      },
    ];
  const parameters = slotsOf(list).map(({ name: own, type }, at) => {
    const isRest = type?.parent?.type === 'variadic_parameter_declaration';
    return { name: own?.text ?? `${at}`, type: typesOf([type]), isRest, isOptional: isRest };
  });
  return [
    {
      ...offer,
      parameters,
      infersTypeArguments: typeParameters?.every((each) => list.descendants().some(({ text }) => text === each.name)),
      restrictions: node.field('receiver')?.text.includes('*') ? ['pointer'] : [],
      type: typesOf(slotsOf(node.field('result')).map(({ type }) => type)),
      isDemanded: node.type === 'method_elem',
      isExact: node.type === 'method_elem',
    },
  ];
}

/** The package's other files count, so that a declaration can move between them. */
export function offersOf(file: SourceFile): Offer[] {
  const offers = [...new Set([file, ...packageFilesOf(file)])].flatMap((each) =>
    goFileOf(each)
      .definitionsIn()
      .flatMap((definition) => offersAt(definition))
      .map((offer) => ({ ...offer, isIncidental: each !== file })),
  );
  return [packageOffer(headerOf(file).packageName, goFileOf(file).root), ...offers];
}
