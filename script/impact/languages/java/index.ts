import { type Analyser, isOldVersion } from '../../analyser.ts';
import { methodBlindSpots } from './blind-spots.ts';
import { JAVA_FILE } from './class-search.ts';
import { JavaDeclaration } from './declaration.ts';
import { JavaInitialiser } from './field.ts';
import { filledLinks, javaLinks } from './links.ts';
import { JavaMethod } from './method.ts';
import { javaOutline } from './outline.ts';

export const java: Analyser = {
  sourceFiles: JAVA_FILE,
  companionFiles: /\.(xml|properties|ya?ml|gradle|kts)$/,
  outline: (file) => (JAVA_FILE.test(file.path) ? javaOutline(file) : undefined),
  linksFrom: (declaration, seed) =>
    declaration instanceof JavaDeclaration && !isOldVersion(seed) ? javaLinks(declaration, seed) : [],
  linksOnward: ({ to, line }) => (to instanceof JavaInitialiser ? filledLinks(to, line) : []),
  blindSpotsAt: (declaration, isDeadEnd) =>
    declaration instanceof JavaMethod ? methodBlindSpots(declaration, isDeadEnd) : [],
};
