package gin_test

import (
	"bytes"
	"log"
	"os"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

func TestShadowReportsNothing(t *testing.T) {
	var reports bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&reports)
	defer json.SetShadow(json.Shadow{})

	// The documented rate, and then every call.
	report := func(d json.Difference) { log.Print(d) }
	json.SetShadow(json.Shadow{Rate: 0.01, Report: report})
	webtest.Compare(t, stock, withBrisk, forms(), 200, 400)
	json.SetShadow(json.Shadow{Rate: 1, Report: report, Methods: true})
	webtest.Compare(t, stock, withBrisk, append(webtest.Bindings("/bind"), webtest.Renderings([]string{"JSON", "Pure"})...), 200, 400)
	if reports.Len() > 0 {
		t.Error(reports.String())
	}
}

func TestRollBack(t *testing.T) {
	t.Setenv("JSON_LIBRARY", "standard")
	defer json.UseStandard(false)
	json.UseStandard(os.Getenv("JSON_LIBRARY") == "standard")
	webtest.Compare(t, stock, withBrisk, append(webtest.Bindings("/bind"), webtest.AroundLimit("/limited/order", true)...), 200, 400, 413)

	// Only encoding/json leaves spare capacity.
	var numbers []int
	if err := json.Unmarshal([]byte(`[1,2,3,4,5]`), &numbers); err != nil || cap(numbers) == len(numbers) {
		t.Errorf("brisk still decodes: capacity %d, error %v", cap(numbers), err)
	}
}
