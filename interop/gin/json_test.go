// Package gin_test holds Gin with contrib/gin to Gin as it comes.
package gin_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

func init() { gin.SetMode(gin.TestMode) }

func set[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

// restoreLater puts Gin's codecs back when the test ends.
func restoreLater(t *testing.T) {
	set(t, &ginjson.API, ginjson.API)
	set(t, &binding.MsgPack, binding.MsgPack)
	set(t, &binding.ProtoBuf, binding.ProtoBuf)
}

func install(t *testing.T) {
	restoreLater(t)
	briskgin.Install()
}

var renderers = map[string]func(*gin.Context, int, any){
	"JSON":     (*gin.Context).JSON,
	"Indented": (*gin.Context).IndentedJSON,
	"Pure":     (*gin.Context).PureJSON,
	"Secure":   (*gin.Context).SecureJSON,
	"JSONP":    (*gin.Context).JSONP,
	"Ascii":    (*gin.Context).AsciiJSON,
	"Abort":    (*gin.Context).AbortWithStatusJSON,
	"Negotiate": func(c *gin.Context, status int, v any) {
		c.Negotiate(status, gin.Negotiate{Offered: []string{gin.MIMEJSON}, Data: gin.H{"data": v}})
	},
	"Error": func(c *gin.Context, status int, v any) {
		c.JSON(status, &gin.Error{Err: http.ErrNoCookie, Meta: gin.H{"meta": v}})
	},
}

// reportErrors shows the client the errors that Gin would only log.
func reportErrors(c *gin.Context) {
	c.Next()
	for _, e := range c.Errors {
		fmt.Fprintf(c.Writer, "\n%T: %v", e.Err, e.Err)
	}
}

func stock(t *testing.T) string {
	router := gin.New()
	router.Use(reportErrors)
	router.GET("/value/:renderer/:name", func(c *gin.Context) {
		renderers[c.Param("renderer")](c, http.StatusAccepted, webtest.Value(c.Param("name")))
	})
	bind := func(c *gin.Context) {
		v := webtest.Target(c.Param("target"))
		_ = c.Bind(v) // which sets the status; a failure shows what is left in v
		c.JSON(http.StatusOK, v)
	}
	router.POST("/bind/:target", bind)
	router.POST("/limited/:target", func(c *gin.Context) {
		c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, webtest.Limit)
	}, bind)
	router.POST("/twice/:target", func(c *gin.Context) {
		var first any
		second := webtest.Target(c.Param("target"))
		errs := fmt.Sprint(c.ShouldBindBodyWithJSON(&first), c.ShouldBindBodyWithJSON(second))
		c.PureJSON(http.StatusOK, []any{first, second, errs})
	})
	return webtest.Serve(t, router)
}

func withBrisk(t *testing.T) string {
	install(t)
	return stock(t)
}

func forms() (requests []webtest.Request) {
	for _, field := range []string{"first", "items", "labels"} {
		for _, text := range []string{`{"sku":"<é>"}`, `{"sku":1}`, `{"count":101,"sku":"a"}`, `{"other":"x"}`, `{"sku":"a"}x`, `{`, `[]`, `null`, ``, "{\"sku\":\"\xff\"}"} {
			form := url.Values{"id": {"1"}, field: {text}}.Encode()
			requests = append(requests, webtest.Request{Path: "/bind/order", ContentType: gin.MIMEPOSTForm, Body: form})
		}
	}
	return requests
}

func TestWhatEachLineReplaces(t *testing.T) {
	for want, line := range map[string]func(){
		"json.jsonApi binding.msgpackBinding binding.protobufBinding":      func() {},
		"*briskgin.jsonAPI binding.msgpackBinding binding.protobufBinding": briskgin.Install,
		"json.jsonApi *briskgin.bodyBinding *briskgin.bodyBinding":         briskgin.InstallBinary,
	} {
		t.Run("", func(t *testing.T) {
			restoreLater(t)
			line()
			if got := fmt.Sprintf("%T %T %T", ginjson.API, binding.MsgPack, binding.ProtoBuf); got != want {
				t.Errorf("Gin's codecs are %s, want %s", got, want)
			}
		})
	}
}

func TestSameAsStock(t *testing.T) {
	webtest.Compare(t, stock, withBrisk, slices.Concat(
		webtest.Bindings("/bind"),
		webtest.Bindings("/twice"),
		webtest.AroundLimit("/limited/order", false),
		webtest.AroundLimit("/limited/order", true),
		forms(),
		webtest.Renderings([]string{"JSON", "Indented", "Pure", "Secure", "Ascii", "Abort", "Negotiate", "Error"}),
		webtest.Renderings([]string{"JSONP"}, "?callback=f", "?callback=%3C"),
	), 200, 202, 400, 413)
}

func TestSameAsStockWithSwitches(t *testing.T) {
	for name, on := range map[string]*bool{
		"UseNumber":             &binding.EnableDecoderUseNumber,
		"DisallowUnknownFields": &binding.EnableDecoderDisallowUnknownFields,
	} {
		t.Run(name, func(t *testing.T) {
			set(t, on, true)
			webtest.Compare(t, stock, withBrisk, append(webtest.Bindings("/bind"), forms()...), 200, 400)
		})
	}
}

func TestInstallJSON(t *testing.T) {
	restoreLater(t)
	briskgin.InstallJSON(json.Strict)
	url := stock(t)
	for body, want := range map[string]int{`{"id":1}`: 200, `{"id":1,"id":2}`: 400, `{"ID":1}`: 400, `{"id":0}`: 400} {
		if got := webtest.Send(t, url, webtest.Request{Path: "/bind/order", ContentType: webtest.JSON, Body: body}); got.Status != want {
			t.Errorf("%s: got %d %s, want %d", body, got.Status, got.Body, want)
		}
	}
}
