import { expect, test } from 'vitest';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { api } from '../languages/python/fixture.ts';

const project = (result, argument) => ({
  'src/shop/__init__.py': '',
  'src/shop/tasks.py': `from celery import shared_task\n@shared_task\ndef send(to): return ${result}\n`,
  'src/shop/api.py': api('from .tasks import send', { now: 'send(1)', later: `send.delay(${argument})` }),
});

test('a changed task reaches who calls it, but only possibly who enqueues it', async () => {
  expect(await reachedBy(project('«1→2»', 1))).toEqual(['later (possible)', 'now', 'send']);
});

test('a changed message reaches the task', async () => {
  expect(await reachedBy(project(1, '«1→2»'))).toEqual(expect.arrayContaining(['later', 'send (likely)']));
});

test('a task in the beat schedule is a scheduled job', async () => {
  const kindOf = async (task) => {
    const settings = `BEAT = {"nightly": {"task": "${task}", "schedule": 60}}\n`;
    const { entryPoints } = await impactOf({ ...project('«1→2»', 1), 'src/settings.py': settings });
    return entryPoints.filter(({ name }) => name === 'send').map(({ kind, labels }) => `${kind} ${labels}`);
  };
  expect(await kindOf('shop.tasks.send')).toEqual(['schedule shop.tasks.send']);
  expect(await kindOf('other.tasks.send')).toEqual(['message shop.tasks.send']);
});

test('a task that is added as periodic is a scheduled job', async () => {
  const beat = 'from .tasks import send\ndef set_up(sender):\n    sender.add_periodic_task(60, send.s(1))\n';
  const { entryPoints } = await impactOf({ ...project('«1→2»', 1), 'src/shop/beat.py': beat });
  expect(entryPoints.find(({ handler }) => handler === 'send').kind).toBe('schedule');
});
