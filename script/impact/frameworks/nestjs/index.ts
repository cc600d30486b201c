import type { ScriptFramework } from '../../languages/typescript/unit.ts';
import { asUnit } from '../../languages/typescript/units.ts';
import { consumerFacts, producerLinks, senderLinks } from './consumers.ts';
import { claim, enhancerLinks } from './enhancers.ts';
import { routesOf } from './routes.ts';

export const nestjs: ScriptFramework = {
  claim,
  entryPoints(declaration) {
    const unit = asUnit(declaration);
    if (!unit) return [];
    const labels = routesOf(unit).map(({ verb, fullPath }) => `${verb} ${fullPath}`);
    return [...(labels.length > 0 ? [{ kind: 'http', labels }] : []), ...consumerFacts(unit)];
  },
  linksFrom(declaration, seed) {
    const unit = asUnit(declaration);
    if (!unit) return [];
    const isProducer = seed && unit.kind === 'member' && unit.file.text.includes('@nestjs/');
    return [...enhancerLinks(unit), ...senderLinks(unit), ...(isProducer ? producerLinks(unit) : [])];
  },
};
