package web_test

import (
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

func TestBadUTF8InBodies(t *testing.T) {
	for _, test := range []struct{ contentType, body, pointer string }{
		{typeJSON, "{\"items\":[{\"name\":\"Zo\xeb\"}]}", "/items/0/name"},
		{typeJSON, `{"note":"\uD83D"}`, "/note"},
		{typeJSON, `{"note":"\ude00 "}`, "/note"},
		{typeMsgpack, "\x81\xa5items\x91\x81\xa4name\xa3Zo\xeb", "/items/0/name"},
		{typeMsgpack, "\x81\xa4note\xc4\x01\xeb", "/note"},
		{typeProtobuf, "\n\x01\xeb", "/note"},
	} {
		_, w := bind[secretOrder](post(test.contentType, test.body), quiet)
		if p := wantProblem(t, w, 400); len(p.Errors) != 1 || p.Errors[0].Pointer != test.pointer {
			t.Errorf("%q: got %s", test.body, w.Body)
		}
	}
	for _, body := range []string{"\x91\xa1\xeb", "\x81\xa1\xeb\x01"} {
		_, w := bind[any](post(typeMsgpack, body), quiet)
		wantProblem(t, w, 400)
	}
	_, w := bind[string](post("application/x-other", "\xa1\xeb"), quiet.WithCodecs(json.Config{}, foreignCodec{msgpack.Config{}, "application/x-other"}))
	wantProblem(t, w, 400)
	wantProblem(t, respond(get("/?fields=%EB"), lamp, quiet.WithFields(true)), 400)
}

func TestGoodTextInBodies(t *testing.T) {
	for body, want := range map[string]string{
		"\ufeff" + `"Zoë"`: "Zoë", `"\ud83d\ude00"`: "😀", `"\\ud83d"`: `\ud83d`, "\"\ufffd\"": "\ufffd",
	} {
		if got, w := bind[string](post(typeJSON, body), quiet); got != want {
			t.Errorf("%s: got %q, %s", body, got, w.Body)
		}
	}
	// Gin's library writes bytes as a string.
	if got, w := bind[[]byte](post(typeMsgpack, "\xa1\xeb"), quiet); string(got) != "\xeb" {
		t.Errorf("got %q, %s", got, w.Body)
	}
}

// One bad byte in a stored record must not take away every page that shows it.
func TestBadUTF8InResponsesIsReplaced(t *testing.T) {
	for _, v := range []any{"\xeb", map[string]int{"\xeb": 1}, []any{brisk.Some("\xeb")}} {
		wantBody(t, respond(get("/"), v, quiet), typeJSON, encoded(t, json.Config{}, v))
		wantBody(t, newResource(v).serve(get("/")), typeJSON, encoded(t, json.Config{}, v))
	}
}
