import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import { JAVA_FILE } from '../../languages/java/class-search.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { atMost } from '../persistence/inherited-calls.ts';
import { propertyChange } from '../persistence/properties.ts';
import { markupFingerprint } from '../sql/markup.ts';
import { TableChange } from '../sql/table-change.ts';
import { annotatedMappingsOf } from './annotated-mappers.ts';
import { expressionLinks, handledProperties, handlerLinks, providerLinks } from './callbacks.ts';
import { expanded, mapperFiles, mappingsIn, sqlOf } from './catalogue.ts';
import { danglingUses } from './dangling.ts';
import { hazardsOf } from './hazards.ts';
import { isStatement, type Mapping } from './mapping.ts';
import { mappingLinks } from './mapping-links.ts';
import { pluginLinks } from './plugins.ts';
import { propertyLinks } from './property-links.ts';
import { MAPPER_NAME, mapperOutline, XML_FILE, XmlMapping } from './xml-mappers.ts';

function tableLinks(change: TableChange): Link[] {
  const declaring = new Set(mapperFiles(change.file.codebase));
  const files = [XML_FILE, JAVA_FILE].flatMap((pattern) => change.filesAmong(pattern));
  const mappings = files.filter((file) => declaring.has(file)).flatMap(mappingsIn);
  // A fragment may hold the table's name and nothing else.
  const sqlFor = (mapping: Mapping): string => sqlOf(expanded(mapping)).replace(/^\s*(\S+)\s*$/, 'from $1');
  return mappings
    .filter((mapping) => change.bearsOn(sqlFor(mapping)))
    .map((mapping) => change.linkTo(mapping.declaration));
}

/** Other methods share a method's `@Results`, which an edit of its SQL leaves alone. */
function annotatedLinks(method: JavaMethod, seed?: Seed): Link[] {
  const before = seed?.other instanceof JavaMethod ? annotatedMappingsOf(seed.other) : [];
  const isAsBefore = ({ element }: Mapping): boolean =>
    before.some((other) => markupFingerprint(other.element) === markupFingerprint(element));
  return annotatedMappingsOf(method)
    .filter((mapping) => isStatement(mapping) || !isAsBefore(mapping))
    .flatMap(mappingLinks);
}

function memberLinks(member: JavaMethod | JavaField, seed?: Seed): Link[] {
  const property = propertyChange(member, seed);
  const isStatic = member instanceof JavaField ? member.isStatic : member.has('static');
  const links = [...(property ? propertyLinks(property) : []), ...(isStatic ? expressionLinks(member) : [])];
  if (member instanceof JavaField) return links;
  return [
    ...links,
    ...annotatedLinks(member, seed),
    ...providerLinks(member),
    ...handlerLinks(member),
    ...atMost('likely', handledProperties(member).flatMap(propertyLinks)),
    ...pluginLinks(member),
  ];
}

function linksFrom(declaration: Declaration, seed?: Seed): Link[] {
  if (declaration instanceof XmlMapping) {
    const hasMoved = seed?.other instanceof XmlMapping && seed.other.namespace !== declaration.namespace;
    return isOldVersion(seed) && !hasMoved ? [] : mappingLinks(declaration);
  }
  if (isOldVersion(seed)) return [];
  if (declaration instanceof TableChange) return tableLinks(declaration);
  const isMember = declaration instanceof JavaMethod || declaration instanceof JavaField;
  return isMember && mapperFiles(declaration.file.codebase).length > 0 ? memberLinks(declaration, seed) : [];
}

export const mybatis: JavaFramework = {
  sourceFiles: MAPPER_NAME,
  outline: mapperOutline,
  linksFrom,
  danglingUses,
  hazardsIn: (declaration) => {
    if (declaration instanceof XmlMapping) return hazardsOf(declaration);
    return declaration instanceof JavaMethod ? annotatedMappingsOf(declaration).flatMap(hazardsOf) : [];
  },
  blindSpotsAt: (declaration, isDeadEnd) => {
    if (!isDeadEnd || !(declaration instanceof XmlMapping) || !isStatement(declaration)) return [];
    const { file, owner, id, line } = declaration;
    const reason = IMPACT_MESSAGES[file.codebase.settings.language].calledFromOutside(`${owner}.${id}`);
    return [file.blindSpot('unresolved', reason, line)];
  },
};
