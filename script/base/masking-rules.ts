import { CODE_FILE, CREDENTIAL_NAME as NAME, PROPERTIES_FILE, TOKEN_SHAPES } from '../../constants/credentials.ts';

// In each rule, the last group that took part is the secret. To keep the time linear, a repeat is bounded,
// or cannot fail, or stops at a character that the next try would have to start with.
const raw = String.raw;
const anyCase = (source: string): RegExp => new RegExp(source, 'dgim');
const exactCase = (source: string): RegExp => new RegExp(source, 'dgm');

const GAP = raw`[ \t]{0,80}`;
const BREAK = raw`\s{0,200}`;
const literal = (quote: string): string => raw`${quote}([^${quote}\\\n]*(?:\\.[^${quote}\\\n]*)*)${quote}`;
const STRING = `(?:"""([^"]*)"""|${literal('"')}|${literal("'")}|${literal('`')})`;
const JOINED_STRINGS = raw`"((?:[^"\n]*"${BREAK}\+${BREAK}")+[^"\n]*)"`;
const TYPE = raw`(?::${GAP}[a-z]{3,6}\??${GAP}(?==))?`;
const ASSIGNED = raw`${NAME}["'\]]{0,2}${GAP}${TYPE}(?:[!=]==?|:=|=>|[:=])`;
/** Up to the `?` of an assigned choice. After `token == null ?` come no credentials. */
const CHOSEN = raw`${ASSIGNED}(?<![!=]=)(?!=)[^;\n?"']{1,120}\?`;
const NAMED = raw`\b(?:name|key)${GAP}=${GAP}["'][^"'\n]{0,120}${NAME}["']`;
const ELEMENT_TEXT = raw`(?:${BREAK}<!\[CDATA\[([^\]]*)|([^<]*)(?=</))`;

const EVERYWHERE = [
  anyCase(`${ASSIGNED}${BREAK}${JOINED_STRINGS}`),
  anyCase(`${ASSIGNED}${BREAK}${STRING}`),
  // secret = decode("…"), password = isLocal ? "…" : "…", password = env.getOrDefault("DB", "…")
  anyCase(raw`${ASSIGNED}${BREAK}(?:new String|[\w.()]{0,80}\b(?:decode\w{0,10}|fromHex\w{0,10}))\(${STRING}`),
  anyCase(raw`${CHOSEN}${BREAK}${STRING}${BREAK}:`),
  anyCase(raw`${CHOSEN}[^;\n]{1,200}? : ${STRING}`),
  anyCase(raw`${ASSIGNED}[^;\n"']{1,120}(?:OrDefault|getProperty)\("[^"\n]{1,120}",${BREAK}${STRING}`),
  // A bare `key` mostly names a cache entry or a column, so its value has to look random.
  exactCase(
    raw`(?<![A-Za-z_])(?:key|KEY)["']?${GAP}[:=]${GAP}["']?(?=[\w+/=]{0,80}\d)([A-Za-z\d+/]{16,}={0,2})(?=["'\s]|$)`,
  ),
  // JSON inside a string literal.
  anyCase(raw`${NAME}\\"${GAP}:${GAP}\\"([^"\\\n]*)`),
  // setPassword("…"), token.equals("…"), "…".equals(token), put("password", "…")
  anyCase(raw`(?<!(?:get|find|check|parse|remove)\w{0,30})${NAME}\(${BREAK}${STRING}`),
  anyCase(raw`${NAME}(?:\(\))?\.equals\w{0,10}\(${STRING}`),
  anyCase(raw`"([^"\n]{1,200})"\.equals\w{0,10}\([\w.]{0,80}${NAME}(?:\(\))?\)`),
  anyCase(raw`(?:put|set|add|getProperty|OrDefault|header|of)\w{0,20}\("?[\w.-]{0,80}${NAME}"?,${BREAK}${STRING}`),
  anyCase(raw`(?:SecretKeySpec|hmacShaKeyFor|HMAC\d{3}|(?:encoder|encoder\(\))\.encode|\.auth)\(${BREAK}${STRING}`),
  anyCase(
    raw`(?:getConnection\([^,;\n]{1,300},|(?:Credentials?|PasswordAuthentication|BasicAuth|UsernamePassword\w{0,20}|signWith)\()[^,;\n]{1,80},${BREAK}${STRING}`,
  ),
  anyCase(raw`\b(?:load|init|getKey)\([^,;\n]{1,120},${BREAK}${STRING}\.toCharArray`),
  // The secret that follows a cloud access key's id.
  exactCase(raw`"(?:AKIA|LTAI|AKID)[A-Za-z\d]{12,60}",${BREAK}${STRING}`),
  anyCase(raw`(?:identified (?:with \w{1,40} )?by|with password)${BREAK}${STRING}`),
  // The default of a placeholder: ${jwt.secret:…}
  anyCase(raw`\$\{[\w.-]{0,120}${NAME}:[-=]?([^{}\n]*)\}`),
  // XML: <password>…</password>, <property name="password" value="…"/>, <entry key="password">…</entry>
  anyCase(raw`<[\w.:-]{0,120}${NAME}(?: [^<>]{0,200})?(?<!/)>${ELEMENT_TEXT}`),
  anyCase(raw`${NAMED}[^<>]{0,200}?\b(?:default)?value${GAP}=${GAP}${STRING}`),
  anyCase(raw`\bvalue="([^"\n]*)"${BREAK}${NAMED}`),
  anyCase(raw`${NAMED}${GAP}>(?:${BREAK}<value>)?${ELEMENT_TEXT}`),
  anyCase(raw`${NAME}</[\w-]{0,20}name>${BREAK}<[\w-]{0,20}value>${ELEMENT_TEXT}`),
  // A list of names and values, as in a container's environment.
  anyCase(raw`\bname"?:${GAP}["']?[\w.-]{0,120}${NAME}["']?,?${BREAK}"?value"?:${GAP}(?:${STRING}|([^\r\n]*))`),
  // URLs, command lines and headers.
  anyCase(raw`://[^\s/:@"']{0,120}:([^\s/"']{1,200})@`),
  anyCase(raw`jdbc:oracle:\w{1,10}:\w{1,80}/([^\s@]{1,200})@`),
  anyCase(raw`(?:[?&;"']|--|-D)[\w.-]{0,80}${NAME}=([^\s&;"'<()]+)`),
  anyCase(raw`--[\w-]{0,40}${NAME} (?:${STRING}|([^\s"'-][^\s"']*))`),
  exactCase(
    raw`\b(?:mysql\w{0,5}\b[^\n]{0,200}? -p|(?:sshpass|login\b[^\n]{0,200}?) -p |redis-cli\b[^\n]{0,200}? -a )(?:${STRING}|([^\s"']+))`,
  ),
  exactCase(raw`\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,80}:([^\s"']+)`),
  exactCase(raw`\b(?:Bearer|Basic) (?![A-Z]?[a-z]+\b)([\w.~+/=-]{8,})`),
  exactCase(raw`(?:hooks\.slack\.com/services/|/bot/v2/hook/|/webhook/send\?key=)([\w/-]+)`),
  anyCase(raw`(?://|\*)${GAP}[\w.-]{0,80}${NAME}${GAP}[:=：]${GAP}([^\s();"']{1,200})${GAP}$`),
  exactCase(raw`(?<![\w-])(${TOKEN_SHAPES.join('|')})`),
  // A key's body holds no brackets or semicolons, so a stray header cannot hide code.
  exactCase(raw`PRIVATE KEY(?: BLOCK)?-----(?![\\n"',\s]{0,40}[);])([\w\s+/=\\"',:#*]+(?:-\w[\w\s+/=\\"',:#*]*)*)`),
  // A line of a key that code puts together.
  exactCase(raw`"(?=[^"]{0,63}\d)(?=[^"]{0,63}[A-Z])(?=[^"]{0,63}[a-z])([A-Za-z0-9+/]{64})(?:\\n)?"`),
];

