package main

import (
	"go/version"
	"runtime"
	"testing"
)

func TestBothBuildsAgree(t *testing.T) {
	if testing.Short() || version.Lang(runtime.Version()) != "go1.26" {
		t.Skip("it compiles the SDKs twice, so it runs on one Go release, and not with -short")
	}
	b, err := build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	jobs, err := b.jobs()
	if err != nil || len(jobs) == 0 {
		t.Fatalf("the jobs are %q, with the error %v", jobs, err)
	}
	for _, job := range jobs {
		if _, err := b.compare(job, 1, 1); err != nil {
			t.Error(err)
		}
	}
}
