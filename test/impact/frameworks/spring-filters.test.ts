import { describe, expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { impactOf } from '../../support/reach.ts';
import { application, xmlContext } from '../../support/spring.ts';

const ROUTES = {
  Caller: '@interface Caller {}',
  Form: 'class Form { @Phone public String phone; }',
  Phone: '@interface Phone {}',
  Admin: `@RestController @RequestMapping("/admin") class Admin {
    @PostMapping void login(Form form) {}
    @GetMapping("/users/{id}") void user(@Caller String name) {} }`,
  Orders: '@RestController class Orders { @PostMapping("/orders") void order(@Valid Form form) {} }',
};
const ALL = ['login', 'order', 'user'];

async function routesReached(classes, others = {}) {
  const { entryPoints } = await impactOf({ ...javaFiles({ ...ROUTES, ...classes }), ...others });
  return entryPoints.flatMap(({ name, confidence }) => (confidence === 'possible' ? [] : name)).sort();
}

const filter = (annotations = '') =>
  `${annotations} class Gate implements Filter { public void doFilter() { «→check();» } }`;
const interceptor = (name, body = '') =>
  `@Component class ${name} implements HandlerInterceptor { @Override public boolean preHandle() { ${body} } }`;
const configuration = (method) =>
  `import org.springframework.context.annotation.*; @Configuration class Web implements WebMvcConfigurer { ${method} }`;

describe('a filter', () => {
  test.each([
    ['@Component', ALL],
    ['@WebFilter("/admin/*")', ['login', 'user']],
    ['', []],
  ])('marked "%s" reaches %j', async (annotations, expected) => {
    expect(await routesReached({ Gate: filter(annotations) })).toEqual(expected);
  });

  test.each([
    'var bean = new FilterRegistrationBean<>(); bean.setFilter(new Gate()); bean.addUrlPatterns("/orders");',
    'var bean = new FilterRegistrationBean<>(new Gate()); bean.setUrlPatterns(List.of("/orders/*"));',
  ])('keeps to the patterns in %s', async (code) => {
    const Web = configuration(`@Bean FilterRegistrationBean<Gate> gate() { ${code} return bean; }`);
    expect(await routesReached({ Gate: filter('@Component'), Web })).toEqual(['order']);
  });

  test('keeps to the patterns in web.xml', async () => {
    const xml = `<web-app><filter><filter-name>a</filter-name><filter-class>shop.Gate</filter-class></filter>
      <filter-mapping><filter-name>a</filter-name><url-pattern>/admin</url-pattern></filter-mapping></web-app>`;
    expect(await routesReached({ Gate: filter() }, { 'src/main/webapp/WEB-INF/web.xml': xml })).toEqual(['login']);
  });

  test.each([
    ['@Component', true],
    ['@WebFilter({"/a", "/b", "/c", "/d", "/e"})', false],
  ])('marked %s is one wide reach within its application', async (annotations, everyRoute) => {
    const Api = controller({ a: '', b: '', c: '', d: '', e: '', f: '' });
    const { wide } = await impactOf({
      ...application('orders'),
      ...application('stock'),
      ...javaFiles({ Gate: filter(annotations), Api }, 'orders/src/main/java/shop'),
      ...javaFiles(ROUTES, 'stock/src/main/java/shop'),
    });
    expect(wide).toMatchObject([{ through: 'Gate', entryPoints: everyRoute ? 6 : 5, everyRoute }]);
  });
});

describe('an interceptor', () => {
  const registered = (gatePatterns, body) => ({
    Gate: interceptor('Gate', body),
    Timer: interceptor('Timer'),
    Web: configuration(`public void addInterceptors(InterceptorRegistry registry) {
      registry.addInterceptor(new Gate())${gatePatterns}; registry.addInterceptor(new Timer()); }`),
  });

  test('keeps to its own patterns', async () => {
    expect(
      await routesReached(registered('.addPathPatterns("/admin/**").excludePathPatterns("/admin")', '«→check();»')),
    ).toEqual(['user']);
  });

  test('with changed patterns reaches the old and the new routes', async () => {
    expect(await routesReached(registered('.addPathPatterns("«/admin/*/*→/orders»")', ''))).toEqual(['order', 'user']);
  });

  test('counts only where it is registered, as in XML', async () => {
    const classes = { Gate: interceptor('Gate', '«→check();»') };
    const context = xmlContext(
      '<mvc:interceptors><mvc:interceptor><mvc:mapping path="/ord*"/><bean class="shop.Gate"/></mvc:interceptor></mvc:interceptors>',
    );
    expect(await routesReached(classes)).toEqual([]);
    expect(await routesReached(classes, context)).toEqual(['order']);
  });
});

test.each([
  ['@RestControllerAdvice', 'Exception', ALL],
  ['@ControllerAdvice(assignableTypes = Admin.class)', 'Exception', ['login', 'user']],
  ['@ControllerAdvice("sho")', 'Exception', []],
  ['@ControllerAdvice', 'MethodArgumentNotValidException', ['order']],
  ['@Component', 'Exception', []],
])('an exception handler in %s for %s reaches %j', async (annotation, exception, expected) => {
  const Errors = `${annotation} class Errors { @ExceptionHandler(${exception}.class) void on() { «→log();» } }`;
  expect(await routesReached({ Errors })).toEqual(expected);
});

test("a controller's binder reaches its own handlers", async () => {
  expect(
    await routesReached({ Orders: ROUTES.Orders.replace(/}$/, '@InitBinder void bind() { «→trim();» } }') }),
  ).toEqual(['order']);
});

test('an argument resolver reaches the handlers that it serves', async () => {
  const Callers = `class Callers implements HandlerMethodArgumentResolver {
    public boolean supportsParameter(MethodParameter p) { return p.hasParameterAnnotation(Caller.class); }
    public Object resolveArgument() { return «1→2»; } }`;
  expect(await routesReached({ Callers })).toEqual(['user']);
});

test('a validator reaches the handlers that validate its constraint', async () => {
  const Phones =
    'class Phones implements ConstraintValidator<Phone, String> { public boolean isValid(String s) { return «true→false»; } }';
  expect(await routesReached({ Phones })).toEqual(['order']);
});

test('a source of users reaches the code that signs in', async () => {
  const classes = {
    Users:
      '@Service class Users implements UserDetailsService { public Object loadUserByUsername(String name) { return «a→b»; } }',
    Api: controller(
      { enter: 'manager.authenticate(token);', mail: 'mailer.authenticate(token);' },
      'AuthenticationManager manager; Mailer mailer;',
    ),
  };
  expect(await routesReached(classes)).toEqual(['enter']);
});

test('a converter reaches the handlers that take its type', async () => {
  const Forms = 'class Forms implements Converter<String, Form> { public Form convert(String s) { return «a→b»; } }';
  expect(await routesReached({ Forms })).toEqual(['login', 'order']);
});

test.each([
  ['http.authorizeRequests().antMatchers("/admin"«, "/orders"→»).permitAll();', ['order']],
  ['http.csrf().«disable→and»();', ALL],
  ['http.securityMatcher("/admin/**").csrf().«disable→and»();', ['login', 'user']],
  [
    'http.authorizeRequests().antMatchers("/admin").permitAll()«→.antMatchers(HttpMethod.POST, "/orders").permitAll()».anyRequest().authenticated();',
    ['order'],
  ],
])('the security configuration %s reaches %j', async (code, expected) => {
  expect(
    await routesReached({ Web: configuration(`@Bean SecurityFilterChain chain(HttpSecurity http) { ${code} }`) }),
  ).toEqual(expected);
});
