// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Maven and Gradle write their variables this way
import { expect, test } from 'vitest';
import { controller } from '../../support/java.ts';
import { impactOf } from '../../support/reach.ts';

const api = (name) => `package ${name}; import com.alibaba.fastjson.JSON; import com.alibaba.druid.Pool;
  ${controller({ [name]: 'JSON.parse("");', [`${name}Pool`]: 'Pool.open();' })}`;
const SOURCES = { 'web/src/main/java/web/Api.java': api('web'), 'job/src/main/java/job/Api.java': api('job') };

async function outcome(files) {
  const { dependencies, entryPoints, blindSpots } = await impactOf({ ...SOURCES, ...files });
  return [
    ...dependencies.map(({ file, name, from, to }) => `${file} ${name} ${from} ${to}`),
    ...entryPoints.map(({ name, confidence }) => `${name} ${confidence}`),
    ...blindSpots.map(({ file, kind }) => `${file} ${kind}`),
  ];
}

const dependency = (rest = '', artifact = 'fastjson') =>
  `<dependencies><dependency><groupId>com.alibaba</groupId><artifactId>${artifact}</artifactId>${rest}</dependency></dependencies>`;
const pom = (name, body) => `<project><groupId>shop</groupId><artifactId>${name}</artifactId>${body}</project>`;
const PARENT = '<parent><groupId>shop</groupId><artifactId>root</artifactId></parent>';
const maven = (root, web) =>
  outcome({ 'pom.xml': pom('root', root), 'web/pom.xml': pom('web', PARENT + web), 'job/pom.xml': pom('job', PARENT) });
const bumpedIn = (file) => [`${file} com.alibaba:fastjson 1.2 1.3`, 'web possible'];
const VERSION = '<version>«1.2→1.3»</version>';
const PROPERTY = '<properties><json.version>«1.2→1.3»</json.version></properties>';

test('a Maven version reaches the importers in the modules that have the dependency', async () => {
  expect(await maven('', dependency(VERSION))).toEqual(bumpedIn('web/pom.xml'));
  expect(await maven(PROPERTY, dependency('<version>${json.version}</version>'))).toEqual(bumpedIn('pom.xml'));
});

test('a managed version holds for every module', async () => {
  const managed = `${PROPERTY}<dependencyManagement>${dependency('<version>${json.version}</version>')}</dependencyManagement>`;
  expect(await maven(managed, dependency())).toEqual([
    'pom.xml com.alibaba:fastjson 1.2 1.3',
    'job possible',
    'web possible',
  ]);
});

test('an outside parent is a dependency', async () => {
  const parent = `<parent><groupId>com.alibaba.druid</groupId><artifactId>druid-parent</artifactId>${VERSION}</parent>`;
  expect(await outcome({ 'web/pom.xml': pom('web', parent) })).toEqual([
    'web/pom.xml com.alibaba.druid:druid-parent 1.2 1.3',
    'webPool possible',
  ]);
});

test('a dependency that nobody imports is a blind spot, unless only tests have it', async () => {
  expect(await maven('', dependency(VERSION, 'driver'))).toEqual([
    'web/pom.xml com.alibaba:driver 1.2 1.3',
    'web/pom.xml unresolved',
  ]);
  expect(await maven('', dependency(`${VERSION}<scope>test</scope>`))).toEqual([
    'web/pom.xml com.alibaba:fastjson 1.2 1.3',
  ]);
});

test('any other edit is a blind spot, unless it means nothing', async () => {
  expect(await maven(PROPERTY, '')).toEqual(['pom.xml unsupported']);
  expect(await maven('<build><finalName>«a→b»</finalName></build>', '')).toEqual(['pom.xml unsupported']);
  expect(await maven('«→\r\n<!-- why -->»<description>«a→b»</description>', '')).toEqual([]);
  expect(await maven('', `«${dependency('<version>1.2</version>')}→<dependencies>»`)).toContain(
    'web/pom.xml not-analysed',
  );
});

test.each([
  ['web/build.gradle', "implementation 'com.alibaba:fastjson:«1.2→1.3»' // «a→b»", {}],
  ['web/build.gradle', "implementation group: 'com.alibaba', name: 'fastjson', version: '«1.2→1.3»'", {}],
  [
    'build.gradle',
    'api("com.alibaba:fastjson:${rootProject.ext.json}")',
    { 'build.gradle': "ext { json = '«1.2→1.3»' }" },
  ],
  ['gradle.properties', 'api "com.alibaba:fastjson:$json"', { 'gradle.properties': 'json=«1.2→1.3»' }],
])('a Gradle version in %s: %s', async (file, line, others) => {
  const files = { 'web/build.gradle': `dependencies {\n${line}\n}`, 'job/build.gradle': '', ...others };
  expect(await outcome(files)).toEqual(bumpedIn(file));
});

test('a version catalog is followed, and the rest of a script is a blind spot', async () => {
  const catalogue =
    '[versions]\njson = "«1.2→1.3»"\n[libraries]\nfast-json = { module = "com.alibaba:fastjson", version.ref = "json" }';
  const files = {
    'web/build.gradle.kts': 'dependencies { implementation(libs.fast.json) }',
    'gradle/libs.versions.toml': catalogue,
  };
  expect(await outcome(files)).toEqual(bumpedIn('gradle/libs.versions.toml'));
  expect(await outcome({ 'web/build.gradle': 'jar { enabled = «true→false» }' })).toEqual([
    'web/build.gradle unsupported',
  ]);
});
