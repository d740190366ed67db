package cli_test

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/willrun/willrun/internal/cli/report"
)

// awkward has text that a terminal, a CI log or an XML parser would act on, in each place that reports repeat.
const awkward = `apiVersion: v1
kind: Pod
metadata:
  name: "x\e[31m\n::error::forged\u202e\u009b]]><a>"
  labels: {"k\r\n::warning::y": "<&>%0A"}
spec:
  "\e]0;title\a": 1
  containers:
  - name: main
    image: trainer:1
    resources: {limits: {memory: 16GB}} # ` + "\u202e\t" + `{0} [a](b)
`

func TestUsersTextStaysText(t *testing.T) {
	for _, format := range report.Formats() {
		status, out, _ := run(awkward, "check", "-", "-o", format)
		if status != 1 {
			t.Errorf("%s: exit status %d", format, status)
		}
		if at := strings.IndexFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); at >= 0 {
			t.Errorf("%s: a control character at byte %d of %q", format, at, out)
		}
		for line := range strings.Lines(out) {
			command := strings.HasPrefix(strings.TrimSpace(line), "::")
			ours := strings.HasPrefix(line, "::error file=<stdin>,line=")
			if command != (format == "github") || command && !ours {
				t.Errorf("%s: the line %q", format, line)
			}
		}
	}
}

func TestJUnitParsesAndCounts(t *testing.T) {
	_, out, _ := run(awkward+"---\n"+namespace+"---\n"+widget, "check", "-", "-o", "junit")
	var suites struct {
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []struct{} `xml:"testsuite>testcase"`
	}
	err := xml.Unmarshal([]byte(out), &suites)
	if err != nil || suites.Tests != 3 || len(suites.Cases) != 3 || suites.Failures != 1 || suites.Skipped != 1 {
		t.Errorf("%+v, %v\n%s", suites, err, out)
	}
}

// sarifSchema returns the standard's JSON schema, which the SARIF library keeps as a constant in its source.
func sarifSchema(t *testing.T) gojsonschema.JSONLoader {
	const library = "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", library).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return gojsonschema.NewBytesLoader(regexp.MustCompile(`(?s)\{.*\}`).Find(source))
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	for _, input := range []string{awkward, "apiVersion: v1\nkind: Namespace\nmetadata: {name: ml}\n", "a: [\n"} {
		_, out, _ := run(input, "check", "-", "-o", "sarif")
		if result, err := gojsonschema.Validate(sarifSchema(t), gojsonschema.NewStringLoader(out)); err != nil {
			t.Errorf("%v\n%s", err, out)
		} else if !result.Valid() {
			t.Errorf("%v\n%s", result.Errors(), out)
		}
	}
}

func TestSARIFPointsAtTheValue(t *testing.T) {
	_, out, _ := run("", "check", tooLarge, "--cluster", smallSite, "-o", "sarif")
	log, err := sarif.FromString(out)
	if err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	region, rule := result.Locations[0].PhysicalLocation.Region, log.Runs[0].Tool.Driver.Rules[result.RuleIndex]
	if *region.StartLine != 18 || *region.StartColumn != 29 || *region.EndColumn != 31 ||
		*rule.ID != "no-node-large-enough" {
		t.Error(out)
	}
}
