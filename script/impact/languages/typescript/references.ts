// From a variable, function, class or type to the places that name it, under whatever name it is imported.

import type { SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { accessAt } from './accesses.ts';
import { isAutoImported } from './auto-imports.ts';
import { oncePerCycle } from './cycles.ts';
import { definitionsOf } from './definitions.ts';
import { DEFAULT, exportsOf, importAt, specifierOf, WHOLE } from './exports.ts';
import { membersOf } from './members.ts';
import { importsOf, loads } from './modules.ts';
import { nameText } from './nodes.ts';
import { declaredBy, isModuleLevel } from './scopes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { occurrencesIn, rootOf, scriptsWith } from './tree.ts';

interface References {
  /** Expressions, types, and keys of destructuring patterns. */
  nodes: SyntaxNode[];
  /** Every module that exports it, and under which name. */
  exports: { file: SourceFile; name: string }[];
}

const NAME_TYPES = new Set(['identifier', 'type_identifier', 'shorthand_property_identifier']);
const LIKE_AN_IMPORT = /(?<=(?:^|[.{,/'"])\s*(?:type\s+)?)/my;

/** The import statements, and the calls of `require` and `import`, that load a file. */
export function loadsOf(file: SourceFile, set?: SourceSet, pattern?: RegExp): SyntaxNode[] {
  return importsOf(file, set, pattern).flatMap(
    ({ importer, offset }) =>
      rootOf(importer)
        .at(offset)
        .above((node) => !!specifierOf(node)) ?? [],
  );
}

function search(definition: SyntaxNode, set: SourceSet): References {
  const nodes = new Set<SyntaxNode>();
  const exports: References['exports'] = [];
  const visited = new Set<SyntaxNode>();
  const sets: SourceSet[] = set === 'test' ? ['main', 'test'] : ['main'];

  const publish = (file: SourceFile, name: string): void => {
    if (exports.some((known) => known.file === file && known.name === name)) return;
    exports.push({ file, name });
    if (name === DEFAULT || name === WHOLE) {
      for (const load of sets.flatMap((each) => loadsOf(file, each))) {
        if (load.type === 'call_expression') nodes.add(load);
        for (const local of declaredBy(load)) scan(load.file, local.text);
        scan(load.file, DEFAULT);
      }
      return;
    }
    const isGlobal = isAutoImported(file);
    const imports = isGlobal ? undefined : LIKE_AN_IMPORT;
    for (const other of sets.flatMap((each) => scriptsWith(file.codebase, name, imports, each))) {
      if (isGlobal || other.isTest || loads(other, file)) scan(other, name);
    }
  };

  const scan = (file: SourceFile, name: string): void => {
    for (const node of occurrencesIn(file, name)) {
      if (visited.has(node)) continue;
      visited.add(node);
      const access = accessAt(node);
      const isMatch = access
        ? access.receivers().some((value) => membersOf(value, name).some((member) => member.name === definition))
        : NAME_TYPES.has(node.type) && node.role !== 'alias' && definitionsOf(node).includes(definition);
      if (!isMatch) continue;
      const exportedAs = access && node !== definition ? [] : namesExporting(node);
      for (const each of exportedAs) publish(file, each);
      if (node.parent?.type === 'import_specifier') scan(file, nameText(node.parent.field('alias') ?? node));
      // A template may use a component or directive under another spelling, so there the import is the use.
      const isMention = importAt(node) ? !isSingleFileComponent(file) : exportedAs.length > 0 || node === definition;
      if (!isMention && node.parent?.type !== 'jsx_closing_element') nodes.add(access?.node ?? node);
    }
  };

  for (const name of namesExporting(definition)) publish(definition.file, name);
  if (definition.type.includes('identifier')) scan(definition.file, definition.text);
  return { nodes: [...nodes], exports };
}

function namesExporting(node: SyntaxNode): string[] {
  const space = node.above(({ type }) => type === 'internal_module');
  if (space && exportsOf(node.file).named.size > 0 && isModuleLevel(node) && node.role === 'name') return [node.text];
  return [...exportsOf(node.file).named].flatMap(([name, nodes]) => (nodes.includes(node) ? name : []));
}

const inMain = oncePerCycle({ nodes: [], exports: [] }, (definition: SyntaxNode) => search(definition, 'main'));

export function referencesTo(definition: SyntaxNode, set: SourceSet = 'main'): References {
  return set === 'main' ? inMain(definition) : search(definition, set);
}
