module github.com/brisk-go/brisk/cmd/brisk

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	github.com/bufbuild/protocompile v0.14.1
	github.com/google/pprof v0.0.0-20261207092506-5fc685c84086
	github.com/rogpeppe/go-internal v1.16.0
	github.com/spf13/cobra v1.10.2
	golang.org/x/mod v0.43.0
	golang.org/x/term v0.48.0
	golang.org/x/text v0.14.0
	golang.org/x/tools v0.53.0
	google.golang.org/protobuf v1.36.12
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
	github.com/stretchr/testify v1.12.1 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

require golang.org/x/sync v0.25.0 // indirect
