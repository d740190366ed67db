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
	err = manifest.EachInOrder(manifest.FromBytes(path, data), func(object *manifest.Object) {
		reject := func(message, help string) {
			start := diag.Span{Line: object.Line, Column: 1}
			mistakes = append(mistakes, diag.Finding{Span: start, Message: message, Help: help})
		}
		unreadable := object.Type == nil && len(object.Findings) > 0 &&
			object.Findings[0].Rule != manifest.RuleNotAnObject
		switch found, isPolicy := object.Value.(*v1alpha1.Policy); {
		case unreadable:
			mistakes = append(mistakes, object.Findings...)
		case !isPolicy:
			reject("this document is not a Policy", headerHelp)
		case policy != nil:
			reject("the file has a second Policy", "merge the two")
		default:
			policy = found
			mistakes = append(mistakes, mistakesIn(object, &found.Spec, ruleNames)...)
		}
	})
	if err != nil {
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

// mistakesIn counts every problem of reading: a mere warning, such as a duplicate key, would drop a setting unseen.
func mistakesIn(object *manifest.Object, spec *v1alpha1.PolicySpec, ruleNames []string) []diag.Finding {
	mistakes := slices.Clone(object.Findings)
	for _, mistake := range Validate(spec, ruleNames) {
		notDecoded := slices.ContainsFunc(object.Findings, func(problem diag.Finding) bool {
			return problem.Path != "" && diag.Below(mistake.Path, problem.Path)
		})
		if !notDecoded {
			mistake.Span = object.Locate(mistake.Path)
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

const headerHelp = "begin it with apiVersion: willrun.dev/v1alpha1 and kind: Policy"

func describe(path string, mistakes []diag.Finding) error {
	slices.SortStableFunc(mistakes, func(a, b diag.Finding) int { return a.Span.Line - b.Span.Line })
	var lines []error
	for _, mistake := range mistakes {
		text := strings.TrimSuffix(mistake.Message+"; "+mistake.Help, "; ")
		line := fmt.Sprintf("%s:%d:%d: %s", path, mistake.Span.Line, mistake.Span.Column, text)
		lines = append(lines, errors.New(diag.Printable(line)))
	}
	return errors.Join(lines...)
}
