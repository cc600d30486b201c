import { oncePer, unique } from '../../../base/collections.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { mentions } from '../../word-search.ts';
import { atMost, linksToMethodOf } from '../persistence/inherited-calls.ts';
import { isAmong, propertyChange } from '../persistence/properties.ts';
import { type Conversion, conversionsOf, mappersIn, mapstructFiles } from './mappers.ts';
import { plansOf } from './plan.ts';

/** The generated methods of the mappers that name the class, or a class that names it, and of those that use these. */
const generatedNear = oncePer((cls: JavaClass): Conversion[] => {
  const { codebase } = cls.file;
  const names = [cls, ...subclassesOf(cls)].map(({ name }) => name);
  const users = names.flatMap((name) => filesMentioning(codebase, name));
  const words = new Set([...names, ...users.map((file) => file.baseName.replace(JAVA_FILE, ''))]);
  const mappers = new Set<JavaClass>();
  for (const word of words) {
    for (const mapper of mentions(mapstructFiles(codebase), word).flatMap(mappersIn)) {
      mappers.add(mapper);
      words.add(mapper.name);
    }
  }
  return [...mappers].flatMap(conversionsOf).filter(({ method }) => method.isAbstract);
});

/** A helper lies in a mapper, in a supertype of one, or in a class that one names. */
const mayHoldHelpers = oncePer((cls: JavaClass): boolean =>
  [cls, ...subclassesOf(cls)].some(({ name }) => mentions(mapstructFiles(cls.file.codebase), name).length > 0),
);

function affectedBy(declaration: JavaDeclaration, seed?: Seed): Conversion[] {
  if (declaration instanceof JavaClass) {
    const isMapper = seed?.other && mapstructFiles(declaration.file.codebase).includes(declaration.file);
    return isMapper ? conversionsOf(declaration).filter(({ method }) => method.isAbstract) : [];
  }
  const change = propertyChange(declaration, seed);
  // A generated method is part of its callers' plans already, so only its own edit is news.
  const method = declaration instanceof JavaMethod && (seed || !declaration.isAbstract) ? declaration : undefined;
  const helper = method && mayHoldHelpers(method.cls) ? method : undefined;
  if (!change && !helper) return [];
  return generatedNear(declaration.cls as JavaClass).filter((conversion) =>
    plansOf(conversion).some(
      ({ called, read, filled }) =>
        (helper && called.has(helper)) ||
        (change?.read && isAmong(read, change)) ||
        (change?.filled && isAmong(filled, change)),
    ),
  );
}

function linksFrom(declaration: Declaration, seed?: Seed): Link[] {
  if (!(declaration instanceof JavaDeclaration) || isOldVersion(seed)) return [];
  if (mapstructFiles(declaration.file.codebase).length === 0) return [];
  const links = unique(affectedBy(declaration, seed)).flatMap(({ owner, method }) =>
    linksToMethodOf(owner, method, 'field'),
  );
  return atMost('likely', links);
}

export const mapstruct: JavaFramework = { linksFrom };
