package guide

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/pattern"
	"github.com/brisk-go/brisk/slogjson"
)

// writing has the patterns of code that encodes JSON.
func writing() []comparison {
	orders := workload.Larges()
	var buffer []byte
	appended := func(w io.Writer, i int) (_ any, err error) {
		buffer, err = json.Append(buffer[:0], &orders[i])
		return send(w)(buffer, err)
	}
	marshalWrite := inJSON(pattern.MarshalWrite, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshal(&orders[i]))
	}, appended)
	callBuffer := inJSON(pattern.CallBuffer, func(l library, w io.Writer, i int) (any, error) {
		var b bytes.Buffer
		err := l.encode(&b, &orders[i])
		return send(w)(bytes.TrimSpace(b.Bytes()), err)
	}, appended)
	indent := inJSON(pattern.Indent, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshalIndent(&orders[i], "", "  "))
	}, func(w io.Writer, i int) (any, error) { return send(w)(json.Marshal(&orders[i])) })
	return []comparison{marshalWrite, callBuffer, keeping[workload.Large](indent), formatMarshal(), stringCopy(), collectedSlice(), dynamicFields()}
}

type formattedDay time.Time

func (d formattedDay) MarshalJSON() ([]byte, error) {
	//brisk:ignore formatmarshal the pattern
	return []byte(fmt.Sprintf("%q", time.Time(d).Format(time.DateOnly))), nil //nolint:modernize // the pattern
}

func formatMarshal() comparison {
	type formatted struct{ Day formattedDay }
	type tagged struct {
		Day time.Time `brisk:"layout=DateOnly"`
	}
	users := workload.Mediums()
	before := each(users, func(u workload.Medium) formatted { return formatted{formattedDay(u.Created)} })
	after := each(users, func(u workload.Medium) tagged { return tagged{u.Created} })
	return inJSON(pattern.FormatMarshal, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshal(before[i : i+20]))
	}, func(w io.Writer, i int) (any, error) { return send(w)(json.Marshal(after[i : i+20])) })
}

// A redirect lets one logger serve whichever writer a way is given.
type redirect struct{ io.Writer }

func stringCopy() comparison {
	users, out := workload.Mediums(), new(redirect)
	stock, fast := slog.New(slog.NewJSONHandler(out, nil)), slog.New(slogjson.NewHandler(out, nil))
	asString := func(l library, logger *slog.Logger) way {
		return func(w io.Writer, i int) (any, error) {
			data, err := l.marshal(&users[i])
			out.Writer = w
			logger.Info("saved", "user", string(data))
			return nil, err
		}
	}
	c := comparison{pattern: pattern.StringCopy, before: asString(standard, stock), dropIn: asString(dropIn, fast)}
	c.after = func(w io.Writer, i int) (any, error) {
		out.Writer = w
		fast.Info("saved", "user", &users[i])
		return nil, nil
	}
	c.meaning = func(output []byte) []byte {
		var quoted struct{ User string }
		if json.Unmarshal(output, &quoted) == nil {
			return []byte(quoted.User)
		}
		return must(json.Lookup(output, "/user"))
	}
	return c
}

func collectedSlice() comparison {
	users := workload.Mediums()
	query := func(yield func(workload.Medium) bool) {
		for k := 0; k < 10_000 && yield(users[k%len(users)]); k++ {
		}
	}
	c := inJSON(pattern.CollectedSlice, func(l library, w io.Writer, _ int) (any, error) {
		return nil, l.encode(w, slices.Collect(query))
	}, func(w io.Writer, _ int) (any, error) { return nil, json.WriteArray(w, query, json.Config{}) })
	c.meaning, c.single = bytes.TrimSpace, true
	return c
}

func dynamicFields() comparison {
	type typed struct {
		Devices []struct {
			workload.Device
			Attributes struct {
				Brightness int    `json:"brightness"`
				Reachable  bool   `json:"reachable"`
				Room       string `json:"room"`
			} `json:"attributes"`
		} `json:"devices"`
		Total     int    `json:"total"`
		RequestID string `json:"request_id"`
	}
	lists := texts(workload.DeviceLists()[:messages])
	return keeping[workload.Devices](inJSON(pattern.DynamicFields, func(l library, w io.Writer, i int) (any, error) {
		return relay[workload.Devices](l, w, lists[i])
	}, func(w io.Writer, i int) (any, error) { return relay[typed](dropIn, w, lists[i]) }))
}

func relay[T any](l library, w io.Writer, text []byte) (any, error) {
	v := new(T)
	if err := l.unmarshal(text, v); err != nil {
		return nil, err
	}
	return nil, l.encode(w, v)
}
