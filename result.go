package willrun

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/forecast"
	"github.com/willrun/willrun/internal/engine/instead"
	"github.com/willrun/willrun/internal/manifest"
)

// Verdict is the answer for one object.
type Verdict string

const (
	// Invalid means that the object, or its pods, would be refused.
	Invalid Verdict = "invalid"
	// Never means that it is accepted, but would not start even if every other workload finished.
	Never Verdict = "never"
	// Waits means that it would start once others finish, a pool grows, a node returns or a queue resumes.
	Waits Verdict = "waits"
	// Runs means that it would be admitted and placed now.
	Runs Verdict = "runs"
	// Valid means that no error was found and no placement judged: there is no cluster, or it is no workload.
	Valid Verdict = "valid"
	// Unknown means that something that is not modelled decides. A finding names it.
	Unknown Verdict = "unknown"
)

// Severity says how much a finding matters. An object has an Error exactly when it is Invalid or Never.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Result is the answer for one object.
type Result struct {
	APIVersion, Kind, Namespace, Name string
	// Line is where the object starts, or 0 for one that was not given as bytes.
	Line     int
	Verdict  Verdict
	Findings []Finding
	// When is set for a workload that waits, and Instead for one that does not start now. Only Check sets them.
	When    *When
	Instead []Alternative
}

type (
	// When is a waiting workload's place in its queue, what holds the room, and its start.
	When = forecast.When
	// Holder is a workload that holds quota or room.
	Holder = forecast.Holder
	// Start is a time, with what it follows from.
	Start = forecast.Start
	// Edit gives one field a new value, in JSON.
	Edit = instead.Edit
)

// Alternative is a change to a workload that has been checked, and that makes it start sooner.
type Alternative struct {
	Change string
	// Verdict is Runs, or Waits where the workload would otherwise never start.
	Verdict Verdict
	Edits   []Edit
}

// Finding is one thing to tell the author of an object.
type Finding struct {
	Rule     string
	Severity Severity
	// Path is written as Kubernetes formats field paths. It is empty for the whole object.
	Path string
	// Line and Column count from 1, and are 0 for an object that was not given as bytes.
	Line, Column int
	// Message stands alone, Notes are its evidence, and Help is the one thing to do.
	Message string
	Notes   []string
	Help    string
}

func newResult(source *manifest.Object, answer engine.Result) Result {
	result := Result{
		APIVersion: source.APIVersion,
		Kind:       source.Kind,
		Namespace:  cmp.Or(answer.Namespace, source.Namespace),
		Name:       source.Name,
		Line:       source.Line,
		Verdict:    Verdict(answer.Verdict.String()),
		When:       answer.When,
	}
	for _, a := range answer.Instead {
		result.Instead = append(result.Instead, Alternative{a.Change, Verdict(a.Verdict.String()), a.Edits})
	}
	for _, f := range answer.Findings {
		result.Findings = append(result.Findings,
			Finding{f.Rule, Severity(f.Severity.String()), f.Path, f.Span.Line, f.Span.Column, f.Message, f.Notes,
				f.Advice()})
	}
	return result
}

// ErrorList returns the errors as a validating webhook returns them, for apierrors.NewInvalid.
func (r Result) ErrorList() field.ErrorList {
	var list field.ErrorList
	for _, finding := range r.Findings {
		if finding.Severity == Error {
			list = append(list, &field.Error{
				Type: field.ErrorTypeForbidden, Field: cmp.Or(finding.Path,
					"spec"), BadValue: field.OmitValueType{}, Detail: finding.words().Summary(),
			})
		}
	}
	return list
}

// Warnings returns the warnings as an admission response carries them: a line each, with no control characters.
func (r Result) Warnings() []string {
	var warnings []string
	for _, finding := range r.Findings {
		if finding.Severity == Warning {
			warnings = append(warnings, finding.words().Line())
		}
	}
	return warnings
}

// words returns the parts that the engine formats on one line.
func (f Finding) words() *diag.Finding {
	return &diag.Finding{Rule: f.Rule, Path: f.Path, Message: f.Message, Help: f.Help}
}
