package mirror

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/client-go/rest"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/policy"
)

// The real control plane is new. This server is as older ones are: it cannot stream a list, and has Kueue in v1beta1.
func TestAnOlderServerAndAnExpiredWatch(t *testing.T) {
	var relisted atomic.Bool
	expire := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		page := func(next, name string) {
			fmt.Fprintf(w, `{"apiVersion":"kueue.x-k8s.io/v1beta1","kind":"ClusterQueueList",
				"metadata":{"resourceVersion":"7","continue":%q},
				"items":[{"apiVersion":"kueue.x-k8s.io/v1beta1","kind":"ClusterQueue",
				"metadata":{"name":%q},"spec":{"cohort":"all"}}]}`, next, name)
		}
		switch query := r.URL.Query(); {
		case r.URL.Path == "/apis":
			fmt.Fprint(w,
				`{"groups":[{"name":"resource.k8s.io","versions":[{"groupVersion":"resource.k8s.io/v1alpha3"}]}]}`)
		case r.URL.Path == "/apis/resource.k8s.io/v1alpha3":
			fmt.Fprint(w, `{"resources":[{"name":"deviceclasses"}]}`)
		case r.URL.Path == "/api/v1/nodes":
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path != "/apis/kueue.x-k8s.io/v1beta1/clusterqueues":
			http.NotFound(w, r)
		case query.Has("sendInitialEvents"):
			w.WriteHeader(http.StatusUnprocessableEntity)
		case query.Has("watch"):
			w.(http.Flusher).Flush()
			select {
			case <-r.Context().Done():
			case <-expire:
				relisted.Store(true)
				fmt.Fprint(w, `{"type":"ERROR",
					"object":{"apiVersion":"v1","kind":"Status","status":"Failure","reason":"Expired","code":410}}`)
			}
		case query.Has("continue"):
			page("", "second")
		case relisted.Load():
			page("more", "later")
		default:
			page("more", "first")
		}
	}))
	t.Cleanup(server.Close)
	m, err := New(&rest.Config{Host: server.URL, QPS: -1})
	if err != nil || m.Ready(nil) == nil {
		t.Fatal("a mirror that has read nothing must not be ready: ", err)
	}
	go func() { _ = m.Start(t.Context()) }()
	await := func(want string) {
		t.Helper()
		for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
			have := strings.Join(cluster.Names[kueue.ClusterQueue](m.State().View, ""), " ")
			if m.Ready(nil) == nil && m.Lag() == 0 && have == want {
				return
			} else if time.Since(began) > time.Minute {
				t.Fatalf("want %q, have %q", want, have)
			}
		}
	}

	await("first second")
	view := m.State().View
	if queue, _ := cluster.Get[kueue.ClusterQueue](view, "", "first"); queue.Spec.CohortName != "all" {
		t.Errorf("the older version was not converted: %v", queue.Spec)
	}
	if !cluster.Known[kueue.Cohort](view, "") || cluster.Known[corev1.Node](view, "") {
		t.Error("a kind that is not served has no objects, and one that is forbidden is not known")
	}
	if cluster.Known[resourcev1.DeviceClass](view, "") || !cluster.Known[resourcev1.ResourceClaim](view, "") {
		t.Error("only the kind that is served in an unknown version must be not known")
	}
	expire <- struct{}{}
	await("later second")
}

// A starting API server refuses permission for a moment.
func TestItIsNotReadyWithoutThePolicy(t *testing.T) {
	var lists atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch query := r.URL.Query(); {
		case r.URL.Path == "/apis":
			fmt.Fprint(w, `{}`)
		case !strings.HasSuffix(r.URL.Path, "/v1alpha1/policies"):
			http.NotFound(w, r)
		case query.Has("sendInitialEvents"):
			w.WriteHeader(http.StatusUnprocessableEntity)
		case query.Has("watch"):
			<-r.Context().Done()
		case lists.Add(1) <= 2:
			w.WriteHeader(http.StatusForbidden)
		default:
			fmt.Fprint(w,
				`{"apiVersion":"willrun.dev/v1alpha1","kind":"PolicyList","metadata":{"resourceVersion":"7"},"items":[
				{"apiVersion":"willrun.dev/v1alpha1","kind":"Policy","metadata":{"name":"default"},
				"spec":{"admissionCheck":{"observe":true}}}]}`)
		}
	}))
	t.Cleanup(server.Close)
	m, err := New(&rest.Config{Host: server.URL, QPS: -1})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = m.Start(t.Context()) }()
	for began := time.Now(); m.Ready(nil) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal(m.Ready(nil))
		}
	}
	if !m.State().Policy.AdmissionCheck.Observe {
		t.Error("it is ready with the default policy")
	}
	if spec, _ := policy.OfCluster(m.State().View, nil); spec == nil || !spec.AdmissionCheck.Observe {
		t.Errorf("the view has the policy %v", spec)
	}
}
