import { describe, expect, test } from 'vitest';
import { controller } from '../../support/java.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { EDIT, missingSides, service, withOther } from './services.ts';

const server = (name, edit = EDIT) => `@RestController @RequestMapping("/orders") class ${name} {
  @GetMapping("/{id}") void one() { ${edit} }
  @GetMapping("/latest") void latest() {}
  @DeleteMapping("/{id}") void drop() {} }`;
const orders = service('orders', { Orders: server('Orders') }, { settings: 'server.port=8081' });
const archive = service('archive', { Archive: server('Archive', '') }, { settings: 'server.port=8082' });
const web = (classes, settings = '') => service('web', classes, { settings });
const callersIn = async (classes, settings?) =>
  (await reachedBy({ ...orders, ...archive, ...web(classes, settings) })).filter((name) => name !== 'Orders.one');

describe('Feign', () => {
  const client = (name, attributes) => `@FeignClient(${attributes}) interface ${name} {
    @GetMapping("/orders/{key}") void one(); @GetMapping("/orders/latest") void latest(); @DeleteMapping("/orders/{key}") void drop(); }`;
  const Api = controller({ hit: 'client.one();', word: 'client.latest();', verb: 'client.drop();' }, 'Client client;');

  test('a client is linked by verb and path, behind a prefix from settings (pitfall 10)', async () => {
    expect(await callersIn({ Api, Client: client('Client', 'name = "orders", path = "${orders.prefix:}"') })).toEqual([
      'Api.hit',
    ]);
    expect(
      await callersIn(
        { Api, Client: client('Client', 'name = "orders", path = "${orders.prefix:}"') },
        'orders.prefix=/old',
      ),
    ).toEqual([]);
  });

  test('the name tells apart services with the same paths', async () => {
    expect(await callersIn({ Api, Client: client('Client', '"archive"') })).toEqual([]);
    expect(await callersIn({ Api, Client: client('Client', 'name = "${peer}"') }, 'peer=ORDERS')).toEqual(['Api.hit']);
    expect(await callersIn({ Api, Client: client('Client', 'name = "x", url = "http://localhost:8082"') })).toEqual([]);
    expect(await callersIn({ Api, Client: client('Client', '"billing"') })).toEqual(['Api.hit (possible)']);
  });

  test('services that declare no name go by their folders', async () => {
    const modules = {
      ...service('shop-orders', { Orders: server('Orders') }),
      ...service('shop-archive', { Archive: server('Archive', '') }),
    };
    const calling = (name) =>
      reachedBy({ ...modules, ...service('shop-web', { Api, Client: client('Client', `"${name}"`) }) });
    expect(await calling('order-service')).toEqual(['Api.hit (likely)', 'Orders.one']);
    expect(await calling('archive-service')).toEqual(['Orders.one']);
  });

  test('a caller in another repository carries its name', async () => {
    const { entryPoints } = await impactOf(orders, withOther(web({ Api, Client: client('Client', '"orders"') })));
    const { repo, path } = entryPoints.find(({ handler }) => handler === 'Api.hit');
    expect(repo).toMatch(/^repo-/);
    expect(path.map((step) => [step.owner, step.link, step.repo])).toEqual([
      ['Api', undefined, repo],
      ['Client', 'call', repo],
      ['Orders', 'remote', undefined],
    ]);
  });

  test('a route that moves reaches the clients that it leaves behind', async () => {
    const moved = service(
      'orders',
      { Orders: server('Orders', '').replace('"/{id}"', '"«→/by-id»/{id}"') },
      { settings: '' },
    );
    expect(await reachedBy({ ...moved, ...web({ Api, Client: client('Client', '"orders"') }) })).toContain('Api.hit');
  });

  test('so does a prefix that moves, on the class or in a constant', async () => {
    const others = web({ Api, Client: client('Client', '"orders"') });
    const mapped = (prefix) => server('Orders', '').replace('"/orders"', prefix);
    const Paths = 'interface Paths { String ROOT = "«→/shop»"; String ORDERS = ROOT + "/orders"; }';
    for (const classes of [{ Orders: mapped('"«→/shop»/orders"') }, { Paths, Orders: mapped('Paths.ORDERS') }]) {
      expect(await reachedBy({ ...service('orders', classes, { settings: '' }), ...others })).toContain('Api.hit');
    }
  });

  test('a controller that implements the shared interface is still reached over HTTP', async () => {
    const files = {
      ...service('api', { OrderApi: 'interface OrderApi { @GetMapping("/orders/{id}") void one(); }' }),
      ...service(
        'orders',
        { Orders: `@RestController class Orders implements OrderApi { public void one() { ${EDIT} } }` },
        { settings: '', needs: ['api'] },
      ),
      ...service(
        'web',
        {
          Client: '@FeignClient("orders") interface Client extends OrderApi {}',
          Api: controller({ hit: 'client.one();' }, 'Client client;'),
        },
        { settings: '', needs: ['api'] },
      ),
    };
    const { entryPoints } = await impactOf(files);
    const { confidence, path } = entryPoints.find(({ handler }) => handler === 'Api.hit');
    expect([confidence, path.at(-1).link]).toEqual(['certain', 'remote']);
  });

  test('a call that nothing serves is a blind spot (pitfall 10)', async () => {
    const files = web({
      Client: client('Client', '"archive"'),
      Api: controller({ hit: `${EDIT} client.one();`, idle: 'client.drop();' }, 'Client client;'),
    });
    expect(await missingSides(files)).toEqual(['calls GET archive/orders/{key}']);
    expect(await missingSides({ ...files, ...archive })).toEqual([]);
  });
});

