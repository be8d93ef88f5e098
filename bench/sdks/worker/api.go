package main

import (
	"bytes"
	"io"
	"net/http"
)

// apiURL is where every client is pointed. Nothing listens there, since no request leaves the process.
const apiURL = "https://localhost"

// A cannedAPI is an http.RoundTripper that gives every request the response that the job has chosen.
type cannedAPI struct {
	response []byte
	request  bytes.Buffer // the body of the last one
}

func (api *cannedAPI) client() *http.Client { return &http.Client{Transport: api} }

func (api *cannedAPI) RoundTrip(r *http.Request) (*http.Response, error) {
	api.request.Reset()
	if r.Body != nil {
		defer r.Body.Close()
		if _, err := api.request.ReadFrom(r.Body); err != nil {
			return nil, err
		}
	}
	return &http.Response{
		StatusCode:    http.StatusOK,
		Header:        http.Header{"Content-Type": {"application/json"}},
		Body:          io.NopCloser(bytes.NewReader(api.response)),
		ContentLength: int64(len(api.response)),
		Request:       r,
	}, nil
}

// calling returns a step in which call talks to api, which answers with each of the responses in turn.
func calling[T any](api *cannedAPI, responses [][]byte, call func(i int) (T, error)) step {
	return func(i int) (any, int, error) {
		api.response = responses[i]
		result, err := call(i)
		return result, 0, err
	}
}
