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

// receipt stands for a listed object that is stored already, so that a list is never in memory beside the store.
type receipt struct{ name cache.ObjectName }

func (*receipt) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (r *receipt) DeepCopyObject() runtime.Object { return r }

// reflectorStore is the store of a client-go reflector. It keeps nothing, and passes all on to its feed.
type reflectorStore struct {
	*feed
	*version
	// listed is called when the list has ended.
	listed func()
}

var _ cache.TransformingStore = (*reflectorStore)(nil)

func (s *reflectorStore) put(object any) *receipt {
	whole := object.(metav1.Object)
	s.sink.put(whole, s.kind)
	return &receipt{cache.MetaObjectToName(whole)}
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

func (s *reflectorStore) Replace(receipts []any, _ string) error {
	listed := make(sets.Set[cache.ObjectName], len(receipts))
	for _, each := range receipts {
		listed.Insert(each.(*receipt).name)
	}
	s.settle(listed, nil)
	s.listed()
	return nil
}

func (*reflectorStore) Resync() error { return nil }

func (s *reflectorStore) listWatch() *cache.ListWatch {
	return &cache.ListWatch{ListWithContextFunc: s.list, WatchFuncWithContext: s.startWatch}
}

// list serves API servers that cannot stream a list. It stores page by page, where a reflector would gather all first.
func (s *reflectorStore) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	receipts := &metainternalversion.List{}
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := s.source.ListWithContext(ctx, options)
		if err == nil {
			receipts.ResourceVersion, err = meta.NewAccessor().ResourceVersion(page)
		}
		return page, err
	})
	pages.PageBufferSize = 1
	err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
		receipts.Items = append(receipts.Items, s.put(object))
		return nil
	})
	return receipts, err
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
	return reportingWatch{started, s.feed}, nil
}

// reportingWatch tells its feed when it ends.
type reportingWatch struct {
	watch.Interface
	feed *feed
}

func (w reportingWatch) Stop() {
	if w.feed.settled.Load() {
		w.feed.broken.CompareAndSwap(nil, new(time.Now()))
	}
	w.Interface.Stop()
}
