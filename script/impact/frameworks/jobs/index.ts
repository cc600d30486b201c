// Scheduled jobs: Spring's, XXL-Job, Quartz and their kin.
import type { Analyser, EntryFact } from '../../analyser.ts';
import { Annotation, allAnnotationsOf, annotationsCalled } from '../../languages/java/annotations.ts';
import { constantOf } from '../../languages/java/constants.ts';
import { overriddenBy } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { confidenceAsBean, entryMethods } from '../services/entry-methods.ts';
import { type Callback, classesCalledBack, classesRunning } from '../services/library-types.ts';
import { propertyOf, refersTo, tagFinder } from '../services/spring-xml.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';

const kind = 'schedule';
const TIMINGS = ['cron', 'fixedRate', 'fixedRateString', 'fixedDelay', 'fixedDelayString', 'every'];

const JOB_TYPES: Callback[] = [
  { from: /quartz/, names: ['Job', 'StatefulJob', 'InterruptableJob'], methods: ['execute'] },
  { from: /quartz/, names: ['QuartzJobBean'], methods: ['executeInternal'] },
  { from: /xxl/, names: ['IJobHandler'], methods: ['execute'] },
  { from: /elasticjob|ddframe/, names: ['SimpleJob', 'DataflowJob'], methods: ['execute', 'fetchData', 'processData'] },
  { from: /powerjob/, names: ['BasicProcessor', 'BroadcastProcessor', 'MapReduceProcessor'], methods: ['process'] },
];

function timingsOf(annotation: Annotation): string[] {
  if (annotation.name === 'Schedules') {
    return annotation.values('value').flatMap((node) => timingsOf(new Annotation(node)));
  }
  if (annotation.name === 'XxlJob') return annotation.strings('value');
  return TIMINGS.flatMap((attribute) => {
    const values = annotation
      .values(attribute)
      .flatMap((node) => resolvePlaceholders(constantOf(node) ?? node.text, node.file));
    return values.map((value) => (attribute === 'cron' ? value : `${attribute.replace('String', '')} ${value}`));
  });
}

function annotatedJobs(method: JavaMethod): EntryFact[] {
  const annotations = [method, ...overriddenBy(method)].flatMap((each) =>
    annotationsCalled(each, 'Scheduled', 'Schedules', 'Schedule', 'XxlJob'),
  );
  if (annotations.length === 0) return [];
  return [{ kind, labels: annotations.flatMap(timingsOf), confidence: confidenceAsBean(classesRunning(method)) }];
}

function jobClasses(method: JavaMethod): EntryFact[] {
  return JOB_TYPES.flatMap((callback) => classesCalledBack(method, callback)).map((cls) => {
    const given = allAnnotationsOf(cls).find(({ name }) => /^JobHandl?er$/.test(name));
    return { kind, labels: given?.strings('value') ?? [cls.name] };
  });
}

const scheduledTags = tagFinder('scheduled', ({ name }) => name.endsWith(':scheduled'));
const invokingJobs = tagFinder(
  'MethodInvokingJobDetailFactoryBean',
  ({ attributes }) => !!attributes.class?.endsWith('JobDetailFactoryBean'),
);

function xmlJobs(method: JavaMethod): EntryFact[] {
  const { codebase } = method.file;
  const jobs = [
    ...scheduledTags(codebase)
      .filter(({ attributes }) => attributes.method === method.name)
      .map((tag) => ({ tag, bean: tag.attributes.ref, label: tag.attributes.cron })),
    ...invokingJobs(codebase)
      .filter((tag) => propertyOf(tag, 'targetMethod') === method.name)
      .map((tag) => ({ tag, bean: propertyOf(tag, 'targetObject'), label: tag.attributes.id })),
  ];
  return jobs
    .filter(({ tag, bean }) => classesRunning(method).some((cls) => refersTo(tag, bean, cls)))
    .map(({ label }) => ({ kind, labels: label ? [label] : [] }));
}

export const jobs: Analyser = {
  entryPoints: entryMethods((method) => [...annotatedJobs(method), ...jobClasses(method), ...xmlJobs(method)]),
};
