package mirror

import (
	"context"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// addWatchers lists all that the mirror watches.
func (m *Mirror) addWatchers(config *rest.Config) error {
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return err
	}
	from := sources{config: config, http: httpClient}
	from.dynamic, err = dynamic.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return err
	}

	m.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, httpClient)
	if err != nil {
		return err
	}
	// The aggregated form describes every group, and a watcher asks about one.
	m.discovery.UseLegacyDiscovery = true
	for _, versions := range Watched() {
		selector := fields.Everything()
		if versions[0] == kinds.For[corev1.Pod]() {
			selector = fields.ParseSelectorOrDie(cluster.UnfinishedPods)
		}
		if err := m.watchKind(from, versions, selector); err != nil {
			return err
		}
	}
	for _, name := range cluster.CheckedConfigMaps {
		named := fields.OneTermEqualSelector(metav1.ObjectNameField, name)
		if err := m.watchKind(from, []*kinds.Kind{kinds.For[corev1.ConfigMap]()}, named); err != nil {
			return err
		}
	}

	names, err := metadata.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return err
	}
	crds := kinds.For[apiextensions.CustomResourceDefinition]()
	source := listWatch(names.Resource(crds.GroupVersion().WithResource(crds.Resource)))
	m.addWatcher(crds.Resource, crdSink{m}, &version{source: source, example: &metav1.PartialObjectMetadata{}})
	return nil
}

func (m *Mirror) addWatcher(name string, to sink, versions ...*version) *watcher {
	added := &watcher{name: name, versions: versions, sink: to, mirror: m, retry: make(chan struct{}, 1)}
	m.watchers = append(m.watchers, added)
	return added
}

func (m *Mirror) watchKind(from sources, versions []*kinds.Kind, selector fields.Selector) error {
	kind := versions[0]
	to := &storeSink{
		store: m.store, kind: kind,
		whole: cluster.Coverage{All: true}, undecoded: sets.New[cache.ObjectName](),
	}
	if name, ok := selector.RequiresExactMatch(metav1.ObjectNameField); ok {
		to.name, to.byName = name, &m.configMaps
	}
	watcher := m.addWatcher(kind.FullResource(), to)
	watcher.busy = kind.Is(kinds.Workload)
	if kind == kinds.For[v1alpha1.Policy]() {
		// The defaults would reject Workloads that the policy only observes, and lift the taints that it asks for.
		watcher.essential = true
		watcher.sink = sinks{m.policies, to}
	}
	for _, kind := range versions {
		version, err := from.of(kind, selector)
		if err != nil {
			return err
		}
		version.kind = kind
		watcher.versions = append(watcher.versions, version)
	}
	return nil
}

// crdSink is the sink of CRDs. It keeps none, and wakes the watcher that has a CRD's name.
type crdSink struct{ mirror *Mirror }

func (c crdSink) put(crd metav1.Object, _ *kinds.Kind) {
	for _, watcher := range c.mirror.watchers {
		if watcher.name == crd.GetName() {
			signal(watcher.retry)
		}
	}
}

func (crdSink) remove(cache.ObjectName)                    {}
func (crdSink) listDone(sets.Set[cache.ObjectName], error) {}

// sources makes the clients that watchers read from. They share their connections.
type sources struct {
	config  *rest.Config
	http    *http.Client
	dynamic dynamic.Interface
}

// of reads Kubernetes' own kinds as protobuf, and others as JSON.
func (s sources) of(kind *kinds.Kind, selector fields.Selector) (*version, error) {
	example, whole := kind.New().(runtime.Object)
	if !whole || !kind.HasProtobuf() {
		return s.custom(kind.GroupVersion().WithResource(kind.Resource)), nil
	}
	client, err := apiutil.RESTClientForGVK(kind.GroupVersionKind, false, false, s.config, scheme.Codecs, s.http)
	source := cache.NewListWatchFromClient(client, kind.Resource, metav1.NamespaceAll, selector)
	return &version{source: source, example: example}, err
}

func (s sources) custom(resource schema.GroupVersionResource) *version {
	return &version{source: listWatch(s.dynamic.Resource(resource)), example: &unstructured.Unstructured{}}
}

type resourceClient[List runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

func listWatch[List runtime.Object](client resourceClient[List]) *cache.ListWatch {
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return client.List(ctx, options)
		},
		WatchFuncWithContext: client.Watch,
	}
}
