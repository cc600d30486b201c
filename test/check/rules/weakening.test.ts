import { describe, expect, it } from 'vitest';
import { checkOf } from '../../support/check.ts';

const severitiesOf = async (files) => (await checkOf(files)).findings.map(({ severity }) => severity);

describe('a weakened guard', () => {
  const method = (expression, body = '') => ({
    'src/Users.java': `@RestController class Users {
  @PreAuthorize("${expression}") @DeleteMapping("/users") public void remove() { ${body} }
}`,
  });

  it.each([
    ['high', "«hasRole('A')→isAuthenticated()»"],
    ['high', "«@rules.allow('user:delete')→isAuthenticated()»"],
    ['high', "hasRole('A')«→ or isAuthenticated()»"],
    ['high', "hasRole('A')«→ || permitAll()»"],
    ['high', "hasRole('A')« and @rules.owns(#id)→»"],
    ['medium', "«isAuthenticated()→hasRole('A')»"],
    ['medium', "«hasRole('A')→isAuthenticated() and @rules.owns(#id)»"],
    ['medium', "hasRole('A')« or hasRole('B')→»"],
  ])('is %s for %s', async (severity, expression) => {
    expect(await severitiesOf(method(expression))).toEqual([severity]);
  });

  it('includes a hand-written check that goes while the annotation stays', async () => {
    expect(await severitiesOf(method("hasRole('A')", '«orders.checkOwner(id);→»'))).toEqual(['medium']);
  });

  it('is unsure if the code gains a check', async () => {
    const files = method("«hasRole('A')→isAuthenticated()»", '«→if (!mine()) throw new AccessDeniedException();»');
    expect(await severitiesOf(files)).toEqual(['medium']);
  });

  it.each([
    ['high', '.requestMatchers("/admin/**").«hasRole("A")→authenticated()»'],
    ['high', '.requestMatchers("/admin/**").«hasRole("A")→access("permitAll")»'],
    ['high', '.requestMatchers("/admin/**").«hasRole("A")→permitAll()».anyRequest().permitAll()'],
    ['high', '.requestMatchers(«"/admin/**").hasRole("A"→"/shop/**").hasRole("B"»)'],
    ['medium', '.requestMatchers("/admin/**").«hasRole("A")→hasAuthority("ROLE_A")»'],
  ])('is %s in the configuration: %s', async (severity, rules) => {
    const files = {
      'src/Pages.java': `@RestController class Pages {
  @GetMapping("/admin/users") void users() {}
  @GetMapping("/shop/cart") void cart() {}
}`,
      'src/Security.java': `@Configuration class Security {
  @Bean SecurityFilterChain chain(HttpSecurity http) { return http.authorizeHttpRequests(all -> all${rules}).build(); }
}`,
    };
    expect(await severitiesOf(files)).toEqual([severity]);
  });

  const PAGES = { 'src/Pages.java': '@RestController class Pages { @GetMapping("/a") void a() {} }' };
  const CLOSED = 'http.authorizeRequests().anyRequest().authenticated()';

  it.each([
    ['@Configuration', '«@Bean →»'],
    ['«@Configuration →»', '@Bean'],
  ])('includes a filter chain that is a bean no more: %s %s', async (onClass, onMethod) => {
    const security = `${onClass} class Security {
  ${onMethod} SecurityFilterChain chain(HttpSecurity http) { return ${CLOSED}.and().build(); }
}`;
    expect(await severitiesOf({ ...PAGES, 'src/Security.java': security })).toEqual(['high']);
  });

  it('is none if the same rule is now inherited', async () => {
    const configure = `protected void configure(HttpSecurity http) { ${CLOSED}; }`;
    const files = {
      ...PAGES,
      'src/Shared.java': `class Shared { ${configure} }`,
      'src/Security.java': `@Configuration class Security «{ ${configure} }→extends Shared {}»`,
    };
    expect(await severitiesOf(files)).toEqual([]);
  });

  it('is known in Python too', async () => {
    const api = `from fastapi import Depends, FastAPI
app = FastAPI()
def get_current_user(): pass
def get_current_superuser(): pass
@app.delete("/users", dependencies=[Depends(«get_current_superuser→get_current_user»)])
def remove(): pass
`;
    expect(await severitiesOf({ 'api.py': api })).toEqual(['high']);
  });
});

describe('an unmounted router', () => {
  const project = (mount) => ({
    'shop/orders.py': 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/orders")\ndef read(): pass\n',
    'shop/main.py': `from fastapi import Depends, FastAPI\nfrom shop import orders\ndef require_admin(): pass\napp = FastAPI()\n${mount}\n`,
  });

  it.each([
    ['high', '«app.include_router(orders.router)→»'],
    ['high', '«→# »app.include_router(orders.router, prefix="/v1", dependencies=[Depends(require_admin)])'],
    ['medium', '«app.include_router(orders.router)→for each in plugins():\n    app.include_router(each)»'],
  ])('is %s for %s', async (severity, mount) => {
    expect((await checkOf(project(mount))).findings).toMatchObject([
      { severity, message: expect.stringContaining('/orders is removed') },
    ]);
  });
});
