module github.com/brisk-go/brisk/contrib/protobuf

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261230012842-8fe4bc521bc9
	google.golang.org/protobuf v1.36.0
)

replace github.com/brisk-go/brisk => ../..
