package guide

import (
	"bufio"
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	stdbase64 "encoding/base64"
	stdbinary "encoding/binary"
	stdcsv "encoding/csv"
	"encoding/gob"
	"encoding/pem"
	"encoding/xml"
	"errors"
	"io"
	"math/big"
	"time"

	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/base64"
	"github.com/brisk-go/brisk/encoding/binary"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/xmlstream"
	"github.com/brisk-go/brisk/internal/pattern"
)

// formats has the patterns of the formats other than JSON.
func formats() []comparison {
	return append(append(csvPatterns(), textPatterns()...), binaryLoop(), putAppend(), gobPerMessage(), wholeXML(), pemBlamed())
}

type rowWriter interface {
	Write([]string) error
	Flush()
	Error() error
}

func csvPatterns() []comparison {
	rows := each(workload.Mediums(), func(u workload.Medium) []string { return []string{u.ID, u.Name, u.Email, u.Country} })
	export := func(out rowWriter, flushEach bool) error {
		for _, row := range rows {
			if err := out.Write(row); err != nil {
				return err
			}
			if flushEach {
				out.Flush()
			}
		}
		out.Flush()
		return out.Error()
	}
	return []comparison{{
		pattern: pattern.CSVRows, toFile: true,
		before: func(w io.Writer, _ int) (any, error) { return nil, export(stdcsv.NewWriter(w), true) },
		dropIn: func(w io.Writer, _ int) (any, error) { return nil, export(csv.NewWriter(w), true) },
		after:  func(w io.Writer, _ int) (any, error) { return nil, export(csv.NewWriter(w), false) },
	}, {
		pattern: pattern.CSVBufio, toFile: true,
		before: func(w io.Writer, _ int) (any, error) {
			buffered := bufio.NewWriter(w)
			return nil, errors.Join(export(stdcsv.NewWriter(buffered), false), buffered.Flush())
		},
		dropIn: func(w io.Writer, _ int) (any, error) {
			buffered := bufio.NewWriter(w)
			return nil, errors.Join(export(csv.NewWriter(buffered), false), buffered.Flush())
		},
		after: func(w io.Writer, _ int) (any, error) { return nil, export(csv.NewWriter(w), false) },
	}}
}

func textPatterns() []comparison {
	blobs := texts(workload.Larges())
	var buffer []byte
	appended := func(w io.Writer, i int) (any, error) {
		buffer = base64.StdEncoding.AppendEncode(buffer[:0], blobs[i])
		return send(w)(buffer, nil)
	}
	stream := func(encoder io.WriteCloser, i int) (any, error) {
		_, err := encoder.Write(blobs[i])
		return nil, errors.Join(err, encoder.Close())
	}
	return []comparison{{
		pattern: pattern.EncodeToString, after: appended,
		before: func(w io.Writer, i int) (any, error) {
			return send(w)([]byte(stdbase64.StdEncoding.EncodeToString(blobs[i])), nil)
		},
		dropIn: func(w io.Writer, i int) (any, error) {
			return send(w)([]byte(base64.StdEncoding.EncodeToString(blobs[i])), nil)
		},
	}, {
		pattern: pattern.TextStream, after: appended,
		before: func(w io.Writer, i int) (any, error) {
			return stream(stdbase64.NewEncoder(stdbase64.StdEncoding, w), i)
		},
		dropIn: func(w io.Writer, i int) (any, error) { return stream(base64.NewEncoder(base64.StdEncoding, w), i) },
	}}
}

