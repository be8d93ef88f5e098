module github.com/brisk-go/brisk/contrib/connect

go 1.26.0

require (
	connectrpc.com/connect v1.21.1
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	github.com/brisk-go/brisk/contrib/protobuf v0.0.0-20261231111334-2760fb9a4c0a
	google.golang.org/protobuf v1.36.12
)

require golang.org/x/sys v0.5.0 // indirect

replace github.com/brisk-go/brisk => ../..

replace github.com/brisk-go/brisk/contrib/protobuf => ../protobuf
