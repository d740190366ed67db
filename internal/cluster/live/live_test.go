package live

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// These tests script the faults that a healthy API server does not show on demand.
// What a real one does is tested in test/live, with the tag "integration".

// routes answers by path. Any other list is empty.
type routes map[string]http.HandlerFunc

func says(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func fails(status metav1.Status) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", runtime.ContentTypeJSON)
		w.WriteHeader(int(status.Code))
		status.Kind, status.APIVersion, status.Status = "Status", "v1", metav1.StatusFailure
		_ = json.NewEncoder(w).Encode(status)
	}
}

// serving adds the discovery of one group in one version.
func (r routes) serving(group, version string, resources ...string) routes {
	r["/apis"] = says(fmt.Sprintf(`{"kind": "APIGroupList",
		"groups": [{"name": %q, "versions": [{"version": %q}]}]}`, group, version))
	r["/apis/"+group+"/"+version] = says(`{"resources": [{"name": "` + strings.Join(resources, `"}, {"name": "`) + `"}]}`)
	return r
}

func flagsFor(t *testing.T, url string) Flags {
	path := filepath.Join(t.TempDir(), "kubeconfig")
	kubeconfig := fmt.Sprintf(`{current-context: c, contexts: [{name: c, context: {cluster: c}}],
  clusters: [{name: c, cluster: {server: %q}}]}`, url)
	if err := os.WriteFile(path, []byte("---\n"+kubeconfig), 0o600); err != nil {
		t.Fatal(err)
	}
	return Flags{Kubeconfig: path}
}

func (r routes) read(t *testing.T, scope Scope) (*cluster.View, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method != http.MethodGet {
			t.Errorf("%s %s is no read", request.Method, request.URL)
		}
		if route := r[request.URL.Path]; route != nil {
			route(w, request)
		} else {
			fmt.Fprint(w, `{"kind": "APIGroupList", "metadata": {}}`)
		}
	}))
	defer server.Close()
	client, err := Connect(t.Context(), flagsFor(t, server.URL))
	if err != nil {
		return nil, err
	}
	store := cluster.NewStore()
	err = client.Read(t.Context(), scope, store)
	return store.View(), err
}

func (r routes) mustRead(t *testing.T, scope Scope) *cluster.View {
	t.Helper()
	view, err := r.read(t, scope)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func nodePage(t *testing.T, next string, names ...string) []byte {
	list := corev1.NodeList{ListMeta: metav1.ListMeta{Continue: next}}
	for _, name := range names {
		list.Items = append(list.Items, corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}})
	}
	raw, err := list.Marshal()
	if err != nil {
		t.Error(err)
	}
	envelope, err := (&runtime.Unknown{Raw: raw}).Marshal()
	if err != nil {
		t.Error(err)
	}
	return append([]byte("k8s\x00"), envelope...)
}

func TestPagesSurviveThrottlingAndExpiry(t *testing.T) {
	for name, offered := range map[string]string{"with a new token": "third", "without one": ""} {
		t.Run(name, func(t *testing.T) {
			var throttled, expired atomic.Bool
			view := routes{"/api/v1/nodes": func(w http.ResponseWriter, r *http.Request) {
				switch token := r.URL.Query().Get("continue"); {
				case token == "":
					_, _ = w.Write(nodePage(t, "second", "a", "b"))
				case token == "second" && !throttled.Swap(true):
					w.Header().Set("Retry-After", "0")
					w.WriteHeader(http.StatusTooManyRequests)
				case token == "second":
					_, _ = w.Write(nodePage(t, "third", "c"))
				case !expired.Swap(true):
					next := metav1.ListMeta{Continue: offered}
					fails(metav1.Status{Code: 410, Reason: metav1.StatusReasonExpired, ListMeta: next})(w, r)
				default:
					_, _ = w.Write(nodePage(t, "", "d"))
				}
			}}.mustRead(t, Scope{})
			var names []string
			for _, node := range view.Nodes {
				names = append(names, node.Name())
			}
			if !slices.Equal(names, []string{"a", "b", "c", "d"}) || !cluster.Known[corev1.Node](view, "") {
				t.Errorf("nodes %v, coverage %+v", names, view.Coverage(kinds.For[corev1.Node]()))
			}
		})
	}
}

func TestAListThatFailsIsNotKnown(t *testing.T) {
	whole := nodePage(t, "", "a", "b")
	for want, route := range map[string]http.HandlerFunc{
		"no permission to list nodes of the cluster": fails(metav1.Status{Code: 403, Reason: metav1.StatusReasonForbidden}),
		"etcd is down":  fails(metav1.Status{Code: 500, Message: "etcd is down"}),
		"too old":       fails(metav1.Status{Code: 410, Reason: metav1.StatusReasonExpired, Message: "too old"}),
		"cut short":     says(string(whole[:len(whole)-20])),
		"not a list":    says("<html>Sign in</html>"),
		"the same page": says(string(nodePage(t, "loop", "a"))),
		"/spec/taints":  says(`{"metadata": {}, "items": [{"spec": {"taints": "hunter2"}}]}`),
	} {
		view := routes{"/api/v1/nodes": route}.mustRead(t, Scope{})
		got := view.Coverage(kinds.For[corev1.Node]())
		if got.All || !strings.Contains(got.ListError, want) || strings.Contains(got.ListError, "hunter2") {
			t.Errorf("coverage is %+v, want a refusal with %q", got, want)
		}
		if !cluster.Known[corev1.Pod](view, "") {
			t.Errorf("%s: the pods were not read", want)
		}
	}
}

