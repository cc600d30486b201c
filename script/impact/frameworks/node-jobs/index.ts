// Timers and queue workers that are registered by a call: node-cron, cron, node-schedule, Bull and BullMQ.
import { oncePer } from '../../../base/collections.ts';
import type { EntryFact } from '../../analyser.ts';
import { stringsOf, valuesOf } from '../../languages/typescript/evaluate.ts';
import { scriptFramework } from '../../languages/typescript/framework.ts';
import { argumentsOf, calledName, calleeOf, isCall, propertyIn } from '../../languages/typescript/nodes.ts';
import { librariesIn } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';

const CALLED = /^(schedule|scheduleJob|CronJob|from|Worker|process)$/;
const TIMER = /^(node-cron\.schedule|node-schedule\.scheduleJob|cron\.CronJob(\.from)?)$/;
const WORKER = /^(bullmq\.Worker|bull\(\)\.process)$/;

const jobAt = oncePer((call: SyntaxNode): EntryFact | undefined => {
  const isCandidate = isCall(call) && CALLED.test(calledName(call)) && /cron|schedule|bull|queue/i.test(call.file.text);
  if (!isCandidate) return undefined;
  const callees = valuesOf(calleeOf(call));
  const [first] = argumentsOf(call);
  if (librariesIn(callees, TIMER).length > 0) {
    return { kind: 'schedule', labels: stringsOf(propertyIn(first, 'cronTime') ?? first) };
  }
  const [worker] = librariesIn(callees, WORKER);
  return worker && { kind: 'message', labels: stringsOf(argumentsOf(worker.origin ?? call)[0]) };
});

export const nodeJobs = scriptFramework({
  claim(node): string | undefined {
    const job = jobAt(node);
    return job && `${calledName(node)} ${job.labels}`.trim();
  },
  entryPoints: ({ kind, node }) => [kind === 'wiring' ? (jobAt(node) ?? []) : []].flat(),
});
