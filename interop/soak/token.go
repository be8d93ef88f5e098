package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strconv"
	"sync/atomic"
)

// A token is a prefix, a serial number and that number's checksum. The checksum keeps a token that
// a client has garbled, and the server has echoed, from passing for another request's.
const (
	tokenPrefix = "zq"
	tokenLength = len(tokenPrefix) + 10 + 8
)

var lastSerial atomic.Uint64

func newToken() string { return tokenOf(lastSerial.Add(1)) }

func tokenOf(serial uint64) string {
	digits := fmt.Sprintf("%010x", serial)
	return fmt.Sprintf("%s%s%08x", tokenPrefix, digits, crc32.ChecksumIEEE([]byte(digits)))
}

// foreignToken returns the first token in data that is neither own nor in due, or "".
func foreignToken(data []byte, own string, due []byte) string {
	for {
		i := bytes.Index(data, []byte(tokenPrefix))
		if i < 0 || len(data)-i < tokenLength {
			return ""
		}
		if found := data[i : i+tokenLength]; string(found) != own {
			serial, err := strconv.ParseUint(string(found[len(tokenPrefix):][:10]), 16, 64)
			if err == nil && tokenOf(serial) == string(found) && !bytes.Contains(due, found) {
				return string(found)
			}
		}
		data = data[i+len(tokenPrefix):]
	}
}
