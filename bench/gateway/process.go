package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// connections is enough that the service always has a request waiting.
const connections = 16

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}, Timeout: time.Minute}

// A process is the service, as its client sees it.
type process struct {
	name, address string
	command       *exec.Cmd
	stdin         io.WriteCloser
	stdout        *bufio.Reader
}

func start(name string) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(self)
	command.Env, command.Stderr = append(os.Environ(), "GOMAXPROCS=1", serviceVariable+"="+name), os.Stderr
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{name: name, command: command, stdin: stdin, stdout: bufio.NewReader(stdout)}
	if _, err := fmt.Fscanln(p.stdout, &p.address); err != nil {
		return nil, errors.Join(err, p.stop())
	}
	return p, nil
}

func (p *process) stop() error { return errors.Join(p.stdin.Close(), p.command.Wait()) }

func (p *process) cpuTime() (used time.Duration, err error) {
	if _, err := fmt.Fprintln(p.stdin); err != nil {
		return 0, err
	}
	_, err = fmt.Fscanln(p.stdout, &used)
	return used, err
}

// send puts the response's body in answer.
func (p *process) send(e exchange, answer *bytes.Buffer) (err error) {
	var response *http.Response
	if url := "http://" + p.address + e.path; e.body == nil {
		response, err = client.Get(url)
	} else {
		response, err = client.Post(url, "application/json", bytes.NewReader(e.body))
	}
	if err != nil {
		return err
	}
	answer.Reset()
	_, err = answer.ReadFrom(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s gets %s: %s", p.name, e.path, response.Status, answer)
	}
	return errors.Join(err, response.Body.Close())
}

// learnAnswers makes each exchange once, which also warms the service up, and checks what comes back.
func (p *process) learnAnswers(r route) (answers [][]byte, _ error) {
	for _, e := range r.exchanges {
		var answer bytes.Buffer
		if err := p.send(e, &answer); err != nil {
			return nil, err
		}
		got := e.want.ProtoReflect().New().Interface()
		if protojson.Unmarshal(answer.Bytes(), got) != nil || !proto.Equal(got, e.want) {
			return nil, fmt.Errorf("%s: %s gets the wrong message: %.200s", p.name, e.path, &answer)
		}
		answers = append(answers, answer.Bytes())
	}
	return answers, nil
}

// measure sends requests for the length of a turn, and returns how many a second of the service's CPU answers.
func (p *process) measure(r route, answers [][]byte, turn time.Duration) (rate float64, _ error) {
	before, err := p.cpuTime()
	if err != nil {
		return 0, err
	}
	var (
		end      = time.Now().Add(turn)
		sent     atomic.Int64
		failures [connections]error
		senders  sync.WaitGroup
	)
	for sender := range connections {
		senders.Go(func() {
			var answer bytes.Buffer
			for more := true; more; more = failures[sender] == nil && time.Now().Before(end) {
				i := int(sent.Add(1)) % len(answers)
				failures[sender] = p.send(r.exchanges[i], &answer)
				if failures[sender] == nil && !bytes.Equal(answer.Bytes(), answers[i]) {
					failures[sender] = fmt.Errorf("%s: the answer to %s has changed", p.name, r.exchanges[i].path)
				}
			}
		})
	}
	senders.Wait()
	after, err := p.cpuTime()
	return float64(sent.Load()) / (after - before).Seconds(), errors.Join(err, errors.Join(failures[:]...))
}
