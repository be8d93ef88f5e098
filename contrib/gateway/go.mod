module github.com/brisk-go/brisk/contrib/gateway

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	github.com/brisk-go/brisk/contrib/protobuf v0.0.0-20261231111334-2760fb9a4c0a
	github.com/grpc-ecosystem/grpc-gateway/v2 v2.34.0
)

require (
	golang.org/x/net v0.62.0 // indirect
	golang.org/x/sys v0.49.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	google.golang.org/genproto/googleapis/api v0.0.0-20261110000943-09e21b237f2c // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20261104224025-d1e00e9f33ab // indirect
	google.golang.org/grpc v1.85.0 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

replace github.com/brisk-go/brisk => ../..

replace github.com/brisk-go/brisk/contrib/protobuf => ../protobuf
