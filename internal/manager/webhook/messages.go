package webhook

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/diag"
)

// warningBudget is below the 4,096 characters past which the API server cuts every warning of a request to 256.
const warningBudget = 3500

var verdictWords = map[diag.Verdict]string{
	diag.Valid:   "no error was found",
	diag.Runs:    "it would start now",
	diag.Waits:   "it would start later",
	diag.Unknown: "something that willrun does not model decides",
	diag.Never:   "it would not start even if every other workload finished",
	diag.Invalid: "it, or its pods, would be refused",
}

func verdictLine(verdict diag.Verdict) string {
	return fmt.Sprintf("willrun: %s (%s)", verdict, verdictWords[verdict])
}

// warnings formats findings, as many as the API server passes on whole.
func warnings(findings []*diag.Finding) []string {
	var lines []string
	left := warningBudget
	for i, finding := range findings {
		line := fmt.Sprintf("willrun: %s: %.1000s", finding.Severity, finding.Line())
		left -= utf8.RuneCountInString(line)
		if left < 0 {
			return append(lines, fmt.Sprintf("willrun: and %d more; \"willrun check\" shows all", len(findings)-i))
		}
		lines = append(lines, line)
	}
	return lines
}

// denial is Forbidden and not Invalid, on which "kubectl apply --force" would delete the object and make it anew.
func denial(r *request, name string, causes []*diag.Finding) *metav1.Status {
	details := &metav1.StatusDetails{Group: r.Kind.Group, Kind: r.Kind.Kind, Name: name}
	for _, cause := range causes {
		details.Causes = append(details.Causes, metav1.StatusCause{
			Type: metav1.CauseType(cause.Rule), Field: cause.Path, Message: cause.Message,
		})
	}
	return &metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden,
		Details: details,
		Message: diag.Count(len(causes), "error") + ":\n" + lines(causes, "\n"),
	}
}

func lines(findings []*diag.Finding, separator string) string {
	texts := make([]string, len(findings))
	for i, finding := range findings {
		texts[i] = finding.Line()
	}
	return strings.Join(texts, separator)
}
