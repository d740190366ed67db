package mirror

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"

	"github.com/willrun/willrun/internal/kinds"
)

// version is one way to read a kind.
type version struct {
	source cache.ListerWatcherWithContext
	// example has the type that the source yields.
	example runtime.Object
	// kind is the version of a kind that rules look up, or nil.
	kind *kinds.Kind
}

// storedKey stands for a listed object that is stored already, so that a list is never in memory beside the store.
type storedKey struct{ name cache.ObjectName }

func (*storedKey) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (r *storedKey) DeepCopyObject() runtime.Object { return r }

// reflectorStore is the store of a client-go reflector. It keeps nothing, and passes all on to its watcher.
type reflectorStore struct {
	*watcher
	*version
}

var _ cache.TransformingStore = (*reflectorStore)(nil)

func (s *reflectorStore) put(object any) *storedKey {
	whole := object.(metav1.Object)
	s.sink.put(whole, s.kind)
	return &storedKey{cache.MetaObjectToName(whole)}
}

// Transformer is given each object of a streamed list.
func (s *reflectorStore) Transformer() cache.TransformFunc {
	return func(object any) (any, error) { return s.put(object), nil }
}

func (s *reflectorStore) Add(object any) error {
	err := s.Update(object)
	if !s.busy {
		// A queue or a class is often applied together with the workload that names it.
		signal(s.mirror.urgent)
	}
	return err
}

func (s *reflectorStore) Update(object any) error {
	s.put(object)
	signal(s.mirror.changed)
	return nil
}

func (s *reflectorStore) Delete(object any) error {
	s.sink.remove(cache.MetaObjectToName(object.(metav1.Object)))
	signal(s.mirror.changed)
	return nil
}

func (s *reflectorStore) Replace(keys []any, _ string) error {
	listed := make(sets.Set[cache.ObjectName], len(keys))
	for _, each := range keys {
		listed.Insert(each.(*storedKey).name)
	}
	s.listDone(listed, nil)
	return nil
}

func (*reflectorStore) Resync() error { return nil }

func (s *reflectorStore) listWatch() *cache.ListWatch {
	return &cache.ListWatch{ListWithContextFunc: s.list, WatchFuncWithContext: s.startWatch}
}

// list serves API servers that cannot stream a list. It stores page by page, where a reflector would gather all first.
func (s *reflectorStore) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	keys := &metainternalversion.List{}
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := s.source.ListWithContext(ctx, options)
		if err == nil {
			keys.ResourceVersion, err = meta.NewAccessor().ResourceVersion(page)
		}
		return page, err
	})
	pages.PageBufferSize = 1
	err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
		keys.Items = append(keys.Items, s.put(object))
		return nil
	})
	return keys, err
}

func (s *reflectorStore) startWatch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	started, err := s.source.WatchWithContext(ctx, options)
	if err != nil {
		return nil, err
	}
	// A watch that first streams the list is of use only after Replace.
	if options.SendInitialEvents == nil {
		s.broken.Store(nil)
	}
	return reportingWatch{started, s.watcher}, nil
}

// reportingWatch tells its watcher when it ends.
type reportingWatch struct {
	watch.Interface
	watcher *watcher
}

func (w reportingWatch) Stop() {
	if w.watcher.synced.Load() {
		w.watcher.broken.CompareAndSwap(nil, new(time.Now()))
	}
	w.Interface.Stop()
}
