package published

import (
	"math/rand/v2"
	"time"

	attributepb "google.golang.org/genproto/googleapis/rpc/context/attribute_context"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// WellKnown returns more workloads, which are rich in the types that have a JSON form of their own.
func WellKnown() []Workload {
	return []Workload{
		rotating("rpc-context", 256, requestContext),
		rotating("rpc-status", 256, failure),
	}
}

// requestContext returns what a proxy of Google's APIs knows of a call. It has times, a duration and maps.
func requestContext(r *rand.Rand) *attributepb.AttributeContext {
	start, took := time.Unix(0, moment(r)), time.Duration(r.IntN(2e6))*time.Microsecond
	peer := func() *attributepb.AttributeContext_Peer {
		return &attributepb.AttributeContext_Peer{Ip: address(r), Port: r.Int64N(1 << 16), RegionCode: pick(r, "", "DE", "US")}
	}
	return &attributepb.AttributeContext{
		Source: peer(), Destination: peer(),
		Request: &attributepb.AttributeContext_Request{
			Id: hexID(r, 16), Method: pick(r, "GET", "POST"), Headers: labels(r), Path: "/v1/" + word(r) + "/" + hexID(r, 6),
			Scheme: "https", Time: timestamppb.New(start), Size: r.Int64N(1e4),
		},
		Response: &attributepb.AttributeContext_Response{
			Code: pick[int64](r, 200, 200, 404), Size: r.Int64N(1e6), Headers: labels(r),
			Time: timestamppb.New(start.Add(took)), BackendLatency: durationpb.New(took),
		},
	}
}

func labels(r *rand.Rand) map[string]string {
	entries := map[string]string{}
	for range r.IntN(6) {
		entries["x-"+word(r)] = pick(r, hexID(r, 8), word(r))
	}
	return entries
}

// failure returns the body of a gateway's error, whose details are each an Any.
func failure(r *rand.Rand) *statuspb.Status {
	violation := func() *errdetails.BadRequest_FieldViolation {
		return &errdetails.BadRequest_FieldViolation{Field: word(r) + "." + word(r), Description: sentence(r, 3, 9)}
	}
	details := list(r, 1, 3, func() *anypb.Any {
		detail := new(anypb.Any)
		err := anypb.MarshalFrom(detail, pick[proto.Message](r,
			&errdetails.BadRequest{FieldViolations: list(r, 1, 4, violation)},
			&errdetails.RetryInfo{RetryDelay: durationpb.New(time.Duration(r.IntN(1e4)) * time.Millisecond)},
			&errdetails.ErrorInfo{Reason: word(r), Domain: word(r) + ".example", Metadata: labels(r)},
			&errdetails.RequestInfo{RequestId: hexID(r, 16)},
		), proto.MarshalOptions{Deterministic: true})
		if err != nil {
			panic(err)
		}
		return detail
	})
	return &statuspb.Status{Code: 1 + r.Int32N(16), Message: sentence(r, 3, 9), Details: details}
}
