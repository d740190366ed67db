package report

import (
	"bufio"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
)

// sarif is SARIF 2.1.0. Results stream, and the tool with the rules that fired comes last.
type sarif struct {
	*bufio.Writer
	Options
	results int
	rules   []sarifRule
}

func newSARIF(out *bufio.Writer, options Options) format {
	return &sarif{Writer: out, Options: options}
}

type (
	sarifText struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		ID          string    `json:"id"`
		Description sarifText `json:"shortDescription"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     diag.Severity   `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Fixes     []sarifFix      `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysical  `json:"physicalLocation"`
		Logical  []sarifLogical `json:"logicalLocations"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

const sarifStart = `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",` +
	`"runs":[{"columnKind":"unicodeCodePoints","results":[`

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifEscaper = strings.NewReplacer("](", `]\(`, "{", "{{", "}", "}}")

func (s *sarif) object(object *Object) {
	for i := range object.Findings {
		finding := &object.Findings[i]
		if !actionable(finding, s.Options) {
			continue
		}
		s.results++
		if s.results == 1 {
			fmt.Fprint(s, sarifStart+"\n")
		} else {
			fmt.Fprint(s, ",\n")
		}
		artifact := sarifArtifact{fileURI(object.File)}
		span := finding.Span
		result := sarifResult{
			RuleID: finding.Rule, RuleIndex: s.ruleIndex(finding.Rule), Level: finding.Severity,
			Message: sarifText{sarifEscaper.Replace(finding.details())},
			Locations: []sarifLocation{{
				Physical: sarifPhysical{artifact, sarifRegion{span.Line, span.Column, span.Line, span.Column + span.Length}},
				Logical:  []sarifLogical{{strings.TrimSpace(object.Title() + " " + finding.Path)}},
			}},
		}
		if len(finding.Replacements) > 0 {
			change := sarifChange{Artifact: artifact}
			for _, r := range finding.Replacements {
				change.Replacements = append(change.Replacements,
					sarifReplacement{sarifRegion{r.Line, r.Column, r.EndLine, r.EndColumn}, sarifText{r.Text}})
			}
			result.Fixes = []sarifFix{{sarifText{"Apply the repair for " + finding.Rule}, []sarifChange{change}}}
		}
		writeJSON(s.Writer, &result)
	}
}

func (s *sarif) ruleIndex(name string) int {
	at := slices.IndexFunc(s.rules, func(rule sarifRule) bool { return rule.ID == name })
	if at < 0 {
		at = len(s.rules)
		s.rules = append(s.rules, sarifRule{name, sarifText{sarifEscaper.Replace(s.Doc(name))}})
	}
	return at
}

func fileURI(file string) string {
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}

func (s *sarif) end(*Summary) {
	if s.results == 0 {
		fmt.Fprint(s, sarifStart)
	}
	fmt.Fprint(s, "\n"+`],"tool":{"driver":`)
	writeJSON(s.Writer, &sarifDriver{"willrun", s.Version, s.rules})
	fmt.Fprint(s, "}}]}\n")
}
