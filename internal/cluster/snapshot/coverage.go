package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/clusterapi"
	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// dump is what one command printed: a List, or else the loose objects of a file.
type dump struct {
	file     string
	listLine int
}

// objectInfo is what one object tells of how much of the cluster the files hold.
type objectInfo struct {
	dump dump
	// kind is nil for an object that is not kept.
	kind      *kinds.Kind
	namespace string
	// fromServer is set for an object that an API server has stored.
	fromServer bool
	// gap, if set, says why the files do not show all objects of the kind.
	gap *gap
}

type gap struct {
	kind   schema.GroupKind
	reason string
}

// gapAt reports an object of a known kind in a version that we have no type for, and one from a page of a list.
func gapAt(o *manifest.Object) *gap {
	if o.Type != nil && !o.InListPage() {
		return nil
	}
	name := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind).GroupKind()
	i := slices.IndexFunc(kinds.All(), func(kind *kinds.Kind) bool { return kind.GroupKind() == name })
	if i < 0 {
		return nil
	}
	kind := kinds.All()[i]
	if o.Type == nil {
		const format = "%s has %s in a version that willrun does not read: use %s"
		return &gap{name, fmt.Sprintf(format, o.File, kind.Resource, kind.GroupVersion())}
	}
	const format = "%s is only one page of the list of %s: it has metadata.continue"
	return &gap{name, fmt.Sprintf(format, o.File, kind.Resource)}
}

// realNodeFields are what isFromServer reads of a node.
const realNodeFields = `
	metadata.resourceVersion metadata.uid metadata.creationTimestamp
	status.nodeInfo.bootID status.nodeInfo.containerRuntimeVersion`

// kubeletAnnotation is set by the kubelet when it registers its node.
const kubeletAnnotation = "volumes.kubernetes.io/controller-managed-attach-detach"

// isFromServer also knows the nodes of a dump that was cleaned of resourceVersions.
// A uid or a creation time alone is no sign: generated descriptions of a cluster have them, and are complete.
func isFromServer(object kinds.Object, inList bool) bool {
	if object.GetResourceVersion() != "" {
		return true
	}
	node, ok := object.(*corev1.Node)
	if !ok {
		return false
	}
	info := &node.Status.NodeInfo
	return info.BootID != "" || info.ContainerRuntimeVersion != "" || node.Annotations[kubeletAnnotation] != "" ||
		inList && (node.UID != "" || !node.CreationTimestamp.IsZero())
}

// coverageGuess works out, for files with no snapshot header, of which kinds they hold every object.
type coverageGuess struct {
	// serverFiles are those with an object that an API server has stored.
	serverFiles     sets.Set[string]
	nodesFromServer bool
	// hasPools is set when a cloud's tool has described some.
	hasPools bool
	// seen has, for each kind and each dump with objects of it, their namespaces.
	seen map[*kinds.Kind]map[dump]sets.Set[string]
	gaps map[schema.GroupKind]string
}

func newCoverageGuess() *coverageGuess {
	return &coverageGuess{
		serverFiles: sets.New[string](),
		seen:        map[*kinds.Kind]map[dump]sets.Set[string]{},
		gaps:        map[schema.GroupKind]string{},
	}
}

func (g *coverageGuess) add(info objectInfo) {
	if info.gap != nil {
		g.gaps[info.gap.kind] = info.gap.reason
	}
	if info.kind == nil {
		return
	}
	if info.fromServer {
		g.serverFiles.Insert(info.dump.file)
		g.nodesFromServer = g.nodesFromServer || info.kind == kinds.For[corev1.Node]()
	}
	if g.seen[info.kind] == nil {
		g.seen[info.kind] = map[dump]sets.Set[string]{}
	}
	if g.seen[info.kind][info.dump] == nil {
		g.seen[info.kind][info.dump] = sets.New[string]()
	}
	g.seen[info.kind][info.dump].Insert(info.namespace)
}

func (g *coverageGuess) hasAny(list ...*kinds.Kind) bool {
	return slices.ContainsFunc(list, func(kind *kinds.Kind) bool { return g.seen[kind] != nil })
}

// isDump reports whether the files came from a cluster, and not from a person.
func (g *coverageGuess) isDump() bool {
	return g.nodesFromServer || len(g.serverFiles) > 0 && !g.hasAny(kinds.For[corev1.Node]())
}

