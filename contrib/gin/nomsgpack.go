//go:build nomsgpack

package briskgin

import "github.com/gin-gonic/gin/binding"

// ginMsgPackFor returns nil, as Gin has no MessagePack with this tag.
func ginMsgPackFor(any) binding.BindingBody { return nil }
