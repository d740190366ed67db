package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/willrun/willrun/internal/diag"
)

// junit has a suite per file and a test per object. Suites state their counts first, so it holds all until the end.
type junit struct {
	*bufio.Writer
	Options
	all junitSuites
}

func newJUnit(out *bufio.Writer, options Options) format {
	return &junit{Writer: out, Options: options}
}

type (
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Skipped  int    `xml:"skipped,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr"`
		Line    int           `xml:"line,attr"`
		Failure *junitOutcome `xml:"failure"`
		Skipped *junitOutcome `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

func (j *junit) object(object *Object) {
	file := diag.Printable(object.File)
	if suites := j.all.Suites; len(suites) == 0 || suites[len(suites)-1].Name != file {
		j.all.Suites = append(j.all.Suites, junitSuite{junitCounts: junitCounts{Name: file}})
	}
	suite := &j.all.Suites[len(j.all.Suites)-1]

	test := junitCase{Name: diag.Printable(object.Title()), Class: file, File: file, Line: object.Line}
	outcome := outcomeOf(object)
	counts := junitCounts{Tests: 1}
	switch {
	case j.FailOn.fails(object):
		test.Failure, counts.Failures = outcome, 1
	case object.Verdict == diag.Unknown:
		test.Skipped, counts.Skipped = outcome, 1
	default:
		test.Output = outcome.Text
	}
	suite.Cases = append(suite.Cases, test)
	suite.add(counts)
	j.all.add(counts)
}

// outcomeOf has all findings as its text. Its message is the most severe one, or the reason for an unknown.
func outcomeOf(object *Object) *junitOutcome {
	rank := func(finding *Finding) diag.Severity {
		if object.Verdict == diag.Unknown && finding.Verdict == diag.Unknown {
			return diag.Error
		}
		return finding.Severity
	}
	var lines []string
	worst := &Finding{}
	for i := range object.Findings {
		finding := &object.Findings[i]
		lines = append(lines,
			fmt.Sprintf("%s: %s [%s]: %s", position(object, finding), finding.Severity, finding.Rule, finding.details()))
		if rank(finding) > rank(worst) {
			worst = finding
		}
	}
	message := object.Verdict.String() + ": " + diag.Printable(worst.Message)
	return &junitOutcome{Message: message, Text: strings.Join(lines, "\n")}
}

func (c *junitCounts) add(more junitCounts) {
	c.Tests += more.Tests
	c.Failures += more.Failures
	c.Skipped += more.Skipped
}

func (j *junit) end(*Summary) {
	j.all.Name = "willrun"
	fmt.Fprint(j, xml.Header)
	encoder := xml.NewEncoder(j)
	encoder.Indent("", "  ")
	_ = encoder.Encode(&j.all) // These types always encode, and the buffer keeps an error of writing.
	fmt.Fprint(j, "\n")
}
