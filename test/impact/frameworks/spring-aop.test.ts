import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePointcut } from '../../../script/impact/frameworks/spring-aop/pointcut.ts';
import { controller, javaFiles } from '../../support/java.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { xmlContext } from '../../support/spring.ts';

const SHOP = javaFiles({
  Audited: '@interface Audited {}',
  Store: 'interface Store { void save(String name); }',
  Orders:
    '@Service class Orders implements Store { @Audited public void save(String name) {} int count() { return 0; } }',
  Stock: '@Audited @Service class Stock { public void take(long id, int amount) {} }',
  Helper: 'class Helper { @Audited public void save(String name) {} }',
  Api: controller(
    { save: 'orders.save("");', count: 'orders.count();', take: 'stock.take(1, 1);', help: 'helper.save("");' },
    'Orders orders; Stock stock; Helper helper;',
  ),
});
const withAspect = (members, annotations = '@Aspect @Component') => ({
  ...SHOP,
  ...javaFiles({ Audit: `import org.aspectj.lang.annotation.*; ${annotations} class Audit { ${members} }` }),
});
const advice = (pointcut) => `@Before("${pointcut}") void log(Audited bound) { «→write();» }`;

test.each([
  ['execution(* shop.Orders.*(..))', ['Api.count', 'Api.save']],
  ['execution(public * shop..*(..))', ['Api.save', 'Api.take']],
  ['execution(* shop.Store.*(..))', ['Api.save']],
  ['execution(* shop.Store+.*(..))', ['Api.count', 'Api.save']],
  ['execution(int *())', ['Api.count']],
  ['execution(* *(long, ..))', ['Api.take']],
  ['execution(* other..*.*(..))', []],
  ['within(shop.St*)', ['Api.take']],
  ['@annotation(shop.Audited)', ['Api.save']],
  ['@annotation(bound)', ['Api.save']],
  ['@within(Audited)', ['Api.take']],
  ['bean(ord*) && !execution(* save(..))', ['Api.count']],
  ['target(shop.Store) and args(String) or within(shop.Stock)', ['Api.save', 'Api.take']],
])('changed advice reaches what %s selects', async (pointcut, expected) => {
  expect(await reachedBy(withAspect(advice(pointcut)))).toEqual(expected);
});

test.each([
  '@Before("within(shop.«Stock→Orders»)") void log() {}',
  '@Pointcut("within(shop.«Stock→Orders»)") void a() {} @Pointcut("a()") void b() {} @After("shop.Audit.b()") void log() {}',
  'static final String PLACE = "within(shop.«Stock→Orders»)"; @Around(PLACE) void log() {}',
])('a changed pointcut counts on both sides: %s', async (members) => {
  expect(await reachedBy(withAspect(members))).toEqual(['Api.count', 'Api.save', 'Api.take']);
});

test('an aspect that is no bean is only possible, unless the change makes it so', async () => {
  expect(await reachedBy(withAspect(advice('bean(stock)'), '@Aspect'))).toEqual(['Api.take (possible)']);
  expect(await reachedBy(withAspect('@Before("bean(stock)") void log() {}', '@Aspect «@Component→»'))).toEqual([
    'Api.take',
  ]);
});

test('an aspect in XML reaches what its pointcut selects', async () => {
  const context = xmlContext(`<bean id="audit" class="shop.Audit"/><aop:config><aop:aspect ref="audit">
    <aop:pointcut id="taking" expression="execution(* take(..))"/><aop:before pointcut-ref="taking" method="log"/>
    <aop:after pointcut="within(shop.Orders)" method="other"/></aop:aspect></aop:config>`);
  const { entryPoints } = await impactOf({
    ...withAspect('void log() { «→write();» } void other() {}', ''),
    ...context,
  });
  expect(entryPoints).toMatchObject([{ handler: 'Api.take', through: 'audit' }]);
});

test.each(['execution(* *(..)', 'lib.Pointcuts.web()'])('the pointcut %s is a blind spot', async (pointcut) => {
  const { blindSpots } = await impactOf(withAspect(advice(pointcut)));
  expect(blindSpots).toMatchObject([{ reason: expect.stringContaining('pointcut of Audit') }]);
});

describe('the pointcut parser', () => {
  const term = fc.record({
    kind: fc.constant('term'),
    name: fc.constantFrom('execution', '@within', 'orders', 'android', 'notes.Cuts.all', 'not.Cuts.all'),
    argument: fc.constantFrom('', '* a..*(..)', '(A || B) *(int, ..)', 'a.B+'),
  });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      term,
      fc.record({ kind: fc.constant('not'), operand: tie('tree') }),
      fc.record({
        kind: fc.constantFrom('and', 'or'),
        operands: fc.array(tie('tree'), { minLength: 2, maxLength: 3 }),
      }),
    ),
  }));
  const STRENGTH = { or: 0, and: 1, not: 2, term: 3 };
  const print = (node, signs) => {
    const inner = (child) =>
      STRENGTH[child.kind] > STRENGTH[node.kind] ? print(child, signs) : `(${print(child, signs)})`;
    if (node.kind === 'term') return `${node.name}(${node.argument})`;
    return node.kind === 'not' ? signs.not + inner(node.operand) : node.operands.map(inner).join(signs[node.kind]);
  };
  const signs = fc.record({
    and: fc.constantFrom('&&', ' and ', '\n AND '),
    or: fc.constantFrom('||', ' || ', ' or '),
    not: fc.constantFrom('!', ' not '),
  });

  test('reads back any pointcut, with the least parentheses', () => {
    const property = fc.property(tree, signs, (node, spelling) => {
      expect(parsePointcut(print(node, spelling))).toEqual(node);
    });
    fc.assert(property, { seed: 1 });
  });

  test('refuses any pointcut that has lost a parenthesis', () => {
    const property = fc.property(tree, signs, fc.nat(), (node, spelling, choice) => {
      const text = print(node, spelling);
      const places = [...text.matchAll(/[()]/g)];
      const { index } = places[choice % places.length];
      expect(parsePointcut(text.slice(0, index) + text.slice(index + 1))).toBeUndefined();
    });
    fc.assert(property, { seed: 1 });
  });
});

test.each([
  ['@Retryable', '@Recover', ''],
  ['@CircuitBreaker(name = "pay", fallbackMethod = "spare")', '', ''],
  ['@SentinelResource(value = "pay", blockHandler = "refuse", blockHandlerClass = Limits.class)', '', '«→log();»'],
])('a fallback runs as part of the method under %s', async (onMethod, onFallback, edit) => {
  const files = javaFiles({
    Limits: `class Limits { static void refuse() { ${edit} } }`,
    Bank: `@Service class Bank { ${onMethod} public void pay() {} public void look() {}
      ${onFallback} public void spare(Exception e) { ${edit ? '' : '«→log();»'} } }`,
    Api: controller({ pay: 'bank.pay();', look: 'bank.look();' }, 'Bank bank;'),
  });
  expect(await reachedBy(files)).toEqual(['Api.pay (likely)']);
});
