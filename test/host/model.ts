// A scripted model behind the Messages API, on loopback.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const textOf = (content) =>
  typeof content === 'string' ? content : content.map((block) => textOf(block.text ?? block.content ?? '')).join('\n');

function stream(response, id, reply) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: 1, output_tokens: 1 };
  const isText = typeof reply === 'string';
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', { message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage } });
  for (const [index, { tool, ...input }] of (isText ? [{}] : [reply].flat()).entries()) {
    const block = isText
      ? { type: 'text', text: '' }
      : { type: 'tool_use', id: `${id}_${index}`, name: tool, input: {} };
    const delta = isText
      ? { type: 'text_delta', text: reply }
      : { type: 'input_json_delta', partial_json: JSON.stringify(input) };
    send('content_block_start', { index, content_block: block });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  }
  send('message_delta', { delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage });
  send('message_stop', {});
  response.end();
}

/**
 * `main` and `subagent` are generators. Each yields a reply (a text, or tool calls such as
 * `{ tool: 'Read', file_path }`) and is resumed with what the host sends back.
 */
export async function startModel({ main, subagent }) {
  const [conversations, errors, heard] = [new Map(), [], []];
  let count = 0;
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const { messages, tools = [] } = await json(request);
    if (tools.length === 0) return stream(response, `m${count++}`, 'ok');
    const agent = request.headers['x-claude-code-agent-id'];
    const news = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const text = news.map(({ content }) => textOf(content)).join('\n');
    heard.push(text);
    errors.push(
      ...news
        .flatMap(({ content }) => content)
        .filter((block) => block.is_error)
        .map(({ content }) => textOf(content)),
    );
    if (!conversations.has(agent)) conversations.set(agent, (agent ? subagent : main)(text));
    try {
      stream(response, `m${count++}`, conversations.get(agent).next(text).value ?? 'Finished.');
    } catch (error) {
      errors.push(`The script failed: ${error.stack}\n${text}`);
      stream(response, `m${count++}`, 'Giving up.');
    }
  });
  // The host uses this server as its proxy too, so nothing leaves the machine.
  server.on('connect', (_, socket) => socket.destroy());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, errors, heard, conversations, close };
}
