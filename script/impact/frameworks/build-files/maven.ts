import { posix } from 'node:path';
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { childrenOf, elementsAt, textAt, type XmlElement, xmlOf } from '../../xml.ts';
import type { Build, Declared } from './build.ts';

export const POM = /(^|\/)pom\.xml$/;
const DESCRIPTIVE =
  /^(name|description|url|inceptionYear|organization|licenses|developers|contributors|scm|mailingLists|(issue|ci)Management)$/;
const READ_APART = /^(dependencies|dependencyManagement|profiles)$/;

const pomsByArtifact = oncePer(
  (codebase: Codebase) =>
    new Map(
      codebase
        .read(POM)
        .filter((file) => !file.repo)
        .map((file) => [textAt(xmlOf(file).root, 'artifactId'), file]),
    ),
);

function ownModule(element: XmlElement | undefined, from: SourceFile): SourceFile | undefined {
  const artifact = textAt(element, 'artifactId');
  const path = posix.join(from.folder, textAt(element, 'relativePath') || '..').replace(/(\/?pom\.xml)?$/, '/pom.xml');
  const candidates = [
    from.codebase.file(posix.normalize(path).replace(/^\//, '')),
    pomsByArtifact(from.codebase).get(artifact),
  ];
  const group = textAt(element, 'groupId') ?? '';
  return candidates.find((file) => {
    const root = file && file !== from ? xmlOf(file).root : undefined;
    const ownGroup = textAt(root, 'groupId') ?? textAt(root, 'parent', 'groupId');
    return (
      root && textAt(root, 'artifactId') === artifact && (group === ownGroup || `${group}${ownGroup}`.includes('$'))
    );
  });
}

function canonical(element: XmlElement): string {
  const inner = childrenOf(element).map(canonical).join('') || textAt(element)?.replace(/\s+/g, ' ');
  const attributes = Object.entries(element.attributes).sort();
  return `<${element.name}${attributes}>${inner}</>`;
}

export function readPom(file: SourceFile): Build {
  const { root, errorLine } = xmlOf(file);
  const owners = root ? [root, ...elementsAt(root, 'profiles', 'profile')] : [];
  const [parent] = elementsAt(root, 'parent');
  const declare = (element: XmlElement, role: Declared['role'], profile = ''): Declared => {
    const scope = textAt(element, 'scope');
    const terms = childrenOf(element).filter(({ name }) => !/^(groupId|artifactId|version|relativePath)$/.test(name));
    const [version] = elementsAt(element, 'version');
    return {
      name: `${textAt(element, 'groupId')}:${textAt(element, 'artifactId')}`,
      // The repository's own modules are analysed from source, whatever their version is called.
      version: ownModule(element, file) ? '' : textAt(version),
      terms: profile + terms.map(canonical).sort().join('').replace('<scope>compile</>', ''),
      line: file.lineAt((version ?? element).start),
      role: scope === 'test' ? 'test' : scope === 'import' ? 'platform' : role,
    };
  };
  const managedIn = (owner: XmlElement): XmlElement[] =>
    elementsAt(owner, 'dependencyManagement', 'dependencies', 'dependency');
  const declared = owners.flatMap((owner) => [
    ...elementsAt(owner, 'dependencies', 'dependency').map((each) => declare(each, 'used', textAt(owner, 'id'))),
    ...managedIn(owner).map((each) => declare(each, 'managed', textAt(owner, 'id'))),
  ]);
  const ownParent = parent && ownModule(parent, file);
  if (parent && !ownParent) declared.push(declare(parent, 'platform'));
  const imported = owners.flatMap(managedIn).filter((each) => textAt(each, 'scope') === 'import');
  const properties = elementsAt(root, 'properties').flatMap(childrenOf);
  const rest = owners.flatMap((owner) =>
    childrenOf(owner).filter(({ name }) => {
      if (name === 'properties') return owner !== root;
      return name === 'parent' ? !!ownParent : !DESCRIPTIVE.test(name) && !READ_APART.test(name);
    }),
  );
  return {
    declared,
    variables: new Map(
      properties.map((each) => [each.name, { value: textAt(each) ?? '', line: file.lineAt(each.start) }]),
    ),
    parents: [ownParent, ...imported.map((each) => ownModule(each, file))].filter((each) => each !== undefined),
    rest: rest.map(canonical).sort().join(''),
    errorLine,
  };
}
