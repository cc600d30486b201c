import { describe, expect, it } from 'vitest';
import { checkOf, findingsOf } from '../../../support/check.ts';

const ADMIN = `@PreAuthorize("hasRole('ADMIN')")`;
const users = (onMethod, onClass = '', body = '') => ({
  'src/Users.java': `${onClass} @RestController class Users {
  ${onMethod} @DeleteMapping("/admin/users") public void remove() { ${body} }
  @GetMapping("/users") public void list() {}
}`,
});

describe('guard-removed', () => {
  it.each([
    ADMIN,
    '@Secured("A")',
    '@RolesAllowed("A")',
    '@RequiresPermissions("a:b")',
    '@SaCheckLogin',
    '@NeedLogin',
    '@DataScope',
  ])('reports the loss of %s', async (guard) => {
    expect(await findingsOf(users(`«${guard}→»`))).toEqual(['high guard-removed Users.java:2']);
  });

  it("reports a class's guard once, with the entry points", async () => {
    expect((await checkOf(users('', `«${ADMIN}→»`))).findings).toMatchObject([
      {
        line: 1,
        message: "Users is no longer guarded by @PreAuthorize(hasRole('ADMIN')).",
        entryPoints: ['DELETE /admin/users', 'GET /users'],
      },
    ]);
  });

  it.each([
    ['high', `«${ADMIN}→@PreAuthorize("permitAll()")»`, ''],
    ['high', '«→@SaIgnore»', ''],
    ['high', `«${ADMIN}→»`, '@PreAuthorize("isAuthenticated()")'],
    ['medium', `@PreAuthorize("hasRole('«ADMIN→USER»')")`, ''],
  ])('rates as %s: %s in a class with "%s"', async (severity, onMethod, onClass) => {
    expect(await findingsOf(users(onMethod, onClass))).toEqual([`${severity} guard-removed Users.java:2`]);
  });

  it('is not fooled by a rename', async () => {
    const files = { 'src/A.java': `@RestController class A { «${ADMIN}→» @GetMapping("/a") void «a→b»() {} }` };
    expect(await findingsOf(files)).toEqual(['high guard-removed A.java:1']);
  });

  it('knows a check in code, and an annotation by the interceptor that enforces it', async () => {
    expect(await findingsOf(users('', '', '«StpUtil.checkRole("a");→»'))).toEqual(['high guard-removed Users.java:2']);
    const own = (action) => ({
      ...users('«@Staff→»'),
      'src/Staff.java': '@interface Staff {}',
      'src/Gate.java': `class Gate { void pre(Method m) { if (m.isAnnotationPresent(Staff.class)) ${action}; } }`,
    });
    expect(await findingsOf(own('throw new AccessDeniedException()'))).toEqual(['high guard-removed Users.java:2']);
    expect(await findingsOf(own('count++'))).toEqual([]);
  });

  it('only warns of a check that is rewritten in code, or that was one', async () => {
    expect(await findingsOf(users(`«${ADMIN}→»`, '', '«→requireAdmin();»'))).toEqual([
      'medium guard-removed Users.java:2',
    ]);
    const inCode = '«if (!mine) throw new ForbiddenException();→»';
    expect(await findingsOf(users('', '', inCode))).toEqual(['medium guard-removed Users.java:2']);
    expect(await findingsOf(users('', '', '«requireAdmin→checkAccess»();'))).toEqual([]);
  });

  it('passes a guard that moves to the class or into an annotation', async () => {
    expect(await findingsOf(users(`«${ADMIN}→»`, `«→${ADMIN}»`))).toEqual([]);
    const own = { 'src/AdminOnly.java': [null, `${ADMIN} @interface AdminOnly {}`] };
    expect(await findingsOf({ ...users(`«${ADMIN}→@AdminOnly»`), ...own })).toEqual([]);
  });
});

describe('guard-removed, in the security configuration', () => {
  const configured = (code, onClass = '') => ({
    ...users(ADMIN),
    'src/Security.java': `${onClass} class Security { static final String[] OPEN = {"/login"};\nvoid configure() { ${code}; } }`,
  });

  it.each([
    'http.requestMatchers("/login"«→, "/admin/**"»).permitAll().anyRequest().authenticated()',
    'http.antMatchers(HttpMethod.DELETE, "/admin/*").«hasRole("A")→permitAll()»',
    'http.anyRequest().«authenticated→permitAll»()',
    'http«.antMatchers("/admin/**").hasRole("A")→».anyRequest().authenticated()',
    '«→web.ignoring().antMatchers("/users")»',
    '«registry.addInterceptor(new AuthInterceptor())→»',
    'chain.put("/users", "«authc→anon»")',
    'registry.addInterceptor(loginInterceptor).excludePathPatterns(«OPEN→"/users"»)',
  ])('blocks %s', async (code) => {
    expect(await findingsOf(configured(code))).toEqual(['high guard-removed Security.java:2']);
  });

  it('blocks a path that a setting opens', async () => {
    const settings = { 'src/main/resources/application.yml': 'secure:\n  ignored: [/login«→, /admin/**»]' };
    expect(await findingsOf({ ...users(''), ...settings })).toEqual(['high guard-removed application.yml:2']);
  });

  it('blocks when method security is switched off', async () => {
    expect(await findingsOf(configured('', '«@EnableMethodSecurity→»'))).toEqual([
      'high guard-removed Security.java:1',
    ]);
  });

  it.each([
    ['http.«ant→request»Matchers(«"/login"→OPEN»).permitAll()', []],
    ['http.antMatchers("/admin/«**→users»").permitAll()', []],
    ['http.formLogin().loginPage("/users").permitAll()«→; http.antMatchers("/users").permitAll()»', []],
    ['registry.addInterceptor(timing).excludePathPatterns(«→"/users"»)', []],
    ['http.antMatchers("/login"«→, "/css/**"»).permitAll()', ['low guard-removed Security.java:2']],
  ])('does not block %s', async (code, findings) => {
    expect(await findingsOf(configured(code))).toEqual(findings);
  });
});

