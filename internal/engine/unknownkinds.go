package engine

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// weakenedByKind says which premises the lack of a kind weakens. One that is not listed weakens every prediction,
// so that a stage which starts to read a new kind cannot give a confident answer without it.
var weakenedByKind = sync.OnceValue(func() map[*kinds.Kind]diag.Premise {
	return map[*kinds.Kind]diag.Premise{
		// These only ever stand in the way, so a proof that the workload fails holds without them.
		kinds.For[corev1.Namespace]():                 diag.Starts,
		kinds.For[corev1.ResourceQuota]():             diag.Starts,
		kinds.For[corev1.PersistentVolume]():          diag.Starts,
		kinds.For[corev1.PersistentVolumeClaim]():     diag.Starts,
		kinds.For[schedulingv1.PriorityClass]():       diag.Starts,
		kinds.For[resourcev1.ResourceClaim]():         diag.Starts,
		kinds.For[resourcev1.ResourceClaimTemplate](): diag.Starts,
		kinds.For[resourcev1.DeviceTaintRule]():       diag.Starts,
		// Without these, claims are left out of placement.
		kinds.For[resourcev1.ResourceSlice](): diag.Starts,
		// Without these, a volume rules out fewer nodes.
		kinds.For[storagev1.StorageClass]():       diag.Starts,
		kinds.For[storagev1.CSIDriver]():          diag.Starts,
		kinds.For[storagev1.CSINode]():            diag.Starts,
		kinds.For[storagev1.CSIStorageCapacity](): diag.Starts,
		kinds.For[storagev1.VolumeAttachment]():   diag.Starts,
		// These can also help.
		kinds.For[corev1.Pod]():          diag.Starts,
		kinds.For[corev1.LimitRange]():   diag.Starts | diag.StatedAmounts,
		kinds.For[nodev1.RuntimeClass](): diag.Starts | diag.Tolerations,
		// These only help, or else are left to a note.
		kinds.For[resourcev1.DeviceClass]():                               diag.ResourceNames,
		kinds.For[admissionregistrationv1.MutatingWebhookConfiguration](): diag.Tolerations,
		kinds.For[admissionregistrationv1.MutatingAdmissionPolicy]():      diag.Tolerations,
		kinds.For[admissionregistrationv1.ValidatingAdmissionPolicy]():    0,
	}
})

// assumeUnread covers the two things that callers read before the stages do: the stored object, and the Policy.
func (c *check) assumeUnread() bool {
	p := &c.pass
	if kind := kinds.Of(p.Object); c.request.Operation == Apply && p.Old == nil && p.Cluster.Hidden(kind, p.Namespace) {
		p.Assume(diag.Assumption{
			Reason: "the cluster may have it already: its " + kind.Resource + " are not known", Weakens: diag.IsNew,
			Help: cmp.Or(p.Cluster.Coverage(kind).ListError, takeASnapshot),
		})
	}
	if p.Cluster.Hidden(kinds.For[v1alpha1.Policy](), "") && reflect.ValueOf(p.Policy).Elem().IsZero() {
		p.Assume(diag.Assumption{
			Reason:  "the cluster's Policy could not be read, and may declare node pools or settings",
			Help:    "pass a copy of the Policy with --policy",
			Weakens: diag.KnownNodes,
		})
	}
	return true
}

// assumeHiddenPods covers the pod affinity that reaches into namespaces whose pods have no labels in the view.
func (c *check) assumeHiddenPods() bool {
	p := &c.pass
	if p.Cluster.Team == nil || p.Workload == nil {
		return true
	}
	for _, set := range p.Workload.Sets {
		if p.Cluster.SelectsHiddenPods(&set.Template.Spec) {
			p.Assume(diag.Assumption{
				Reason: "its pod affinity selects pods in namespaces that you may not read", Weakens: diag.Prediction,
			})
			break
		}
	}
	return true
}

// weakenedBy returns what a read of a kind that is not known puts in doubt.
func (c *check) weakenedBy(read cluster.UnknownRead) diag.Premise {
	view := c.pass.Cluster
	// No workload names its Namespace for what that holds, so it is one more kind that may or may not be in the way.
	required := read.Required && read.Kind != kinds.For[corev1.Namespace]()
	// A file written by hand is taken at its word, and so is a dump that has no object of a kind which nothing names.
	if view.Coverage(read.Kind).Unstated || !required && !view.Hidden(read.Kind, c.pass.Namespace) {
		return 0
	}
	premises, listed := weakenedByKind()[read.Kind]
	if !listed {
		premises = diag.Prediction
	}
	if read.Kind == kinds.For[corev1.Pod]() && !view.Hidden(read.Kind, "") {
		// What waits on empty nodes also waits on the busy ones, and a dump of nodes alone asks no more than that.
		premises = diag.StartsNow
	}
	return premises & read.CanWeaken
}

// assumptions returns those of the stages, and one for each kind that they read and that is not known.
func (c *check) assumptions() []diag.Assumption {
	assumptions, recorder := c.pass.Assumptions(), c.pass.Cluster.Recorder()
	if recorder == nil {
		return assumptions
	}
	for _, read := range recorder.Reads {
		if weakens := c.weakenedBy(read); weakens != 0 {
			assumptions = append(assumptions, diag.Assumption{
				Reason: cluster.NotKnownText(read.Kind), Weakens: weakens,
				Help:     cmp.Or(c.pass.Cluster.Coverage(read.Kind).ListError, takeASnapshot),
				NoteRule: kindNotKnown.Name,
			})
		}
	}
	return assumptions
}

const takeASnapshot = "use --live, or a file from willrun snapshot, which has all that a check needs"

// appendNotChecked says once which other kinds the rules could not look up.
func (c *check) appendNotChecked(findings []diag.Finding, claimed diag.Premise) []diag.Finding {
	view := c.pass.Cluster
	var names, listErrors []string
	for _, read := range view.Recorder().Reads {
		coverage := view.Coverage(read.Kind)
		_, bearsOnAnyPod := weakenedByKind()[read.Kind]
		switch {
		case c.weakenedBy(read).Overlaps(claimed):
		case coverage.Unstated && read.Kind == kinds.For[corev1.Namespace]():
		case read.Required || bearsOnAnyPod:
			names = append(names, read.Kind.Resource)
			if coverage.ListError != "" {
				listErrors = append(listErrors, coverage.ListError)
			}
		}
	}
	if len(names) == 0 {
		return findings
	}
	slices.Sort(names)
	slices.Sort(listErrors)
	unchecked := &diag.Unchecked{Because: "these kinds are not known", Names: slices.Compact(names)}
	finding := diag.Finding{Message: unchecked.String(), Notes: slices.Compact(listErrors), Unchecked: unchecked}
	if len(listErrors) == 0 {
		finding.Help = takeASnapshot
	}
	notChecked.Classify(&finding, c.pass.Policy)
	return append(findings, finding)
}
