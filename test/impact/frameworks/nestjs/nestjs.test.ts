import { expect, test } from 'vitest';
import { findingsOf } from '../../../support/check.ts';
import { labelsReachedBy, reachedBy } from '../../../support/reach.ts';

const nest = (
  source,
) => `import { Body, Controller, Get, Inject, Module, Post, UseGuards, UsePipes, Version } from '@nestjs/common';
import { InjectQueue, Process, Processor } from '@nestjs/bull'; import { OnEvent } from '@nestjs/event-emitter';
import { Cron } from '@nestjs/schedule'; import { AuthGuard, PassportStrategy } from '@nestjs/passport';
${source}`;
const controller = (onA, onClass = '') =>
  `${onClass} @Controller('orders') export class Orders {\n${onA} @Get(':id') a() {}\n@Post() b() {}\n}`;
const handlers = async (source) =>
  (await reachedBy({ 'a.ts': nest(source) })).map((each) => each.replace(' (likely)', ''));

test('a label has the prefix and version of its own application', async () => {
  const main = (prefix, imported) => `import '${imported}'; const app = NestFactory.create();
    app.setGlobalPrefix('${prefix}', { exclude: ['health'] }); app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' });`;
  const files = {
    'admin/main.ts': main('admin', './none'),
    'shop/main.ts': main('api', './a'),
    'shop/a.ts': nest(`const BASE = 'orders';
      @Controller({ path: BASE }) class A { @Get(['a', 'b']) a() { «1→2» } @Version('2') @Post() b() { «1→2» } }
      @Controller() class B { @Get('health') a() { «1→2» } }`),
  };
  expect(await labelsReachedBy(files)).toEqual([
    'GET /api/v1/orders/a',
    'GET /api/v1/orders/b',
    'GET /v1/health',
    'POST /api/v2/orders',
  ]);
});

test('RouterModule puts its paths before those of a module', async () => {
  const source = nest(`@Controller('orders') class A { @Get() a() { «1→2» } }
    @Controller('users') class B { @Get() a() { «1→2» } }
    @Module({ controllers: [A] }) export class Shop {}
    @Module({ imports: [RouterModule.register([{ path: 'admin', children: [{ path: 'shop', module: Shop }] }])] }) class App {}`);
  expect(await labelsReachedBy({ 'a.ts': source })).toEqual(['GET /admin/shop/orders', 'GET /users']);
});

test('a module that joins the application affects no other route', async () => {
  const source = `@Module({ imports: [«→Shop»] }) class App {}
    const app = NestFactory.create(App);\napp.setGlobalPrefix('api');\n${controller('')}`;
  expect(await handlers(source)).toEqual([]);
});

test("an inherited route has its heirs' paths, and another library's decorator makes none", async () => {
  const source = nest(`import { Put } from 'client';
    class Base { @Get() a() { «1→2» } @Put() b() { «1→2» } }
    @Controller('x') class X extends Base {}
    @Controller('y') class Y extends Base { a() {} }`);
  expect(await labelsReachedBy({ 'a.ts': source })).toEqual(['GET /x']);
});

test("a nested DTO's constraint reaches the handlers that take it, and not the services that read it", async () => {
  const source = `class Line { @Min(«0→1») count: number; }
    class Order { @Type(() => Line) lines: Line[]; }
    class Update extends PartialType(Order) {}
    const count = (line: Line) => line.count;
    @Controller() class A { @Post() a(@Body() body: Update) {} @Get() b() { count({}); } }`;
  expect(await handlers(source)).toEqual(['A.a']);
});

const TAKES_ORDER = '@Controller() class A { @Post() a(@Body() order: Order) {} }';
const GUARD = 'class Guard { canActivate() { «1→2» } }\n';
test.each([
  ['a method', controller('@UseGuards(Guard)'), ['Orders.a']],
  ['a class', controller('', '@UseGuards(Guard)'), ['Orders.a', 'Orders.b']],
  [
    'a decorator of the project',
    `const Auth = () => applyDecorators(UseGuards(Guard));\n${controller('@Auth()')}`,
    ['Orders.a'],
  ],
  [
    'a global provider',
    `@Module({ providers: [{ provide: APP_GUARD, useClass: Guard }] }) class M {}\n${controller('')}`,
    ['Orders.a', 'Orders.b'],
  ],
  ['a plain provider', `@Module({ providers: [Guard] }) class M {}\n${controller('')}`, []],
])('a guard on %s', async (_, source, expected) => {
  expect(await handlers(GUARD + source)).toEqual(expected);
});

test('middleware reaches the routes that it is applied to', async () => {
  const source = `class Log { use() { «1→2» } }
    class M { configure(consumer) { consumer.apply(Log).exclude('orders/:id').forRoutes(Orders); } }
    @Controller('users') class Users { @Get() a() {} }\n${controller('')}`;
  expect(await handlers(source)).toEqual(['Orders.b']);
});

