package workload

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

// payment has fields with JSON methods. None of them calls a JSON library,
// which would put that library's time into every contender's.
type payment struct {
	ID      int64    `json:"id"`
	Amount  cents    `json:"amount"`
	Fee     *cents   `json:"fee"`
	Timeout duration `json:"timeout"`
	Route   route    `json:"route"`
}

func newPayment(r *rand.Rand) payment {
	return payment{
		ID: r.Int64N(1e9), Amount: cents(r.IntN(1e6)), Fee: mostly(r, cents(r.IntN(500))),
		Timeout: duration(time.Duration(1+r.IntN(600)) * time.Second), Route: route{r.IntN(1e4), r.IntN(1e4)},
	}
}

// cents is written as a number with two decimals.
type cents uint64

func (c cents) MarshalJSON() ([]byte, error) {
	text := strconv.AppendUint(make([]byte, 0, 24), uint64(c/100), 10)
	return append(text, '.', '0'+byte(c/10%10), '0'+byte(c%10)), nil
}

func (c *cents) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseUint(strings.Replace(string(data), ".", "", 1), 10, 64)
	*c = cents(n)
	return err
}

// duration is written as a string, such as "1m30s".
type duration time.Duration

func (d duration) MarshalJSON() ([]byte, error) {
	return []byte(`"` + time.Duration(d).String() + `"`), nil
}

func (d *duration) UnmarshalJSON(data []byte) error {
	parsed, err := time.ParseDuration(strings.Trim(string(data), `"`))
	*d = duration(parsed)
	return err
}

// route is written as an array of its two ends.
type route struct{ from, to int }

func (r route) MarshalJSON() ([]byte, error) {
	return []byte("[" + strconv.Itoa(r.from) + "," + strconv.Itoa(r.to) + "]"), nil
}

func (r *route) UnmarshalJSON(data []byte) (err error) {
	from, to, _ := strings.Cut(strings.Trim(string(data), "[]"), ",")
	if r.from, err = strconv.Atoi(from); err != nil {
		return err
	}
	r.to, err = strconv.Atoi(to)
	return err
}

// connection has fields with text methods.
type connection struct {
	Trace    traceID        `json:"trace"`
	Client   netip.Addr     `json:"client"`
	Upstream netip.AddrPort `json:"upstream"`
	Severity severity       `json:"severity"`
	Status   int            `json:"status"`
}

func newConnection(r *rand.Rand) connection {
	return connection{
		Trace: traceID(listOf(16, 16, randomByte)(r)), Client: ipAddress(r),
		Upstream: netip.AddrPortFrom(ipAddress(r), pick[uint16](r, 443, 8080)),
		Severity: severity(r.IntN(len(severityNames))), Status: pick(r, 200, 200, 404, 503),
	}
}

func ipAddress(r *rand.Rand) netip.Addr {
	size := pick(r, 4, 4, 4, 16)
	addr, _ := netip.AddrFromSlice(listOf(size, size, randomByte)(r))
	return addr
}

type traceID [16]byte

func (t traceID) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, t[:]), nil }

func (t *traceID) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(t)) {
		return fmt.Errorf("trace ID of %d characters", len(text))
	}
	_, err := hex.Decode(t[:], text)
	return err
}

type severity int

var severityNames = []string{"debug", "info", "warning", "error"}

func (s severity) MarshalText() ([]byte, error) { return []byte(severityNames[s]), nil }

func (s *severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown severity %q", string(text))
	}
	*s = severity(i)
	return nil
}
