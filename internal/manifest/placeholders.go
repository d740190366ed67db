package manifest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// placeholder is a variable as envsubst takes it. Without braces it is in upper case, as such names nearly always are.
var placeholder = lazyregexp.New(`\$\{[A-Za-z_]\w*(?::?-[^}]*)?\}|\$[A-Z_][A-Z0-9_]*`)

// JoinPlaceholders replaces the errors and warnings about values with a variable that is not filled in, such as
// $NUM_NODES, by one that names the cause. That has the place, the severity and the verdict of the gravest.
func (o *Object) JoinPlaceholders(findings []diag.Finding) []diag.Finding {
	if len(findings) == 0 || o.Line == 0 || bytes.IndexByte(o.text.bytes, '$') < 0 || o.root() == nil {
		return findings
	}
	var names []string
	var joined diag.Finding
	rest := slices.DeleteFunc(findings, func(finding diag.Finding) bool {
		found := o.placeholdersAt(&finding)
		for _, name := range found {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(found) > 0 && (finding.Severity > joined.Severity || finding.Verdict > joined.Verdict) {
			joined = finding
		}
		return len(found) > 0
	})
	if len(names) == 0 {
		return rest
	}
	if joined.Rule = RuleTemplateLeftover; joined.Severity == diag.Error {
		joined.Rule = RulePlaceholder
	}
	joined.Notes, joined.Fix = []string{joined.Message}, nil
	joined.Message = "the file is a template, and " + diag.List(names) +
		diag.Verb(len(names), " is", " are") + " not filled in"
	templateHelp(&joined, "${")
	at, _ := slices.BinarySearchFunc(rest, joined.Span.Line, func(f diag.Finding, line int) int {
		return f.Span.Line - line
	})
	return slices.Insert(rest, at, joined)
}

// placeholdersAt returns the variables in the value that a finding is about, as far as its line may be shown.
func (o *Object) placeholdersAt(finding *diag.Finding) []string {
	if finding.Severity < diag.Warning || finding.Path == "" {
		return nil
	}
	// A container's shell fills in its own.
	list := strings.TrimRight(finding.Path, "[0123456789]")
	if strings.HasSuffix(list, ".command") || strings.HasSuffix(list, ".args") {
		return nil
	}
	node := yamldoc.Find(o.node, finding.Path, o.AnyCase)
	if node.Line != finding.Span.Line || node.Column != finding.Span.Column || strings.ContainsAny(node.Value, " \n") {
		return nil
	}
	return slices.DeleteFunc(placeholder().FindAllString(node.Value, -1), func(name string) bool {
		return !strings.Contains(o.SourceLine(node.Line), name)
	})
}
