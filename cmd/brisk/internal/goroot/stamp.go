package goroot

import (
	"bufio"
	"io"
	"os"
	"regexp"
)

// A stamp is a string that the engine keeps, and so is in the data of every binary that has the engine,
// whatever its format and whether or not it is stripped. It holds the digest of the engine's sources.
func stamp(digest string) string { return stampEdge + "brisk engine " + digest + stampEdge }

// stampEdge is a byte that sources, which a binary may embed, don't have.
const stampEdge = "\x01"

var stampText = regexp.MustCompile("^brisk engine ([0-9a-f]{16})" + stampEdge + "$")

// EngineIn returns the digest of the engine that is built into the named binary, or "" if it has none.
func EngineIn(binary string) (string, error) {
	file, err := os.Open(binary)
	if err != nil {
		return "", err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	for {
		piece, err := reader.ReadSlice(stampEdge[0])
		if err == io.EOF {
			return "", nil
		}
		if err != nil && err != bufio.ErrBufferFull {
			return "", err
		}
		if match := stampText.FindSubmatch(piece); match != nil {
			return string(match[1]), nil
		}
	}
}
