import { squeezed } from '../../../base/lines.ts';
import { goFileOf } from '../../../impact/languages/go/file.ts';
import { isExported, slotsOf } from '../../../impact/languages/go/nodes.ts';
import { packageFilesOf } from '../../../impact/languages/go/packages.ts';
import type { Definition } from '../../../impact/languages/shared/definition.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Offer } from '../dialect.ts';

function offersAt(definition: Definition, prefix = ''): Offer[] {
  const { node, nameNode, kind, source, owner } = definition;
  const name = `${prefix || (kind === 'method' ? `${owner}.` : '')}${definition.name}`;
  const offer = { name, node: nameNode, visibility: Number(name.split('.').every(isExported)) };
  if (kind === 'type')
    return [offer, ...source.definitionsIn(definition).flatMap((member) => offersAt(member, `${name}.`))];
  const list = node.field('parameters');
  const typesOf = (types: (SyntaxNode | undefined)[]): string[] => [
    types.map((type) => squeezed(type?.text ?? '')).join(),
  ];
  if (!list) return [{ ...offer, type: node.field('type') && typesOf([node.field('type')]) }];
  const parameters = slotsOf(list).map(({ name: own, type }, at) => {
    const isRest = type?.parent?.type === 'variadic_parameter_declaration';
    return { name: own?.text ?? `${at}`, type: typesOf([type]), isRest, isOptional: isRest };
  });
  return [
    {
      ...offer,
      parameters,
      type: typesOf(slotsOf(node.field('result')).map(({ type }) => type)),
      isDemanded: node.type === 'method_elem',
    },
  ];
}

/** The package's other files count, so that a declaration can move between them. */
export function offersOf(file: SourceFile): Offer[] {
  return [...new Set([file, ...packageFilesOf(file)])].flatMap((each) =>
    goFileOf(each)
      .definitionsIn()
      .flatMap((definition) => offersAt(definition))
      .map((offer) => ({ ...offer, isIncidental: each !== file })),
  );
}
