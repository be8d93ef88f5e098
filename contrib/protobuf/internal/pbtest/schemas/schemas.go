// Package schemas links in published schemas, for pbtest. It is a module of its own so that they
// raise the versions of no user of contrib/protobuf.
package schemas

import (
	_ "github.com/golang/protobuf/proto" //nolint:staticcheck // for the legacy messages of the runtime's tests
	_ "github.com/prometheus/client_model/go"
	_ "go.opentelemetry.io/proto/slim/otlp/logs/v1"
	_ "go.opentelemetry.io/proto/slim/otlp/metrics/v1"
	_ "go.opentelemetry.io/proto/slim/otlp/trace/v1"
)
