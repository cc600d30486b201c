import { moduleOf } from '../../../impact/languages/python/module.ts';
import { decoratorsOf, definitionNode, parameterName } from '../../../impact/languages/python/nodes.ts';
import { definitionOf, importedBy } from '../../../impact/languages/python/scopes.ts';
import type { Definition } from '../../../impact/languages/shared/definition.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { alternativesIn, type Offer, type Parameter } from '../dialect.ts';

const visibilityOf = (name: string): number => Number(!/(^|\.)_(?!_\w+__$)/.test(name));
const typeOf = (hint: SyntaxNode | undefined): string[] | undefined =>
  alternativesIn(
    hint?.text
      .replace(/["']/g, '')
      .replace(/^(?:typing\.)?Optional\[(.*)\]$/s, '$1|None')
      .replace(/\b(List|Dict|Set|Tuple)\b/g, (name) => name.toLowerCase()),
  );

export function offersOf(file: SourceFile): Offer[] {
  const module = moduleOf(file);
  // An import keeps a moved definition in reach, but only a package offers its imports on purpose.
  const imported = module.imports
    .filter(({ within }) => !within)
    .flatMap((each): Offer[] => {
      const definition = importedBy(each, file).map(definitionOf).find(Boolean);
      const offers = definition
        ? offersAt(each.name, definition)
        : [{ name: each.name, node: module.root, visibility: 1, isOpaque: true }];
      return offers.map((offer) => ({ ...offer, isIncidental: file.baseName !== '__init__.py' || !definition }));
    });
  const own = module.definitionsIn().flatMap((definition) => offersAt(definition.name, definition));
  return [...own, ...imported];
}

function offersAt(name: string, definition: Definition): Offer[] {
  const { kind, nameNode, source } = definition;
  const inner = (prefix: string): Offer[] =>
    source.definitionsIn(definition).flatMap((each) => offersAt(prefix + each.name, each));
  if (kind === 'statement') return inner('');
  const [node, offer] = [definitionNode(definition.node), { name, node: nameNode, visibility: visibilityOf(name) }];
  if (kind === 'type') {
    const members = inner(`${name}.`);
    const isImplicit = !members.some((member) => member.name === `${name}.__init__`);
    const isOpaque = !!node.field('superclasses') || decoratorsOf(node).length > 0;
    return [
      offer,
      ...members,
      ...(isImplicit
        ? [{ ...offer, name: `${name}.__init__`, parameters: [], manner: '', isOpaque, isIncidental: isOpaque }]
        : []),
    ];
  }
  const list = node.type === 'function_definition' ? node.field('parameters') : undefined;
  const decorators = decoratorsOf(node)
    .map(({ text }) => text)
    .join();
  if (!list || /property|\.setter/.test(decorators)) {
    return [{ ...offer, isOpaque: /^(identifier|attribute|call)$/.test(nameNode.parent?.field('right')?.type ?? '') }];
  }
  const manner = [node.text.startsWith('async') && 'async', /(static|class)method/.test(decorators) && 'static']
    .filter(Boolean)
    .join(' ');
  const parameters = parametersOf(list).slice(Number(kind === 'method' && !decorators.includes('staticmethod')));
  return [
    {
      ...offer,
      manner,
      parameters,
      type: typeOf(node.field('return_type')),
      isDemanded: decorators.includes('abstractmethod'),
    },
  ];
}

function parametersOf({ children }: SyntaxNode): Parameter[] {
  const slash = children.findIndex(({ text }) => text === '/');
  const star = children.findIndex(({ text }) => text.startsWith('*'));
  return children.flatMap((node, at): Parameter[] => {
    const name = parameterName(node)?.text;
    const isRest = node.text.startsWith('*');
    const isNamed = node.text.startsWith('**') || (star >= 0 && at > star);
    const givenBy = isNamed ? 'name' : at < slash || isRest ? 'position' : 'both';
    return name
      ? [{ name, type: typeOf(node.field('type')), isOptional: isRest || !!node.field('value'), isRest, givenBy }]
      : [];
  });
}
