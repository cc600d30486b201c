import { isDefined } from '../../../base/collections.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { type Request, UNKNOWN_PART } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import { OPEN_PART } from '../services/texts.ts';

export interface ServiceRequest extends Request {
  /** The name under which the client looks the service up, if it is not the URL's host. */
  service?: string;
  /** The keys of settings that no file fills in, which often name the service. */
  hint?: string;
}

export interface Caller {
  holder: JavaDeclaration;
  line: number;
  /** The method of a client's interface that it calls. */
  via?: JavaMethod;
}

/** A method of a client's interface, or a call of an HTTP client. */
export interface ClientCall {
  file: SourceFile;
  /** The interface's method, which its callers have to spell. */
  name?: string;
  /** What it may send, as under several profiles. */
  requests: ServiceRequest[];
  callers(): Caller[];
}

export function hintIn(text: string): string | undefined {
  return text.match(/^[^/]*?(?:\/\/)?\$\{([^}]*)/)?.[1];
}

/** Marks as unknown what neither the source nor the settings fill in. */
export function asUrl(text: string): string {
  return text.replaceAll(OPEN_PART, UNKNOWN_PART).replace(/[$#]\{[^}]*\}|^\{[^}]*\}/g, UNKNOWN_PART);
}

const LOCAL_HOST = /^(localhost|[\d.]+|.*\0.*|\{.*|)$/;

/** The host is left out where it names no service. */
export function originOf({ url }: Request): { host?: string; port?: string } {
  const [, host = '', port] = url.toLowerCase().match(/^(?:\w*:)?\/\/([^/:?]*)(?::(\d+))?/) ?? [];
  return { host: LOCAL_HOST.test(host) ? undefined : host, port };
}

export function namesWantedBy(request: ServiceRequest): string[] {
  const { host } = originOf(request);
  return [host, host?.replace(/\..*/, ''), request.service?.toLowerCase()].filter(isDefined);
}
