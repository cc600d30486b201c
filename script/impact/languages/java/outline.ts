import type { Outline } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { wordPattern } from '../../word-search.ts';
import type { JavaDeclaration } from './declaration.ts';
import { classesIn } from './places.ts';
import { typeInFile } from './type-names.ts';
import { unitOf } from './unit.ts';
import { staticallyImported } from './variables.ts';

export function javaOutline(file: SourceFile): Outline {
  const declarations = classesIn(file).flatMap((cls) => [...(cls.generatedName ? [] : [cls]), ...cls.members]);
  return {
    declarations,
    errorNear: (lines) => errorNear(file, declarations, lines),
    reboundSince: (before) => {
      const names = reboundNames(before, file);
      const mention = new RegExp(names.map((name) => `(?<!\\. )${wordPattern(name)}`).join('|'));
      return names.length > 0 ? declarations.filter(({ fingerprint }) => mention.test(fingerprint)) : [];
    },
  };
}

/** An error in the outline can hide any member, but one in a body only what that body does. */
function errorNear(file: SourceFile, declarations: JavaDeclaration[], lines: number[]): number | undefined {
  const unit = unitOf(file);
  const changed = new Set(lines);
  const isTouched = ({ startLine, endLine }: JavaDeclaration): boolean => {
    for (let line = startLine; line <= endLine; line++) if (changed.has(line)) return true;
    return false;
  };
  // Entering a body parses it.
  for (const { node } of declarations.filter((each) => each.key.includes('#') && isTouched(each))) node.descendants();
  return unit.errorLines[0];
}

/** The simple names that the imports of the two versions bind to different things. */
function reboundNames(before: SourceFile, after: SourceFile): string[] {
  const [old, current] = [unitOf(before), unitOf(after)];
  const [oldHeader, header] = [old.header, current.header];
  const differing = [
    ...oldHeader.filter((line) => !header.includes(line)),
    ...header.filter((line) => !oldHeader.includes(line)),
  ];
  const hasWildcard = differing.some((statement) => statement.includes('*'));
  const candidates = hasWildcard
    ? (after.text.match(/\b[A-Z]\w*/g) ?? [])
    : differing.map((line) => line.match(/(\w+)\s*;/)?.[1] ?? '');
  return [...new Set(candidates)].filter((name) => {
    const [was, is] = [bindingOf(name, before), bindingOf(name, after)];
    return was !== undefined && is !== undefined && was !== is;
  });
}

/** Nothing for a library's name that only a wildcard brings, since there is no telling which one does. */
function bindingOf(name: string, file: SourceFile): string | undefined {
  const unit = unitOf(file);
  const single = unit.staticImports.find(({ member }) => member === name)?.owner;
  const declaring = (): string | undefined =>
    staticallyImported(name, unit.root).find((cls) => cls.members.some((member) => member.name === name))
      ?.qualifiedName;
  const owner = single ?? declaring();
  return owner ? `${owner}.${name}` : typeInFile(name, file)?.name;
}
