package sdk

import "testing"

func TestServer(t *testing.T) { t.Fatalf("served by %s", Server) }
