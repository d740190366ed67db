package gang

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// Key is the label, or else the annotation, by which a pod names its PodGroup.
type Key struct{ Label, Annotation string }

// In returns the name that a pod or template has.
func (k Key) In(meta *metav1.ObjectMeta) string {
	return cmp.Or(meta.Labels[k.Label], meta.Annotations[k.Annotation])
}

func (k Key) of(pod *cluster.Pod) string {
	if k.Label != "" {
		return pod.Labels.Get(k.Label)
	}
	return pod.PodGroup
}

// Path returns where a pod has the name.
func (k Key) Path() *field.Path {
	if k.Label != "" {
		return workload.LabelPath(k.Label)
	}
	return workload.AnnotationPath(k.Annotation)
}

// Find returns the name of the PodGroup that a gang's pods name, or "", and that group.
// Where they name one and there is none, it adds the finding or the assumption.
func Find[T any](p *rules.Pass, g *Gang, key Key) (name string, group *T) {
	first := g.Demands[0]
	name = key.In(&first.Pod.ObjectMeta)
	if slices.ContainsFunc(g.Demands, func(d placement.Demand) bool { return key.In(&d.Pod.ObjectMeta) != name }) {
		Assume(p, diag.Starts|diag.KnownQuota, "its pods are in different PodGroups")
		return "", nil
	}
	if name == "" {
		return "", nil
	}
	group, presence := cluster.Get[T](p.Cluster.Unrecorded(), p.Namespace, name)
	switch {
	case group != nil:
	case presence == cluster.NotKnown:
		Assume(p, diag.Starts, "its pods are in the PodGroup %s, and the cluster's PodGroups are not known", name)
	case !p.Kind.Is(kinds.Builtin) || len(p.Object.GetOwnerReferences()) > 0:
		Assume(p, diag.Starts, "its pods are in the PodGroup %s, which an operator may create", name)
	default:
		p.Pods(first.Set).ReportAs(missingGroup, key.Path(), "namespace %s has no PodGroup %q", p.Namespace, name).
			Helpf("create the PodGroup, or check it together with this file").
			Suggest(name, cluster.Names[T](p.Cluster, p.Namespace)).Resting(diag.SchedulerName)
	}
	return name, group
}

// Join sets MinMember to what a PodGroup still lacks of its minimum, and adds the pods of other objects that wait in
// it: of the checked files, and of the cluster. It reports whether that makes enough pods, and else says why not.
func (g *Gang) Join(p *rules.Pass, key Key, group kinds.Object, minMember, succeeded int32) bool {
	g.MinMember = minMember - succeeded
	g.joinInputs(p, key, group.GetName())
	isOther := func(pod *cluster.Pod) bool {
		return key.of(pod) == group.GetName() && pod.Namespace == p.Namespace && !pod.Terminating &&
			(g.IgnorePod == nil || !g.IgnorePod(pod))
	}
	for _, pod := range boundMembers(p.Cluster, key, group.GetName()) {
		if isOther(pod.Pod) {
			g.MinMember--
		}
	}
	for _, pod := range p.Cluster.Unbound {
		if isOther(pod) && pod.Pending != nil {
			g.addOthers(pod.Pending, pod.Requests, 1)
		}
	}
	made, why := g.MadeAtOnce(p)
	missing := int64(g.MinMember) - made
	if missing <= 0 {
		return true
	}
	p.Pods(g.Demands[0].Set).ReportAs(TooFewPods, key.Path(), "the PodGroup %s has minMember %d, and gets only %s",
		group.GetName(), minMember, diag.Count(int64(minMember)-missing, "pod")).
		Helpf("%s", cmp.Or(why, "lower minMember, or make "+diag.Count(missing, "more pod"))).
		Resting(diag.SchedulerName | diag.KnownQuota)
	// Files that have the group are taken to have its members too.
	isGroup := func(o kinds.Object) bool { return o.GetName() == group.GetName() && o.GetNamespace() == p.Namespace }
	if !slices.ContainsFunc(p.Cluster.Inputs(kinds.Of(group)), isGroup) {
		Assume(p, diag.Starts|diag.KnownQuota, "other objects may add pods to the PodGroup")
	}
	return false
}

// MadeAtOnce returns how many of the pods exist before any runs, and what to do if that is not all.
func (g *Gang) MadeAtOnce(p *rules.Pass) (pods int64, help string) {
	set, ok := p.Object.(*appsv1.StatefulSet)
	if !ok || set.Spec.PodManagementPolicy == appsv1.ParallelPodManagement || p.Old != nil {
		return g.Size(), ""
	}
	return g.Size() - int64(max(g.Demands[0].Count-1, 0)),
		"set podManagementPolicy: Parallel, or each pod is made only once the one before runs"
}

type podsByGroup map[string][]cluster.BoundPod

func boundMembers(view *cluster.View, key Key, name string) []cluster.BoundPod {
	if key.Label != "" {
		return view.Labelled(key.Label, name)
	}
	return cluster.Derived(view, func(view *cluster.View) podsByGroup {
		byGroup := podsByGroup{}
		for pod := range view.Pods() {
			if pod.PodGroup != "" {
				byGroup[pod.PodGroup] = append(byGroup[pod.PodGroup], pod)
			}
		}
		return byGroup
	})[name]
}

// member is a checked object with pods in a group.
type member struct {
	cluster.Ref
	sets []*workload.PodSet
	owns func(*cluster.Pod) bool
}

