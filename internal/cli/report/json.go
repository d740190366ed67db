package report

import (
	"bufio"
	"fmt"
	"io"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/forecast"
	"github.com/willrun/willrun/internal/engine/instead"
)

// jsonReport is the format for programs. Each object has a line of its own.
type jsonReport struct {
	*bufio.Writer
	objects int
}

func newJSON(out *bufio.Writer, _ Options) format { return &jsonReport{Writer: out} }

type jsonObject struct {
	File       string                `json:"file"`
	Line       int                   `json:"line"`
	Template   string                `json:"template,omitempty"`
	APIVersion string                `json:"apiVersion,omitempty"`
	Kind       string                `json:"kind,omitempty"`
	Namespace  string                `json:"namespace,omitempty"`
	Name       string                `json:"name,omitempty"`
	Verdict    diag.Verdict          `json:"verdict"`
	Findings   []jsonFinding         `json:"findings"`
	When       *forecast.When        `json:"when,omitempty"`
	Instead    []instead.Alternative `json:"instead,omitempty"`
}

type jsonFinding struct {
	Rule     string        `json:"rule"`
	Severity diag.Severity `json:"severity"`
	Path     string        `json:"path"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Message  string        `json:"message"`
	Notes    []string      `json:"notes,omitempty"`
	Help     string        `json:"help,omitempty"`
	Fixable  bool          `json:"fixable,omitzero"`
}

func (r *jsonReport) object(object *Object) {
	r.objects++
	if r.objects == 1 {
		fmt.Fprint(r, `{"objects":[`+"\n")
	} else {
		fmt.Fprint(r, ",\n")
	}
	out := jsonObject{
		object.File, object.Line, object.Template, object.APIVersion, object.Kind, object.Namespace, object.Name,
		object.Verdict, make([]jsonFinding, len(object.Findings)), object.When, object.Instead,
	}
	for i, f := range object.Findings {
		out.Findings[i] = jsonFinding{
			Rule: f.Rule, Severity: f.Severity, Path: f.Path, Line: f.Span.Line, Column: f.Span.Column,
			Message: f.Message, Notes: f.Notes, Help: f.Advice(), Fixable: len(f.Fix) > 0,
		}
	}
	writeJSON(r.Writer, &out)
}

func (r *jsonReport) end(summary *Summary) {
	if r.objects == 0 {
		fmt.Fprint(r, `{"objects":[`)
	}
	fmt.Fprint(r, "\n"+`],"summary":`)
	writeJSON(r.Writer, summary)
	fmt.Fprint(r, "}\n")
}

// writeJSON writes a value of this package's own types, which always encode.
// What JSON allows raw but a terminal would act on, such as a direction override, is escaped.
func writeJSON[T any](out *bufio.Writer, value *T) {
	encoded, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	for _, r := range string(encoded) {
		if r < 0x7f || r > 0xffff || unicode.IsGraphic(r) {
			_, _ = out.WriteRune(r) // Flush returns the first error.
		} else {
			fmt.Fprintf(out, `\u%04x`, r)
		}
	}
}

// JSON prints the answer of a command other than check, on one line.
func JSON[T any](out io.Writer, value *T) error {
	buffered := bufio.NewWriter(out)
	writeJSON(buffered, value)
	fmt.Fprint(buffered, "\n")
	return buffered.Flush()
}
