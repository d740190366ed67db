package why

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cli/capacity"
	"github.com/willrun/willrun/internal/diag"
)

// Text formats the report for people. In brief, each workload has only its verdict and reason.
func (r Report) Text(brief bool) string {
	var paragraphs []string
	for _, answer := range r.Objects {
		p := &page{now: r.Time}
		p.headline(answer)
		if !brief {
			p.details(answer)
		}
		paragraphs = append(paragraphs, p.String())
	}
	switch {
	case len(paragraphs) == 0 && len(r.NotKnown) > 0:
		paragraphs = []string{"Nothing that could be read is pending.\n"}
	case len(paragraphs) == 0 && r.Namespace != "":
		paragraphs = []string{"Nothing is pending in namespace " + r.Namespace + ". -A looks in all.\n"}
	case len(paragraphs) == 0:
		paragraphs = []string{"Nothing is pending.\n"}
	case brief:
		paragraphs = []string{strings.Join(paragraphs, "")}
	}
	return strings.Join(append(paragraphs, capacity.Footnotes(r.UnhealthyNodes, r.NotKnown, r.Time)...), "\n")
}

type page struct {
	strings.Builder
	now time.Time
}

// line keeps whatever the cluster's users have written on one line, and harmless in a terminal.
func (p *page) line(indent int, format string, args ...any) {
	p.WriteString(strings.Repeat("  ", indent) + diag.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// age formats how long ago a time is, within a phrase, or returns "" for none.
func (p *page) age(format string, since time.Time) string {
	if since.IsZero() {
		return ""
	}
	return fmt.Sprintf(format, duration.HumanDuration(max(0, p.now.Sub(since))))
}

func optional(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func (p *page) headline(a Answer) {
	word := string(a.State)
	if a.State == Pending {
		word = a.Verdict.String()
	}
	p.line(0, "%s %s/%s: %s%s", a.Kind, a.Namespace, a.Name, word, p.age(" (created %s ago)", a.Created))
	p.line(1, "= %s", a.Reason)
}

func (p *page) details(a Answer) {
	// The finding that gave the reason goes first, and only its evidence is new.
	decisive := slices.IndexFunc(a.Findings, func(f Finding) bool { return strings.HasSuffix(a.Reason, f.Message) })
	if decisive >= 0 {
		p.evidence(a.Findings[decisive])
	}
	for i, finding := range a.Findings {
		if i != decisive {
			p.line(1, "%s: %s [%s]", finding.Severity, finding.Message, finding.Rule)
			p.evidence(finding)
		}
	}

	const maxWorkloads = 3
	for _, w := range a.Workloads[:min(len(a.Workloads), maxWorkloads)] {
		p.admission(w)
	}
	if more := len(a.Workloads) - maxWorkloads; more > 0 {
		p.line(1, "and %s", diag.Count(more, "more Workload"))
	}
	for _, pods := range a.Pods {
		p.line(1, "%s %s%s%s", diag.Count(pods.Count, "pod"), pods.State,
			optional(": ", pods.Reason), optional(": ", pods.Message))
		if len(pods.UnhealthyNodes) > 0 {
			p.line(2, "on nodes with a GPU fault: %s", diag.List(pods.UnhealthyNodes))
		}
	}
	if len(a.Events) > 0 {
		p.line(1, "events:")
	}
	for _, event := range a.Events {
		p.line(2, "%s%s %s%s: %s", p.age("%s ago, ", event.Time), event.Object, event.Reason,
			optional(" from ", event.Autoscaler), event.Message)
	}
}

func (p *page) evidence(finding Finding) {
	if finding.Path != "" {
		p.line(2, "at: %s of %s", finding.Path, finding.Object)
	}
	for _, note := range finding.Notes {
		p.line(2, "note: %s", note)
	}
	if finding.Help != "" {
		p.line(2, "help: %s", finding.Help)
	}
}

func (p *page) admission(w Admission) {
	state := "not admitted: " + w.State.Message()
	if w.Finished != "" {
		state = "finished: " + w.Finished
	} else if w.State == admission.Admitted {
		state = "admitted: " + w.State.Message()
	}
	p.line(1, "Workload %s is %s", w.Name, state)
	var flavors []string
	for _, flavor := range w.Flavors {
		flavors = append(flavors, string(flavor))
	}
	p.line(2, "LocalQueue %s%s%s", w.LocalQueue,
		optional(", ClusterQueue ", string(w.ClusterQueue)), optional(", on ", strings.Join(flavors, ", ")))
	if w.Message != "" && (w.Eviction == nil || w.Message != w.Eviction.Message) {
		p.line(2, "Kueue says: %s", w.Message)
	}
	if !w.Active {
		p.line(2, "deactivated: spec.active is false")
	}
	if w.Eviction != nil {
		p.line(2, "evicted%s (%s)%s", p.age(" %s ago", w.Eviction.Since), w.Eviction.Reason,
			optional(": ", w.Eviction.Message))
	}
	if !w.RequeueAt.IsZero() {
		p.line(2, "queued again in %s", duration.HumanDuration(w.RequeueAt.Sub(p.now)))
	}
	for _, check := range w.Checks {
		says := optional(": ", check.Message)
		if check.Previously != "" {
			says = fmt.Sprintf(", and was %s until Kueue reset it", check.Previously)
		}
		if check.Retries > 0 {
			says = fmt.Sprintf(" (attempt %d)%s", check.Retries+1, says)
		}
		p.line(2, "check %s is %s%s%s", check.Name, check.State, p.age(" for %s", check.Since), says)
	}
	for _, name := range w.MissingChecks {
		p.line(2, "check %s is missing: the ClusterQueue demands it, and the Workload has no entry", name)
	}
}
