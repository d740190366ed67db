package snapshot

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// dump is what one command printed: a List, or else the loose objects of a file.
type dump struct {
	file     string
	listLine int
}

// sighting is what one object tells of how much of the cluster the files hold.
type sighting struct {
	dump dump
	// kind is nil for an object that is not kept.
	kind      *kinds.Kind
	namespace string
	// stored objects have a resourceVersion.
	stored bool
	// unreadable is the kind of an object whose version we have no type for.
	unreadable *kinds.Kind
}

func sameKindInAnotherVersion(o *manifest.Object) *kinds.Kind {
	written := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind).GroupKind()
	if i := slices.IndexFunc(kinds.All(), func(k *kinds.Kind) bool { return k.GroupKind() == written }); i >= 0 {
		return kinds.All()[i]
	}
	return nil
}

// census works out, for files that do not say, of which kinds they hold every object.
type census struct {
	objects                int
	anyStored, nodesStored bool
	// seen has, for each kind, the namespaces with an object and the dumps that these came in.
	seen map[*kinds.Kind]*spread
	// namespaceOf has the one namespace of a dump's objects, or "" once there are several.
	namespaceOf map[dump]string
	unreadable  map[schema.GroupKind]string
}

type spread struct {
	namespaces map[string]bool
	dumps      map[dump]bool
}

func newCensus() *census {
	return &census{seen: map[*kinds.Kind]*spread{}, namespaceOf: map[dump]string{}, unreadable: map[schema.GroupKind]string{}}
}

func (c *census) count(s sighting) {
	c.objects++
	if s.unreadable != nil {
		c.unreadable[s.unreadable.GroupKind()] = fmt.Sprintf("%s has them in a version that willrun does not read: use %s",
			s.dump.file, s.unreadable.GroupVersion())
	}
	if s.kind == nil {
		return
	}
	c.anyStored = c.anyStored || s.stored
	c.nodesStored = c.nodesStored || s.stored && s.kind == kinds.For[corev1.Node]()
	if c.seen[s.kind] == nil {
		c.seen[s.kind] = &spread{map[string]bool{}, map[dump]bool{}}
	}
	c.seen[s.kind].namespaces[s.namespace], c.seen[s.kind].dumps[s.dump] = true, true
	if only, ok := c.namespaceOf[s.dump]; s.namespace != "" && !ok {
		c.namespaceOf[s.dump] = s.namespace
	} else if s.namespace != "" && only != s.namespace {
		c.namespaceOf[s.dump] = ""
	}
}

// real reports whether the files came from a cluster, rather than from a person.
func (c *census) real() bool {
	return c.nodesStored || c.anyStored && c.seen[kinds.For[corev1.Node]()] == nil
}

func (c *census) cover(store *cluster.Store) {
	for _, kind := range kinds.All() {
		if kind.Is(kinds.Listed | kinds.Workload) {
			store.Cover(kind, c.coverage(kind.Stored()))
		}
	}
}

func (c *census) coverage(kind *kinds.Kind) cluster.Coverage {
	if reason, ok := c.unreadable[kind.GroupKind()]; ok {
		return cluster.Coverage{ListError: reason}
	}
	seen := c.seen[kind]
	switch {
	case !c.real() && !isSeldomWritten(kind):
		return cluster.Coverage{All: true}
	case seen == nil:
		return cluster.Coverage{Unstated: !c.real()}
	case kind.Is(kinds.ClusterScoped):
		return cluster.Coverage{All: true, ByHand: !c.real()}
	}
	namespaces := slices.Sorted(maps.Keys(seen.namespaces))
	if !c.real() {
		// The autoscaler's ConfigMap, say, is written down to describe the nodes, and tells nothing of other namespaces.
		onlySystem := slices.Equal(namespaces, []string{metav1.NamespaceSystem})
		return cluster.Coverage{All: !onlySystem, Namespaces: namespaces, Unstated: onlySystem}
	}
	// Only "kubectl get -A" prints objects of several namespaces at once.
	for dump := range seen.dumps {
		if c.namespaceOf[dump] == "" {
			return cluster.Coverage{All: true}
		}
	}
	return cluster.Coverage{Namespaces: namespaces}
}

// isSeldomWritten reports whether a person who describes a cluster would leave the kind out, although the cluster has some.
func isSeldomWritten(kind *kinds.Kind) bool {
	switch kind {
	case kinds.For[corev1.Namespace](), kinds.For[corev1.ServiceAccount](), kinds.For[corev1.Secret](),
		kinds.For[corev1.ConfigMap](), kinds.For[apiextensions.CustomResourceDefinition]():
		return true
	}
	return false
}
