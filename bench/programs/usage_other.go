//go:build !linux

package main

import "errors"

func printUsage(string, []string) error { return errors.New("this benchmark needs Linux") }