const UNQUOTED = [
  // A YAML block scalar, with every line that is indented deeper than its key.
  anyCase(
    raw`^( {0,80})(?:- )?[\w."'-]{0,120}${NAME}["']?:${GAP}[|>][-+\d]{0,2}${GAP}((?:(?:\r?\n){1,9}\1 [^\r\n]*)+)`,
  ),
  // A YAML value on the next line, or a list of values. A nested key is none.
  anyCase(raw`${NAME}["']?:${GAP}\r?\n[ \t]{1,80}([^\s:#-][^\s:]{0,2000})${GAP}$`),
  anyCase(raw`- (?<=${NAME}["']?:${GAP}\r?\n(?:${GAP}- [^\r\n:]{1,200}\r?\n){0,20}${GAP}- )([^\s:]{1,200})${GAP}$`),
  anyCase(raw`${NAME}["']?${GAP}:[ \t]{1,80}(?![\s"'#]|[|>][-+\d]{0,2}\s)((?:[^\s]|[ \t](?![ \t#]))+)`),
  anyCase(raw`${NAME}${GAP}=${GAP}(?![\s"'])(\$\{\{[^{}\n]*\}\}|\S+)`),
  anyCase(raw`^${GAP}(?:ENV )?[\w.-]{0,120}${NAME}[ \t]{1,80}(?![=:])(\S{1,200})${GAP}$`),
];

const PROPERTIES = [anyCase(raw`${NAME}${GAP}[:=]${GAP}(?![\s"'])((?:\\\r?\n|[^\r\n])+)`)];

/** In a sentence, `password: is never checked` gives no value, so only what is written as code counts. */
export const PROSE_RULES = [
  ...EVERYWHERE,
  anyCase(raw`${NAME}=(?![="'])([^\s\x60]+)`),
  anyCase(raw`${NAME}: ([^\s\x60"']{1,200})\x60`),
  // As a program logs it: the last thing on its line, and no plain word.
  anyCase(raw`${NAME}: (?![a-z]{1,200}[.,;]?${GAP}$)([^\s\x60"']{6,200})${GAP}$`),
];

export function maskingRules(path: string): RegExp[] {
  if (CODE_FILE.test(path)) return EVERYWHERE;
  return [...EVERYWHERE, ...UNQUOTED, ...(PROPERTIES_FILE.test(path) ? PROPERTIES : [])];
}
