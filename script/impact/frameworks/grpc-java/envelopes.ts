import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import { callAt } from '../../languages/java/calls.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { nodesIn } from '../spring-beans/code.ts';

/** One procedure that carries every kind of request, and hands each to one of many handlers. Its callers share nothing. */
export const isEnvelope = oncePer(
  (handler: Declaration): boolean =>
    handler instanceof JavaMethod &&
    nodesIn(handler, 'method_invocation')
      .map(callAt)
      .some(
        ({ receiver: { cls } }) =>
          cls?.isAbstract && !cls.isLibrary && subclassesOf(cls).length >= LIMITS.envelopeHandlers,
      ),
);