// describesNodes reports whether the files have nodes, or pools that can add some.
func (g *coverageGuess) describesNodes() bool {
	return g.hasPools || g.hasAny(kinds.For[corev1.Node]()) || g.hasAny(poolKinds()...)
}

// poolKinds say which nodes a cluster can add.
var poolKinds = sync.OnceValue(func() []*kinds.Kind {
	return []*kinds.Kind{
		kinds.For[karpenter.NodePool](), kinds.For[gardener.Shoot](), kinds.For[gardener.Worker](),
		kinds.For[clusterapi.MachineDeployment](), kinds.For[clusterapi.MachineSet](), kinds.For[gke.ComputeClass](),
		kinds.For[v1alpha1.Policy](),
	}
})

var errNoCluster = errors.New("this does not describe a cluster: it has no Node and no node pool")

// checkIsCluster refuses what is more likely a manifest: workloads with no nodes, or only what a team would apply.
func (g *coverageGuess) checkIsCluster() error {
	if g.isDump() || g.describesNodes() {
		return nil
	}
	err := errNoCluster
	for kind := range g.seen {
		if kind.Is(kinds.Workload) {
			return errNoCluster
		}
		if kind.Is(kinds.ClusterScoped) && kind != kinds.For[corev1.Namespace]() {
			err = nil
		}
	}
	return err
}

func (g *coverageGuess) apply(store *cluster.Store) {
	coverage := g.ofHandWritten
	if g.isDump() {
		coverage = g.ofDumps
	}
	for _, kind := range kinds.All() {
		if kind.Is(kinds.Listed | kinds.Workload) {
			store.Cover(kind, coverage(kind.Stored()))
		}
	}
}

// applyGaps takes back what a guess or a header has claimed.
func (g *coverageGuess) applyGaps(store *cluster.Store) {
	for _, kind := range kinds.All() {
		if reason, ok := g.gaps[kind.GroupKind()]; ok {
			store.Cover(kind, cluster.Coverage{ListError: reason})
		}
	}
}

func (g *coverageGuess) ofHandWritten(kind *kinds.Kind) cluster.Coverage {
	if kind == kinds.For[corev1.Node]() {
		return cluster.Coverage{All: g.describesNodes()}
	}
	if !isSeldomWritten(kind) {
		return cluster.Coverage{All: true}
	}
	namespaces := sets.New[string]()
	for _, inDump := range g.seen[kind] {
		namespaces = namespaces.Union(inDump)
	}
	// The autoscaler's ConfigMap, say, is written down to describe the nodes, and tells nothing of other namespaces.
	if sets.New(metav1.NamespaceSystem).IsSuperset(namespaces) {
		return cluster.Coverage{Namespaces: sets.List(namespaces), Unstated: true}
	}
	return cluster.Coverage{All: true, ByHand: true}
}

func (g *coverageGuess) ofDumps(kind *kinds.Kind) cluster.Coverage {
	namespaces := sets.New[string]()
	for from, inDump := range g.seen[kind] {
		if from.listLine == 0 && !g.serverFiles.Has(from.file) {
			// An object that a person lays over a dump says nothing of the others of its kind.
			continue
		}
		if kind.Is(kinds.ClusterScoped) || g.spansNamespaces(from) {
			return cluster.Coverage{All: true}
		}
		namespaces = namespaces.Union(inDump)
	}
	return cluster.Coverage{Namespaces: sets.List(namespaces)}
}

// spansNamespaces reports whether a dump has objects of several namespaces, which only "kubectl get -A" prints.
func (g *coverageGuess) spansNamespaces(from dump) bool {
	namespaces := sets.New[string]()
	for _, byDump := range g.seen {
		namespaces = namespaces.Union(byDump[from])
	}
	return len(namespaces.Delete(metav1.NamespaceNone)) > 1
}

// isSeldomWritten reports whether a person who describes a cluster would leave out a kind that the cluster has.
func isSeldomWritten(kind *kinds.Kind) bool {
	switch kind {
	case kinds.For[corev1.Namespace](), kinds.For[corev1.ServiceAccount](), kinds.For[corev1.Secret](),
		kinds.For[corev1.ConfigMap](), kinds.For[apiextensions.CustomResourceDefinition]():
		return true
	}
	return false
}
