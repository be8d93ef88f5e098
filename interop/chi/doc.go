// Package chi tests the package web under the chi router and its middleware.
package chi
