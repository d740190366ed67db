package report

import (
	"bufio"
	"fmt"

	"github.com/willrun/willrun/internal/diag"
)

// line is one line per finding, as editors parse them. Notes that only confirm a verdict of runs are left out.
type line struct {
	*bufio.Writer
	Options
}

func newLine(out *bufio.Writer, options Options) format { return line{out, options} }

func (l line) object(object *Object) {
	for i := range object.Findings {
		if finding := &object.Findings[i]; actionable(finding, l.Options) {
			fmt.Fprintf(l, "%s: %s: %s [%s]\n",
				position(object, finding), finding.Severity, diag.Printable(finding.Message), finding.Rule)
		}
	}
}

func (line) end(*Summary) {}

// actionable reports whether a finding deserves a mark in an editor or a pull request.
func actionable(finding *Finding, options Options) bool {
	return options.isProblem(finding) || !options.Quiet && (finding.Path != "" || finding.Verdict > diag.Runs)
}
