// Package engine judges one object. Its stages report findings and assumptions, and it alone makes a verdict of those.
// Every program gathers its input, calls Check and delivers the answer.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/engine/forecast"
	"github.com/willrun/willrun/internal/engine/instead"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/crd"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/declared"
)

// Engine is the world in which objects are judged. Its zero value judges them on their own.
// It is safe for concurrent use, and changes nothing that it is given.
type Engine struct {
	// Cluster and Policy may be nil.
	Cluster *cluster.View
	Policy  *v1alpha1.PolicySpec
	// Namespace is for an object that names none. It is "default" unless set.
	Namespace string
	// Private keeps the names of other namespaces' workloads out of the answer.
	Private bool
	// DryRun, if set, is asked what admission makes of each workload and its pods.
	DryRun admit.Server
	// ReadJobs, if set, returns a view with the Jobs that Cluster lacks. It is called only for a forecast.
	ReadJobs func() *cluster.View
	// Models, if set, finds the models that neither the policy nor the built-in table has.
	Models models.Finder
}

// Request is one object, and the question about it.
type Request struct {
	// Object is in the version that rules read. It is nil for an unknown kind, and for a document that does not parse.
	Object kinds.Object
	// Kind is the kind as written. By default it is that of Object.
	Kind *kinds.Kind
	// JSON is the object as it was sent, if it was.
	JSON      []byte
	Operation Operation
	// Old is the stored object that a Submit replaces, or nil.
	Old kinds.Object
	// KeepOwnPods lets the object's running pods keep their room, as another's would. It is for a caller that asks
	// only about the pods which are still missing, or that knows that there are none, which is faster.
	KeepOwnPods bool
	// NoBoundPods is for a caller that knows that none of the object's pods has a node, which is faster.
	NoBoundPods bool
	// Admitted is set for an object that has passed the mutators and admission policies, as a webhook gets it.
	Admitted bool

	// Supposed is set where the cluster is not the real one, so that what the object's pods report proves nothing.
	Supposed bool
	// Recreated asks what comes of a stored workload if it gives back its quota and is queued again.
	Recreated bool
	// isPart is set for an object within another, which gets the findings about its pods.
	isPart bool

	// The rest is set for an object that was read from bytes.
	apiVersion, kindName string
	decodeFindings       []diag.Finding
	definition           *crd.Definition
	source               *manifest.Object
}

// Operation says what happens to the object.
type Operation int

const (
	// Submit creates it, or updates the request's Old.
	Submit Operation = iota
	// Apply updates it if the cluster has it, and else creates it, as kubectl apply does.
	Apply
	// Stored asks what comes of an object that the cluster has, as it is.
	Stored
	// Stripped is Stored for an object of which parts are left out, so that its text cannot be validated.
	Stripped
	// QuotaReserved asks whether a queue's own object can start on the quota that it holds. The answer may reject
	// a job, so it takes no transient fault as proof, and it keeps GPU pods off unhealthy nodes.
	// Rules that only give advice do not run.
	QuotaReserved
)

// Result is the answer for one object.
type Result struct {
	Verdict diag.Verdict
	// Findings come in the order of the rules. Only those of reading have a Span yet.
	Findings []diag.Finding
	// Assumptions are all that the stages could not see or evaluate, whether or not the verdict depends on it.
	Assumptions []diag.Assumption
	// Plan is nil unless the workload was placed, or given quota.
	Plan *Plan
	// Namespace is the one in which the object was judged, or "" for a cluster-scoped kind.
	Namespace string
	// Workload is nil when the object makes no pods.
	Workload *workload.Workload
	// When and Instead are set only in a Batch: for a workload that waits, and for one that does not start now.
	When    *forecast.When
	Instead []instead.Alternative
	// Revision is set in a Batch for a workload that starts, as a later one may preempt it.
	Revision *Revision
}

// Fault returns the panics that the engine recovered from, or nil. They are in Findings too.
func (r Result) Fault() (fault error) {
	for i := range r.Findings {
		if finding := &r.Findings[i]; finding.Rule == rules.InternalError.Name {
			fault = errors.Join(fault, fmt.Errorf("%s %q", finding.Message, finding.Notes))
		}
	}
	return fault
}

var noPolicy = &v1alpha1.PolicySpec{}

// check is one request on its way through the stages.
type check struct {
	request Request
	pass    rules.Pass
	// predicted is set once the workload has got as far as its queue and nodes.
	predicted bool
	// awaitsPrediction is set while that is all that is left to do.
	awaitsPrediction bool
	decision         queue.Decision
	placedAtOnce     *placement.Result
	// carriedOut is the plan that a batch has applied for it, if any.
	carriedOut *Plan
	// plannedName is the object's name in a plan.
	plannedName string
	// These become the queue's options.
	isReplica, onlyNow bool
	turn               int
	server             admit.Server
	// changes lead from a mutated object back to what was written.
	changes admit.Changes
	// declared is nil unless the policy declares the object's kind.
	declared *declared.Pods
}

// Check judges an object.
func (e Engine) Check(request Request) Result {
	c := e.begin(request)
	if c.awaitsPrediction {
		c = c.predictIn(e.Cluster)
	}
	return c.result()
}

