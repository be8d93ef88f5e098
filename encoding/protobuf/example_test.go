package protobuf_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type User struct {
	ID    int64    `json:"id" proto:"1"`
	Name  string   `json:"name" proto:"2"`
	Roles []string `json:"roles" proto:"3"`
}

func Example() {
	data, err := protobuf.Marshal(&User{ID: 150, Name: "Ada"})
	if err != nil {
		log.Fatal(err)
	}
	var user User
	if err := protobuf.Unmarshal(data, &user); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n%+v\n", data, user)
	// Output:
	// 08 96 01 12 03 41 64 61
	// {ID:150 Name:Ada Roles:[]}
}

func Example_oneof() {
	type Contact struct {
		Email *string               `proto:"1,oneof=address"`
		Phone brisk.Optional[int64] `proto:"2,oneof=address"`
	}
	_, err := protobuf.Marshal(Contact{Email: new("ada@example.com"), Phone: brisk.Some[int64](5550100)})
	fmt.Println(err)
	// Output:
	// protobuf: field protobuf_test.Contact.Email: it is set together with protobuf_test.Contact.Phone, but the oneof address takes just one
}

func Example_fieldMask() {
	mask, err := brisk.NewMask[User]("name")
	if err != nil {
		log.Fatal(err)
	}
	data, err := protobuf.Marshal(mask.Apply(&User{ID: 150, Name: "Ada"}))
	fmt.Printf("% x %v\n", data, err)
	// Output: 12 03 41 64 61 <nil>
}

func ExampleMerge() {
	user := User{ID: 1, Name: "Ada", Roles: []string{"reader"}}
	update, err := protobuf.Marshal(User{Name: "Ada L.", Roles: []string{"writer"}})
	if err != nil {
		log.Fatal(err)
	}
	err = protobuf.Merge(update, &user)
	fmt.Println(user, err)
	// Output: {1 Ada L. [reader writer]} <nil>
}

func ExampleReadValues() {
	var stream bytes.Buffer
	users := []User{{ID: 1, Name: "Ada"}, {ID: 2, Name: "Grace"}}
	if err := protobuf.WriteValues(&stream, slices.Values(users), protobuf.Config{}); err != nil {
		log.Fatal(err)
	}
	bounded := protobuf.Config{}.WithLimits(brisk.Limits{MaxBytes: 1 << 20})
	for user, err := range protobuf.ReadValues[User](&stream, bounded) {
		fmt.Println(user.Name, err)
	}
	// Output:
	// Ada <nil>
	// Grace <nil>
}

func ExampleDecodeError() {
	err := protobuf.Unmarshal([]byte("\x1a\x01a\x1a\x01\xff"), new(User))
	if fault, ok := errors.AsType[*protobuf.DecodeError](err); ok {
		fmt.Println(fault.Offset, fault.Pointer, fault.Reason)
	}
	// Output: 5 /roles/1 a string is not valid UTF-8
}
