import { expect, test } from 'vitest';
import { labelsReachedBy } from '../../support/reach.ts';
import { api, MODULE } from '../languages/go/fixture.ts';

const project = ({ pay = '', logged = '' }) => ({
  ...MODULE,
  'server/server.go': `package server
import (
\t"context"
\tpb "example.com/protos/bank"
\t"google.golang.org/grpc"
)
type bank struct{}
func (b *bank) Pay(ctx context.Context, in *pb.Payment) (*pb.Receipt, error) { return b.Book(${pay}) }
func (b *bank) Refund(ctx context.Context, in *pb.Payment) (*pb.Receipt, error) { return nil, nil }
func (b *bank) Watch(in *pb.Payment, stream pb.Bank_WatchServer) error { return nil }
func (b *bank) Book(amounts ...int) (*pb.Receipt, error) { return nil, nil }
func logged() { println(${logged}) }
func newBank() pb.BankServer { return &bank{} }
func Start() { pb.RegisterBankServer(grpc.NewServer(grpc.UnaryInterceptor(logged)), newBank()) }
`,
  'api/api.go': api('pb "example.com/protos/bank"', {
    checkout: 'pb.NewBankClient(nil).Pay(nil, nil)',
    wages: 'pb.NewPayrollClient(nil).Pay(nil, nil)',
  }),
});

test('a procedure is an entry point, and leads on to the clients of its service', async () => {
  expect(await labelsReachedBy(project({ pay: '«1→2»' }))).toEqual(['ANY /checkout', 'Bank/Pay']);
});

test('a unary interceptor reaches the unary procedures', async () => {
  expect(await labelsReachedBy(project({ logged: '«1→2»' }))).toEqual(['ANY /checkout', 'Bank/Pay', 'Bank/Refund']);
});
