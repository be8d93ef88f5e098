package profile

import "strings"

const (
	echoModule  = "github.com/labstack/echo"
	fiberModule = "github.com/gofiber/fiber"
)

// A handlerFinder tells handlers from middleware.
//
// In most frameworks a router's function lies between the two. Echo's middleware is a closure that
// calls the next handler itself, and on one stack that looks like a handler that calls a helper.
// So the finder goes by how the function that it calls is used in the whole profile.
type handlerFinder struct {
	callers  map[*function]map[*function]bool // the user's functions that call each of the user's directly
	usesEcho map[*function]bool               // it calls Echo, so it was given the request
}

func newHandlerFinder(stacks []stack) handlerFinder {
	h := handlerFinder{map[*function]map[*function]bool{}, map[*function]bool{}}
	for _, s := range stacks {
		echoBelow := false
		for i := len(s.frames) - 1; i > 0; i-- {
			caller, f := s.frames[i-1].function, s.frames[i].function
			echoBelow = echoBelow || within(f.pkg, echoModule)
			if f.origin != own {
				continue
			}
			h.usesEcho[f] = h.usesEcho[f] || echoBelow
			if caller.origin == own {
				if h.callers[f] == nil {
					h.callers[f] = map[*function]bool{}
				}
				h.callers[f][caller] = true
			}
		}
	}
	return h
}

// handlerIn returns the user's first function below the innermost router or middleware that has
// one below it, or nil.
func (h handlerFinder) handlerIn(frames []*frame) (handler *function) {
	var router *function // the last one, if no handler has followed it yet
	for i, f := range frames {
		switch {
		case f.marks&dispatches != 0:
			router = f.function
		case router != nil && f.origin == own:
			handler = f.function
			passesOn := within(router.pkg, echoModule) && i+1 < len(frames) && h.isNext(handler, frames[i+1].function)
			if !passesOn {
				router = nil
			}
		}
	}
	return handler
}

// isNext reports whether f is Echo middleware, and callee the next in its chain. That is a closure
// that isn't f's own, or a function that works with the request and that no other of the user's calls.
func (h handlerFinder) isNext(f, callee *function) bool {
	switch {
	case !f.closure:
		return false
	case callee.closure:
		return !strings.HasPrefix(callee.name, f.name+".") && !strings.HasPrefix(callee.name, f.name+"-")
	}
	return h.usesEcho[callee] && len(h.callers[callee]) == 1
}
