package gobstream_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/brisk-go/brisk/encoding/gobstream"
)

func ExampleMarshal() {
	type Session struct {
		User  string
		Roles []string
	}
	data, err := gobstream.Marshal(Session{"ana", []string{"admin"}})
	if err != nil {
		log.Fatal(err)
	}
	var s Session
	err = gobstream.Unmarshal(data, &s)
	fmt.Println(s, err)
	// Output: {ana [admin]} <nil>
}

func ExampleEncoder() {
	type Tick struct{ Price int }
	var connection bytes.Buffer

	ticks := gobstream.NewEncoder[Tick](&connection, gobstream.Config{})
	if err := ticks.SendSchema(); err != nil {
		log.Fatal(err)
	}
	for _, price := range []int{101, 99} {
		if err := ticks.Encode(Tick{price}); err != nil {
			log.Fatal(err)
		}
	}

	for tick, err := range gobstream.ReadValues[Tick](&connection, gobstream.Config{}) {
		fmt.Println(tick, err)
	}
	// Output:
	// {101} <nil>
	// {99} <nil>
}
