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

// fieldRef is a field of the object, or of one of its pods, at which a check can report.
//
// Most objects are valid, and paths would be most of the cost of finding that out. So a check first runs
// without a location, where steps cost nothing, and runs again with one only if it reported something.
type fieldRef struct {
	pass *rules.Pass
	// set is nil outside a pod.
	set      *workload.PodSet
	location *location
}

// location is where a finding goes, and under which rule.
type location struct {
	path *field.Path
	// rule, when set, takes the findings in place of the running rule.
	rule *rules.Rule
	// rejectedBy names the servers that refuse, when not all do.
	rejectedBy string
}

// inspect runs a check from the root of an object or a pod.
func inspect(pass *rules.Pass, set *workload.PodSet, check func(fieldRef)) {
	if len(pass.Trial(func() { check(fieldRef{pass: pass, set: set}) })) == 0 {
		return
	}
	findings := pass.Trial(func() { check(fieldRef{pass, set, &location{}}) })
	downgradeIfMerged(pass, findings)
	// Checks range over maps, whose order must not show.
	slices.SortStableFunc(findings, func(a, b *diag.Finding) int { return cmp.Compare(a.Path, b.Path) })
	pass.Keep(findings...)
}

// onObjects adapts a check of objects of any kind.
func onObjects(check func(fieldRef, kinds.Object)) func(*rules.Pass) {
	return func(p *rules.Pass) { inspect(p, nil, func(at fieldRef) { check(at, p.Object) }) }
}

// on adapts a check of one type of object.
func on[T any](check func(fieldRef, *T)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, object *T) { inspect(p, nil, func(at fieldRef) { check(at, object) }) })
}

// onTemplates adapts a check of a whole pod.
func onTemplates(check func(fieldRef, *corev1.PodTemplateSpec)) func(*rules.PodPass) {
	return func(p *rules.PodPass) {
		// No pod is made from a Kueue Workload. Its templates only stand for pods, and may lack what an operator adds.
		if p.Kind.Kind != "Workload" {
			inspect(p.Pass, p.Set, func(at fieldRef) { check(at, p.Set.Template) })
		}
	}
}

// onPods adapts a check of a pod's spec.
func onPods(check func(fieldRef, *corev1.PodSpec)) func(*rules.PodPass) {
	return onTemplates(func(at fieldRef, pod *corev1.PodTemplateSpec) { check(at.child("spec"), &pod.Spec) })
}

// onContainers adapts a check of each container of a pod.
func onContainers(check func(fieldRef, workload.Container)) func(*rules.PodPass) {
	return onPods(func(at fieldRef, pod *corev1.PodSpec) {
		for container := range workload.Containers(pod) {
			check(at.container(container), container)
		}
	})
}

// child steps to a field, or through several: "metadata.labels".
func (r fieldRef) child(name string) fieldRef {
	if r.location == nil {
		return r
	}
	return r.moveTo(r.location.path.Child(name))
}

// item steps to an item of a list field.
func (r fieldRef) item(list string, index int) fieldRef {
	if r.location == nil {
		return r
	}
	return r.moveTo(r.location.path.Child(list).Index(index))
}

// key steps to an entry of the map that r is.
func (r fieldRef) key(key string) fieldRef {
	if r.location == nil {
		return r
	}
	return r.moveTo(r.location.path.Key(key))
}

// container steps to a container of the pod that r is in.
func (r fieldRef) container(container workload.Container) fieldRef {
	if r.location == nil {
		return r
	}
	return r.moveTo(container.Path())
}

func (r fieldRef) moveTo(path *field.Path) fieldRef {
	r.location = &location{path, r.location.rule, r.location.rejectedBy}
	return r
}

// as gives the findings at and below r to another rule.
func (r fieldRef) as(rule *rules.Rule) fieldRef {
	if r.location != nil && r.location.rejectedBy == "" {
		r.location = &location{path: r.location.path, rule: rule}
	}
	return r
}

// rejectedOnlyBy makes warnings of the findings at and below r, as only the named servers refuse them.
func (r fieldRef) rejectedOnlyBy(rejectedBy string) fieldRef {
	if r.location != nil {
		r.location = &location{r.location.path, versionDependent, rejectedBy}
	}
	return r
}

// pod returns the spec that r is in.
func (r fieldRef) pod() *corev1.PodSpec { return &r.set.Template.Spec }

// inBuiltinTemplate reports whether the API server validates the pod as written too, before any default of a Pod.
func (r fieldRef) inBuiltinTemplate() bool { return r.set.Path != nil && r.pass.Kind.Is(kinds.Builtin) }

// premise returns what a refusal rests on if a mutating webhook could cure it by changing that part of the pod.
// A built-in template is refused before any pod is made, so there only a webhook for the object itself could.
func (r fieldRef) premise(ofPod diag.Premise) diag.Premise {
	if r.inBuiltinTemplate() {
		return diag.ObjectAsWritten
	}
	return ofPod
}

// inStoredPod reports whether r is in a Pod that the API server has already completed.
func (r fieldRef) inStoredPod() bool {
	return r.set.Path == nil && (r.pass.Old != nil || r.pass.Object.GetUID() != "")
}

// added reports whether the field is a controller's addition. Without a location the answer is no.
func (r fieldRef) added() bool {
	return r.location != nil && r.set != nil && r.set.Added(r.location.path.String())
}

// written returns the path at which the author wrote the field.
func (r fieldRef) written() string {
	switch {
	case r.location == nil || r.location.path == nil:
		return ""
	case r.set == nil:
		return r.location.path.String()
	}
	return r.set.Locate(r.location.path.String())
}

// report adds a finding with a whole message.
func (r fieldRef) report(format string, args ...any) *diag.Finding {
	var finding *diag.Finding
	if r.location != nil && r.location.rule != nil {
		finding = r.pass.ReportAs(r.location.rule, nil, format, args...)
	} else {
		finding = r.pass.Report(nil, format, args...)
	}
	finding.Path = r.written()
	if r.location != nil && r.location.rejectedBy != "" {
		finding.Notef("this is refused by %s", r.location.rejectedBy)
	}
	return finding
}

// refuse adds a finding whose message starts with the field's name.
func (r fieldRef) refuse(format string, args ...any) *diag.Finding {
	return r.report("%s %s", subject(r.written()), fmt.Sprintf(format, args...))
}

// editTo returns the edit that gives the field a value, or removes it. What a controller adds cannot be edited.
func (r fieldRef) editTo(json string) []diag.Edit {
	if r.added() {
		return nil
	}
	return []diag.Edit{{Path: r.written(), JSON: json}}
}

// subject names a field by the last two steps of its path: "ports[0].name".
func subject(path string) string {
	start, dots, inKey := len(path), 0, false
	for ; start > 0; start-- {
		c := path[start-1]
		inKey = c == ']' || inKey && c != '['
		if c == '.' && !inKey {
			dots++
			if dots == 2 {
				break
			}
		}
	}
	return fmt.Sprintf("%.120s", strings.TrimPrefix(path[start:], "spec."))
}
