import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../support/check.ts';
import { controller, javaFiles } from '../../support/java.ts';
import { impactOf, labelsReachedBy, reachedBy } from '../../support/reach.ts';
import { application } from '../../support/spring.ts';

const YAML = 'src/main/resources/application.yml';
const PROPERTIES = 'src/main/resources/application.properties';
const reader = (placeholder, folder?) =>
  javaFiles(
    {
      Api: controller(
        { pay: 'use(limit);', list: 'use(size);' },
        `@Value("${placeholder}") int limit;\n@Value("\${page.limit:1}") int size;`,
      ),
    },
    folder,
  );

describe('a changed key', () => {
  test.each([
    ['nested YAML', YAML, 'pay:\n  max-amount: «1→2»\n'],
    ['a BOM and CRLF', YAML, '\ufeffpay:\r\n  max-amount: «1→2»\r\n'],
    ['carriage returns alone', YAML, '# shop\rpay:\r  max-amount: «1→2»\r'],
    ['a relaxed name', YAML, 'pay.maxAmount: «1→2»'],
    ['flow style and a Maven token', YAML, 'version: @project.version@\npay: { "max_amount": «1→2» }'],
    ['a merged anchor', YAML, 'x: &x\n  max-amount: «1→2»\npay:\n  <<: *x\n'],
    ['another key that refers to it', YAML, 'base: «1→2»\npay.max-amount: ${base}'],
    ['properties', PROPERTIES, '! note\npay.max-amount : 1\\\n  «1→2»\n'],
    ['an element of a list', PROPERTIES, 'pay.max-amount[0]=1\npay.max-amount[1]=«1→2»'],
    ['a removed key', PROPERTIES, '«pay.max-amount=1→»'],
  ])('reaches the readers of its @Value field: %s', async (_, path, text) => {
    expect(await reachedBy({ [path]: text, ...reader('${pay.max-amount}') })).toEqual(['Api.pay']);
  });

  test('is not changed by comments, quotes, order or nesting', async () => {
    const versions = ['pay:\n  limit: 1\na: b', '# note\na: "b"\npay.limit: \'1\' # cents'];
    expect(await impactOf({ [YAML]: versions, ...reader('${pay.limit}') })).toMatchObject({
      entryPoints: [],
      blindSpots: [],
    });
  });

  test.each([
    ['dev', 'Api.pay'],
    ['prod', 'Api.pay (likely)'],
  ])('in the profile %s gives %s while dev is active', async (profile, expected) => {
    const text = `spring.profiles.active: dev\n---\nspring.config.activate.on-profile: ${profile}\npay.limit: «1→2»`;
    expect(await reachedBy({ [YAML]: text, ...reader('${pay.limit}') })).toEqual([expected]);
  });

  test('stays within its application, libraries included', async () => {
    const { entryPoints } = await impactOf({
      ...application('orders', ['shared'], 'pay.limit: «1→2»'),
      ...application('stock', ['shared'], 'pay.limit: 1'),
      'shared/pom.xml': '<project><artifactId>shared</artifactId></project>',
      ...reader('${pay.limit}', 'shared/src/main/java/shop'),
      ...reader('${pay.limit}', 'stock/src/main/java/shop'),
    });
    expect(entryPoints.map(({ file }) => file)).toEqual(['shared/src/main/java/shop/Api.java']);
  });

  test('on a configuration server reaches the application that the file is named for', async () => {
    const { entryPoints } = await impactOf({
      ...application('orders', [], 'spring.application.name: orders'),
      ...application('stock', [], 'spring.application.name: stock'),
      'config/orders-dev.yml': 'pay.limit: «1→2»',
      ...reader('${pay.limit}', 'orders/src/main/java/shop'),
      ...reader('${pay.limit}', 'stock/src/main/java/shop'),
    });
    expect(entryPoints.map(({ file }) => file)).toEqual(['orders/src/main/java/shop/Api.java']);
  });

  test('follows one parameter of a constructor, and no other', async () => {
    const members =
      'int limit, size; Api(@Value("${pay.limit}") int limit, @Value("${size}") int size) { this.limit = limit; this.size = size; }';
    const files = javaFiles({ Api: controller({ pay: 'use(limit);', list: 'use(size);' }, members) });
    expect(await reachedBy({ [YAML]: 'pay.limit: «1→2»', ...files })).toEqual(['Api.pay']);
  });

  test('reaches lookups, also through a constant', async () => {
    const handlers = {
      pay: 'env.getProperty("pay.limit");',
      refund: 'env.getProperty(KEY);',
      list: 'env.getProperty("page.limit");',
    };
    const files = javaFiles({
      Api: controller(handlers, 'Environment env; static final String P = "pay.", KEY = P + "limit";'),
    });
    expect(await reachedBy({ [YAML]: 'pay.limit: «1→2»', ...files })).toEqual(['Api.pay', 'Api.refund (likely)']);
  });

  test('reaches what a condition switches', async () => {
    const files = javaFiles({
      Sms: '@Service @ConditionalOnProperty(prefix = "sms", name = "enabled") class Sms { void send() {} }',
      Mail: '@Service @ConditionalOnProperty("mail.enabled") class Mail { void send() {} }',
      Api: controller({ text: 'sms.send();', write: 'mail.send();' }, 'Sms sms; Mail mail;'),
    });
    expect(await reachedBy({ [YAML]: 'sms.enabled: «true→false»', ...files })).toEqual(['Api.text']);
  });

  test.each([
    ['pay.retry-count', ['Api.retry']],
    ['pay.card.fee', ['Api.card']],
    ['pay.banks.north.url', ['Api.bank']],
    ['pay.card.unknown', []],
    ['payment.retry-count', []],
  ])('%s is bound to one field of @ConfigurationProperties', async (key, expected) => {
    const files = javaFiles({
      Pay: `import lombok.Data; @Data @ConfigurationProperties(prefix = "pay") class Pay {
        int retryCount = 3; Card card = new Card(); Map<String, Bank> banks;
        @Data static class Card { int fee; int days; } record Bank(String url) {} }`,
      Beans: '@Configuration class Beans { @Bean Pay pay() { return new Pay(); } }',
      Api: controller(
        {
          retry: 'pay.getRetryCount();',
          card: 'pay.getCard().getFee();',
          days: 'pay.getCard().getDays();',
          bank: 'pay.getBanks().get("x").url();',
        },
        '@Autowired Pay pay;',
      ),
    });
    expect(await reachedBy({ [YAML]: `${key}: «1→2»`, ...files })).toEqual(expected);
  });

  test('that no source reads is a blind spot', async () => {
    const { blindSpots } = await impactOf({ [YAML]: 'a: 1\npool:\n  size: «1→2»', ...reader('${pay.limit}') });
    expect(blindSpots).toMatchObject([{ file: YAML, line: 3, reason: expect.stringContaining('pool.size') }]);
  });

  test.each([
    ['broken', 'pay:\n  limit: «1→[2»\nb: 1'],
    ['self-containing', 'pay: «1→&a { x: *a, y: *a }»'],
  ])('in %s YAML is not passed over', async (_, text) => {
    expect((await impactOf({ [YAML]: text })).blindSpots.map(({ kind }) => kind)).toContain('not-analysed');
  });
});

