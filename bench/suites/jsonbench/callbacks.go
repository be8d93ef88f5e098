package jsonbench

import "github.com/brisk-go/brisk/bench/workload"

func callbackTasks() (tasks []task, _ error) {
	for _, w := range workload.Callbacks() {
		tasks = append(tasks, bothWays(w)...)
	}
	return tasks, nil
}

// calledBack returns libs, each of which has the workload's methods call itself. Between calls those use
// encoding/json, which gives the results to agree with. None is safe for concurrent use.
func calledBack(libs []library) (all []library) {
	for _, lib := range libs {
		outer := lib
		outer.marshal = func(v any) ([]byte, error) {
			workload.MethodLibrary.Marshal = lib.marshal
			data, err := lib.marshal(v)
			workload.MethodLibrary.Marshal = standard.marshal
			return data, err
		}
		outer.unmarshal = func(data []byte, v any) error {
			workload.MethodLibrary.Unmarshal = lib.unmarshal
			err := lib.unmarshal(data, v)
			workload.MethodLibrary.Unmarshal = standard.unmarshal
			return err
		}
		all = append(all, outer)
	}
	return all
}