describe('RestTemplate', () => {
  test('a path may end in words with a hyphen, and may stand in a setting', async () => {
    const Orders = `@RestController class Orders { @GetMapping("/orders/by-customer") void one() { ${EDIT} } }`;
    const reached = (url, members, settings) => {
      const Api = controller({ hit: `rest.getForObject(${url}, null);` }, `RestTemplate rest; ${members}`);
      return reachedBy({ ...service('orders', { Orders }, { settings: '' }), ...web({ Api }, settings) });
    };
    const both = ['Api.hit', 'Orders.one'];
    expect(await reached('"http://orders/orders/by-customer"', '', '')).toEqual(both);
    expect(await reached('url', '@Value("${to}") String url;', 'to=http://orders/orders/by-customer')).toEqual(both);
  });

  test('a URL is put together from constants, settings, locals and builders', async () => {
    const members =
      'RestTemplate rest; static final String BASE = "http://orders"; @Value("${orders.url}") String url; long id;';
    const Api = controller(
      {
        builder:
          'rest.getForObject(UriComponentsBuilder.fromHttpUrl(BASE).path("/orders/{id}").queryParam("a", 1).build().toUri(), null);',
        constant: 'rest.getForObject(BASE + "/orders/" + id, null);',
        entity: 'rest.exchange(RequestEntity.get(URI.create(BASE + "/orders/7")).build(), null);',
        format: 'rest.exchange(String.format("%s/orders/%d?full=1", url, id), HttpMethod.GET, null, null);',
        local:
          'String to = BASE; to += "/orders/"; StringBuilder all = new StringBuilder(to); all.append(id); rest.getForEntity(all.toString(), null);',
        otherService: 'rest.getForObject("http://archive/orders/" + id, null);',
        otherVerb: 'rest.delete(BASE + "/orders/" + id);',
        otherWord: 'rest.getForObject(BASE + "/orders/latest", null);',
        outside: 'rest.getForObject("https://api.example.com/orders/" + id, null);',
      },
      members,
    );
    expect(await callersIn({ Api }, 'orders.url=http://localhost:8081')).toEqual([
      'Api.builder',
      'Api.constant',
      'Api.entity',
      'Api.format (likely)',
      'Api.local',
      'Api.outside (possible)',
    ]);
  });

  test("a project's wrapper takes the path and the verb from its callers", async () => {
    const Http = `class Http { RestTemplate rest; Locator hosts;
      void get(String path) { send(HttpMethod.GET, path); }
      void delete(String path) { send(HttpMethod.DELETE, path); }
      private void send(HttpMethod verb, String path) {
        if (!path.startsWith("/")) { path = "/" + path; }
        rest.exchange(hosts.next() + path, verb, null, null); } }`;
    const Api = controller(
      { hit: 'http.get("orders/{id}");', verb: 'http.delete("orders/{id}");', path: 'http.get("users/{id}");' },
      'Http http;',
    );
    expect(await callersIn({ Api, Http })).toEqual(['Api.hit (likely)']);
  });

  test('the key of a setting that no file fills in tells which service is meant', async () => {
    const Api = controller(
      { live: 'rest.getForObject(live + "/orders/7", null);', old: 'rest.getForObject(old + "/orders/7", null);' },
      'RestTemplate rest; @Value("${order-service.url}") String live; @Value("${archive.url}") String old;',
    );
    expect(await callersIn({ Api })).toEqual(['Api.live (likely)', 'Api.old (possible)']);
  });

  test('many optional parts and values that depend on themselves do not hide the path', async () => {
    const options = 'if (id > 0) to += "&a=" + again(a); '.repeat(60);
    const members =
      'RestTemplate rest; long id; String a = b + "1", b = a; String again(String x) { return again(x) + again(x); }';
    const Api = controller(
      { hit: `String to = "http://orders/orders/" + id + "?"; ${options} rest.getForObject(to, null);` },
      members,
    );
    expect(await callersIn({ Api })).toEqual(['Api.hit']);
  });

  test('a handler in another language is reached, and is no missing side', async () => {
    const python =
      'from flask import Flask\napp = Flask(__name__)\n\n@app.get("/scores/<key>")\ndef score(key):\n    return «1→2»\n';
    const Api = controller({ hit: 'rest.getForObject("http://scoring/scores/1", null);' }, 'RestTemplate rest;');
    const { entryPoints, blindSpots } = await impactOf({ 'scoring/app.py': python, ...web({ Api }) });
    expect(entryPoints.map(({ name }) => name).sort()).toEqual(['hit', 'score']);
    expect(blindSpots).toEqual([]);
  });

  test('a blind spot gives no credentials from the URL', async () => {
    const Api = controller(
      {
        hit: `${EDIT} rest.postForObject("https://bob:pw@pay.example.com/charge/k3yK3yk3yK3yk3yK3y?key=abc", null, null);`,
      },
      'RestTemplate rest;',
    );
    expect(await missingSides(web({ Api }))).toEqual(['calls POST pay.example.com/charge/…']);
  });
});

