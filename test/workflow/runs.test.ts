import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Repository } from '../../script/change/repository.ts';
import { cleanRuns } from '../../script/workflow/runs.ts';
import { createRepository } from '../support/repository.ts';
import { begin } from '../support/runs.ts';

test("clean removes a run's own work folder, and leaves that of a delivery", async () => {
  const repo = createRepository({ 'a.txt': '' });
  const { run: id } = (await begin(repo)).step;
  repo.write({ [`.ripplegate/work/design-${id}/index.html`]: '', '.ripplegate/work/renewal/a.txt': '' });
  await cleanRuns(await Repository.open(repo.root), { id });
  expect(readdirSync(join(repo.root, '.ripplegate/work'))).toEqual(['renewal']);
});
