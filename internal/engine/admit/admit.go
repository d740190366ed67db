// Package admit turns an object and its pod templates into what the API server would store, reports what admission
// would refuse, and says what it cannot tell of either.
package admit

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/adapters"
	"github.com/willrun/willrun/internal/workload/declared"
)

// Options are what the caller knows of the object's way so far.
type Options struct {
	// Admitted is set for an object that has passed the mutators and policies, as one sent to a validating webhook has.
	// The pods that its controller makes have not.
	Admitted bool
	// Stripped is set for an object of which parts are left out.
	Stripped bool
	// Server, if set, is asked by a dry run in place of the mutators and policies that we can see.
	Server Server
	// Declared are the pods of an object whose kind has no adapter.
	Declared *declared.Pods
}

// request is one object on its way through admission.
type request struct {
	*rules.Pass
	Options
	// changes lead from the mutated object back to the one that was written.
	changes []workload.Origin
	// inherited are the doubts about the object that reach its pods, since they may touch the template.
	inherited []doubt
	// notCalled names the webhooks that match and whose answer is not known.
	notCalled []string
	// serverAnswered is set once a dry run has accepted the object.
	serverAnswered bool
}

// Changes says where the parts of a mutated object were written.
type Changes []workload.Origin

// Admit sets the pass's Workload, with the Pod and Requests of each set. It replaces the pass's Object and JSON where
// a mutator changes them. The order is the API server's (AllOrderedPlugins, k8s.io/kubernetes@v1.36.3
// pkg/kubeapiserver/options).
func Admit(p *rules.Pass, options Options) Changes {
	r := request{Pass: p, Options: options}
	r.Admitted = r.Admitted || p.Old == p.Object
	chain := chainOf(p.Cluster)
	if r.Server != nil {
		r.dryRunObject()
	}
	if _, isPod := p.Object.(*corev1.Pod); !isPod && !r.Admitted && !chain.isEmpty() {
		r.admitObject(chain)
	}
	p.Workload = r.convert()
	if p.Workload != nil {
		r.admitPods(chain)
		r.readHAMiShares()
	}
	r.noteWebhooks()
	return r.changes
}

func (r *request) convert() *workload.Workload {
	if r.Declared == nil {
		return adapters.Convert(r.Object, r.Context)
	}
	if len(r.changes) > 0 {
		r.assume("admission changes the object, and the pods of a declared kind are read as written", diag.AllPremises)
	}
	return adapters.ConvertDeclared(r.Object, r.Declared)
}

// Pods converts and admits an object that is not itself being judged. It returns nil when that is no workload.
func Pods(object kinds.Object, ctx workload.Context) *workload.Workload {
	p := rules.Pass{Context: ctx, Kind: kinds.Of(object), Object: object, Old: object}
	Admit(&p, Options{Stripped: ctx.Cluster.Stripped})
	return p.Workload
}

// admitObject takes an object that is no Pod through the mutators and the validating policies.
func (r *request) admitObject(chain *chain) {
	s := r.objectSubject()
	r.mutateByPolicies(s, chain, false)
	r.callMutatingWebhooks(s, chain)
	if s.reinvoke {
		r.mutateByPolicies(s, chain, true)
	}
	if len(s.actors) > 0 {
		r.replaceObject(s)
	}
	r.validate(s, chain)
	for _, d := range s.doubts {
		if d.mayChangeAll() {
			r.inherited = append(r.inherited, d)
		}
	}
}

func (r *request) admitPods(chain *chain) {
	_, isPod := r.Object.(*corev1.Pod)
	stored := isPod && r.Old == r.Object
	for _, set := range r.Workload.Sets {
		view := r.Cluster
		if stored {
			// A stored Pod shows what the plugins did, so their objects need not be known.
			view = view.Unrecorded()
		}
		r.makePod(set, view)
	}
	if stored {
		return
	}
	namespace := r.namespace()
	r.assumeOfNamespace(namespace)
	for _, set := range r.Workload.Sets {
		r.applyNamespaceDefaults(set, namespace)
		r.applySecurityContextConstraints(set, namespace)
		if !isPod || !r.Admitted {
			r.applyWarden(set, namespace, r.admitPod(set, chain, namespace))
		}
	}
}

// admitPod takes one pod of a set through what follows the built-in plugins, and reports whether a dry run did.
func (r *request) admitPod(set *workload.PodSet, chain *chain, namespace *corev1.Namespace) (answered bool) {
	if chain.isEmpty() && !r.serverAnswered {
		r.checkNamespaceLimits(set, namespace)
		return false
	}
	s := r.podSubject(set)
	if r.serverAnswered && r.dryRunPod(s) {
		r.validateByPolicies(s, chain)
		return true
	}
	r.mutateByPolicies(s, chain, false)
	r.callMutatingWebhooks(s, chain)
	if s.reinvoke {
		r.reinvokePlugins(s)
		r.mutateByPolicies(s, chain, true)
	}
	if len(s.actors) > 0 {
		r.replacePod(s)
	}
	r.checkNamespaceLimits(set, namespace)
	r.validate(s, chain)
	return false
}

// namespace returns the object's Namespace, or nil. The Pod Security rule records it when it is not known.
func (r *request) namespace() *corev1.Namespace {
	namespace, _ := cluster.Get[corev1.Namespace](r.Cluster.Unrecorded(), "", r.Namespace)
	return namespace
}

// dryRunHelp is the help for what only the API server can tell. It is "" where the reader cannot use it, or has.
func (r *request) dryRunHelp() string {
	if r.Server != nil || r.Private {
		return ""
	}
	return "to ask the API server itself, use --live --dry-run"
}

// assume records what a dry run would settle.
func (r *request) assume(reason string, weakens diag.Premise) {
	r.Assume(diag.Assumption{Reason: reason, Weakens: weakens, Help: r.dryRunHelp()})
}
