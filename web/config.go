package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/http/bypass"
	"github.com/brisk-go/brisk/internal/setting"
)

// A Config holds the settings of the package's functions. The zero Config is the default.
// A Config never changes: each With method returns a copy. It is safe for concurrent use.
type Config struct {
	shared          *settings // nil for the defaults, and never changed
	pretty, fields  bool
	compress, etags bool
	heartbeat       time.Duration // 0 if it has not been set, and negative for none
}

type settings struct {
	given     []brisk.Codec
	special   []brisk.Codec        // those that are only for the types that they serve
	byType    *mem.Memo[*settings] // see forType
	limits    brisk.Limits
	csv       csv.Config
	validator *validator // or nil
	report    func(*http.Request, *Problem)

	// What follows is derived from given and limits.
	codecs  []brisk.Codec
	guards  []*bypass.Guard // of each codec
	marking []brisk.Codec   // each as a markingCodec that sorts the keys of maps, for responses with an ETag
	types   []mediaType     // of each codec
	// home is the codec that is expected to take every type: JSON, or else the first. Where it
	// fails the program is at fault. Where only another does, the client has picked the wrong one.
	home int
	json json.Config // for streams and patches

	streamForms []*streamForm
	streamTypes []mediaType // of each form
}

const (
	defaultMaxBytes = 16 << 20
	maxCodecs       = 16
)

var defaults = defaultSettings()

func defaultSettings() *settings {
	s := new(settings)
	for _, f := range ownFormats {
		s.given = append(s.given, f.codec.zero())
	}
	return s.derive()
}

func (c Config) settings() *settings { return cmp.Or(c.shared, defaults) }

// fork gives c settings of its own, to change.
func (c *Config) fork() *settings {
	c.shared = new(*c.settings())
	c.shared.byType = new(mem.Memo[*settings])
	return c.shared
}

// WithCodecs replaces the formats of bodies and responses, which by default are the zero Configs of
// json, msgpack and protobuf. A client that has no preference gets the first. [Stream] takes the
// settings of the json.Config among them, and offers MessagePack and Protobuf if they are there.
//
// A format is passed over for a type whose JSON form it would get around, as with a MarshalJSON that
// hides a field, unless that type has the method AllowAllFormats().
//
// A codec with the method Serves(reflect.Type) bool, such as those of contrib/protobuf for generated
// messages, is only for the types that it serves, and those get no other kind. The remaining
// types get the remaining codecs, or the defaults if there is none.
//
// It panics unless there are 1 to 16 codecs, each with a well-formed content type.
func (c Config) WithCodecs(codecs ...brisk.Codec) Config {
	if len(codecs) == 0 || len(codecs) > maxCodecs {
		panic(fmt.Sprintf("web: WithCodecs takes 1 to %d codecs, not %d", maxCodecs, len(codecs)))
	}
	c.fork().given, c.shared.special = splitSpecial(codecs)
	c.shared.derive()
	return c
}

// WithLimits replaces the limits on a request's body. MaxBytes bounds its size after compression is
// undone, and is 16 MiB unless it is positive. The other two, if positive, replace those of each
// of brisk's codecs. Where neither has a MaxElements, a body may have as many elements as would fill
// 32 times MaxBytes, or 512 MiB if that is more, and never fewer than 1,000,000.
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.fork().limits = limits
	c.shared.derive()
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.settings().limits }

// WithValidator sets a check of every decoded body, which runs before the body's own Validate
// method. v is a pointer to the value, or the value itself if that is a pointer. See [Decode] for
// what its error leads to.
//
// It may be StructCtx of github.com/go-playground/validator. Each broken rule is then a [FieldError],
// and of a list or a map each struct is checked.
func (c Config) WithValidator(validate func(ctx context.Context, v any) error) Config {
	c.fork().validator = newValidator(validate)
	return c
}

// WithReport sets a function that is told of each problem that is sent, and of each stream that is
// cut off, for logs and metrics. It runs in the handler's goroutine, and must not change p.
// By default, and with nil, those with a status of 500 or more go to [log/slog.Default].
func (c Config) WithReport(report func(r *http.Request, p *Problem)) Config {
	c.fork().report = report
	return c
}

// WithCSV sets how [Stream] writes CSV. If config has a mask, ?fields= is passed over for CSV.
func (c Config) WithCSV(config csv.Config) Config {
	c.fork().csv = config
	return c
}

// WithPretty says whether ?pretty in the URL indents a JSON response. By default it is passed over.
// It allocates nothing, so it can be called for each request.
func (c Config) WithPretty(on bool) Config {
	c.pretty = on
	return c
}

// WithFields says whether ?fields= in the URL selects the fields of a response, as the list of
// [brisk.NewMask] does. By default it is passed over. It allocates nothing, so it can be called for
// each request.
func (c Config) WithFields(on bool) Config {
	c.fields = on
	return c
}

// WithCompression says whether a response of 1 KiB or more, and any stream, is compressed with zstd or
// gzip for a client that takes either. By default none is. It allocates nothing, so it can be called
// for each request.
//
// Turn it off for a response that has both a secret and text that a stranger can choose, since its
// size then gives the secret away.
func (c Config) WithCompression(on bool) Config {
	c.compress = on
	return c
}

// WithETags says whether [Respond] gives a success an ETag, and looks at a request's conditions, as
// [RespondCached] always does. By default it doesn't. It allocates nothing, so it can be called for
// each request.
func (c Config) WithETags(on bool) Config {
	c.etags = on
	return c
}

// WithHeartbeat makes each [Stream] a feed, which sends its headers at once, and sets how often a
// feed tells proxies that it is alive. Zero means never. By default only a stream of events is a
// feed, with 15 seconds. Only events and the JSON array have room for a heartbeat.
func (c Config) WithHeartbeat(interval time.Duration) Config {
	c.heartbeat = cmp.Or(interval, -1)
	return c
}

func (s *settings) derive() *settings {
	s.codecs, s.guards, s.marking, s.types, s.json = nil, nil, nil, nil, json.Config{}
	for i, codec := range s.given {
		codec = withLimits(codec, s.limits)
		s.guards = append(s.guards, bypass.For(codec))
		s.types = append(s.types, newMediaType(codec.ContentType()))
		s.codecs = append(s.codecs, codec)
		s.marking = append(s.marking, markingCodec{setting.SortedKeys(codec), s.guards[i]})
	}
	s.home = max(slices.IndexFunc(s.types, func(t mediaType) bool { return t.json }), 0)
	if own, ok := s.codecs[s.home].(jsonCodec); ok {
		s.json = own.WithDetailedErrors(false)
	}
	s.deriveStreams()
	return s
}

// A jsonCodec is a json.Config, or a type that embeds one to give it another content type.
type jsonCodec interface {
	WithDetailedErrors(on bool) json.Config
}

func (s *settings) maxBytes() int { return limit.Or(s.limits.MaxBytes, defaultMaxBytes) }
