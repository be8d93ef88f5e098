package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestConvertProtobuf(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"api/shop/order.proto": "\ufeffsyntax = \"proto3\";\r\npackage shop;\r\nimport \"money/amount.proto\";\r\n" +
			"message Order { money.Amount total_due = 1; message Line {} }\r\nmessage Cart { message Line {} }",
		"third/money/amount.proto": `edition = "2023"; package money; message Amount { int32 cents = 1; }`,
		"broken.proto":             `syntax = "proto3"; message {`,
		"order.pb":                 "\n\x02\x08\x05",
		"order.json":               `{"totalDue":{"cents":5}}`,
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const (
		read   = "order.pb --to json "
		schema = " --proto api/shop/order.proto -I third --message "
		text   = `{"totalDue":{"cents":5}}`
	)
	for _, test := range []struct {
		args   string
		status int
		output string // a part of it
	}{
		{read + schema + "shop.Order", exitOK, text},
		{read + schema + "Order --proto-names", exitOK, "total_due"},
		{read + "--proto shop/order.proto -Iapi -I=third --message .shop.Order", exitOK, text},
		{read + "--proto shop/order.proto --proto-path api" + string(filepath.ListSeparator) + "third --message Order", exitOK, text},
		{"order.json --to protobuf-seq" + schema + "Order", exitOK, "\x04\n\x02\x08\x05"},
		{"order.json -o new.binpb" + schema + "Order", exitOK, ""},
		{"new.binpb --to json" + schema + "Order", exitOK, text},
		{read + schema + "Amount", exitFailure, "order.pb: money.Amount has no field 1 of this type"},
		{read + schema + "Line", exitFailure, "shop.Cart.Line, shop.Order.Line"},
		{read + schema + "order", exitFailure, "the file has shop.Cart, shop.Cart.Line, shop.Order,"},
		{read + "--proto api/shop/order.proto --message Order", exitFailure, "order.proto:3:8: money/amount.proto: file does not exist (see -I)"},
		{read + "--proto api/shop/order.proto -I none --message Order", exitFailure, "-I: "},
		{read + "--proto none.proto --message Order", exitFailure, "none.proto"},
		{read + "--proto broken.proto --message Order", exitFailure, "broken.proto:1:"},
		{read, exitUsage, "--proto FILE --message NAME"},
		{read + "--proto broken.proto", exitUsage, "--proto FILE --message NAME"},
		{"order.json --to csv" + schema + "Order", exitUsage, "neither side"},
	} {
		var out strings.Builder
		status := run(&console{stdin: strings.NewReader(""), stdout: &out, stderr: &out}, strings.Fields("convert "+test.args))
		if status != test.status || !strings.Contains(out.String(), test.output) {
			t.Errorf("%s: status %d, %q", test.args, status, &out)
		}
	}
}
