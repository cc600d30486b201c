import { describe, expect, it } from 'vitest';
import { checkChange } from '../../script/check/check.ts';
import { checkOf, findingsOf, summaryOf } from '../support/check.ts';
import { repositoryWith } from '../support/reach.ts';
import { SHOP } from './shop.ts';

const PROTECTED = 'high protected-entry-point PayController.java:3';
const protecting = (pattern, files = {}) => ({ ...SHOP, '.ripplegate.yaml': `protected: ['${pattern}']`, ...files });
const editPay = (from, to) => ({ 'src/PayController.java': SHOP['src/PayController.java'].replace(from, to) });
const ofProtection = async (files, request?) =>
  (await findingsOf(files, request)).filter((each) => each.includes('protected'));

describe('intent', () => {
  it('finds nothing unexpected without an expectation', async () => {
    const { verdict, findings, entryPoints } = await checkOf(SHOP);
    expect({ verdict, findings }).toEqual({ verdict: 'pass', findings: [] });
    expect(entryPoints.map(({ intended }) => intended)).toEqual([undefined, undefined]);
  });

  it('blocks for each entry point that is not expected', async () => {
    const result = await checkOf(SHOP, { expect: ['GET /cart/*'] });
    expect(summaryOf(result)).toEqual(['high unexpected-entry-point PayController.java:3']);
    expect(result.entryPoints.map(({ intended }) => intended)).toEqual([true, false]);
    expect(result.verdict).toBe('block');
  });

  it('only warns where the reach is a guess, unless told to fail on that', async () => {
    const files = { ...SHOP, ...editPay('return prices.round(2);', 'var p = p; return p.round(2);') };
    const result = await checkOf(files, { expect: ['/cart/*'] });
    expect([result.verdict, ...summaryOf(result)]).toEqual([
      'pass',
      'medium unexpected-entry-point PayController.java:3',
    ]);
    expect((await checkOf(files, { expect: ['/cart/*'], failOn: 'medium' })).verdict).toBe('block');
  });

  it('gives one finding for all that one aspect reaches', async () => {
    const aspect = `import org.aspectj.lang.annotation.*; @Aspect @Component class Timing {
      @Before("execution(* *Controller.*(..))") void start() { «→Thread.yield();» } }`;
    const files = { ...SHOP, 'src/Prices.java': 'class Prices {}', 'src/Timing.java': aspect };
    expect((await checkOf(files, { expect: ['/other'] })).findings).toMatchObject([
      { file: 'src/Timing.java', entryPoints: ['GET /cart/total', 'POST /pay/charge'] },
    ]);
  });
});

describe('protected entry points', () => {
  it('are released only by a pattern that names them', async () => {
    const files = protecting('POST /pay/*');
    expect(await findingsOf(files)).toEqual([PROTECTED]);
    expect(await findingsOf(files, { expect: ['*'] })).toEqual([PROTECTED]);
    expect(await findingsOf(files, { expect: ['*', 'PayController.charge'] })).toEqual([]);
  });

  it.each([
    ['deleting the setting', '/pay/*', { '.ripplegate.yaml': ["protected: ['/pay/*']", null] }],
    ['renaming the route', '/pay/*', editPay('/pay/', '/«pay→cart»/')],
    ['renaming the handler', 'PayController.charge', editPay('long charge', 'long «charge→take»')],
    ['renaming both', '/pay/*', editPay('/pay/charge") long charge', '/«pay→cart»/charge") long «charge→take»')],
    ['giving the class a prefix', '/pay/*', editPay('class', '«→@RequestMapping("/cart") »class')],
    ['unregistering the controller', '/pay/*', editPay('@RestController', '«@RestController→»')],
  ])('stay protected on %s', async (_, pattern, files) => {
    expect(await ofProtection(protecting(pattern, files), { expect: ['/cart/*'] })).toEqual([PROTECTED]);
  });

  it('stay protected when their file leaves the folder that protects them', async () => {
    const pay = SHOP['src/PayController.java'];
    const files = {
      'src/pay/.ripplegate.yaml': "protected: ['*']",
      'src/pay/PayController.java': [pay, null],
      'src/PayController.java': [null, pay],
    };
    expect(await ofProtection({ ...SHOP, ...files })).toEqual([PROTECTED]);
  });

  it('stay protected when moved into a class that is expected', async () => {
    const files = protecting('PayController.*', editPay('class PayController', 'class «Pay→Basket»Controller'));
    expect(await ofProtection(files, { expect: ['BasketController'] })).toEqual([PROTECTED]);
  });

  it('can be renamed by a person who names either route', async () => {
    const files = protecting('/pay/*', editPay('/pay/', '/«pay→cart»/'));
    expect(await ofProtection(files, { expect: ['/pay/*'] })).toEqual([]);
    expect(await ofProtection(files, { expect: ['POST /cart/charge'] })).toEqual([]);
  });
});

describe('dismissals', () => {
  const idsIn = async (repo) => (await checkChange(await repo.change({ base: 'main' }))).findings.map(({ id }) => id);

  it('hold while lines move, and lapse when the code changes', async () => {
    const repo = repositoryWith(protecting('/pay/*'));
    const ids = await idsIn(repo);
    const prices = (value) => ({
      'src/Prices.java': `// Rounds.\n\nclass Prices { long round(long cents) {\nreturn ${value}; } }`,
    });
    repo.write({ ...prices('cents/10*10'), ...editPay('  Prices', '\n\n  Prices') });
    expect(await idsIn(repo)).toEqual(ids);
    expect(await idsIn(repo.write(prices('0')))).toEqual([expect.not.stringMatching(ids[0])]);
  });

  it('count only once they are on the base branch', async () => {
    const [id] = await idsIn(repositoryWith(protecting('/pay/*')));
    const [before, after] = ["protected: ['/pay/*']\n", `dismissed: [{ id: ${id}, reason: agreed }]`];
    expect((await checkOf({ ...SHOP, '.ripplegate.yaml': [before, before + after] })).verdict).toBe('block');
    expect(await checkOf({ ...SHOP, '.ripplegate.yaml': before + after })).toMatchObject({
      verdict: 'pass',
      findings: [{ id, dismissal: { by: 'settings', reason: 'agreed' } }],
    });
  });

  it('tell apart two findings in the same code', async () => {
    const { findings } = await checkOf({ 'src/A.java': 'class A { «void a() {}→» void b() {\na();\na();\n} }' });
    expect(new Set(findings.map(({ id }) => id)).size).toBe(2);
  });
});

describe('not-analysed', () => {
  it.each([
    ['does not parse', 'class A { void a() { int = ; } }'],
    ['is binary', 'class A {}\0'],
  ])('blocks a source file that %s', async (_, source) => {
    expect(await findingsOf({ 'src/A.java': ['class A {}', source] })).toEqual(['high not-analysed A.java:1']);
  });

  it('leaves other kinds of file as blind spots', async () => {
    expect(await checkOf({ 'run.lua': 'print(«1→2»)' })).toMatchObject({
      verdict: 'pass',
      blindSpots: [{ kind: 'unsupported' }],
    });
  });
});
