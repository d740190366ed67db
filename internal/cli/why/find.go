package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// Kinds returns the kinds that can be asked about, each in the version that a view holds.
func Kinds() []*kinds.Kind {
	return slices.DeleteFunc(slices.Clone(kinds.All()), func(kind *kinds.Kind) bool {
		return !kind.Is(kinds.Workload) || kind.Resource == "" || kind.Stored() != kind
	})
}

// shortNames are those that kubectl knows from the server.
var shortNames = map[string]string{
	"po":     "pods",
	"cj":     "cronjobs",
	"deploy": "deployments",
	"rs":     "replicasets",
	"sts":    "statefulsets",
	"ds":     "daemonsets",
	"wl":     "workloads",
	"kwl":    "workloads",
	"js":     "jobsets",
	"lws":    "leaderworkersets",
	"vcjob":  "jobs.batch.volcano.sh",
	"vj":     "jobs.batch.volcano.sh",
}

// Target is the object that a question names.
type Target struct {
	// Kinds are those that the name can mean. With none, it may be of any kind.
	Kinds []*kinds.Kind
	Name  string
}

// ParseTarget reads KIND/NAME, KIND NAME or NAME, with the kind written in any way that kubectl takes.
func ParseTarget(args []string) (Target, error) {
	text := strings.Join(args, "/")
	written, name, found := strings.Cut(text, "/")
	if !found && text != "" {
		return Target{Name: text}, nil
	} else if written == "" || name == "" || strings.Contains(name, "/") {
		return Target{}, fmt.Errorf("%q is not KIND/NAME, as in job/train", text)
	}
	lower := strings.ToLower(written)
	if long, ok := shortNames[lower]; ok {
		lower = long
	}
	resource, group, _ := strings.Cut(lower, ".")
	target := Target{Name: name}
	var known []string
	for _, kind := range Kinds() {
		known = append(known, strings.ToLower(kind.Kind))
		inGroup := group == "" || group == kind.Group || group == kind.Version+"."+kind.Group
		if inGroup && (resource == kind.Resource || strings.EqualFold(resource, kind.Kind)) {
			target.Kinds = append(target.Kinds, kind)
		}
	}
	if near, ok := diag.Nearest(written, known); ok && target.Kinds == nil {
		return target, fmt.Errorf("%q is not a kind of workload that willrun knows; did you mean %q?", written, near)
	} else if target.Kinds == nil {
		return target, fmt.Errorf("%q is not a kind of workload that willrun knows; ask about one of its pods", written)
	}
	return target, nil
}

func (t Target) mayBe(n *node) bool {
	return t.Kinds == nil || slices.ContainsFunc(t.Kinds, func(kind *kinds.Kind) bool {
		return kind.Kind == n.kind && (n.object == nil || kinds.Of(n.object) == kind)
	})
}

// find returns what a target stands for: a Workload's job in its place, and a CronJob's jobs.
func (f *forest) find(target Target) (found []*node) {
	for _, n := range f.nodes {
		switch {
		case n.name != target.Name || !target.mayBe(n):
		case n.isSchedule() && len(n.children) > 0:
			found = append(found, n.children...)
		case n.workload() != nil && n.parent != nil:
			found = append(found, n.parent)
		default:
			found = append(found, n)
		}
	}
	// An operator may give what it makes the name of its owner.
	all := slices.Clone(found)
	return slices.Compact(slices.DeleteFunc(found, func(n *node) bool { return slices.Contains(all, n.parent) }))
}

// notFound words the error for a target that the view does not have.
func (f *forest) notFound(view *cluster.View, namespace string, target Target) error {
	what, where := "workload", "namespace "+namespace
	if namespace == "" {
		where = "the cluster"
	}
	if len(target.Kinds) > 0 {
		what = target.Kinds[0].Kind
		if !view.Coverage(target.Kinds[0]).Covers(namespace) {
			return fmt.Errorf("cannot find %s %q: %s", what, target.Name, view.Gaps(target.Kinds[:1])[0])
		}
	}
	var names []string
	for _, n := range f.nodes {
		if target.mayBe(n) {
			names = append(names, n.name)
		}
	}
	if near, ok := diag.Nearest(target.Name, names); ok {
		return fmt.Errorf("%s has no %s %q; did you mean %q?", where, what, target.Name, near)
	}
	return fmt.Errorf("%s has no %s %q", where, what, target.Name)
}