describe('transaction-removed', () => {
  const orders = (members, onClass = '') => ({ 'src/Orders.java': `${onClass} class Orders {\n${members} }` });
  const WRITES = '{ orders.insert(1); stock.update(2); }';

  it.each([
    ['high', `«@Transactional→» public void place() ${WRITES}`],
    ['high', `«@Transactional→» public void place(«→int more») ${WRITES}`],
    ['high', `@Transactional «public→private» void place() ${WRITES}`],
    ['high', `@Transactional«→(propagation = Propagation.NOT_SUPPORTED)» public void place() ${WRITES}`],
    ['high', `«@Transactional→» public void place() { save(); } «→@Transactional» public void save() ${WRITES}`],
    ['high', `«@Transactional→» public void «place→submit»() ${WRITES}`],
    ['medium', `@Transactional«→(readOnly = true)» public void place() ${WRITES}`],
    ['low', '«@Transactional→» public Object find() { return orders.selectAll(); }'],
  ])('rates as %s: %s', async (severity, members) => {
    expect(await findingsOf(orders(members))).toEqual([`${severity} transaction-removed Orders.java:2`]);
  });

  it.each([
    [`«@Transactional→» public void place() ${WRITES}`, '«→@Transactional»'],
    [`«@Transactional public void place() ${WRITES}→public void warn() { mail.send(1); orders.update(2); }»`, ''],
    ['@Transactional«→(readOnly = true)» public Object find() { return convert(orders.selectAll()); }', ''],
    [`«@Transactional→» private void place() ${WRITES}`, ''],
    [`@Transactional«→(rollbackFor = Exception.class)» public void place() ${WRITES}`, ''],
    [`«→@Transactional» public void place() { save(); } «@Transactional→» public void save() ${WRITES}`, ''],
    [
      '«@Transactional→» public void place() { «orders.insert(1);→transactionTemplate.execute(s -> orders.insert(1));» }',
      '',
    ],
  ])('passes %s', async (members, onClass) => {
    expect(await findingsOf(orders(members, onClass))).toEqual([]);
  });

  const DROPPED = '«(rollbackFor = Exception.class)→»';
  const FAULTS = 'class Late extends Exception {} class Later extends Late {} class Bug extends RuntimeException {}';
  const place = (options, thrown, body = WRITES) => `@Transactional${options} public void place() ${thrown} ${body}`;

  it.each([
    ['high', place(DROPPED, 'throws IOException')],
    ['high', place(DROPPED, '«→throws Later»')],
    ['high', place(DROPPED, 'throws Exception', '{ orders.insert(1); throw new Exception(); }')],
    ['high', place('(«rollbackOn = Late.class→»)', 'throws Later')],
    ['high', place('(«rollbackForClassName = "Exception"→»)', 'throws Later')],
    ['high', place('(rollbackFor = «Exception→Later».class)', 'throws Late')],
    ['medium', place(DROPPED, 'throws Exception')],
    ['medium', place(DROPPED, 'throws VendorException')],
    ['medium', place(DROPPED, 'throws InterruptedException', '{ jobs.start(); Thread.sleep(1); }')],
    ['medium', `@SneakyThrows ${place(DROPPED, '')}`],
    ['low', place(DROPPED, 'throws Late', '{ orders.selectAll(); }')],
    ['high', `«@Transactional(rollbackFor = Exception.class)→» public void place() throws Late ${WRITES}`],
    [undefined, place(DROPPED, '')],
    [undefined, place(DROPPED, '«throws Late→»')],
    [undefined, place(DROPPED, 'throws Bug, NumberFormatException')],
    [undefined, place('(rollbackFor = «Exception→Late».class)', 'throws Later')],
    [undefined, place('(noRollbackFor = Late.class«, rollbackFor = Exception.class→»)', 'throws Late')],
    [undefined, place('', '«→throws Late»')],
  ])('rates a narrower rollback as %s: %s', async (severity, members) => {
    const findings = await findingsOf(orders(`${members} ${FAULTS}`));
    expect(findings).toEqual(severity ? [`${severity} transaction-removed Orders.java:2`] : []);
  });

  it('sees a rollback rule on the class, and one for the whole application', async () => {
    const files = orders(`public void place() throws IOException ${WRITES}`, `@Transactional${DROPPED}`);
    expect(await findingsOf(files)).toEqual(['high transaction-removed Orders.java:2']);
    const setup = '@EnableTransactionManagement(rollbackOn = RollbackOn.ALL_EXCEPTIONS) class Setup {}';
    expect(await findingsOf({ ...files, 'src/Setup.java': setup })).toEqual([]);
  });
});
