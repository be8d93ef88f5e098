module github.com/brisk-go/brisk/contrib/grpc

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231104441-9e78eef64226
	google.golang.org/grpc v1.85.0
	google.golang.org/protobuf v1.36.12
)

require (
	github.com/brisk-go/brisk/contrib/protobuf v0.0.0-20261231104441-9e78eef64226
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/brisk-go/brisk => ../..

replace github.com/brisk-go/brisk/contrib/protobuf => ../protobuf
