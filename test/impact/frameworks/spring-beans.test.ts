import { describe, expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { application, xmlContext } from '../../support/spring.ts';

describe('an injected interface', () => {
  const payments = (member, { card = '@Service', cash = '@Service', call = 'payment.pay();' } = {}) =>
    javaFiles({
      Payment: 'interface Payment { void pay(); }',
      Card: `${card} class Card implements Payment { public void pay() { «→charge();» } }`,
      Cash: `${cash} class Cash implements Payment { public void pay() {} }`,
      Online: '@Qualifier @interface Online {}',
      Api: controller({ pay: call }, member),
    });

  test.each([
    ['@Autowired Payment payment;', {}, 'Api.pay (likely)'],
    ['@Autowired @Qualifier("card") Payment payment;', {}, 'Api.pay'],
    ['@Autowired @Qualifier("cash") Payment payment;', {}, 'Api.pay (possible)'],
    ['@Autowired @Qualifier("unknown") Payment payment;', {}, 'Api.pay (likely)'],
    ['@Resource(name = "coins") Payment payment;', { cash: '@Service("coins")' }, 'Api.pay (possible)'],
    ['@Resource Payment cash;', { call: 'cash.pay();' }, 'Api.pay (possible)'],
    ['Payment payment; Api(@Qualifier("cash") Payment p) { payment = p; }', {}, 'Api.pay (possible)'],
    ['@Autowired @Online Payment payment;', { card: '@Service @Online' }, 'Api.pay'],
    ['@Autowired Payment payment;', { card: '@Service @Primary' }, 'Api.pay'],
    ['@Autowired Payment payment;', { cash: '@Service @Primary' }, 'Api.pay (possible)'],
    ['@Autowired Payment payment;', { cash: '@Service @Primary @Profile("shop")' }, 'Api.pay (likely)'],
    [
      '@Autowired List<Payment> all;',
      { cash: '@Service @Primary', call: 'all.forEach(Payment::pay);' },
      'Api.pay (likely)',
    ],
    [
      '@Autowired Map<String, Payment> all;',
      { cash: '@Service @Primary', call: 'all.get(key).pay();' },
      'Api.pay (likely)',
    ],
  ])('%s with %j gives %s', async (member, options, expected) => {
    expect(await reachedBy(payments(member, options))).toEqual([expected]);
  });

  test.each([
    ['first', 'Api.pay'],
    ['second', 'Api.pay (possible)'],
  ])('takes the bean %s from XML', async (reference, expected) => {
    const context = xmlContext(`<bean id="first" class="shop.Card"/><bean id="second" class="shop.Cash"/>
      <bean class="shop.Api"><property name="payment" ref="${reference}"/></bean>`);
    expect(await reachedBy({ ...payments('Payment payment;', { card: '', cash: '' }), ...context })).toEqual([
      expected,
    ]);
  });

  test.each([
    [[], 'Api.pay (possible)'],
    [['cards'], 'Api.pay'],
  ])('in an application that depends on %j gives %s', async (dependencies, expected) => {
    const files = {
      ...application('orders', ['shared', ...dependencies]),
      ...application('cards', ['shared']),
      'shared/pom.xml': '<project><artifactId>shared</artifactId></project>',
      ...javaFiles({ Payment: 'interface Payment { void pay(); }' }, 'shared/src/main/java/shop'),
      ...javaFiles(
        { Card: 'class Card implements Payment { public void pay() { «→charge();» } }' },
        'cards/src/main/java/shop',
      ),
      ...javaFiles({ Api: controller({ pay: 'payment.pay();' }, 'Payment payment;') }, 'orders/src/main/java/shop'),
    };
    expect(await reachedBy(files)).toEqual([expected]);
  });
});

describe('a @Bean method', () => {
  const beans = (methods) => `@Configuration class Beans { ${methods} }`;

  test('reaches the users of its bean, by type and by name', async () => {
    const members = `@Autowired DataSource any; @Resource(name = "main") DataSource named;
      @Autowired @Qualifier("spare") DataSource spare; DataSource own; @Autowired Clock clock;`;
    const handlers = Object.fromEntries(
      ['any', 'named', 'spare', 'own', 'clock'].map((name) => [name, `${name}.use();`]),
    );
    const files = javaFiles({
      Beans: beans('@Bean PooledDataSource main() { return new PooledDataSource(«1→2»); }'),
      Api: controller({ ...handlers, lookup: 'context.getBean("main");' }, members),
    });
    expect(await reachedBy(files)).toEqual([
      'Api.any (likely)',
      'Api.lookup (likely)',
      'Api.named',
      'Api.spare (possible)',
    ]);
  });

  test('reaches the @Async methods that run on its executor', async () => {
    const files = javaFiles({
      Beans: beans('@Bean Executor mailPool() { return pool(«1→2»); }'),
      Work: '@Service class Work { @Async("mailPool") void mail() {} @Async void index() {} }',
      Api: controller({ mail: 'work.mail();', index: 'work.index();' }, 'Work work;'),
    });
    expect(await reachedBy(files)).toEqual(['Api.mail (likely)']);
  });

  test('that nothing injects is a blind spot', async () => {
    const { blindSpots } = await impactOf(
      javaFiles({ Beans: beans('@Bean Pager pager() { return new Pager(«1→2»); }') }),
    );
    expect(blindSpots).toMatchObject([{ reason: expect.stringContaining('pager') }]);
  });
});

test.each([
  ['@PostConstruct void load() { fill(); } void fill() { rates.put("a", «1→2»); }', ['Api.rate (likely)']],
  ['Rates(Zone zone) { this.zone = zone; rates = read(«1→2»); }', ['Api.rate (likely)']],
  ['void load() { int unused = «1→2»; rates.put("a", 1); }', []],
])('set-up code reaches the readers of what it fills: %s', async (member, expected) => {
  const files = javaFiles({
    Rates: `@Service class Rates { Map<String, Integer> rates = new HashMap<>(); Zone zone;
      int rate() { return rates.get("a"); } Zone zone() { return zone; }\n${member.replace('zone; rates', 'zone;\nrates')} }`,
    Api: controller({ rate: 'rates.rate();', zone: 'rates.zone();' }, 'Rates rates;'),
  });
  expect((await reachedBy(files)).filter((handler) => handler.startsWith('Api'))).toEqual(expected);
});

test.each([
  ['@Service', 'rates.put("a", «1→2»);', ['rate']],
  ['@Service', '«rates.clear();→»', ['rate']],
  ['@Service', '«if (zone > 0) →»rates.remove("a");', ['rate']],
  ['@Service', 'zone = «1→2»;', ['zone']],
  ['@Service', 'if (zone > 0) { «→System.gc(); »rates.clear(); }', []],
  ['@Service', 'zone«++→--»;', ['zone']],
  ['@Service', 'tally.add(«1→2»);', ['rate']],
  ['@Service', 'log.add(«1→2»);', []],
  ['', 'zone = «1→2»;', []],
])('an edited write to shared state reaches its readers: %s %s', async (mark, code, expected) => {
  const files = javaFiles({
    Tally: 'class Tally { void add(int entry) {} int size() { return 0; } }',
    AuditList: '@Component class AuditList { void add(int entry) {} int size() { return 0; } }',
    Rates: `${mark} class Rates { Map<String, Integer> rates; int zone; AuditList log; Tally tally;
      int rate() { return rates.get("a") + log.size() + tally.size(); } int zone() { return zone; } void refresh() { ${code} } }`,
    Api: controller({ rate: 'rates.rate();', zone: 'rates.zone();' }, 'Rates rates;'),
  });
  expect(await reachedBy(files)).toEqual(expected.map((name) => `Api.${name} (likely)`));
});

test.each([
  ['fee = Tariff.read();\nzone = Zones.find();', ['fee']],
  ['int read = Tariff.read();\nzone = Zones.find();\nfee = read + 1;', ['fee']],
  ['Box box = new Box();\nbox.keep(Tariff.read());\nfee = box.kept();\nzone = Zones.find();', ['fee']],
  ['zone = Zones.find();\nif (Tariff.read() > 0) {\nfee = 1;\n}', ['fee']],
  ['fee = Zones.find();\nif (Tariff.read() > 0) return;\nzone = 1;', ['zone']],
  ['keep(Tariff.read());\nzone = Zones.find();', ['fee']],
  ['load();', ['fee']],
  ['if (Tariff.read() > 0) reset();', ['zone']],
  ['Stream.of(Tariff.read()).forEach(this::keep);', ['fee']],
  ['zone = Zones.find();\ntry {\nTariff.read();\n} catch (Exception e) {\nfee = 0;\n}', ['fee']],
  ['try {\nzone = Zones.find();\nTariff.read();\nfee = 1;\n} catch (Exception e) {\n}', ['fee']],
  ['int last = 0;\nwhile (true) {\nfee = last;\nlast = Tariff.read();\n}', ['fee']],
  ['fee = new Box();\nzone = Zones.find();\nthis.fee.keep(Tariff.read());', ['fee']],
  ['Box box = new Box();\nfee = box;\nzone = Zones.find();\nbox.keep(Tariff.read());', ['fee']],
  ['Tariff.read();\nfee = Zones.find();', []],
])('set-up code that is reached passes it on to the fields that depend on the use: %j', async (code, expected) => {
  const files = javaFiles({
    Tariff: 'class Tariff { static int read() { return «1→2»; } }',
    Zones: 'class Zones { static int find() { return 1; } }',
    Rates: `@Service class Rates { int fee; int zone; int fee() { return fee; } int zone() { return zone; }
      void keep(int given) { fee = given; }
      void reset() { zone = 0; }
      void load() {\nzone = Zones.find();\nfee = Tariff.read(); }
      @PostConstruct void start() {\n${code}\n} }`,
    Api: controller({ fee: 'rates.fee();', zone: 'rates.zone();' }, 'Rates rates;'),
  });
  const reached = (await reachedBy(files)).filter((handler) => handler.startsWith('Api'));
  expect(reached).toEqual(expected.map((name) => `Api.${name} (likely)`));
});

test.each([
  ['a setting', '@Value("${rate}") int rate', 'fee = Zones.find() + rate;', '«1→2»', '1'],
  ['a map that it has filled', '', 'all.put(1, Tariff.read());\nfee = all.size();', '1', '«1→2»'],
  ['one use of a collaborator', 'Zones given', 'fee = given.scale(Tariff.read());\nzones = given;', '1', '«1→2»'],
])('a constructor passes on what it computes from %s', async (_, parameter, code, setting, tariff) => {
  const files = javaFiles({
    Tariff: `class Tariff { static int read() { return ${tariff}; } }`,
    Zones: 'class Zones { static int find() { return 1; } int scale(int given) { return given; } }',
    Rates: `@Service class Rates { int fee; Zones zones; final Map<Integer, Integer> all = new HashMap<>();
      int fee() { return fee; } Zones zones() { return zones; }
      Rates(${parameter}) {\n${code}\n} }`,
    Api: controller({ fee: 'rates.fee();', zones: 'rates.zones();' }, 'Rates rates;'),
  });
  const reached = await reachedBy({ ...files, 'src/main/resources/application.properties': `rate=${setting}` });
  expect(reached).toEqual(['Api.fee (likely)']);
});

test.each([
  ['<bean class="shop.Rates"><property name="fee" value="«1→2»"/></bean>', ['Api.fee']],
  ['<bean class="shop.Rates" p:fee="«1→2»"/>', ['Api.fee']],
  ['<bean class="shop.Rates" scope="«singleton→prototype»"/>', ['Api.fee', 'Api.zone']],
  ['<bean id="a" class="lib.Zone" p:hours="«1→2»"/><bean class="shop.Rates" p:zone-ref="a"/>', ['Api.zone']],
  ['«→<!-- note -->»<bean «id="a" class="shop.Rates"→class=\'shop.Rates\'  id="a"»/>', []],
])('an edit of XML reaches what it configures: %s', async (xml, expected) => {
  const files = javaFiles({
    Rates:
      'class Rates { int fee; Zone zone; void setFee(int given) { fee = given; } int fee() { return fee; } Zone zone() { return zone; } }',
    Api: controller({ fee: 'rates.fee();', zone: 'rates.zone();' }, 'Rates rates;'),
  });
  expect(await reachedBy({ ...files, ...xmlContext(xml) })).toEqual(expected);
});

test('an expression reaches the method of the bean that it names', async () => {
  const { entryPoints } = await impactOf(
    javaFiles({
      Rights: '@Service("rights") class Rights { public boolean allow(long id) { return «true→false»; } }',
      Api: `@RestController class Api {
        @PreAuthorize("@rights.allow(#id)") @GetMapping("/a") void guarded(long id) {}
        @PreAuthorize("@others.allow(#id)") @GetMapping("/b") void other(long id) {}
        /* @rights.allow(#id) */ @GetMapping("/c") void open(long id) {} }`,
    }),
  );
  expect(entryPoints).toMatchObject([{ handler: 'Api.guarded', through: 'Rights' }]);
});

test('injecting one more collaborator does not reach the users of the others', async () => {
  const Api = `@RestController class Api { final Stock stock; «→final Mail mail;»
    Api(Stock stock«→, Mail mail») {
      this.stock = stock;«→\nthis.mail = mail;»
    }
    @GetMapping("/count") void count() { stock.count(); }
    @GetMapping("/notify") void notifyAll(int id) { «→mail.send();» } }`;
  expect(await reachedBy(javaFiles({ Api }))).toEqual(['Api.notifyAll']);
});
