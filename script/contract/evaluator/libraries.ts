// no_new_dependency

import { parse } from 'smol-toml';
import { ANALYSERS } from '../../impact/registry.ts';
import type { Sides } from '../../impact/sides.ts';
import { dialectOf } from '../dialects/index.ts';
import { type Edit, isWritten } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';

/** The requirements under every key that speaks of dependencies: in a list, or as Poetry's table. */
function requirementsIn(value: unknown, isListed = false): string[] {
  if (Array.isArray(value)) return isListed ? value.flatMap((each) => /^\w[\w.-]*/.exec(String(each))?.[0] ?? []) : [];
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    isListed && !Array.isArray(inner) ? [key] : requirementsIn(inner, isListed || key.includes('dependenc')),
  );
}

function pyprojectNames(text: string): string[] {
  try {
    return requirementsIn(parse(text));
  } catch {
    return text.match(/(?<=["'])\w[\w.-]*/g) ?? [];
  }
}

/** Manifests that no analyser reads, each with what lists its dependencies. */
const MANIFESTS: [RegExp, (text: string) => string[]][] = [
  [/(^|\/)go\.mod$/, (text) => text.match(/[^\s(]+(?=[ \t]+v\d)/g) ?? []],
  [/(^|\/)requirements[^/]*(\/[^/]*)?\.(txt|in)$/, (text) => text.match(/^\w[\w.-]*/gm) ?? []],
  [/(^|\/)pyproject\.toml$/, pyprojectNames],
];

function declaredAnew({ before, after }: Edit): string[] {
  const namesIn = MANIFESTS.find(([path]) => path.test(after.path))?.[1];
  if (namesIn) return namesIn(after.text).filter((name) => !namesIn(before?.text ?? '').includes(name));
  const changes = ANALYSERS.flatMap((analyser) => analyser.dependencyChanges?.(before, after) ?? []);
  return changes.filter(({ from }) => from === undefined).map(({ name }) => name);
}

export function newLibraries(edits: Edit[], sides: Sides): Violation[] {
  return edits.flatMap((edit) => {
    const { after } = edit;
    const [dialect, say] = [dialectOf(after.path), messagesFor(after)];
    if (!dialect) {
      const startOf = (name: string): number => Math.max(after.text.indexOf(name.replace(/.*:/, '')), 0);
      return declaredAnew(edit).map((name) =>
        violationAt({ file: after, start: startOf(name) }, say.newDependency(name)),
      );
    }
    return dialect.importsIn(after).flatMap((imported) => {
      const library = isWritten(edit, imported.node) && dialect.newLibrary(imported, sides.base);
      return library ? [violationAt(imported.node, say.newDependency(library))] : [];
    });
  });
}
