package main

import tfjson "github.com/hashicorp/terraform-json"

// terraform-json's methods put a Decoder on their bytes, and most values end in an any. An
// expression is first tried as a list, which usually fails.
var terraformJobs = []job{
	{"terraform/decode-plan", func(*cannedAPI) step {
		return decoding(compact("terraform/plan"), unmarshal[tfjson.Plan])
	}},
	{"terraform/decode-state", func(*cannedAPI) step {
		return decoding(indented("terraform/state"), unmarshal[tfjson.State])
	}},
	{"terraform/encode-plan", func(*cannedAPI) step {
		return encoding(decoded[tfjson.Plan](compact("terraform/plan")))
	}},
}
