module github.com/brisk-go/brisk/interop

go 1.26

require (
	github.com/brisk-go/brisk v0.0.0
	google.golang.org/protobuf v1.36.12
)

require golang.org/x/sys v0.47.0 // indirect

replace github.com/brisk-go/brisk => ..
