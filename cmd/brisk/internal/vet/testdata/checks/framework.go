package checks

import (
	"github.com/gin-gonic/gin"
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
