import { describe, expect, it } from 'vitest';
import { checkOf, findingsOf } from '../../../support/check.ts';

/** `member` is in `Stock`, and `use` on line 3 of another package's class. */
const withUse = (member, use, header = 'public class Stock') => ({
  'src/a/Stock.java': `package a; import lombok.*; ${header} {\n${member}\n}`,
  'src/b/Orders.java': `package b; import a.Stock;\nclass Orders { Stock stock;\nvoid place() { ${use} } }`,
});

describe('dangling-caller', () => {
  it.each([
    ['a deleted method', '«public void hold() {}→»', 'stock.hold();'],
    ['a renamed method in a reference', 'public void «hold→keep»() {}', 'Runnable r = stock::hold;'],
    ['a new parameter', 'public void hold(int a«→, int b») {}', 'stock.hold(1);'],
    ['another parameter type', 'public void hold(«int→String» a) {}', 'stock.hold(1);'],
    ['a method made private', '«public→private» void hold() {}', 'stock.hold();'],
    ['a method left to its package', '«public →»void hold() {}', 'stock.hold();'],
    ['a method that is no longer static', 'public «static →»void hold() {}', 'Stock.hold();'],
    ['a result that is gone', 'public «int→void» hold() { throw null; }', 'int held = stock.hold();'],
    ['another result type', 'public «int→String» hold() { throw null; }', 'int held = stock.hold();'],
    ['a changed constructor', 'public Stock(int a«→, int b») {}', 'new Stock(1);'],
    ['a default constructor that is displaced', '«→public Stock(int a) {}»', 'new Stock();'],
    ['a deleted constant', '«public static final int MAX = 1;→»', 'int most = Stock.MAX;'],
    ['a field made private', '«public→private» int count;', 'stock.count++;'],
    ['the getter of a deleted field', '«@Getter int count;→»', 'stock.getCount();'],
    ['a deleted case', 'public enum Kind { A«, B→» } public Kind kind;', 'switch (stock.kind) { case B: }'],
    ['a deleted nested class', '«public static class Item {}→»', 'Stock.Item item;'],
  ])('finds %s', async (_, member, use) => {
    expect(await findingsOf(withUse(member, use))).toEqual(['high dangling-caller Orders.java:3']);
  });

  it.each([
    ['a rename with its callers', 'public void «hold→keep»() {}', 'stock.«hold→keep»();'],
    ['an argument from a library', 'public void hold(«int→Stock» a) {}', 'stock.hold(Mockito.any());'],
    ['a wider parameter', 'public void hold(«int→long» a) {}', 'stock.hold(1);'],
    ['an overload that takes over', '«public void hold(int a) {}→» public void hold(Object... a) {}', 'stock.hold(1);'],
    ['a getter that Lombok now writes', '«→@Getter »int n; «public int getN() { return n; }→»', 'stock.getN();'],
    ['a namesake in another class', '«public void trim() {}→»', '"".trim();'],
    ['a local named like a deleted field', '«public int count;→»', 'int count = 0; count++;'],
    ['a deleted override', '«public String toString() { return ""; }→»', 'stock.toString();'],
  ])('passes %s', async (_, member, use) => {
    expect(await findingsOf(withUse(member, use))).toEqual([]);
  });

  it('follows members up into a superclass, and misses them when it is dropped', async () => {
    const parent = (body) => ({ 'src/a/Store.java': `package a; public class Store { ${body} }` });
    const moved = withUse('«public void hold() {}→»', 'stock.hold();', 'public class Stock extends Store');
    expect(await findingsOf({ ...moved, ...parent('«→public void hold() {}»') })).toEqual([]);
    const dropped = withUse('', 'stock.hold();', 'public class Stock« extends Store→»');
    expect(await findingsOf({ ...dropped, ...parent('public void hold() {}') })).toEqual([
      'high dangling-caller Orders.java:3',
    ]);
  });

  it('does not block where a library may now supply the member', async () => {
    const files = withUse('«public void hold() {}→»', 'stock.hold();', 'public class Stock«→ extends lib.Base»');
    expect(await findingsOf(files)).toEqual(['medium dangling-caller Orders.java:3']);
  });

  it('passes a logger that Lombok now declares', async () => {
    const source = '«→@Slf4j» class A { «private static Logger log;→» void run() { log.info(""); } }';
    expect(await findingsOf({ 'src/A.java': source })).toEqual([]);
  });

  it('counts tests, static imports and implicit calls of super', async () => {
    const files = {
      'src/main/java/a/Base.java': 'package a; public class Base { Base(«→int n») {} «public static void go() {}→» }',
      'src/main/java/a/Child.java': 'package a; class Child extends Base {}',
      'src/test/java/b/BaseTest.java': 'package b; import static a.Base.*;\nclass BaseTest { void runs() { go(); } }',
    };
    expect((await findingsOf(files)).sort()).toEqual([
      'high dangling-caller BaseTest.java:2',
      'high dangling-caller Child.java:1',
    ]);
  });

  it('finds a class that is deleted or moved, once in each file', async () => {
    const body = 'public class Money { long cents; long plus(long more) { return cents + more; }\n\n\n long zero; }';
    const files = {
      'src/a/Money.java': [`package a;\n${body}`, null],
      'src/c/Money.java': [null, `package c;\n${body}`],
      'src/a/Near.java': 'package a;\nclass Near { Money one;\nMoney two; }',
      'src/b/Far.java': 'package b;\nimport a.Money;\nclass Far {}',
      'src/b/Updated.java': 'package b; import «a→c».Money; class Updated { Money one; }',
      'src/b/Other.java': 'package b; import org.joda.Money; class Other { Money one; }',
    };
    expect((await findingsOf(files)).sort()).toEqual([
      'high dangling-caller Far.java:2',
      'high dangling-caller Near.java:2',
    ]);
  });

  it('finds a deleted class that a resource still names', async () => {
    const files = {
      'src/a/Mailer.java': ['package a; class Mailer {}', null],
      'res/beans.xml': '<beans><!-- <bean class="a.Mailer"/> -->\n<bean class="a.Mailer"/></beans>',
      'res/logback.xml': '<configuration><logger name="a.Mailer"/></configuration>',
      'res/META-INF/services/a.Sender': '# a.Mailer\r\na.Mailer\r\n',
    };
    expect((await findingsOf(files)).sort()).toEqual([
      'high dangling-caller a.Sender:2',
      'high dangling-caller beans.xml:2',
    ]);
  });

  it('passes a class that is rewritten in Kotlin', async () => {
    const files = {
      'src/Money.java': ['class Money {}', null],
      'src/Money.kt': [null, 'data class Money(val cents: Long)'],
      'src/Near.java': 'class Near { Money one; }',
    };
    expect(await findingsOf(files)).toEqual([]);
  });

  it('finds the implementations that a changed abstract method leaves behind', async () => {
    const { findings } = await checkOf({
      'src/Pay.java': 'interface Pay { void charge(int cents«→, String currency»); }',
      'src/Card.java': 'class Card implements Pay {\n@Override public void charge(int cents) {} }',
      'src/Cash.java': 'class Cash implements Pay { public void charge(int cents«→, String currency») {} }',
      'src/Partial.java': 'abstract class Partial implements Pay {}',
      'src/Shop.java': 'class Shop { Pay free = new Pay() {\npublic void charge(int cents) {} }; }',
    });
    expect(findings.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(['src/Card.java:2', 'src/Shop.java:2']);
    expect(findings[0].message).toBe('Pay.charge is not implemented here as it is now declared.');
  });

  it.each([
    ['a deleted implementation', 'void charge();', '«public void charge() {}→»'],
    ['an override of nothing', '«void charge();→»', '@Override public void charge() {}'],
  ])('finds %s', async (_, declared, implemented) => {
    const files = {
      'src/Pay.java': `interface Pay { ${declared} }`,
      'src/Card.java': `class Card implements Pay { ${implemented} }`,
    };
    expect(await findingsOf(files)).toEqual(['high dangling-caller Card.java:1']);
  });
});

it('does not take the members of a file that does not parse for deleted', async () => {
  const files = {
    'src/Money.java':
      'class Money {\n«→<<<<<<< HEAD\n=======\n>>>>>>> x\n»public static long round(long v) { return v; }\n}',
    'src/Cart.java': 'class Cart { long total() { return Money.round(1); } }',
  };
  expect((await findingsOf(files)).filter((each) => each.startsWith('high'))).toEqual([
    'high not-analysed Money.java:2',
  ]);
});
