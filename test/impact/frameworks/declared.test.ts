import { expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { EDIT, entriesOf, importing } from './services.ts';

const code = javaFiles({
  Work: `class Work { static void run() { ${EDIT} } }`,
  Command: '@interface Command { String value(); }',
  Tools: 'class Tools { @Command("reindex") void reindex() { Work.run(); } void plain() { Work.run(); } }',
  Facade: '@Gateway class Facade { public void pay() { Work.run(); } private void log() { Work.run(); } }',
  Foreign: importing(['picocli.Command'], 'class Foreign { @Command("x") void other() { Work.run(); } }'),
});

test('the settings name annotations on methods and on classes', async () => {
  const settings = 'entryPoints:\n  - shop.Command\n  - { annotation: "@Gateway", kind: rpc }';
  expect(await entriesOf({ ...code, '.ripplegate.yaml': settings })).toEqual([
    'custom Tools.reindex reindex',
    'rpc Facade.pay',
  ]);
});

test('the change under review cannot take an annotation off the list', async () => {
  const settings = ['entryPoints: [shop.Command]', 'entryPoints: []'];
  expect(await entriesOf({ ...code, '.ripplegate.yaml': settings })).toEqual(['custom Tools.reindex reindex']);
});
