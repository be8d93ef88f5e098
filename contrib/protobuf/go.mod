module github.com/brisk-go/brisk/contrib/protobuf

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231044048-087bf4237bf6
	google.golang.org/protobuf v1.36.0
)

require golang.org/x/sys v0.5.0 // indirect

replace github.com/brisk-go/brisk => ../..
