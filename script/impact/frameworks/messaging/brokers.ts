// How each broker's client libraries receive and send.
import type { Callback, LibraryTypes } from '../services/library-types.ts';

export interface Broker {
  /** Annotations on a method or a class, with the attributes that name what they listen to. */
  listeners: Record<string, string[]>;
  /** Marks the methods that serve a listener annotation on their class. */
  handler?: string;
  callback?: Callback;
  senders: LibraryTypes;
  /** Its sending methods. */
  sends: RegExp;
}

export const KAFKA: Broker = {
  listeners: { KafkaListener: ['topics', 'topicPattern', 'topicPartitions'] },
  handler: 'KafkaHandler',
  callback: {
    from: /kafka/,
    names: ['', 'Batch'].flatMap((batch) =>
      ['', 'Acknowledging', 'ConsumerAware'].map((sort) => `${batch}${sort}MessageListener`),
    ),
    methods: ['onMessage'],
  },
  senders: {
    from: /kafka/,
    names: ['KafkaTemplate', 'KafkaOperations', 'ReplyingKafkaTemplate', 'KafkaProducer', 'Producer'],
  },
  sends: /^send(Default|AndReceive)?$/,
};

export const RABBIT: Broker = {
  listeners: { RabbitListener: ['queues', 'queuesToDeclare', 'bindings'] },
  handler: 'RabbitHandler',
  callback: { from: /amqp/, names: ['MessageListener', 'ChannelAwareMessageListener'], methods: ['onMessage'] },
  senders: {
    from: /amqp|rabbitmq/,
    names: [
      'RabbitTemplate',
      'AmqpTemplate',
      'RabbitOperations',
      'RabbitMessagingTemplate',
      'AsyncRabbitTemplate',
      'Channel',
    ],
  },
  sends: /^(send(AndReceive)?|convertAndSend|convertSendAndReceive(AsType)?|basicPublish)$/,
};

export const ROCKET: Broker = {
  listeners: { RocketMQMessageListener: ['topic'] },
  callback: {
    from: /rocketmq|openservices/,
    names: [
      'RocketMQListener',
      'RocketMQReplyListener',
      'MessageListenerConcurrently',
      'MessageListenerOrderly',
      'MessageListener',
    ],
    methods: ['onMessage', 'consumeMessage', 'consume'],
  },
  senders: {
    from: /rocketmq|openservices/,
    names: [
      'RocketMQTemplate',
      'RocketMQClientTemplate',
      'DefaultMQProducer',
      'TransactionMQProducer',
      'MQProducer',
      'Producer',
    ],
  },
  sends: /^(convertAndSend|a?syncSend\w*|send(One[wW]ay\w*|AndReceive|MessageInTransaction|Async)?)$/,
};

export const JMS: Broker = {
  listeners: { JmsListener: ['destination'], MessageDriven: ['mappedName', 'activationConfig'] },
  callback: { from: /jms/, names: ['MessageListener', 'SessionAwareMessageListener'], methods: ['onMessage'] },
  senders: { from: /jms/, names: ['JmsTemplate', 'JmsOperations', 'JmsMessagingTemplate'] },
  sends: /^(send(AndReceive)?|convertAndSend|convertSendAndReceive)$/,
};

export const BROKERS = [KAFKA, RABBIT, ROCKET, JMS];
