package jsonshadow

import "sync/atomic"

// Routed is set while calls are shadowed or sent to encoding/json. Generated methods then make the ordinary call.
var Routed atomic.Bool

// Standard is set while calls are sent to encoding/json.
var Standard atomic.Bool
