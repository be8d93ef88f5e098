package recipes

import (
	"context"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sr"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// startKafka returns a client of a new broker. It sends nothing until it is flushed, so it holds
// each value for as long as any client would.
func startKafka(t *testing.T) *kgo.Client {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	check(t, err)
	t.Cleanup(cluster.Close)
	client, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.ManualFlushing(), kgo.DisableClientMetrics(),
		kgo.DefaultProduceTopic("orders"), kgo.ConsumeTopics("orders"))
	check(t, err)
	t.Cleanup(client.Close)
	return client
}

func flushAndFetch(t *testing.T, client *kgo.Client, n int) (records []*kgo.Record) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(t, client.Flush(ctx))
	for len(records) < n {
		fetches := client.PollFetches(ctx)
		check(t, fetches.Err())
		records = append(records, fetches.Records()...)
	}
	return records
}

func reportTo(t *testing.T) func(*kgo.Record, error) {
	return func(_ *kgo.Record, err error) {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestKafka(t *testing.T) {
	client, want := startKafka(t), orders()
	for _, codec := range []brisk.Codec{json.Config{}, msgpack.Config{}, protobuf.Config{}} {
		for _, o := range want {
			check(t, produce(t.Context(), client, codec, &o, reportTo(t)))
		}
		var got []order
		for _, record := range flushAndFetch(t, client, len(want)) {
			o, err := consume[order](record, codec)
			check(t, err)
			clear(record.Value)
			got = append(got, o)
		}
		same(t, codec.ContentType(), got, want)
	}
}

func TestSchemaRegistryFraming(t *testing.T) {
	client, want := startKafka(t), orders()
	var serde sr.Serde
	registerSchema[order](&serde, 7)
	for _, o := range want {
		data, err := serde.Encode(&o)
		check(t, err)
		client.Produce(t.Context(), &kgo.Record{Value: data}, reportTo(t))
	}
	for i, record := range flushAndFetch(t, client, len(want)) {
		same(t, "the header", record.Value[:6], []byte{0, 0, 0, 0, 7, 0})
		var got order
		check(t, serde.Decode(record.Value, &got))
		same(t, "the value", got, want[i])
	}
}
