module github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest/schemas

go 1.26.0

require (
	github.com/golang/protobuf v1.5.0
	github.com/prometheus/client_model v0.6.3
	go.opentelemetry.io/proto/slim/otlp v1.11.1
)

require google.golang.org/protobuf v1.36.12 // indirect
