// Package engine judges one object. It is the only place that sets a verdict: every door gathers its input, calls Check and delivers the answer.
package engine

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/armada"
	"github.com/willrun/willrun/internal/rules/crd"
	"github.com/willrun/willrun/internal/rules/namespace"
	"github.com/willrun/willrun/internal/workload"
)

// IgnoreAnnotation lists rules whose warnings and notes are silenced on an object.
const IgnoreAnnotation = "willrun.dev/ignore"

// Input is one object and the world that it is judged in.
type Input struct {
	// Kind and Object are nil for a kind that willrun does not know, and for a document that does not parse.
	Kind   *kinds.Kind
	Object kinds.Object
	// APIVersion and KindName are as written. They are read only when Kind is nil.
	APIVersion, KindName string
	// JSON is the object as it was sent, if it was.
	JSON []byte
	// Problems are what reading the object found, each under the name of a rule.
	Problems []diag.Finding

	// Old is the stored object when the caller knows that this is an update.
	Old kinds.Object
	// FindOld is for callers that do not know: the object is an update if the cluster has it.
	FindOld bool

	// Namespace is for an object that names none. It is "default" unless set.
	Namespace string
	// Cluster and Policy may be nil.
	Cluster *cluster.View
	Policy  *v1alpha1.PolicySpec
	// Private keeps the names of other namespaces' workloads out of the answer.
	Private bool
	// RulesOnly leaves quota and placement out, so that the verdict is at best valid.
	RulesOnly bool
	// Accepted takes the object's text as valid, as for one that a snapshot has stripped. Its namespace may still refuse its pods.
	Accepted bool

	// definition is the object's CRD, which CheckSource looks for.
	definition *crd.Definition
}

// Result is the answer for one object.
type Result struct {
	Verdict diag.Verdict
	// Findings come in the order of the rules. Only those of reading have a Span yet.
	Findings []diag.Finding
	// Namespace is the one in which the object was judged, or "" for a cluster-scoped kind.
	Namespace string
	// Workload is nil when the object makes no pods.
	Workload *workload.Workload
}

var (
	noCluster = cluster.None()
	noPolicy  = &v1alpha1.PolicySpec{}
)

// Check judges an object. It is safe for concurrent use, and changes nothing that it is given.
func Check(in Input) Result {
	var missed []*kinds.Kind
	p := &rules.Pass{Kind: in.Kind, Object: in.Object, Old: in.Old, JSON: in.JSON, Private: in.Private}
	p.Cluster, p.Policy = cmp.Or(in.Cluster, noCluster), cmp.Or(in.Policy, noPolicy)
	if p.Cluster.HasCluster() {
		p.Cluster = p.Cluster.Recording(&missed)
	}
	for _, problem := range in.Problems {
		Rule(problem.Rule).Classify(&problem, p.Policy)
		p.Findings = append(p.Findings, &problem)
	}
	switch {
	case in.Object != nil:
		judge(p, &in, &missed)
	case !p.Verdict().Blocks():
		p.ReportAs(unknownKind, nil, "willrun does not know the kind %s of %s", in.KindName, in.APIVersion)
	}
	return Result{Verdict: p.Verdict(), Findings: shown(p), Namespace: p.Namespace, Workload: p.Workload}
}

func judge(p *rules.Pass, in *Input, missed *[]*kinds.Kind) {
	defer survive(p)
	if !p.Kind.Is(kinds.ClusterScoped) {
		p.Namespace = cmp.Or(p.Object.GetNamespace(), in.Namespace, metav1.NamespaceDefault)
	}
	if in.FindOld && p.Old == nil && !madeAnew(p.Object) {
		p.Old = p.Cluster.Stored(kinds.Of(p.Object), p.Namespace, p.Object.GetName())
	}
	p.Workload = workload.From(p.Object, p.Context)
	unread := p.Verdict().Blocks()
	if in.Accepted {
		p.Run(namespace.Rules)
	} else {
		p.Run(objectRules())
	}
	if in.definition != nil {
		in.definition.Check(p)
	}
	checkWaivers(p)
	checkPolicy(p)
	if unread {
		dropEchoes(p, in.Problems)
	}
	armada.DropRepeats(p)
	if p.Workload == nil || !p.Cluster.HasCluster() || in.RulesOnly || p.Verdict() == diag.Invalid {
		return
	}

	// A dump may hold an object's pods and not the object.
	if name := p.Object.GetName(); p.Old == nil && (!in.FindOld || name == "" || !p.Cluster.HasPodsNamedAfter(p.Namespace, name)) {
		p.Workload.Owns = nil
	}
	predict(p)
	reportGaps(p, missed)
}

// predict finds out whether a valid workload would start.
func predict(p *rules.Pass) {
	w := p.Workload
	if w.Unmodelled != "" {
		p.ReportAs(notModelled, nil, "%s", w.Unmodelled)
	}
	if w.Elsewhere {
		return
	}
	p.Run(placement.Rules)
	queued := kueuequota.Judge(p)
	resourcequota.Judge(p)
	if w.Suspended != "" {
		p.ReportAs(held, w.SuspendedPath, "%s", w.Suspended)
	}
	if !queued {
		placement.Judge(p)
	}
}

// madeAnew reports whether the tool that applies an object deletes the stored one first.
func madeAnew(object kinds.Object) bool {
	annotations := object.GetAnnotations()
	options := annotations["argocd.argoproj.io/sync-options"]
	return annotations["helm.sh/hook"] != "" || annotations["argocd.argoproj.io/hook"] != "" || strings.Contains(options, "Force=true") ||
		strings.EqualFold(annotations["kustomize.toolkit.fluxcd.io/force"], "enabled")
}

// dropEchoes removes what rules say of fields that could not be read, and that they therefore saw as missing.
func dropEchoes(p *rules.Pass, problems []diag.Finding) {
	read := len(problems)
	p.Findings = append(p.Findings[:read], slices.DeleteFunc(p.Findings[read:], func(finding *diag.Finding) bool {
		return slices.ContainsFunc(p.Findings[:read], func(problem *diag.Finding) bool {
			return problem.Severity == diag.Error && problem.Path != "" && diag.Below(finding.Path, problem.Path)
		})
	})...)
}

// shown returns the findings that the author sees: once each, and without those that are off, waived or overruled.
func shown(p *rules.Pass) []diag.Finding {
	if len(p.Findings) == 0 {
		return nil
	}
	var waived []string
	if p.Object != nil {
		waived = Waivers(p.Object)
	}
	verdict := p.Verdict()
	type identity struct{ rule, path, message string }
	seen := make(map[identity]bool, len(p.Findings))
	findings := make([]diag.Finding, 0, len(p.Findings))
	for _, finding := range p.Findings {
		id := identity{finding.Rule, finding.Path, finding.Message}
		// "It fits" or "it waits" would mislead beside a reason why it does not start at all.
		overruled := finding.Severity == diag.Note && finding.Verdict != diag.Valid && finding.Verdict < verdict &&
			(verdict.Blocks() || finding.Verdict == diag.Runs && verdict == diag.Waits)
		if finding.Severity == diag.Off || seen[id] || overruled || finding.Severity < diag.Error && slices.Contains(waived, finding.Rule) {
			continue
		}
		seen[id] = true
		findings = append(findings, *finding)
	}
	return findings
}

// Waivers returns the names in an object's IgnoreAnnotation.
func Waivers(object kinds.Object) []string {
	return strings.FieldsFunc(object.GetAnnotations()[IgnoreAnnotation], func(r rune) bool { return r == ',' || r <= ' ' })
}
