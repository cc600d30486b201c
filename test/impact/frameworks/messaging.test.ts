import { describe, expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';
import { EDIT, entriesOf, importing, missingSides, service, withOther } from './services.ts';

const bean = (name, members) => `@Component class ${name} {\n${members}\n}`;
const listeners = (marks) =>
  bean(
    'In',
    Object.entries(marks)
      .map(([name, mark]) => `${mark} void ${name}(Object m) {}`)
      .join('\n'),
  );
const sender = (field, send) => bean('Out', `${field}; void send(String id) { ${EDIT} ${send}; }`);
const heardBy = async (classes, others = {}) =>
  (await reachedBy({ ...javaFiles(classes), ...others })).map((name) => name.replace(/^In\.| \(likely\)/g, ''));

describe('listeners', () => {
  const reached = (classes, others = {}) =>
    entriesOf({ ...javaFiles({ Work: `class Work { static void run() { ${EDIT} } }`, ...classes }), ...others });

  test('annotated methods are entry points (pitfall 9)', async () => {
    const In = bean(
      'In',
      `@KafkaListener(topics = {"paid", "\${topics.sent}"}) void kafka() { Work.run(); }
      @RabbitListener(queues = "mail") void rabbit() { Work.run(); }
      @JmsListener(destination = "audit") void jms() { Work.run(); }
      @KafkaListener(topics = "idle") void idle() {}
      void plain() { Work.run(); }`,
    );
    expect(await reached({ In }, { 'src/main/resources/application.yml': 'topics:\n  sent: shipped' })).toEqual([
      'message In.jms audit',
      'message In.kafka paid shipped',
      'message In.rabbit mail',
    ]);
  });

  test('an annotation on a class needs a handler or a listener interface', async () => {
    const classes = {
      Mail: `@RabbitListener(queues = "mail") ${bean('Mail', '@RabbitHandler void on() { Work.run(); } void help() { Work.run(); }')}`,
      Paid: '@Service @RocketMQMessageListener(topic = "paid") class Paid implements RocketMQListener<String> { public void onMessage(String m) { Work.run(); } }',
      Chat: importing(
        ['acme.chat.MessageListener'],
        '@Component class Chat implements MessageListener { public void onMessage(String m) { Work.run(); } }',
      ),
    };
    expect(await reached(classes)).toEqual(['message Mail.on mail', 'message Paid.onMessage paid']);
  });

  test('code and XML register listeners', async () => {
    const classes = {
      Audit: importing(
        ['javax.jms.*'],
        'class Audit implements MessageListener { public void onMessage(Message m) { Work.run(); } }',
      ),
      Mail: 'class Mail { public void take(String m) { Work.run(); } public void other(String m) { Work.run(); } }',
      Push: bean(
        'Push',
        'void start(DefaultMQPushConsumer c) { c.subscribe("paid", "*"); c.registerMessageListener((m, x) -> Work.run()); }',
      ),
      Poll: bean(
        'Poll',
        'KafkaConsumer<String, String> c; Queue<String> q; void open() { c.subscribe(List.of("sent")); } void loop() { c.poll(1); Work.run(); } void local() { q.poll(); Work.run(); }',
      ),
    };
    const xml = `<beans><bean id="audit" class="shop.Audit"/><bean id="mail" class="shop.Mail"/>
      <jms:listener destination="audit" ref="audit"/><rabbit:listener queue-names="mail" ref="mail" method="take"/></beans>`;
    expect(await reached(classes, { 'src/main/resources/mq.xml': xml })).toEqual([
      'message Audit.onMessage audit (likely)',
      'message Mail.take mail (likely)',
      'message Poll.loop sent (likely)',
      'message Push.start paid (likely)',
    ]);
  });
});

describe('topics', () => {
  const In = listeners({
    paid: '@KafkaListener(topics = "order.paid")',
    pattern: '@KafkaListener(topicPattern = "order\\\\..*")',
    other: '@KafkaListener(topics = "user.left")',
    queue: '@JmsListener(destination = "order.paid")',
  });
  const KAFKA = 'KafkaTemplate<String, Object> kafka';

  test('a producer reaches the listeners of its topic on its broker', async () => {
    expect(await heardBy({ In, Out: sender(KAFKA, 'kafka.send("order.paid", id)') })).toEqual(['paid', 'pattern']);
    expect(await heardBy({ In, Out: sender(KAFKA, 'kafka.send(new ProducerRecord<>("user.left", id))') })).toEqual([
      'other',
    ]);
    expect(await heardBy({ In, Out: sender('JmsTemplate jms', 'jms.convertAndSend("order.paid", id)') })).toEqual([
      'queue',
    ]);
  });

  test('a name comes from settings, or from an enum through a wrapper', async () => {
    const Topics =
      'enum Topics { PAID("order.paid"), LEFT("user.left"); final String id; Topics(String id) { this.id = id; } String id() { return id; } }';
    const Bus = bean(
      'Bus',
      `${KAFKA}; void emit(Topics topic, Object m) { kafka.send(topic.id(), m); } void paid() { emit(Topics.PAID, 1); }`,
    );
    expect(await heardBy({ In, Topics, Bus, Out: sender('Bus bus', 'bus.emit(Topics.LEFT, id)') })).toEqual(['other']);
    const Names = importing(
      ['lombok.Data'],
      '@Data @ConfigurationProperties("names") class Names { String userLeft; }',
    );
    const settings = { 'src/main/resources/application.yml': 'names:\n  user-left: user.left' };
    expect(
      await heardBy(
        { In, Names, Out: sender(`${KAFKA}; Names names`, 'kafka.send(names.getUserLeft(), id)') },
        settings,
      ),
    ).toEqual(['other']);
  });

  test('a topic that changes reaches its old and its new consumers', async () => {
    const Out = bean(
      'Out',
      `${KAFKA}; static final String TO = "«order.paid→user.left»"; void send() { kafka.send(TO, 1); }`,
    );
    expect(await heardBy({ In, Out })).toEqual(['other', 'paid', 'pattern']);
  });

  test("RocketMQ's tags narrow a topic", async () => {
    const listener = (name, tags) =>
      `@Component @RocketMQMessageListener(topic = "orders", selectorExpression = "${tags}") class ${name} implements RocketMQListener<String> { public void onMessage(String m) {} }`;
    const classes = {
      All: listener('All', '*'),
      Paid: listener('Paid', 'paid || sent'),
      Lost: listener('Lost', 'lost'),
    };
    for (const Out of [
      sender('RocketMQTemplate mq', 'mq.syncSend("orders:paid", id)'),
      sender('DefaultMQProducer mq', 'Message m = new Message("orders", "paid", id.getBytes()); mq.send(m)'),
    ]) {
      expect(await heardBy({ ...classes, Out })).toEqual(['All.onMessage', 'Paid.onMessage']);
    }
  });

  test("Spring Cloud Stream's bindings meet at their destination", async () => {
    const Functions =
      '@Configuration class Functions { @Bean Consumer<String> mail() { return null; } @Bean Consumer<String> plain() { return null; } }';
    const bindings = Object.entries({ out: 'paid', 'mail-in-0': 'paid', input: 'paid', other: 'lost' });
    const settings = bindings.map(([name, to]) => `spring.cloud.stream.bindings.${name}.destination=${to}`).join('\n');
    const classes = {
      Functions,
      In: listeners({ old: '@StreamListener("input")', other: '@StreamListener("other")' }),
      Out: sender('StreamBridge bridge', 'bridge.send("out", id)'),
    };
    expect(await heardBy(classes, { 'src/main/resources/application.properties': settings })).toEqual([
      'Functions.mail',
      'old',
    ]);
  });

  test('a consumer in another repository is named with it, and a missing one is a blind spot', async () => {
    const files = service('orders', { Out: sender(KAFKA, 'kafka.send("user.left", id)') });
    expect(await missingSides(files)).toEqual(['sends to user.left']);
    const { entryPoints, blindSpots } = await impactOf(files, withOther(service('mail', { In })));
    expect(entryPoints.map(({ repo, path }) => [!!repo, path.map(({ name, link }) => [name, link])])).toEqual([
      [
        true,
        [
          ['other', undefined],
          ['send', 'message'],
        ],
      ],
    ]);
    expect(blindSpots).toEqual([]);
  });

  describe('what decides a message', () => {
    const shop = (edited) => {
      const value = (name) => (name === edited ? '«1→2»' : '1');
      return {
        In,
        Event: `class Event { int version = ${value('payload')}; int price; void setPrice(int price) { this.price = price; } }`,
        Prices: `class Prices { static int of() { return ${value('helper')}; } static void log() { int a = ${value('logger')}; } }`,
        Out: bean('Out', `${KAFKA}; void send(Event event) { kafka.send("user.left", event); }`),
        Shop: `class Shop { Out out; void buy() {
          int unrelated = ${value('aside')};
          Event event = new Event();
          event.setPrice(Prices.of() * ${value('factor')});
          Prices.log();
          out.send(event); } }`,
      };
    };

    test.each(['payload', 'helper', 'factor'])('a changed %s reaches the consumer', async (edited) => {
      expect(await heardBy(shop(edited))).toEqual(['other']);
    });

    test.each(['logger', 'aside'])('a changed %s only possibly does', async (edited) => {
      expect(await heardBy(shop(edited))).toEqual(['other (possible)']);
    });
  });

  test('a consumer that passes the message on reaches the next one', async () => {
    const Relay = bean(
      'Relay',
      `${KAFKA}; @KafkaListener(topics = "raw") void on(String m) { kafka.send("user.left", m.trim()); }`,
    );
    expect(await heardBy({ In, Relay, Out: sender(KAFKA, 'kafka.send("raw", id)') })).toEqual(['other', 'Relay.on']);
  });
});

describe('RabbitMQ', () => {
  const In = listeners({
    paid: '@RabbitListener(queues = "paid")',
    all: '@RabbitListener(queues = "#{everything.name}")',
    late: '@RabbitListener(queues = "late")',
    copy: '@RabbitListener(bindings = @QueueBinding(value = @Queue, exchange = @Exchange(name = "news", type = "fanout")))',
  });
  const routes = (key = 'order.paid') =>
    importing(
      ['org.springframework.amqp.core.*'],
      `@Configuration class Routes {
      @Bean TopicExchange orders() { return ExchangeBuilder.topicExchange("orders").durable(true).build(); }
      @Bean Queue paid() { return new Queue("paid"); }
      @Bean Queue everything() { return new AnonymousQueue(); }
      @Bean Queue waiting() { return QueueBuilder.durable("waiting").deadLetterExchange("").deadLetterRoutingKey("late").build(); }
      @Bean Binding one(Queue paid, TopicExchange to) { return BindingBuilder.bind(paid).to(to).with("${key}"); }
      @Bean Binding two() { return BindingBuilder.bind(everything()).to(orders()).with("order.#"); }
      @Bean Binding three() { return new Binding("waiting", Binding.DestinationType.QUEUE, "orders", "delay.*", null); } }`,
    );

  test.each([
    ['"orders", "order.paid", id', ['all', 'paid']],
    ['"orders", "order.sent.abroad", id, m -> m', ['all']],
    ['"orders", "delay.short", id', ['late']],
    ['"orders", "delay.very.long", id', []],
    ['"news", "anything", id', ['copy']],
    ['"paid", id', ['paid']],
    ['"paid", (Object) id, new CorrelationData(id)', ['paid']],
    ['"elsewhere", "paid", id', []],
  ])('convertAndSend(%s) reaches %j', async (args, expected) => {
    const Out = sender('RabbitTemplate rabbit', `rabbit.convertAndSend(${args})`);
    expect(await heardBy({ In, Routes: routes(), Out })).toEqual(expected);
  });

  test("a changed binding reaches its queue's listeners", async () => {
    expect(await heardBy({ In, Routes: routes('order.«paid→settled»') })).toEqual(['paid']);
  });

  test('the payload picks the handler', async () => {
    const classes = {
      Paid: 'class Paid {}',
      Lost: 'class Lost {}',
      In: `@RabbitListener(queues = "q") ${bean('In', '@RabbitHandler void paid(Paid m) {}\n@RabbitHandler void lost(Lost m) {}')}`,
      Out: sender('AmqpTemplate rabbit', 'rabbit.convertAndSend("q", new Paid())'),
    };
    expect(await heardBy(classes)).toEqual(['paid']);
  });

  test('only a sender that waits for the reply is reached by its consumer', async () => {
    const classes = {
      In: bean('In', `@RabbitListener(queues = "q") String answer(String m) { ${EDIT} return m; }`),
      Api: `@RestController class Api { RabbitTemplate rabbit;
        @GetMapping("/ask") void ask() { rabbit.convertSendAndReceive("q", "?"); }
        @GetMapping("/tell") void tell() { rabbit.convertAndSend("q", "!"); } }`,
    };
    expect(await heardBy(classes)).toEqual(['Api.ask', 'answer']);
  });
});
