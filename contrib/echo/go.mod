module github.com/brisk-go/brisk/contrib/echo

go 1.26.0

require (
	github.com/brisk-go/brisk v0.0.0-20261231111334-2760fb9a4c0a
	github.com/labstack/echo/v4 v4.16.6
	github.com/labstack/echo/v5 v5.4.7
)

require (
	github.com/labstack/gommon v0.5.0 // indirect
	github.com/mattn/go-colorable v0.1.15 // indirect
	github.com/mattn/go-isatty v0.0.22 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	github.com/valyala/fasttemplate v1.2.2 // indirect
	golang.org/x/crypto v0.57.0 // indirect
	golang.org/x/net v0.60.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.42.0 // indirect
)

replace github.com/brisk-go/brisk => ../..
