// Imports and calls that the change breaks. Python finds them only when they run.
import type { Seed } from '../../analyser.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import type { Sides } from '../../sides.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { askPerSeed, danglingAt, survivingUses } from '../shared/dangling.ts';
import type { Definition } from '../shared/definition.ts';
import { familyOf, hasDecorator, lineageOf, membersNamed } from './classes.ts';
import { constructionsWithout } from './data-classes.ts';
import { valuesOf } from './expressions.ts';
import { isManaged } from './implicit.ts';
import { fileOf, findModule } from './imports.ts';
import { referentsOfExpression } from './members.ts';
import { isPython, moduleOf, PYTHON_FILES } from './module.ts';
import { definitionNode, isAssigned, receiverOf } from './nodes.ts';
import { importedBy, type Referent } from './scopes.ts';
import { misfitCalls } from './signatures.ts';
import { usesOf } from './uses.ts';
import { isObject } from './values.ts';

export function danglingUses(seeds: Seed[], sides: Sides): DanglingUse[] {
  return askPerSeed(seeds, isPython, (before, after) => {
    if (before && after) return [...misfitCalls(before, after), ...constructionsWithout(after, before)];
    if (after) return [...unimplemented(after), ...constructionsWithout(after, before)];
    return before
      ? [...brokenImports(before, sides), ...brokenUses(before, sides), ...lostImplementation(before, sides)]
      : [];
  });
}

/** A name that resolves nowhere in the project is taken for a library's or a built-in one. */
function isGone(referents: Referent[]): boolean {
  return referents.every((referent) => 'kind' in referent && referent.kind === 'library');
}

function brokenImports(deleted: Definition, sides: Sides): DanglingUse[] {
  const { name, nameNode } = deleted;
  const importers = (['main', 'test'] as const).flatMap((set) => sides.head.search(PYTHON_FILES, name, set));
  return importers.flatMap((file) =>
    moduleOf(file).imports.flatMap((each): DanglingUse[] => {
      const asBefore = sides.base.file(file.path, file.repo) ?? deleted.file;
      if (each.member !== name || !importedBy(each, asBefore).includes(nameNode)) return [];
      const module = findModule(each.module, file);
      const isDynamic = module && /^def __getattr__|^from \S+ import \*/m.test(fileOf(module)?.text ?? '');
      if (module && importedBy(each, file).length > 0) return [];
      const line = file.lineAt(
        moduleOf(file)
          .offsetsOf(name)
          .find((offset) => offset >= each.start) ?? each.start,
      );
      return [{ declaration: deleted, cause: 'deleted', confidence: isDynamic ? 'likely' : 'certain', file, line }];
    }),
  );
}

function brokenUses(deleted: Definition, sides: Sides): DanglingUse[] {
  const { kind, name, node: old, parent } = deleted;
  const isMember = parent?.kind === 'type';
  // What overrides a library's member leaves that member behind.
  if (name.startsWith('__') || (isMember && old.text.includes(`).${name}(`) && isManaged(parent))) return [];
  return survivingUses(deleted, sides, usesOf).flatMap(({ node, confidence }) => {
    const referents = referentsOfExpression(node);
    if (!isGone(referents) || isAssigned(node)) return [];
    if (!isMember) {
      const head = node.text.replace(/\..*/s, '');
      const importOf = (file: SyntaxNode['file'] | undefined): string | undefined =>
        file && moduleOf(file).imports.find((each) => each.name === head)?.module;
      const isRebound =
        referents.length > 0 &&
        importOf(node.file) &&
        importOf(node.file) !== importOf(sides.base.file(node.file.path, node.file.repo));
      return isRebound ? [] : [danglingAt(node, deleted, 'deleted')];
    }
    const types = valuesOf(receiverOf(node))
      .filter(isObject)
      .map(({ definition }) => definition);
    if (types.length === 0 || types.flatMap(familyOf).some((type) => membersNamed(name, type).length > 0)) return [];
    const isOpen = types.some(
      (type) =>
        membersNamed('__getattr__', type).length > 0 || (kind === 'method' && isManaged(type) && !/_/.test(name)),
    );
    return [danglingAt(node, deleted, 'deleted', isOpen ? 'likely' : confidence)];
  });
}

const isAbstract = (method: Definition): boolean => hasDecorator(method, /^abstract/);

/** The classes at the ends of the family that do not override an abstract method, and so cannot be made. */
function unimplemented(method: Definition): DanglingUse[] {
  const { name, parent } = method;
  if (!parent || !isAbstract(method)) return [];
  const isEnforced = lineageOf(parent).some(({ node }) =>
    /\bABC(Meta)?\b/.test(definitionNode(node).field('superclasses')?.text ?? ''),
  );
  return familyOf(parent)
    .filter(
      (type) =>
        familyOf(type).length === 1 && !type.inner.some(isAbstract) && membersNamed(name, type).includes(method),
    )
    .map((type) => danglingAt(type.nameNode, method, 'unimplemented', isEnforced ? 'certain' : 'likely'));
}

function lostImplementation({ kind, name, parent }: Definition, sides: Sides): DanglingUse[] {
  const owner = kind === 'method' && parent && sides.inHead(parent);
  return owner && isPython(owner) ? membersNamed(name, owner).flatMap(unimplemented) : [];
}
