import { expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { EDIT, entriesOf } from './services.ts';

test('runners, initialisers and listeners for the start are entry points', async () => {
  const classes = {
    Work: `class Work { static void run() { ${EDIT} } }`,
    Seed: '@Component class Seed implements CommandLineRunner { public void run(String... a) { Work.run(); } }',
    Task: 'class Task implements Runnable { public void run() { Work.run(); } }',
    Boot: `@Configuration class Boot {
      @Bean ApplicationRunner warm() { return args -> Work.run(); }
      @PostConstruct void load() { Work.run(); }
      @EventListener void ready(ApplicationReadyEvent event) { Work.run(); }
      @EventListener void closed(ContextClosedEvent event) { Work.run(); }
      public static void main(String[] args) { Work.run(); } }`,
  };
  expect(await entriesOf(javaFiles(classes))).toEqual(
    ['Boot.load', 'Boot.main', 'Boot.ready', 'Boot.warm', 'Seed.run'].map((handler) => `startup ${handler}`),
  );
});

test('code that starts a periodic task is a background entry point', async () => {
  const files = javaFiles({
    Repair: `class Repair { static void run() { ${EDIT} } }`,
    Sweeper: `class Sweeper { java.util.concurrent.ScheduledExecutorService pool;
      Sweeper() { pool.scheduleWithFixedDelay(() -> Repair.run(), 1, 1, null); }
      void once() { Repair.run(); } }`,
  });
  expect(await entriesOf(files)).toEqual(['background Sweeper.Sweeper (likely)']);
});
