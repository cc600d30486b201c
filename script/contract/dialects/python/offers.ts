import { moduleOf } from '../../../impact/languages/python/module.ts';
import {
  decoratorsOf,
  definitionNode,
  isAssigned,
  parameterName,
  resultsOf,
} from '../../../impact/languages/python/nodes.ts';
import { definitionOf, importedBy } from '../../../impact/languages/python/scopes.ts';
import type { Definition } from '../../../impact/languages/shared/definition.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { type Offer, type Parameter, supertypeOffer } from '../dialect.ts';
import { inferredFrom, literalTypes } from '../literals.ts';
import { typeOf, typeParametersOf } from './types.ts';

const visibilityOf = (name: string): number => Number(!/(^|\.)_(?!_\w+__$)/.test(name));
/** Bases and decorators that make the constructor from the annotated fields. */
const RECORD = /\b(dataclass|attrs?\.\w+|define|frozen|BaseModel|SQLModel|NamedTuple|TypedDict)\b(?!.*total=False)/;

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
  const [offers, listed] = [[...own, ...imported], listedIn(module.root)];
  const isStarred = (name: string): boolean => (listed ? listed.includes(name) : /^[^_.][^.]*$/.test(name));
  const elsewhere = (listed ?? []).filter((name) => !offers.some((offer) => offer.name === name));
  return [
    ...offers.map((offer) =>
      isStarred(offer.name) ? { ...offer, visibility: 2, isIncidental: offer.isIncidental && !listed } : offer,
    ),
    ...elsewhere.map((name) => ({ name, node: module.root, visibility: 2, isOpaque: true })),
  ];
}

/** The names in `__all__`, which are all that `import *` gives. Nothing if there is none. */
function listedIn(root: SyntaxNode): string[] | undefined {
  const statements = root
    .descendants(({ type }) => !type.endsWith('_definition'))
    .filter(({ type, text }) => type === 'expression_statement' && /^__all__\b/.test(text));
  const namesIn = (isRemoved: boolean): string[] =>
    statements
      .filter(({ text }) => text.startsWith('__all__.remove') === isRemoved)
      .flatMap((statement) => statement.descendants().filter(({ type }) => type === 'string'))
      .map(({ text }) => text.slice(1, -1));
  const removed = namesIn(true);
  return statements.length > 0 ? namesIn(false).filter((name) => !removed.includes(name)) : undefined;
}

function offersAt(name: string, definition: Definition): Offer[] {
  const { kind, nameNode, source } = definition;
  const inner = (prefix: string): Offer[] =>
    source.definitionsIn(definition).flatMap((each) => offersAt(prefix + each.name, each));
  if (kind === 'statement') return inner('');
  const [node, offer] = [definitionNode(definition.node), { name, node: nameNode, visibility: visibilityOf(name) }];
  const generics = { typeParameters: typeParametersOf(node), infersTypeArguments: true };
  if (kind === 'type') {
    const bases = node.field('superclasses')?.children.filter(({ text }) => !/^(object$|Generic\[|\w+\s*=)/.test(text));
    const members = inner(`${name}.`);
    const isImplicit = !members.some((member) => member.name === `${name}.__init__`);
    const isOpaque = !!node.field('superclasses') || decoratorsOf(node).length > 0;
    return [
      { ...offer, ...generics },
      ...members,
      ...attributesOf(node).map((attribute) => ({
        ...offer,
        name: `${name}.${attribute.text}`,
        node: attribute,
        visibility: visibilityOf(`${name}.${attribute.text}`),
        isOpaque: true,
      })),
      ...(bases ?? []).map(({ text }) => supertypeOffer(offer, text)),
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
    const manner = list && 'property';
    const value = nameNode.parent?.field('right');
    const hint = list ? node.field('return_type') : nameNode.parent?.field('type');
    const type = decorators.includes('.setter') ? undefined : typeOf(hint?.text);
    const isOpaque = !hint && /^(identifier|attribute|call)$/.test(value?.type ?? '');
    return [
      {
        ...offer,
        manner,
        type,
        inferred: hint ? undefined : literalTypes([value]),
        isOpaque,
        isDemanded: !list && isField(nameNode) ? !value : undefined,
      },
    ];
  }
  const yields = resultsOf(node, 'yield').length > 0;
  const manner = [
    node.text.startsWith('async') && 'async',
    /(static|class)method/.test(decorators) && 'static',
    yields && '*',
  ]
    .filter(Boolean)
    .join(' ');
  const parameters = parametersOf(list).slice(Number(kind === 'method' && !decorators.includes('staticmethod')));
  return [
    {
      ...offer,
      ...generics,
      manner,
      parameters,
      type: typeOf(node.field('return_type')?.text),
      ...inferredFrom(
        decorators.includes('abstractmethod') || decorators.includes('overload') ? undefined : node.field('body'),
        resultsOf(node, 'return_statement'),
      ),
      isDemanded: decorators.includes('abstractmethod'),
    },
  ];
}

/** Those that the constructor sets on `self`. */
function attributesOf(definition: SyntaxNode): SyntaxNode[] {
  const initialiser = definition.field('body')?.children.find((each) => each.field('name')?.text === '__init__');
  return (initialiser?.descendants() ?? [])
    .filter((node) => node.field('object')?.text === 'self' && isAssigned(node))
    .flatMap((node) => node.field('attribute') ?? []);
}

function isField(name: SyntaxNode): boolean {
  const owner = name.above(({ type }) => type.endsWith('_definition'));
  const hint = name.parent?.field('type')?.text;
  if (owner?.type !== 'class_definition' || !hint || /\b(ClassVar|NotRequired)\b/.test(hint)) return false;
  return [owner.field('superclasses'), ...decoratorsOf(owner)].some((each) => RECORD.test(each?.text ?? ''));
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
      ? [{ name, type: typeOf(node.field('type')?.text), isOptional: isRest || !!node.field('value'), isRest, givenBy }]
      : [];
  });
}
