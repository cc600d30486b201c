import type { Analyser } from '../../analyser.ts';
import { confidenceAsBean, entryMethods } from '../services/entry-methods.ts';
import { listenersAt } from './listeners.ts';

export const messaging: Analyser = {
  entryPoints: entryMethods((method) =>
    listenersAt(method).map(({ broker, annotations, classes }) => ({
      kind: 'message',
      labels: annotations.flatMap((each) => each.strings(...(broker.listeners[each.name] ?? []))),
      confidence: confidenceAsBean(classes),
    })),
  ),
};
