package why

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cli/capacity"
	"github.com/willrun/willrun/internal/diag"
)

// Text formats the report for people. In brief, workloads have only a verdict and a reason, and share those.
func (r Report) Text(brief bool) string {
	var paragraphs []string
	faults := r.UnhealthyNodes
	for _, alike := range groupAlike(r.Objects, brief) {
		p := &page{now: r.Time}
		p.headline(alike)
		if !brief {
			p.details(alike[0])
			p.outlook(alike[0])
			faults = slices.DeleteFunc(slices.Clone(faults), func(node capacity.UnhealthyNode) bool {
				return slices.ContainsFunc(alike[0].Failures, func(f Failure) bool { return f.Node == node.Name })
			})
		} else {
			p.places(alike)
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
	if len(r.Failed) > 0 {
		paragraphs = append(paragraphs, "Failed: "+diag.Printable(diag.List(r.Failed))+". Name one to see why.\n")
	}
	return strings.Join(append(paragraphs, capacity.Footnotes(faults, r.NotKnown, r.Time)...), "\n")
}

// groupAlike puts together, if asked to, the answers that differ only in their name and age.
func groupAlike(answers []Answer, asked bool) (groups [][]Answer) {
	type likeness struct{ kind, namespace, word, reason string }
	positions := map[likeness]int{}
	for _, a := range answers {
		like := likeness{a.Kind, a.Namespace, a.word(), a.Reason}
		if at, ok := positions[like]; ok && asked {
			groups[at] = append(groups[at], a)
		} else {
			positions[like] = len(groups)
			groups = append(groups, []Answer{a})
		}
	}
	return groups
}

type page struct {
	strings.Builder
	now time.Time
	// said are the messages that the page has already.
	said []string
}

// minRepeat is the length below which words that come again are no quotation.
const minRepeat = 24

// once returns a message with "..." for the parts that the page has already, and notes it.
// One cause is quoted by a check, by Kueue's conditions and by the events of each.
func (p *page) once(message string) string {
	if len(message) < minRepeat {
		return message
	}
	rest := message
	for _, earlier := range slices.Backward(p.said) {
		if strings.Contains(earlier, message) {
			return ""
		}
		rest = strings.ReplaceAll(rest, earlier, "...")
	}
	p.said = append(p.said, message)
	if strings.Trim(rest, ".,;: ") == "" {
		return ""
	}
	return rest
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

func (a Answer) word() string {
	switch {
	case a.Failed:
		return "failed"
	case a.State == Pending:
		return a.Verdict.String()
	}
	return string(a.State)
}

func (p *page) headline(alike []Answer) {
	a := alike[0]
	if len(alike) == 1 {
		p.line(0, "%s %s/%s: %s%s", a.Kind, a.Namespace, a.Name, a.word(), p.age(" (created %s ago)", a.Created))
	} else {
		var names []string
		for _, other := range alike {
			names = append(names, other.Name)
		}
		p.line(0, "%s in %s: %s (%s)", diag.Count(len(alike), a.Kind), a.Namespace, a.word(), diag.List(names))
	}
	p.line(1, "= %s", a.Reason)
	// A reason that quotes another's words has them after a colon.
	for rest, found := a.Reason, true; found && len(rest) >= minRepeat; _, rest, found = strings.Cut(rest, ": ") {
		p.said = slices.Insert(p.said, 0, rest)
	}
}

// isReason reports whether a finding says what the reason does. Both may name the admission check that holds it.
func (a Answer) isReason(f Finding) bool {
	rest, isHeld := strings.CutPrefix(f.Message, "it waits for the admission check ")
	check, _, _ := strings.Cut(rest, ",")
	return strings.HasSuffix(a.Reason, f.Message) ||
		isHeld && strings.Contains(a.Reason+":", "waits for the admission check "+check+":")
}

func (p *page) finding(f Finding) {
	p.said = append(p.said, f.Message)
	p.line(1, "%s: %s [%s]", f.Severity, f.Message, f.Rule)
	p.evidence(f)
}

func (p *page) details(a Answer) {
	// What gave the reason goes first, and only its evidence is new.
	failure := slices.IndexFunc(a.Failures, func(f Failure) bool { return strings.HasSuffix(a.Reason, f.Message) })
	if failure >= 0 {
		p.failure(a.Failures[failure])
	}
	decisive := slices.IndexFunc(a.Findings, a.isReason)
	if decisive >= 0 {
		p.said = append(p.said, a.Findings[decisive].Message)
		p.evidence(a.Findings[decisive])
	}
	for i, finding := range a.Findings {
		if i != decisive && !finding.unchecked {
			p.finding(finding)
		}
	}
	for i, other := range a.Failures {
		if i != failure {
			p.line(1, "%s: %s", other.Cause, other.Message)
			p.failure(other)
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
			optional(": ", pods.Reason), optional(": ", p.once(pods.Message)))
		if len(pods.UnhealthyNodes) > 0 {
			p.line(2, "on nodes with a GPU fault: %s", diag.List(pods.UnhealthyNodes))
		}
	}
	heading := sync.OnceFunc(func() { p.line(1, "events:") })
	for _, event := range a.Events {
		explained := slices.ContainsFunc(a.Failures, func(f Failure) bool { return f.explains(event) })
		if !explained && p.once(event.Message) == event.Message {
			heading()
			p.line(2, "%s%s %s%s: %s", p.age("%s ago, ", event.Time), event.Object, event.Reason,
				optional(" from ", event.Autoscaler), event.Message)
		}
	}
}

// outlook says when a workload starts, what would start instead, and last what was not checked.
func (p *page) outlook(a Answer) {
	if a.When != nil {
		for _, line := range a.When.Lines() {
			p.line(1, "when: %s", line)
		}
	}
	for _, alternative := range a.Instead {
		p.line(1, "instead: %s", alternative.Text())
	}
	for _, finding := range a.Findings {
		if finding.unchecked {
			p.finding(finding)
		}
	}
}

// places says where the first and the last of some alike workloads stand.
func (p *page) places(alike []Answer) {
	alike = slices.DeleteFunc(slices.Clone(alike), func(a Answer) bool { return a.When == nil || a.When.Position == 0 })
	slices.SortStableFunc(alike, func(a, b Answer) int { return a.When.Position - b.When.Position })
	switch last := len(alike) - 1; {
	case last == 0:
		p.line(1, "when: %s", alike[0].When.Summary())
	case last > 0:
		p.line(1, "when: %s is %s; %s is %s", alike[0].Name, alike[0].When.Summary(), alike[last].Name,
			alike[last].When.Summary())
	}
}

func (p *page) failure(f Failure) {
	p.said = append(p.said, f.Message)
	var facts []string
	if len(f.Pods) > 0 {
		facts = append(facts, diag.Verb(len(f.Pods), "pod ", "pods ")+diag.List(f.Pods))
	}
	if f.Restarts > 0 {
		facts = append(facts, diag.Count(f.Restarts, "restart"))
	}
	if !f.Time.IsZero() {
		facts = append(facts, p.age("%s ago", f.Time))
	}
	if len(facts) > 0 {
		p.line(2, "seen: %s", strings.Join(facts, ", "))
	}
	p.evidence(Finding{Object: f.Object, Path: f.Path, Notes: f.Notes, Help: f.Help})
}

func (p *page) evidence(finding Finding) {
	if finding.Path != "" {
		p.line(2, "at: %s of %s", finding.Path, finding.Object)
	}
	for _, note := range finding.Notes {
		p.once(note)
		p.line(2, "note: %s", note)
	}
	if finding.Help != "" {
		p.once(finding.Help)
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
	if w.Eviction == nil || w.Message != w.Eviction.Message {
		if message := p.once(w.Message); message != "" {
			p.line(2, "Kueue says: %s", message)
		}
	}
	if !w.Active {
		p.line(2, "deactivated: spec.active is false")
	}
	if w.Eviction != nil {
		p.line(2, "evicted%s (%s)%s", p.age(" %s ago", w.Eviction.Since), w.Eviction.Reason,
			optional(": ", p.once(w.Eviction.Message)))
	}
	if !w.RequeueAt.IsZero() {
		p.line(2, "queued again in %s", duration.HumanDuration(w.RequeueAt.Sub(p.now)))
	}
	for _, check := range w.Checks {
		if check.Previously == kueue.CheckStateRejected {
			p.line(2, "check %s was Rejected until Kueue reset it", check.Name)
			continue
		}
		says := fmt.Sprintf(", and was %s until Kueue reset it", check.Previously)
		if check.Previously == "" {
			says = optional(": ", p.once(check.Message))
		}
		if check.Retries > 0 {
			says = fmt.Sprintf(" (attempt %d)%s", check.Retries+1, says)
		}
		p.line(2, "check %s is %s%s%s", check.Name, check.State, p.age(" for %s", check.Since), says)
	}
	for _, name := range w.MissingChecks {
		p.line(2, "check %s is missing: the ClusterQueue requires it, and the Workload has no entry", name)
	}
}