type groupName struct {
	key             Key
	namespace, name string
}

// inputMembers has the members of each group that has been asked about.
type inputMembers struct{ *sync.Map }

func membersAmongInputs(p *rules.Pass, group groupName) []member {
	ctx := p.Context
	ctx.Cluster = ctx.Cluster.Unrecorded()
	isOutside := func(set *workload.PodSet) bool {
		return group.key.In(&set.Template.ObjectMeta) != group.name || set.OwnedByOther
	}
	find := func() (members []member) {
		for _, kind := range kinds.All() {
			if !kind.Is(kinds.Workload) {
				continue
			}
			for _, object := range ctx.Cluster.Inputs(kind) {
				if object.GetNamespace() != group.namespace {
					continue
				}
				written := adapters.Convert(object, ctx)
				if written == nil || written.StartsNothing || len(slices.DeleteFunc(written.Sets, isOutside)) == 0 {
					continue
				}
				w := admit.Pods(object, ctx)
				ref := cluster.Ref{Kind: kind.Kind, Namespace: group.namespace, Name: inputName(object)}
				members = append(members, member{ref, slices.DeleteFunc(w.Sets, isOutside), w.Owns})
			}
		}
		return members
	}
	known := cluster.DerivedFromSetup(ctx.Cluster, func(*cluster.View) inputMembers { return inputMembers{&sync.Map{}} })
	found, _ := known.LoadOrStore(group, sync.OnceValue(find))
	return found.(func() []member)()
}

// joinInputs adds the pods of the other checked objects that name a group, in place of any that these have now.
// The pods that an earlier one has been given nodes for stay where they are.
func (g *Gang) joinInputs(p *rules.Pass, key Key, name string) {
	planned := map[cluster.Ref]int{}
	for _, pod := range boundMembers(p.Cluster, key, name) {
		if pod.Planned {
			owner := pod.Owner()
			if prefix, _, generated := strings.Cut(owner.Name, cluster.GeneratedMark); generated {
				owner.Name = prefix + cluster.GeneratedMark
			}
			planned[owner]++
		}
	}
	replaced := map[cluster.Ref]bool{}
	var owners []func(*cluster.Pod) bool
	members := membersAmongInputs(p, groupName{key, p.Namespace, name})
	isNamesake := func(m member) bool { return m.Kind == p.Kind.Kind && m.Name == inputName(p.Object) }
	// Each object with a generateName is one of its own, and the first that is like this one stands for it.
	isAlike := func(m member) bool { return isNamesake(m) && g.hasSets(m.sets) }
	itself := slices.IndexFunc(members, isAlike)
	if itself < 0 {
		itself = slices.IndexFunc(members, isNamesake)
	}
	for i, m := range members {
		if i == itself || p.Object.GetName() != "" && isNamesake(m) {
			continue
		}
		for _, set := range m.sets {
			placed := min(planned[m.Ref], int(set.Count))
			if planned[m.Ref] -= placed; placed < int(set.Count) {
				g.addOthers(set.Pod, set.Requests, int(set.Count)-placed)
			}
		}
		if replaced[m.Ref] = true; m.owns != nil && m.Kind != "Pod" {
			owners = append(owners, m.owns)
		}
	}
	if len(replaced) == 0 {
		return
	}
	g.AlsoIgnore(func(pod *cluster.Pod) bool {
		itself := cluster.Ref{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
		return !pod.Planned && pod.Namespace == p.Namespace && (replaced[pod.Owner()] || replaced[itself] ||
			slices.ContainsFunc(owners, func(owns func(*cluster.Pod) bool) bool { return owns(pod) }))
	})
}

func inputName(object kinds.Object) string {
	return cmp.Or(object.GetName(), object.GetGenerateName()+cluster.GeneratedMark)
}

// hasSets reports whether the gang's pods so far are as many and as large as those of some sets.
func (g *Gang) hasSets(sets []*workload.PodSet) bool {
	return slices.EqualFunc(g.Demands, sets, func(d placement.Demand, set *workload.PodSet) bool {
		return d.Set.Count == set.Count && slices.Equal(d.Set.Requests, set.Requests)
	})
}

// AlsoIgnore takes more running pods as gone.
func (g *Gang) AlsoIgnore(ignore func(*cluster.Pod) bool) {
	before := g.IgnorePod
	g.IgnoresOnlyPending = false
	g.IgnorePod = func(pod *cluster.Pod) bool { return ignore(pod) || before != nil && before(pod) }
}

// addOthers adds pods that are another object's, to those that are alike if there are any.
func (g *Gang) addOthers(pod *corev1.Pod, requests cluster.Amounts, count int) {
	at := slices.IndexFunc(g.Demands, func(d placement.Demand) bool {
		return d.Set.OwnedByOther && slices.Equal(d.Set.Requests, requests) && cluster.SameNodes(&d.Pod.Spec, &pod.Spec)
	})
	if at < 0 {
		at = len(g.Demands)
		g.Demands = append(g.Demands, placement.Demand{Pod: new(*pod), Set: &workload.PodSet{
			Name: "other", OwnedByOther: true, Pod: pod, Requests: requests,
			Template: &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec},
			// What is said of these pods lands where the object's own name the group.
			Origins: []workload.Origin{{InPod: "spec", Written: g.Demands[0].Set.Path, Added: true}},
		}})
	}
	g.Demands[at].Count += count
	g.Demands[at].Set.Count += int32(count)
}
