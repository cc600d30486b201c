import { describe, expect, it } from 'vitest';
import { checkOf } from '../../../support/check.ts';

const controller = (members, prefix = '/orders') => ({
  'src/Orders.java': `@RestController @RequestMapping("${prefix}") class Orders {\n${members}\n}`,
});
const said = async (files) => (await checkOf(files)).findings.map(({ severity, message }) => `${severity}: ${message}`);

describe('route-changed, for routes', () => {
  it.each([
    ['«@GetMapping("/a") void a() {}→»', 'high: GET /orders/a is removed, so its clients will fail.'],
    ['«@GetMapping("/a") →»void a() {}', 'high: GET /orders/a is removed'],
    ['@«Get→Post»Mapping("/a") void a() {}', 'high: GET /orders/a became POST /orders/a'],
    ['static final String A = "/«a→b»"; @GetMapping(A) void a() {}', 'high: GET /orders/a became GET /orders/b'],
    ['@«Request→Get»Mapping("/a") void a() {}', 'medium: ANY /orders/a became GET /orders/a'],
    ['@GetMapping(«"/a"→lib.Paths.A») void a() {}', 'medium: GET /orders/a became'],
  ])('reports %s', async (members, message) => {
    expect(await said(controller(members))).toEqual([expect.stringContaining(message)]);
  });

  it('reports a changed prefix, and a class that is no longer a controller', async () => {
    expect(await said(controller('@GetMapping void a() {}', '/«orders→o»'))).toEqual([
      expect.stringContaining('became GET /o,'),
    ]);
    const files = { 'src/Orders.java': '«@RestController →»class Orders { @GetMapping("/a") void a() {} }' };
    expect(await said(files)).toEqual([expect.stringContaining('high: GET /a is removed')]);
  });

  it.each([
    '@GetMapping("/a") void «a→b»() {}',
    '@GetMapping("/{«id→key»}") void a(@PathVariable long «id→key») {}',
    '@GetMapping(«"/a"→{"/a", "/b"}») void a() {}',
    '@«Get→Request»Mapping("/a") void a() {}',
  ])('passes %s', async (members) => {
    expect(await said(controller(members))).toEqual([]);
  });

  it('reports a changed context path once', async () => {
    const settings = {
      'pom.xml': '<project/>',
      'src/main/resources/application.properties': 'server.servlet.context-path=/«a→b»',
    };
    expect(await said({ ...controller('@GetMapping void a() {} @PutMapping void b() {}'), ...settings })).toEqual([
      expect.stringMatching(/^high: GET \/a\/orders became GET \/b\/orders.* 1 more\.$/),
    ]);
  });

  it('passes a handler that moves to another controller', async () => {
    const other = '@RestController class Others { «→@GetMapping("/orders/a") void b() {}» }';
    expect(await said({ ...controller('«@GetMapping("/a") void a() {}→»'), 'src/Others.java': other })).toEqual([]);
  });
});

describe('route-changed, for parameters', () => {
  const taking = (parameters) => ({
    ...controller(`@GetMapping void find(${parameters}) {}`),
    'src/Query.java': 'class Query { public int page; @NotNull public String name; }',
  });

  it.each([
    ['@RequestParam long «id→key»', 'high: The parameter id of GET /orders is replaced by key.'],
    ['«→@RequestHeader("X-Shop") String shop»', 'high: The parameter header x-shop of GET /orders is now required.'],
    ['@RequestParam«(defaultValue = "1")→» int page', 'high: The parameter page of GET /orders is now required.'],
    ['«@RequestParam int page→»', 'medium: The parameter page of GET /orders is removed.'],
    ['«String→int» page', 'medium: The parameter page of GET /orders changes its type: string → integer.'],
    ['«→@RequestBody Query query»', 'high: The request body of GET /orders is now required.'],
    ['«→@Valid »@RequestBody Query query', 'high: The request field name of GET /orders is now required.'],
    [
      '«HttpServletRequest request→@RequestParam int page»',
      'medium: The parameter page of GET /orders is now required.',
    ],
  ])('reports %s', async (parameters, message) => {
    expect(await said(taking(parameters))).toEqual([message]);
  });

  it.each([
    '@RequestParam«→("id")» long «id→key»',
    '«→@RequestParam(required = false) String name»',
    '@RequestParam «int→Long» id',
    '«int page, String name→Query query»',
    '«→HttpServletResponse response, Principal user»',
  ])('passes %s', async (parameters) => {
    expect(await said(taking(parameters))).toEqual([]);
  });
});

