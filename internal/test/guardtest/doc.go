// Package guardtest gives tests memory that catches assembly which strays from it, as no sanitizer can.
package guardtest
