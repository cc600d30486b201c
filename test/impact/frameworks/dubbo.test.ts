import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { EDIT, entriesOf, importing, missingSides, service, withOther } from './services.ts';

const Stock = 'public interface Stock { void take(int count); void take(String code); void count(); }';
const provider = (mark, edit = EDIT) => `${mark} class Depot implements Stock {
  @Override public void take(int count) { ${edit} }
  @Override public void take(String code) {}
  @Override public void count() {}
  public void audit() { take(1); } }`;
const consumer = (field) =>
  controller({ buy: 'stock.take(1);', code: 'stock.take("a");', look: 'stock.count();' }, field);
const system = (Depot, Api) => ({
  ...service('api', { Stock }),
  ...service('depot', { Depot }, { settings: '', needs: ['api'] }),
  ...service('web', { Api }, { settings: '', needs: ['api'] }),
});

test('a provider is an entry point, and reaches the callers of its references', async () => {
  const files = system(provider('@DubboService'), consumer('@DubboReference Stock stock;'));
  expect(await entriesOf(files)).toEqual(['http Api.buy GET /buy', 'rpc Depot.take Stock/take']);
  const { entryPoints, blindSpots } = await impactOf(files);
  expect(entryPoints.find(({ kind }) => kind === 'http').path.map(({ link }) => link)).toEqual([
    undefined,
    'call',
    'remote',
  ]);
  expect(blindSpots).toEqual([]);
});

test('repositories are linked by the name of the interface, declared or not (pitfall 10)', async () => {
  const named = (code) => importing(['acme.Stock'], code);
  const web = service('web', { Api: named(consumer('@DubboReference Stock stock;')) });
  const depot = service('depot', { Depot: named(provider('@DubboService')) });
  const { entryPoints } = await impactOf(depot, withOther(web));
  expect(entryPoints.map(({ handler, repo }) => [handler, !!repo])).toEqual([
    ['Depot.take', false],
    ['Api.buy', true],
  ]);
  const copied = withOther(service('web', { Stock, Api: consumer('@DubboReference Stock stock;') }));
  expect(await reachedBy(service('depot', { Stock, Depot: provider('@DubboService') }), copied)).toEqual([
    'Api.buy',
    'Depot.take',
  ]);
});

test('a side that is absent is a blind spot (pitfall 10)', async () => {
  const Api = controller({ buy: `${EDIT} stock.take(1);`, look: 'stock.count();' }, '@DubboReference Stock stock;');
  expect(await missingSides(service('web', { Stock, Api }))).toEqual(['calls Stock/take']);
  expect(await missingSides(service('depot', { Stock, Depot: provider('@DubboService') }))).toEqual([
    'serves Stock/take',
  ]);
  expect(
    await missingSides(
      service('web', { Stock, Api }),
      withOther(service('depot', { Stock, Depot: provider('@DubboService', '') })),
    ),
  ).toEqual([]);
});

test('another version is another service', async () => {
  const files = system(
    provider('@DubboService(version = "2")'),
    consumer('@DubboReference(version = "1") Stock stock;'),
  );
  expect(await reachedBy(files)).toEqual(['Api.buy (possible)', 'Depot.take']);
});

test("Dubbo's older Service annotation exports, and Spring's does not", async () => {
  const marked = (name) => service('depot', { Stock, Depot: importing([name], provider('@Service')) });
  expect(await reachedBy(marked('com.alibaba.dubbo.config.annotation.Service'))).toEqual(['Depot.take']);
  expect(await reachedBy(marked('org.springframework.stereotype.Service'))).toEqual([]);
});

test('a provider that changes its version reaches the consumers of the old one', async () => {
  const files = system(
    provider('@DubboService(version = "«1→2»")', ''),
    consumer('@DubboReference(version = "1") Stock stock;'),
  );
  expect(await reachedBy(files)).toContain('Api.buy');
});

test('a reference can be a bean that another class declares', async () => {
  const Remote = '@Configuration class Remote { @Bean @DubboReference ReferenceBean<Stock> stock() { return null; } }';
  const files = {
    ...system(provider('@DubboService'), consumer('@Autowired Stock stock;')),
    ...javaFiles({ Remote }, 'web/src/main/java/shop'),
  };
  expect(await reachedBy(files)).toEqual(['Api.buy', 'Depot.take']);
});

test('XML exports and refers', async () => {
  const files = {
    ...system(provider(''), consumer('@Autowired Stock stock;')),
    'depot/src/main/resources/provider.xml':
      '<beans><bean id="d" class="shop.Depot"/><dubbo:service interface="shop.Stock" ref="d"/></beans>',
    'web/src/main/resources/consumer.xml': '<beans><dubbo:reference id="stock" interface="shop.Stock"/></beans>',
  };
  expect(await reachedBy(files)).toEqual(['Api.buy', 'Depot.take']);
});
