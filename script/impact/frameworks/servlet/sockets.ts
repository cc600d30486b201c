// WebSocket endpoints, and Spring's handlers for STOMP and RSocket messages.
import type { EntryFact } from '../../analyser.ts';
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { type Callback, classesCalledBack } from '../services/library-types.ts';
import { isMarked } from '../spring-beans/code.ts';

const kind = 'message';
const SOCKET_HANDLER: Callback = {
  from: /socket/,
  names: ['WebSocketHandler', 'AbstractWebSocketHandler', 'TextWebSocketHandler', 'BinaryWebSocketHandler'],
  methods: [
    'handleMessage',
    'handleTextMessage',
    'handleBinaryMessage',
    'afterConnectionEstablished',
    'afterConnectionClosed',
  ],
};

export function socketFacts(method: JavaMethod): EntryFact[] {
  const { cls } = method;
  if (isMarked(method, 'OnOpen', 'OnMessage', 'OnClose', 'OnError')) {
    return annotationsCalled(cls, 'ServerEndpoint').map((endpoint) => ({ kind, labels: endpoint.strings('value') }));
  }
  if (!isMarked(method, 'MessageMapping', 'SubscribeMapping')) {
    return classesCalledBack(method, SOCKET_HANDLER).map(({ name }) => ({ kind, labels: [name] }));
  }
  const prefix = annotationsCalled(cls, 'MessageMapping')[0]?.strings('value')[0] ?? '';
  const mappings = annotationsCalled(method, 'MessageMapping', 'SubscribeMapping');
  return [{ kind, labels: mappings.flatMap((each) => each.strings('value')).map((path) => prefix + path) }];
}
