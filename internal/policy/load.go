// Package policy reads a Policy file and finds the mistakes in a Policy. None is ever ignored.
package policy

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
)

// DefaultFile is read from the working folder when no other policy is named.
const DefaultFile = ".willrun.yaml"

// Load reads the one Policy in a file. The error has a line for each mistake, with its place.
func Load(path string, ruleNames []string) (*v1alpha1.Policy, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the policy: %w", err)
	}
	var policy *v1alpha1.Policy
	var mistakes []diag.Finding
	check := func(object *manifest.Object) {
		found, isPolicy := object.Value.(*v1alpha1.Policy)
		switch start := (diag.Span{Line: object.Line, Column: 1}); {
		case !isPolicy && (len(object.Findings) == 0 || object.Type != nil || object.Findings[0].Rule == manifest.RuleNotAnObject):
			mistakes = append(mistakes, diag.Finding{Span: start, Message: "this document is not a Policy", Help: headerHelp})
		case !isPolicy:
			mistakes = append(mistakes, object.Findings...)
		case policy != nil:
			mistakes = append(mistakes, diag.Finding{Span: start, Message: "the file has a second Policy", Help: "merge the two"})
		default:
			// What is only a warning in a manifest, such as a key that is there twice, would here drop a setting unseen.
			policy, mistakes = found, append(mistakes, object.Findings...)
			for _, mistake := range Validate(&policy.Spec, ruleNames) {
				if !slices.ContainsFunc(object.Findings, func(unread diag.Finding) bool { return unread.Path != "" && diag.Below(mistake.Path, unread.Path) }) {
					mistake.Span = object.Locate(mistake.Path)
					mistakes = append(mistakes, mistake)
				}
			}
		}
	}
	if err := manifest.Each(manifest.FromBytes(path, data), func(object *manifest.Object) *manifest.Object { return object }, check); err != nil {
		return nil, fmt.Errorf("cannot read the policy: %w", err)
	}
	if len(mistakes) > 0 {
		return nil, describe(path, mistakes)
	}
	if policy == nil {
		return nil, fmt.Errorf("%s holds no Policy: %s", path, headerHelp)
	}
	return policy, nil
}

const headerHelp = "begin it with apiVersion: willrun.dev/v1alpha1 and kind: Policy"

func describe(path string, mistakes []diag.Finding) error {
	slices.SortStableFunc(mistakes, func(a, b diag.Finding) int { return a.Span.Line - b.Span.Line })
	var lines []error
	for _, mistake := range mistakes {
		text := strings.TrimSuffix(mistake.Message+"; "+mistake.Help, "; ")
		lines = append(lines, errors.New(diag.Printable(fmt.Sprintf("%s:%d:%d: %s", path, mistake.Span.Line, mistake.Span.Column, text))))
	}
	return errors.Join(lines...)
}
