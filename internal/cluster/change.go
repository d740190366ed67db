package cluster

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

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
	next.inputs, next.recorder = v.inputs, v.recorder
	onlyUsage := len(e.objects) == 0 || len(e.objects) == 1 && e.objects[kinds.For[corev1.ResourceQuota]()] != nil
	if onlyUsage && next.NodeIndex == v.NodeIndex {
		next.derivedFromSetup = v.derivedFromSetup
	}
	return next
}

// Sequence applies plan after plan. A step costs only the nodes that it touches, where View.Apply costs all of them,
// because it reuses the memory of the step before. It is for one goroutine.
type Sequence struct {
	view *View
	// owned is set once the view's Usages and columns are shared with no view from outside the sequence.
	owned bool
}

// NewSequence starts from a view, and leaves that one as it is.
func NewSequence(from *View) *Sequence { return &Sequence{view: from} }

// View returns the view after all steps so far. It, and those made from it, must not be read after the next step.
func (s *Sequence) View() *View { return s.view }

// Apply makes a step.
func (s *Sequence) Apply(changes ...Change) {
	before := s.view
	e := before.edit(changes)
	if !s.owned {
		e.Usages = slices.Clone(e.Usages)
	}
	e.ownsUsages = true
	s.view = e.viewAfter(before)
	if s.owned && e.NodeIndex == before.NodeIndex {
		s.view.columns = before.columns
		e.updateColumns(before)
	}
	s.owned = true
}

// updateColumns enters the usage of the nodes whose pods have changed.
func (e *editor) updateColumns(in *View) {
	for _, name := range in.columns.keys() {
		column := in.Column(name)
		for nodeName := range e.pods {
			if i, ok := e.Position(nodeName); ok {
				column.Used[i], column.Permanent[i] = e.Usages[i].Used.Of(name), e.Usages[i].Permanent.Of(name)
			}
		}
	}
}

// AddNodes adds empty nodes after the view's own. Their names must be new.
func AddNodes(nodes ...*Node) Change {
	return func(e *editor) {
		e.NodeIndex = NewNodeIndex(slices.Concat(e.Nodes, nodes))
		e.Usages = slices.Concat(e.Usages, slices.Repeat([]*NodeUsage{newNodeUsage(nil)}, len(nodes)))
	}
}

// RemoveNode removes a node with its pods.
func RemoveNode(name string) Change {
	return func(e *editor) {
		if i, ok := e.Position(name); ok {
			e.NodeIndex = NewNodeIndex(slices.Concat(e.Nodes[:i], e.Nodes[i+1:]))
			e.Usages = slices.Concat(e.Usages[:i], e.Usages[i+1:])
			delete(e.pods, name)
		}
	}
}

// KeepNodes removes all but some nodes, with their pods.
func KeepNodes(names ...string) Change {
	return func(e *editor) {
		var nodes []*Node
		var usages []*NodeUsage
		for _, name := range names {
			if i, ok := e.Position(name); ok {
				nodes = append(nodes, e.Nodes[i])
				usages = append(usages, e.Usages[i])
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
	return func(e *editor) { delete(e.objectsOf(kinds.Of(object)), keyOf(object)) }
}

// editor holds private copies of the parts of a state that changes have touched.
type editor struct {
	state
	// pods is by node name, with "" for those that have no node.
	pods    map[string][]*Pod
	objects map[*kinds.Kind]map[key]kinds.Object
	// ownsUsages is set when Usages may be changed in place.
	ownsUsages bool
}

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
		maps.Copy(e.objects[kind], cmp.Or(e.tables[kind], &emptyTable).byName)
	}
	return e.objects[kind]
}

func (e *editor) finish() *state {
	if len(e.pods) > 0 && !e.ownsUsages {
		e.Usages = slices.Clone(e.Usages)
	}
	for nodeName, pods := range e.pods {
		if i, ok := e.Position(nodeName); ok {
			e.Usages[i] = newNodeUsage(pods)
		} else if nodeName == "" {
			e.Unbound = pods
		}
	}
	if len(e.objects) > 0 {
		tables := make(map[*kinds.Kind]*table, len(e.tables)+len(e.objects))
		maps.Copy(tables, e.tables)
		for kind, objects := range e.objects {
			tables[kind] = newTable(objects)
		}
		e.tables = tables
	}
	return e.indexed()
}