test.each([
  ['${api.root}', 'api.root: /v1', '/v1'],
  ['${api.root:/v0}', 'other: 1', '/v0'],
  ['${a:${b:/v2}}', 'other: 1', '/v2'],
  [
    '${a}',
    'a: /x\nspring.profiles.active: dev\n---\nspring.profiles: dev\na: /dev\n---\nspring.profiles: qa\na: /qa',
    '/dev',
  ],
  ['/${a}', 'a: ${a}', '/${a}'],
])('the placeholder %s is resolved', async (path, yaml, expected) => {
  const files = javaFiles({ Api: `@RestController class Api { @GetMapping("${path}") void list() { «→run();» } }` });
  expect(await labelsReachedBy({ [YAML]: yaml, ...files })).toEqual([`GET ${expected}`]);
});

describe('a removed key', () => {
  const profile = (name) => `src/main/resources/application-${name}.yml`;
  test.each([
    ['that is still read', '${pay.limit}', {}, ['high setting-removed Api.java:3']],
    ['whose reader has a default', '${pay.limit:1}', {}, ['medium setting-removed Api.java:3']],
    ['whose reader goes with it', '${pay.«limit→cap:1»}', {}, []],
    ['that moves to another file', '${pay.limit}', { [PROPERTIES]: [null, 'pay.limit=1'] }, []],
    ['that every profile sets', '${pay.limit}', { [profile('dev')]: 'pay.limit: 1' }, []],
    [
      'that one profile lacks',
      '${pay.limit}',
      { [profile('dev')]: 'pay.limit: 1', [profile('prod')]: 'a: 1' },
      ['medium setting-removed Api.java:3'],
    ],
  ])('%s', async (_, placeholder, others, expected) => {
    expect(await findingsOf({ [YAML]: 'a: 1\n«pay.limit: 1→»', ...others, ...reader(placeholder) })).toEqual(expected);
  });
});

test.each([
  ['the same value', PROPERTIES, 1, []],
  ['another value', PROPERTIES, 2, ['Api.pay']],
  ['one profile', PROPERTIES.replace('.prop', '-dev.prop'), 1, ['Api.pay']],
])('a key that moves to another file, with %s', async (_, path, value, reached) => {
  const files = { [YAML]: ['pay:\n  limit: 1\n', null], [path]: [null, `pay.limit=${value}`] };
  expect(await reachedBy({ ...files, ...reader('${pay.limit}') })).toEqual(reached);
});
