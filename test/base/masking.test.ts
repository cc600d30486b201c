import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isSecretFile, maskCredentials, maskProse } from '../../script/base/masking.ts';

const SECRET = 'Zq7hunter2Wx';
const KEY_LINE = 'aB3d'.repeat(16);
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

// § stands for the credential.
const CREDENTIALS = {
  'A.java': [
    'static final String DB_PASSWORD = "§";',
    'String secretKey =\n    "§";',
    'String token = """\n    §\n    """;',
    'source.setPassword("§");',
    'if (user.getPassword().equals("§")) return;',
    'if ("§".equals(password)) return;',
    'properties.put("mail.password", "§");',
    'DriverManager.getConnection(url, "root", "§");',
    'new SecretKeySpec("§".getBytes(), "AES");',
    '@Value("${jwt.secret:§}") String key;',
    'String body = "{\\"password\\":\\"§\\"}";',
    'String url = "jdbc:mysql://db/shop?user=root&password=§&useSSL=false";',
    'headers.add("Authorization", "Bearer §");',
    '// password: §',
    'String PASSWORD_PROD = "§", SK = "§", apiV3Key = "§";',
    'byte[] secret = Base64.getDecoder().decode("§");',
    'String password = isLocal ? "§" : "§";',
    'String password = System.getenv().getOrDefault("DB", "§");',
    'builder.signWith(SignatureAlgorithm.HS512, "§");',
    'store.load(in, "§".toCharArray());',
    'new UsernamePasswordToken(name, "§");',
  ],
  'app.properties': [
    'server.identity.value=§',
    'webhook.secrets=§',
    'spring.datasource.password=§',
    'oss.accessKeySecret = §\r\nport=1',
    'db.pwd:§',
    'db.password §',
  ],
  'app.yml': [
    'db:\n  password: § # production\n  port: 1',
    "jwt:\n  secret: '§'",
    'password: ${DB:§}',
    'private-key: |\n  §\n  §\nport: 1',
    'env:\n  - name: DB_PASSWORD\n    value: §',
    'environment:\n  - MYSQL_ROOT_PASSWORD=§',
    'uri: mongodb://admin:§@db/shop',
    'uri: redis://:§@cache',
    'password:\n  §\nport: 1',
    'api-keys:\n  - §\n  - §\nhosts:\n  - db',
  ],
  'beans.xml': [
    '<password>§</password>',
    '<db.password><![CDATA[§]]></db.password>',
    '<property name="password" value="§"/>',
    '<property value="§" name="password"/>',
    '<property name="password">\n  <value>§</value>\n</property>',
    '<jdbcConnection userId="root" password="§"/>',
    '<param-name>loginPassword</param-name>\n<param-value>§</param-value>',
  ],
  'a.json': ['{"client_secret": "§", "port": 1}'],
  'a.sql': ["CREATE USER shop IDENTIFIED BY '§';"],
  'run.sh': [
    'export API_KEY=§ && run',
    'mysql -uroot -p§ shop',
    'java -Ddb.password=§ -jar a.jar',
    'tool --password § --verbose',
    'curl -u admin:§ localhost',
  ],
  Dockerfile: ['ENV DB_PASSWORD §'],
};

const READABLE = {
  'A.java': [
    'password = user.getPassword();',
    'String tokenHeader = "Authorization";',
    'log.info("token: " + token + " of " + user);',
    'url.append("?token=").append(token).append("&");',
    'String password = "";',
    'String role = token == null ? "guest" : "member";',
    'String task = "nightly", KEY = "orders:recent:v2";',
    '@Value("${jwt.secret}") String secret;',
    'String password = request.getParameter("password");',
    'Assert.hasText(password, "A password is required");',
    `key.replace("${pem('BEGIN')}", "");\ndeleteEverything();`,
    'headers.add("Authorization", "Bearer " + token);',
  ],
  'app.yml': [
    'password: ${DB_PASSWORD}',
    'token: ${{ secrets.TOKEN }}',
    'password:\n  min-length: 8',
    'allow-credentials: true',
    'bypass: cache',
    'key: customerOrderHistory',
    'auth: true\nsmtp:\n  auth: login\nproxy:\n  auth: oauth2\nurls:\n  auth: https://id.example/v2',
    'secretKeyRef:\n  name: db\n  key: password',
    'jwt:\n  expiry: 60\ncache:\n  key: orders',
    'key: npm-v2-${{ runner.os }}',
    'key: app.kubernetes.io/name',
    'url: http://localhost:8080/a@b',
  ],
  'package.json': ['{ "next-auth": "^4.24.5", "@shop/auth": "workspace:*", "basic-auth": "2.0.1" }'],
  'requirements.txt': ['google-auth==2.23.4'],
  'a.ts': [
    "[{ key: 'address2' }, { key: 'oauth2Client' }, { key: 'user:123' }, { key: row.id }]",
    "route({ auth: true }, { auth: 'jwt' }, { auth: 'system:user:add' }, { auth: '/v1/auth' })",
  ],
  'app.properties': ['db.password=${DB_PASSWORD}', 'db.password=\nport=1', 'db.password=${DB_PASSWORD:}'],
  'Mapper.xml': [
    '<if test="password != null">password = #{password},</if>',
    '<result column="token" property="token"/>',
  ],
  'run.sh': ['export TOKEN="$CI_TOKEN"', 'PASSWORD=$(cat file)', 'mysql -p"$PASSWORD" shop'],
};

