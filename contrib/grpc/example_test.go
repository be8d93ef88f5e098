package briskgrpc_test

import (
	"fmt"

	"google.golang.org/grpc/encoding"

	"github.com/brisk-go/brisk/contrib/grpc"
)

func ExampleInstall() {
	briskgrpc.Install()

	// This is what a server or client now does with a message.
	type User struct {
		Name string `proto:"1"`
	}
	data, err := encoding.GetCodecV2("proto").Marshal(&User{Name: "Ada"})
	defer data.Free()
	fmt.Printf("%q %v\n", data.Materialize(), err)
	// Output: "\n\x03Ada" <nil>
}
