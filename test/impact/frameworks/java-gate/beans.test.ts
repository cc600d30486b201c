import { expect, it } from 'vitest';
import { findingsOf } from '../../../support/check.ts';

const FIELD = '@Autowired Mailer mailer;';
const LOST = '«@Service →»class Smtp implements Mailer {}';
const made = (type, name = 'made') => `@Configuration class Beans { «@Bean ${type} ${name}() { return null; }→» }`;
const project = (maker, member = FIELD, header = '@Service') => ({
  'src/Mailer.java': 'interface Mailer {}',
  'src/Makers.java': `${maker}\nclass Other {}`,
  'src/Orders.java': `import lombok.*; ${header} class Orders {\n${member}\n}`,
});

it.each([
  ['a removed @Service', project(LOST)],
  ['a deleted class', project('«@Service class Smtp implements Mailer {}→»')],
  ['a dropped interface', project('@Service class Smtp «implements Mailer →»{}')],
  ['a deleted @Bean method', project(made('Mailer'))],
  ['a constructor', project(LOST, 'final Smtp smtp; Orders(Smtp smtp) { this.smtp = smtp; }')],
  ["Lombok's constructor", project(LOST, 'final Mailer mailer;', '@Service @RequiredArgsConstructor')],
  ['a renamed bean', project('@Service("«a→b»") class Smtp implements Mailer {}', `@Qualifier("a") ${FIELD}`)],
  ['a type that no library supplies', project(made('RestTemplate'), '@Autowired RestTemplate rest;')],
  ['a class that is scanned no more', project('«@Configuration →»class Beans { @Bean Mailer a() { return null; } }')],
])('an injection without its bean blocks: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual(['high dangling-caller Orders.java:2']);
});

it.each([
  ['auto-configuration', project(made('ObjectMapper'), '@Autowired ObjectMapper json;')],
  ['an unknown annotation', project('«@Service→@Managed» class Smtp implements Mailer {}')],
  ['a condition', project(LOST, FIELD, '@Service @Profile("mail")')],
  ['a registration in code', project(`${LOST} class R { void r() { «→context.registerBean(Smtp.class);» } }`)],
])('it is unsure where there is %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual(['medium dangling-caller Orders.java:2']);
});

it.each([
  ['another implementation', project(`${LOST} @Component class Post implements Mailer {}`)],
  [
    'a move to a @Bean method',
    project(`${LOST} @Configuration class B { «→@Bean Mailer a() { return new Smtp(); }» }`),
  ],
  ['an import', project(`${LOST} @Configuration «→@Import(Smtp.class) »class B {}`)],
  ['another stereotype', project('@«Service→Component» class Smtp implements Mailer {}')],
  ['an optional injection', project(LOST, '@Autowired(required = false) Mailer mailer;')],
  ['a repository of Spring Data', project(`${LOST} interface Mails extends Mailer, CrudRepository<A, Long> {}`)],
  [
    'a bean that is declared as its interface',
    project(
      '@Configuration class B { @Bean «BCryptPasswordEncoder→PasswordEncoder» a() { return new BCryptPasswordEncoder(); } «@Bean BCryptPasswordEncoder b() { return null; }→» }',
      '@Autowired BCryptPasswordEncoder encoder;',
    ),
  ],
  ['a list', project(LOST, '@Autowired List<Mailer> mailers;')],
  ['a user that is no bean', project(LOST, FIELD, '')],
])('there is no finding for %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

it.each([
  ['@Service("«rights→perms»") class Rights { public boolean allow() { return true; } }', true],
  ['«@Service →»class Rights { public boolean allow() { return true; } }', true],
  ['@Service class Rights { public boolean «allow→permit»() { return true; } }', true],
  ['«@Service class Rights→@Service("rights") class Perms» { public boolean allow() { return true; } }', false],
  ['@Service class Rights { public boolean allow(«→String... all») { return true; } }', false],
])('an expression calls a bean of %s', async (maker, isBroken) => {
  const files = project(maker, '@PreAuthorize("@rights.allow()") public void place() {}');
  expect(await findingsOf(files)).toEqual(isBroken ? ['high dangling-caller Orders.java:2'] : []);
});

const CONTEXT = 'src/main/resources/spring-context.xml';
const SMTP = '<bean id="smtp" class="Smtp"/>';
const USER = '<bean class="Other"><property name="mailer" ref="smtp"/></bean>';
const inXml = (beans, member = '', maker = 'class Smtp implements Mailer {}') => ({
  ...project('', member),
  'src/Smtp.java': maker,
  [CONTEXT]: `<beans xmlns="http://www.springframework.org/schema/beans">\n${beans}</beans>`,
});

it.each([
  ['high dangling-caller Orders.java:2', inXml(`«${SMTP}→»`, FIELD)],
  ['high dangling-caller Orders.java:2', inXml(`«${SMTP}→<!-- ${SMTP} -->»`, FIELD)],
  ['medium dangling-caller Orders.java:2', inXml('<bean id="smtp" class="«Smtp→vendor.Factory»"/>', FIELD)],
  ['medium dangling-caller Orders.java:2', inXml('<bean id="«a→b»" class="Smtp"/>', `@Qualifier("a") ${FIELD}`)],
  ['high dangling-caller spring-context.xml:2', inXml(`«${SMTP}→»${USER}`)],
  ['high dangling-caller spring-context.xml:2', inXml(USER, '', LOST)],
  ['medium dangling-caller spring-context.xml:2', inXml(`«<bean id="smtp" class="vendor.Smtp"/>→»${USER}`)],
  [undefined, inXml(`«${SMTP}→»${USER}`, FIELD, '«→@Service »class Smtp implements Mailer {}')],
  [undefined, inXml(`«→${SMTP}»${USER}`, FIELD, LOST)],
  [undefined, inXml(`<bean id="«smtp→post»" class="Smtp"/>«→<alias name="post" alias="smtp"/>»${USER}`, FIELD)],
  [undefined, inXml('<bean id="«a→b»" class="vendor.RestTemplate"/>', '@Autowired vendor.RestTemplate rest;')],
  [undefined, inXml(`«${SMTP}${USER}→»`)],
])('a bean in XML gives %s (%#)', async (finding, files) => {
  expect(await findingsOf(files)).toEqual(finding ? [finding] : []);
});

const SENDS = 'void place() { mailer.toString(); }';

it.each([
  ['high', '«@RequiredArgsConstructor→»', 'final Mailer mailer; final Other other;'],
  ['high', '@«Required→No»ArgsConstructor', 'final Mailer mailer;'],
  ['high', '', 'final Mailer mailer; «Orders(Mailer given) { mailer = given; }→»'],
  ['medium', '«@AllArgsConstructor→»', `private Mailer mailer; ${SENDS}`],
  ['medium', '@RequiredArgsConstructor', `private «final →»Mailer mailer; ${SENDS}`],
  [undefined, '@«Required→All»ArgsConstructor', 'final Mailer mailer;'],
  [undefined, '«@RequiredArgsConstructor→»', 'final Mailer mailer; «→Orders(Mailer mailer) { this.mailer = mailer; }»'],
  [undefined, '«@RequiredArgsConstructor→»', `«final→@Autowired» Mailer mailer; ${SENDS}`],
  [undefined, '«@RequiredArgsConstructor→»', 'final Mailer mailer«→ = new Smtp()»;'],
])('a field that is filled no more is %s: %s %s', async (severity, header, members) => {
  const files = project('@Service class Smtp implements Mailer {}', members, `@Service ${header}`);
  expect(await findingsOf(files)).toEqual(severity ? [`${severity} dangling-caller Orders.java:2`] : []);
});
