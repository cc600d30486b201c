import { expect, test } from 'vitest';
import { checkOf, findingsOf } from '../../../support/check.ts';
import { api, MODULE } from './fixture.ts';

const findings = (code, more = {}) => findingsOf({ ...MODULE, 'a/a.go': `package a\n${code}\n`, ...more });

test('a deleted function dangles in code and in tests, unless it has moved within its package', async () => {
  const users = { 'a/b.go': 'package a\nfunc g() { Load() }\n', 'a/a_test.go': 'package a\nfunc TestA() { Load() }\n' };
  expect((await findings('func «Load→Read»() {}', users)).sort()).toEqual([
    'high dangling-caller a_test.go:2',
    'high dangling-caller b.go:2',
  ]);
  expect(await findings('«func Load() {}→»', { ...users, 'a/c.go': [null, 'package a\nfunc Load() {}\n'] })).toEqual(
    [],
  );
});

test('only the calls that no longer fit a signature dangle', async () => {
  const code = 'func f(a int«→, b int») int { return 0 }\nfunc g() {\n\tf(1)\n\tf(1«→, 2»)\n}';
  expect(await findings(code)).toEqual(['high dangling-caller a.go:4']);
  expect(await findings('func f(a int«→, b ...int») {}\nfunc g() { f(1) }')).toEqual([]);
});

test('a type that no longer meets an interface dangles', async () => {
  const code = (more) =>
    `type Store interface {\n\tGet()\n«→\tPut()»\n}\ntype disk struct{}\nfunc (disk) Get() {}\n${more}`;
  expect(await findings(code(''))).toEqual(['high dangling-caller a.go:6']);
  expect(await findings(code('«→func (disk) Put() {}»'))).toEqual([]);
});

const gin = (lines, field = 'Name string `json:"name"`') => `import "github.com/gin-gonic/gin"
type order struct {\n${field}\n}
func create(c *gin.Context) {\nvar o order\nc.ShouldBindJSON(&o)\n}
func list(c *gin.Context) {}
func Routes() {\nr := gin.New()\n${lines}\nr.GET("/a", list)\nr.POST("/b", create)\n}`;

test.each([
  ['a lost guard', gin('«r.Use(JWTAuth())→»'), ['high guard-removed']],
  ['lost logging', gin('«r.Use(gin.Logger())→»'), []],
  ['a moved route', gin('r.PUT("«/c→/d»", list)'), ['high route-changed']],
  ['a renamed field', gin('', 'Name string `json:"«name→title»"`'), ['high route-changed']],
  ['a field that keeps its name on the wire', gin('', '«Name→Title» string `json:"name"`'), []],
  ['a lost transaction', 'func f() { «db.Transaction→run»(func(tx *DB) {}) }', ['medium transaction-removed']],
])('%s', async (_, code, expected) => {
  expect((await findings(code)).map((finding) => finding.replace(/ \S+$/, ''))).toEqual(expected);
});

test('tests are selected through calls, helpers and requests', async () => {
  const { tests } = await checkOf({
    'server/go.mod': MODULE['go.mod'],
    'server/api/api.go': `${api('', { sum: 'Total()', other: '' })}func Total() int { return «1→2» }\n`,
    'server/api/api_test.go': `package api
func helper() { Total() }
func TestHelper(t *testing.T) { t.Run("a", func(t *testing.T) { helper() }) }
func TestRequest(t *testing.T) { httptest.NewRequest(http.MethodGet, "/sum?a=1", nil) }
func TestOther(t *testing.T) { httptest.NewRequest("GET", "/other", nil) }
`,
  });
  expect(tests.commands).toEqual(["(cd server && go test ./api/ -run '^(TestHelper|TestRequest)$')"]);
});

const grpc = (options) => `import ("context"; "google.golang.org/grpc"; pb "example.com/protos")
type shop struct{ pb.UnimplementedShopServer }
func (s *shop) Buy(ctx context.Context, r *pb.Order) (*pb.Order, error) { return r, nil }
func logged() {}
func authorized() {}
func gate() { panic(codes.Unauthenticated) }
func server() *grpc.Server {\noptions := []grpc.ServerOption{${options}}\nreturn grpc.NewServer(options...)\n}
func Run() { pb.RegisterShopServer(server(), &shop{}) }`;

test.each([
  ['grpc.ChainUnaryInterceptor(logged«, authorized→»)', ['high guard-removed a.go:4']],
  ['«grpc.UnaryInterceptor(gate)→»', ['medium guard-removed a.go:4']],
  ['grpc.ChainUnaryInterceptor(«logged, →»authorized)', []],
  ['«grpc.StreamInterceptor(authorized)→»', []],
])('a lost gRPC interceptor: %s', async (options, expected) => {
  expect(await findings(grpc(options))).toEqual(expected);
});
