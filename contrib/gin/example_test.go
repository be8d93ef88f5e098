package briskgin_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type User struct {
	Name string `json:"name" proto:"1" binding:"required"`
}

func ExampleInstall() {
	briskgin.Install()

	router := gin.New()
	router.POST("/users", func(c *gin.Context) {
		var user User
		if c.BindJSON(&user) == nil {
			c.JSON(http.StatusCreated, user)
		}
	})

	for _, body := range []string{`{"name": "Ada"}`, `{}`} {
		w := httptest.NewRecorder()
		router.ServeHTTP(w, httptest.NewRequest("POST", "/users", strings.NewReader(body)))
		fmt.Println(w.Code, w.Body)
	}
	// Output:
	// 201 {"name":"Ada"}
	// 400
}

func ExampleRender() {
	router := gin.New()
	router.GET("/me", func(c *gin.Context) {
		briskgin.Render(c, http.StatusOK, protobuf.Config{}, User{Name: "Ada"})
	})

	w := httptest.NewRecorder()
	router.ServeHTTP(w, httptest.NewRequest("GET", "/me", nil))
	fmt.Printf("%s %q\n", w.Header().Get("Content-Type"), w.Body)
	// Output: application/x-protobuf "\n\x03Ada"
}
