// How each broker's client libraries receive and send.
import type { Callback, LibraryTypes } from '../services/library-types.ts';

export interface Broker {
  /** Annotations on a method or a class. The plural of the first one holds several. */
  listener: string[];
  /** Marks the methods that serve a listener annotation on their class. */
  handler?: string;
  callback?: Callback;
  /** The clients that are polled, or handed a listener. */
  receivers?: LibraryTypes;
  senders: LibraryTypes;
  sends: string[];
}

const types = (from: RegExp, names: string): LibraryTypes => ({ from, names: names.split(/\s+/) });
const TEMPLATE_SENDS = ['send', 'sendAndReceive', 'convertAndSend', 'convertSendAndReceive'];
const ROCKETMQ = /rocketmq|openservices/;

export const KAFKA: Broker = {
  listener: ['KafkaListener'],
  handler: 'KafkaHandler',
  callback: {
    from: /kafka/,
    names: ['', 'Batch'].flatMap((batch) =>
      ['', 'Acknowledging', 'ConsumerAware'].map((sort) => `${batch}${sort}MessageListener`),
    ),
    methods: ['onMessage'],
  },
  receivers: types(/kafka/, 'KafkaConsumer Consumer'),
  senders: types(/kafka/, 'KafkaTemplate KafkaOperations ReplyingKafkaTemplate KafkaProducer Producer'),
  sends: ['send', 'sendDefault', 'sendAndReceive'],
};

export const RABBIT: Broker = {
  listener: ['RabbitListener'],
  handler: 'RabbitHandler',
  callback: {
    ...types(/amqp|rabbitmq/, 'MessageListener ChannelAwareMessageListener DefaultConsumer'),
    methods: ['onMessage', 'handleDelivery'],
  },
  receivers: types(/amqp|rabbitmq/, 'SimpleMessageListenerContainer DirectMessageListenerContainer Channel'),
  senders: types(
    /amqp|rabbitmq/,
    'RabbitTemplate AmqpTemplate RabbitOperations RabbitMessagingTemplate AsyncRabbitTemplate BatchingRabbitTemplate Channel',
  ),
  sends: [...TEMPLATE_SENDS, 'convertSendAndReceiveAsType', 'basicPublish'],
};

export const ROCKET: Broker = {
  listener: ['RocketMQMessageListener'],
  callback: {
    ...types(
      ROCKETMQ,
      'RocketMQListener RocketMQReplyListener MessageListenerConcurrently MessageListenerOrderly MessageListener',
    ),
    methods: ['onMessage', 'consumeMessage', 'consume'],
  },
  receivers: types(ROCKETMQ, 'DefaultMQPushConsumer MQPushConsumer DefaultLitePullConsumer Consumer'),
  senders: types(ROCKETMQ, 'RocketMQTemplate DefaultMQProducer TransactionMQProducer MQProducer Producer ProducerBean'),
  sends: [
    ...TEMPLATE_SENDS,
    ...['syncSend', 'asyncSend', 'sendOneWay'].flatMap((name) => [name, `${name}Orderly`]),
    ...['Seconds', 'Mills'].map((unit) => `syncSendDelayTime${unit}`),
    ...['sendOneway', 'sendAsync', 'sendMessageInTransaction'],
  ],
};

export const JMS: Broker = {
  listener: ['JmsListener', 'MessageDriven'],
  callback: { ...types(/jms/, 'MessageListener SessionAwareMessageListener'), methods: ['onMessage'] },
  receivers: types(/jms/, 'MessageConsumer DefaultMessageListenerContainer'),
  senders: types(/jms/, 'JmsTemplate JmsOperations JmsMessagingTemplate'),
  sends: TEMPLATE_SENDS,
};

/** Spring Cloud Stream names bindings, which settings map to the destinations of some broker. */
export const STREAM: Broker = {
  listener: ['StreamListener'],
  senders: types(/stream/, 'StreamBridge StreamOperations'),
  sends: ['send'],
};

export const BROKERS = [KAFKA, RABBIT, ROCKET, JMS, STREAM];
