/** What stands in for a credential. */
export const MASK = '***';

/** How the name of a credential ends, in any case. `tokenHeader` and `password-length` name none. */
export const CREDENTIAL_NAME = `(?:${[
  'pass(?:word|wd|phrase)s?',
  'pwd',
  '(?<![a-z])(?:pw|psw|ak|sk)',
  'auth[-_.]?code',
  '(?:(?<![a-z])|db|user|store|key|require)pass',
  'secret(?:[-_.]?id|s)?',
  'identity[-_.]value',
  'token',
  'bearerauth',
  'credentials?',
  'salt',
  '(?:master|_)auth',
  '(?:api|app|access|account|secret|private|sign|signing|encrypt|encryption|aes|des|hmac|jwt|mch|master|license|auth|cipher|partner|pay|md5|rsa|sm[24]|v3)[-_.]?keys?(?:[-_.]?id)?',
].join('|')})(?:[-_.]?(?:\\d{1,2}|value|default|base64|hash|str|string|pem|prod|dev|test|uat))?`;

/** Values of a bare `auth` that say how to sign in, or whether to. */
export const AUTH_MODES = [
  'yes|no|on|off|enabled?|disabled?|required|optional|default|anonymous|public|internal',
  'basic|bearer|digest|plain|login|simple|password|token|session|cookie|api-?key|jwt|oidc|ldap|ntlm|kerberos|sasl|m?tls',
  '(?:oauth|saml|auth|v)\\d?|2fa|md5|x509|scram[\\w-]{0,12}',
];

/** How the name of a section ends whose bare `key` is a credential. */
export const KEYED_SECTIONS = [
  'jwt|token|secret|security|auth|api|licen[sc]e|pay|remember-?me',
  'aes|\\bdes|rsa|sm[24]|hmac|cipher|crypt(?:o|or|ion)?|\\bsign(?:ing|ature)?',
];

/** Tokens that their issuer's prefix gives away, wherever they stand. */
export const TOKEN_SHAPES = [
  '(?:AKIA|ASIA)[A-Z0-9]{16}',
  '(?:LTAI|AKID)[A-Za-z0-9]{12,}',
  'gh[pousr]_[A-Za-z0-9]{30,}',
  '(?:github_pat_|glpat-|npm_|hf_|pypi-)[\\w-]{20,}',
  'xox[abeprs]-[\\w-]{10,}',
  '(?:sk-|[sr]k_(?:live|test)_|whsec_)[\\w-]{20,}',
  'AIza[\\w-]{35}',
  'SG\\.[\\w-]{20,}\\.[\\w-]{20,}',
  // A JSON web token, and a DER key in base64.
  'eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*',
  'MII[A-Za-z0-9+/]{57,}=*',
];

export const SECRET_FILE =
  /(^|\/)(\.env([.-][^/]*)?|[^/]+\.env|\.envrc|id_(rsa|dsa|ecdsa|ed25519)[^/.]*|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.aws\/credentials|[^/]+\.(pem|key|p8|p12|pfx|pkcs12|jks|jceks|keystore|ppk|kdbx|keytab|gpg|asc))$/i;

/** Here a bare word is an expression, so only string literals can be credentials. */
export const CODE_FILE =
  /\.(java|kts?|groovy|gradle|scala|[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|cs|c|cc|cpp|h|swift|dart|sql|xml|html?|jsp|ftl|vm|json|proto|graphql)$/i;

/** Here an unquoted value runs to the end of its line, spaces included. */
export const PROPERTIES_FILE = /\.(properties|ini|cfg|cnf|conf|config)(\.[\w-]+)?$/i;
