package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/willrun/willrun/internal/diag"
)

// github is the workflow commands that GitHub Actions shows as annotations.
type github struct {
	*bufio.Writer
	Options
}

func newGitHub(out *bufio.Writer, options Options) format { return github{out, options} }

var (
	githubCommands = [...]string{diag.Note: "notice", diag.Warning: "warning", diag.Error: "error"}
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (g github) object(object *Object) {
	for i := range object.Findings {
		finding := &object.Findings[i]
		if !actionable(finding, g.Options) {
			continue
		}
		span := finding.Span
		title := fmt.Sprintf("%s: %s [%s]", object.Title(), object.Verdict, finding.Rule)
		fmt.Fprintf(g, "::%s file=%s,line=%d,col=%d,endColumn=%d,title=%s::%s\n", githubCommands[finding.Severity],
			githubProperty.Replace(diag.Printable(object.File)), span.Line, span.Column, span.Column+span.Length,
			githubProperty.Replace(diag.Printable(title)), githubData.Replace(finding.details()))
	}
}

func (github) end(*Summary) {}
