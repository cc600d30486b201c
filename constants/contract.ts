export const CONTRACT_LIMITS = {
  toolSeconds: 240,
  /** Of the errors of one plan, those that the text form and the planner's prompt show with their code. */
  shownErrors: 10,
  /** What the planner's prompt holds. */
  targetFiles: 6,
  fileLines: 400,
  linesAround: 25,
  lineCharacters: 2000,
  diffLines: 300,
  settingsLines: 80,
  callers: 40,
  /** Of each part of a printed step. */
  messageCharacters: 400,
};

export const INTENTS = ['add_feature', 'fix_bug', 'refactor', 'update_docs'] as const;

/** The node types of each construct that a plan can forbid, in all grammars. */
export const CONSTRUCTS = {
  loop: /^(for|for_in|enhanced_for|while|do)_statement$|^for_in_clause$/,
  if: /^if_statement$/,
  ternary: /^(ternary|conditional)_expression$/,
  switch: /^(\w*switch|match)_statement$|^switch_expression$/,
  try: /^try(_with_resources)?_statement$/,
  throw: /^(throw|raise)_statement$/,
  await: /^await(_expression)?$/,
  lambda: /^(arrow_function|function_expression|lambda|lambda_expression|func_literal)$/,
  cast: /^(as_expression|type_assertion|type_assertion_expression|cast_expression)$/,
  non_null: /^non_null_expression$/,
  var: /^variable_declaration$/,
  global: /^(global|nonlocal)_statement$/,
  synchronized: /^synchronized_statement$/,
  go: /^go_statement$/,
  defer: /^defer_statement$/,
};

export const LANGUAGE_SETTINGS = ['tsconfig.json', 'jsconfig.json', 'pyproject.toml', 'pom.xml', 'go.mod'];

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Global names that exist only for the type checker. */
export const SCRIPT_GLOBAL_TYPES = words(`
  ArrayBufferLike ArrayLike AsyncGenerator AsyncIterable AsyncIterator Awaited BodyInit Capitalize ConstructorParameters
  Exclude Extract Generator HeadersInit InstanceType Iterable IterableIterator JSX Lowercase NoInfer NodeJS NonNullable
  Omit Parameters Partial Pick PromiseLike PromiseSettledResult PropertyDescriptor PropertyKey React Readonly
  ReadonlyArray ReadonlyMap ReadonlySet Record RegExpExecArray RegExpMatchArray RequestInfo RequestInit Required
  ResponseInit ReturnType TemplateStringsArray ThisType Uncapitalize Uppercase`);

export const PYTHON_BUILTINS = words(`
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict
  dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int
  isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property quit range
  repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip ArithmeticError
  AssertionError AttributeError BaseException BlockingIOError BrokenPipeError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis Exception ExceptionGroup
  FileExistsError FileNotFoundError FutureWarning GeneratorExit IOError ImportError IndexError InterruptedError
  IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError
  NotImplemented NotImplementedError OSError OverflowError PermissionError RecursionError RuntimeError RuntimeWarning
  StopAsyncIteration StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeDecodeError UnicodeEncodeError
  UnicodeError UserWarning ValueError Warning ZeroDivisionError`);

export const PYTHON_MODULES = words(`
  __future__ abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
  binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys
  compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses
  dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler
  fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp
  gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword
  lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
  pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
  select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
  tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace
  traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave
  weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`);

export const JAVA_LANG = words(`
  Appendable ArithmeticException ArrayIndexOutOfBoundsException AssertionError AutoCloseable Boolean Byte CharSequence
  Character Class ClassCastException ClassLoader ClassNotFoundException CloneNotSupportedException Cloneable Comparable
  Deprecated Double Enum Error Exception Float FunctionalInterface IllegalAccessException IllegalArgumentException
  IllegalStateException IndexOutOfBoundsException Integer InterruptedException Iterable Long Math NoSuchFieldException
  NoSuchMethodException NullPointerException Number NumberFormatException Object OutOfMemoryError Override Process
  ProcessBuilder Record ReflectiveOperationException Runnable Runtime RuntimeException SafeVarargs SecurityException Short
  StackTraceElement StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread ThreadLocal Throwable
  UnsupportedOperationException Void`);

/** The parameter types that also take every argument of the key's type. */
export const JAVA_WIDER: Record<string, string[]> = {
  int: ['long', 'double', 'Integer'],
  long: ['Long'],
  float: ['double'],
  boolean: ['Boolean'],
  String: ['CharSequence'],
  ArrayList: ['List', 'Collection', 'Iterable'],
  List: ['Collection', 'Iterable'],
  Set: ['Collection', 'Iterable'],
  Collection: ['Iterable'],
  HashMap: ['Map'],
};

export const GO_BUILTINS = words(`
  any append bool byte cap clear close comparable complex complex128 complex64 copy delete error float32 float64 imag int
  int16 int32 int64 int8 len make max min new panic print println real recover rune string uint uint16 uint32 uint64 uint8
  uintptr`);
