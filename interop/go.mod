module github.com/brisk-go/brisk/interop

go 1.26

require github.com/brisk-go/brisk v0.0.0

replace github.com/brisk-go/brisk => ..
