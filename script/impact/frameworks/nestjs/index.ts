import type { EntryFact, Link } from '../../analyser.ts';
import { scriptFramework } from '../../languages/typescript/framework.ts';
import { consumerFacts, producerLinks, senderLinks } from './consumers.ts';
import { contractOf } from './contracts.ts';
import { claim, enhancerLinks } from './enhancers.ts';
import { isListed, listingLinks } from './listings.ts';
import { providedLinks } from './providers.ts';
import { routesOf } from './routes.ts';
import { safeguardsOf } from './safeguards.ts';

export const nestjs = scriptFramework({
  claim,
  contractOf,
  safeguardsOf,
  entryPoints(unit): EntryFact[] {
    const labels = routesOf(unit).map(({ verb, fullPath }) => `${verb} ${fullPath}`);
    const confidence = routesOf(unit).some(({ controller }) => isListed(controller)) ? 'certain' : 'likely';
    return [...(labels.length > 0 ? [{ kind: 'http', labels, confidence } as const] : []), ...consumerFacts(unit)];
  },
  linksFrom(unit, seed): Link[] {
    const isProducer = seed && unit.kind === 'member' && unit.file.text.includes('@nestjs/');
    return [
      ...enhancerLinks(unit, seed),
      ...providedLinks(unit),
      ...senderLinks(unit),
      ...(seed && unit.kind === 'class' ? listingLinks(unit, seed) : []),
      ...(isProducer ? producerLinks(unit) : []),
    ];
  },
});
