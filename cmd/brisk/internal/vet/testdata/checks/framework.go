package checks

import (
	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"github.com/gofiber/fiber/v3"
	echo4 "github.com/labstack/echo/v4"
	"github.com/labstack/echo/v5"
)

func bindings(c *gin.Context) {
	var object gin.H
	c.ShouldBindJSON(&item) // want unboundedbody
	c.ShouldBind(item)      // want nonpointer
	c.ShouldBind(map[string]string{})
	c.JSON(200, gin.H{"ok": nil, "list": []any{1, bindings}}) // want unsupportedtype func
	c.JSON(200, gin.H{"ok": nil, "list": []any{1, item}})
	c.XML(200, map[string]int{}) // want unsupportedtype XML

	var none, set, filled *Item
	set = &item
	c.ShouldBind(none) // want nonpointer &none
	c.ShouldBind(set)
	c.ShouldBind(&filled)
	c.ShouldBind(filled)

	//brisk:ignore unboundedbody
	c.ShouldBindJSON(&object) // want dynamicdecode
	text = object["name"].(string)
}

func ginWithForms(c *gin.Context, chosen binding.Binding) {
	c.ShouldBindWith(&item, binding.JSON) // want unboundedbody
	c.MustBindWith(&item, binding.YAML)   // want unboundedbody
	c.ShouldBindBodyWith(&item, chosen)   // want unboundedbody
	c.ShouldBindWith(&item, chosen)
	c.ShouldBindWith(item, binding.Form) // want nonpointer ShouldBindWith
	c.ShouldBindWith(map[string]string{}, binding.Form)

	var object map[string]any
	//brisk:ignore unboundedbody
	c.ShouldBindBodyWith(&object, binding.JSON) // want dynamicdecode
	text = object["name"].(string)
}

func echoBindings(c *echo.Context, c4 echo4.Context) {
	echo.BindBody(c, &item)                      // want unboundedbody
	new(echo4.DefaultBinder).BindBody(c4, &item) // want unboundedbody
	//brisk:ignore unboundedbody
	echo.BindBody(c, item)      // want nonpointer BindBody
	c.Bind(map[string]string{}) // want nonpointer
}

func fiberBindings(c fiber.Ctx) {
	c.Bind().Body(&item)
	c.Bind().Body(map[string]string{})
	c.Bind().Body(item) // want nonpointer
	c.Bind().JSON(item) // want nonpointer
	c.Bind().XML(item)  // want nonpointer
	c.Bind().All(item)  // want nonpointer

	var object map[string]any
	c.Bind().JSON(&object) // want dynamicdecode
	text = object["name"].(string)
}