test('WebClient and RestClient take their base URL from where they are built', async () => {
  const Clients = `@Configuration class Clients {
    @Bean WebClient live(WebClient.Builder builder) { return builder.baseUrl("http://orders/orders").build(); }
    @Bean WebClient old() { return WebClient.create("http://archive/orders"); } }`;
  const Api = controller(
    {
      bean: 'live.get().uri("/{id}", 1).retrieve();',
      lambda: 'live.method(HttpMethod.GET).uri(to -> to.path("/{id}").build(1)).retrieve();',
      made: 'rest.get().uri("/orders/{id}", 1).retrieve();',
      otherBean: 'old.get().uri("/{id}", 1).retrieve();',
      otherVerb: 'live.delete().uri("/{id}", 1).retrieve();',
    },
    'WebClient live; WebClient old; final RestClient rest; Api(RestClient.Builder b) { rest = b.baseUrl("http://orders").build(); }',
  );
  expect(await callersIn({ Api, Clients })).toEqual(['Api.bean', 'Api.lambda', 'Api.made']);
});

test("Spring's HTTP interfaces are clients too", async () => {
  const Client =
    '@HttpExchange("/orders") interface Client { @GetExchange("/{id}") void one(); @DeleteExchange("/{id}") void drop(); }';
  expect(
    await callersIn({ Client, Api: controller({ hit: 'client.one();', verb: 'client.drop();' }, 'Client client;') }),
  ).toEqual(['Api.hit (likely)']);
});

test.each([
  ['a text block', '"""\n  http://shop/orders/1"""', 'unused', ''],
  ['a value on the line below its key', '"http://shop/" + given + "/1"', '${path}', 'path:\n  orders\n'],
  ["a placeholder's default", '"http://shop/" + given + "/1"', '${path:orders}', ''],
  ['the text behind a placeholder', 'given', '${base:http://shop/}orders/1', ''],
])('a request is found whose path is spelt only in %s', async (_, url, value, settings) => {
  const fields = `RestTemplate rest; @Value("${value}") String given;`;
  const Api = controller({ hit: `rest.getForObject(${url}, String.class);` }, fields);
  const reached = await reachedBy({ ...orders, ...web({ Api }), 'web/src/main/resources/application.yml': settings });
  expect(reached.join()).toContain('Api.hit');
});
