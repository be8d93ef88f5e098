package published

import (
	"fmt"
	"math/rand/v2"

	commonpb "go.opentelemetry.io/proto/slim/otlp/common/v1"
	logspb "go.opentelemetry.io/proto/slim/otlp/logs/v1"
	resourcepb "go.opentelemetry.io/proto/slim/otlp/resource/v1"
	tracepb "go.opentelemetry.io/proto/slim/otlp/trace/v1"
)

// traces returns a batch of OpenTelemetry spans from one service.
func traces(r *rand.Rand) *tracepb.TracesData {
	spans := func() *tracepb.ScopeSpans {
		return &tracepb.ScopeSpans{Scope: scope(r), Spans: list(r, 5, 25, func() *tracepb.Span { return span(r) })}
	}
	return &tracepb.TracesData{ResourceSpans: []*tracepb.ResourceSpans{{Resource: resource(r), ScopeSpans: list(r, 1, 3, spans)}}}
}

func span(r *rand.Rand) *tracepb.Span {
	start := uint64(moment(r))
	s := &tracepb.Span{
		TraceId: randomBytes(r, 16), SpanId: randomBytes(r, 8), Flags: 0x101,
		Name: pick(r, "GET /", "POST /", "SELECT ") + word(r), Kind: tracepb.Span_SpanKind(1 + r.IntN(3)),
		StartTimeUnixNano: start, EndTimeUnixNano: start + r.Uint64N(2e9),
		Attributes: attributes(r), Status: &tracepb.Status{},
	}
	if r.IntN(5) > 0 {
		s.ParentSpanId = randomBytes(r, 8)
	}
	if r.IntN(8) == 0 {
		s.Status = &tracepb.Status{Code: tracepb.Status_STATUS_CODE_ERROR, Message: sentence(r, 2, 6)}
		s.Events = []*tracepb.Span_Event{{
			TimeUnixNano: start + r.Uint64N(1e6), Name: "exception",
			Attributes: []*commonpb.KeyValue{attribute("exception.type", "*net.OpError"), attribute("exception.message", sentence(r, 4, 20))},
		}}
	}
	return s
}

// logs returns a batch of OpenTelemetry log records from one service.
func logs(r *rand.Rand) *logspb.LogsData {
	record := func() *logspb.LogRecord {
		at, level := uint64(moment(r)), r.IntN(4)
		return &logspb.LogRecord{
			TimeUnixNano: at, ObservedTimeUnixNano: at + r.Uint64N(1e6),
			SeverityNumber: logspb.SeverityNumber(5 + 4*level), SeverityText: []string{"DEBUG", "INFO", "WARN", "ERROR"}[level],
			Body: anyValue(sentence(r, 3, 30)), Attributes: attributes(r)[:1+r.IntN(3)],
			TraceId: randomBytes(r, 16), SpanId: randomBytes(r, 8),
		}
	}
	records := []*logspb.ScopeLogs{{Scope: scope(r), LogRecords: list(r, 10, 60, record)}}
	return &logspb.LogsData{ResourceLogs: []*logspb.ResourceLogs{{Resource: resource(r), ScopeLogs: records}}}
}

func resource(r *rand.Rand) *resourcepb.Resource {
	service := word(r)
	return &resourcepb.Resource{Attributes: []*commonpb.KeyValue{
		attribute("service.name", service),
		attribute("service.version", fmt.Sprintf("1.%d.%d", r.IntN(30), r.IntN(9))),
		attribute("k8s.pod.name", service+"-"+hexID(r, 7)),
		attribute("process.pid", r.IntN(30000)),
		attribute("telemetry.sdk.language", pick(r, "go", "java", "python")),
	}}
}

func scope(r *rand.Rand) *commonpb.InstrumentationScope {
	return &commonpb.InstrumentationScope{Name: "example.com/instrumentation/" + pick(r, "http", "sql", "queue"), Version: "0.61.0"}
}

// attributes returns those of a request, a query or a job. There are at least three.
func attributes(r *rand.Rand) []*commonpb.KeyValue {
	switch r.IntN(3) {
	case 0:
		return []*commonpb.KeyValue{
			attribute("http.request.method", pick(r, "GET", "GET", "POST", "PUT")),
			attribute("url.path", fmt.Sprintf("/api/v1/%s/%d", word(r), r.IntN(1e7))),
			attribute("http.response.status_code", pick(r, 200, 200, 200, 204, 404, 503)),
			attribute("client.address", address(r)),
			attribute("server.port", 8080),
			attribute("http.response.body.size", r.IntN(1e5)),
			attribute("network.protocol.version", pick(r, "1.1", "2")),
		}
	case 1:
		return []*commonpb.KeyValue{
			attribute("db.system.name", "postgresql"),
			attribute("db.query.text", statement(r)),
			attribute("db.response.returned_rows", r.IntN(200)),
			attribute("server.address", address(r)),
		}
	}
	return []*commonpb.KeyValue{
		attribute("job.id", hexID(r, 16)),
		attribute("job.retried", r.IntN(4) == 0),
		attribute("job.queue.wait", r.Float64()),
	}
}

func attribute(key string, value any) *commonpb.KeyValue {
	return &commonpb.KeyValue{Key: key, Value: anyValue(value)}
}

func anyValue(value any) *commonpb.AnyValue {
	switch v := value.(type) {
	case int:
		return &commonpb.AnyValue{Value: &commonpb.AnyValue_IntValue{IntValue: int64(v)}}
	case bool:
		return &commonpb.AnyValue{Value: &commonpb.AnyValue_BoolValue{BoolValue: v}}
	case float64:
		return &commonpb.AnyValue{Value: &commonpb.AnyValue_DoubleValue{DoubleValue: v}}
	}
	return &commonpb.AnyValue{Value: &commonpb.AnyValue_StringValue{StringValue: value.(string)}}
}
