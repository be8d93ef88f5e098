package jsonbench

import "testing"

func TestSameValue(t *testing.T) {
	const want = `{"a":[1.5,"<",null],"b":9007199254740993}`
	for got, same := range map[string]bool{
		`{"b":9007199254740993,"a":[15e-1,"\u003c",null]}` + "\n": true,
		`{"a":[1.5,"<",null],"b":9007199254740992}`:               false,
		`{"a":[1.5,null,"<"],"b":9007199254740993}`:               false,
		`{"a":[1.5,"<",{}],"b":9007199254740993}`:                 false,
		`{"a":[1.5,"<",null]}`:                                    false,
		want + "}":                                                false,
	} {
		if sameValue([]byte(got), []byte(want)) != same {
			t.Errorf("%s: want %t", got, same)
		}
	}
}
