// Command worker does one job with a published SDK. It knows nothing of brisk: the command in the
// folder above builds it both ways, and talks to it.
//
// Without an argument it lists the jobs. Given one, it prints the mean size of the job's JSON and a
// digest of its results. Then, for each duration on standard input, it works for that long and
// prints the nanoseconds that a message has taken.
package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/davecgh/go-spew/spew"
)

// rotation is how many different messages a job has, so that no branch predictor can learn one.
const rotation = 32

// A job is something that programs do with an SDK.
type job struct {
	name string
	// prepare makes the messages, and a client that talks to api if the job needs one.
	prepare func(api *cannedAPI) step
}

// A step handles the message i. It returns the result, and the size of any JSON that didn't pass through the API.
type step func(i int) (result any, size int, err error)

var jobs = slices.Concat(azureJobs, slackJobs, discordJobs, terraformJobs, openAIJobs)

func main() {
	log.SetFlags(0)
	if len(os.Args) == 1 {
		for _, j := range jobs {
			fmt.Println(j.name)
		}
		return
	}
	index := slices.IndexFunc(jobs, func(j job) bool { return j.name == os.Args[1] })
	if index < 0 {
		log.Fatalf("there is no job %q", os.Args[1])
	}
	runtime.GOMAXPROCS(1) // so that the collector's work is counted
	api := new(cannedAPI)
	do := jobs[index].prepare(api)
	fmt.Println(summarize(do, api))

	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(measure(do, must(time.ParseDuration(lines.Text()))))
	}
}

// summarize handles each message once. It returns their mean size, and a digest of all that was sent,
// received and returned. Values are printed by reflection, so JSON has no part in the comparison.
func summarize(do step, api *cannedAPI) (size int, digest string) {
	printer := spew.ConfigState{SortKeys: true, DisableMethods: true, DisablePointerAddresses: true, DisableCapacities: true}
	hash := sha256.New()
	for i := range rotation {
		result, n, err := do(i)
		check(err)
		size += n + api.request.Len() + len(api.response)
		printer.Fdump(hash, result, api.request.String(), string(api.response))
	}
	return size / rotation, fmt.Sprintf("%x", hash.Sum(nil))
}

// measure runs whole rotations for at least the given time, and returns the nanoseconds for a message.
func measure(do step, atLeast time.Duration) float64 {
	start, messages := time.Now(), 0
	for time.Since(start) < atLeast {
		for i := range rotation {
			_, _, err := do(i)
			check(err)
		}
		messages += rotation
	}
	return float64(time.Since(start)) / float64(messages)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
