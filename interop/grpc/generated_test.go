package grpc_test

import (
	"math/rand/v2"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/brisk-go/brisk/contrib/grpc"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/internal/webtest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

func TestStockClientsGetTheSameAnswers(t *testing.T) {
	dial := func(codec encoding.CodecV2) *grpc.ClientConn {
		server := grpc.NewServer(grpc.ForceServerCodecV2(codec))
		mirror[pb.All](server)
		return connect(t, server, grpc.ForceCodecV2(stock))
	}
	toStock, toBrisk := dial(stock), dial(briskgrpc.Codec{})
	r, failures := rand.New(rand.NewPCG(1, 2)), 0
	messages := webtest.Messages(t, 150)
	for _, m := range messages {
		data, err := proto.Marshal(m)
		check(t, err)
		for _, body := range [][]byte{data, prototest.Damage(r, data)} {
			request := new(emptypb.Empty)
			request.ProtoReflect().SetUnknown(body) // which is sent as it is
			got, want := new(pb.All), new(pb.All)
			gotErr := toBrisk.Invoke(t.Context(), "/test.Mirror/Call", request, got)
			wantErr := toStock.Invoke(t.Context(), "/test.Mirror/Call", request, want)
			if !proto.Equal(got, want) || !proto.Equal(status.Convert(gotErr).Proto(), status.Convert(wantErr).Proto()) {
				t.Errorf("%.200x: the answers differ, with the errors %v and %v", body, gotErr, wantErr)
			}
			if wantErr != nil {
				failures++
			}
		}
	}
	if failures == 0 || failures > len(messages) {
		t.Errorf("%d calls have failed", failures)
	}
}
