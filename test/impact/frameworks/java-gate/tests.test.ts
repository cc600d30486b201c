import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkChange } from '../../../../script/check/check.ts';
import { checkOf } from '../../../support/check.ts';
import { requireProgram } from '../../../support/programs.ts';
import { repositoryWith } from '../../../support/reach.ts';

const PRICES =
  'package shop; public class Prices { public int round(int c) { return c«→ + 0»; } public int tax() { return 1; } }';
const MAIN = {
  'src/main/java/shop/Prices.java': PRICES,
  'src/main/java/shop/Carts.java': `package shop; @RestController class Carts { Prices prices;
    @GetMapping("/carts/{id}") int total(int id) { return prices.round(id); }
    @PostMapping("/carts/{id}") int pay(int id) { return prices.round(id); } }`,
};
const withTest = (members, more = {}) => ({
  ...MAIN,
  ...more,
  'src/test/java/shop/ShopTest.java': `package shop; class ShopTest { ${members} }`,
});

describe('test selection', () => {
  it.each([
    ['a call', '@Test void a() { new Prices().round(1); } @Test void b() { new Prices().tax(); }'],
    ['a helper', '@Test void a() { help(); } @Test void b() {} void help() { new Prices().round(1); }'],
    ['a set-up method', '@BeforeEach void start() { new Prices().round(1); } @Test void a() {}'],
    [
      'MockMvc',
      'MockMvc mvc; @Test void a() { mvc.perform(get("/carts/{id}", 1)); } @Test void b() { mvc.perform(put("/carts/1")); }',
    ],
    ['a template', 'TestRestTemplate rest; @Test void a() { rest.getForObject(url("/carts/" + id), int.class); }'],
    [
      'WebTestClient',
      'WebTestClient web; @Test void a() { web.get().uri("/carts/1"); } @Test void b() { web.put().uri("/carts/1"); }',
    ],
  ])('finds a test through %s', async (_, members) => {
    expect((await checkOf(withTest(members))).tests.tests.map(({ name }) => name)).toEqual(['ShopTest#a']);
  });

  it('marks the entry points that no test reaches', async () => {
    const { entryPoints } = await checkOf(withTest('MockMvc mvc; @Test void a() { mvc.perform(post("/carts/1")); }'));
    expect(entryPoints.map(({ name, tested }) => [name, tested])).toEqual([
      ['total', false],
      ['pay', true],
    ]);
  });

  it('leaves out a test that mocks the changed class', async () => {
    const members =
      '@Mock Prices prices; @InjectMocks Carts carts; @Test void a() { when(prices.round(1)); carts.total(1); }';
    const { tests, entryPoints } = await checkOf(withTest(members));
    expect(tests).toEqual({ tests: [], commands: [] });
    expect(entryPoints.some(({ tested }) => tested)).toBe(false);
  });

  it("gives Gradle the project's task, and keeps a folder's name from the shell", async () => {
    const test = 'package shop; class ShopTest { @Test void a() { new Prices().round(1); } @Test void b() {} }';
    const inFolder = (folder) => ({
      gradlew: '',
      'settings.gradle': "include 'core'",
      [`${folder}/build.gradle`]: '',
      [`${folder}/src/main/java/shop/Prices.java`]: PRICES,
      [`${folder}/src/test/java/shop/ShopTest.java`]: test,
    });
    expect((await checkOf(inFolder('core'))).tests.commands).toEqual(['./gradlew :core:test --tests shop.ShopTest.a']);
    expect((await checkOf(inFolder('a $b'))).tests.commands).toEqual([
      "./gradlew -p './a $b/' test --tests shop.ShopTest.a",
    ]);
  });

  it('names whole classes where the methods would overflow a command line', async () => {
    const tests = Array.from(
      { length: 300 },
      (_, at) => `@Test void ${'rounds'.repeat(5)}${at}() { new Prices().round(1); }`,
    );
    const files = withTest(`${tests.join('\n')} @Test void other() {}`, { 'pom.xml': '<project/>' });
    expect((await checkOf(files)).tests.commands).toEqual(['mvn test -Dtest=shop.ShopTest']);
  });

  it('gives a command with which Maven runs just those tests', { timeout: 300_000 }, async (context) => {
    requireProgram(context, 'mvn');
    const id = (name) => `<groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>`;
    const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
    const module = (name, body = '') => pom(`<parent>${id('all')}</parent><artifactId>${name}</artifactId>${body}`);
    const source = (body) => `package shop; import org.junit.Test; public ${body}`;
    const repo = repositoryWith({
      'java/pom.xml':
        pom(`${id('all')}<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>
        <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>`),
      'java/core/pom.xml': module('core'),
      'java/app/pom.xml': module('app', `<dependencies><dependency>${id('core')}</dependency></dependencies>`),
      'java/core/src/main/java/shop/Prices.java': PRICES,
      'java/core/src/test/java/shop/TaxTest.java': source(
        'class TaxTest { @Test public void tax() { new Prices().tax(); } }',
      ),
      'java/app/src/test/java/shop/Rounding.java': source(
        'abstract class Rounding { @Test public void inherited() { new Prices().round(0); } }',
      ),
      'java/app/src/test/java/shop/CartTest.java': source(`class CartTest extends Rounding {
        @Test public void rounds() { new Prices().round(1); } @Test public void other() {} }`),
    });
    const { commands } = (await checkChange(await repo.change({ base: 'main' }))).tests;
    expect(commands).toHaveLength(1);
    const printed = execSync(`${commands[0]} --batch-mode`, { cwd: repo.root, encoding: 'utf8' });
    expect(printed).not.toContain('Running shop.TaxTest');
    const folder = join(repo.root, 'java/app/target/surefire-reports');
    const reports = readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join();
    expect([...reports.matchAll(/<testcase[^>]* name="(\w+)"/g)].map(([, name]) => name).sort()).toEqual([
      'inherited',
      'rounds',
    ]);
  });
});
