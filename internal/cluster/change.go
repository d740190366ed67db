package cluster

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/kinds"
)

// Change is one step from a view to the next.
type Change func(*editor)

// Apply returns the view after some changes, and leaves v as it is. The two share all that did not change.
func (v *View) Apply(changes ...Change) *View {
	if len(changes) == 0 {
		return v
	}
	return v.edit(changes).viewAfter(v)
}

func (v *View) edit(changes []Change) *editor {
	e := &editor{state: *v.state, pods: map[string][]*Pod{}, objects: map[*kinds.Kind]map[key]kinds.Object{}}
	for _, change := range changes {
		change(e)
	}
	return e
}

func (e *editor) viewAfter(v *View) *View {
	next := newView(e.finish())
	next.inputs, next.merged, next.recorder = v.inputs, v.merged, v.recorder
	onlyUsage := next.NodeIndex == v.NodeIndex
	for kind := range e.objects {
		onlyUsage = onlyUsage && isUsage(kind)
	}
	if onlyUsage {
		next.derivedFromSetup = v.derivedFromSetup
		if len(e.objects) == 0 {
			next.followers = v.followers
		}
	}
	return next
}

// isUsage reports whether objects of a kind change whenever a workload starts or ends.
func isUsage(kind *kinds.Kind) bool {
	return kind == kinds.For[corev1.ResourceQuota]() || kind == kinds.For[kueue.Workload]() ||
		kind == kinds.For[resourcev1.ResourceClaim]() || kind == kinds.For[volcano.PodGroup]()
}

// AddNodes adds empty nodes after the view's own. Their names must be new.
func AddNodes(nodes ...*Node) Change {
	return func(e *editor) {
		e.NodeIndex = NewNodeIndex(slices.Concat(e.Nodes, nodes))
		e.Usages = slices.Concat(e.Usages, slices.Repeat([]*NodeUsage{newNodeUsage(nil)}, len(nodes)))
	}
}

// KeepNodes removes all but some nodes, with their pods.
func KeepNodes(names ...string) Change {
	return func(e *editor) {
		var nodes []*Node
		for _, name := range names {
			if i, ok := e.Position(name); ok {
				nodes = append(nodes, e.Nodes[i])
			}
		}
		SetNodes(nodes...)(e)
	}
}

// SetNodes puts some nodes in place of all. Each gets the pods of the one that had its name.
func SetNodes(nodes ...*Node) Change {
	return func(e *editor) {
		usages := make([]*NodeUsage, len(nodes))
		for at, node := range nodes {
			if i, ok := e.Position(node.Name()); ok {
				usages[at] = e.Usages[i]
			} else {
				usages[at] = newNodeUsage(nil)
			}
		}
		e.NodeIndex, e.Usages = NewNodeIndex(nodes), usages
	}
}

// AddPod adds a pod, on its node if it has one.
func AddPod(pod *Pod) Change {
	return func(e *editor) { e.pods[pod.NodeName] = append(e.podsOn(pod.NodeName), pod) }
}

// RemovePod removes a pod of the view.
func RemovePod(pod *Pod) Change {
	return func(e *editor) {
		e.pods[pod.NodeName] = slices.DeleteFunc(e.podsOn(pod.NodeName), func(other *Pod) bool { return other == pod })
	}
}

// RemovePods removes each pod, bound or not, that matches.
func RemovePods(matches func(*Pod) bool) Change {
	return func(e *editor) {
		for i, usage := range e.Usages {
			if slices.ContainsFunc(usage.Pods, matches) {
				e.pods[e.Nodes[i].Name()] = e.podsOn(e.Nodes[i].Name())
			}
		}
		e.pods[""] = e.podsOn("")
		for nodeName, pods := range e.pods {
			e.pods[nodeName] = slices.DeleteFunc(pods, matches)
		}
	}
}

