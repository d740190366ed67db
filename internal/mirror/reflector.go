package mirror

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
)

// version is one way to read a kind.
type version struct {
	source cache.ListerWatcherWithContext
	// example has the type that the source yields.
	example runtime.Object
	// reduce takes from an object what is to be kept, and returns the function that stores it.
	reduce func(metav1.Object) (put func())
}

// entry stands for an object between its arrival and its storing, so that whole pods never pile up.
type entry struct {
	metav1.TypeMeta
	name cache.ObjectName
	put  func()
}

func (e *entry) DeepCopyObject() runtime.Object { return e }

// reflectorStore is the store of a client-go reflector. It keeps nothing, and passes all on to its feed.
type reflectorStore struct {
	*feed
	*version
}

var _ cache.TransformingStore = (*reflectorStore)(nil)

func (s *reflectorStore) entryOf(object any) *entry {
	whole := object.(metav1.Object)
	return &entry{name: cache.MetaObjectToName(whole), put: s.reduce(whole)}
}

func (s *reflectorStore) Transformer() cache.TransformFunc {
	return func(object any) (any, error) { return s.entryOf(object), nil }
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
	s.entryOf(object).put()
	signal(s.mirror.changed)
	return nil
}

func (s *reflectorStore) Delete(object any) error {
	s.sink.remove(cache.MetaObjectToName(object.(metav1.Object)))
	signal(s.mirror.changed)
	return nil
}

func (s *reflectorStore) Replace(objects []any, _ string) error {
	entries := make([]*entry, len(objects))
	for i, object := range objects {
		entries[i] = object.(*entry)
	}
	s.replace(entries, nil)
	return nil
}

func (*reflectorStore) Resync() error { return nil }

func (s *reflectorStore) listWatch() *cache.ListWatch {
	return &cache.ListWatch{ListWithContextFunc: s.list, WatchFuncWithContext: s.startWatch}
}

// list serves API servers that cannot stream a list. It reduces page by page, where a reflector would gather all first.
func (s *reflectorStore) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	reduced := &metainternalversion.List{}
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := s.source.ListWithContext(ctx, options)
		if err == nil {
			reduced.ResourceVersion, err = meta.NewAccessor().ResourceVersion(page)
		}
		return page, err
	})
	pages.PageBufferSize = 1
	err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
		reduced.Items = append(reduced.Items, s.entryOf(object))
		return nil
	})
	return reduced, err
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
