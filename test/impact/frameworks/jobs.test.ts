import { expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { EDIT, entriesOf, importing } from './services.ts';

const Work = `class Work { static void run() { ${EDIT} } }`;
const reached = (classes, others = {}) => entriesOf({ ...javaFiles({ Work, ...classes }), ...others });

test('a scheduled method is labelled with its timing', async () => {
  const Jobs = `@Component class Jobs {
    @Scheduled(cron = "\${jobs.nightly}") void nightly() { Work.run(); }
    @Schedules({@Scheduled(fixedRate = 60 * 1000), @Scheduled(fixedDelayString = "PT5S")}) void often() { Work.run(); }
    @Scheduled(fixedRate = 1) void idle() {}
    void plain() { Work.run(); } }`;
  expect(await reached({ Jobs }, { 'src/main/resources/application.properties': 'jobs.nightly=0 0 3 * * *' })).toEqual([
    'schedule Jobs.nightly 0 0 3 * * *',
    'schedule Jobs.often fixedRate 60 * 1000 fixedDelay PT5S',
  ]);
});

test('a job that is no bean is only possible', async () => {
  const Jobs = '/* @Component */ class Jobs { @Scheduled(fixedRate = 1) void tick() { Work.run(); } }';
  expect(await reached({ Jobs })).toEqual(['schedule Jobs.tick fixedRate 1 (possible)']);
});

test('XXL-Job handlers go by their names', async () => {
  const Jobs = '@Component class Jobs { @XxlJob("settle") void settle() { Work.run(); } }';
  const Old = '@JobHandler("legacy") class Old extends IJobHandler { public void execute(String p) { Work.run(); } }';
  expect(await reached({ Jobs, Old })).toEqual(['schedule Jobs.settle settle', 'schedule Old.execute legacy']);
});

test("a Quartz job counts, and another library's Job does not", async () => {
  const job = (name) => `class ${name} implements Job { public void execute(JobExecutionContext c) { Work.run(); } }`;
  const classes = {
    Base: importing(['org.quartz.*'], `abstract ${job('Base')}`),
    Purge: 'class Purge extends Base {}',
    Batch: importing(['org.springframework.batch.core.Job'], job('Batch')),
  };
  expect(await reached(classes)).toEqual(['schedule Base.execute Purge']);
});

test('XML schedules the method of the bean that it names', async () => {
  const task = (name) => `class ${name} { public void sweep() { Work.run(); } public void sum() { Work.run(); } }`;
  const xml = `<beans><bean id="cleaner" class="shop.Cleaner"/>
    <task:scheduled-tasks><task:scheduled ref="cleaner" method="sweep" cron="0 * * * * *"/></task:scheduled-tasks>
    <bean id="sums" class="org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean">
      <property name="targetObject" ref="cleaner"/><property name="targetMethod"><value>sum</value></property>
    </bean></beans>`;
  expect(
    await reached({ Cleaner: task('Cleaner'), Other: task('Other') }, { 'src/main/resources/jobs.xml': xml }),
  ).toEqual(['schedule Cleaner.sum sums', 'schedule Cleaner.sweep 0 * * * * *']);
});

test('a timing that changes in XML reaches its job', async () => {
  const xml = `<beans xmlns="http://www.springframework.org/schema/beans"><task:scheduled-tasks>
    <task:scheduled ref="cleaner" method="sweep" cron="0 «1→2» * * * *"/></task:scheduled-tasks></beans>`;
  const Cleaner = '@Component class Cleaner { public void sweep() {} @Scheduled(fixedRate = 1) void other() {} }';
  expect(await entriesOf({ ...javaFiles({ Cleaner }), 'src/main/resources/jobs.xml': xml })).toEqual([
    'schedule Cleaner.sweep 0 2 * * * *',
  ]);
});
