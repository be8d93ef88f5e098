// Package web tests package web with real clients, and with the libraries that it must agree with.
package web
