import { expect, test } from 'vitest';
import { impactOf } from '../../../support/reach.ts';

test('timers and workers are entry points, and look-alikes are not', async () => {
  const source = `import cron from 'node-cron'; import Queue from 'bull'; import { Worker } from 'bullmq';
    import { Worker as Thread } from 'node:worker_threads'; import planner from 'planner';
    const total = () => «1→2»;
    cron.schedule('0 * * * *', total);
    cron.schedule('5 * * * *', () => {});
    new Worker('mail', async () => total());
    new Queue('texts').process(total);
    new Thread('a.js', total);
    planner.schedule('daily', total);`;
  const { entryPoints } = await impactOf({ 'jobs.js': source });
  expect(entryPoints.map(({ kind, labels }) => `${kind} ${labels}`)).toEqual([
    'schedule 0 * * * *',
    'message mail',
    'message texts',
  ]);
});
