// Package admit turns pod templates into the pods that the API server would store, or says what it cannot tell of that.
package admit

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// Request is an object on its way into the API server, with the pods that it would make.
type Request struct {
	workload.Context
	// Kind is the kind as written.
	Kind   *kinds.Kind
	Object kinds.Object
	// Old is the stored object when this is an update.
	Old kinds.Object
	// Workload is nil when the object makes no pods.
	Workload *workload.Workload
}

// Admitter is one step of the admission chain. It may change the Pod of each pod set, but nothing that the Pod
// shares with its Template. It returns what it could not evaluate.
type Admitter interface {
	Admit(Request) []diag.Assumption
}

// chain is in the API server's order (AllOrderedPlugins, k8s.io/kubernetes@v1.36.3 pkg/kubeapiserver/options).
var chain = []Admitter{builtinPlugins{}, namespaceDefaults{}, securityContextConstraints{}, mutators{}}

// Admit runs the chain, which sets the Pod and Requests of each pod set.
func Admit(r Request) (assumptions []diag.Assumption) {
	for _, admitter := range chain {
		assumptions = append(assumptions, admitter.Admit(r)...)
	}
	return assumptions
}

// Pods converts and admits an object that is not itself being judged. It returns nil when that is no workload.
func Pods(object kinds.Object, ctx workload.Context) *workload.Workload {
	w := adapters.Convert(object, ctx)
	if w != nil {
		Admit(Request{Context: ctx, Kind: kinds.Of(object), Object: object, Old: object, Workload: w})
	}
	return w
}

// podSets returns the sets whose pods have yet to pass admission. A stored Pod has passed it.
func (r Request) podSets() []*workload.PodSet {
	if _, stored := r.Old.(*corev1.Pod); stored && r.Old == r.Object || r.Workload == nil {
		return nil
	}
	return r.Workload.Sets
}

// namespace returns the object's Namespace, or nil. The Pod Security rule records it when it is not known.
func (r Request) namespace() *corev1.Namespace {
	namespace, _ := cluster.Get[corev1.Namespace](r.Cluster.Unrecorded(), "", r.Namespace)
	return namespace
}