// begin runs the stages that do not depend on what is free.
func (e Engine) begin(request Request) *check {
	pods := request.readDeclared(e.Policy)
	c := e.newCheck(request)
	c.declared = pods
	p := &c.pass
	for _, finding := range request.decodeFindings {
		Rule(finding.Rule).Classify(&finding, p.Policy)
		p.Keep(&finding)
	}
	p.DecodeFindings = p.Findings()
	if request.Object != nil {
		c.awaitsPrediction = c.run((*check).assumeUnread, (*check).reportMismatches, (*check).admit,
			(*check).assumeHiddenPods, (*check).validate, (*check).checkParts, (*check).startsPods)
	} else if !slices.ContainsFunc(p.DecodeFindings, isError) {
		p.ReportAs(unknownKind, nil, "willrun does not know the kind %s of %s", request.kindName, request.apiVersion).
			Settle = "check its CustomResourceDefinition together with this file, or use a cluster that has it"
	}
	c.checkUndeclared()
	return c
}

// predictIn returns the check after the other stages, in a view of its cluster. c stays as it is.
func (c *check) predictIn(view *cluster.View) *check {
	next := c.fork(view)
	next.awaitsPrediction = false
	if next.run((*check).predict, (*check).weighEvidence) && next.has(diag.Never) && !c.onlyNow &&
		c.request.Operation != QuotaReserved {
		next.findOtherObstacles(c)
	}
	return next
}

// fork returns a copy that goes on by itself, in a view of its cluster.
func (c *check) fork(view *cluster.View) *check {
	next, recorder := *c, *c.pass.Cluster.Recorder()
	recorder.Reads = slices.Clone(recorder.Reads)
	next.pass = c.pass.Fork()
	next.pass.Cluster = view.Recording(&recorder)
	return &next
}

func (c *check) result() Result {
	p := &c.pass
	result := Result{Assumptions: c.assumptions(), Plan: c.plan(), Namespace: p.Namespace, Workload: p.Workload}
	result.Verdict, result.Findings = c.decide(result.Assumptions)
	for i := range result.Findings {
		// One that has a span is of reading, and so about the text already.
		if result.Findings[i].Span.Line == 0 {
			c.changes.Relocate(&result.Findings[i])
		}
	}
	if c.request.source != nil {
		Locate(result.Findings, c.request.source)
		if Rule(manifest.RulePlaceholder).SeverityUnder(p.Policy) == diag.Error {
			result.Findings = c.request.source.JoinPlaceholders(result.Findings)
		}
	}
	return result
}

func (e Engine) isPrivate() bool { return e.Private || e.Cluster != nil && e.Cluster.Team != nil }

func (e Engine) newCheck(request Request) *check {
	c := &check{request: request, server: e.DryRun}
	p := &c.pass
	p.Kind, p.Object, p.Old, p.JSON, p.Private = request.Kind, request.Object, request.Old, request.JSON, e.isPrivate()
	p.Cluster, p.Policy = cmp.Or(e.Cluster, cluster.None()), cmp.Or(e.Policy, noPolicy)
	p.Models = e.Models
	if p.Cluster.HasCluster() {
		p.Cluster, p.Nodes = p.Cluster.Recording(cluster.NewRecorder()), nodes{}
	}
	if p.Object == nil {
		return c
	}
	c.plannedName = cmp.Or(p.Object.GetName(), p.Object.GetGenerateName())
	if p.Kind == nil {
		p.Kind = kinds.Of(p.Object)
	}
	if !p.Kind.Is(kinds.ClusterScoped) {
		p.Namespace = cmp.Or(p.Object.GetNamespace(), e.Namespace, metav1.NamespaceDefault)
	}
	switch request.Operation {
	case Apply:
		if !admit.IsRecreatedOnApply(p.Object) {
			p.Old = p.Cluster.Stored(kinds.Of(p.Object), p.Namespace, p.Object.GetName())
		}
	case Stored, Stripped, QuotaReserved:
		p.Old = p.Object
		p.SkipAdvice = request.Operation == QuotaReserved
	case Submit:
	}
	return c
}

func (c *check) recoverFault() {
	if cause := recover(); cause != nil {
		c.pass.ReportPanic("the check", cause)
	}
}

// run runs stages until one returns false, and reports whether none did.
func (c *check) run(stages ...func(*check) bool) (passed bool) {
	defer c.recoverFault()
	for _, stage := range stages {
		if !stage(c) {
			return false
		}
	}
	return true
}

// nodes lets rules ask placement and the autoscalers, which they cannot import.
type nodes struct{}

func (nodes) Eligible(ctx workload.Context, set *workload.PodSet, labels ...string) []cluster.NodeClass {
	return placement.Eligible(ctx, placement.Demand{Set: set}, labels...)
}

func (nodes) Possible(ctx workload.Context, set *workload.PodSet) []*cluster.Node {
	return placement.Possible(ctx, set)
}

func (nodes) Growth(ctx workload.Context) cluster.Growth {
	return autoscaler.GrowthOf(ctx.Cluster, ctx.Policy)
}
