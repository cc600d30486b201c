// In each rule, the last group that took part is the secret. To keep the time linear, a repeat is bounded,
// or cannot fail, or stops at a character that the next try would have to start with.
import {
  AUTH_MODES,
  CODE_FILE,
  CREDENTIAL_NAME,
  KEYED_SECTIONS,
  PROPERTIES_FILE,
  TOKEN_SHAPES,
} from '../../constants/credentials.ts';

/** A pattern takes far longer to compile than to run, so it is only tried where its cue is found. */
export interface Rule {
  cue: RegExp;
  /** A sticky one is tried at the end of each cue, and any other on the whole text. */
  pattern: RegExp;
}

const raw = String.raw;
const NAME = new RegExp(raw`${CREDENTIAL_NAME}(?![\w-]|\.(?!equals))`, 'gi');
/** These name a cache entry, a column or a mode as often as a credential, so the value or the section decides. */
const BARE_KEY = /(?<![A-Za-z_])(?:key|KEY)["']?[ \t]{0,80}[:=][ \t]{0,80}/g;
const BARE_AUTH = /(?<![A-Za-z_])(?:auth|AUTH)["']?[ \t]{0,80}[:=][ \t]{0,80}/g;

const after = (cue: RegExp, source: string): Rule => ({ cue, pattern: new RegExp(source, 'dimy') });
const afterName = (source: string): Rule => after(NAME, source);
const where = (cue: RegExp, source: string): Rule => ({ cue, pattern: new RegExp(source, `dm${cue.flags}`) });

const GAP = raw`[ \t]{0,80}`;
const BREAK = raw`\s{0,200}`;
const WORD = raw`[\w.-]{0,150}`;
const literal = (quote: string): string => raw`${quote}([^${quote}\\\n]*(?:\\.[^${quote}\\\n]*)*)${quote}`;
const STRING = `(?:"""([^"]*)"""|${literal('"')}|${literal("'")}|${literal('`')})`;
const JOINED_STRINGS = raw`"((?:[^"\n]*"${BREAK}\+${BREAK}")+[^"\n]*)"`;
const TYPE = raw`(?::${GAP}[a-z]{3,6}\??${GAP}(?==))?`;
const ASSIGNED = raw`["'\]]{0,2}${GAP}${TYPE}(?:[!=]==?|:=|=>|[:=])`;
/** Up to the `?` of an assigned choice. After `token == null ?` come no credentials. */
const CHOSEN = raw`${ASSIGNED}(?<![!=]=)(?!=)[^;\n?"']{1,120}\?`;
const NAMING = raw`\b(?:name|key)${GAP}=${GAP}["'][^"'\n]{0,150}`;
const ELEMENT_TEXT = raw`(?:${BREAK}<!\[CDATA\[([^\]]*)|([^<]*)(?=</))`;
/** Unlike a name: digits among the letters twice, a run of the keyboard, or a sign that no name has. */
const RANDOM = raw`(?=[^\s"']{0,80}(?:\d[a-z]{1,40}\d{1,40}[a-z]|123|[a-z\d][!@#^&*]))`;
/** Nor a path, a URL or the version of a package such as `next-auth`. */
const NO_MODE = raw`(?!(?:${AUTH_MODES.join('|')})(?![^\s"'])|[./@^~<>=]|\w{1,20}:(?://|[*^~])|\d{1,4}\.\d)`;
const SETTING_END = raw`["']?${GAP}(?:$| #)`;

const EVERYWHERE = [
  afterName(`${ASSIGNED}${BREAK}${JOINED_STRINGS}`),
  afterName(`${ASSIGNED}${BREAK}${STRING}`),
  // secret = decode("…"), password = isLocal ? "…" : "…", password = env.getOrDefault("DB", "…")
  afterName(raw`${ASSIGNED}${BREAK}(?:new String|[\w.()]{0,80}\b(?:decode\w{0,10}|fromHex\w{0,10}))\(${STRING}`),
  afterName(`${CHOSEN}${BREAK}${STRING}${BREAK}:`),
  afterName(raw`${CHOSEN}[^;\n]{1,200}? : ${STRING}`),
  afterName(raw`${ASSIGNED}[^;\n"']{1,120}(?:OrDefault|getProperty)\("[^"\n]{1,120}",${BREAK}${STRING}`),
  after(BARE_KEY, raw`["']?(?=[\w+/=]{0,80}\d)([a-z\d+/]{16,}={0,2})(?=["'\s]|$)`),
  after(BARE_KEY, raw`["']${RANDOM}([a-z\d!@#$%^&*+=]{6,80})["']`),
  after(BARE_AUTH, raw`["']${NO_MODE}(?=[^\s"']{0,80}[\d!@#^&*])([^\s"'(){}]{4,200})["']`),
  // JSON inside a string literal.
  afterName(raw`\\"${GAP}:${GAP}\\"([^"\\\n]*)`),
  // setPassword("…"), token.equals("…"), "…".equals(token), put("password", "…")
  afterName(raw`\((?<!(?:get|find|check|parse|remove)\w{0,40}\()${BREAK}${STRING}`),
  afterName(raw`(?:\(\))?\.equals\w{0,10}\(${STRING}`),
  afterName(raw`(?=(?:\(\))?\))(?<="([^"\n]{1,200})"\.equals\w{0,10}\(${WORD})`),
  afterName(raw`(?="?,)(?<=(?:put|set|add|getProperty|OrDefault|header|of)\w{0,20}\("?${WORD})"?,${BREAK}${STRING}`),
  after(/(?:SecretKeySpec|hmacShaKeyFor|HMAC\d{3}|encoder(?:\(\))?\.encode|\.auth)\(/gi, `${BREAK}${STRING}`),
  after(/getConnection\(/gi, raw`[^,;\n]{1,300},[^,;\n]{1,80},${BREAK}${STRING}`),
  after(
    /(?:Credentials?|PasswordAuthentication|BasicAuth|UsernamePassword\w{0,20}|signWith)\(/gi,
    raw`[^,;\n]{1,80},${BREAK}${STRING}`,
  ),
  where(/\.toCharArray/gi, raw`\b(?:load|init|getKey)\([^,;\n]{1,120},${BREAK}${STRING}\.toCharArray`),
  // The secret that follows a cloud access key's id.
  after(/"(?:AKIA|LTAI|AKID)/g, raw`[a-z\d]{12,60}",${BREAK}${STRING}`),
  after(/identified (?:with \w{1,40} )?by|with password/gi, `${BREAK}${STRING}`),
  // The default of a placeholder: ${jwt.secret:…}
  afterName(raw`:(?<=\$\{${WORD}:)[-=]?([^{}\n]*)\}`),
  // XML: <password>…</password>, <property name="password" value="…"/>, <entry key="password">…</entry>
  afterName(raw`(?<=<[\w.:-]{0,150})(?: [^<>]{0,200})?(?<!/)>${ELEMENT_TEXT}`),
  afterName(raw`(?<=${NAMING})["'][^<>]{0,200}?\b(?:default)?value${GAP}=${GAP}${STRING}`),
  afterName(raw`(?=["'])(?<=\bvalue="([^"\n]*)"${BREAK}${NAMING})`),
  afterName(raw`(?<=${NAMING})["']${GAP}>(?:${BREAK}<value>)?${ELEMENT_TEXT}`),
  afterName(raw`</[\w-]{0,20}name>${BREAK}<[\w-]{0,20}value>${ELEMENT_TEXT}`),
  // A list of names and values, as in a container's environment.
  afterName(raw`(?<=\bname"?:${GAP}["']?${WORD})["']?,?${BREAK}"?value"?:${GAP}(?:${STRING}|([^\r\n]*))`),
  // URLs, command lines and headers.
  after(/:\/\//g, raw`[^\s/:@"']{0,120}:([^\s/"']{1,200})@`),
  after(/jdbc:oracle:/gi, raw`\w{1,10}:\w{1,80}/([^\s@]{1,200})@`),
  afterName(raw`=(?<=(?:[?&;"']|--|-D)${WORD}=)([^\s&;"'<()]+)`),
  afterName(raw` (?<=--[\w-]{0,60} )(?:${STRING}|([^\s"'-][^\s"']*))`),
  where(
    / -[pa]/g,
    raw`\b(?:mysql\w{0,5}\b[^\n]{0,200}? -p|(?:sshpass|login\b[^\n]{0,200}?) -p |redis-cli\b[^\n]{0,200}? -a )(?:${STRING}|([^\s"']+))`,
  ),
  where(/curl/g, raw`\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,80}:([^\s"']+)`),
  after(/\b(?:Bearer|Basic) (?![A-Z]?[a-z]+\b)/g, raw`([\w.~+/=-]{8,})`),
  after(/hooks\.slack\.com\/services\/|\/bot\/v2\/hook\/|\/webhook\/send\?key=/g, raw`([\w/-]+)`),
  afterName(raw`(?<=(?://|\*)${GAP}${WORD})${GAP}[:=：]${GAP}([^\s();"']{1,200})${GAP}$`),
  where(/[\w+/-]{16}|eyJ/g, raw`(?<![\w-])(${TOKEN_SHAPES.join('|')})`),
  // A key's body holds no brackets or semicolons, so a stray header cannot hide code.
  after(/PRIVATE KEY(?: BLOCK)?-----/g, raw`(?![\\n"',\s]{0,40}[);])([\w\s+/=\\"',:#*]+(?:-\w[\w\s+/=\\"',:#*]*)*)`),
  // A line of a key that code puts together.
  where(/"[\w+/]{64}/g, raw`"(?=[^"]{0,63}\d)(?=[^"]{0,63}[A-Z])(?=[^"]{0,63}[a-z])([A-Za-z0-9+/]{64})(?:\\n)?"`),
];

const UNQUOTED = [
  // A YAML block scalar, with every line that is indented deeper than its key.
  afterName(
    raw`(?<=^( {0,80})(?:- )?[\w."'-]{0,150})["']?:${GAP}[|>][-+\d]{0,2}${GAP}((?:(?:\r?\n){1,9}\1 [^\r\n]*)+)`,
  ),
  // A YAML value on the next line, or a list of values. A nested key is none.
  afterName(raw`["']?:${GAP}\r?\n[ \t]{1,80}([^\s:#-][^\s:]{0,2000})${GAP}$`),
  afterName(raw`["']?:${GAP}\r?\n${GAP}- ((?:[^\r\n:]{1,200}\r?\n${GAP}- ){0,20}[^\s:]{1,200})${GAP}$`),
  afterName(raw`["']?${GAP}:[ \t]{1,80}(?![\s"'#]|[|>][-+\d]{0,2}\s)((?:[^\s]|[ \t](?![ \t#]))+)`),
  afterName(raw`${GAP}=${GAP}(?![\s"'])(\$\{\{[^{}\n]*\}\}|\S+)`),
  afterName(raw`(?<=^${GAP}(?:ENV )?${WORD})[ \t]{1,80}(?![=:])(\S{1,200})${GAP}$`),
  after(BARE_AUTH, raw`["']?${NO_MODE}([^\s"'#[{|>][^\s"']{2,200})${SETTING_END}`),
  after(BARE_KEY, raw`["']?(?=[^\s"']{0,80}[\d!@#^&*])([a-z\d][a-z\d!@#$%^&*+=]{5,80})${SETTING_END}`),
  // Any value of a `key` in a section such as `jwt`, nested or dotted.
  after(
    BARE_KEY,
    raw`(?<=(?:${KEYED_SECTIONS.join('|')})(?:[.-]|:${GAP}\r?\n(?:\1[^\r\n]{1,200}\r?\n){0,12}([ \t]{1,80}))key${GAP}[:=]${GAP})["']?(?!classpath:|file:|[./|>])([^\s"']{1,200})${SETTING_END}`,
  ),
];

const PROPERTIES = [afterName(raw`${GAP}[:=]${GAP}(?![\s"'])((?:\\\r?\n|[^\r\n])+)`)];

/** In a sentence, `password: is never checked` gives no value, so only what is written as code counts. */
export const PROSE_RULES = [
  ...EVERYWHERE,
  afterName(raw`=(?![="'])([^\s\x60]+)`),
  afterName(raw`: ([^\s\x60"']{1,200})\x60`),
  // As a program logs it: the last thing on its line, and no plain word.
  afterName(raw`: (?![a-z]{1,200}[.,;]?${GAP}$)([^\s\x60"']{6,200})${GAP}$`),
  ...[BARE_KEY, BARE_AUTH].map((cue) => after(cue, raw`${RANDOM}([a-z\d!@#$%^&*+=]{6,80})(?![^\s\x60,])`)),
];

export function maskingRules(path: string): Rule[] {
  if (CODE_FILE.test(path)) return EVERYWHERE;
  return [...EVERYWHERE, ...UNQUOTED, ...(PROPERTIES_FILE.test(path) ? PROPERTIES : [])];
}
