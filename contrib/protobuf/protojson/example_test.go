package protojson_test

import (
	"fmt"
	"log"

	"google.golang.org/protobuf/types/known/apipb"

	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
)

func Example() {
	var method apipb.Method
	err := protojson.Unmarshal([]byte(`{"name": "Watch", "response_streaming": true}`), &method)
	if err != nil {
		log.Fatal(err)
	}
	text, err := protojson.Marshal(&method)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"name":"Watch","responseStreaming":true}
}

func ExampleMarshalOptions() {
	options := protojson.MarshalOptions{Indent: "  ", UseProtoNames: true}
	text, err := options.Marshal(&apipb.Method{Name: "Watch", ResponseStreaming: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output:
	// {
	//   "name": "Watch",
	//   "response_streaming": true
	// }
}