const rows = (table) => Object.entries(table).flatMap(([path, texts]) => texts.map((text) => [path, text]));

describe('maskCredentials', () => {
  test.each(rows(CREDENTIALS))('masks the value and nothing else in %s: %j', (path, text) => {
    expect(maskCredentials(text.replaceAll('§', SECRET), path)).toBe(text.replaceAll('§', '***'));
  });

  test.each(rows(READABLE))('leaves %s readable: %j', (path, text) => {
    expect(maskCredentials(text, path)).toBe(text);
  });

  test.each([
    ['a.properties', `password=two ${SECRET}\\\n  ${SECRET}`],
    ['A.java', `String secret = "first" +\n  "${SECRET}";`],
    ['a.txt', `${pem('BEGIN')}\n${KEY_LINE}\n${SECRET}==\n${pem('END')}`],
    ['A.java', `String a = "${pem('BEGIN')}\\n" +\n  "${KEY_LINE}\\n" +\n  "${SECRET}\\n${pem('END')}";`],
    ['A.java', `call("${'ghp'}_${SECRET.repeat(3)}");`],
    ['a.yml', `jwt:\n  key: ${SECRET}${SECRET}`],
    ['A.java', `build(host, "${'LTAI'}${'a'.repeat(16)}", "${SECRET}");`],
    ['A.java', `call("${'eyJ'}hbGciOiJI.${SECRET}.${SECRET}");`],
  ])('masks a value of several parts or a known shape in %s: %j', (path, text) => {
    const masked = maskCredentials(text, path);
    expect(masked).not.toMatch(new RegExp(`${SECRET}|${KEY_LINE}`));
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  });

  test.each([
    ['a.yml', 'redis:\n  auth: §\n  port: 1', 'opensesame'],
    ['a.yml', 'maps:\n  key: § # ours', 'abc987'],
    ['a.yml', 'jwt:\r\n  expiry: 60\r\n  key: "§"\r\n', 'short'],
    ['a.properties', 'shop.crypto.key=§', 'short'],
    ['a.properties', 'redis.auth = §', '4711'],
    ['a.ts', "connect({ auth: '§' })", 'admin:hunter2'],
    ['a.json', '{ "key": "§" }', 's3cr3t'],
    ['A.java', 'String KEY = "§";', 'p@ssword'],
  ])('masks a short value under a bare key or auth in %s: %j', (path, text, value) => {
    expect(maskCredentials(text.replace('§', value), path)).toBe(text.replace('§', '***'));
  });

  test('keeps every line end', () => {
    const pieces = fc.constantFrom(...rows(CREDENTIALS).map(([, text]) => text), '\n', '\r\n', '"', pem('BEGIN'));
    const lineEnds = (text) => text.match(/\r?\n/g);
    const property = fc.property(fc.array(pieces), fc.constantFrom(...Object.keys(CREDENTIALS)), (parts, path) => {
      expect(lineEnds(maskCredentials(parts.join(''), path))).toEqual(lineEnds(parts.join('')));
    });
    fc.assert(property, { seed: 1 });
  });
});

test('key files and .env files are secret, and code about keys is not', () => {
  const secret = ['.env', 'web/.env.production', 'prod.env', 'tls/server.KEY', 'a.pem', 'a.jks', 'home/id_rsa'];
  const others = ['src/Key.java', 'env.ts', '.environment/a.yml', 'id_rsa.pub', 'keystore/Loader.java'];
  expect([...secret, ...others].filter(isSecretFile)).toEqual(secret);
});

test('a logged credential is masked, and a remark about one is not', () => {
  expect(maskProse(`Using password: ${SECRET}\r\nInvalid token: expired.`)).toBe(
    'Using password: ***\r\nInvalid token: expired.',
  );
});
