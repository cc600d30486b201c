import { describe, expect, it } from 'vitest';
import { SHOP } from '../check/shop.ts';
import { repositoryWith } from '../support/reach.ts';

describe('ripplegate check', () => {
  const repo = repositoryWith(SHOP);

  it('stops the incident: a shared method, edited for one endpoint, reaches another', () => {
    const { status, stdout } = repo.run('check', '--expect', 'GET /cart/*');
    expect(status).toBe(1);
    expect(stdout).toContain('POST /pay/charge (PayController.charge) is affected by the change to Prices.round');
  });

  it('passes once a person dismisses the finding, and says which flags name nothing', () => {
    const flags = ['check', '--format', 'json', '--expect', 'CartController.*'];
    const [{ id }] = repo.run(...flags).json().findings;
    const run = repo.run(...flags, '--dismiss', id, '--dismiss', 'abc', '--expect', '/carts/*');
    expect(run.status).toBe(0);
    expect(run.json()).toMatchObject({ verdict: 'pass', findings: [{ id, dismissal: { by: 'flag' } }] });
    expect(run.stderr).toMatch(/"\/carts\/\*" names no entry point.*\n.*--dismiss abc names no finding/);
  });

  it.each([
    ['--fail-on', 'fatal'],
    ['--expect', ' '],
  ])('exits 2 for %s "%s"', (...flag) => {
    expect(repo.run('check', ...flag)).toMatchObject({ status: 2, stdout: '' });
  });
});
