// What a language or a framework tells the rules of `check`. Most hooks describe one side; the rules compare the two.
import type { Confidence } from '../base/results.ts';
import type { Declaration, Seed } from './analyser.ts';
import type { Sides } from './sides.ts';
import type { SourceFile } from './source-file.ts';

/** In every fact, `certain` (the default) gives a high finding, `likely` a medium one and `possible` a low one. */
interface Rated {
  confidence?: Confidence;
}

/** Code in head that still counts on something as it was in base. */
export interface DanglingUse extends Rated {
  /** What is used, on either side. */
  declaration: Declaration;
  /** `hidden`: no longer accessible. `setting`: a removed setting is still read. `unset`: nothing fills a field any more. */
  cause: 'deleted' | 'signature' | 'hidden' | 'unimplemented' | 'setting' | 'bean' | 'unset';
  file: SourceFile;
  line: number;
}

/** A value as a client sees it. */
export interface Shape {
  /** `string`, `integer`, `number`, `boolean`, `list`, `object`, `view`, `nothing`, or `constant` for an enum's field; absent if unknown. */
  type?: string;
  /** Equal for shapes of the same declared type. It ends the comparison of types that hold themselves. */
  id?: string;
  /** The fields of an object, or of a list's elements; absent if unknown. */
  fields?(): WireField[];
}

export interface WireField {
  /** As it is sent. */
  name: string;
  shape: Shape;
  /** A request without it is refused. */
  required?: boolean;
  /** Where it is declared, if not in the handler. */
  declaration?: Declaration;
}

export interface RouteContract {
  /** Query and form parameters, headers and cookies. Absent if unknown. */
  parameters?: WireField[];
  /** It also reads the raw request, so it may take more parameters than it declares. */
  hasUnseenParameters?: boolean;
  body?: Shape;
  /** Whether a request without a body is refused; absent if unknown. */
  needsBody?: boolean;
  response?: Shape;
}

/** An access check or a transaction that holds for a declaration. */
export interface Safeguard extends Rated {
  kind: 'guard' | 'transaction';
  /** Such as `@PreAuthorize`. */
  name: string;
  /** What it demands, without layout, such as `hasRole('ADMIN')`. */
  terms: string;
  /** What carries it: the declaration itself, or its class, interface or router. */
  holder: Declaration;
  /** It exempts from checks instead, as `@PermitAll` does. */
  opens?: boolean;
  /** A project's own check in code. What it demands is unknown, so any other such check can stand for it. */
  isHandWritten?: boolean;
  /** It has no effect on a call from its own class. */
  needsProxy?: boolean;
  /** The exceptions that a transaction is told to roll back for. */
  rollsBackFor?: string[];
  /** The exceptions that can leave a transaction and let it commit. */
  commitsDespite?: Failure[];
}

export interface Failure extends Rated {
  /** The exception's name, and then those of its supertypes. */
  names: string[];
}

/** A rule of the security configuration. It holds for the whole application, wherever it is declared. */
export interface AccessRule {
  /** Such as `/admin/**` or `POST /orders`. */
  pattern: string;
  /** What it demands; absent if it lets everyone in. */
  terms?: string;
  line: number;
  /** The handlers that it covers, on its own side. */
  handlers(): Declaration[];
}

export interface Hazard extends Rated {
  rule: 'sql-injection' | 'unbounded-write';
  /** The same on both sides for the same hazard: the spliced text, such as `${name}`, or the table that is written. */
  subject: string;
  line: number;
}

export interface GateFacts {
  /** Given every seed of the change, of any language. Tests count as users. */
  danglingUses?(seeds: Seed[], sides: Sides): DanglingUse[];
  /** What an HTTP handler takes and gives. Its routes need no hook: they are its labels. A field must link to the handlers that carry it. */
  contractOf?(handler: Declaration): RouteContract | undefined;

  /** All that is in force for a declaration, inherited ones too. */
  safeguardsOf?(declaration: Declaration): Safeguard[];
  accessRulesIn?(declaration: Declaration): AccessRule[];
  /** All in one version of a declaration. Only those that the change brings in are reported. */
  hazardsIn?(declaration: Declaration): Hazard[];
  /** The test code that uses a declaration, or requests its route. It is then asked about that test code in turn. */
  testUsers?(declaration: Declaration): Declaration[];
  /** True if the tests in the file replace the declaration with a mock. */
  isMockedIn?(testFile: SourceFile, declaration: Declaration): boolean;
  /** A test's name as its runner knows it; nothing for a helper. */
  testName?(declaration: Declaration): string | undefined;
  /** Shell lines that run, from the repository's root, those of the tests that are this analyser's own. */
  testCommands?(tests: Declaration[]): string[];
}
