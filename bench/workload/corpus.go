package workload

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Canada is a GeoJSON outline: almost all floats.
type Canada struct {
	Type     string `json:"type"`
	Features []struct {
		Type       string            `json:"type"`
		Properties map[string]string `json:"properties"`
		Geometry   struct {
			Type        string         `json:"type"`
			Coordinates [][][2]float64 `json:"coordinates"`
		} `json:"geometry"`
	} `json:"features"`
}

// SourceTree is a recursive tree of small records.
type SourceTree struct {
	Tree     *SourceNode `json:"tree"`
	Username string      `json:"username"`
}

// SourceNode is one file or folder of a SourceTree.
type SourceNode struct {
	Name    string       `json:"name"`
	Kids    []SourceNode `json:"kids"`
	Weight  float64      `json:"cl_weight"`
	Touches int          `json:"touches"`
	Min     int64        `json:"min_t"`
	Max     int64        `json:"max_t"`
	Mean    int64        `json:"mean_t"`
}

// TwitterIDs wants two fields of each status, so most of the input is skipped.
type TwitterIDs struct {
	Statuses []struct {
		ID   int64 `json:"id"`
		User struct {
			ScreenName string `json:"screen_name"`
		} `json:"user"`
	} `json:"statuses"`
}

// Corpus returns the public benchmark documents that ship in every Go distribution.
func Corpus() ([]Workload, error) {
	documents, err := readDocuments("twitter_status", "citm_catalog", "canada_geometry",
		"synthea_fhir", "golang_source", "string_unicode")
	if err != nil {
		return nil, fmt.Errorf("reading the documents in the Go distribution: %w", err)
	}
	twitter, citm := documents["twitter_status"], documents["citm_catalog"]
	return []Workload{
		of[Twitter]("twitter", twitter),
		of[Citm]("citm", citm),
		of[Canada]("canada", documents["canada_geometry"]),
		of[Synthea]("synthea", documents["synthea_fhir"]),
		of[SourceTree]("source", documents["golang_source"]),
		of[Scripts]("unicode", documents["string_unicode"]),
		of[TwitterIDs]("twitter-ids", twitter).decodeOnly(),
		of[any]("twitter-any", twitter),
		of[any]("citm-any", citm),
	}, nil
}

func readDocuments(names ...string) (map[string][]byte, error) {
	output, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	root := strings.TrimSpace(string(output))
	folder := os.DirFS(filepath.Join(root, "src/encoding/json/internal/jsontest"))
	decompressor := must(zstd.NewReader(nil))
	defer decompressor.Close()
	documents := map[string][]byte{}
	for _, name := range names {
		// The subfolder's name differs between Go releases.
		paths := must(fs.Glob(folder, "*/"+name+".json.zst"))
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no %s.json.zst; the suite \"shapes\" runs without it", root, name)
		}
		compressed, err := fs.ReadFile(folder, paths[0])
		if err != nil {
			return nil, err
		}
		if documents[name], err = decompressor.DecodeAll(compressed, nil); err != nil {
			return nil, fmt.Errorf("%s: %w", paths[0], err)
		}
	}
	return documents, nil
}
