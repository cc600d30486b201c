import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../support/check.ts';
import { controller, javaFiles } from '../../support/java.ts';
import { labelsReachedBy, reachedBy } from '../../support/reach.ts';

describe('a label', () => {
  test('takes a prefix that the controller and its parent both have only once', async () => {
    const files = javaFiles({
      Base: '@RequestMapping(Base.ROOT) abstract class Base { static final String ROOT = "/api"; }',
      Api: '@RestController @RequestMapping("/api") class Api extends Base { @GetMapping("/q") void query() { «→run();» } }',
    });
    expect(await labelsReachedBy(files)).toEqual(['GET /api/q']);
  });

  test('is given with and without the context path, and a new context path reaches every route', async () => {
    const files = {
      'src/main/resources/application.properties': 'server.servlet.contextPath=«/→/shop/»',
      ...javaFiles({ Api: controller({ pay: '', list: '' }) }),
    };
    expect(await labelsReachedBy(files)).toEqual(['GET /list', 'GET /pay', 'GET /shop/list', 'GET /shop/pay']);
  });

  test.each(['GET /pay', 'GET /shop/pay'])('under a context path is protected by the pattern %s', async (pattern) => {
    const findings = await findingsOf({
      '.ripplegate.yaml': `protected: ["${pattern}"]`,
      'src/main/resources/application.properties': 'server.servlet.context-path=/shop',
      ...javaFiles({ Api: controller({ pay: '«→run();»' }) }),
    });
    expect(findings).toEqual([expect.stringContaining('high protected-entry-point')]);
  });
});

describe('a class in requests and responses', () => {
  const shop = (line) =>
    javaFiles({
      Line: `import lombok.Data; @Data class Line { ${line} }`,
      Order: 'import lombok.Data; @Data class Order { List<Line> lines; }',
      Orders: '@Service class Orders { Order find() { return null; } }',
      Stock: 'import lombok.Data; @Data class Stock { @JsonIgnore Line last; }',
      Result: 'class Result<T> { public T data; static Result ok(Object data) { return null; } }',
      Api: `@RestController class Api { Orders orders;
        @PostMapping("/a") void take(@RequestBody Line line) {}
        @GetMapping("/b") Result<List<Order>> nested() { return null; }
        @GetMapping("/c") Result raw() { return Result.ok(orders.find()); }
        @GetMapping("/d") Result<Stock> stock() { return null; } }`,
    });
  const [TAKES, RETURNS] = [['Api.take (likely)'], ['Api.nested (likely)', 'Api.raw (likely)']];

  test.each([
    ['«int→long» amount;', [...RETURNS, ...TAKES]],
    ['«→@JsonIgnore» int amount;', [...RETURNS, ...TAKES]],
    ['«int amount;→»', [...RETURNS, ...TAKES]],
    ['int amount; public int getTax() { return «1→2»; }', RETURNS],
    ['int amount; public void setAmount(int given) { amount = «given→0»; }', TAKES],
    ['@io.swagger.v3.oas.annotations.media.Schema(description = "«sum→total»") int amount;', []],
    ['static int limit = «1→2»;', []],
  ])('with %s reaches %j', async (line, expected) => {
    expect(await reachedBy(shop(line))).toEqual(expected);
  });
});

describe('a functional route', () => {
  const shop = (router, body = '«→run();»') =>
    javaFiles({
      Orders: `class Orders { Mono list(ServerRequest r) { ${body} } Mono other(ServerRequest r) {} }`,
      Routes: `class Routes { @Bean RouterFunction<ServerResponse> routes(Orders orders) { return ${router}; } }`,
    });

  test.each([
    ['route(GET("/a").and(accept(JSON)), orders::list).andRoute(POST("/b"), orders::other)', 'GET /a'],
    [
      'route().path("/shop", b -> b.GET("/b", orders::other).PUT("/a", accept(JSON), orders::list)).build()',
      'PUT /shop/a',
    ],
    ['nest(path("/v1"), route(method(HttpMethod.DELETE), request -> orders.list(request)))', 'DELETE /v1'],
    ['route().GET("/a", request -> ok().body(orders.list(request))).build()', 'GET /a'],
  ])('%s is %s', async (router, label) => {
    expect(await labelsReachedBy(shop(router))).toEqual([label]);
  });

  test('that moves reaches its own handler alone', async () => {
    expect(await reachedBy(shop('route().GET("/«a→c»", orders::list).GET("/b", orders::other).build()', ''))).toEqual([
      'Orders.list',
    ]);
  });
});

test.each([
  ['public String getPhone() { return Phones.tidy(phone); }', ['Api.show (likely)']],
  ['public void setPhone(String given) { phone = Phones.tidy(given); }', ['Api.save (likely)']],
  ['@AssertTrue private boolean isValid() { return Phones.tidy(phone) != null; }', ['Api.save (likely)']],
  ['public String print() { return Phones.tidy(phone); }', []],
])('a helper reaches the routes that carry a class with %s', async (member, reached) => {
  const files = javaFiles({
    Phones: 'class Phones { static String tidy(String phone) { return phone«→.trim()»; } }',
    User: `class User { private String phone; ${member} }`,
    Api: '@RestController class Api { @GetMapping User show() { return null; } @PutMapping void save(@RequestBody User user) {} }',
  });
  expect(await reachedBy(files)).toEqual(reached);
});
