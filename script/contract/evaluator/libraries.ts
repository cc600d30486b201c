// no_new_dependency
import { ANALYSERS } from '../../impact/registry.ts';
import type { Sides } from '../../impact/sides.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { dialectOf } from '../dialects/index.ts';
import { type Edit, isWritten } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';

/** Manifests that no analyser reads, each with what finds its dependencies. */
const LISTS: [RegExp, RegExp][] = [
  [/(^|\/)go\.mod$/, /[^\s(]+(?=[ \t]+v\d)/g],
  [/(^|\/)requirements[^/]*(\/[^/]*)?\.(txt|in)$/, /^\w[\w.-]*/gm],
  [
    /(^|\/)pyproject\.toml$/,
    /(?<=(?:dependencies\s*=\s*|dependenc[\w-]+\]\s*(?:[\w-]+\s*=\s*\[[^\]]*\]\s*)*[\w-]+\s*=\s*)\[(?:\s*["'][^\n]*?["']\s*,|\s*#.*)*\s*["'])\w[\w.-]*|(?<=poetry[\w.]*dependencies\]\r?\n(?:[^[\n].*\r?\n|\r?\n)*)\w[\w.-]*/g,
  ],
];

function declaredAnew({ before, after }: Edit): string[] {
  const pattern = LISTS.find(([path]) => path.test(after.path))?.[1];
  const namesIn = (file?: SourceFile): string[] => (pattern && file?.text.match(pattern)) || [];
  const changes = pattern ? [] : ANALYSERS.flatMap((analyser) => analyser.dependencyChanges?.(before, after) ?? []);
  const added = changes.filter(({ from }) => from === undefined).map(({ name }) => name);
  return [...added, ...namesIn(after).filter((name) => !namesIn(before).includes(name))];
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
