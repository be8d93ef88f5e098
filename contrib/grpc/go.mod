module github.com/brisk-go/brisk/contrib/grpc

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	google.golang.org/grpc v1.85.0
	google.golang.org/protobuf v1.36.12
)

require (
	github.com/brisk-go/brisk/contrib/protobuf v0.0.0-20261231111334-2760fb9a4c0a
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/brisk-go/brisk => ../..

replace github.com/brisk-go/brisk/contrib/protobuf => ../protobuf
