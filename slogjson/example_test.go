package slogjson_test

import (
	"errors"
	"log/slog"
	"os"

	"github.com/brisk-go/brisk/slogjson"
)

func Example() {
	type Order struct {
		ID    int      `json:"id"`
		Items []string `json:"items"`
	}
	withoutTime := func(groups []string, a slog.Attr) slog.Attr {
		if len(groups) == 0 && a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	logger := slog.New(slogjson.NewHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTime}))

	logger = logger.With("service", "shop").WithGroup("request")
	logger.Info("placed", "order", Order{7, []string{"lamp"}})
	logger.Error("not paid", "err", errors.New("card declined"))
	// Output:
	// {"level":"INFO","msg":"placed","service":"shop","request":{"order":{"id":7,"items":["lamp"]}}}
	// {"level":"ERROR","msg":"not paid","service":"shop","request":{"err":"card declined"}}
}
