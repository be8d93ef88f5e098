package brisk_test

import (
	"errors"
	"fmt"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
)

// A Color stands for a type of another module, which has no text methods.
type Color struct{ R, G, B uint8 }

func init() {
	brisk.RegisterText(
		func(c Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) },
		func(text string) (c Color, err error) {
			_, err = fmt.Sscanf(text, "#%02x%02x%02x", &c.R, &c.G, &c.B)
			return c, err
		},
	)
}

func ExampleRegisterText() {
	data, err := json.Marshal(map[string]Color{"sky": {0x87, 0xce, 0xeb}})
	fmt.Println(string(data), err)
	// Output: {"sky":"#87ceeb"} <nil>
}

func ExampleOptional() {
	var patch struct {
		Name  brisk.Optional[string] `json:"name,omitzero"`
		Email brisk.Optional[string] `json:"email,omitzero"`
		Age   brisk.Optional[int]    `json:"age,omitzero"`
	}
	if err := json.Unmarshal([]byte(`{"email":null,"age":31}`), &patch); err != nil {
		panic(err)
	}
	user := struct {
		Name, Email string
		Age         int
	}{"Ada", "ada@example.com", 30}
	patch.Name.Patch(&user.Name)
	patch.Email.Patch(&user.Email)
	patch.Age.Patch(&user.Age)
	fmt.Printf("%+v\n", user)
	fmt.Println(patch.Name.IsZero(), patch.Email.IsNull())
	fmt.Println(patch.Age.Get())
	// Output:
	// {Name:Ada Email: Age:31}
	// true true
	// 31 true
}

func ExampleNewMask() {
	type Owner struct {
		Name  string `json:"name"`
		Email string `json:"email"`
	}
	type Device struct {
		ID     int    `json:"id"`
		Serial string `json:"serial"`
		Owner  *Owner `json:"owner"`
	}
	mask, err := brisk.NewMask[Device]("id,owner.email")
	if err != nil {
		panic(err)
	}
	text, err := json.Marshal(mask.Apply([]Device{{1, "A-1", &Owner{"Ada", "ada@example.com"}}}))
	fmt.Println(string(text), err)

	_, err = brisk.NewMask[Device]("id,owner.phone")
	fmt.Println(err)
	// Output:
	// [{"id":1,"owner":{"email":"ada@example.com"}}] <nil>
	// brisk: field mask: unknown field "owner.phone"
}

func ExampleLimits() {
	var codec brisk.Codec = json.Config{}.WithLimits(brisk.Limits{MaxElements: 3})
	var numbers []int
	err := codec.Unmarshal([]byte(`[1,2,3,4]`), &numbers)
	if limit, ok := errors.AsType[*brisk.LimitError](err); ok {
		fmt.Println(limit.Limit, limit.Max)
	}
	// Output: MaxElements 3
}
