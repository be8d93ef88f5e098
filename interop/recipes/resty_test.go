package recipes

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-resty/resty/v2"
)

func TestResty(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}))
	defer server.Close()
	post := func(client *resty.Client, body, result any) (string, error) {
		response, err := client.R().SetHeader("Content-Type", "application/json").SetBody(body).SetResult(result).Post(server.URL)
		if response == nil {
			return "", err
		}
		return response.String(), err
	}

	fast, stock := newClient(), resty.New()
	bodies := []any{`{"id":"1","note":"n"}`, `{"note":"n",`, `{} x`, map[string]any{"f": func() {}}}
	for _, o := range orders() {
		bodies = append(bodies, o)
	}
	for _, body := range bodies {
		var got, want order
		gotBytes, gotErr := post(fast, body, &got)
		wantBytes, wantErr := post(stock, body, &want)
		same(t, "the bytes", gotBytes, wantBytes)
		same(t, "the error", fmt.Sprint(gotErr), fmt.Sprint(wantErr))
		same(t, "the value", got, want)
	}

	var got witness
	text, err := post(fast, witness{time.Second}, &got)
	check(t, err)
	same(t, "brisk encodes", text, witnessJSON)
	same(t, "brisk decodes", got.Wait, time.Second)
}
