import { expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { labelsReachedBy } from '../../support/reach.ts';
import { EDIT, entriesOf } from './services.ts';

const handler = (name) => `protected void ${name}(HttpServletRequest q, HttpServletResponse r) { Work.run(); }`;
const reached = (classes, others = {}) =>
  entriesOf({ ...javaFiles({ Work: `class Work { static void run() { ${EDIT} } }`, ...classes }), ...others });

test('an annotated servlet has a route for each verb that it handles', async () => {
  const classes = {
    Export: `@WebServlet(urlPatterns = {"/export", "*.csv"}) class Export extends HttpServlet { ${handler('doGet')} }`,
    Plain: `class Plain { ${handler('doGet')} }`,
  };
  expect(await reached(classes)).toEqual(['http Export.doGet GET /export GET /*.csv']);
});

test('web.xml and registration beans map servlets, and an unmapped one is only possible', async () => {
  const servlet = (name, method) => `class ${name} extends HttpServlet { ${handler(method)} }`;
  const classes = {
    Pay: servlet('Pay', 'doPost'),
    Proxy: servlet('Proxy', 'service'),
    Unused: servlet('Unused', 'doGet'),
    Web: 'class Web { @Bean Object proxy() { return new ServletRegistrationBean<>(new Proxy(), "/proxy/*"); } }',
  };
  const descriptor = `<web-app>
    <servlet><servlet-name>pay</servlet-name><servlet-class> shop.Pay </servlet-class></servlet>
    <servlet-mapping><servlet-name>pay</servlet-name><url-pattern>/pay</url-pattern></servlet-mapping>
    <servlet-mapping><servlet-name>other</servlet-name><url-pattern>/other</url-pattern></servlet-mapping></web-app>`;
  expect(
    await reached(classes, { 'src/main/webapp/WEB-INF/web.xml': `\uFEFF${descriptor.replaceAll('\n', '\r\n')}` }),
  ).toEqual(['http Pay.doPost POST /pay', 'http Proxy.service ANY /proxy/*', 'http Unused.doGet (possible)']);
});

test.each([
  ['@ServerEndpoint("/live") class Chat { @OnMessage', ['/live']],
  ['@Controller @MessageMapping("/room") class Chat { @MessageMapping("/say")', ['/room/say']],
  ['class Chat extends TextWebSocketHandler {', ['Chat']],
  ['@ClientEndpoint class Chat { @OnMessage', []],
])('a socket handler: %s', async (opening, labels) => {
  const Chat = `${opening} public void handleTextMessage(String text) { «→log();» } }`;
  expect(await labelsReachedBy(javaFiles({ Chat }))).toEqual(labels);
});
