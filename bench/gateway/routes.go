package main

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/bench/suites/protobench/pb"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// A route is a row of the table.
type route struct {
	title     string
	exchanges []exchange
}

// An exchange is a POST, or a GET if it has no body.
type exchange struct {
	path string
	body []byte
	want proto.Message
}

func newRoutes() ([]route, error) {
	pages, err := messagesOf("devices", new(pb.Devices))
	list := route{title: "GET a page of devices"}
	for i, page := range pages {
		list.exchanges = append(list.exchanges, exchange{path: fmt.Sprint("/devices/", i), want: page})
	}
	orders, ordersErr := postRoute("POST an order, and get it back", "large", new(pb.Large))
	ticks, ticksErr := postRoute("POST a tick, and get it back", "tick", new(pb.Tick))
	return []route{list, orders, ticks}, errors.Join(err, ordersErr, ticksErr)
}

func postRoute(title, name string, kind proto.Message) (route, error) {
	messages, err := messagesOf(name, kind)
	r := route{title: title}
	for _, m := range messages {
		body, bodyErr := protojson.Marshal(m)
		r.exchanges, err = append(r.exchanges, exchange{"/" + name, body, m}), errors.Join(err, bodyErr)
	}
	return r, err
}

// messagesOf returns a workload as generated messages of the same type as kind.
func messagesOf(name string, kind proto.Message) (messages []proto.Message, _ error) {
	all := workload.Records()
	w := all[slices.IndexFunc(all, func(w workload.Workload) bool { return w.Name == name })]
	for _, text := range w.Messages {
		plain, m := w.New(), kind.ProtoReflect().New().Interface()
		if err := json.Unmarshal(text, plain); err != nil {
			return nil, err
		}
		data, err := protobuf.Marshal(plain)
		if err := errors.Join(err, proto.Unmarshal(data, m)); err != nil {
			return nil, err
		}
		messages = append(messages, m)
	}
	return messages, nil
}