// PutObject adds or replaces a stored object of any kind but Node and Pod.
func PutObject(object kinds.Object) Change {
	return func(e *editor) { e.objectsOf(kinds.Of(object))[keyOf(object)] = object }
}

// DeleteObject removes a stored object.
func DeleteObject(object kinds.Object) Change {
	return func(e *editor) { e.objectsOf(kinds.Of(object))[keyOf(object)] = nil }
}

// RecountQuotas returns what makes each ResourceQuota count the view's pods. Its status would not fall when those go.
func RecountQuotas(view *View) (changes []Change) {
	for quota := range List[corev1.ResourceQuota](view.Unrecorded(), "") {
		changes = append(changes, PutObject(&corev1.ResourceQuota{ObjectMeta: quota.ObjectMeta, Spec: quota.Spec}))
	}
	return changes
}

// editor holds private copies of the parts of a state that changes have touched.
type editor struct {
	state
	// pods is by node name, with "" for those that have no node.
	pods map[string][]*Pod
	// objects are those that are put, and nil for those that are deleted.
	objects map[*kinds.Kind]map[key]kinds.Object
	// ownsUsages is set when Usages may be changed in place, and ownedTables has the tables that may.
	ownsUsages  bool
	ownedTables map[*kinds.Kind]bool

	// What finish has replaced. The usages are by node index.
	replacedUsages  map[int]*NodeUsage
	replacedObjects []replacedObject
	changedInPlace  []*kinds.Kind
}

type replacedObject struct{ old, current kinds.Object }

func (e *editor) podsOn(nodeName string) []*Pod {
	if pods, copied := e.pods[nodeName]; copied {
		return pods
	}
	if nodeName == "" {
		return slices.Clone(e.Unbound)
	}
	if i, ok := e.Position(nodeName); ok {
		return slices.Clone(e.Usages[i].Pods)
	}
	return nil
}

func (e *editor) objectsOf(kind *kinds.Kind) map[key]kinds.Object {
	if e.objects[kind] == nil {
		e.objects[kind] = map[key]kinds.Object{}
	}
	return e.objects[kind]
}

func (e *editor) finish() *state {
	if len(e.pods) > 0 && !e.ownsUsages {
		e.Usages = slices.Clone(e.Usages)
	}
	e.replacedUsages = make(map[int]*NodeUsage, len(e.pods))
	for nodeName, pods := range e.pods {
		if i, ok := e.Position(nodeName); ok {
			e.replacedUsages[i], e.Usages[i] = e.Usages[i], newNodeUsage(pods)
		} else if nodeName == "" {
			e.Unbound = pods
		}
	}
	if len(e.objects) > 0 {
		tables := make(map[*kinds.Kind]*table, len(e.tables)+len(e.objects))
		maps.Copy(tables, e.tables)
		for kind, objects := range e.objects {
			tables[kind] = e.changedTable(kind, objects)
		}
		e.tables = tables
	}
	return e.indexed()
}

func (e *editor) changedTable(kind *kinds.Kind, objects map[key]kinds.Object) *table {
	// Beyond this many changes, sorting anew is cheaper than moving entries for each.
	const few = 64
	before := cmp.Or(e.tables[kind], &emptyTable)
	for _, k := range slices.SortedFunc(maps.Keys(objects), key.compare) {
		e.replacedObjects = append(e.replacedObjects, replacedObject{before.byName[k], objects[k]})
	}
	if e.ownedTables[kind] && len(objects) <= few {
		e.changedInPlace = append(e.changedInPlace, kind)
		return before.changedInPlace(objects)
	}
	if e.ownedTables != nil {
		e.ownedTables[kind] = true
	}
	byName := make(map[key]kinds.Object, len(before.byName)+len(objects))
	maps.Copy(byName, before.byName)
	maps.Copy(byName, objects)
	maps.DeleteFunc(byName, func(_ key, object kinds.Object) bool { return object == nil })
	return newTable(byName)
}