func binaryLoop() comparison {
	type record struct {
		At          int64
		Price, Size float64
	}
	records := each(workload.Ticks(), func(t workload.Tick) record { return record{t.TS, t.Price, t.Size} })
	data, got := must(stdbinary.Append(nil, stdbinary.BigEndian, records)), make([]record, len(records))
	loop := func(read func(io.Reader, binary.ByteOrder, any) error) way {
		return func(io.Writer, int) (_ any, err error) {
			clear(got)
			for k, r := 0, bytes.NewReader(data); k < len(got) && err == nil; k++ {
				err = read(r, binary.BigEndian, &got[k])
			}
			return &got, err
		}
	}
	codec := must(binary.NewCodec[record](binary.BigEndian))
	return comparison{pattern: pattern.BinaryLoop, before: loop(stdbinary.Read), dropIn: loop(binary.Read), after: func(io.Writer, int) (_ any, err error) {
		clear(got)
		for k := 0; k < len(got) && err == nil; k++ {
			_, err = codec.Decode(data[k*codec.Size():], &got[k])
		}
		return &got, err
	}}
}

func putAppend() comparison {
	ticks := workload.Ticks()
	var buffer []byte
	return comparison{pattern: pattern.PutAppend, before: func(w io.Writer, _ int) (any, error) {
		out := buffer[:0]
		for k := range ticks {
			scratch := make([]byte, 4)
			stdbinary.BigEndian.PutUint32(scratch, uint32(ticks[k].TS)) //brisk:ignore putappend the pattern
			out = append(out, scratch...)
		}
		buffer = out
		return send(w)(out, nil)
	}, after: func(w io.Writer, _ int) (any, error) {
		out := buffer[:0]
		for k := range ticks {
			out = stdbinary.BigEndian.AppendUint32(out, uint32(ticks[k].TS))
		}
		buffer = out
		return send(w)(out, nil)
	}}
}

func gobPerMessage() comparison {
	users := workload.Mediums()
	marshal := func(v any) ([]byte, error) {
		var b bytes.Buffer
		err := gob.NewEncoder(&b).Encode(v)
		return b.Bytes(), err
	}
	unmarshal := func(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) }
	return comparison{
		pattern: pattern.GobPerMessage,
		before: func(_ io.Writer, i int) (any, error) {
			return roundTrip[workload.Medium](marshal, unmarshal, &users[i])
		},
		after: func(_ io.Writer, i int) (any, error) {
			return roundTrip[workload.Medium](gobstream.Marshal, gobstream.Unmarshal, &users[i])
		},
	}
}

func wholeXML() comparison {
	type shop struct {
		Items     []workload.Item    `xml:"item"`
		Addresses []workload.Address `xml:"address"`
	}
	var all shop
	for _, order := range workload.Larges() {
		all.Items = append(all.Items, order.Items...)
	}
	all.Addresses = each(workload.Larges()[:5], func(order workload.Large) workload.Address { return order.Billing })
	document := must(xml.Marshal(all))
	return comparison{pattern: pattern.WholeXML, single: true, before: func(io.Writer, int) (any, error) {
		var wanted struct {
			Addresses []workload.Address `xml:"address"`
		}
		return &wanted.Addresses, xml.Unmarshal(document, &wanted)
	}, after: func(io.Writer, int) (any, error) {
		var addresses []workload.Address
		for address, err := range xmlstream.ReadElements[workload.Address](bytes.NewReader(document), "shop/address", xmlstream.Config{}) {
			if err != nil {
				return nil, err
			}
			addresses = append(addresses, address)
		}
		return addresses, nil
	}}
}

// pemBlamed shows the most that a faster PEM could save, by leaving it out.
func pemBlamed() comparison {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), DNSNames: []string{"example.com", "www.example.com"}, NotAfter: time.Unix(2e9, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, BasicConstraintsValid: true,
	}
	template.Subject.CommonName, template.Subject.Organization = "example.com", []string{"Example"}
	der := must(x509.CreateCertificate(nil, template, template, key.Public(), key))
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	parse := func(der []byte) (any, error) {
		certificate, err := x509.ParseCertificate(der)
		if err != nil {
			return nil, err
		}
		return &certificate.DNSNames, nil
	}
	return comparison{pattern: pattern.PEM, before: func(io.Writer, int) (any, error) {
		block, _ := pem.Decode(text)
		return parse(block.Bytes)
	}, after: func(io.Writer, int) (any, error) { return parse(der) }}
}
