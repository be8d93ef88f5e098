package proto_test

import (
	"fmt"
	"log"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
)

func Example() {
	data, err := proto.Marshal(&durationpb.Duration{Seconds: 90})
	if err != nil {
		log.Fatal(err)
	}
	var timeout durationpb.Duration
	if err := proto.Unmarshal(data, &timeout); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x %v\n", data, timeout.AsDuration())
	// Output: 085a 1m30s
}
