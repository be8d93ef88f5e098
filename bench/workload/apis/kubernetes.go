package apis

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"

	"github.com/brisk-go/brisk/bench/workload"
)

// Kubernetes returns the objects that k8s.io/api tests itself with, in which every field is set,
// and lists of pods as a cluster has them, in which few are.
func Kubernetes() ([]workload.Workload, error) {
	withPods, err := fixtures("k8s-apps",
		kindOf[core.Pod]("core"), kindOf[apps.Deployment]("apps"), kindOf[apps.StatefulSet]("apps"))
	if err != nil {
		return nil, err
	}
	others, err := fixtures("k8s-cluster",
		kindOf[core.Node]("core"), kindOf[core.Service]("core"), kindOf[core.Event]("core"),
		kindOf[core.ConfigMap]("core"), kindOf[core.Secret]("core"), kindOf[core.PersistentVolumeClaim]("core"))
	return []workload.Workload{withPods, others, workload.Generated("k8s-pod-list", podList)}, err
}

// A kind is a type of object, and the file that has an example of it.
type kind struct {
	file string
	new  func() any
}

func kindOf[T any](group string) kind {
	return kind{group + ".v1." + reflect.TypeFor[T]().Name() + ".json", func() any { return new(T) }}
}

// fixtures returns an object of each kind, compact as an API server sends it.
func fixtures(name string, kinds ...kind) (workload.Workload, error) {
	w := workload.Workload{Name: name}
	for _, k := range kinds {
		indented, err := os.ReadFile(filepath.Join(moduleFolder(), "testdata", "HEAD", k.file))
		if err != nil {
			return w, fmt.Errorf("%s needs k8s.io/api in the module cache, and a build without -trimpath: %w", name, err)
		}
		var compact bytes.Buffer
		if err := json.Compact(&compact, indented); err != nil {
			return w, fmt.Errorf("%s: %w", k.file, err)
		}
		w.Messages, w.NewEach = append(w.Messages, compact.Bytes()), append(w.NewEach, k.new)
	}
	return w, nil
}

// moduleFolder returns where k8s.io/api was compiled from. Unlike "go list", it works in any directory.
func moduleFolder() string {
	function := runtime.FuncForPC(reflect.ValueOf(core.Resource).Pointer())
	file, _ := function.FileLine(function.Entry())
	return filepath.Join(filepath.Dir(file), "..", "..")
}
