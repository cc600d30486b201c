// Uses of a class that is deleted, renamed or moved.

import { OTHER_CLASS_SOURCES } from '../../../../../constants/java-gate.ts';
import { oncePer } from '../../../../base/collections.ts';
import type { Seed } from '../../../analyser.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import { JavaClass } from '../../../languages/java/class.ts';
import { classNamed } from '../../../languages/java/class-search.ts';
import { identifiersIn } from '../../../languages/java/mentions.ts';
import { meaningOf } from '../../../languages/java/names.ts';
import { typeCalled, typeInFile } from '../../../languages/java/type-names.ts';
import { unitOf } from '../../../languages/java/unit.ts';
import { variableAt } from '../../../languages/java/variables.ts';
import type { Sides } from '../../../sides.ts';
import type { SourceFile } from '../../../source-file.ts';
import type { SyntaxNode } from '../../../syntax.ts';
import { wordPattern } from '../../../word-search.ts';
import { allFilesMentioning } from '../everywhere.ts';
import { namingResources } from './resources.ts';

/** One for each file, at its first use. */
export function danglingClassUses(seeds: Seed[], sides: Sides): DanglingUse[] {
  const gone = seeds.flatMap(({ declaration, other }) => {
    const isOld = declaration instanceof JavaClass && declaration.file.codebase === sides.base;
    return isOld && declaration.qualifiedName !== (other as JavaClass | undefined)?.qualifiedName ? declaration : [];
  });
  return gone
    .filter((cls) => !(cls.cls && gone.includes(cls.cls)) && !isTranslated(cls, sides))
    .flatMap((cls) => {
      const inCode = allFilesMentioning(sides.head, cls.name).flatMap((file) => {
        const line = classNamed(cls.qualifiedName, file) ? undefined : firstUseIn(file, cls, sides);
        return line ? { file, line } : [];
      });
      return [...inCode, ...namingResources(cls, sides.head)].map(
        (place): DanglingUse => ({
          ...place,
          declaration: cls,
          cause: 'deleted',
          confidence: !cls.cls && hasNewSources(sides) ? 'likely' : 'certain',
        }),
      );
    });
}

function isTranslated({ name }: JavaClass, { head }: Sides): boolean {
  const declaration = new RegExp(`\\b(class|interface|object|trait|enum)\\s+${wordPattern(name)}`);
  return head.search(/\.(kt|groovy|scala)$/, name).some((file) => declaration.test(file.text));
}

const hasNewSources = oncePer(({ base, head }: Sides): boolean =>
  head.read(OTHER_CLASS_SOURCES).some((file) => !base.file(file.path, file.repo)?.bytes.equals(file.bytes)),
);

function firstUseIn(file: SourceFile, cls: JavaClass, sides: Sides): number | undefined {
  const { name, qualifiedName } = cls;
  const unit = unitOf(file);
  const importing = new RegExp(`^import\\s+(static\\s+)?${wordPattern(qualifiedName.replaceAll('.', '\\.'))}`);
  const statement = unit.header.find((each) => importing.test(each));
  const names = identifiersIn(file, name);
  if (statement) return names[0]?.line ?? file.lineAt(Math.max(file.text.indexOf(statement), 0));
  // A new wildcard import may bring a library's class of the same name.
  const earlier = sides.base.file(file.path, file.repo);
  const hasNewWildcard = unit.wildcardImports.some(
    (each) => earlier && !unitOf(earlier).wildcardImports.includes(each),
  );
  const prefix = qualifiedName.slice(0, -name.length - 1);
  const wasInScope = cls.cls
    ? file.path === sides.listedPath(cls.file) || unit.wildcardImports.includes(prefix)
    : unit.packageName === prefix || unit.wildcardImports.includes(prefix);
  const isUnbound = (node: SyntaxNode): boolean =>
    wasInScope && !hasNewWildcard && !typeCalled(name, node) && !typeInFile(name, file);
  return names.find((node) => {
    const parent = node.parent as SyntaxNode;
    const isQualified = /^(scoped_|field_access)/.test(parent.type) && node !== parent.children[0];
    if (!isQualified) return namesType(node) && isUnbound(node);
    const outer = meaningOf(parent.children[0] as SyntaxNode).type.name;
    return parent.text === qualifiedName || (outer === prefix && !meaningOf(parent).field);
  })?.line;
}

function namesType(node: SyntaxNode): boolean {
  const parent = node.parent as SyntaxNode;
  if (node.type === 'type_identifier' || (parent.type.endsWith('annotation') && node.role === 'name')) return true;
  return (
    (node.role === 'object' || (parent.type === 'method_reference' && node === parent.children[0])) && !variableAt(node)
  );
}
