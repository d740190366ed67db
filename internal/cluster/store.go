package cluster

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/kinds"
)

// Store gathers objects, from a file, from lists or from informers, and hands out views of them.
// It is safe for concurrent use. A new view costs only what has changed since the last.
type Store struct {
	mu           sync.Mutex
	nodes        map[string]*Node
	pods         map[key]*Pod
	failed       map[key]*Pod
	onNode       map[string][]*Pod
	objects      map[*kinds.Kind]map[key]kinds.Object
	coverage     map[*kinds.Kind]Coverage
	snapshotTime time.Time
	stripped     bool
	mask         Mask
	team         []string
	cloudPools   *cloudpools.Description

	// What earlier views were made of. A change drops the part that it outdates.
	view      *View
	nodeIndex *NodeIndex
	usages    map[string]*NodeUsage
	tables    map[*kinds.Kind]*table
}

// NewStore returns an empty store, in which no kind is known.
func NewStore() *Store {
	return &Store{
		nodes: map[string]*Node{}, pods: map[key]*Pod{}, onNode: map[string][]*Pod{},
		objects: map[*kinds.Kind]map[key]kinds.Object{}, coverage: map[*kinds.Kind]Coverage{},
		failed: map[key]*Pod{}, usages: map[string]*NodeUsage{}, tables: map[*kinds.Kind]*table{},
	}
}

// change runs an edit under the lock, and drops the last view.
func (s *Store) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.view = nil
	edit()
}

// Cover records how much of a kind has been read.
func (s *Store) Cover(kind *kinds.Kind, coverage Coverage) {
	s.change(func() { s.coverage[kind] = coverage })
}

// MarkSnapshot records that the objects come from a snapshot, which strips them, and when that was made.
func (s *Store) MarkSnapshot(taken time.Time, mask Mask) {
	s.change(func() { s.snapshotTime, s.stripped, s.mask = taken, true, mask })
}

// MarkTeam records that other namespaces than these are hidden.
func (s *Store) MarkTeam(namespaces []string) { s.change(func() { s.team = namespaces }) }

// SetCloudPools records what a cloud's own tools have printed. The caller must not change it afterwards.
func (s *Store) SetCloudPools(pools *cloudpools.Description) {
	s.change(func() { s.cloudPools = pools })
}

// Put adds or replaces an object, which must be of a listed kind, in the version that rules read.
// The store keeps it: the caller must not change it afterwards.
func (s *Store) Put(object kinds.Object) {
	switch object := object.(type) {
	case *corev1.Pod:
		s.PutPod(NewPod(object))
	case *corev1.Node:
		s.PutNode(NewNode(object))
	default:
		s.PutWhole(object)
	}
}

// PutWhole keeps an object as it is, for Stored, Get and List. A pod kept so holds no room: that takes Put.
func (s *Store) PutWhole(object kinds.Object) {
	kind := kinds.Of(object)
	s.change(func() {
		if s.objects[kind] == nil {
			s.objects[kind] = map[key]kinds.Object{}
		}
		s.objects[kind][keyOf(object)] = object
		delete(s.tables, kind)
	})
}

// PutNode adds or replaces a node.
func (s *Store) PutNode(node *Node) {
	s.change(func() {
		// Most updates of a node are heartbeats, and regrouping all nodes for those would be waste.
		if !reflect.DeepEqual(s.nodes[node.Name()], node) {
			s.nodes[node.Name()], s.nodeIndex = node, nil
		}
	})
}

// PutPod adds or replaces a pod.
func (s *Store) PutPod(pod *Pod) {
	s.change(func() {
		name := key{pod.Namespace, pod.Name}
		s.dropPod(name)
		if pod.Finished {
			if pod.PodExtras != nil && pod.Failure != nil {
				s.failed[name] = pod
			}
			return
		}
		s.pods[name] = pod
		s.onNode[pod.NodeName] = append(s.onNode[pod.NodeName], pod)
		delete(s.usages, pod.NodeName)
	})
}

func (s *Store) dropPod(name key) {
	delete(s.failed, name)
	pod := s.pods[name]
	if pod == nil {
		return
	}
	delete(s.pods, name)
	delete(s.usages, pod.NodeName)
	if rest := slices.DeleteFunc(s.onNode[pod.NodeName], func(other *Pod) bool { return other == pod }); len(rest) > 0 {
		s.onNode[pod.NodeName] = rest
	} else {
		delete(s.onNode, pod.NodeName)
	}
}

// Delete removes an object.
func (s *Store) Delete(kind *kinds.Kind, namespace, name string) {
	s.change(func() {
		switch kind {
		case kinds.For[corev1.Pod]():
			s.dropPod(key{namespace, name})
		case kinds.For[corev1.Node]():
			delete(s.nodes, name)
			delete(s.usages, name)
			s.nodeIndex = nil
		default:
			delete(s.objects[kind], key{namespace, name})
			delete(s.tables, kind)
		}
	})
}

// View returns the present state. Later changes do not reach it.
func (s *Store) View() *View {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.view != nil {
		return s.view
	}
	if s.nodeIndex == nil {
		s.nodeIndex = NewNodeIndex(
			slices.SortedFunc(maps.Values(s.nodes), func(a, b *Node) int { return cmp.Compare(a.Name(), b.Name()) }),
		)
	}
	usages := make([]*NodeUsage, len(s.nodeIndex.Nodes))
	for i, node := range s.nodeIndex.Nodes {
		usages[i] = s.usageOf(node.Name())
	}
	for kind, objects := range s.objects {
		if s.tables[kind] == nil {
			s.tables[kind] = newTable(maps.Clone(objects))
		}
	}
	s.view = newView(state{
		NodeIndex:    s.nodeIndex,
		Usages:       usages,
		Unbound:      s.usageOf("").Pods,
		Failed:       slices.SortedFunc(maps.Values(s.failed), comparePods),
		SnapshotTime: s.snapshotTime,
		Stripped:     s.stripped,
		Mask:         s.mask,
		Team:         s.team,
		CloudPools:   s.cloudPools,
		hasCluster:   true,
		tables:       maps.Clone(s.tables),
		coverage:     maps.Clone(s.coverage),
	}.indexed())
	return s.view
}

func (s *Store) usageOf(nodeName string) *NodeUsage {
	usage := s.usages[nodeName]
	if usage == nil {
		// Sorted, so that no answer depends on the order in which pods arrived.
		pods := slices.Clone(s.onNode[nodeName])
		slices.SortFunc(pods, comparePods)
		usage = newNodeUsage(pods)
		s.usages[nodeName] = usage
	}
	return usage
}

func comparePods(a, b *Pod) int { return key{a.Namespace, a.Name}.compare(key{b.Namespace, b.Name}) }

// Retain deletes the objects of a kind for which keep is false: those that went while a watch was broken.
func (s *Store) Retain(kind *kinds.Kind, keep func(namespace, name string) bool) {
	for _, k := range s.keys(kind) {
		if !keep(k.namespace, k.name) {
			s.Delete(kind, k.namespace, k.name)
		}
	}
}

func (s *Store) keys(kind *kinds.Kind) []key {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch kind {
	case kinds.For[corev1.Pod]():
		return slices.Collect(maps.Keys(s.pods))
	case kinds.For[corev1.Node]():
		var keys []key
		for name := range s.nodes {
			keys = append(keys, key{name: name})
		}
		return keys
	}
	return slices.Collect(maps.Keys(s.objects[kind]))
}
