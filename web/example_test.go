package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

type Order struct {
	Item     string `json:"item" proto:"1"`
	Quantity int    `json:"quantity" proto:"2"`
}

func (o Order) Validate() error {
	var errs []error
	if o.Item == "" {
		errs = append(errs, web.FieldError{Pointer: "/item", Detail: "is required"})
	}
	if o.Quantity < 1 {
		errs = append(errs, web.FieldError{Pointer: "/quantity", Detail: "must be positive"})
	}
	return errors.Join(errs...)
}

func Example() {
	var api web.Config
	create := func(w http.ResponseWriter, r *http.Request) {
		order, ok := web.Bind[Order](w, r, api)
		if !ok {
			return
		}
		web.Respond(w, r, http.StatusCreated, order, api)
	}

	for _, body := range []string{`{"item":"lamp","quantity":2}`, `{"quantity":"2"}`, `{"item":"lamp"}`} {
		w, r := httptest.NewRecorder(), httptest.NewRequest("POST", "/orders", strings.NewReader(body))
		r.Header.Set("Content-Type", "application/json")
		create(w, r)
		fmt.Println(w.Code, w.Body)
	}
	// Output:
	// 201 {"item":"lamp","quantity":2}
	// 400 {"title":"Bad Request","status":400,"detail":"/quantity: a number in quotes","errors":[{"pointer":"/quantity","detail":"a number in quotes"}]}
	// 422 {"title":"Unprocessable Content","status":422,"detail":"the body is not valid","errors":[{"pointer":"/quantity","detail":"must be positive"}]}
}

func ExampleRespond() {
	w, r := httptest.NewRecorder(), httptest.NewRequest("GET", "/orders?fields=item", nil)
	web.Respond(w, r, http.StatusOK, []Order{{"lamp", 2}, {"desk", 1}}, web.Config{}.WithFields(true))
	fmt.Println(w.Body)
	// Output: [{"item":"lamp"},{"item":"desk"}]
}

func ExampleRespondCached() {
	orders := cache.NewEncoded[int](cache.Options{MaxBytes: 64 << 20, TTL: time.Minute})
	show := func(w http.ResponseWriter, r *http.Request) {
		web.RespondCached(w, r, orders, 7, func(context.Context) (Order, error) {
			fmt.Println("loading")
			return Order{"lamp", 2}, nil
		}, web.Config{})
	}

	first, second, r := httptest.NewRecorder(), httptest.NewRecorder(), httptest.NewRequest("GET", "/orders/7", nil)
	show(first, r)
	r.Header.Set("If-None-Match", first.Header().Get("ETag"))
	show(second, r)
	fmt.Println(first.Code, second.Code)
	// Output:
	// loading
	// 200 304
}

func ExampleStream() {
	rows := func(yield func(Order, error) bool) {
		_ = yield(Order{"lamp", 2}, nil) && yield(Order{"desk", 1}, nil)
	}
	w, r := httptest.NewRecorder(), httptest.NewRequest("GET", "/export", nil)
	r.Header.Set("Accept", "text/csv")
	web.Stream(w, r, rows, web.Config{})
	fmt.Print(w.Body)
	// Output:
	// item,quantity
	// lamp,2
	// desk,1
}

func ExampleFail() {
	w, r := httptest.NewRecorder(), httptest.NewRequest("POST", "/orders", nil)
	web.Fail(w, r, &web.Problem{
		Status:     http.StatusConflict,
		Detail:     "too few are in stock",
		Extensions: map[string]any{"left": 1, "status": "not sent"},
		Err:        errors.New("for the log alone"),
	}, web.Config{})
	fmt.Println(w.Body)
	// Output: {"title":"Conflict","status":409,"detail":"too few are in stock","left":1}
}
