package kubernetes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// spot is a field of the object, or of one of its pods, at which a check can report.
//
// Most objects are valid, and paths would be most of the cost of finding that out. So a check first runs
// with no trail, where steps cost nothing, and runs again with one only if it reported something.
type spot struct {
	pass *rules.Pass
	// set is nil outside a pod.
	set   *workload.PodSet
	trail *trail
}

type trail struct {
	path *field.Path
	// rule, when set, takes the findings in place of the running rule.
	rule *rules.Rule
	// refusers names the servers that refuse, when not all do.
	refusers string
}

// inspect runs a check from the root of an object or a pod.
func inspect(pass *rules.Pass, set *workload.PodSet, check func(spot)) {
	if len(pass.Trial(func() { check(spot{pass: pass, set: set}) })) == 0 {
		return
	}
	findings := pass.Trial(func() { check(spot{pass, set, &trail{}}) })
	excuseMerged(pass, findings)
	// Checks range over maps, whose order must not show.
	slices.SortStableFunc(findings, func(a, b *diag.Finding) int { return cmp.Compare(a.Path, b.Path) })
	pass.Keep(findings...)
}

// onObjects adapts a check of objects of any kind.
func onObjects(check func(spot, kinds.Object)) func(*rules.Pass) {
	return func(p *rules.Pass) { inspect(p, nil, func(at spot) { check(at, p.Object) }) }
}

// on adapts a check of one type of object.
func on[T any](check func(spot, *T)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, object *T) { inspect(p, nil, func(at spot) { check(at, object) }) })
}

// onTemplates adapts a check of a whole pod.
func onTemplates(check func(spot, *corev1.PodTemplateSpec)) func(*rules.PodPass) {
	return func(p *rules.PodPass) {
		// No pod is made from a Kueue Workload. Its templates only stand for pods, and may lack what an operator adds.
		if p.Kind.Kind != "Workload" {
			inspect(p.Pass, p.Set, func(at spot) { check(at, p.Set.Template) })
		}
	}
}

// onPods adapts a check of a pod's spec.
func onPods(check func(spot, *corev1.PodSpec)) func(*rules.PodPass) {
	return onTemplates(func(at spot, pod *corev1.PodTemplateSpec) { check(at.child("spec"), &pod.Spec) })
}

// onContainers adapts a check of each container of a pod.
func onContainers(check func(spot, workload.Container)) func(*rules.PodPass) {
	return onPods(func(at spot, pod *corev1.PodSpec) {
		for container := range workload.Containers(pod) {
			check(at.container(container), container)
		}
	})
}

// child steps to a field, or through several: "metadata.labels".
func (s spot) child(name string) spot {
	if s.trail == nil {
		return s
	}
	return s.moveTo(s.trail.path.Child(name))
}

// item steps to an item of a list field.
func (s spot) item(list string, index int) spot {
	if s.trail == nil {
		return s
	}
	return s.moveTo(s.trail.path.Child(list).Index(index))
}

// key steps to an entry of the map that s is.
func (s spot) key(key string) spot {
	if s.trail == nil {
		return s
	}
	return s.moveTo(s.trail.path.Key(key))
}

// container steps to a container of the pod that s is in.
func (s spot) container(container workload.Container) spot {
	if s.trail == nil {
		return s
	}
	return s.moveTo(container.Path())
}

func (s spot) moveTo(path *field.Path) spot {
	s.trail = &trail{path, s.trail.rule, s.trail.refusers}
	return s
}

// as gives the findings at and below s to another rule.
func (s spot) as(rule *rules.Rule) spot {
	if s.trail != nil && s.trail.refusers == "" {
		s.trail = &trail{path: s.trail.path, rule: rule}
	}
	return s
}

// onlyBy makes warnings of the findings at and below s, as only the named servers refuse them.
func (s spot) onlyBy(refusers string) spot {
	if s.trail != nil {
		s.trail = &trail{s.trail.path, versionDependent, refusers}
	}
	return s
}

// pod returns the spec that s is in.
func (s spot) pod() *corev1.PodSpec { return &s.set.Template.Spec }

// inBuiltinTemplate reports whether the API server validates the pod as written too, before any default of a Pod.
func (s spot) inBuiltinTemplate() bool { return s.set.Path != nil && s.pass.Kind.Is(kinds.Builtin) }

// inStoredPod reports whether s is in a Pod that the API server has already completed.
func (s spot) inStoredPod() bool {
	return s.set.Path == nil && (s.pass.Old != nil || s.pass.Object.GetUID() != "")
}

// added reports whether the field is a controller's addition. Without a trail the answer is no.
func (s spot) added() bool {
	return s.trail != nil && s.set != nil && s.set.Added(s.trail.path.String())
}

// written returns the path at which the author wrote the field.
func (s spot) written() string {
	switch {
	case s.trail == nil || s.trail.path == nil:
		return ""
	case s.set == nil:
		return s.trail.path.String()
	}
	return s.set.Locate(s.trail.path.String())
}

// report adds a finding with a whole message.
func (s spot) report(format string, args ...any) *diag.Finding {
	var finding *diag.Finding
	if s.trail != nil && s.trail.rule != nil {
		finding = s.pass.ReportAs(s.trail.rule, nil, format, args...)
	} else {
		finding = s.pass.Report(nil, format, args...)
	}
	if finding.Path = s.written(); s.trail != nil && s.trail.refusers != "" {
		finding.Notef("this is refused by %s", s.trail.refusers)
	}
	return finding
}

// refuse adds a finding whose message starts with the field's name.
func (s spot) refuse(format string, args ...any) *diag.Finding {
	return s.report("%s %s", subject(s.written()), fmt.Sprintf(format, args...))
}

// become returns the repair that gives the field a value, or removes it. A controller's addition has none.
func (s spot) become(json string) []diag.Edit {
	if s.added() {
		return nil
	}
	return []diag.Edit{{Path: s.written(), JSON: json}}
}

// subject names a field by the last two steps of its path: "ports[0].name".
func subject(path string) string {
	start, dots, inKey := len(path), 0, false
	for ; start > 0; start-- {
		c := path[start-1]
		inKey = c == ']' || inKey && c != '['
		if c == '.' && !inKey {
			if dots++; dots == 2 {
				break
			}
		}
	}
	return fmt.Sprintf("%.120s", strings.TrimPrefix(path[start:], "spec."))
}
