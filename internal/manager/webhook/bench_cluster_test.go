//go:build linux

package webhook

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/streaming"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	restwatch "k8s.io/client-go/rest/watch"

	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

// syntheticAPI streams a cluster too large for a real control plane here, as an API server would, and keeps none of it.
type syntheticAPI struct {
	seed        uint64
	nodes, pods int
	// changesPerSecond is how often a pod ends or starts.
	changesPerSecond atomic.Int64
}

// mirrorOf returns a real mirror that has read all.
func mirrorOf(b *testing.B, api *syntheticAPI) *mirror.Mirror {
	server := httptest.NewServer(api)
	b.Cleanup(server.Close)
	m, err := mirror.New(&rest.Config{Host: server.URL, QPS: -1})
	if err != nil {
		b.Fatal(err)
	}
	go func() { _ = m.Start(b.Context()) }() // It only ends with the context.
	for deadline := time.Now().Add(5 * time.Minute); m.Ready(nil) != nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatal(m.Ready(nil))
		}
	}
	if view := m.State().View; len(view.Nodes) != api.nodes || len(view.Usages[0].Pods) != api.pods/api.nodes {
		b.Fatalf("the mirror has %d nodes", len(view.Nodes))
	}
	return m
}

func (api *syntheticAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/apis" {
		// Only discovery tells the mirror that a kind which is not found is not served.
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		_ = json.MarshalWrite(w, &metav1.APIGroupList{}) // The mirror has gone.
		return
	}
	resource := path.Base(r.URL.Path)
	end := map[string]interface {
		runtime.Object
		metav1.Object
	}{
		"nodes": &corev1.Node{}, "pods": &corev1.Pod{},
		"namespaces": &corev1.Namespace{}, "serviceaccounts": &corev1.ServiceAccount{},
	}[resource]
	if end == nil {
		http.NotFound(w, r)
		return
	}
	info, _ := runtime.SerializerInfoForMediaType(scheme.Codecs.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	w.Header().Set("Content-Type", runtime.ContentTypeProtobuf+";stream=watch")
	frames := streaming.NewEncoder(info.StreamSerializer.NewFrameWriter(w), info.StreamSerializer)
	encoder := restwatch.NewEncoder(frames,
		scheme.Codecs.EncoderForVersion(info.Serializer, corev1.SchemeGroupVersion))
	send := func(change watch.EventType, object runtime.Object) {
		_ = encoder.Encode(&watch.Event{Type: change, Object: object}) // The mirror has gone.
	}

	var churning []*corev1.Pod
	switch resource {
	case "namespaces":
		send(watch.Added, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "ml"}})
	case "serviceaccounts":
		send(watch.Added, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "ml", Name: "default"}})
	case "nodes":
		each(api, 0, api.nodes, func(node *corev1.Node) { send(watch.Added, node) })
	case "pods":
		each(api, api.nodes, api.pods, func(pod *corev1.Pod) {
			send(watch.Added, pod)
			if len(churning) < 500 {
				churning = append(churning, pod)
			}
		})
	}
	end.SetResourceVersion("1")
	end.SetAnnotations(map[string]string{metav1.InitialEventsAnnotationKey: "true"})
	send(watch.Bookmark, end)
	w.(http.Flusher).Flush()
	api.churn(r.Context(), churning, func(change watch.EventType, pod *corev1.Pod) {
		send(change, pod)
		w.(http.Flusher).Flush()
	})
}

// churn ends each pod in turn, then starts each again, and so on. It catches up when it falls behind.
func (api *syntheticAPI) churn(ctx context.Context, pods []*corev1.Pod, send func(watch.EventType, *corev1.Pod)) {
	if len(pods) == 0 {
		<-ctx.Done()
	}
	for i, due := 0, time.Now(); ctx.Err() == nil; time.Sleep(time.Until(due)) {
		rate := api.changesPerSecond.Load()
		if rate == 0 {
			due = time.Now().Add(50 * time.Millisecond)
			continue
		}
		send([]watch.EventType{watch.Deleted, watch.Added}[i/len(pods)%2], pods[i%len(pods)])
		i, due = i+1, due.Add(time.Second/time.Duration(rate))
	}
}

// each decodes some items of the seeded cluster, while it is being written.
func each[T any](api *syntheticAPI, skip, count int, use func(*T)) {
	from, to := io.Pipe()
	defer from.Close()
	go func() { to.CloseWithError(synthetic.New(api.seed).Cluster(to, api.nodes, api.pods, true)) }()
	decoder := jsontext.NewDecoder(from)
	var err error
	for token := (jsontext.Token{}); err == nil && token.Kind() != '['; {
		token, err = decoder.ReadToken()
	}
	for range skip {
		err = errors.Join(err, decoder.SkipValue())
	}
	for range count {
		var item T
		if err := errors.Join(err, json.UnmarshalDecode(decoder, &item)); err != nil {
			panic(err)
		}
		use(&item)
	}
}