describe('route-changed, for response fields', () => {
  const giving = (line) => ({
    ...controller(
      '@GetMapping Result<List<Order>> all() { return null; }\n@GetMapping("/1") ResponseEntity<Order> one() { return null; }',
    ),
    'src/Result.java': 'class Result<T> { T data; public T getData() { return data; } }',
    'src/Order.java': 'record Order(Order parent, Line[] lines) {}',
    'src/Line.java': `import lombok.Data; @Data class Line { ${line} }`,
  });

  it('reports a nested field once, with every route that carries it', async () => {
    const { findings } = await checkOf(giving('int count; «long price;→»'));
    expect(findings).toMatchObject([
      {
        severity: 'high',
        file: 'src/Line.java',
        message: 'The response field data.lines.price of GET /orders and 1 more is removed.',
        entryPoints: ['GET /orders', 'GET /orders/1'],
      },
    ]);
  });

  it('sees through a raw wrapper', async () => {
    const files = {
      ...giving('«long price;→»'),
      ...controller('@GetMapping Result one() { return Result.ok(new Line()); }'),
      'src/Result.java': 'class Result<T> { public T data; static <T> Result<T> ok(T data) { return null; } }',
    };
    expect(await said(files)).toEqual(['high: The response field data.price of GET /orders is removed.']);
  });

  it.each([
    ['long «price→cents»;', 'is replaced by cents.'],
    ['«long→String» price;', 'changes its type: integer → string.'],
    ['«→@JsonIgnore »long price;', 'is removed.'],
    ['«→@JsonProperty("p") »long price;', 'is replaced by p.'],
  ])('reports %s', async (line, message) => {
    expect(await said(giving(line))).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    'long price; «→int count;»',
    '«int→Long» price;',
    '«→@JsonProperty("price") »long «price→cents»;',
    '«long price;→public long getPrice() { return 0; }»',
    '«@JsonIgnore long secret; static int MAX;→»',
  ])('passes %s', async (line) => {
    expect(await said(giving(line))).toEqual([]);
  });
});

describe('route-changed, for how values travel', () => {
  it.each([
    ['@GetMapping("/{«id→key»}") void a(@PathVariable long id) {}', 'high: The parameter {id} of GET /orders/{key}'],
    ['static class In { public int id; } @PostMapping void a(«@RequestBody →»In in) {}', 'high: The request body of'],
    ['@PostMapping void a(«@RequestBody String text→») {}', 'medium: The request body of'],
  ])('reports %s', async (members, message) => {
    expect(await said(controller(members))).toEqual([expect.stringContaining(message)]);
  });

  it('reports data that becomes the name of a view, but not the reverse', async () => {
    const marked = (edit) => ({ 'src/A.java': `@${edit}Controller class A { @GetMapping String a() { return ""; } }` });
    expect(await said(marked('«Rest→»'))).toEqual([expect.stringContaining('string → view')]);
    expect(await said(marked('«→Rest»'))).toEqual([]);
  });
});

describe('route-changed, for the constants of an enum', () => {
  const RESPONSE = '@GetMapping Order read() { return null; }';
  const BODY = '@PostMapping void save(@RequestBody Order order) {}';
  const project = (handler, constants) => ({
    ...controller(handler),
    'src/Order.java': 'class Order { public List<State> states; }',
    'src/State.java': `enum State { ${constants} }`,
  });

  it.each([
    [
      RESPONSE,
      'NEW, «PAID→DONE»',
      'high: The value PAID in the response field states of GET /orders is replaced by DONE.',
    ],
    [RESPONSE, 'NEW«, PAID→»', 'medium: The value PAID in the response field states of GET /orders is removed.'],
    [
      RESPONSE,
      '«→@JsonProperty("new") »NEW',
      'high: The value NEW in the response field states of GET /orders is replaced by new.',
    ],
    [BODY, 'NEW«, PAID→»', 'high: The value PAID in the request field states of POST /orders is removed.'],
    [
      '@GetMapping void find(State state) {}',
      '«NEW, →»PAID',
      'high: The value NEW in the parameter state of GET /orders is removed.',
    ],
  ])('reports for %s: %s', async (handler, constants, message) => {
    expect(await said(project(handler, constants))).toEqual([message]);
  });

  it.each([
    [BODY, '«NEW, PAID→PAID, SENT, NEW»'],
    [BODY, '«PAID→@JsonAlias("PAID") DONE»'],
    [RESPONSE, '«PAID→@JsonProperty("PAID") DONE»'],
    [RESPONSE, '«PAID→DONE»(1); @JsonValue final int code; State(int code) { this.code = code; }'],
  ])('passes for %s: %s', async (handler, constants) => {
    expect(await said(project(handler, constants))).toEqual([]);
  });
});
