module github.com/brisk-go/brisk/contrib/protobuf

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	google.golang.org/protobuf v1.36.0
)

require (
	github.com/klauspost/compress v1.18.0 // indirect
	github.com/maypok86/otter/v2 v2.4.0 // indirect
	golang.org/x/sys v0.5.0 // indirect
	golang.org/x/text v0.3.8 // indirect
)

replace github.com/brisk-go/brisk => ../..
