package cluster

import (
	"cmp"
	"maps"
	"slices"

	"github.com/willrun/willrun/internal/kinds"
)

// Change is one step from a view to the next.
type Change func(*editor)

// Apply returns the view after some changes, and leaves v as it is. The two share all that did not change.
func (v *View) Apply(changes ...Change) *View {
	if len(changes) == 0 {
		return v
	}
	e := &editor{state: *v.state, pods: map[string][]*Pod{}, objects: map[*kinds.Kind]map[key]kinds.Object{}}
	for _, change := range changes {
		change(e)
	}
	next := newView(e.finish())
	next.inputs, next.recorder = v.inputs, v.recorder
	return next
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
	if len(e.pods) > 0 {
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
