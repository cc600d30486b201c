import type { Analyser, Link } from '../../analyser.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { onBothSides } from '../spring-beans/code.ts';
import { XmlDefinition } from '../spring-beans/xml.ts';
import { argumentLinks } from './arguments.ts';
import { callbackLinks } from './callbacks.ts';
import { configurationLinks } from './configuration.ts';
import { adviceLinks } from './controller-advice.ts';
import { xmlRegistrationsIn } from './registrations.ts';
import { linksWithin } from './scope.ts';
import { signInLinks } from './sign-in.ts';

const aroundRequests = (method: JavaMethod): Link[] => [
  ...callbackLinks(method),
  ...signInLinks(method),
  ...adviceLinks(method),
  ...argumentLinks(method),
];

export const springFilters: Analyser = {
  linksFrom(declaration, seed): Link[] {
    if (declaration instanceof XmlDefinition) {
      return xmlRegistrationsIn(declaration).flatMap((each) => linksWithin(each, each.cls?.name ?? declaration.name));
    }
    const configured = declaration instanceof JavaMethod ? configurationLinks(declaration, seed) : [];
    return [...configured, ...onBothSides(declaration, seed, aroundRequests)];
  },
};
