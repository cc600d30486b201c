// The names by which the rules of `check` recognise Java's libraries and a project's own conventions.

const anyOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

/** What data-access base types offer, and projects redeclare without `@Override`. */
export const COMMONLY_INHERITED = anyOf(`
  (save|insert|update|delete|remove|select|find|get|list|count|exists|page)(All|One|List|Page|Count|Batch|OrUpdate)?(ByIds?|ByPrimaryKey|ByExample)?(Selective)?
  toString hashCode equals clone finalize getMessage getCause name ordinal`);
/** Lombok annotations that add members which the analysis does not model. */
export const UNMODELLED_GENERATOR = /@(Delegate|StandardException|ExtensionMethod|FieldNameConstants|UtilityClass)\b/;
export const LOGGER_ANNOTATION = anyOf('X?Slf4j Log Log4j2? CommonsLog JBossLog Flogger CustomLog');
/** A class that leaves the source may come back from a dependency, a generator or another language. */
export const OTHER_CLASS_SOURCES =
  /(^|\/)(pom\.xml|build\.gradle(\.kts)?|[^/]+\.versions\.toml)$|\.(proto|thrift|avsc|xsd|wsdl|g4)$/;

export const GUARDS = {
  /** Spring Security, JSR-250, Shiro, Sa-Token and Quarkus. */
  library: anyOf(`(Pre|Post)(Authorize|Filter) Secured RolesAllowed DenyAll Authenticated PermissionsAllowed
    Requires(Permissions|Roles|Authentication|User|Guest) SaCheck\\w+`),
  ownName:
    /Auth(?!or$|or[A-Z])|Permission|Perms?$|Role|Login|Secured|Guard|Acl|Privilege|Admin|DataScope|Access(Control|Check)|(Check|Verify|Require)\w*Token/,
  interceptor: /^Sa[A-Z]|Jwt|Token|Security/,
  notAGuard: /Log$|Log[A-Z]|Limit|Audit|Cache|^Api[A-Z]|^Role$|^Enable|^Conditional|Mapping$|Controller$/,
  exempting:
    /^(PermitAll|SaIgnore|Anon(ymous\w*)?|Public(Api|Access|Endpoint)?|Unsecured|AllowAnonymous|(No|Not|Skip|Ignore|Without|Pass|Un)(Need|Check)?(Auth|Login|Token|Permission|Security)\w*|(Auth|Login|Token|Permission|Security)(Ignore|Skip|Free|Pass))$/,
  /** In the aspect or interceptor that reads an annotation. */
  denial:
    /AccessDenied|Unauthori[sz]ed|UNAUTHORIZED|Forbidden|FORBIDDEN|NotLogin|(No|Not)Permission|PermissionDenied|Auth\w*Exception|\(\s*40[13]\b/,
  /** Such as `security.ignored.urls`. */
  openPathsSetting: /^(?=.*(secur|auth|shiro|token|jwt|login))(?=.*(ignor|white|anon|permit|exclude|public))/i,
  checkingCall:
    /\b(check|require|verify|assert|ensure|validate|has|is)\w*(Permissions?|Permitted|Roles?(And|Or)?|PermissionAnd|PermissionOr|Admin|Login|Auth|Authorized|Authority|Privileges?|Access|Owner(ship)?|DataScope)\s*\(/,
  /** On what Shiro's and Sa-Token's checks are called. */
  librarySubject: /^Stp\w+$|[sS]ubject(\(\))?$/,
};

export const BEANS = {
  optional: /(required\s*=\s*false|@Nullable)/,
  /** Libraries' types that no auto-configuration of Spring Boot makes. */
  neverSupplied: anyOf('RestTemplate RestClient WebClient \\w*PasswordEncoder ModelMapper Clock'),
  /** These never make a class a bean. */
  inert:
    anyOf(`Deprecated SuppressWarnings FunctionalInterface X?Slf4j Log Log4j2? Data Getter Setter \\w+ArgsConstructor
    Transactional Validated CacheConfig Async Primary Order Lazy Scope RefreshScope Aspect Profile Conditional\\w*`),
  /** An interface below one of these is implemented by a library. */
  proxied: /(Repository|Mapper)$/,
  otherSources: /\.(kt|groovy|scala)$|META-INF\/|(spring|[cC]ontext|[bB]eans?|dubbo)[^/]*\.xml$/,
  registration: /register\w*(Bean|Singleton)|FactoryBean|includeFilters|@\w*Reference\b|@Import|@Enable\w*Properties/,
};

export const TRANSACTIONS = {
  annotations: ['Transactional', 'DSTransactional', 'GlobalTransactional'],
  /** Libraries' exceptions, whose supertypes are not in the source. */
  checked: anyOf(
    `Exception Throwable (IO|SQL|FileNotFound|Parse|Interrupted|Execution|Timeout|JsonProcessing|Messaging|Servlet)Exception`,
  ),
  unchecked: anyOf(`\\w*Error \\w*RuntimeException Unchecked\\w+
    (Illegal(Argument|State)|NullPointer|NumberFormat|UnsupportedOperation|NoSuchElement|DataAccess|DuplicateKey)Exception`),
  suspending: /NOT_SUPPORTED|NEVER|SUPPORTS/,
  inCode: /\b\w*([tT]ransaction|tx)(Template|Operations|Manager)\s*\.\s*(execute\w*|getTransaction)\s*\(/,
  writingCall: /\.\s*(insert|update|delete|save)([A-Z]\w*)?\s*\(/,
  readingCall:
    /^(get|is|has|find|select|query|count|list|exists|load|read|search|to|of|stream|map|filter|collect|orElse|equals|size|contains|format|info|debug|warn|error)([A-Z]|$)/,
};

export const WIRE_TYPES = {
  string: anyOf('String CharSequence char Character UUID'),
  integer: anyOf('int long short byte Integer Long Short Byte BigInteger AtomicInteger AtomicLong'),
  number: anyOf('double float Double Float BigDecimal'),
  boolean: anyOf('boolean Boolean'),
  list: anyOf('\\w*List \\w*Set Collection Iterable Flux Stream'),
};
/** These are sent as the value that they hold. */
export const WIRE_WRAPPER = anyOf(`(Response|Http|Request)Entity Optional Mono Callable DeferredResult WebAsyncTask
  (Completable|Listenable)?Future CompletionStage`);

export const TESTS = {
  annotations: ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'TestTemplate'],
  mocks: ['Mock', 'MockBean', 'MockitoBean', 'Mocked', 'Injectable'],
  /** A longer command runs whole classes, or else whole modules. Windows takes no more. */
  commandLength: 8000,
  httpClient: /[mM]ockMvc|[wW]ebTestClient|[rR]est(Template|Client|TestClient)|[rR]est[aA]ssured/,
};
