// Code that runs once, as an application starts, and the periodic tasks that code starts by itself.
import type { Analyser, Declaration, EntryFact } from '../../analyser.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { ancestorCalled } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { entryMethods } from '../services/entry-methods.ts';
import { type Callback, classesCalledBack } from '../services/library-types.ts';

const RUNNERS = ['CommandLineRunner', 'ApplicationRunner'];
const CALLBACKS: Callback[] = [
  { from: /springframework/, names: RUNNERS, methods: ['run'] },
  { from: /springframework/, names: ['InitializingBean'], methods: ['afterPropertiesSet'] },
  { from: /springframework/, names: ['SmartInitializingSingleton'], methods: ['afterSingletonsInstantiated'] },
  { from: /springframework/, names: ['SmartLifecycle'], methods: ['start'] },
  { from: /servlet/, names: ['ServletContextListener'], methods: ['contextInitialized'] },
];
const START_EVENT = /\b(Application(Ready|Started)|Context(Refreshed|Started)|WebServerInitialized)Event\b/;

function eventsHeardBy(method: JavaMethod): string {
  if (method.name === 'onApplicationEvent')
    return ancestorCalled(method.cls, 'ApplicationListener')?.args[0]?.name ?? '';
  const [listener] = annotationsCalled(method, 'EventListener');
  return listener ? [listener.node, ...method.parameterNodes].map(({ text }) => text).join(' ') : '';
}

function runsAtStart(method: JavaMethod): boolean {
  if (method.name === 'main') return method.has('static') && method.arity === 1;
  return (
    hasAnnotation(method, 'PostConstruct') ||
    (hasAnnotation(method, 'Bean') && RUNNERS.includes(simpleName(method.returnType.name))) ||
    START_EVENT.test(eventsHeardBy(method)) ||
    CALLBACKS.some((callback) => classesCalledBack(method, callback).length > 0)
  );
}

const PERIODIC = /\.\s*schedule(AtFixedRate|WithFixedDelay)\s*\(/;

const startUpFacts = entryMethods((method) => (runsAtStart(method) ? [{ kind: 'startup', labels: [] }] : []));

/** A task's code counts as part of the method that hands it to the executor. */
function backgroundFacts(declaration: Declaration): EntryFact[] {
  const startsTask =
    declaration instanceof JavaMethod &&
    !declaration.generated &&
    declaration.file.holds(PERIODIC) &&
    PERIODIC.test(declaration.fingerprint);
  return startsTask ? [{ kind: 'background', labels: [], confidence: 'likely' }] : [];
}

export const startup: Analyser = {
  entryPoints(declaration): EntryFact[] {
    const facts = startUpFacts?.(declaration) ?? [];
    return facts.length > 0 ? facts : backgroundFacts(declaration);
  },
};