func TestOlderKueueIsUpgraded(t *testing.T) {
	view := routes{
		"/apis/kueue.x-k8s.io/v1beta1/clusterqueues": says(`{"metadata": {},
			"items": [{"metadata": {"name": "gpus"}, "spec": {"cohort": "research"}}]}`),
	}.serving("kueue.x-k8s.io", "v1beta1", "clusterqueues").mustRead(t, Scope{})
	if queue, _ := cluster.Get[kueue.ClusterQueue](view, "", "gpus"); queue == nil || queue.Spec.CohortName != "research" {
		t.Errorf("got %+v, want the queue in cohort research", queue)
	}
	if _, presence := cluster.Get[kueue.Cohort](view, "", "research"); presence != cluster.Absent {
		t.Errorf("a kind that is not served is %v, want it absent", presence)
	}
}

func TestAnUnknownVersionProvesNothing(t *testing.T) {
	view := routes{}.serving("resource.k8s.io", "v1alpha3", "deviceclasses").mustRead(t, Scope{})
	if got := view.Coverage(kinds.For[resourcev1.DeviceClass]()); got.All || !strings.Contains(got.ListError, "v1alpha3") {
		t.Errorf("coverage is %+v", got)
	}
}

func TestABetaVersionIsUpgraded(t *testing.T) {
	view := routes{
		"/apis/resource.k8s.io/v1beta1/resourceclaims": says(`{"metadata": {}, "items": [{
			"metadata": {"namespace": "ml", "name": "gpus"},
			"spec": {"devices": {"requests": [{"name": "card", "deviceClassName": "gpu", "count": 2}]}}}]}`),
	}.serving("resource.k8s.io", "v1beta1", "resourceclaims").mustRead(t, Scope{})
	claim, _ := cluster.Get[resourcev1.ResourceClaim](view, "ml", "gpus")
	if got := claim.Spec.Devices.Requests[0].Exactly; got.DeviceClassName != "gpu" || got.Count != 2 {
		t.Errorf("got %+v, want 2 of the class gpu", got)
	}
}

func TestTheAutoscalerIsSoughtInEveryNamespace(t *testing.T) {
	found := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("fieldSelector") != "metadata.name="+cluster.AutoscalerStatus {
			fmt.Fprint(w, `{"metadata": {}}`)
			return
		}
		fmt.Fprintf(w, `{"metadata": {}, "items": [{"metadata": {"namespace": "ops", "name": %q}}]}`,
			cluster.AutoscalerStatus)
	}
	for want, route := range map[cluster.Presence]http.HandlerFunc{
		cluster.Present:  found,
		cluster.Absent:   says(`{"metadata": {}}`),
		cluster.NotKnown: fails(metav1.Status{Code: 403, Reason: metav1.StatusReasonForbidden}),
	} {
		view := routes{"/api/v1/configmaps": route}.mustRead(t, Scope{Namespaces: []string{"ml"}})
		_, got := view.ConfigMapsNamed(cluster.AutoscalerStatus)
		refusal := view.Coverage(kinds.For[corev1.ConfigMap]()).ListError
		if got != want || (refusal != "") != (want == cluster.NotKnown) {
			t.Errorf("got %v with the refusal %q, want %v", got, refusal, want)
		}
	}
}

func TestSecretsAreOnlyAskedForAsMetadata(t *testing.T) {
	var asked atomic.Int32
	secrets := func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		accept := r.Header.Get("Accept")
		if !strings.Contains(accept, "as=PartialObjectMetadata") || strings.Contains(accept, ",") {
			t.Errorf("%s accepts %q", r.URL, accept)
		}
		w.WriteHeader(http.StatusNotAcceptable)
	}
	stored := []Ref{{kinds.For[corev1.Secret](), "ml", "token"}}
	r := routes{
		"/api/v1/secrets":                     secrets,
		"/api/v1/namespaces/ml/secrets":       secrets,
		"/api/v1/namespaces/ml/secrets/token": secrets,
	}
	r.mustRead(t, Scope{Stored: stored})
	r.mustRead(t, Scope{Namespaces: []string{"ml"}, Stored: stored})
	if asked.Load() != 2 {
		t.Errorf("asked %d times, want once for each read", asked.Load())
	}
}

func TestNamesThatCannotExistAreNotAskedFor(t *testing.T) {
	pod := kinds.For[corev1.Pod]()
	view := routes{}.mustRead(t, Scope{
		Namespaces: []string{"a/b", "..", "ml"},
		Stored:     []Ref{{pod, "ml", "a/b"}, {pod, "ml", ""}, {pod, "..", "a"}},
	})
	if got := view.Coverage(kinds.For[corev1.LimitRange]()); got.All || !slices.Equal(got.Namespaces, []string{"ml"}) {
		t.Errorf("coverage is %+v, want only ml", got)
	}
}

func TestConnectNamesTheCause(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	untrusted, closed := httptest.NewTLSServer(nil), httptest.NewServer(nil)
	defer untrusted.Close()
	closed.Close()

	impatient := flagsFor(t, "http://"+silent.Addr().String())
	impatient.Overrides.Timeout = "50ms"
	otherContext := flagsFor(t, closed.URL)
	otherContext.Overrides.CurrentContext = "staging"
	for want, flags := range map[string]Flags{
		"refused":           flagsFor(t, closed.URL),
		"unknown authority": flagsFor(t, untrusted.URL),
		"cannot reach":      impatient,
		"staging":           otherContext,
		"missing-file":      {Kubeconfig: filepath.Join(t.TempDir(), "missing-file")},
	} {
		if _, err := Connect(t.Context(), flags); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	unauthorized := fails(metav1.Status{Code: 401, Reason: metav1.StatusReasonUnauthorized})
	for want, r := range map[string]routes{
		"log in again":             {"/api/v1/pods": unauthorized},
		"not that of a Kubernetes": {"/apis": says("<html>Sign in</html>")},
	} {
		if _, err := r.read(t, Scope{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
