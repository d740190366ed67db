// Package report prints answers, with a file per format. Every format streams, and keeps users' text as text.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/forecast"
	"github.com/willrun/willrun/internal/engine/instead"
	"github.com/willrun/willrun/internal/manifest/fix"
)

// Object is the answer for one object of the input.
type Object struct {
	File string
	Line int
	// Template is the Helm template that the object was rendered from, if any.
	Template                          string
	APIVersion, Kind, Namespace, Name string
	Verdict                           diag.Verdict
	Findings                          []Finding
	When                              *forecast.When
	Instead                           []instead.Alternative
	// NeedsCluster is set for a workload that was judged with none.
	NeedsCluster bool
}

// Finding is a finding with what formats show of its source.
type Finding struct {
	diag.Finding
	// Before and Source are the line above the finding's and that line itself, with sensitive values hidden.
	Before, Source string
	// Replacements carry out the finding's Fix in the source.
	Replacements []fix.Replacement
}

// Title names the object: "Job ml/train".
func (o *Object) Title() string {
	switch {
	case o.Kind == "":
		return fmt.Sprintf("%s:%d", o.File, o.Line)
	case o.Name == "":
		return o.Kind
	case o.Namespace == "":
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

// Summary counts a whole run.
type Summary struct {
	Files    int `json:"files"`
	Objects  int `json:"objects"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	// Skipped are files of a folder that are no manifests, and Excluded the objects that were left out on request.
	Skipped  int `json:"skipped,omitzero"`
	Excluded int `json:"excluded,omitzero"`

	verdicts [diag.Invalid + 1]int
}

// Add counts an object.
func (s *Summary) Add(object *Object) {
	s.Objects++
	s.verdicts[object.Verdict]++
	for i := range object.Findings {
		switch object.Findings[i].Severity {
		case diag.Error:
			s.Errors++
		case diag.Warning:
			s.Warnings++
		default:
		}
	}
}

// Options say how to print.
type Options struct {
	// Color is for a terminal.
	Color bool
	// Quiet leaves out, of the formats for people, objects that have no error or warning and do not fail.
	Quiet  bool
	FailOn FailOn
	// Version is willrun's, and Doc returns a rule's description.
	Version string
	Doc     func(rule string) string
}

// FailOn says what fails an object besides an error.
type FailOn struct{ Warning, Unknown bool }

// fails reports whether an object makes the exit status 1.
func (f FailOn) fails(object *Object) bool {
	return f.Unknown && object.Verdict == diag.Unknown || slices.ContainsFunc(object.Findings, func(x Finding) bool {
		return x.Severity == diag.Error || f.Warning && x.Severity == diag.Warning
	})
}

// isProblem reports whether Quiet keeps a finding: an error, a warning, or the reason for an unknown that fails.
func (o *Options) isProblem(finding *Finding) bool {
	return finding.Severity > diag.Note || o.FailOn.Unknown && finding.Verdict == diag.Unknown
}

// format writes to a buffer that remembers the first error.
type format interface {
	object(*Object)
	end(*Summary)
}

type namedFormat struct {
	name string
	open func(*bufio.Writer, Options) format
}

var formats = []namedFormat{
	{"text", newText}, {"line", newLine}, {"json", newJSON},
	{"sarif", newSARIF}, {"junit", newJUnit}, {"github", newGitHub},
}

// Formats returns the names of the formats.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// Writer prints one run. Nothing reaches the output before the first object, or Close.
type Writer struct {
	Summary Summary
	out     *bufio.Writer
	format  format
	failOn  FailOn
	failed  bool
}

// New returns a writer for a format.
func New(name string, out io.Writer, options Options) (*Writer, error) {
	for _, f := range append(slices.Clip(formats), resultsFormat) {
		if f.name == name {
			buffered := bufio.NewWriterSize(out, 32<<10)
			return &Writer{out: buffered, format: f.open(buffered, options), failOn: options.FailOn}, nil
		}
	}
	return nil, fmt.Errorf("there is no output format %q: choose from %s", name, strings.Join(Formats(), ", "))
}

// Write prints an object and counts it.
func (w *Writer) Write(object *Object) {
	w.Summary.Add(object)
	w.failed = w.failed || w.failOn.fails(object)
	w.format.object(object)
}

// Failed reports whether an object so far has an error, or what Options.FailOn names.
func (w *Writer) Failed() bool { return w.failed }

// Close ends the report, and returns the first error of writing.
func (w *Writer) Close() error {
	w.format.end(&w.Summary)
	return w.out.Flush()
}

// details returns a finding's message with its notes and help, a line each.
func (f *Finding) details() string {
	lines := []string{diag.Printable(f.Message)}
	for _, note := range f.Notes {
		lines = append(lines, "note: "+diag.Printable(note))
	}
	if advice := f.Advice(); advice != "" {
		lines = append(lines, "help: "+diag.Printable(advice))
	}
	return strings.Join(lines, "\n")
}

// position formats where a finding is, as editors read it.
func position(object *Object, finding *Finding) string {
	return fmt.Sprintf("%s:%d:%d", lineStart(object.File), finding.Span.Line, finding.Span.Column)
}

// lineStart returns text that is safe at the start of a line of a CI log, where "::" or "##" would begin a command.
func lineStart(text string) string {
	text = diag.Printable(text)
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "::") || strings.HasPrefix(trimmed, "##") {
		return "./" + text
	}
	return text
}
