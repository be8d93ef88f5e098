package briskecho_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/brisk-go/brisk/contrib/echo/echo4"
)

func ExampleSerializer() {
	e := echo.New()
	e.JSONSerializer = briskecho.Serializer{}
	e.POST("/users", func(c echo.Context) error {
		var user struct{ Name string }
		if err := c.Bind(&user); err != nil {
			return err
		}
		return c.JSON(http.StatusCreated, user)
	})

	r := httptest.NewRequest("POST", "/users", strings.NewReader(`{"name": "Ada"}`))
	r.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	e.ServeHTTP(w, r)
	fmt.Println(w.Code, w.Body)
	// Output: 201 {"Name":"Ada"}
}
