// An edit of the XML that registers a job, a listener or a service reaches the methods that it registers.

import type { Analyser, Link } from '../../analyser.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { hierarchyOf } from '../../languages/java/members.ts';
import { elementsIn } from '../../xml.ts';
import { localName, XmlDefinition } from '../spring-beans/xml.ts';
import { classesReferredTo } from './spring-xml.ts';

const REGISTRATIONS = ['scheduled', 'listener', 'service'];

function registeredBy({ element: whole, file }: XmlDefinition): Link[] {
  return elementsIn(whole)
    .filter((element) => REGISTRATIONS.includes(localName(element)))
    .flatMap((element) => {
      const { ref, method: name } = element.attributes;
      return classesReferredTo({ ...element, file }, ref)
        .flatMap(hierarchyOf)
        .flatMap((cls) => cls.writtenMethods)
        .filter((method) => (!name || method.name === name) && entryFactsOf(method).length > 0);
    })
    .map((to) => ({ to, link: 'config', confidence: 'certain' }));
}

export const xmlRegistrations: Analyser = {
  linksFrom: (declaration) => (declaration instanceof XmlDefinition ? registeredBy(declaration) : []),
};