test('a strategy reaches the routes whose guard names it', async () => {
  const source = `class Keys extends PassportStrategy(Strategy, 'key') { validate() { «1→2» } }
    class KeyGuard extends AuthGuard('key') {}\n${controller('@UseGuards(KeyGuard)', "@UseGuards(AuthGuard('jwt'))")}`;
  expect(await handlers(source)).toEqual(['Orders.a']);
});

test("a provider's factory reaches the users of its token", async () => {
  const source = `@Module({ providers: [{ provide: 'CLOCK', useFactory: () => «1→2» }] }) class M {}
    @Controller() class A {
      constructor(@Inject('CLOCK') private clock, @Inject('OTHER') private other) {}
      @Get() a() { this.clock.now(); }
      @Post() b() { this.other.now(); }
    }`;
  expect(await handlers(source)).toEqual(['A.a']);
});

test('a changed producer reaches the consumers of its job and its event', async () => {
  const source = `class Placed { static topic() { return 'order.placed'; } }
    class Sender {
      constructor(@InjectQueue('mail') private queue, private events: EventEmitter2) {}
      @Cron('0 * * * *') send() { this.queue.add('receipt', «1→2»); this.events.emit(Placed.topic()); }
    }
    @Processor('mail') class Mail { @Process('receipt') hit() {} @Process({ name: 'advert' }) miss() {} }
    @Processor('texts') class Texts { process() {} }
    class Listener { @OnEvent('order.*') hit() {} @OnEvent('user.left') miss() {} }`;
  expect(await handlers(source)).toEqual(['Listener.hit', 'Mail.hit', 'Sender.send']);
});

test('a listener reaches only the senders that wait for it', async () => {
  const source = `class Listener { @OnEvent('placed') on() { «1→2» } }
    @Controller() class A { @Get() a() { this.events.emitAsync('placed'); } @Post() b() { this.events.emit('placed'); } }`;
  expect(await handlers(source)).toEqual(['A.a', 'Listener.on']);
});

test.each([
  [controller('@UseGuards(«Jwt, →»Roles)'), ['high guard-removed a.ts:5']],
  [controller('', '«@UseGuards(Jwt)→»'), ['high guard-removed a.ts:4']],
  [controller('«@HasPermission("edit")→»'), ['high guard-removed a.ts:5']],
  [controller('«→@Public()»'), ['high guard-removed a.ts:5']],
  [controller('«@UseGuards(Jwt)→»', '«→@UseGuards(Jwt)»'), []],
  [controller('«@ApiBearerAuth()→»'), []],
  [
    `${controller('')}\n@Module({ providers: [«{ provide: APP_GUARD, useClass: Jwt }→»] }) class M {}`,
    ['high guard-removed a.ts:5'],
  ],
  [`class Order { «→@IsString() note: string;» }\n${TAKES_ORDER}`, ['high route-changed a.ts:4']],
  [`class Order { «→@IsOptional() @IsString() note: string;» }\n${TAKES_ORDER}`, []],
  ["@Controller('«a→b»') class A {\n@Get() a() {} }", ['high route-changed a.ts:5']],
])('check of %s', async (source, findings) => {
  expect(await findingsOf({ 'a.ts': nest(source) })).toEqual(findings);
});

test.each([
  ['{ provide: Mailer, useClass: Smtp }', 'private mailer: Mailer'],
  ["{ provide: 'MAIL', useFactory: () => new Smtp() }", "@Inject('MAIL') private mailer: Sender"],
])('a class is reached through its token without declaring its type: %s', async (provider, parameter) => {
  const source = `abstract class Mailer { abstract send(); abstract close(); }
    interface Sender { send(); close(); }
    class Smtp { send() { «1→2» } close() {} }
    @Controller() class Orders {
      constructor(${parameter}, private other: Sender) {}
      @Get() a() { this.mailer.send(); }
      @Post() b() { this.mailer.close(); this.other.send(); }
    }
    @Module({ providers: [${provider}] }) class Shop {}`;
  expect(await handlers(source)).toEqual(['Orders.a']);
});

test.each([
  ['is gone', '', ['high route-changed orders.ts:5', 'high route-changed orders.ts:6']],
  ['stays if another module lists it', 'const all = [Orders];\n@Module({ controllers: all }) class Other {}', []],
])('a controller that leaves its module %s', async (_, other, findings) => {
  const files = {
    'orders.ts': nest(controller('')),
    'module.ts': nest(
      `import { Orders } from './orders';\n@Module({ controllers: [«Orders→»] }) class Shop {}\n${other}`,
    ),
  };
  expect(await findingsOf(files)).toEqual(findings);
});

test("a controller's own mapping is no request to another route", async () => {
  const source = `@Controller() class A { @Get('users') a() { «1→2» } }
    @Controller('admin') class B {
      @Get('users') b() {}
    }`;
  expect(await handlers(source)).toEqual(['A.a']);
});
